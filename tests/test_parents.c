/* Scenes that extend others, and that ease to others. */
#include "scene/model/timeline.h"
#include "scene/resolve/resolve.h"
#include "scene/values/value.h"
#include "support/harness.h"
#include "support/picture.h"

#include <sys/stat.h>

static marbler_scene *load(const char *text) {
    save_text("scene.yaml", text);
    marbler_scene *scene = scene_with("");
    ASSERT_OK(marbler_scene_load(scene, "scene.yaml", &last_error));
    return scene;
}

START_TEST(a_child_lies_over_its_ancestors) {
    mkdir("family", 0700);
    save_text("family/old.yaml", "extends: jade\nvolume: {depth: 0.1, speed: 0.3}\n");
    save_text("family/young.yaml",
              "volume: {depth: 0.2}\nmaps: {height: a.png}\nextends: old.yaml\n");
    marbler_scene *scene = load("extends: family/young.yaml\nseed: own\n"),
                  *jade = load("extends: jade\n");
    ck_assert_double_eq(scene->marble.volume_depth, 0.2);
    ck_assert_double_eq(scene->marble.volume_speed, 0.3);
    ck_assert_str_eq(scene->marble.seed.chars, "own");
    ck_assert_str_eq(scene->marble.height_map.path.chars, "family/a.png");
    ck_assert_mem_eq(&scene->marble.volume_color_b, &jade->marble.volume_color_b, sizeof(Color));
    ck_assert_float_gt(jade->marble.volume_color_b.rgb[1], jade->marble.volume_color_b.rgb[0]);
    marbler_scene_destroy(scene);
    marbler_scene_destroy(jade);
}
END_TEST

START_TEST(a_scene_eases_to_another) {
    save_text("to.yaml", "volume: {depth: 1, color_b: [0, 0, 1]}\n");
    marbler_scene *scene = load("volume: {depth: 0.2, color_b: [1, 0, 0]}\n"
                                "ease_to: {scene: to.yaml, start: 1, end: 3, ease: linear}\n"),
                  now;
    static const double DEPTHS[] = {0.2, 0.2, 0.6, 1, 1};
    scene_at(&now, scene, _i);
    ck_assert_double_eq_tol(now.marble.volume_depth, DEPTHS[_i], 1e-9);
    ck_assert_double_eq_tol(now.marble.volume_color_b.rgb[2], (DEPTHS[_i] - 0.2) / 0.8, 1e-6);
    marbler_scene_destroy(scene);
}
END_TEST

#define TOYS "toybox: true, surface.model: glass, "
#define RED "volume.color_b: red"
#define BLUE "volume.color_b: blue"

/* The keys of a scene, and those of the one that it eases to. */
static const char *const ENDS[][2] = {
    {RED ", marbles: [{}, {}]", BLUE ", marbles: [{}, {" RED "}]"},
    {BLUE ", marbles: [{}, {" RED "}]", RED ", marbles: [{}, {}]"},
    {RED ", scatter.count: 2, marbles: [{}]", BLUE ", scatter.count: 2, marbles: [{" RED "}]"},
    {"marbles: [{like: jade}, {}]",
     "marbles: [{like: jade, volume.depth: 1}, {}], volume.depth: 0"},
    {"maps.height: a.png", "maps.height: {image: a.png, contrast: 2}"},
    {"maps.height: {image: a.png, bias: 0.5}", "maps.height: a.png"},
    {TOYS, TOYS "marble.tilt: 0, marble.turn: 90, paint.translucency: 0"},
    {TOYS "marble.tilt: 0", TOYS},
    {TOYS "marbles: [{}, {seed: b}]", TOYS "marble.tilt: 5, marbles: [{}, {seed: b}]"},
    {"marbles: [{like: toybox}]", "marbles: [{like: toybox, marble.turn: 0}]"},
    {TOYS "scatter.count: 3", TOYS "scatter.count: 3, marble.tilt: 0"},
    {"scatter.count: 3, marble.turn: 7", "scatter.count: 3"}};

/* It takes the scene through its text first, and gives it another seed than it was read with. */
static Resolved resolved_from(const char *yaml, int seed) {
    marbler_scene *scene = load(yaml), *again = scene_with("");
    char *text = NULL;
    ASSERT_OK(marbler_scene_text(scene, seed % 2, &text, &last_error));
    ASSERT_OK(marbler_scene_parse(again, text, &last_error));
    ASSERT_OK(marbler_scene_set(again, "seed", format("%d", seed), &last_error));
    Resolved resolved;
    ASSERT_OK(scene_resolve(&resolved, again, &(Warnings){0}, &last_error));
    free(text);
    marbler_scene_destroy(scene);
    marbler_scene_destroy(again);
    return resolved;
}

static void assert_same_marbles(const Resolved *eased, double seconds, Resolved end) {
    ck_assert_int_eq(eased->count, end.count);
    for (int marble = 0; marble < end.count; marble++) {
        marbler_scene now, wanted;
        marble_expand(&wanted, &end.marbles[marble]);
        scene_at(&now, eased->scene, seconds);
        marble_params_at(&now.marble, &eased->marbles[marble], seconds);
        for (int i = 0; i < PARAM_COUNT; i++) {
            Text got, expected;
            value_spell(&got, scene_param(i), &now);
            value_spell(&expected, scene_param(i), &wanted);
            ck_assert_msg(strcmp(got.chars, expected.chars) == 0,
                          "marble %d at %g s: %s is %s, not %s", marble, seconds,
                          scene_param(i)->key, got.chars, expected.chars);
        }
    }
    resolved_free(&end);
}

START_TEST(easing_starts_as_one_scene_and_ends_as_the_other) {
    const char *const *ends = ENDS[_i / 2];
    save_text("a.png", "");
    save_text("to.yaml", format("{%s}", ends[1]));
    Resolved eased = resolved_from(format("{ease_to: to.yaml, %s}", ends[0]), _i);
    for (int end = 0; end < 2; end++)
        assert_same_marbles(&eased, end, resolved_from(format("{%s}", ends[end]), _i));
    resolved_free(&eased);
}
END_TEST

START_TEST(a_toy_eases_from_its_own_filling) {
    marbler_scene *toy = load("extends: toybox"), *still = NULL;
    ASSERT_OK(marbler_scene_at(toy, 0, -1, &still, &last_error));
    const char *filling = still->marble.core ? "core" : "vanes";
    const Resolved start = resolved_from("{extends: toybox, marbles: [{seed: alice}]}", 0);
    save_text("to.yaml",
              format("{extends: toybox, marbles: [{seed: alice, %s.twist: 3}]}", filling));
    Resolved eased =
        resolved_from("{extends: toybox, marbles: [{seed: alice}], ease_to: to.yaml}", 0);
    assert_same_marbles(&eased, 0, start);
    assert_same_marbles(&eased, 1, resolved_from("extends: to.yaml", 0));
    resolved_free(&eased);
    marbler_scene_destroy(still);
    marbler_scene_destroy(toy);
}
END_TEST

/* A scene, the other.yaml beside it, and the message. */
static const char *const MISTAKES[][3] = {
    {"extends: scene.yaml", "", "in a cycle"},
    {"extends: other.yaml", "extends: ./scene.yaml", "in a cycle"},
    {"ease_to: other.yaml", "extends: scene.yaml", "in a cycle"},
    {"marbles: [{like: other.yaml}]", "extends: scene.yaml", "in a cycle"},
    {"extends: jaed", "", "did you mean 'jade'"},
    {"extends: [jade]", "", "expected a built-in scene"},
    {"extends: other.yaml", "\nvolume: {depth: 9}", "other.yaml:2: volume.depth"},
    {"ease_to: other.yaml", "seed: other", "seed differs between the two"},
    {"ease_to: other.yaml", "volume: {depth: {0: 0, 1: 1}}", "changes with time already"},
    {"{extends: hundred, ease_to: other.yaml}", "{extends: hundred, flakes: false}",
     "flakes differs"},
    {"ease_to: {scene: jade, start: 2, end: 1}", "", "after its start"},
};

START_TEST(a_mistake_is_explained) {
    save_text("scene.yaml", MISTAKES[_i][0]);
    save_text("other.yaml", MISTAKES[_i][1]);
    marbler_scene *scene = scene_with("");
    ASSERT_FAILS(marbler_scene_load(scene, "scene.yaml", &last_error), MARBLER_BAD_INPUT,
                 MISTAKES[_i][2]);
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(a_long_line_of_ancestors_is_refused) {
    for (int i = 0; i < 20; i++) save_text(format("%d.yaml", i), format("extends: %d.yaml", i + 1));
    marbler_scene *scene = scene_with("");
    ASSERT_FAILS(marbler_scene_load(scene, "0.yaml", &last_error), MARBLER_BAD_INPUT, "8 deep");
    marbler_scene_destroy(scene);
}
END_TEST

static const char *const NOSY_SCENES[] = {"extends: secret.yaml",
                                          "ease_to: secret.yaml",
                                          "marbles: [like: secret.yaml]",
                                          "extends: go-between.yaml",
                                          "maps.height: secret.yaml",
                                          "marbles: [inlay.image: secret.yaml]",
                                          "volume.depth: {csv: secret.yaml}",
                                          "animation.audio: secret.yaml"};

START_TEST(a_sealed_scene_names_only_what_is_offered) {
    save_text("secret.yaml", "volume.depth: 1");
    save_text("upload", "extends: secret.yaml");
    marbler_scene *scene = scene_with("");
    marbler_scene_seal(scene);
    ASSERT_OK(marbler_scene_offer_file(scene, "go-between.yaml", "upload", &last_error));
    ASSERT_FAILS(marbler_scene_parse(scene, NOSY_SCENES[_i], &last_error), MARBLER_BAD_INPUT,
                 "'secret.yaml' was not sent");
    ASSERT_OK(marbler_scene_offer_file(scene, "old/secret.yaml", "secret.yaml", &last_error));
    ASSERT_OK(marbler_scene_parse(scene, NOSY_SCENES[_i], &last_error));
    marbler_scene_destroy(scene);
}
END_TEST

TESTS({easing_starts_as_one_scene_and_ends_as_the_other, 2 * COUNT(ENDS)},
      {a_toy_eases_from_its_own_filling, 1},
      {a_sealed_scene_names_only_what_is_offered, COUNT(NOSY_SCENES)},
      {a_child_lies_over_its_ancestors, 1}, {a_scene_eases_to_another, 5},
      {a_mistake_is_explained, COUNT(MISTAKES)}, {a_long_line_of_ancestors_is_refused, 1})
