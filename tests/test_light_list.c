/* The `lights` list, as keys. */
#include "scene/model/lights.h"
#include "scene/model/timeline.h"
#include "scene/resolve/resolve.h"
#include "support/harness.h"
#include "support/picture.h"

#include <stdlib.h>

static marbler_scene *parsed(const char *yaml) {
    marbler_scene *scene = scene_with("");
    ASSERT_OK(marbler_scene_parse(scene, yaml, &last_error));
    return scene;
}

static int lights_at(PlacedLight lights[MAX_LIGHTS], const marbler_scene *scene, double seconds) {
    Resolved resolved;
    WorldParams now;
    ASSERT_OK(scene_resolve(&resolved, scene, &(Warnings){0}, &last_error));
    world_params_at(&now, resolved.scene, seconds);
    resolved_free(&resolved);
    return scene_lights(lights, &now);
}

#define TWO "lights: [{from: [0, 3e-200, 4e-200], color: red}, {strength: {0: 1, 2: 5}}]"

static void assert_two(const marbler_scene *scene) {
    PlacedLight lights[MAX_LIGHTS];
    ck_assert_int_eq(lights_at(lights, scene, 1), 2);
    ck_assert_double_eq_tol(lights[0].from.y, 0.6, 1e-12);
    ck_assert_double_eq_tol(lights[0].from.z, 0.8, 1e-12);
    ck_assert_float_eq(lights[0].color.rgb[1], 0);
    ck_assert_double_eq(lights[1].size, 10);
    ck_assert_double_eq_tol(lights[1].strength, 3, 1e-12);
}

START_TEST(lamps_survive_being_written) {
    marbler_scene *scene = parsed(TWO), *again = parsed("lights: [{size: 1}, {size: 2}, {}]");
    char *text = NULL;
    assert_two(scene);
    if (_i < 2) {
        ASSERT_OK(marbler_scene_text(scene, _i, &text, &last_error));
        ASSERT_OK(marbler_scene_parse(again, text, &last_error));
    } else {
        ASSERT_OK(marbler_scene_get(scene, "lights", &text, &last_error));
        ASSERT_OK(marbler_scene_set(again, "lights", text, &last_error));
    }
    assert_two(again);
    free(text);
    marbler_scene_destroy(scene);
    marbler_scene_destroy(again);
}
END_TEST

START_TEST(the_lamp_after_the_last_is_added) {
    static const char *const WAYS[][2] = {
        {"lights.2.size", "10"}, {"lights.2.size", "{0: 10}"}, {"lights.2", "{}"}};
    marbler_scene *scene = parsed("lights: [{}, {}, {strength: 7}]");
    PlacedLight lights[MAX_LIGHTS];
    ASSERT_OK(marbler_scene_parse(scene, TWO, &last_error));
    ASSERT_OK(marbler_scene_set(scene, WAYS[_i][0], WAYS[_i][1], &last_error));
    ck_assert_int_eq(lights_at(lights, scene, 0), 3);
    ck_assert_double_eq(lights[2].strength, 1);
    ASSERT_OK(marbler_scene_set(scene, "lights", "none", &last_error));
    ck_assert_int_eq(lights_at(lights, scene, 0), 0);
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(lamps_are_inherited_and_eased) {
    save_text("from.yaml", "lights:\n  - from: [1, 0, 0]\n    size: 2\n");
    save_text("to.yaml", "{extends: from.yaml, lights.0: {size: 6, from: [-1, 0, 0]}}");
    marbler_scene *scene = parsed("{extends: from.yaml, ease_to: {scene: to.yaml, ease: linear}}");
    PlacedLight lights[MAX_LIGHTS];
    ck_assert_int_eq(lights_at(lights, scene, 0.5), 1);
    ck_assert_double_eq_tol(lights[0].size, 4, 1e-12);
    ck_assert_double_eq(lights[0].from.y, 1);
    ASSERT_FAILS(marbler_scene_parse(scene, "{lights: [{}, {}], ease_to: to.yaml}", &last_error),
                 MARBLER_BAD_INPUT, "lights differs");
    marbler_scene_destroy(scene);
}
END_TEST

static const char *const MISTAKES[][2] = {
    {"lights: [{from: [0, 0, 0]}]", "lights.0.from: [0, 0, 0] points nowhere"},
    {"lights: [{from: {0: [1, 0, 0], 1: [0, 0, 0]}}]", "points nowhere"},
    {"lights: [{}, {}, {}, {}, {}, {}, {}, {}, {}]", "at most 8 lamps"},
    {"lights.8.size: 1", "at most 8 lamps"},
    {"lights.1.size: 1", "there is no lights.1"},
    {"lights: [{size: 91}]", "from 0.1 to 90"},
    {"lights: [{strenght: 1}]", "lights.0.strength"},
    {"lights: [3]", "lights.0 is a group"},
    {"lights: {}", "expected a list"},
    {"lights: {size: 3}", "expected a list"},
    {"{lights.0.size: 1, lights: []}", "put the list first"},
    {"marbles: [{lights: [{}]}]", "a key of the whole scene"},
    {"marbles: [{lights.0: {}}]", "a key of the whole scene"}};

START_TEST(mistakes_are_named) {
    marbler_scene *scene = scene_with("");
    ASSERT_FAILS(marbler_scene_parse(scene, MISTAKES[_i][0], &last_error), MARBLER_BAD_INPUT,
                 MISTAKES[_i][1]);
    ck_assert_int_eq(scene->world.lights, 0);
    marbler_scene_destroy(scene);
}
END_TEST

TESTS({lamps_survive_being_written, 3}, {the_lamp_after_the_last_is_added, 3},
      {lamps_are_inherited_and_eased, 1}, {mistakes_are_named, COUNT(MISTAKES)})
