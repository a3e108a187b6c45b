/* The marches against the plain reference. */
#include "support/harness.h"
#include "support/maps.h"
#include "support/models.h"

#include <math.h>

typedef struct {
    Model model;
    double least_psnr; /* of the direct march; a hard step flips on the last digit */
} Case;

#define CASE(psnr, w, h, x, y, z, angle, n, deep, soft, push, turns)                               \
    {                                                                                              \
        {.width = (w),                                                                             \
         .height = (h),                                                                            \
         .camera = {x, y, z},                                                                      \
         .fov = (angle),                                                                           \
         .steps = (n),                                                                             \
         .depth = (deep),                                                                          \
         .smoothing = (soft),                                                                      \
         .displacement = (push),                                                                   \
         .scroll = (turns)},                                                                       \
            psnr                                                                                   \
    }

static const Case CASES[] = {
    CASE(90, 96, 96, 0, 0, 2, 75, 48, 0.6, 0.2, 0.1, 0),
    CASE(90, 131, 77, -2, 0, 0, 75, 21, 0.6, 0.2, 0.1, 0.37),      /* facing the seam */
    CASE(80, 96, 96, 0.01, 2, 0.02, 75, 16, 1, 0.05, 0.3, -2.2),   /* over a pole */
    CASE(80, 77, 131, 1, -1.5, 0.5, 60, 33, 2, 0.3, 0.8, 7.9),     /* right through */
    CASE(90, 96, 64, 0.6, 0.5, 0.64, 100, 48, 0.6, 0.2, 0.1, 0.5), /* almost touching */
    CASE(90, 64, 64, 500, 300, 600, 0.15, 48, 0.6, 0.2, 0.1, 0),   /* far away */
    CASE(90, 64, 64, 0, 1, 2, 75, 2, 0.6, 1, 0, 0),                /* no displacement */
    CASE(65, 96, 96, 0, 1, 2, 75, 48, 0.6, 0, 0.1, 0),             /* a hard step */
};

START_TEST(exact_matches_the_reference) {
    const Model model = with_maps(CASES[_i].model);
    const Picture picture = render(settings_of(&model, "film.pass=volume film.quality=exact"));
    ck_assert_double_ge(psnr(picture, reference_volume(&model)), CASES[_i].least_psnr);
}
END_TEST

START_TEST(spokes_match_the_reference) {
    Model model = with_maps(CASES[0].model);
    model.width = model.height = 360;
    const Picture normal = render(settings_of(&model, "film.pass=volume"));
    ck_assert_double_ge(psnr(normal, reference_volume(&model)), 48);
    ck_assert_msg(
        largest_difference(normal,
                           render(settings_of(&model, "film.pass=volume film.quality=exact"))) > 0,
        "this frame is large enough for spokes");
}
END_TEST

START_TEST(small_frames_are_marched_directly) {
    const Picture normal = render("film.pass=volume film.size=48x48");
    ck_assert_double_eq(
        largest_difference(normal, render("film.pass=volume film.size=48x48 film.quality=exact")),
        0);
}
END_TEST

START_TEST(time_scrolls_the_cloud_and_turns_the_camera) {
    Model model = with_maps(CASES[1].model);
    marbler_renderer *renderer = renderer_with(settings_of(
        &model,
        "film.pass=volume film.quality=exact animation.fps=10 camera.orbit=30 volume.speed=0.07"));
    /* After 3 s the camera has gone a quarter turn anticlockwise from above: from -X to +Z. */
    model.camera = (Vector){0, 0, 2};
    model.scroll += 3 * 0.07;
    ck_assert_double_ge(psnr(render_frame(renderer, 30), reference_volume(&model)), 90);
    marbler_renderer_destroy(renderer);
}
END_TEST

START_TEST(straight_over_a_pole_is_like_nearly_over_it) {
    const char *scene = "film.pass=volume film.size=65x65 camera.position=0,";
    const int y = _i ? 2 : -2;
    ck_assert_double_ge(
        psnr(render(format("%s%d,0", scene, y)), render(format("%s%d,1e-7", scene, y))), 70);
}
END_TEST

START_TEST(a_ray_through_the_very_centre_is_finite) {
    save_png("grey.png", flat_map(4, 2, 1, 0.6), 8);
    const Picture picture =
        render("film.pass=volume film.size=33x33 volume.depth=2 volume.iterations=4 "
               "volume.smoothing=0 volume.displacement=0 maps.height=grey.png");
    ck_assert_double_eq_tol(*pixel(picture, 16, 16), 0.5, 1e-4); /* cut-offs 1/2 and 1/4 of four */
}
END_TEST

TESTS({exact_matches_the_reference, COUNT(CASES)}, {spokes_match_the_reference, 1},
      {small_frames_are_marched_directly, 1}, {time_scrolls_the_cloud_and_turns_the_camera, 1},
      {straight_over_a_pole_is_like_nearly_over_it, 2},
      {a_ray_through_the_very_centre_is_finite, 1})
