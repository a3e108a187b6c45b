/* The public API's Perlin noise. */
#include "noise/noise.h"
#include "support/harness.h"
#include "support/picture.h"

static marbler_noise *noise_with(const char *octaves, const char *frequency, const char *tileable) {
    marbler_noise *noise = NULL;
    ASSERT_OK(marbler_noise_create(&noise, &last_error));
    ASSERT_OK(marbler_noise_set(noise, "octaves", octaves, &last_error));
    ASSERT_OK(marbler_noise_set(noise, "frequency", frequency, &last_error));
    ASSERT_OK(marbler_noise_set(noise, "tileable", tileable, &last_error));
    return noise;
}

static double noise_at(const marbler_noise *noise, int dimensions, const double *p) {
    float value = NAN;
    if (dimensions == 2) marbler_noise_2d(noise, p, p + 1, &value, 1);
    if (dimensions == 3) marbler_noise_3d(noise, p, p + 1, p + 2, &value, 1);
    return value;
}

/* The slope at a node is its gradient. */
static double projected_gradient(const marbler_noise *noise, int dimensions, const double node[3],
                                 const double point[3]) {
    double sum = 0, length = 0;
    ck_assert_double_eq_tol(noise_at(noise, dimensions, node), 0, 1e-6);
    for (int axis = 0; axis < dimensions; axis++) {
        double beside[] = {node[0], node[1], node[2]};
        beside[axis] += 1.0 / 64;
        const double slope = round(64 * noise_at(noise, dimensions, beside));
        sum += slope * (point[axis] - node[axis]);
        length += fabs(slope);
    }
    ck_assert_double_eq(length, dimensions - 1); /* an axis, or a cube's edge */
    return sum;
}

START_TEST(noise_blends_the_gradients_at_its_nodes) {
    static const double REACHES[] = {5, 3e9, 1e13};
    const int dimensions = 2 + _i % 2;
    marbler_noise *noise = noise_with("1", "1", "false");
    for (int trial = 0; trial < 200; trial++) {
        double point[3], expected = 0;
        for (int axis = 0; axis < 3; axis++)
            point[axis] = random_between(-REACHES[_i / 2], REACHES[_i / 2]);
        for (int corner = 0; corner < 1 << dimensions; corner++) {
            double node[3] = {0}, weight = 1;
            for (int axis = 0; axis < dimensions; axis++) {
                node[axis] = floor(point[axis]) + (corner >> axis & 1);
                const double t = 1 - fabs(point[axis] - node[axis]);
                weight *= 6 * pow(t, 5) - 15 * pow(t, 4) + 10 * pow(t, 3);
            }
            expected += weight * projected_gradient(noise, dimensions, node, point);
        }
        ck_assert_double_eq_tol(noise_at(noise, dimensions, point), expected, 3e-6);
    }
    marbler_noise_destroy(noise);
}
END_TEST

/* Later octaves are 0 at their own nodes, which leaves the first one's share of the amplitudes. */
START_TEST(octaves_double_and_are_divided_by_their_amplitudes) {
    marbler_noise *one = noise_with("1", "1", "false"), *three = noise_with("3", "1", "false");
    for (int i = -20; i < 20; i++) {
        const double point[] = {i + 0.5, 3};
        ck_assert_double_eq_tol(noise_at(three, 2, point), noise_at(one, 2, point) / 1.75, 1e-6);
    }
    marbler_noise_destroy(one);
    marbler_noise_destroy(three);
}
END_TEST

static double deviation_of(const marbler_noise *noise) {
    ASSERT_OK(marbler_save_noise(noise, "300x300", "noise.png", &last_error));
    const Picture picture = read_png("noise.png");
    double sum = 0;
    for (size_t i = 0; i < value_count(picture); i++) sum += square(picture.values[i] - 0.5);
    return sqrt(sum / (double)value_count(picture));
}

START_TEST(a_tile_repeats_and_keeps_its_contrast) {
    marbler_noise *tile = noise_with("3", "21", "true"), *plain = noise_with("3", "21", "false");
    for (int i = 0; i < 500; i++) {
        const double x = i % 2 ? random_between(-3, 3) : -1e-9, y = random_between(-3, 3);
        ck_assert_double_eq_tol(noise_at(tile, 2, (double[]){x, y}),
                                noise_at(tile, 2, (double[]){x + 1 + 2e-9, y - 7}), 1e-5);
    }
    ck_assert_double_eq_tol(deviation_of(tile) / deviation_of(plain), 1, 0.05);
    ASSERT_FAILS(marbler_noise_set(tile, "frequency", "2.5", &last_error), MARBLER_BAD_INPUT,
                 "whole frequency");
    marbler_noise_destroy(tile);
    marbler_noise_destroy(plain);
}
END_TEST

START_TEST(a_wide_tile_has_square_cells_and_wraps) {
    marbler_noise *tile = noise_with("1", "24", "true");
    ASSERT_OK(marbler_save_noise(tile, "600x200", "tile.png", &last_error));
    ck_assert_int_eq(marbler_save_noise(tile, NULL, "tile.png", NULL), MARBLER_BAD_INPUT);
    marbler_noise_destroy(tile);
    const Picture picture = read_png("tile.png");
    double across = 0, down = 0;
    for (int i = 0; i < 600 * 200; i++) {
        const int x = i % 600, y = i / 600;
        const double step = fabs(*pixel(picture, x, (y + 1) % 200) - *pixel(picture, x, y));
        ck_assert_double_lt(step, 0.1);
        down += step;
        across += fabs(*pixel(picture, (x + 1) % 600, y) - *pixel(picture, x, y));
    }
    ck_assert_double_eq_tol(down / across, 1, 0.2);
}
END_TEST

START_TEST(instruction_sets_change_no_value) {
    enum { POINTS = 1101 };
    static double x[POINTS + 2];
    static float values[2][POINTS];
    for (int i = 0; i < COUNT(x); i++) x[i] = random_between(-99, 99);
    marbler_noise *noise = noise_with("4", "0.7", "false");
    for (Isa isa = ISA_BASELINE; isa <= isa_best(); isa++) {
        noise->isa = isa;
        marbler_noise_3d(noise, x, x + 1, x + 2, values[isa != ISA_BASELINE], POINTS);
        if (isa != ISA_BASELINE) ck_assert_mem_eq(values[0], values[1], sizeof values[0]);
    }
    ck_assert_double_eq(values[0][POINTS - 1], noise_at(noise, 3, x + POINTS - 1));
    marbler_noise_destroy(noise);
}
END_TEST

TESTS({a_wide_tile_has_square_cells_and_wraps, 1}, {noise_blends_the_gradients_at_its_nodes, 6},
      {octaves_double_and_are_divided_by_their_amplitudes, 1},
      {a_tile_repeats_and_keeps_its_contrast, 1}, {instruction_sets_change_no_value, 1})
