/* When the light is baked, how it changes as things move, and what has no part in it. */
#include "render/frame/renderer.h"
#include "support/harness.h"
#include "support/maps.h"

#define CLEAR "surface.model=glass surface.roughness=0 volume.density=0 "
#define LAMP "lights.0.size=12 lights.0.from=1,0.7,0 "

/* ---- The light is baked again only if it has changed ---- */

#define PAIR                                                                                       \
    CLEAR LAMP "film.size=48x36 floor=true camera.position=0,2,6 camera.orbit=0 "                  \
               "marbles.0.vanes=true marbles.1.marble.position=2.2,0,0"

static const struct {
    const char *key, *value;
    bool changes_light;
} MOTIONS[] = {
    {"camera.orbit", "40", false},
    {"camera.position", "{0: [0, 2, 6], 1: [3, 5, 20]}", false},
    {"camera.fov", "{0: 60, 1: 10}", false},
    {"marbles.1.marble.spin", "40", false}, /* it is empty */
    {"marbles.0.marble.spin", "40", true},
    {"marbles.1.marble.position", "{0: [2.2, 0, 0], 1: [2.3, 0, 0]}", true},
    {"marbles.1.surface.tint", "{0: white, 1: pink}", true},
    {"marbles.0.paint.stain", "{0: 0, 1: 1}", true},
    {"lights.0.from", "{0: [1, 0.7, 0], 1: [1, 0.8, 0]}", true},
    {"lights.0.size", "{0: 12, 1: 13}", true},
    {"lights.0.strength", "{0: 1, 1: 2}", true},
    {"floor.color", "{0: white, 1: pink}", true},
};

/* The proxies are part of the bake's asset, so their address stands for it. */
static const Proxy *bake_of(const Frame *frame) {
    ck_assert_ptr_nonnull(frame->views.middle->trace.light->proxies);
    return frame->views.middle->trace.light->proxies;
}

/* Both frames are held at once, so a new bake cannot take the old one's address. */
START_TEST(the_light_is_baked_again_only_if_it_changes) {
    marbler_scene *scene = scene_with(PAIR);
    ASSERT_OK(marbler_scene_set(scene, MOTIONS[_i].key, MOTIONS[_i].value, &last_error));
    marbler_renderer *renderer = NULL;
    ASSERT_OK(marbler_renderer_create(scene, NULL, &renderer, &last_error));
    Frame first = {.loaded = renderer->loaded}, later = {.loaded = renderer->loaded};
    ASSERT_OK(frame_set_up(&first, 0, &last_error));
    ASSERT_OK(frame_set_up(&later, 20, &last_error));
    ck_assert_msg((bake_of(&first) != bake_of(&later)) == MOTIONS[_i].changes_light,
                  "%s should%s change the bake", MOTIONS[_i].key,
                  MOTIONS[_i].changes_light ? "" : " not");
    frame_free(&first);
    frame_free(&later);
    marbler_renderer_destroy(renderer);
    marbler_scene_destroy(scene);
}
END_TEST

/* ---- Nothing pops ---- */

/* A large ball stands out of sight, and its shadow falls where a small one with paint is. */
#define ECLIPSE                                                                                    \
    CLEAR LAMP "film.size=40x30 film.bit_depth=16 film.quality=exact environment.map=sky.hdr "     \
               "camera.orbit=0 camera.fov=30 floor.color=0.8,0.8,0.8 floor.radius=40 "             \
               "marbles.0.marble.radius=0.5 marbles.0.marble.tilt=30 "                             \
               "marbles.1.surface.model=classic marbles.1.marble.position=2.8,1.4,0 "

/* The camera follows the small ball, so that only the light changes. */
static const char *small_ball_at(double z) {
    return format("marbles.0.marble.position=0,-0.5,%.9f camera.position=-0.5,3,%.9f "
                  "camera.target=-0.5,-0.7,%.9f",
                  z, z + 2, z);
}

/* Each gives the settings at some progress along a journey, from 0 to 1. */
typedef const char *Journey(double progress);

static const char *marble_moves(double progress) {
    return format("%s marbles.0.vanes=true", small_ball_at(mix(-2.5, 2.5, progress)));
}

static const char *lamp_moves(double progress) {
    return format("%s marbles.0.core.cover=0.5 lights.0.from=1,0.7,%.9f", small_ball_at(0),
                  mix(-0.8, 0.8, progress));
}

/* The camera sees only the caustic, since the edges of turning paint move whatever the light does.
 */
static const char *marble_turns(double progress) {
    return format(
        "%s camera.position=-3,2,1.4 camera.target=-1,-1,1.4 camera.fov=12 floor.reflection=0 "
        "marbles.0.surface.ior=1.2 marbles.0.marble.tilt=-55 marbles.0.vanes.count=2 "
        "marbles.0.vanes.radius=0.7 "
        "marbles.0.marble.turn=%.9f",
        small_ball_at(1.4), 90 * progress);
}

static Picture picture_at(marbler_renderer *renderer, Journey *journey, double progress) {
    marbler_scene *scene = scene_with(format(ECLIPSE "%s", journey(progress)));
    ASSERT_OK(marbler_renderer_update(renderer, scene, &last_error));
    marbler_scene_destroy(scene);
    return render_frame(renderer, 0);
}

enum { STRETCHES = 12, HALVINGS = 8 };

/* Each stretch of the journey is halved again and again, towards the half in which a pixel changes
 * most. A steady change shrinks with the step, and a jump does not. */
START_TEST(a_tiny_step_changes_the_picture_by_a_tiny_amount) {
    Journey *const journey = (Journey *[]){marble_moves, lamp_moves, marble_turns}[_i];
    save_hdr("sky.hdr", flat_map(8, 4, 3, 0.1));
    marbler_renderer *renderer = renderer_with(format(ECLIPSE "%s", journey(0)));
    Picture stops[STRETCHES + 1];
    for (int i = 0; i <= STRETCHES; i++)
        stops[i] = picture_at(renderer, journey, (double)i / STRETCHES);
    ck_assert_double_gt(largest_difference(stops[0], stops[STRETCHES / 2]), 0.3);
    for (int i = 0; i < STRETCHES; i++) {
        Picture before = stops[i], after = stops[i + 1];
        double start = (double)i / STRETCHES, step = 1.0 / STRETCHES;
        for (int k = 0; k < HALVINGS; k++) {
            step /= 2;
            const Picture middle = picture_at(renderer, journey, start + step);
            if (largest_difference(before, middle) > largest_difference(middle, after)) {
                after = middle;
            } else {
                before = middle, start += step;
            }
        }
        ck_assert_msg(largest_difference(before, after) < 3.0 / 255,
                      "a pixel jumps by %.3f between %.6f and %.6f of the way",
                      largest_difference(before, after), start, start + step);
    }
    marbler_renderer_destroy(renderer);
}
END_TEST

/* ---- What glows lights nothing ---- */

/* From above. The left third of the frame has the marble that may glow. The rest has the floor, and
 * a white ball of index 1, which mirrors nothing. */
#define DUSK                                                                                       \
    CLEAR "film.size=90x30 film.bit_depth=16 film.quality=exact environment.map=sky.hdr "          \
          "camera.position=2.4,99,0.001 camera.target=2.4,0,0 camera.fov=1.4 floor.color=white "   \
          "floor.reflection=0 floor.radius=40 marbles.0.marble.radius=1 "                          \
          "marbles.1.marble.position=2.4,0,0 "                                                     \
          "marbles.1.surface.ior=1 marbles.1.core.stripes=1 marbles.1.core.cover=1 "               \
          "marbles.1.core.colors=[white] "

static const char *const GLOWS[] = {"marbles.0.surface.model=classic marbles.0.volume.emission",
                                    "marbles.0.core.glow",
                                    "marbles.0.vanes.glow",
                                    "marbles.0.flakes.glow",
                                    "marbles.0.liquid.glow",
                                    "marbles.0.smoke.resolution=32 marbles.0.smoke.glow"};

START_TEST(what_glows_lights_nothing) {
    save_hdr("sky.hdr", flat_map(8, 4, 3, 0.1));
    const Picture dull = render(format(DUSK "%s=0", GLOWS[_i])),
                  glowing = render(format(DUSK "%s=20", GLOWS[_i]));
    ck_assert_double_gt(largest_difference(dull, glowing), 0.2);
    for (int y = 0; y < dull.height; y++) {
        for (int i = 3 * dull.width / 3; i < 3 * dull.width; i++)
            ck_assert_double_eq_tol(pixel(glowing, 0, y)[i], pixel(dull, 0, y)[i], 1e-4);
    }
}
END_TEST

/* ---- Smoke lies in its neighbours' shadows ---- */

/* A black ball stands out of sight. The smoke fills the middle of the frame. */
#define SMOKE_AND_BALL                                                                             \
    CLEAR "film.size=24x24 film.bit_depth=16 environment.map=sky.hdr camera.orbit=0 "              \
          "camera.position=0,0,6 camera.fov=8 marbles.0.surface.ior=1 "                            \
          "marbles.0.smoke.resolution=32 marbles.0.smoke.color=white marbles.0.smoke.glow=0 "      \
          "marbles.1.surface.ior=1 marbles.1.surface.tint=black background.type=color "            \
          "background.color=black film.tonemap=none "

static double smoke_light(const char *settings) {
    const Picture picture = render(format(SMOKE_AND_BALL "%s", settings));
    double sum = 0;
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++) sum += light_of(pixel(picture, x, y)[1]);
    }
    return sum / (picture.width * picture.height);
}

START_TEST(a_neighbour_hides_a_lamp_from_smoke) {
    save_hdr("sky.hdr", flat_map(8, 4, 3, 0.1));
    const char *lamp = "environment.brightness=0 lights.0.from=1,0,0 lights.0.size=2 "
                       "marbles.1.marble.radius=1.3 marbles.1.marble.position";
    const double open = smoke_light(format("%s=-8,0,0", lamp));
    ck_assert_double_gt(open, 0.02);
    ck_assert_double_lt(smoke_light(format("%s=8,0,0", lamp)), 0.03 * open);
}
END_TEST

/* The ball hides (1 - sqrt(1 - 0.9^2)) / 2 of the sky, which is 28%. */
START_TEST(a_neighbour_hides_the_sky_from_smoke) {
    save_hdr("sky.hdr", flat_map(8, 4, 3, 0.1));
    const char *ball = "marbles.1.marble.radius=18 marbles.1.marble.position";
    const double ratio =
        smoke_light(format("%s=20,0,0", ball)) / smoke_light(format("%s=900,0,0", ball));
    ck_assert_double_eq_tol(ratio, 0.72, 0.1);
}
END_TEST

/* ---- Lamps in awkward places ---- */

/* Its refracted rays all pass through the vanes' axis. */
START_TEST(a_lamp_passes_smoothly_overhead) {
    const char *scene = CLEAR "film.size=96x96 vanes=true floor=true camera.position=0,3,7 "
                              "camera.fov=20 environment.brightness=0.15 lights.0.from";
    const Picture overhead = render(format("%s=0,1,0", scene));
    ck_assert_double_gt(psnr(overhead, render(format("%s=1e-4,1,0", scene))), 55);
    ck_assert_double_gt(psnr(overhead, render(format("%s=0,1,1e-4", scene))), 55);
}
END_TEST

START_TEST(a_lamp_under_the_floor_is_hidden) {
    const char *dark =
        CLEAR "film.size=64x48 floor=true camera.position=0,1.5,5 environment.brightness=0";
    ck_assert_double_eq(
        largest_difference(render(dark), render(format("%s lights.0.from=1,-0.3,0", dark))), 0);
}
END_TEST

TESTS({a_lamp_passes_smoothly_overhead, 1}, {a_lamp_under_the_floor_is_hidden, 1},
      {the_light_is_baked_again_only_if_it_changes, COUNT(MOTIONS)},
      {a_tiny_step_changes_the_picture_by_a_tiny_amount, 3},
      {what_glows_lights_nothing, COUNT(GLOWS)}, {a_neighbour_hides_a_lamp_from_smoke, 1},
      {a_neighbour_hides_the_sky_from_smoke, 1})
