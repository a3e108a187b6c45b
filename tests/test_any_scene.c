/* What holds for every scene within the table's ranges. */
#include "support/harness.h"
#include "support/picture.h"

#include "render/frame/renderer.h"

#include <math.h>
#include <stdlib.h>

#ifndef SCENES
#define SCENES 40
#endif

static bool chance(double share) { return random_between(0, 1) < share; }

/* The ends of a range, its small values and its middle are all likely. So are the round numbers
 * that people type, at which things coincide exactly. */
static double any_number(double min, double max) {
    if (chance(0.2)) return clamp(round(random_between(-2.5, 2.5)), min, max);
    if (chance(0.25)) return chance(0.5) ? min : max;
    return chance(0.5) ? random_between(min, max)
                       : random_between(fmax(min, -2), fmin(max, fmax(min, 0) + 2));
}

static const char *any_triple(const marbler_param *param) {
    if (chance(0.2)) return format("[0, %.17g, 0]", any_number(param->min, param->max));
    const double x = any_number(param->min, param->max), y = any_number(param->min, param->max);
    return format("[%.17g, %.17g, %.17g]", x, y, any_number(param->min, param->max));
}

/* Counts only add time, so the large ones are kept small here. */
static const char *any_value(const marbler_param *param) {
    static const char *const SEEDS[] = {"7", "null", " a: #b ", "\"'\\\n\t\x7f",
                                        "\xc2\x85\xe2\x80\xa8\xf0\x9f\x94\xae"};
    static const char *const LETTERINGS[] = {"", " ", "null", ".", " a: #b ", "\"'\\\n\t\u05d0"};
    int choices = 0;
    while (param->choices[choices]) choices++;
    switch (param->type) {
    case MARBLER_WHOLE:
        return format("%.0f", any_number(param->min, fmin(param->max, param->min + 24)));
    case MARBLER_REAL: return format("%.17g", any_number(param->min, param->max));
    case MARBLER_SWITCH: return chance(0.5) ? "true" : "false";
    case MARBLER_SIZE: return format("%.0fx%.0f", any_number(1, 40), any_number(1, 40));
    case MARBLER_STOPS: return format("[%s 0.3, teal]", any_triple(param));
    case MARBLER_LAMPS: return format("[%s, [0, 0, 0, 0.5]]", any_triple(param));
    case MARBLER_COLORS: return format("[%s, teal]", any_triple(param));
    case MARBLER_SPHERES: return format("[[0, 0, 0, %g], [0.5, 0, 0, 0.5]]", any_number(1e-6, 1));
    case MARBLER_LIGHTS: return chance(0.5) ? "[]" : "[{}, {}, {}, {}, {}, {}, {}]";
    case MARBLER_TEXT: /* a text with no default is drawn, so its letters must be in the font */
        return *param->default_value ? SEEDS[(int)random_between(0, COUNT(SEEDS))]
                                     : LETTERINGS[(int)random_between(0, COUNT(LETTERINGS))];
    case MARBLER_PAIR: return format("[%g, 0]", any_number(param->min, param->max) / 8);
    case MARBLER_ROTATION:
        return format("[%.17g, 0.3, -0.5, %g]", any_number(-1, 1), any_number(-1, 1));
    case MARBLER_CHOICES:
    case MARBLER_CHOICE:
    case MARBLER_IMAGE: return param->choices[(int)random_between(0, choices)];
    default: return any_triple(param);
    }
}

/* These can make a scene that is refused, and are set by place_anyhow() if at all. */
static bool can_clash(const char *key) {
    static const char *const KEYS[] = {"marbles",       "scatter",       "marble.position",
                                       "marble.radius", "camera.target", "film.marble",
                                       "physics",       "camera.follow"};
    for (int i = 0; i < COUNT(KEYS); i++) {
        if (strncmp(key, KEYS[i], strlen(KEYS[i])) == 0) return true;
    }
    return false;
}

static marbler_scene *any_scene(int seed) {
    seed_random(seed);
    marbler_scene *scene =
        scene_with("film.size=32x24 maps.height.width=64 maps.displacement.width=32");
    const double share = random_between(0.1, 0.7);
    const marbler_param *param = NULL;
    for (size_t i = 0; (param = marbler_param_at(i)); i++) {
        if (!chance(share) || can_clash(param->key)) continue;
        const char *value = any_value(param);
        if (strcmp(value, "image") == 0) value = "color";
        /* A camera's keys could lead through the marble. */
        if (marbler_param_can_change(param) && strcmp(param->key, "camera.position") != 0 &&
            chance(0.05))
            value = format("{ease: spring, 0: %s, 0.7: %s}", value, any_value(param));
        if (marbler_scene_set(scene, param->key, value, &last_error) != MARBLER_OK)
            ck_assert_msg(strstr(last_error.message, "inside the marble") ||
                              strstr(last_error.message, "there is no lights.") ||
                              strstr(last_error.message, "points nowhere"),
                          "%s", last_error.message);
    }
    return scene;
}

/* Two marbles that touch, of any sizes, seen from anywhere clear of them. */
static void place_anyhow(marbler_scene *scene) {
    const double first = pow(10, random_between(-2.5, 1.5)),
                 second = first * pow(10, random_between(-0.5, 0.5)),
                 height = chance(0.5) ? first - 1 : random_between(-3, 3),
                 away = (first + 2 * second) * (1.01 + pow(10, random_between(-2, 0.3)));
    ASSERT_OK(marbler_scene_parse(
        scene,
        format("{marbles: [{marble: {radius: %.9g, position: [0, %.9g, 0]}}, {like: %s, marble: "
               "{radius: "
               "%.9g, position: [%.9g, %.9g, 0]}}], camera: {position: [0, %.9g, %.9g], target: "
               "[%g, %g, 0]}}",
               first, height, marbler_built_in_name((size_t)random_between(0, 31)), second,
               first + second, height, height + away * random_between(-1, 1), away,
               first * random_between(-2, 2), height),
        &last_error));
    ASSERT_OK(marbler_scene_set(scene, "camera.orbit", "0", &last_error));
}

static char *text_of(const marbler_scene *scene, bool only_changes) {
    char *text = NULL;
    ASSERT_OK(marbler_scene_text(scene, only_changes, &text, &last_error));
    return text;
}

/* As floats, before any clamp can hide a NaN. */
static float *light_in(const marbler_scene *scene, size_t *count) {
    marbler_renderer *renderer = NULL;
    ASSERT_OK(marbler_renderer_create(scene, NULL, &renderer, &last_error));
    marbler_format linear = marbler_renderer_format(renderer);
    linear.bit_depth = 32;
    *count = (size_t)linear.width * linear.height * linear.channels;
    float *light = calloc(*count, sizeof *light);
    Frame frame = {renderer->loaded, .is_linear = true};
    ASSERT_OK(frame_set_up(&frame, 11, &last_error));
    ASSERT_OK(frame_render(&frame, light, row_bytes(linear), &last_error));
    frame_free(&frame);
    marbler_renderer_destroy(renderer);
    return light;
}

START_TEST(it_renders_finite_light_and_loads_back_the_same) {
    marbler_scene *scene = any_scene(_i), *loaded = scene_with("");
    if (_i % 3 == 0) place_anyhow(scene);
    char *saved = text_of(scene, _i % 2);
    save_text("saved.yaml", saved);
    ASSERT_OK(marbler_scene_load(loaded, "saved.yaml", &last_error));
    char *again = text_of(loaded, _i % 2);
    ck_assert_msg(strcmp(saved, again) == 0, "the text has changed");
    size_t count = 0;
    float *light = light_in(scene, &count), *light_again = light_in(loaded, &count);
    const float least = strstr(saved, "pass: normal") ? -1.001F : 0;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(light[i]) || light[i] < least || light[i] != light_again[i])
            ck_abort_msg("sample %zu is %g, and then %g", i, light[i], light_again[i]);
    }
    free(light);
    free(light_again);
    free(saved);
    free(again);
    marbler_scene_destroy(scene);
    marbler_scene_destroy(loaded);
}
END_TEST

START_TEST(a_camera_inside_is_refused) {
    marbler_scene *scene = any_scene(_i);
    const char *inside = format("%g, %g, %g", random_between(-0.57, 0.57),
                                random_between(-0.57, 0.57), random_between(-0.57, 0.57));
    ASSERT_FAILS(marbler_scene_set(scene, "camera.position", inside, &last_error),
                 MARBLER_BAD_INPUT, "inside the marble");
    marbler_scene_destroy(scene);
}
END_TEST

TESTS({it_renders_finite_light_and_loads_back_the_same, SCENES}, {a_camera_inside_is_refused, 20})
