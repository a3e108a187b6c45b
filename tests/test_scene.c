/* Scene files and settings. */
#include "noise/bake.h"
#include "noise/fractal.h"
#include "render/film/film.h"
#include "scene/resolve/resolve.h"
#include "support/harness.h"
#include "support/picture.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#define CLEAN                                                                                      \
    "volume.depth=0.5 volume.color_b=#ff8800 film.size=640x360 film.tonemap=none "                 \
    "film.dither=false"
#define FILM "film: {size: [640, 360], tonemap: none, dither: false}\n"
#define VOLUME "volume:\n  depth: 0.5\n  color_b: '#ff8800'\n"

static const char *const SAME_SCENES[] = {
    VOLUME FILM,
    "\xef\xbb\xbf---\r\nversion: 1  \r\nvolume:\r\n  depth: .5 # half\r\n  color_b: "
    "\"#F80\"\r\n" FILM "---\n",
    "{\n\t\"volume\": {\"depth\": \"5e-1\", \"color_b\": \"#ff8800\"},\n\t\"film\": {\"size\": "
    "[640.0, 360], \"tonemap\": \"none\", \"dither\": false}}",
    "Volume: {DEPTH: +0.50, Color_B: '#FF8800'}\nfilm:\n  size: 640 x 360\n  tonemap: None\n  "
    "dither: Off\n",
    "volume.depth: 0.5\nvolume.color_b: '#ff8800'\ncamera:\nfilm:\n  size:\n  - 640\n  - 360\n  "
    "tonemap: none\n  dither: no\n",
    "```yaml\nvolume:\n\tdepth:\xc2\xa0.5\n\tcolor_b: ff8800\n" FILM "```\n",
    "volume:\n  <<: [{depth: 0.5, color_b: red}, {depth: 2}]\n  color_b: 0xff8800\n"
    "film: {<<: {<<: {size: [0x280, 360]}, tonemap: none}, dither: false}\n",
};

static void assert_loads_as_clean(void) {
    marbler_scene *scene = scene_with(""), *clean = scene_with(CLEAN);
    ASSERT_OK(marbler_scene_load(scene, "scene.yaml", &last_error));
    ck_assert_double_eq(scene->marble.volume_depth, 0.5);
    ck_assert_double_eq_tol(scene->marble.volume_color_b.rgb[1], 0.246201, 1e-6);
    ck_assert_mem_eq(scene, clean, offsetof(marbler_scene, origin));
    marbler_scene_destroy(scene);
    marbler_scene_destroy(clean);
}

START_TEST(a_scene_reads_the_same_however_it_is_typed) {
    save_text("scene.yaml", SAME_SCENES[_i]);
    assert_loads_as_clean();
}
END_TEST

START_TEST(json_may_escape_an_emoji_in_halves) {
    marbler_scene *scene = scene_with("");
    ASSERT_OK(marbler_scene_parse(scene, "{\"seed\": \"\\\"\\ud83d\\ude00\\\\ud83d\\u00e9\"}",
                                  &last_error));
    ck_assert_str_eq(scene->marble.seed.chars, "\"\xf0\x9f\x98\x80\\ud83d\xc3\xa9");
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(utf16_reads_the_same) {
    char wide[512] = "\xff\xfe";
    const size_t length = strlen(SAME_SCENES[0]);
    for (size_t i = 0; i < length; i++) wide[2 + 2 * i] = SAME_SCENES[0][i];
    save_bytes("scene.yaml", wide, 2 + 2 * length);
    assert_loads_as_clean();
}
END_TEST

static const struct {
    const char *text, *message;
} MISTAKES[] = {
    {FILM "volume:\n  detph: 1\n",
     "scene.yaml:3: unknown key 'volume.detph'; did you mean 'volume.depth'?"},
    {"camra:\n  fov: 1\n", ":1: unknown key 'camra'; did you mean 'camera'?"},
    {"volume:\n  roughness: 1\n", "did you mean 'surface.roughness'?"},
    {"flaks:\n  roughness: 1\n", "did you mean 'flakes'?"},
    {"vanes:\n  color: red\n", "did you mean 'vanes.colors'?"},
    {"iterations: 8\n", "did you mean 'volume.iterations'?"},
    {"volume:\n  depth: 3\n", ":2: volume.depth: expected a number from 0 to 2, got '3'"},
    {"volume:\n  depth: nan\n", "got 'nan'"},
    {"volume:\n  depth: 0.5cm\n", "got '0.5cm'"},
    {"volume:\n  iterations: 4.5\n", "expected a whole number from 1 to 4096"},
    {"film:\n  tonemap: ace\n", "got 'ace'; did you mean 'aces'?"},
    {"environment:\n  map: sunste\n",
     ":2: environment.map: 'sunste' is neither a file nor built in; did you mean 'sunset'?"},
    {"film:\n  size: [16385, 1]\n", "from 1 to 16384"},
    {"film:\n  size: [[1], 1]\n", ":2: film.size: expected"},
    {"volume:\n  color_b: #ff8800\n", ":2: volume.color_b: expected"},
    {"volume:\n  color_b: #ff8800\n", "a # starts a comment"},
    {"volume:\n  color_b: '#ff88'\n", "got '#ff88'"},
    {"volume:\n  depth: 0,6\n", "write a decimal point"},
    {"volume: {depth: 0,6}\n", "write a decimal point"},
    {"volume: {color_a: [0,5, 0, 1]}\n", "write a decimal point"},
    {"volume: {color_a: ['0,5', 1]}\n", "write a decimal point"},
    {"volume:\n\tdepth: 1\n  speed: 1\n", ":2: a tab is used to indent"},
    {"volume:\n  depth: 1\n  Depth: 2\n", ":3: volume.Depth: duplicate key, already set on line 2"},
    {VOLUME FILM "volume:\n  speed: 2\n", ":5: volume: duplicate key, already set on line 1"},
    {VOLUME "volume.depth: 1\n", ":4: volume.depth: duplicate key, already set on line 2"},
    {"volume:\n  depth:0.5\n", ":1: volume: expected keys written as 'name: value'"},
    {"seed: 1\nvolume:\n  depth: .\xc2\xa0"
     "5\n",
     "line 3 has a no-break space"},
    {"film:\n  tonemap: \xe2\x80\x9cnone\xe2\x80\x9d\n", "curly quotes"},
    {"volume: {color_a: '#ff000080'}\n", "has no alpha"},
    {"volume: {<<: 1}\n", "takes another mapping"},
    {"maps: {height: 'C:\\maps\\a.png'}\n", "Windows"},
    {"", ":1: the scene is empty"},
    {"# nothing\n---\n", "the scene is empty"},
    {"- a\n- list\n", "expected keys"},
    {VOLUME "---\n" FILM, ":5: a second document"},
    {"sparkle: 1\nversion: 2\n", ":2: version: format 2 needs a newer Marbler"},
    {"camera: {position: [0, 0.5, 0.5]}\n", "inside the marble"},
    {"camera: {position: [0, 0, 2}\n", "not valid YAML"},
    {"seed: a\nseed2: caf\xe9\n", ":2: not UTF-8"},
    {"seed: [a, b]\n", "expected any text"},
    {"seed: [[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]\n", "nested past 16 levels"},
    {"volume: {color_a: hsl(0, 5%, 5%)}\n", "needs quotes"},
    {"volume: {color_a: 'hsl(0, 20%)'}\n", "a CSS colour"},
    {"volume: {stops: [red 80%, blue 20%]}\n", "rising place"},
    {"volume: {stops: &loop [*loop]}\n", "a list of something else"},
    {"inner_light: {points: [[0, 0]]}\n", "[x, y, z]"},
    {"&loop {maps: *loop}\n", "unknown key 'maps.maps'"},
};

START_TEST(a_mistake_is_explained_and_changes_nothing) {
    save_text("scene.yaml", MISTAKES[_i].text);
    marbler_scene *scene = scene_with(""), *untouched = scene_with("");
    ASSERT_FAILS(marbler_scene_load(scene, "scene.yaml", &last_error), MARBLER_BAD_INPUT,
                 MISTAKES[_i].message);
    ck_assert_mem_eq(scene, untouched, offsetof(marbler_scene, origin));
    ck_assert_int_eq(marbler_scene_load(scene, "scene.yaml", NULL), MARBLER_BAD_INPUT);
    marbler_scene_destroy(scene);
    marbler_scene_destroy(untouched);
}
END_TEST

START_TEST(an_endless_file_is_refused) {
    marbler_scene *scene = scene_with("");
    ASSERT_FAILS(marbler_scene_load(scene, "/dev/zero", &last_error), MARBLER_BAD_INPUT,
                 "at most 1 MiB");
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(paths_are_relative_to_where_they_were_written) {
    mkdir("my scènes", 0777);
    save_text("my scènes/a.yaml",
              "maps: {height: h.png, displacement: /d.png}\nenvironment: {map: Studio}\n");
    marbler_scene *scene = scene_with("");
    ASSERT_OK(marbler_scene_load(scene, "my scènes/a.yaml", &last_error));
    ck_assert_str_eq(scene->marble.height_map.path.chars, "my scènes/h.png");
    ck_assert_str_eq(scene->marble.displacement_map.path.chars, "/d.png");
    ck_assert_str_eq(scene->world.environment_map.path.chars, "");
    ASSERT_OK(marbler_scene_set(scene, "maps.height", "[1] h #2.png", &last_error));
    ck_assert_str_eq(scene->marble.height_map.path.chars, "[1] h #2.png");
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(a_generator_replaces_an_image) {
    static const char *const SETTINGS[][2] = {{"maps.height.octaves", "5"},
                                              {"maps.height", "{octaves: 5}"},
                                              {"maps", "{height: {octaves: 5}}"}};
    marbler_scene *scene = scene_with("maps.height=h.png maps.displacement=d.png");
    ASSERT_OK(marbler_scene_set(scene, SETTINGS[_i][0], SETTINGS[_i][1], &last_error));
    ck_assert_int_eq(scene->marble.height_octaves, 5);
    ck_assert_str_eq(scene->marble.height_map.path.chars, "");
    ck_assert_str_eq(scene->marble.displacement_map.path.chars, "d.png");
    marbler_scene_destroy(scene);
}
END_TEST

/* A lower layer, the settings over it, and the contrast, bias and inversion that result. */
static const struct {
    const char *document, *settings;
    double contrast, bias;
    bool invert;
} LEVELS[] = {
    {"seed: 0", "maps.height=h.png", 1, 0, false},
    {"seed: 0", "maps.height=h.png maps.height.invert=true", 1, 0, true},
    {"seed: 0", "maps.height.invert=true maps.height=h.png", 1, 0, true},
    {"seed: 0", "maps.height.contrast=3.2 maps.height.image=h.png", 3.2, 0, false},
    {"maps: {height: h.png}", "maps.height={bias:\t0.25}", 1, 0.25, false},
    {"maps: {height: {image: h.png, invert: true}}", "", 1, 0, true},
    {"maps: {height: {contrast: 2, image: a.png}}", "maps.height=h.png", 2, 0, false},
    {"maps: {height: {contrast: {0: 2, 1: 3}, invert: true}}", "maps.height=h.png", 1, 0, false},
    {"maps: {height: {contrast: 2}}", "maps.height.bias=0.5 maps.height=h.png", 1, 0.5, false},
};

static void assert_levels(const marbler_scene *scene, int row) {
    Resolved whole;
    ASSERT_OK(scene_resolve(&whole, scene, &(Warnings){0}, &last_error));
    const marbler_scene *resolved = whole.scene;
    ck_assert_str_eq(resolved->marble.height_map.path.chars, "h.png");
    ck_assert_double_eq(resolved->marble.height_contrast, LEVELS[row].contrast);
    ck_assert_double_eq(resolved->marble.height_bias, LEVELS[row].bias);
    ck_assert(resolved->marble.height_invert == LEVELS[row].invert);
    ck_assert_ptr_null(resolved->tracks[PARAM_height_contrast]);
    ck_assert_double_eq(resolved->marble.displacement_contrast, 3);
    resolved_free(&whole);
}

START_TEST(levels_apply_to_an_image_and_never_replace_it) {
    save_text("h.png", "");
    marbler_scene *scene = scene_with("");
    ASSERT_OK(marbler_scene_parse(scene, LEVELS[_i].document, &last_error));
    char settings[128], *rest = settings;
    snprintf(settings, sizeof settings, "%s", LEVELS[_i].settings);
    for (char *value = NULL; (value = strsep(&rest, " ")) && *value;) {
        const char *key = strsep(&value, "=");
        ASSERT_OK(marbler_scene_set(scene, key, value, &last_error));
    }
    assert_levels(scene, _i);
    char *text = NULL;
    ASSERT_OK(marbler_scene_get(scene, "maps.height.contrast", &text, &last_error));
    ck_assert_double_eq(strtod(text, NULL), LEVELS[_i].contrast);
    free(text);
    for (int only_changes = 0; only_changes < 2; only_changes++) {
        marbler_scene *again = scene_with("");
        ASSERT_OK(marbler_scene_text(scene, only_changes, &text, &last_error));
        ASSERT_OK(marbler_scene_parse(again, text, &last_error));
        assert_levels(again, _i);
        free(text);
        marbler_scene_destroy(again);
    }
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(a_setting_is_typed_as_in_a_file_or_more_loosely) {
    marbler_scene *scene =
        scene_with("volume.color_a=\"#00ff00\" camera.position=[1,2,3] seed='{#x");
    ck_assert_float_eq(scene->marble.volume_color_a.rgb[1], 1);
    ck_assert_str_eq(scene->marble.seed.chars, "'{#x");
    ASSERT_FAILS(marbler_scene_set(scene, "camera.position", "0,0,1", &last_error),
                 MARBLER_BAD_INPUT, "inside");
    ASSERT_FAILS(marbler_scene_set(scene, "camera", "5", &last_error), MARBLER_BAD_INPUT,
                 "is a group");
    ASSERT_FAILS(marbler_scene_set(scene, "film.size", "0x10", &last_error), MARBLER_BAD_INPUT,
                 "got '0x10'");
    ck_assert_double_eq(scene->world.camera_position.z, 3);
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(every_listed_default_is_the_real_one) {
    marbler_scene *scene = scene_with(""), *fresh = scene_with("");
    ASSERT_OK(marbler_scene_set(scene, "lights", "[{}, {}, {}, {}, {}, {}, {}, {}]", &last_error));
    size_t count = 0;
    while (marbler_param_at(count)) count++;
    for (size_t i = count; i-- > 0;) { /* backwards, since a key switches its parent on */
        const marbler_param *param = marbler_param_at(i);
        ASSERT_OK(marbler_scene_set(scene, param->key, param->default_value, &last_error));
        ck_assert(*param->accepts && *param->meaning);
    }
    ck_assert_uint_eq(count, scene_params().count);
    ck_assert_mem_eq(scene, fresh, offsetof(marbler_scene, origin));
    marbler_scene_destroy(scene);
    marbler_scene_destroy(fresh);
}
END_TEST

START_TEST(a_colour_has_many_spellings) {
    static const char *const SAME[][2] = {
        {"RebeccaPurple", "#639"},        {"hsl(270, 50%, 40%)", "#663399"},
        {"HSL(-90deg 50 40)", "#663399"}, {"hsl(60,100%,50%)", "yellow"},
        {"hsl(0, 0%, 80%)", "#ccc"},      {"rgb(255, 128, 0)", "#ff8000"}};
    marbler_scene *scene = scene_with("");
    ASSERT_OK(marbler_scene_set(scene, "volume.color_a", SAME[_i][0], &last_error));
    ASSERT_OK(marbler_scene_set(scene, "volume.color_b", SAME[_i][1], &last_error));
    for (int c = 0; c < 3; c++)
        ck_assert_float_eq_tol(scene->marble.volume_color_a.rgb[c],
                               scene->marble.volume_color_b.rgb[c], 1e-6);
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(stops_without_a_place_are_spread_evenly) {
    save_text("scene.yaml",
              "volume:\n  stops: [red, 'hsl(1, 2%, 3%) 40%', [0, 2, 0], blue]\nfloor: {}\n");
    marbler_scene *scene = scene_with("");
    ASSERT_OK(marbler_scene_load(scene, "scene.yaml", &last_error));
    for (int i = 0; i < 4; i++)
        ck_assert_float_eq_tol(scene->marble.volume_stops.places[i], 0.2 * (i + 1), 1e-6);
    ck_assert_float_eq(scene->marble.volume_stops.colors[2].rgb[1], 2);
    ck_assert(scene->world.floor && !scene->marble.inner_light);
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(arrays_hold_the_most_that_the_table_allows) {
    ck_assert_double_le(scene_param(PARAM_height_octaves)->max, MAX_OCTAVES);
    ck_assert_double_le(scene_param(PARAM_walls_cells)->max, MAX_WALL_CELLS);
    const double samples = scene_param(PARAM_film_samples)->max;
    ck_assert_double_le(2 * samples, MAX_SAMPLES);
    ck_assert_double_le(samples + 2 * scene_param(PARAM_animation_shutter_samples)->max,
                        MAX_SAMPLES);
}
END_TEST

TESTS({arrays_hold_the_most_that_the_table_allows, 1}, {a_colour_has_many_spellings, 6},
      {stops_without_a_place_are_spread_evenly, 1},
      {a_scene_reads_the_same_however_it_is_typed, COUNT(SAME_SCENES)}, {utf16_reads_the_same, 1},
      {json_may_escape_an_emoji_in_halves, 1},
      {a_mistake_is_explained_and_changes_nothing, COUNT(MISTAKES)},
      {an_endless_file_is_refused, 1}, {paths_are_relative_to_where_they_were_written, 1},
      {levels_apply_to_an_image_and_never_replace_it, COUNT(LEVELS)},
      {a_generator_replaces_an_image, 3}, {a_setting_is_typed_as_in_a_file_or_more_loosely, 1},
      {every_listed_default_is_the_real_one, 1})
