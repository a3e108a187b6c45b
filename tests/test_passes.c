/* Passes for compositing, and a picture as the backdrop. */
#include "render/frame/renderer.h"
#include "sequence/exr_layers.h"
#include "support/harness.h"
#include "support/picture.h"

#include <math.h>

#define PAIR                                                                                       \
    "film.size=96x64 camera.position=0,1,7 camera.fov=30 film.bloom=0.5 floor.glow=1 "             \
    "marbles.0.like=cats-eye marbles.0.marble.position=-0.8,0,0.8 "                                \
    "marbles.1.marble.position=0.8,0,-1 "

static const char *const STAGES[] = {"", "background.type=environment film.samples=3",
                                     "camera.aperture=0.2", "floor.catcher=true",
                                     "animation.shutter=1 camera.orbit=200"};

static const float *layer_named(const ExrLayers *layers, const char *name, const char *letters) {
    for (const ExrLayer *layer = layers->items; layer < layers->items + layers->count; layer++) {
        if (strcmp(layer->name, name) == 0 && strcmp(layer->letters, letters) == 0)
            return layer->samples;
    }
    ck_abort_msg("there is no layer %s.%s", name, letters);
    return NULL;
}

START_TEST(the_light_passes_add_up_to_the_beauty_and_the_masks_to_the_mask) {
    marbler_renderer *renderer = renderer_with(format(PAIR "film.layers=all %s", STAGES[_i]));
    Frame frame = {renderer->loaded, .is_linear = true};
    ExrLayers layers = {0};
    ASSERT_OK(frame_set_up(&frame, 3, &last_error));
    ASSERT_OK(exr_layers_render(&layers, &frame, &last_error));

    static const char *const PARTS[] = {"reflection", "interior", "floor", "glow", "background"};
    double sums[96 * 64 * 3] = {0};
    for (int part = 0; part < COUNT(PARTS); part++) {
        const float *samples = layer_named(&layers, PARTS[part], "RGB");
        double most = 0;
        for (int i = 0; i < COUNT(sums); i++) sums[i] += samples[i], most = fmax(most, samples[i]);
        ck_assert_msg(most > 0.001, "%s is empty", PARTS[part]);
    }
    const float *beauty = layer_named(&layers, "", "RGB"),
                *mask = layer_named(&layers, "mask", "A"),
                *first = layer_named(&layers, "mask0", "A"),
                *second = layer_named(&layers, "mask1", "A");
    for (int i = 0; i < COUNT(sums); i++)
        ck_assert_double_eq_tol(sums[i], beauty[i], 1e-5 * (1 + beauty[i]));
    for (int i = 0; i < 96 * 64; i++) ck_assert_double_eq_tol(first[i] + second[i], mask[i], 1e-5);
    ck_assert_double_eq_tol(first[32 * 96 + 30], 1, 1e-5);
    ck_assert_float_eq(layer_named(&layers, "depth", "Z")[0], NO_DEPTH);
    ck_assert_double_eq_tol(layer_named(&layers, "normal", "XYZ")[3 * 96 * 63 + 3 * 48 + 1],
                            _i != 3, 1e-6);
    exr_layers_free(&layers);
    frame_free(&frame);
    marbler_renderer_destroy(renderer);
}
END_TEST

START_TEST(normals_are_in_the_scenes_axes) {
    const Picture picture =
        render("film.size=65 film.pass=normal camera.position=3,0,0 environment.rotation=70");
    const double *middle = pixel(picture, 32, 32), *above = pixel(picture, 32, 22);
    ck_assert_double_eq_tol(middle[0], 1, 1e-4);
    ck_assert_double_eq_tol(middle[2], 0.5, 1e-4);
    ck_assert_double_gt(above[1], 0.7);
}
END_TEST

#define SPRITE                                                                                     \
    "film.size=64 background.type=transparent camera.position=0,0,3 camera.fov=45 "                \
    "surface.model=glass volume.density=0 core.radius=0.3 core.height=0.3 "

START_TEST(glass_and_filling_are_sprites_of_their_own) {
    const Picture glass = render(SPRITE "film.pass=reflection environment.brightness=0.01"),
                  filling = render(SPRITE "film.pass=interior environment.brightness=0.01");
    ck_assert_double_lt(pixel(glass, 32, 32)[3], 0.05);
    ck_assert_double_eq(pixel(filling, 32, 32)[3], 1);
    ck_assert_double_lt(pixel(filling, 32, 52)[3], 0.2);
    ck_assert_double_eq(pixel(glass, 1, 1)[3] + pixel(filling, 1, 1)[3], 0);
}
END_TEST

START_TEST(layers_need_an_exr) {
    marbler_renderer *renderer = renderer_with("film.size=8 film.layers=mask,depth");
    ASSERT_FAILS(marbler_save_frames(renderer, "a.png", NULL, NULL, NULL, &last_error),
                 MARBLER_BAD_INPUT, "only an EXR file");
    marbler_renderer_destroy(renderer);
}
END_TEST

#define ON_PLATE                                                                                   \
    "film.size=400x300 background.type=image background.image=page.png camera.position=0,0,8 "     \
    "camera.fov=40 "

static const char *const WAYS[] = {"", "film.samples=4 film.exposure=3",
                                   "camera.aperture=0.1 camera.focus=3",
                                   "camera.shift=0.05,0 animation.shutter=1"};

/* It is wider than the frame, so its sides are cropped. */
START_TEST(a_plate_keeps_its_pixels) {
    const Picture page = picture_create(440, 300, 3);
    seed_random(1);
    for (size_t i = 0; i < value_count(page); i++)
        page.values[i] = floor(random_between(0, 256)) / 255;
    save_png("page.png", page, 8);
    const Picture picture = render(format(ON_PLATE "%s", WAYS[_i]));
    for (int i = 0; i < 400 * 300 * 3; i++) {
        const int x = i / 3 % 400, y = i / 3 / 400;
        if (hypot(x - 200, y - 150) > 85)
            ck_assert_double_eq(picture.values[i], pixel(page, x + 20, y)[i % 3]);
    }
}
END_TEST

START_TEST(a_plate_is_turned_round_by_a_glass_ball) {
    const Picture page = picture_create(8, 6, 3);
    for (int i = 0; i < 48; i++) page.values[3 * i + (i % 8 < 4 ? 0 : 2)] = 1;
    save_png("page.png", page, 8);
    const Picture picture =
        render(ON_PLATE "surface.model=glass volume.density=0 environment.brightness=0");
    const double *outside = pixel(picture, 100, 150), *inside = pixel(picture, 175, 150);
    ck_assert(outside[0] == 1 && outside[2] == 0);
    ck_assert_double_gt(inside[2], 0.9);
    ck_assert_double_lt(inside[0], 0.1);
}
END_TEST

TESTS({the_light_passes_add_up_to_the_beauty_and_the_masks_to_the_mask, COUNT(STAGES)},
      {normals_are_in_the_scenes_axes, 1}, {glass_and_filling_are_sprites_of_their_own, 1},
      {layers_need_an_exr, 1}, {a_plate_keeps_its_pixels, COUNT(WAYS)},
      {a_plate_is_turned_round_by_a_glass_ball, 1})
