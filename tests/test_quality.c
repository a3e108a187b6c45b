/* The spoke march keeps its promise on random scenes, chosen to be hard for it. */
#include "support/harness.h"
#include "support/maps.h"

#include <math.h>
#include <stdio.h>

/* A sanitizer makes each scene five times as slow. */
#if !defined(SCENES) && defined(__SANITIZE_ADDRESS__)
#define SCENES 15
#elif !defined(SCENES)
#define SCENES 60
#endif

static bool one_in(int n) { return random_between(0, n) < 1; }

static void save_random_map(const char *path, int channels) {
    if (one_in(5)) {
        const int width = (int)exp(random_between(log(8), log(400)));
        save_png(path, grainy_map(width, width / 2, channels), 8);
    } else {
        const double gain = one_in(3) ? 1000 : random_between(0.3, 2);
        save_png(path, wavy_map(384, 192, channels, exp(random_between(0.5, 3)), gain),
                 one_in(2) ? 8 : 16);
    }
}

static const char *random_camera(void) {
    const double distance = one_in(4) ? 1 + exp(random_between(-8, -2)) : random_between(1.3, 6);
    const double y = one_in(4) ? (one_in(2) ? 1 : -1) : random_between(-1, 1);
    const double turn = random_between(0, 2 * M_PI), level = distance * sqrt(1 - y * y);
    const double fov = fmin(2 * asin(1 / distance) * 180 / M_PI * random_between(0.7, 1.2), 130);
    return format("camera.position=%.9f,%.9f,%.9f camera.fov=%f camera.orbit=%d", level * cos(turn),
                  distance * y, level * sin(turn), fov, one_in(4) ? 0 : 40);
}

static const char *random_scene(int seed) {
    seed_random(seed);
    save_random_map("height.png", 1);
    save_random_map("push.png", 3);
    const char *camera = random_camera();
    const int steps = (int)exp(random_between(log(4), log(100)));
    const double depth = one_in(3) ? random_between(1, 2) : random_between(0.05, 1);
    const double smoothing = one_in(3) ? exp(random_between(-12, -4)) : random_between(0.02, 0.5);
    const double push = one_in(4) ? random_between(0.3, 1.5) : random_between(0, 0.15);
    static const char *const STYLES[] = {"", "", "volume.mode=solid",
                                         "surface.model=glass marble.spin=30 marble.tilt=40"};
    return format(
        "%s film.pass=volume film.size=640x480 maps.height=height.png maps.displacement=push.png "
        "%s volume.iterations=%d volume.depth=%f volume.smoothing=%f volume.displacement=%f",
        STYLES[seed % COUNT(STYLES)], camera, steps, depth, smoothing, push);
}

static Picture difference(Picture a, Picture b) {
    const Picture result = picture_create(a.width, a.height, a.channels);
    for (size_t i = 0; i < value_count(a); i++) result.values[i] = a.values[i] - b.values[i];
    return result;
}

/* PSNR over the pixels that are lit in `ball`. */
static double score(Picture fast, Picture exact, Picture ball) {
    double sum = 0, count = 0;
    for (size_t i = 0; i < value_count(ball); i++) {
        sum += pow(fast.values[i] - exact.values[i], 2);
        count += ball.values[i] > 0;
    }
    return -10 * log10(sum / count + 1e-20);
}

START_TEST(fast_qualities_stay_near_exact_and_do_not_shimmer) {
    char scene[1024];
    snprintf(scene, sizeof scene, "%s", random_scene(_i));
    const int frame = (int)random_between(0, 600);
    save_png("white.png", flat_map(2, 1, 1, 1), 8);
    const Picture ball = render(format(
        "%s maps.height=white.png volume.iterations=2 volume.mode=mist surface.model=classic",
        scene));
    marbler_renderer *exact = renderer_with(format("%s film.quality=exact", scene));
    const Picture truth = render_frame(exact, frame);
    const Picture true_change = difference(render_frame(exact, frame + 1), truth);
    marbler_renderer_destroy(exact);

    static const struct {
        const char *name;
        double psnr;
    } QUALITIES[] = {{"normal", 48}, {"draft", 40}};
    for (int q = 0; q < COUNT(QUALITIES); q++) {
        marbler_renderer *fast =
            renderer_with(format("%s film.quality=%s", scene, QUALITIES[q].name));
        const Picture picture = render_frame(fast, frame);
        const Picture change = difference(render_frame(fast, frame + 1), picture);
        marbler_renderer_destroy(fast);
        const double still = score(picture, truth, ball), moving = score(change, true_change, ball);
        printf("%d %s: %.1f dB, and %.1f dB in the change to the next frame\n", _i,
               QUALITIES[q].name, still, moving);
        ck_assert_msg(still >= QUALITIES[q].psnr, "%.1f dB: %s", still, scene);
        /* Two frames' errors add in power, which is 3 dB. Any more would be a jump. */
        ck_assert_msg(moving >= QUALITIES[q].psnr - 3, "%.1f dB in motion: %s", moving, scene);
    }
}
END_TEST

/* The random scenes would all pass if none were marched by spokes. */
START_TEST(many_of_the_scenes_get_spokes) {
    int count = 0;
    for (int seed = 0; seed < 24; seed++) {
        marbler_renderer *renderer = renderer_with(random_scene(seed));
        count += marbler_renderer_report(renderer)->spokes > 0;
        marbler_renderer_destroy(renderer);
    }
    ck_assert_int_ge(count, 6);
}
END_TEST

TESTS({many_of_the_scenes_get_spokes, 1},
      {fast_qualities_stay_near_exact_and_do_not_shimmer, SCENES})
