/* The floor's mirror. In the dark, a perfect mirror looks the same as no floor at all, with a twin
 * of each marble under where it was. */
#include "support/harness.h"
#include "support/picture.h"

#include <math.h>
#include <stdlib.h>

#define DARK                                                                                       \
    "film.size=96x96 film.bit_depth=16 film.tonemap=none environment.brightness=0 "                \
    "background.type=color background.color=black surface.model=glass surface.roughness=0 "        \
    "volume.density=0 camera.position=0,1,8 camera.target=0,-2,0 camera.fov=12 camera.orbit=0 "

/* Its stripes are upright, so its twin needs only to be moved. */
#define STRIPED(index, height)                                                                     \
    "marbles." #index ".marble.position=0," #height ",0 marbles." #index ".core.stripes=10 "       \
    "marbles." #index ".core.cover=1 marbles." #index ".core.twist=0 "                             \
    "marbles." #index ".core.glow=0.8 marbles." #index ".core.colors=[red,lime] "

static Picture with_twin(const char *settings) {
    return render(format(DARK STRIPED(0, 0) STRIPED(1, -2) "%s", settings));
}

static Picture with_mirror(const char *settings) {
    return render(format(DARK STRIPED(0, 0) "floor.reflection=1 floor.radius=100 %s", settings));
}

/* The steepest change from red to green along the middle row. */
static double sharpness(Picture picture) {
    double most = 0;
    for (int x = 1; x < picture.width; x++) {
        const double *left = pixel(picture, x - 1, picture.height / 2), *right = left + 3;
        most = fmax(most, fabs(light_of(left[0]) - light_of(left[1]) - light_of(right[0]) +
                               light_of(right[1])));
    }
    return most;
}

static const char *const QUALITIES[] = {"film.quality=exact", "film.quality=normal"};

START_TEST(a_smooth_floor_mirrors_paint_sharply) {
    const Picture twin = with_twin(QUALITIES[_i]),
                  mirrored = with_mirror(format("%s floor.roughness=0", QUALITIES[_i]));
    ck_assert_double_gt(sharpness(twin), 0.5);
    ck_assert_double_gt(sharpness(mirrored), 0.9 * sharpness(twin));
    ck_assert_double_gt(psnr(mirrored, twin), 35);
}
END_TEST

static double brightness(Picture picture) {
    double sum = 0;
    for (size_t i = 0; i < value_count(picture); i++) sum += light_of(picture.values[i]);
    return sum;
}

/* A rough floor also dims the image, which must not pass for a blur. */
START_TEST(a_rougher_floor_blurs_more) {
    double before = INFINITY;
    for (int i = 0; i < 3; i++) {
        const Picture picture =
            with_mirror(format("%s floor.roughness=%g", QUALITIES[_i], 0.2 * i));
        const double now = sharpness(picture) / brightness(picture);
        ck_assert_double_lt(now, 0.7 * before);
        before = now;
    }
}
END_TEST

/* A clear ball floats in front of the camera, and fills its view. */
#define LENS(index)                                                                                \
    "marbles." #index ".marble.position=0,-0.125,5 marbles." #index ".marble.radius=0.5 "          \
    "marbles." #index ".surface.ior=1.25 "

START_TEST(the_mirror_image_shows_through_glass) {
    const Picture twin = with_twin(format(LENS(2) "%s", QUALITIES[_i])),
                  mirrored = with_mirror(format(LENS(1) "%s floor.roughness=0", QUALITIES[_i])),
                  matt = with_mirror(format(LENS(1) "%s floor.reflection=0", QUALITIES[_i]));
    ck_assert_double_eq(brightness(matt), 0);
    ck_assert_double_gt(sharpness(mirrored), 0.5);
    ck_assert_double_gt(psnr(mirrored, twin), 35);
}
END_TEST

/* What a scene's text leaves out must mean the same when it is read back. */
static Picture from_text_of(const char *settings, bool only_changes) {
    marbler_scene *scene = scene_with(settings), *again = scene_with("");
    char *text = NULL;
    ASSERT_OK(marbler_scene_text(scene, only_changes, &text, &last_error));
    save_text("scene.yaml", text);
    ASSERT_OK(marbler_scene_load(again, "scene.yaml", &last_error));
    marbler_renderer *renderer = NULL;
    ASSERT_OK(marbler_renderer_create(again, NULL, &renderer, &last_error));
    const Picture picture = render_frame(renderer, 0);
    marbler_renderer_destroy(renderer);
    marbler_scene_destroy(again);
    marbler_scene_destroy(scene);
    free(text);
    return picture;
}

#define CATCHER DARK STRIPED(0, 0) "floor.catcher=true "

/* 0.1 is the default for a floor that shows. catcher.sh tests frames and built-in scenes. */
START_TEST(a_catcher_mirrors_only_if_it_is_asked_to) {
    const Picture asked = render(CATCHER "floor.reflection=0.1");
    ck_assert_double_gt(brightness(asked), 10);
    ck_assert_double_eq(brightness(render(CATCHER)), 0);
    ck_assert_double_eq(brightness(from_text_of(CATCHER, _i)), 0);
    ck_assert_double_eq(largest_difference(from_text_of(CATCHER "floor.reflection=0.1", _i), asked),
                        0);
}
END_TEST

TESTS({a_catcher_mirrors_only_if_it_is_asked_to, 2},
      {a_smooth_floor_mirrors_paint_sharply, COUNT(QUALITIES)},
      {a_rougher_floor_blurs_more, COUNT(QUALITIES)},
      {the_mirror_image_shows_through_glass, COUNT(QUALITIES)})
