/* Loops and motion blur. */
#include "support/harness.h"
#include "support/picture.h"

#include <math.h>
#include <stdlib.h>

#define MARCH                                                                                      \
    "film.pass=volume film.size=96x96 film.quality=exact volume.iterations=16 "                    \
    "maps.height.width=256 "

enum { MOST_FRAMES = 200 };

typedef struct {
    double seam, median; /* steps between frames */
    double least_contrast, most_contrast;
} Motion;

static double step_between(Picture a, Picture b) {
    double sum = 0;
    for (size_t i = 0; i < value_count(a); i++) sum += fabs(a.values[i] - b.values[i]);
    return sum;
}

static double contrast_of(Picture picture) {
    double sum = 0, squares = 0, count = 0;
    for (int y = 28; y < 68; y++) {
        for (int x = 28; x < 68; x++) {
            sum += *pixel(picture, x, y);
            squares += pow(*pixel(picture, x, y), 2);
            count++;
        }
    }
    return sqrt(squares / count - pow(sum / count, 2));
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static Motion motion_of(const char *settings, int frames) {
    marbler_renderer *renderer =
        renderer_with(format(MARCH "animation.duration=%g %s", frames / 30.0, settings));
    const Picture first = render_frame(renderer, 0);
    Picture before = first;
    double steps[MOST_FRAMES];
    Motion motion = {.least_contrast = 1};
    for (int i = 1; i < frames; i++) {
        const Picture now = render_frame(renderer, i);
        steps[i - 1] = step_between(before, now);
        motion.least_contrast = fmin(motion.least_contrast, contrast_of(now));
        motion.most_contrast = fmax(motion.most_contrast, contrast_of(now));
        before = now;
    }
    qsort(steps, frames - 1, sizeof *steps, by_size);
    motion.seam = step_between(before, first);
    motion.median = steps[(frames - 1) / 2];
    marbler_renderer_destroy(renderer);
    return motion;
}

static const struct {
    const char *settings;
    int frames;
} LOOPS[] = {
    {"camera.orbit=0", 90},
    {"camera.orbit=12", 90},
    {"camera.orbit=0 volume.speed=0.2", 150},
    {"camera.orbit=0 volume.speed=-0.3 seed=b", 15},
    {"camera.orbit=120 volume.speed=0", 90},
    {"camera.orbit=0 marble.spin=20 marble.tilt=30 seed=c", 60},
};

START_TEST(a_loop_closes_at_the_speed_asked) {
    const Motion loop =
        motion_of(format("animation.loop=true %s", LOOPS[_i].settings), LOOPS[_i].frames);
    const Motion plain = motion_of(LOOPS[_i].settings, LOOPS[_i].frames);
    ck_assert_double_le(loop.seam, 1.2 * loop.median);
    ck_assert_double_ge(loop.seam, 0.3 * loop.median); /* the first frame does not come twice */
    ck_assert_double_le(loop.median, 1.25 * plain.median);
    ck_assert_double_ge(loop.median, 0.7 * plain.median);
    ck_assert_double_le(loop.most_contrast / loop.least_contrast,
                        1.15 * plain.most_contrast / plain.least_contrast);
}
END_TEST

/* Each leaves the loop of two seconds some time to close. */
static const char *const KEYS[] = {
    "volume.depth={\"0\":0.4,\"1\":0.6}", "volume.depth={\"0\":0.4,\"1.6\":0.6}",
    "volume.depth={\"0\":0.4,\"1\":0.7,\"2\":0.4}", "marble.turn={\"0\":0,\"1.6\":40}"};

START_TEST(keyframes_loop_too) {
    const Motion loop =
        motion_of(format("animation.loop=true volume.speed=0 camera.orbit=0 %s", KEYS[_i]), 60);
    ck_assert_double_le(loop.seam, 1.2 * loop.median);
    ck_assert_double_gt(loop.median, 0);
}
END_TEST

START_TEST(a_whole_turn_is_a_loop_already) {
    const char *turning =
        MARCH "animation.duration=2 volume.speed=0 camera.orbit=0 marble.turn={\"0\":0,\"2\":360}";
    marbler_renderer *plain = renderer_with(turning),
                     *loop = renderer_with(format("%s animation.loop=true", turning));
    ck_assert_double_eq(largest_difference(render_frame(plain, 55), render_frame(loop, 55)), 0);
    marbler_renderer_destroy(plain);
    marbler_renderer_destroy(loop);
}
END_TEST

/* Eight moments of frame 1 at 1 fps are the odd frames from 9 to 23 at 16. */
START_TEST(motion_blur_is_the_mean_over_the_shutter) {
    marbler_renderer *sharp = renderer_with(MARCH "film.samples=8 animation.fps=16");
    marbler_renderer *blurred =
        renderer_with(MARCH "film.samples=64 animation.fps=1 animation.shutter=1");
    const Picture mean = picture_create(96, 96, 1);
    for (int frame = 9; frame <= 23; frame += 2) {
        const Picture moment = render_frame(sharp, frame);
        for (size_t i = 0; i < value_count(mean); i++) mean.values[i] += moment.values[i] / 8;
    }
    ck_assert_double_ge(psnr(render_frame(blurred, 1), mean), 42);
    ck_assert_double_lt(psnr(render_frame(sharp, 16), mean), 32);
    marbler_renderer_destroy(sharp);
    marbler_renderer_destroy(blurred);
}
END_TEST

START_TEST(an_open_shutter_leaves_a_still_scene_sharp) {
    const char *scene =
        "film.size=120x90 volume.speed=0 camera.orbit=0 camera.position=0,1,4 floor.image=wood";
    ck_assert_double_ge(psnr(render(scene), render(format("%s animation.shutter=1", scene))), 55);
}
END_TEST

/* Of the `normal` quality, against `exact`. */
static double largest_error_in_frame_3(const char *scene) {
    marbler_renderer *normal = renderer_with(scene),
                     *exact = renderer_with(format("%s film.quality=exact", scene));
    const double error = largest_difference(render_frame(normal, 3), render_frame(exact, 3));
    marbler_renderer_destroy(normal);
    marbler_renderer_destroy(exact);
    return error;
}

/* A large picture blends the instants only where they differ, and must not overlook a small streak.
 */
START_TEST(a_speck_in_a_large_picture_is_blurred_too) {
    const char *scene = format(
        "film.size=704x704 film.dither=false camera.position=0,0,100 camera.fov=90 camera.orbit=0 "
        "background.color=black animation.shutter=1 marble.radius=0.5 "
        "marble.position={\"0\":[%d,0,0],\"1\":[90,30,0]}",
        3 * _i);
    ck_assert_double_lt(largest_error_in_frame_3(scene), 0.05);
}
END_TEST

START_TEST(stars_in_a_large_picture_are_blurred_too) {
    static const char *const MOTIONS[] = {"marble.spin=90", "flakes.fall=2", "camera.orbit=90",
                                          "marble.spin=90 floor.reflection=1 floor.roughness=0"};
    const char *scene = format(
        "film.size=500x704 film.dither=false camera.position=0,0,7 camera.fov=50 camera.orbit=0 "
        "surface.model=glass surface.roughness=0 volume.density=0 environment.brightness=0 "
        "background.color=black "
        "flakes.finish=matt flakes.count=12 flakes.size=0.01 flakes.glow=3 animation.shutter=1 %s",
        MOTIONS[_i]);
    ck_assert_double_lt(largest_error_in_frame_3(scene), 0.2);
}
END_TEST

TESTS({stars_in_a_large_picture_are_blurred_too, 4},
      {an_open_shutter_leaves_a_still_scene_sharp, 1},
      {a_speck_in_a_large_picture_is_blurred_too, 4},
      {a_loop_closes_at_the_speed_asked, COUNT(LOOPS)}, {keyframes_loop_too, COUNT(KEYS)},
      {a_whole_turn_is_a_loop_already, 1}, {motion_blur_is_the_mean_over_the_shutter, 1})
