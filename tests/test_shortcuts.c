/* What makes a picture quick, or steady, leaves it right. */
#include "render/accel/accelerator.h"
#include "render/frame/renderer.h"
#include "support/harness.h"
#include "support/maps.h"

#include <math.h>

#define SMALL "film.size=480x360 film.dither=false "
#define FOLDED                                                                                     \
    "surface.model=glass volume.depth=0.9 volume.displacement=0.4 maps.height.fractal=ridged "

static const char *const SCENES[] = {
    "background.type=environment surface.roughness=0",
    "background.type=transparent film.samples=4 camera.position=0,0,3",
    "volume.mode=layers volume.iterations=200 volume.emission=1 film.bloom=1",
    "volume.mode=solid volume.smoothing=0.01",
    "surface.scratches.count=300",
    FOLDED "volume.iterations=160 volume.density=20 floor.glow=2 floor.absorption.pattern=maze "
           "floor.wall_height=0.3 camera.position=0,2,3",
    FOLDED "volume.iterations=400 volume.smoothing=0.03 maps.displacement.frequency=12"};

START_TEST(normal_pictures_keep_to_48_db) {
    const Picture fast = render(format(SMALL "%s", SCENES[_i])),
                  exact = render(format(SMALL "%s film.quality=exact", SCENES[_i]));
    double sum = 0;
    for (size_t i = 0; i < value_count(fast); i++) {
        const double alpha = fast.channels == 4 ? exact.values[i | 3] : 1;
        sum += pow((fast.values[i] - exact.values[i]) * alpha, 2);
    }
    ck_assert_double_ge(-10 * log10(sum / (double)value_count(fast) + 1e-20), 48);
}
END_TEST

START_TEST(a_fine_cloud_is_marched_along_a_spline) {
    marbler_renderer *renderer = renderer_with(
        SMALL FOLDED
        "maps.displacement.frequency=1 maps.displacement.octaves=1 volume.displacement=0.1 "
        "maps.height.frequency=12 volume.iterations=160 film.size=640x480");
    const Accelerator accelerator = renderer->frame.views.middle->marbles->accelerator;
    ck_assert_ptr_null(accelerator.polar_image);
    ck_assert_int_gt(accelerator.budget.knots, 0);
    marbler_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_lantern_is_marched_by_spokes) {
    marbler_renderer *renderer = renderer_with(
        FOLDED "volume.iterations=192 volume.density=24 volume.color_a=14,7,1.6 "
               "maps.height.warp=1.2 camera.position=0,0,7 camera.fov=38 film.size=1920x1080");
    ck_assert_int_gt(marbler_renderer_report(renderer)->spokes, 0);
    marbler_renderer_destroy(renderer);
}
END_TEST

/* The largest change in slope down the middle column, between two rows. */
static double roughest(Picture picture, int begin, int end) {
    double most = 0;
    for (int y = begin + 1; y + 1 < end; y++) {
        const double *at = pixel(picture, picture.width / 2, y);
        most = fmax(most, fabs(*pixel(picture, picture.width / 2, y - 1) +
                               *pixel(picture, picture.width / 2, y + 1) - 2 * *at));
    }
    return most;
}

/* A height that rises evenly with latitude gives an even V, unless the steps show. */
START_TEST(blended_slices_leave_no_contours) {
    const Picture slope = picture_create(4, 256, 1);
    for (int i = 0; i < 4 * 256; i++) slope.values[i] = floor(i / 4.0) / 255;
    save_png("slope.png", slope, 16);
    const char *scene = "film.size=41x400 camera.fov=75 film.pass=volume maps.height=slope.png "
                        "volume.displacement=0 "
                        "volume.iterations=16 volume.smoothing=0.005 volume.depth=0.1";
    ck_assert_double_lt(roughest(render(format("%s volume.blend_slices=true", scene)), 100, 300),
                        roughest(render(scene), 100, 300) / 10);
}
END_TEST

/* Even fog ends at one radius, so its opacity falls smoothly from the middle of the picture. */
START_TEST(glass_has_no_step_rings) {
    save_png("half.png", flat_map(2, 1, 1, 0.6), 16);
    const char *scene = "film.size=41x400 camera.fov=75 film.pass=volume surface.model=glass "
                        "maps.height=half.png volume.density=1 volume.smoothing=0.002";
    const Picture usual = render(scene),
                  converged = render(format("%s volume.iterations=4096", scene));
    for (int y = 130; y < 200; y++)
        ck_assert_double_eq_tol(*pixel(usual, 20, y), *pixel(converged, 20, y), 0.002);
}
END_TEST

START_TEST(a_suns_glint_is_steady) {
    const Picture sky = flat_map(1024, 512, 3, 0.001);
    for (int c = 0; c < 3; c++) pixel(sky, 700, 170)[c] = 1e5;
    save_hdr("sun.hdr", sky);
    marbler_renderer *renderer = renderer_with(
        "film.size=128x128 film.bit_depth=16 film.tonemap=none film.exposure=0.001 "
        "environment.map=sun.hdr "
        "background.type=color background.color=black volume.color_b=black surface.roughness=0");
    double before = 0;
    for (int frame = 0; frame < 12; frame++) {
        const Picture picture = render_frame(renderer, frame);
        double light = 0;
        for (size_t i = 0; i < value_count(picture); i++) light += light_of(picture.values[i]);
        if (frame > 0) ck_assert_double_eq_tol(light / before, 1, 0.03);
        before = light;
    }
    marbler_renderer_destroy(renderer);
}
END_TEST

START_TEST(rough_glass_blurs_the_horizon) {
    const char *scene =
        "film.size=41x300 film.bit_depth=16 camera.position=0,0,3 camera.fov=40 "
        "surface.model=glass volume.density=0 "
        "floor.color=white floor.radius=40 background.type=color background.color=black";
    const double sharp = roughest(render(format("%s surface.roughness=0.1", scene)), 120, 180);
    ck_assert_double_lt(roughest(render(format("%s surface.roughness=0.6", scene)), 120, 180),
                        sharp / 5);
}
END_TEST

START_TEST(a_glow_on_nothing_ends_before_the_border) {
    const Picture picture =
        render("film.size=96x96 camera.position=0,0,3 camera.fov=50 background.type=transparent "
               "volume.emission=20 film.bloom=2 film.bloom_radius=1");
    ck_assert_double_gt(pixel(picture, 48, 9)[3], 0.05);
    for (int i = 0; i < 96; i++)
        ck_assert_double_eq(pixel(picture, i, 0)[3] + pixel(picture, 95, i)[3], 0);
}
END_TEST

/* The points are 35 pixels from the marble's centre: along an axis, and 21 and 28 along two. */
START_TEST(a_glow_on_nothing_is_round) {
    static const char *const FRAMINGS[] = {"film.size=81x81", "film.size=161x81",
                                           "film.size=161x81 camera.shift=-0.4938,0"};
    const Picture picture = render(format(
        "%s camera.position=0,0,8 camera.fov=50 background.type=transparent volume.color_a=red "
        "volume.emission=20 film.bloom=2 film.bloom_radius=1 film.bit_depth=16",
        FRAMINGS[_i]));
    const int x = _i == 1 ? 80 : 40;
    const double along_axis = pixel(picture, x + 35, 40)[3];
    ck_assert_double_gt(along_axis, 0.05);
    ck_assert_double_eq_tol(pixel(picture, x + 21, 40 + 28)[3] / along_axis, 1, 0.1);
}
END_TEST

START_TEST(an_update_remakes_only_what_it_touches) {
    marbler_renderer *renderer = renderer_with("film.size=32x32");
    const TraceContext *trace = &renderer->frame.views.middle->trace;
    const CloudField before = trace->world->marbles->interior.cloud->field;
    const uint16_t *reflected = trace->light->marbles->reflected.words;
    marbler_scene *scene = scene_with("film.size=32x32 maps.height.warp=1 volume.depth=0.3");
    ASSERT_OK(marbler_renderer_update(renderer, scene, &last_error));
    trace = &renderer->frame.views.middle->trace;
    const CloudField *after = &trace->world->marbles->interior.cloud->field;
    ck_assert_ptr_eq(trace->light->marbles->reflected.words, reflected);
    ck_assert_ptr_eq(after->displacement, before.displacement);
    ck_assert_ptr_ne(after->height, before.height);
    marbler_scene_destroy(scene);
    marbler_renderer_destroy(renderer);
}
END_TEST

TESTS({normal_pictures_keep_to_48_db, COUNT(SCENES)}, {a_fine_cloud_is_marched_along_a_spline, 1},
      {a_lantern_is_marched_by_spokes, 1}, {blended_slices_leave_no_contours, 1},
      {glass_has_no_step_rings, 1}, {a_suns_glint_is_steady, 1}, {rough_glass_blurs_the_horizon, 1},
      {a_glow_on_nothing_ends_before_the_border, 1}, {a_glow_on_nothing_is_round, 3},
      {an_update_remakes_only_what_it_touches, 1})
