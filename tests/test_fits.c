/* Compares fast approximations, such as fitted polynomials, with the exact functions. */
#include "image/map_simd.h"
#include "light/panorama.h"
#include "light/prefilter.h"
#include "render/accel/spokes/grid.h"
#include "render/film/srgb_simd.h"
#include "support/harness.h"
#include "support/picture.h"

#include <math.h>

/* One coordinate in four is 0, so that some directions lie on an axis or between two axes. */
static float coordinate(void) {
    return random_between(0, 4) < 1 ? 0 : (float)random_between(-3, 3);
}

START_TEST(a_direction_finds_its_longitude_and_latitude) {
    const double most = _i == AIM_FINELY ? 5e-7 : 1.5e-5;
    for (int i = 0; i < 20000; i++) {
        const Vec3 d = {coordinate(), coordinate(), coordinate()};
        const vvec3 lanes = v3_splat(d);
        const double level = hypot(d.x, d.z);
        LatLong at;
        latlongs_of(&at, &lanes, 1, (Aim)_i);
        ck_assert_double_eq_tol(at.u[0], 0.5, 0.5 + most);
        ck_assert_double_eq_tol(at.v[0], 0.5, 0.5 + 2 * most);
        if (level > 0) ck_assert_double_eq_tol(at.u[0], 0.5 + atan2(d.z, d.x) / (2 * PI), most);
        if (vec3_length(d) > 0)
            ck_assert_double_eq_tol(at.v[0], 0.5 + atan2(d.y, level) / PI, 2 * most);
    }
}
END_TEST

START_TEST(the_arctangent_is_near_all_round_the_circle) {
    for (int i = 0; i < 20000; i++) {
        const float x = coordinate(), y = coordinate();
        const double turns = atan2((double)y, x) / (2 * PI),
                     folded = atan2(fabs((double)y), fabs((double)x)) / (2 * PI);
        ck_assert_double_eq_tol(vatan2_turns(vsplat(y), vsplat(x))[0], turns, 4e-7);
        ck_assert_double_eq_tol(vquadrant_turns(vsplat(y), vsplat(x))[0], folded, 4e-7);
    }
}
END_TEST

/* A floor's shadow divides by the angle that a distant marble spans. */
START_TEST(a_small_angle_is_near_and_positive) {
    for (int i = 0; i <= 4000; i++) {
        const float tangent = (float)exp2(-i / 100.0),
                    turns = vquadrant_turns(vsplat(tangent), vsplat(1))[0];
        ck_assert(turns > 0);
        ck_assert_double_eq_tol(turns, atan((double)tangent) / (2 * PI), 4e-7);
    }
}
END_TEST

START_TEST(every_16_bit_code_survives_srgb) {
    for (int code = 0; code <= UINT16_MAX; code++) {
        const float light = (float)light_of(code / 65535.0);
        ck_assert_double_eq_tol(encode_srgb(vsplat(light))[0] * 65535.0, code, 0.1);
    }
}
END_TEST

START_TEST(the_rough_logarithm_is_near) {
    for (int i = -2000; i <= 2000; i++)
        ck_assert_double_eq_tol(vlog2_roughly(vsplat((float)exp2(i / 100.0)))[0], i / 100.0, 0.008);
}
END_TEST

START_TEST(an_inset_runs_inwards_and_gives_its_radius_back) {
    for (int i = 0; i < 200; i++) {
        const Cloud cloud = {.style = i % 2 ? STYLE_ABSORBING : STYLE_MIST,
                             .depth = (float)random_between(0, 1),
                             .sharpness = (float)random_between(1, 50),
                             .strength = (float)random_between(0.01, 1),
                             .density = i % 3 ? (float)random_between(0, 200) : 0};
        float outer = 0;
        for (int step = 50; step >= 0; step--) {
            const float radius = (float)step / 50, inset = inset_at(&cloud, radius);
            ck_assert(inset > outer && inset <= 1);
            ck_assert_double_eq_tol(radius_at(&cloud, inset), radius, 1e-4);
            outer = inset;
        }
    }
}
END_TEST

START_TEST(rows_of_one_colour_are_filtered_like_any_others) {
    enum { WIDTH = 256 };
    Image blurred[2];
    for (int is_marked = 0; is_marked < 2; is_marked++) {
        Image bands;
        ASSERT_OK(panorama_create(&bands, WIDTH, &last_error));
        for (int y = 0; y < bands.height; y++) {
            float *row = panorama_row(&bands, y);
            for (int i = 0; i < 3 * WIDTH; i++) row[i] = (float)(1 + (y / 5 + i % 3) % 4);
            if (is_marked) row[y] += 1e-5F;
        }
        ASSERT_OK(prefilter(&blurred[is_marked], &bands, 0.05, WIDTH, isa_best(), &last_error));
        image_free(&bands);
    }
    for (size_t i = 0; i < image_sample_count(blurred); i++)
        ck_assert_double_eq_tol(blurred[0].floats[i], blurred[1].floats[i], 1e-4);
    for (int i = 0; i < 2; i++) image_free(&blurred[i]);
}
END_TEST

TESTS({a_direction_finds_its_longitude_and_latitude, 2},
      {the_arctangent_is_near_all_round_the_circle, 1}, {a_small_angle_is_near_and_positive, 1},
      {every_16_bit_code_survives_srgb, 1}, {the_rough_logarithm_is_near, 1},
      {an_inset_runs_inwards_and_gives_its_radius_back, 1},
      {rows_of_one_colour_are_filtered_like_any_others, 1})
