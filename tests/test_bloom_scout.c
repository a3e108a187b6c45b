/* The scout spares bloom its dim samples, and none that would show. */
#include "render/frame/bloom_scout.h"
#include "support/harness.h"
#include "support/picture.h"

#include <math.h>

/* The sides are odd, so the scout's last samples hang over the edges. */
enum { WIDTH = 21, HEIGHT = 13 };

#define THRESHOLD 2.0F

/* What bloom keeps of a sample of one and a half times the threshold. */
#define NEGLIGIBLE (THRESHOLD / 6)

typedef struct {
    float light[HEIGHT][WIDTH];
    int times_taken[HEIGHT][WIDTH];
    int taken;
} Trial;

static void note_taken(const Batch *batch, void *user) {
    Trial *trial = user;
    for (int i = 0; i < batch->pixels.count; i++, trial->taken++)
        trial->times_taken[(int)batch->pixels.y[i]][(int)batch->pixels.x[i]]++;
}

static Trial even_light(float level) {
    Trial trial = {0};
    for (int i = 0; i < WIDTH * HEIGHT; i++) trial.light[i / WIDTH][i % WIDTH] = level;
    return trial;
}

/* The scout sees the mean of the samples under each of its own, in the blue channel alone. */
static void scout_and_choose(Trial *trial) {
    const Size size = {divide_up(WIDTH, SCOUT_SPACING), divide_up(HEIGHT, SCOUT_SPACING)};
    Pixels pixels = {.count = size.width * size.height};
    Span3 light = {0};
    for (int i = 0; i < pixels.count; i++) {
        const div_t place = div(i, size.width);
        pixels.x[i] = (float)place.rem, pixels.y[i] = (float)place.quot;
        for (int k = 0; k < SCOUT_SPACING * SCOUT_SPACING; k++)
            light.z[i] +=
                trial->light[min_int(place.quot * SCOUT_SPACING + k / SCOUT_SPACING, HEIGHT - 1)]
                            [min_int(place.rem * SCOUT_SPACING + k % SCOUT_SPACING, WIDTH - 1)] /
                (SCOUT_SPACING * SCOUT_SPACING);
    }
    BloomScout scout;
    ASSERT_OK(bloom_scout_create(&scout, size, THRESHOLD, NEGLIGIBLE, &last_error));
    bloom_scout_record(&scout, &pixels, &light);
    const Box box = {{0, WIDTH}, {0, HEIGHT}};
    Batcher batcher;
    batcher_start(&batcher, &(Outlines){0}, box, 1, note_taken, trial);
    bloom_scout_choose(&batcher, &scout, box);
    batcher_finish(&batcher);
    bloom_scout_free(&scout);
}

START_TEST(an_even_light_is_taken_only_above_the_threshold) {
    Trial dim = even_light(0.99F * THRESHOLD), bright = even_light(1.01F * THRESHOLD);
    scout_and_choose(&dim);
    scout_and_choose(&bright);
    ck_assert_int_eq(dim.taken, 0);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        ck_assert_int_eq(bright.times_taken[i / WIDTH][i % WIDTH], 1);
}
END_TEST

START_TEST(a_glint_is_taken_wherever_it_lies) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        Trial trial = even_light(0.3F * (float)_i * THRESHOLD);
        trial.light[i / WIDTH][i % WIDTH] = 1.6F * THRESHOLD;
        scout_and_choose(&trial);
        ck_assert_int_eq(trial.times_taken[i / WIDTH][i % WIDTH], 1);
        ck_assert_int_le(trial.taken, (int)square(3 * SCOUT_SPACING));
    }
}
END_TEST

START_TEST(a_negligible_glint_is_left_out) {
    Trial trial = even_light(0);
    trial.light[5][7] = 1.4F * THRESHOLD;
    scout_and_choose(&trial);
    ck_assert_int_eq(trial.taken, 0);
}
END_TEST

static double total_light(Picture picture) {
    double sum = 0;
    for (size_t i = 0; i < value_count(picture); i++) sum += light_of(picture.values[i]);
    return sum;
}

/* Each has its bright light in a few small places. `exact` sends no scout. */
static const char *const GLINTS[] = {
    "surface.model=glass volume.density=0 lights.0.size=1 lights.0.strength=3",
    "surface.model=glass volume.density=0 floor.color=white lights.0.size=3 lights.0.strength=3",
    "surface.model=glass volume.density=8 volume.color_a=40,40,40 volume.color_b=black",
    "lights.0.size=4 lights.0.strength=3 floor.color=black floor.reflection=1 floor.roughness=0"};

START_TEST(glints_bloom_as_much_as_at_exact) {
    double glows[2];
    for (int is_exact = 0; is_exact < 2; is_exact++) {
        const char *scene =
            format("film.size=480x270 film.pass=glow film.bit_depth=16 film.tonemap=none "
                   "film.bloom=0.02 film.bloom_threshold=2 camera.position=0,1,7 camera.fov=40 "
                   "surface.roughness=0 environment.brightness=0.2 film.quality=%s %s",
                   is_exact ? "exact" : "normal", GLINTS[_i]);
        glows[is_exact] = total_light(render(scene));
    }
    ck_assert_double_gt(glows[1], 1);
    ck_assert_double_eq_tol(glows[0] / glows[1], 1, 0.03);
}
END_TEST

TESTS({an_even_light_is_taken_only_above_the_threshold, 1}, {a_glint_is_taken_wherever_it_lies, 4},
      {a_negligible_glint_is_left_out, 1}, {glints_bloom_as_much_as_at_exact, COUNT(GLINTS)})
