/* The `marbles` list and the scatter, as keys. */
#include "base/hash.h"
#include "render/world/clashes.h"
#include "support/harness.h"
#include "support/picture.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static marbler_scene *parsed(const char *yaml) {
    marbler_scene *scene = scene_with("film.size=48x32 camera.position=0,2,9");
    ASSERT_OK(marbler_scene_parse(scene, yaml, &last_error));
    return scene;
}

static void assert_value(const marbler_scene *scene, const char *key, const char *expected) {
    char *value = NULL;
    ASSERT_OK(marbler_scene_get(scene, key, &value, &last_error));
    ck_assert_str_eq(value, expected);
    free(value);
}

START_TEST(an_item_overrides_the_scene_whichever_is_set_first) {
    marbler_scene *scene = parsed("marbles: [{surface: {ior: 2}}, {}, {like: jade}]\nseed: all"),
                  *copy = NULL;
    ASSERT_OK(marbler_scene_set(scene, "surface.ior", "1.7", &last_error));
    ASSERT_OK(marbler_scene_copy(scene, &copy, &last_error));
    ASSERT_OK(marbler_scene_set(scene, "marbles.1.vanes.count", "5", &last_error));
    assert_value(scene, "marbles.0.surface.ior", "2");
    assert_value(scene, "marbles.1.surface.ior", "1.7");
    assert_value(scene, "marbles.1.seed", "all");
    assert_value(scene, "marbles.1.vanes", "true");
    assert_value(scene, "marbles.2.surface.ior", "1.5");
    assert_value(scene, "marbles.2.seed", "jade");
    marbler_scene_destroy(scene);
    assert_value(copy, "marbles", "[{surface.ior: 2}, {}, {like: jade}]");
    double largest = 0;
    ASSERT_OK(marbler_scene_largest(copy, "surface.ior", 0, &largest, &last_error));
    ck_assert_double_eq(largest, 2);
    marbler_scene_destroy(copy);
}
END_TEST

static Picture picture_of(const marbler_scene *scene) {
    marbler_renderer *renderer = NULL;
    ASSERT_OK(marbler_renderer_create(scene, NULL, &renderer, &last_error));
    const Picture picture = render_frame(renderer, 7);
    marbler_renderer_destroy(renderer);
    return picture;
}

static void save_parts(void) {
    ck_assert_int_eq(mkdir("parts", 0777), 0);
    const Picture ramp = picture_create(8, 4, 1);
    for (int i = 0; i < 32; i++) ramp.values[i] = i % 5 / 4.0;
    save_png("parts/ramp.png", ramp, 8);
    save_text("parts/depth.csv", "time,depth\n0,0.2\n1,0.9\n");
    save_text("parts/one.yaml", "camera: {fov: 5}\nmaps: {height: {image: ramp.png, contrast: 2}}\n"
                                "volume: {depth: {csv: depth.csv}}");
}

static const char *const WORLDS[] = {
    "marbles: [{like: parts/one.yaml, marble.radius: 2}, {marble.position: [4, 0, 0], like: lutz}]",
    "maps.height: parts/ramp.png\n"
    "marbles: [{maps: {height: {contrast: 5, octaves: 3}}, marble.radius: 3}]",
    "maps.height.contrast: 9\nmarbles: [{maps.height: parts/ramp.png, marble.radius: 3}]",
    "{surface.model: glass, core.radius: 0.9, core: false, marbles: [{core: true, marble.radius: "
    "3}]}",
    "{scatter: {count: 5, size: 1}, volume.palette: seed, marbles: [{seed: '#, {x}'}]}",
    "marbles:\n  - marble: {position: {0: [0, 0, 0], 1: [4, 0, 0]}, radius: 3, roll: true}"};

START_TEST(a_list_is_written_whole) {
    save_parts();
    marbler_scene *scene = parsed(WORLDS[_i / 2]), *again = scene_with("");
    char *first = NULL, *second = NULL;
    ASSERT_OK(marbler_scene_text(scene, _i % 2, &first, &last_error));
    ck_assert_int_eq(remove("parts/one.yaml"), 0);
    ASSERT_OK(marbler_scene_parse(again, first, &last_error));
    ASSERT_OK(marbler_scene_text(again, _i % 2, &second, &last_error));
    ck_assert_str_eq(first, second);
    ck_assert_double_eq(largest_difference(picture_of(scene), picture_of(again)), 0);
    free(first), free(second);
    marbler_scene_destroy(scene);
    marbler_scene_destroy(again);
}
END_TEST

START_TEST(a_likeness_brings_its_files_and_none_of_its_world) {
    save_parts();
    marbler_scene *scene = parsed(WORLDS[0]);
    assert_value(scene, "camera.fov", "75");
    ck_assert_str_eq(marbler_scene_file(scene, 0), "parts/ramp.png");
    ck_assert_str_eq(marbler_scene_file(scene, 1), "parts/depth.csv");
    ck_assert_ptr_null(marbler_scene_file(scene, 2));
    const uint64_t stamp = marbler_scene_stamp(scene);
    save_text("parts/one.yaml", "seed: 2");
    ck_assert(marbler_scene_stamp(scene) != stamp);
    marbler_scene_destroy(scene);
}
END_TEST

static const char *const MISTAKES[][2] = {
    {"marbles:\n  - {}\n  - {camera: {fov: 3}}", ":3: marbles.1: camera.fov is a key of the whole"},
    {"marbles: [{surface: {iorr: 2}}]", "did you mean 'surface.ior'"},
    {"marbles: [{like: jaed}]", "did you mean 'jade'"},
    {"marbles: [{like: handful}]", "it has a list of marbles"},
    {"marbles: [{marbles: [{}]}]", "cannot hold a list"},
    {"marbles: {seed: 2}", "marbles: expected a list"},
    {"marbles.1.seed: 2", "there is no marbles.1: the list has 0"},
    {"marbles: [{}, {marble.position: [5, 0, 0]}, {marble.position: [1.89, 0, 0]}]",
     "marbles.0 and marbles.2 overlap by 0.11 at 0 s"},
    {"marbles: [{}, {marble.position: {0: [4, 0, 0], 4: [0, 0, 0]}}]",
     "marbles.0 and marbles.1 overlap by 0.133 at 2.133 s"},
    {"marbles: [{}, {marble.position: [0, 2, 8.5]}]", "at 0 s the camera is inside marbles.1"},
    {"marble.radius: 20", "the camera is inside the marble"},
    {"camera.target: [0, 2, 9]", "looks nowhere"},
    {"scatter: {count: 50, spread: 1}", "of the 50 marbles fit"},
    {"{scatter.count: 2000, marbles: [{}]}", "past the limit of 2000"},
    {"film: {pass: mask, marble: 1}", "there is no marble 1"},
    {"background.type: image", "background.image names no file"}};

START_TEST(mistakes_are_named) {
    marbler_scene *scene = parsed("version: 1");
    marbler_renderer *renderer = NULL;
    marbler_status status = marbler_scene_parse(scene, MISTAKES[_i][0], &last_error);
    if (status == MARBLER_OK) status = marbler_renderer_create(scene, NULL, &renderer, &last_error);
    ASSERT_FAILS(status, MARBLER_BAD_INPUT, MISTAKES[_i][1]);
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(an_orbit_through_a_marble_spoils_only_its_own_frames) {
    marbler_renderer *renderer =
        renderer_with("film.size=8 camera.position=0,0,4 camera.orbit=90 "
                      "marbles.0.marble.position=4,0,0 marbles.1.marble.position=2,0,0");
    ASSERT_OK(marbler_save_frames(renderer, "#.png", "0-9", NULL, NULL, &last_error));
    ASSERT_FAILS(marbler_save_frames(renderer, "all/#.png", NULL, NULL, NULL, &last_error),
                 MARBLER_BAD_INPUT, "the camera is inside marbles.0");
    ck_assert_int_ne(stat("all/0.png", &(struct stat){0}), 0);
    marbler_renderer_destroy(renderer);
}
END_TEST

START_TEST(scattered_marbles_rest_on_the_floor_apart) {
    marbler_scene *scene =
        parsed(format("{seed: %d, scatter.count: %d, marbles: [{marble.position: "
                      "{0: [-2, 0, 0], 4: [2, 0, 0]}}]}",
                      _i, 1 + 333 * _i));
    Resolved resolved;
    ASSERT_OK(scene_resolve(&resolved, scene, &(Warnings){0}, &last_error));
    ck_assert_int_eq(resolved.count, 2 + 333 * _i);
    ASSERT_OK(check_keyed_clashes(&resolved, &last_error));
    for (int i = 1; i < resolved.count; i++) {
        MarbleParams marble;
        marble_fields(&marble, &resolved.marbles[i]);
        ck_assert_int_eq(resolved.marbles[i].key_count, 5); /* seed, place, size, tilt and turn */
        ck_assert_double_eq_tol(marble.position.y - marble.radius, -1, 1e-12);
        ck_assert(hash_text(marble.seed.chars) == hash_text(format("%d/%d", _i, i - 1)));
    }
    resolved_free(&resolved);
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(a_shared_key_is_in_vain_only_if_no_marble_uses_it) {
    marbler_renderer *renderer =
        renderer_with("film.size=8 camera.position=0,0,9 volume.density=2 floor=true "
                      "marbles.0.surface.model=glass "
                      "marbles.1.marble.position=3,-0.5,0 marbles.1.surface.tint=red");
    ck_assert_str_eq(marbler_renderer_warning(renderer, 0),
                     "marbles.1: surface.tint has no effect unless surface.model is glass");
    ck_assert_ptr_nonnull(strstr(marbler_renderer_warning(renderer, 1), "reaches under the floor"));
    ck_assert_ptr_null(marbler_renderer_warning(renderer, 2));
    marbler_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_copy_of_a_much_changed_scene_stands_alone) {
    save_parts();
    marbler_scene *scene = parsed("camera.fov: {0: 40, 1: 50}\nmarbles: [{like: parts/one.yaml}, "
                                  "{marble.position: {0: [3, 0, 0], 1: [4, 0, 0]}}]"),
                  *copy = NULL;
    ASSERT_OK(marbler_scene_offer_file(scene, "named.png", "parts/ramp.png", &last_error));
    ASSERT_OK(marbler_scene_set(scene, "marbles.1.maps.height.warp", "1", &last_error));
    ASSERT_OK(marbler_scene_set(scene, "marbles.1.maps.height", "parts/ramp.png", &last_error));
    for (int i = 0; i < 200; i++)
        ASSERT_OK(marbler_scene_set(scene, "marbles.0.seed", format("%d", i), &last_error));
    ASSERT_OK(marbler_scene_copy(scene, &copy, &last_error));
    char *texts[2];
    ASSERT_OK(marbler_scene_text(scene, true, &texts[0], &last_error));
    const Picture expected = picture_of(scene);
    marbler_scene_destroy(scene);
    ASSERT_OK(marbler_scene_text(copy, true, &texts[1], &last_error));
    ck_assert_str_eq(texts[0], texts[1]);
    ck_assert_double_eq(largest_difference(picture_of(copy), expected), 0);
    ASSERT_FAILS(marbler_scene_protect(copy, "parts/one.yaml", &last_error), MARBLER_BAD_INPUT,
                 "one.yaml");
    for (int i = 0; i < 2; i++) free(texts[i]);
    marbler_scene_destroy(copy);
}
END_TEST

TESTS({an_item_overrides_the_scene_whichever_is_set_first, 1},
      {a_copy_of_a_much_changed_scene_stands_alone, 1},
      {a_list_is_written_whole, 2 * COUNT(WORLDS)},
      {a_likeness_brings_its_files_and_none_of_its_world, 1}, {mistakes_are_named, COUNT(MISTAKES)},
      {an_orbit_through_a_marble_spoils_only_its_own_frames, 1},
      {scattered_marbles_rest_on_the_floor_apart, 4},
      {a_shared_key_is_in_vain_only_if_no_marble_uses_it, 1})
