/* The `normal` quality keeps its promises on finished pictures. Each kind of scene is drawn from a
 * seed, rendered at `normal` and at `exact`, and compared by PSNR over the whole frame. */
#include "support/harness.h"
#include "support/picture.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

/* How many scenes of each kind. A sanitizer makes each five times as slow. */
#if !defined(SCENES) && defined(__SANITIZE_ADDRESS__)
#define SCENES 5
#elif !defined(SCENES)
#define SCENES 25
#endif

/* The promises of docs/performance.md, in dB. */
enum { PROMISE = 48, PROMISE_WITH_BUBBLES = 44, PROMISE_WITH_LENS = 40 };

/* The settings of the scene that is being drawn. A later one overrides an earlier one. */
static char scene[4096];

__attribute__((format(printf, 1, 2))) static void add(const char *pattern, ...) {
    const size_t length = strlen(scene);
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(scene + length, sizeof scene - length, pattern, arguments);
    va_end(arguments);
}

/* C leaves open the order in which a call's arguments are evaluated. So each call below draws at
 * most one random number, and every compiler makes the same scenes. */

static bool one_in(int n) { return random_between(0, n) < 1; }

static void add_number(const char *key, double low, double high) {
    add(" %s=%.4g", key, random_between(low, high));
}

/* For an amount whose small values matter as much as its large ones. */
static void add_log_number(const char *key, double low, double high) {
    add(" %s=%.4g", key, exp(random_between(log(low), log(high))));
}

static void add_count(const char *key, int low, int high) {
    add(" %s=%d", key, (int)exp(random_between(log(low), log(high + 1))));
}

static void add_color(const char *key, double darkest) {
    add(" %s=", key);
    for (int c = 0; c < 3; c++) add("%s%.2f", c ? "," : "", random_between(darkest, 1));
}

#define ADD_CHOICE(key, ...)                                                                       \
    do {                                                                                           \
        static const char *const CHOICES[] = {__VA_ARGS__};                                        \
        add(" %s=%s", key, CHOICES[(int)random_between(0, COUNT(CHOICES))]);                       \
    } while (0)

/* A point at that distance from the origin, between two elevations in degrees. */
static void add_place(const char *key, double distance, double lowest, double highest) {
    const double elevation = random_between(lowest, highest) * M_PI / 180;
    const double azimuth = random_between(0, 2 * M_PI), level = distance * cos(elevation);
    add(" %s=%.4f,%.4f,%.4f", key, level * cos(azimuth), distance * sin(elevation),
        level * sin(azimuth));
}

/* The frame's height spans about `reach` on each side of the origin. */
static void add_camera(double reach, double lowest, double highest) {
    const double distance = reach * random_between(2, 5);
    add_place("camera.position", distance, lowest, highest);
    add(" camera.fov=%.2f", 2 * asin(reach / distance) * 180 / M_PI * random_between(0.85, 1.2));
}

/* 256 rows are the fewest that are shaded adaptively. */
static void start_scene(int kind, int index) {
    const int seed = 1000 * kind + index;
    seed_random(seed * seed); /* the first draws of evenly spaced seeds would be alike */
    *scene = '\0';
    add("seed=s%d film.size=320x256 film.dither=false", seed);
    ADD_CHOICE("environment.map", "studio", "daylight", "sunset", "neon", "strips");
    add_number("environment.rotation", 0, 360);
    ADD_CHOICE("film.tonemap", "aces", "neutral", "agx", "none");
    ADD_CHOICE("background.type", "gradient", "color", "environment");
    if (one_in(2)) add_color("background.color", 0);
}

static void add_glass(void) {
    add(" surface.model=glass surface.roughness=0");
    if (one_in(3)) add_number("surface.roughness", 0, 0.7);
    if (one_in(2)) add_number("surface.ior", 1.1, 2.4);
    if (one_in(2)) add_color("surface.tint", 0.3);
}

static void add_clear_glass(void) {
    add_glass();
    add(" volume.density=0");
    if (one_in(2)) add(" handmade=true");
}

/* Every marble gets a filling from its own seed. Bubbles have a promise of their own. */
static void add_toys(void) {
    add_clear_glass();
    add(" toybox=true bubbles=false");
}

static void add_any_marble(void) {
    if (one_in(3)) {
        add_toys();
    } else if (one_in(2)) {
        add_glass();
        add_log_number("volume.density", 0.5, 10);
    }
}

static void add_floor(void) {
    add_color("floor.color", 0.05);
    add_number("floor.radius", 4, 16);
}

static void add_scatter(void) {
    add_count("scatter.count", 2, 8);
    add(" scatter.size=0.6 camera.target=0,-0.5,0");
}

static void assert_promise(double promise) {
    const Picture normal = render(scene);
    const size_t length = strlen(scene);
    add(" film.quality=exact");
    const Picture exact = render(scene);
    scene[length] = '\0';

    double sum = 0;
    for (size_t i = 0; i < value_count(exact); i++)
        sum += pow(normal.values[i] - exact.values[i], 2);
    const double score = -10 * log10(sum / (double)value_count(exact) + 1e-20);
    printf("%.1f dB: %s\n", score, scene);
    ck_assert_msg(score >= promise, "%.1f dB, and %g are promised: %s", score, promise, scene);
}

START_TEST(fillings_stay_near_exact) {
    start_scene(1, _i);
    add_camera(1, -30, 60);
    add_clear_glass();
    switch (_i % 5) {
    case 0:
        ADD_CHOICE("smoke.shape", "cloud", "ink", "galaxy", "vortex", "plasma");
        add_log_number("smoke.density", 2, 40);
        add(" smoke.resolution=48 smoke.glow=%d", one_in(2));
        break;
    case 1:
        add_number("liquid.level", 0.2, 0.8);
        add_number("liquid.waves", 0, 0.6);
        add_color("liquid.color", 0);
        break;
    case 2:
        add_count("flakes.count", 100, 3000);
        add_log_number("flakes.size", 0.005, 0.03);
        ADD_CHOICE("flakes.finish", "metal", "matt");
        break;
    default: add(" toybox=true bubbles=false");
    }
    assert_promise(PROMISE);
}
END_TEST

START_TEST(bubbles_stay_near_exact) {
    start_scene(2, _i);
    add_camera(1, 5, 60);
    add_clear_glass();
    add_count("bubbles.count", 10, 250);
    add_log_number("bubbles.size", 0.012, 0.08);
    if (_i % 3 == 1) add_number("surface.roughness", 0.15, 0.8);
    if (one_in(2)) add_floor();
    assert_promise(PROMISE_WITH_BUBBLES);
}
END_TEST

START_TEST(large_bubbles_stay_near_exact) {
    start_scene(17, _i);
    add(" film.size=704x704");
    add_camera(1.1, 5, 40);
    add_clear_glass();
    add_count("bubbles.count", 30, 250);
    add_log_number("bubbles.size", 0.02, 0.07);
    add_floor();
    assert_promise(PROMISE_WITH_BUBBLES);
}
END_TEST

/* Every other view is from over a pole, where the maps' texels crowd together. */
static void add_thin_cloud(int index) {
    add_camera(1, index % 2 ? 75 : -60, index % 2 ? 90 : 60);
    if (!one_in(3)) add_glass();
    ADD_CHOICE("volume.mode", "mist", "mist", "layers", "solid");
    add_log_number("volume.depth", 0.08, 0.7);
    add_log_number("volume.density", 1, 12);
    add_color("volume.color_b", 0);
    add_number("maps.height.contrast", 1, 4);
}

START_TEST(thin_clouds_stay_near_exact) {
    start_scene(3, _i);
    add_thin_cloud(_i);
    assert_promise(PROMISE);
}
END_TEST

START_TEST(large_clouds_stay_near_exact) {
    start_scene(10, _i);
    add(" film.size=704x704");
    add_thin_cloud(_i);
    assert_promise(PROMISE);
}
END_TEST

/* A cloud that has less of a large picture is allowed more of its error. */
START_TEST(small_clouds_in_large_pictures_stay_near_exact) {
    start_scene(16, _i);
    add(" film.size=1056x704");
    add_thin_cloud(_i);
    add_camera(random_between(1.1, 2.2), -30, 80);
    if (_i % 3 == 0) add(" surface.model=classic volume.mode=mist volume.density=1");
    if (_i % 3 == 0) add_log_number("maps.height.frequency", 1, 5);
    assert_promise(PROMISE);
}
END_TEST

/* A dense cloud in glass, with a lamp at its centre, in a large picture. */
static void add_lit_cloud(void) {
    add(" film.size=704x704 surface.model=glass surface.roughness=0 surface.ior=1.3");
    add(" volume.iterations=128 volume.density=13 volume.depth=0.95 volume.color_a=#ffe9b0");
    add(" volume.color_b=#0878c8 inner_light.core=1 inner_light.color=7,7,7");
    add(" inner_light.ambient=0.12 inner_light.fade=0.47 inner_light.shadow=2.6");
    add(" maps.height.frequency=1.7 maps.height.octaves=3 maps.height.contrast=3 "
        "maps.height.bias=0");
}

/* A cloud's errors show most near the lamp inside it, and along its shadows. */
START_TEST(lit_clouds_stay_near_exact) {
    start_scene(20, _i);
    add_lit_cloud();
    add_camera(random_between(0.5, 0.9), -30, 60);
    add_log_number("volume.smoothing", 0.03, 0.25);
    add_number("volume.displacement", 0.1, 0.5);
    assert_promise(PROMISE);
}
END_TEST

/* A bright lamp that fades soon draws small, sharp shapes on the cloud round it. */
START_TEST(clouds_round_a_lamp_stay_near_exact) {
    start_scene(22, _i);
    add(" film.size=480x480 camera.position=0,0,1.3 volume.color_b=white inner_light.core=0");
    add(" inner_light.ambient=0 inner_light.color=20,20,20");
    add_number("inner_light.fade", 2, 4);
    add(" inner_light.points=[[%.3f,", random_between(-0.2, 0.2));
    add("%.3f,%.1f]]", random_between(-0.2, 0.2), _i % 2 ? 0.5 : 0.6);
    assert_promise(PROMISE);
}
END_TEST

/* The colours of all the stops crowd into a hairline along each of a solid's silhouettes. */
START_TEST(striped_ramps_stay_near_exact) {
    start_scene(21, _i);
    add(" film.size=704x704 volume.color_a=white volume.color_b=white volume.emission=0.5");
    add(" volume.stops=[red,black,blue] volume.depth=0.1 volume.smoothing=0.3 volume.mode=solid");
    add_camera(1, -30, 60);
    add_log_number("maps.height.contrast", 10, 40);
    assert_promise(PROMISE);
}
END_TEST

START_TEST(worlds_stay_near_exact) {
    start_scene(4, _i);
    add_camera(1.6, 0, 50);
    add_any_marble();
    add_scatter();
    if (!one_in(3)) add_floor();
    assert_promise(PROMISE);
}
END_TEST

/* The room's window is low and bright, so even a faint ray must find the marbles that hide it. */
START_TEST(crowds_by_a_window_stay_near_exact) {
    start_scene(11, _i);
    add_camera(2, 15, 40);
    add(" toybox.mix=bag bubbles=false environment.map=room camera.target=0,-0.8,0");
    add(" scatter.count=100 scatter.size=0.3 scatter.spread=4.5");
    if (_i % 2) add(" environment.brightness=0.05 film.exposure=20");
    add_floor();
    assert_promise(PROMISE);
}
END_TEST

START_TEST(floors_stay_near_exact) {
    start_scene(5, _i);
    add_camera(2, 3, 60);
    add_any_marble();
    add_floor();
    switch (_i % 5) {
    case 0:
        ADD_CHOICE("floor.image", "wood", "slate", "cloth", "paper");
        add_log_number("floor.image_size", 3, 16);
        break;
    case 1:
        ADD_CHOICE("floor.absorption.pattern", "maze", "pillars", "noise", "tiles", "wood");
        add_number("floor.glow", 0, 4);
        if (one_in(2)) add_number("floor.wall_height", 0, 0.3);
        break;
    case 2:
        add_log_number("floor.reflection", 0.02, 1);
        ADD_CHOICE("floor.roughness", "0", "0.05", "0.15", "0.4");
        break;
    case 3: add(" floor.catcher=true"); break;
    default: break;
    }
    assert_promise(PROMISE);
}
END_TEST

START_TEST(placed_lights_stay_near_exact) {
    start_scene(6, _i);
    add_camera(1.6, 5, 50);
    add_any_marble();
    if (one_in(3)) add_scatter();
    if (!one_in(4)) add_floor();
    add_log_number("environment.brightness", 0.05, 1);
    for (int i = 0; i <= _i % 3; i++) {
        add_place(format("lights.%d.from", i), 1, 10, 80);
        add_log_number(format("lights.%d.size", i), 1, 40);
        add_log_number(format("lights.%d.strength", i), 0.3, 2);
        add_color(format("lights.%d.color", i), 0.4);
    }
    assert_promise(PROMISE);
}
END_TEST

/* A small lamp in the dark leaves black shadows on a bright floor. */
START_TEST(harsh_lamps_stay_near_exact) {
    start_scene(18, _i);
    if (_i % 2) add(" film.size=704x704");
    add_camera(1.4, 10, 40);
    add_clear_glass();
    add_floor();
    add_color("floor.color", 0.5);
    add_log_number("environment.brightness", 0.02, 0.3);
    add_place("lights.0.from", 1, 20, 70);
    add_log_number("lights.0.size", 1, 8);
    add_log_number("lights.0.strength", 0.7, 4);
    assert_promise(PROMISE);
}
END_TEST

START_TEST(strong_bloom_stays_near_exact) {
    start_scene(19, _i);
    add(" film.size=704x704 surface.model=glass surface.roughness=0.05 volume.density=0");
    add(" environment.map=daylight flakes.count=2000 flakes.finish=metal film.bloom_radius=0.8");
    add_camera(1.2, 5, 40);
    add_floor();
    add_number("film.bloom", 1, 2);
    assert_promise(PROMISE);
}
END_TEST

/* A few glints make all of the glow, which is wide and shows against black. */
START_TEST(wide_bloom_of_glints_stays_near_exact) {
    start_scene(32, _i);
    add(" film.size=480x360 surface.model=glass surface.roughness=0 volume.density=0");
    add(" background.type=color background.color=black");
    add_camera(random_between(1, 2.5), 5, 40);
    if (_i % 3 == 0) {
        add(" environment.map=daylight");
    } else {
        add_count("flakes.count", 40, 4000);
        add_log_number("flakes.size", 0.003, 0.02);
        if (_i % 3 == 1) add_log_number("flakes.glow", 10, 1000);
    }
    if (one_in(3)) add(" floor.color=#101018 floor.reflection=0.3");
    add_number("film.bloom", 0.1, 0.4);
    add_number("film.bloom_radius", 0.6, 1);
    add_log_number("film.bloom_threshold", 0.5, 20);
    add_log_number("film.exposure", 1, 6);
    assert_promise(PROMISE);
}
END_TEST

START_TEST(lenses_stay_near_exact) {
    start_scene(7, _i);
    add_camera(1.6, 3, 40);
    add_any_marble();
    if (one_in(2)) add_scatter();
    if (!one_in(4)) add_floor();
    add_log_number("camera.aperture", 0.02, 0.25);
    if (one_in(2)) add_number("camera.focus", 3, 8);
    assert_promise(PROMISE_WITH_LENS);
}
END_TEST

/* A large picture takes further shortcuts. The marble fills its height or, in a world, less. */
START_TEST(large_pictures_stay_near_exact) {
    start_scene(8, _i);
    add(" film.size=704x704");
    add_camera(_i % 5 < 3 ? 1.1 : 1.6, 5, 50);
    add_clear_glass();
    switch (_i % 5) {
    case 0:
    case 1:
        ADD_CHOICE("smoke.shape", "cloud", "ink", "galaxy", "vortex", "plasma");
        add_log_number("smoke.density", 2, 300);
        add(" smoke.resolution=128 smoke.glow=%d", one_in(2));
        if (one_in(2)) add_number("liquid.level", 0.4, 0.8);
        break;
    case 2: add(" toybox=true bubbles=false"); break;
    case 3:
        add(" toybox=true bubbles=false");
        add_scatter();
        break;
    default: add_log_number("lights.0.size", 2, 30);
    }
    if (_i % 5 > 0) add_floor();
    if (_i % 5 == 1) add_log_number("floor.reflection", 0.05, 0.5);
    if (one_in(3)) add_number("film.bloom", 0.05, 0.4);
    assert_promise(PROMISE);
}
END_TEST

/* The picture shows mostly the marble's image in the floor. */
START_TEST(clouds_in_a_mirror_stay_near_exact) {
    start_scene(14, _i);
    if (_i % 2) add(" film.size=704x704");
    add(" camera.position=0,0.3,6 camera.target=0,-2,0 floor.color=black floor.roughness=0");
    add_number("camera.fov", 18, 45);
    add_log_number("floor.reflection", 0.1, 1);
    ADD_CHOICE("volume.mode", "mist", "layers");
    if (one_in(3)) add(" surface.model=glass");
    add_log_number("maps.height.frequency", 1, 5);
    add_color("volume.color_b", 0);
    assert_promise(PROMISE);
}
END_TEST

START_TEST(large_mists_stay_near_exact) {
    start_scene(13, _i);
    add(" film.size=704x704");
    add_camera(0.9, -30, 50);
    ADD_CHOICE("volume.mode", "mist", "layers");
    ADD_CHOICE("environment.map", "studio", "daylight", "neon", "room");
    add_log_number("volume.depth", 0.2, 1);
    add_log_number("volume.smoothing", 0.03, 0.5);
    add_log_number("volume.displacement", 0.03, 0.4);
    add_log_number("maps.height.frequency", 1, 5);
    add_color("volume.color_b", 0);
    assert_promise(PROMISE);
}
END_TEST

START_TEST(a_large_ragged_figure_stays_near_exact) {
    start_scene(12, _i);
    add(" film.size=704x704 figure.model=firs figure.size=1.3");
    add_camera(1.3, 0, 20);
    add_clear_glass();
    assert_promise(PROMISE);
}
END_TEST

START_TEST(blurred_motion_stays_near_exact) {
    start_scene(9, _i);
    add_camera(1.6, 5, 50);
    add_any_marble();
    add_floor();
    add(" animation.shutter=0.5 animation.shutter_samples=4");
    if (_i % 3 == 2) add(" film.size=704x704 camera.orbit=%d", _i % 2 * 8);
    add_log_number("marble.spin", 20, 600);
    add(" marble.position={\"0\":[0,0,0],\"1\":[%.2f,0,0]}", random_between(0, 8));
    assert_promise(PROMISE);
}
END_TEST

/* Close enough for the image to have a mirror map. */
START_TEST(glass_in_a_satin_floor_stays_near_exact) {
    start_scene(15, _i);
    add(" camera.position=0,0.6,6 camera.target=0,-1.8,0 floor.color=black surface.model=glass");
    add_log_number("camera.fov", 4, 18);
    add_log_number("floor.reflection", 0.05, 1);
    add_number("floor.roughness", 0.1, 0.55);
    add_number("marble.tilt", -90, 90);
    ADD_CHOICE("environment.map", "studio", "daylight", "room");
    static const char *const INSIDES[] = {
        " volume.density=0 vanes=true", " volume.density=0 core=true",
        " volume.density=0 smoke.resolution=48", " volume.density=6"};
    add("%s", INSIDES[_i % COUNT(INSIDES)]);
    assert_promise(PROMISE);
}
END_TEST

/* The floor shows the room's lamps through the gaps in a cloud, and a small shift opens a gap. */
START_TEST(dense_clouds_over_a_floor_stay_near_exact) {
    start_scene(23, _i);
    add_lit_cloud();
    add(" camera.position=0,0.9,4.5 camera.target=0,-0.3,0 camera.fov=37 volume.smoothing=0.1");
    add(" environment.map=studio background.type=color background.color=black");
    add(" floor.color=#2a2838 floor.radius=9 floor.reflection=0.12");
    if (_i % 2) add(" floor.roughness=0");
    add_number("volume.displacement", 0.2, 0.5);
    assert_promise(PROMISE);
}
END_TEST

/* The same lamps show in an image that is too small for spokes, and in a marble's neighbours. */
START_TEST(small_dense_clouds_stay_near_exact) {
    start_scene(24, _i);
    add(" background.type=color background.color=black floor.color=#2a2838 surface.model=glass");
    add(" surface.roughness=0 maps.height.contrast=3 maps.height.bias=0");
    add_camera(random_between(1.5, 3), 5, 25);
    if (one_in(2)) add_scatter();
    ADD_CHOICE("floor.roughness", "0", "0.1", "0.25", "0.5");
    add_log_number("floor.reflection", 0.04, 0.3);
    add_log_number("volume.density", 3, 20);
    add_number("volume.depth", 0.5, 1);
    add_log_number("volume.smoothing", 0.05, 0.3);
    add_number("volume.displacement", 0.1, 0.5);
    assert_promise(PROMISE);
}
END_TEST

/* Each gap in the cloud shows light that is far brighter than the cloud. */
START_TEST(clouds_before_bright_light_stay_near_exact) {
    start_scene(25, _i);
    add(" film.size=720x720 surface.model=glass volume.color_b=#10c060 film.tonemap=agx");
    add(" maps.height.contrast=2 maps.height.bias=0 maps.height.octaves=3");
    add_camera(random_between(0.5, 1), 5, 30);
    add(_i % 2 ? " background.type=color background.color=white"
               : " floor.color=white floor.radius=16 film.exposure=2");
    add_log_number("volume.density", 3, 20);
    add_number("volume.depth", 0.5, 1);
    add_number("volume.displacement", 0.05, 0.4);
    assert_promise(PROMISE);
}
END_TEST

/* A small picture has a coarse grid, and few iterations make long steps. */
START_TEST(coarse_smoke_stays_near_exact) {
    start_scene(26, _i);
    add(" surface.model=glass volume.density=0 film.size=%s", _i % 4 ? "256x256" : "720x720");
    add_camera(random_between(0.8, 1.2), -20, 40);
    ADD_CHOICE("smoke.shape", "cloud", "cloud", "ink", "vortex");
    add_log_number("smoke.density", 8, 60);
    ADD_CHOICE("volume.iterations", "16", "24", "48");
    if (one_in(4)) add_log_number("volume.density", 5, 40);
    assert_promise(PROMISE);
}
END_TEST

START_TEST(glowing_smoke_in_a_dark_floor_stays_near_exact) {
    start_scene(27, _i);
    add(" film.size=360x360 surface.model=glass volume.density=0 smoke.shape=ink smoke.glow=2");
    add(" camera.position=0,3.1,4.5 camera.target=0,-0.6,0 camera.fov=32");
    add(" environment.brightness=0.3 floor.color=#20202a floor.radius=16");
    add_number("floor.reflection", 0.08, 0.2);
    add_log_number("smoke.density", 8, 60);
    assert_promise(PROMISE);
}
END_TEST

/* The marble's underside shows the sun, by way of the floor's mirror and the marble itself. */
START_TEST(close_glass_in_the_sun_stays_near_exact) {
    start_scene(28, _i);
    add(" film.size=720x720 surface.model=glass surface.roughness=0 volume.density=0");
    add(" camera.position=0,1.7,5.2 environment.map=daylight background.type=gradient");
    add(" floor.image=wood floor.radius=10 floor.reflection=0.04");
    add_number("environment.rotation", -20, 20);
    add_number("camera.fov", 22, 28);
    assert_promise(PROMISE);
}
END_TEST

/* Most of the cloud is white, so its errors lie in a few dark gaps. */
START_TEST(overexposed_clouds_stay_near_exact) {
    start_scene(29, _i);
    add(" film.size=900x720 volume.color_b=white background.type=gradient");
    add_camera(random_between(1.5, 4), 0, 40);
    add_log_number("film.exposure", 4, 16);
    add_number("maps.height.contrast", 3, 8);
    if (_i % 4 == 0) add(" floor.color=black floor.reflection=0.6 floor.roughness=0");
    assert_promise(PROMISE);
}
END_TEST

START_TEST(foam_stays_near_exact) {
    start_scene(30, _i);
    add(" film.size=704x704 surface.model=glass surface.roughness=0 volume.density=0 vanes=true");
    add(" floor.image=wood bubbles.count=200");
    add_camera(1.2, 10, 40);
    add_number("bubbles.size", 0.05, 0.1);
    assert_promise(PROMISE_WITH_BUBBLES);
}
END_TEST

/* Each flake is a small disc of blur, and needs many views. */
START_TEST(close_flakes_through_a_lens_stay_near_exact) {
    start_scene(31, _i);
    add(" film.size=704x704 surface.model=glass surface.roughness=0 volume.density=0");
    add(" bands.cover=0.5 flakes.place=bands flakes.count=6000 floor.image=cloth");
    add_camera(1.1, 10, 40);
    add_number("camera.aperture", 0.15, 0.3);
    assert_promise(PROMISE_WITH_LENS);
}
END_TEST

static void add_night_table(void) {
    add(" background.type=color background.color=black film.tonemap=neutral");
    add(" floor.color=#101018 floor.radius=12 floor.roughness=0 floor.reflection=0.08");
}

/* Even a faint ray shows if it finds a tube of light, in the floor's mirror or under the floor. */
START_TEST(overexposed_glass_at_night_stays_near_exact) {
    start_scene(33, _i);
    add_night_table();
    add(" film.size=720x720 surface.model=glass surface.roughness=0 volume.density=0");
    add(" environment.map=neon");
    add_camera(random_between(1.1, 1.6), 0, 25);
    if (_i % 2) add(" surface.ior=1 surface.iridescence.thickness=430");
    add_number("film.exposure", 3, 6);
    assert_promise(PROMISE);
}
END_TEST

/* Each star is smaller than a pixel, in the marble and in its image. */
START_TEST(stars_in_a_mirror_stay_near_exact) {
    start_scene(34, _i);
    add_night_table();
    add(" film.size=480x480 surface.model=glass surface.roughness=0 volume.density=0");
    add(" camera.position=0,0.6,6 camera.target=0,-1.6,0 camera.fov=32 environment.brightness=0.3");
    add(" flakes.finish=matt flakes.count=700 flakes.size=0.0018 flakes.glow=3");
    add_number("floor.reflection", 0.3, 0.8);
    add_number("film.exposure", 1, 3);
    assert_promise(PROMISE);
}
END_TEST

/* On a small ball, the image of a tube is thinner than a pixel. */
START_TEST(polished_balls_under_tubes_stay_near_exact) {
    start_scene(35, _i);
    add_night_table();
    add(" film.size=480x360 environment.map=neon surface.roughness=0.04 volume.depth=0");
    add(" volume.iterations=1 volume.displacement=0 volume.color_a=black volume.color_b=black");
    add(" scatter.count=8 scatter.size=0.6 camera.target=0,-0.5,0");
    add_camera(1.5, 10, 30);
    add_number("film.exposure", 2, 4);
    assert_promise(PROMISE);
}
END_TEST

/* Bloom's small copy has wide beams, and the figure stops only a part of each. */
START_TEST(bloom_through_a_figure_stays_near_exact) {
    start_scene(36, _i);
    add(" film.size=480x360 surface.model=glass surface.roughness=0 surface.ior=1.22");
    add(" volume.density=0 figure.model=firs figure.size=1.3 drift=true floor.image=slate");
    add(" environment.map=daylight background.type=color background.color=black film.bloom=0.4");
    add_camera(1.3, 0, 20);
    add_number("film.bloom_threshold", 0.5, 2);
    add_number("film.exposure", 2, 5);
    assert_promise(PROMISE);
}
END_TEST

/* The meniscus squeezes a strip of light into a line that is under a pixel wide. */
START_TEST(glints_on_a_meniscus_stay_near_exact) {
    start_scene(37, _i);
    add_night_table();
    add(" film.size=720x720 surface.model=glass surface.roughness=0 surface.ior=1.2");
    add(" volume.density=0 liquid.level=0.58 liquid.waves=0.3 liquid.gloss=0.7");
    add(" camera.position=0,0.9,3.9 camera.fov=30 environment.map=strips");
    add_number("environment.rotation", -10, 10);
    add_number("film.exposure", 1, 2);
    assert_promise(PROMISE);
}
END_TEST

/* Through the marble, the floor shows it again, with a tube of light behind its smoke. */
START_TEST(dense_smoke_at_night_stays_near_exact) {
    start_scene(38, _i);
    add_night_table();
    add(" film.size=720x720 surface.model=glass surface.roughness=0 surface.ior=1.33");
    add(" volume.density=0 smoke.shape=ink smoke.resolution=176 smoke.color=#1a5ce0");
    add(" camera.position=0,1,5.4 camera.fov=30 environment.map=neon floor.reflection=0.3");
    add_number("environment.rotation", -10, 10);
    add_number("smoke.density", 30, 60);
    add_number("film.exposure", 1, 2);
    assert_promise(PROMISE);
}
END_TEST

START_TEST(scratches_in_a_satin_floor_stay_near_exact) {
    start_scene(39, _i);
    add_night_table();
    add(" film.size=720x720 surface.roughness=0.1 surface.scratches.count=1600 film.samples=4");
    add(" surface.scratch_depth=1 environment.map=strips floor.roughness=0.1");
    add(" camera.position=0,0.3,4 camera.target=0,-1,0 camera.fov=46");
    add_number("floor.reflection", 0.08, 0.3);
    add_number("film.exposure", 2, 4);
    assert_promise(PROMISE);
}
END_TEST

/* The ball and the floor hand the room's lamps to and fro. */
START_TEST(steel_on_a_mirror_stays_near_exact) {
    start_scene(40, _i);
    add_night_table();
    add(" film.size=720x720 surface.metalness=1 surface.roughness=0.05 volume.depth=0");
    add(" volume.color_a=#c4c5c8 volume.color_b=#c4c5c8 camera.position=0,0.8,5.5 camera.fov=30");
    add(_i % 2 ? " environment.map=room" : " environment.map=strips floor.reflection=0.6");
    add_number("film.exposure", 1, 1.5);
    assert_promise(PROMISE);
}
END_TEST

TESTS({steel_on_a_mirror_stays_near_exact, SCENES / 2},
      {glints_on_a_meniscus_stay_near_exact, SCENES / 2},
      {dense_smoke_at_night_stays_near_exact, SCENES / 5},
      {scratches_in_a_satin_floor_stay_near_exact, SCENES / 5},
      {overexposed_glass_at_night_stays_near_exact, SCENES / 2},
      {stars_in_a_mirror_stay_near_exact, SCENES / 5},
      {polished_balls_under_tubes_stay_near_exact, SCENES / 2},
      {bloom_through_a_figure_stays_near_exact, SCENES / 2}, {foam_stays_near_exact, SCENES / 10},
      {close_flakes_through_a_lens_stay_near_exact, SCENES / 10},
      {overexposed_clouds_stay_near_exact, SCENES / 2},
      {clouds_before_bright_light_stay_near_exact, SCENES / 2},
      {coarse_smoke_stays_near_exact, SCENES / 2},
      {glowing_smoke_in_a_dark_floor_stays_near_exact, SCENES / 5},
      {close_glass_in_the_sun_stays_near_exact, SCENES / 5},
      {small_dense_clouds_stay_near_exact, SCENES},
      {dense_clouds_over_a_floor_stay_near_exact, SCENES / 2},
      {large_bubbles_stay_near_exact, SCENES / 2}, {harsh_lamps_stay_near_exact, SCENES},
      {strong_bloom_stays_near_exact, SCENES / 5}, {wide_bloom_of_glints_stays_near_exact, SCENES},
      {glass_in_a_satin_floor_stays_near_exact, SCENES / 2},
      {clouds_in_a_mirror_stay_near_exact, SCENES / 2}, {large_mists_stay_near_exact, SCENES},
      {a_large_ragged_figure_stays_near_exact, 2}, {large_pictures_stay_near_exact, SCENES},
      {blurred_motion_stays_near_exact, SCENES / 2}, {fillings_stay_near_exact, SCENES},
      {bubbles_stay_near_exact, SCENES}, {thin_clouds_stay_near_exact, SCENES},
      {worlds_stay_near_exact, SCENES}, {floors_stay_near_exact, SCENES},
      {placed_lights_stay_near_exact, SCENES}, {lenses_stay_near_exact, SCENES},
      {crowds_by_a_window_stay_near_exact, SCENES / 5}, {large_clouds_stay_near_exact, SCENES},
      {lit_clouds_stay_near_exact, SCENES / 2}, {striped_ramps_stay_near_exact, SCENES / 2},
      {clouds_round_a_lamp_stay_near_exact, SCENES / 2},
      {small_clouds_in_large_pictures_stay_near_exact, SCENES / 2})
