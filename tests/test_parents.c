/* Scenes that extend others, and that ease to others. */
#include "scene/model/timeline.h"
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

TESTS({a_sealed_scene_names_only_what_is_offered, COUNT(NOSY_SCENES)},
      {a_child_lies_over_its_ancestors, 1}, {a_scene_eases_to_another, 5},
      {a_mistake_is_explained, COUNT(MISTAKES)}, {a_long_line_of_ancestors_is_refused, 1})
