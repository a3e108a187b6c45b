/* Checks of the noise kernels against Perlin's noise in doubles. The hash that picks each node's
 * gradient is part of what a seed means, so it is stated again here. */
#include "inputs.h"

#include "noise/noise.h"
#include "noise/surfaces.h"
#include "render/interior/media/smoke_shapes.h"
#include "support/harness.h"

static const uint32_t PRIMES[] = {0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f};

static uint32_t scrambled(uint32_t bits) { return (bits ^ bits >> 15) * PRIMES[3]; }
static double signed_by(double value, uint32_t hash, int bit) {
    return hash >> bit & 1 ? -value : value;
}

/* A node's share of a point that is `offset` from it along one axis. */
static double node_weight(double offset) {
    const double t = 1 - fabs(offset);
    return 6 * pow(t, 5) - 15 * pow(t, 4) + 10 * pow(t, 3);
}

static double flat_noise(double x, double y, uint32_t seed) {
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int i = (int)floor(x) + corner % 2, j = (int)floor(y) + corner / 2;
        const uint32_t hash = scrambled(scrambled(i * PRIMES[0] ^ (j * PRIMES[1] + seed)));
        sum += node_weight(x - i) * node_weight(y - j) *
               signed_by(hash >> 31 ? x - i : y - j, hash, 30);
    }
    return sum;
}

static double solid_noise(Vec3 p, uint32_t seed) {
    double sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        const int i = (int)floor(p.x) + corner % 2, j = (int)floor(p.y) + corner / 2 % 2,
                  k = (int)floor(p.z) + corner / 4;
        const uint32_t hash = scrambled(i * PRIMES[0] ^ j * PRIMES[1] ^ (k * PRIMES[2] + seed));
        const double x = p.x - i, y = p.y - j, z = p.z - k;
        sum += node_weight(x) * node_weight(y) * node_weight(z) *
               (signed_by((int32_t)hash < INT32_MAX / 3 ? x : y, hash, 24) +
                signed_by((int32_t)hash < INT32_MIN / 3 ? y : z, hash, 23));
    }
    return sum;
}

void check_add_noise(Isa isa) {
    const PlainOctave octave = {
        .seed = 77, .frequency = 3.7, .y_frequency = 2.1, .amplitude = 0.6F};
    double x[SAMPLES], y[SAMPLES], z[SAMPLES];
    float flat[SAMPLES], solid[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        x[i] = random_float(-900, 900), y[i] = random_float(-9, 9), z[i] = random_float(-9, 9);
        flat[i] = solid[i] = 1;
    }
    RUN_KERNEL(isa, add_noise, flat, &octave, x, y, NULL, SAMPLES);
    RUN_KERNEL(isa, add_noise, solid, &octave, x, y, z, SAMPLES);
    for (int i = 0; i < SAMPLES; i++) {
        EXPECT(flat[i], 1 + 0.6 * flat_noise(3.7 * x[i], 2.1 * y[i], 77), 3e-6);
        EXPECT(solid[i], 1 + 0.6 * solid_noise(vec3_scale((Vec3){x[i], y[i], z[i]}, 3.7), 77),
               3e-6);
    }
}

static const Levels LEVELS = {.contrast = 1.3,
                              .bias = 0.05,
                              .black_level = 0.1,
                              .white_level = 0.9,
                              .gamma = 0.8,
                              .invert = true};

/* The code of a noise from -1 to 1, under LEVELS. */
static double levelled(double noise) {
    const double plain = clamp(0.5 + LEVELS.bias + noise * LEVELS.contrast / 2, 0, 1),
                 level = (plain - LEVELS.black_level) / (LEVELS.white_level - LEVELS.black_level);
    return UINT16_MAX * (1 - pow(clamp(level, 0, 1), 1 / LEVELS.gamma));
}

void check_level_values(Isa isa) {
    float values[SPAN];
    uint16_t codes[SAMPLES];
    random_floats(values, SPAN, 0, 1);
    RUN_KERNEL(isa, level_values, &LEVELS, values, SAMPLES, codes);
    for (int i = 0; i < SAMPLES; i++) EXPECT(codes[i], levelled(2.0 * values[i] - 1), 1);
}

static double octave_at(const Octave *octave, Vec3 point) {
    return octave->amplitude *
           solid_noise(vec3_along(octave->offset, point, octave->frequency), octave->seed);
}

/* The warp is exact on a knot's row, and interpolated on the others. */
void check_fractal_over(Isa isa) {
    enum { ROWS = 6 };
    float cosines[SPAN], sines[SPAN];
    for (int i = 0; i < SPAN; i++) cosines[i] = (float)cos(i), sines[i] = (float)sin(i);
    MapBand band = {cosines, sines, SAMPLES, .knot_spacing = 2, .rows = ROWS};
    for (int row = 0; row < MOST_BAND_ROWS; row++) {
        band.cos_latitude[row] = (float)cos(0.6 - 0.006 * row);
        band.sin_latitude[row] = (float)sin(0.6 - 0.006 * row);
    }
    for (Noise noise = NOISE_PERLIN; noise <= NOISE_CELLULAR; noise++) {
        const FractalRecipe recipe = {.noise = noise,
                                      .octaves = 3,
                                      .frequency = 2,
                                      .persistence = 0.5,
                                      .lacunarity = 2,
                                      .warp = 0.3,
                                      .levels = LEVELS};
        const Fractal fractal = fractal_make(&recipe, 5);
        uint16_t codes[ROWS * SAMPLES][2];
        RUN_KERNEL(isa, fractal_over, &fractal, &band, *codes, 2);
        for (int i = 0; i < ROWS * SAMPLES; i++) {
            expect_same_everywhere(codes[i][0]);
            if (noise != NOISE_PERLIN) continue;
            const int row = i / SAMPLES, column = i % SAMPLES;
            const double radius = band.cos_latitude[row];
            const Vec3 point = {radius * cosines[column], band.sin_latitude[row],
                                radius * sines[column]},
                       warp = {octave_at(&fractal.warps[0], point),
                               octave_at(&fractal.warps[1], point),
                               octave_at(&fractal.warps[2], point)};
            double sum = 0;
            for (int k = 0; k < recipe.octaves; k++)
                sum += octave_at(&fractal.octaves[k], vec3_add(point, warp));
            EXPECT(codes[i][0], levelled(sum), 3);
        }
    }
}

static Vec3 widened(Float3 a) { return (Vec3){a.x, a.y, a.z}; }

/* The shape `cloud`: a ball with a flatter base, swollen by three octaves of billows and stirred.
 */
static double cumulus(const SmokeRecipe *recipe, Vec3 point) {
    static const double FREQUENCIES[] = {2.4, 5.7, 13}, AMPLITUDES[] = {0.3, 0.14, 0.06};
    for (const Shear *shear = recipe->shears; shear < recipe->shears + SHEARS; shear++)
        point = vec3_along(point, widened(shear->slide),
                           sin(2 * PI * (vec3_dot(point, widened(shear->cycles)) + shear->phase)));
    const Vec3 drifted = vec3_add(point, widened(recipe->drift));
    double billows = 0;
    for (int i = 0; i < 3; i++)
        billows +=
            AMPLITUDES[i] * fabs(solid_noise(vec3_scale(drifted, FREQUENCIES[i]), recipe->seed));
    point.y = (point.y + 0.12) * (point.y > -0.12 ? 1.05 : 2.4);
    return smoothstep(0, 1.0 / 16, 0.46 + fmin(billows, 0.39) - vec3_length(point));
}

void check_find_shape_densities(Isa isa) {
    SmokeRecipe recipe = {.side = 48, .turn = 0.2F, .seed = 9, .drift = {0.3F, -1.2F, 2}};
    for (int i = 0; i < SHEARS; i++) {
        const Rotation axes = random_rotation();
        recipe.shears[i] =
            (Shear){float3_of(axes.x), float3_of(vec3_scale(axes.y, 0.02)), random_float(0, 1)};
    }
    for (recipe.shape = SHAPE_CLOUD; recipe.shape <= SHAPE_PLASMA; recipe.shape++) {
        for (int span = 0; span < 20; span++) {
            Span3 points = {0};
            uint16_t codes[SPAN];
            for (int i = 0; i < SAMPLES; i++) {
                const Vec3 axis = random_rotation().x;
                span3_set(&points, i, vec3_scale(axis, random_float(0, 1)));
            }
            RUN_KERNEL(isa, find_shape_densities, codes, &recipe, &points, SAMPLES);
            for (int i = 0; i < SAMPLES; i++) {
                expect_same_everywhere(codes[i]);
                if (recipe.shape == SHAPE_CLOUD)
                    EXPECT(codes[i] / 65535.0, cumulus(&recipe, span3_get(&points, i)), 2e-4);
            }
        }
    }
}

enum { SURFACE_BLOCKS = 8 };

/* The mean albedo of each square block along the top of a built-in surface. */
static void draw_surface_blocks(Vec3 means[SURFACE_BLOCKS], int keyword, int side, Isa isa) {
    const int block = side / SURFACE_BLOCKS;
    Map map = {0};
    ASSERT_OK(map_create(&map, side, side, VECTOR_WORDS, 1, &last_error));
    for (int y = 0; y < block; y++) {
        RUN_KERNEL(isa, draw_surface_row, &map, keyword, y);
        for (int x = 0; x < side; x++) {
            const uint16_t *texel = map_texel(&map, x, y);
            for (int c = 0; c < 3; c++) expect_same_everywhere(texel[c]);
            means[x / block] = vec3_along(means[x / block], (Vec3){texel[0], texel[1], texel[2]},
                                          1.0 / UINT16_MAX / (block * block));
        }
    }
    map_free(&map);
}

/* The surfaces were drawn by eye, and have no formula but their code. What defines a texel is that
 * it stands for its area, so a small map must be a larger one averaged. */
void check_draw_surface_row(Isa isa) {
    const int keywords[] = {FLOOR_WOOD, FLOOR_SLATE, FLOOR_CLOTH, FLOOR_PAPER};
    for (int k = 0; k < COUNT(keywords); k++) {
        Vec3 coarse[SURFACE_BLOCKS] = {0}, fine[SURFACE_BLOCKS] = {0};
        draw_surface_blocks(coarse, keywords[k], LEAST_SURFACE_SIDE, isa);
        draw_surface_blocks(fine, keywords[k], 4 * LEAST_SURFACE_SIDE, isa);
        for (int i = 0; i < SURFACE_BLOCKS; i++) EXPECT3(coarse[i], fine[i], 0.03 * peak(fine[i]));
    }
}
