/* Marbler's light against a path tracer's, and furnace tests, in which a white world under a white
 * sky must vanish.
 *
 * Pictures are compared in coarse blocks, so that a few million paths leave far less noise than the
 * tolerance. Each scene is scored over the whole frame, and in its worst tile, since a wrong
 * caustic or crevice is only a small part of the frame. */
#include "support/harness.h"
#include "support/maps.h"
#include "support/path_tracer.h"
#include "support/vector_maths.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    COLUMNS = 36,
    ROWS = 27,   /* of blocks */
    BLOCK = 6,   /* Marbler's pixels along a block's side */
    TILE = 3,    /* blocks along a tile's side */
    PATHS = 4000 /* in each block */
};

/* Marbler renders this much darker, so that it clips no lamp before its pixels are averaged. */
#define HEADROOM 16.0

/* In decibels of sRGB. */
typedef struct {
    double frame, tile;
} Score;

typedef struct {
    const char *name;
    Score least;
    TracedScene scene;      /* without its sky */
    double sky;             /* the radiance of an even, grey one */
    bool has_placed_lights; /* the lamps are then `lights`, and not part of the environment */
} Case;

/* ---- The scenes ---- */

#define WHITE 1, 1, 1
#define CHALK 0.85, 0.85, 0.85
#define TEAL 0.03, 0.5, 0.45
#define PLUM 0.55, 0.04, 0.4
#define AMBER 0.95, 0.55, 0.1

/* A ball that stands on the floor, and one that rests on three of radius 0.6 round the origin. */
#define STANDING(x, z, size) .position = {x, (size)-1, z}, .radius = (size), .ior = 1.5
#define ON_TOP .position = {0, 0.5748, 0}, .radius = 0.6, .ior = 1.5
#define HEAP(...)                                                                                  \
    .balls = {{STANDING(0.7, 0, 0.6), __VA_ARGS__},                                                \
              {STANDING(-0.35, 0.6062, 0.6), __VA_ARGS__},                                         \
              {STANDING(-0.35, -0.6062, 0.6), __VA_ARGS__},                                        \
              {ON_TOP, __VA_ARGS__}}
#define CLASSIC .is_classic = true

#define FLOOR(...) .floor_radius = 40, .floor_color = __VA_ARGS__
#define FROM_ABOVE .camera = {-0.5, 4.2, 4.6}, .target = {-0.5, -0.6, 0}, .fov = 32
#define FROM_THE_SIDE .camera = {1.2, 1.1, 5.5}, .target = {0, -0.1, 0}, .fov = 30
#define KEY_LAMP .lamps = {{{1, 0.9, -0.3}, 36, {1, 0.95, 0.9}}}
#define TWO_LAMPS                                                                                  \
    .lamps = {{{1, 0.8, 0.3}, 36, {0.8, 0.45, 0.2}}, {{-0.9, 0.8, -0.5}, 32, {0.2, 0.5, 0.8}}}
#define GLASS_AND_STONE                                                                            \
    .balls = {{STANDING(0.1, 0.3, 0.7), .color = {WHITE}},                                         \
              {STANDING(-1.3, -0.5, 0.5), CLASSIC, .color = {CHALK}}}

static const Case CASES[] = {
    {"the caustic of tinted glass and a liquid",
     {41, 29},
     {FROM_ABOVE, KEY_LAMP, FLOOR({CHALK}),
      .balls = {{STANDING(0.2, 0, 0.9), .color = {AMBER}, .liquid_level = 0.35,
                 .liquid_color = {0.3, 0.8, 0.9}}}},
     .sky = 0.1},
    {"a caustic with the shape of vanes",
     {34, 23},
     {FROM_ABOVE, KEY_LAMP, FLOOR({CHALK}),
      .balls = {{STANDING(0.2, 0, 0.9), .color = {WHITE}, .tilt = -35,
                 .vanes = {3, 0.6, 0.85, -0.3, .opacity = 1, .color_count = 3,
                           .colors = {{TEAL}, {PLUM}, {CHALK}}}}}},
     .sky = 0.1},
    {"stained paint",
     {35, 24},
     {FROM_ABOVE, KEY_LAMP, FLOOR({CHALK}),
      .balls = {{STANDING(0.2, 0, 0.9), .color = {WHITE}, .tilt = -25, .stain = 0.9,
                 .core = {3, 0.62, 0.62, 0.2, .cover = 1, .opacity = 0.1, .color_count = 3,
                          .colors = {{TEAL}, {AMBER}, {PLUM}}}}}},
     .sky = 0.1},
    {"a ball in another's shadow",
     {35, 24},
     {FROM_ABOVE, KEY_LAMP, FLOOR({CHALK}),
      .balls = {{STANDING(0.6, -0.3, 1), CLASSIC, .color = {TEAL}},
                {STANDING(-0.7, 0.2, 0.4), .color = {WHITE}},
                {STANDING(-1.1, -0.6, 0.35), CLASSIC, .color = {CHALK}}}},
     .sky = 0.1},
    {"a caustic that falls on a marble",
     {35, 24},
     {.camera = {-0.6, 1.6, 5},
      .target = {-0.3, -0.3, 0},
      .fov = 28,
      .lamps = {{{1, 0.55, 0.35}, 50, {WHITE}}},
      FLOOR({0.4, 0.4, 0.4}),
      .balls = {{STANDING(0.6, 0.2, 0.9), .color = {AMBER}},
                {STANDING(-1, -0.5, 0.6), CLASSIC, .color = {CHALK}}}},
     .sky = 0.1},
    {"several lamps",
     {36, 25},
     {FROM_ABOVE, TWO_LAMPS, FLOOR({CHALK}), GLASS_AND_STONE},
     .sky = 0.05},
    {"several placed lights",
     {36, 25},
     {FROM_ABOVE, TWO_LAMPS, FLOOR({CHALK}), GLASS_AND_STONE},
     .sky = 0.05,
     .has_placed_lights = true},
    {"paint lit by a coloured floor",
     {35, 24},
     {FROM_THE_SIDE, .lamps = {{{0.2, 1, -0.3}, 40, {WHITE}}}, FLOOR({0.1, 0.8, 0.25}),
      .balls = {{STANDING(0, 0, 1), .color = {WHITE},
                 .core = {1, 0.6, 0.6, .cover = 1, .opacity = 1, .color_count = 1,
                          .colors = {{CHALK}}}}}},
     .sky = 0.15},
    {"the crevices of a heap",
     {34, 23},
     {FROM_THE_SIDE, FLOOR({0.5, 0.5, 0.5}), HEAP(CLASSIC, .color = {0.6, 0.5, 0.4})},
     .sky = 1},
    {"glass and metal through a lens",
     {34, 23},
     {FROM_THE_SIDE, .aperture = 0.25, .focus = 4.5, KEY_LAMP, FLOOR({CHALK}),
      .balls = {{STANDING(0.7, 1, 0.6), .color = {WHITE}},
                {STANDING(-1, -1.5, 0.9), CLASSIC, .color = {AMBER}, .metalness = 1}}},
     .sky = 0.1},
};

#define WHITE_PAINT(count, reach)                                                                  \
    count, reach, 0.6, 0.4, .cover = 0.6, .opacity = 1, .color_count = 1, .colors = {{WHITE}}

static const Case FURNACES[] = {
    {"clear glass",
     {41, 29},
     {FROM_THE_SIDE, FLOOR({WHITE}), .balls = {{STANDING(0, 0, 1), .color = {WHITE}}}},
     .sky = 0.75},
    {"a white core",
     {35, 24},
     {FROM_THE_SIDE, FLOOR({WHITE}),
      .balls = {{STANDING(0, 0, 1), .color = {WHITE}, .core = {WHITE_PAINT(5, 0.6)}}}},
     .sky = 0.75},
    {"white vanes",
     {34, 23},
     {FROM_THE_SIDE, FLOOR({WHITE}),
      .balls = {{STANDING(0, 0, 1), .color = {WHITE}, .vanes = {WHITE_PAINT(6, 0.55)}}}},
     .sky = 0.75},
    {"a white classic marble",
     {35, 24},
     {FROM_THE_SIDE, FLOOR({WHITE}), .balls = {{STANDING(0, 0, 1), CLASSIC, .color = {WHITE}}}},
     .sky = 0.75},
    {"a white heap",
     {34, 23},
     {FROM_THE_SIDE, FLOOR({WHITE}), HEAP(CLASSIC, .color = {WHITE})},
     .sky = 0.75},
};

/* ---- The same scene for Marbler ---- */

static const char *text_of(Vector a) { return format("[%g,%g,%g]", a.x, a.y, a.z); }

static void write_paintwork(FILE *out, int ball, const char *group, const char *count_key,
                            const Paintwork *paint) {
    if (paint->count == 0) return;
    char key[32];
    snprintf(key, sizeof key, "marbles.%d.%s", ball, group);
    fprintf(out, " %s.%s=%d %s.radius=%g %s.height=%g %s.twist=%g %s.opacity=%g %s.colors=", key,
            count_key, paint->count, key, paint->radius, key, paint->height, key, paint->twist, key,
            paint->opacity, key);
    for (int i = 0; i < paint->color_count; i++)
        fprintf(out, "%c%s", i ? ',' : '[', text_of(paint->colors[i]));
    fputc(']', out);
}

static void write_ball(FILE *out, int index, const TracedBall *ball) {
#define SET(pattern, value) fprintf(out, " marbles.%d." pattern, index, value)
    SET("marble.position=%s", text_of(ball->position));
    SET("marble.radius=%g", ball->radius);
    SET("marble.tilt=%g", ball->tilt);
    SET("surface.ior=%g", ball->ior);
    SET("surface.model=%s", ball->is_classic ? "classic" : "glass");
    if (ball->is_classic) {
        SET("surface.metalness=%g", ball->metalness);
        SET("volume.color_a=%s", text_of(ball->color));
        SET("volume.color_b=%s", text_of(ball->color));
    } else {
        SET("surface.tint=%s", text_of(ball->color));
    }
    write_paintwork(out, index, "core", "stripes", &ball->core);
    write_paintwork(out, index, "vanes", "count", &ball->vanes);
    if (ball->core.count > 0) SET("core.cover=%g", ball->core.cover);
    if (ball->stain > 0) SET("paint.stain=%g", ball->stain);
    if (ball->liquid_level > 0) {
        SET("liquid.level=%g", ball->liquid_level);
        SET("liquid.color=%s", text_of(ball->liquid_color));
        SET("liquid.waves=%d", 0);
        SET("liquid.gloss=%d", 0);
    }
#undef SET
}

/* The sky and its lamps as a panorama. Each texel is the mean of some finer ones. */
static void save_environment(const Case *test) {
    enum { WIDTH = 256, HEIGHT = 128, FINER = 3 };
    const Picture map = flat_map(WIDTH, HEIGHT, 3, test->sky),
                  fine = {WIDTH * FINER, HEIGHT * FINER, 3, NULL};
    for (int y = 0; y < fine.height && !test->has_placed_lights; y++) {
        for (int x = 0; x < fine.width; x++) {
            const Rgb lamps = times(lamps_along(&test->scene, texel_direction(fine, x, y)),
                                    1.0 / (FINER * FINER));
            double *rgb = pixel(map, x / FINER, y / FINER);
            rgb[0] += lamps.x, rgb[1] += lamps.y, rgb[2] += lamps.z;
        }
    }
    save_hdr("sky.hdr", map);
}

/* Free the result. */
static char *settings_for(const Case *test) {
    const TracedScene *scene = &test->scene;
    char *settings = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&settings, &size);
    fprintf(out,
            "film.size=%dx%d film.exposure=%g film.samples=4 film.quality=exact film.tonemap=none "
            "film.bit_depth=16 environment.map=sky.hdr background.type=environment "
            "surface.roughness=0 volume.density=0 "
            "volume.iterations=4 paint.sheen=0 floor.reflection=0 floor.color=%s floor.radius=%g "
            "camera.position=%s camera.target=%s camera.fov=%g",
            COLUMNS * BLOCK, ROWS * BLOCK, 1 / HEADROOM, text_of(scene->floor_color),
            scene->floor_radius, text_of(scene->camera), text_of(scene->target), scene->fov);
    if (scene->aperture > 0)
        fprintf(out, " camera.aperture=%g camera.focus=%g", scene->aperture, scene->focus);
    for (int i = 0; scene->balls[i].radius > 0; i++) write_ball(out, i, &scene->balls[i]);
    for (int i = 0; test->has_placed_lights && scene->lamps[i].size > 0; i++) {
        const TracedLamp *lamp = &scene->lamps[i];
        fprintf(out, " lights.%d.from=%s lights.%d.size=%g lights.%d.color=%s lights.%d.strength=1",
                i, text_of(lamp->from), i, lamp->size, i, text_of(lamp->color), i);
    }
    fclose(out);
    return settings;
}

/* ---- Comparing ---- */

/* Each of these two gives the mean radiance of each block. */
static Picture rendered(const Case *test) {
    save_environment(test);
    char *settings = settings_for(test);
    const Picture frame = render(settings), blocks = picture_create(COLUMNS, ROWS, 3);
    free(settings);
    for (int y = 0; y < frame.height; y++) {
        for (int x = 0; x < frame.width; x++) {
            for (int c = 0; c < 3; c++)
                pixel(blocks, x / BLOCK, y / BLOCK)[c] +=
                    light_of(pixel(frame, x, y)[c]) * HEADROOM / (BLOCK * BLOCK);
        }
    }
    return blocks;
}

static Picture traced(const Case *test, int paths) {
    TracedScene scene = test->scene;
    scene.sky = flat_map(1, 1, 3, test->sky);
    return trace_scene(&scene, COLUMNS, ROWS, paths);
}

static double decibels_within(Picture a, Picture b, int left, int top, int width, int height) {
    double sum = 0;
    for (int y = top; y < top + height; y++) {
        for (int i = 0; i < 3 * width; i++)
            sum +=
                pow(reference_srgb(pixel(a, left, y)[i]) - reference_srgb(pixel(b, left, y)[i]), 2);
    }
    return -10 * log10(sum / (3 * width * height) + 1e-12);
}

static Score score_of(Picture a, Picture b) {
    Score score = {decibels_within(a, b, 0, 0, COLUMNS, ROWS), INFINITY};
    for (int y = 0; y < ROWS; y += TILE) {
        for (int x = 0; x < COLUMNS; x += TILE)
            score.tile = fmin(score.tile, decibels_within(a, b, x, y, TILE, TILE));
    }
    return score;
}

static void assert_alike(const Case *test, Picture got, Picture want) {
    const Score score = score_of(got, want);
    ck_assert_msg(score.frame >= test->least.frame && score.tile >= test->least.tile,
                  "%s scores %.1f dB, and %.1f in its worst tile, but needs %g and %g", test->name,
                  score.frame, score.tile, test->least.frame, test->least.tile);
}

START_TEST(the_light_is_a_path_tracers) {
    seed_random(1);
    const Picture want = traced(&CASES[_i], PATHS);
    assert_alike(&CASES[_i], rendered(&CASES[_i]), want);
}

START_TEST(a_white_world_under_a_white_sky_vanishes) {
    const Case *test = &FURNACES[_i];
    assert_alike(test, rendered(test), flat_map(COLUMNS, ROWS, 3, test->sky));
}

/* Every path ends in the sky with all of its light, so this has no noise. */
START_TEST(the_path_tracer_loses_no_light) {
    const Case *test = &FURNACES[_i];
    seed_random(1);
    ck_assert_double_lt(largest_difference(traced(test, 20), flat_map(COLUMNS, ROWS, 3, test->sky)),
                        1e-9);
}

TESTS({the_light_is_a_path_tracers, COUNT(CASES)},
      {a_white_world_under_a_white_sky_vanishes, COUNT(FURNACES)},
      {the_path_tracer_loses_no_light, COUNT(FURNACES)})
