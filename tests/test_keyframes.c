/* Keyframes, in a scene and from tables. */
#include "render/frame/renderer.h"
#include "support/harness.h"
#include "support/picture.h"

#include "render/world/clashes.h"
#include "scene/model/timeline.h"

#include <math.h>
#include <stdlib.h>

static marbler_status resolve(const char *key, const char *value, marbler_scene **resolved) {
    marbler_scene *scene = scene_with("animation.fps=10");
    marbler_status status = marbler_scene_set(scene, key, value, &last_error);
    Resolved whole = {0};
    if (status == MARBLER_OK) status = scene_resolve(&whole, scene, &(Warnings){0}, &last_error);
    if (status == MARBLER_OK) status = check_keyed_clashes(&whole, &last_error);
    if (status == MARBLER_OK) status = marbler_scene_copy(whole.scene, resolved, &last_error);
    resolved_free(&whole);
    marbler_scene_destroy(scene);
    return status;
}

static double depth_at(const char *keys, double seconds) {
    marbler_scene *scene = NULL, now;
    ASSERT_OK(resolve("volume.depth", keys, &scene));
    scene_at(&now, scene, seconds);
    marbler_scene_destroy(scene);
    return now.marble.volume_depth;
}

static const struct {
    const char *keys;
    double seconds, depth;
} VALUES[] = {
    {"{1: 0.2, 3: 1}", 0, 0.2},
    {"{1: 0.2, 3: 1}", 1.5, 0.4},
    {"{3s: 1, 1 s: 0.2}", 9, 1},
    {"{\"0\": \"0\", \"1\": 1, \"0.5\": 2}", 0.75, 1.5},
    {"{0: 0, 1: 1, Ease: SMOOTH}", 0.25, 0.15625},
    {"{ease: in, 0: 0, 1: 1}", 0.5, 0.25},
    {"{ease: in, 0: 0, 1: {value: 1, ease: out}}", 0.5, 0.75},
    {"{ease: step, 0: 0.1, 1: 1}", 0.99, 0.1},
    {"{ease: spring, 0: 0, 1: 1}", 1, 1},
    {"{ease: spring, 0: 0, 1: 2}", 0.26, 2}, /* the overshoot stays within the key's range */
};

START_TEST(values_follow_their_keys) {
    ck_assert_double_eq_tol(depth_at(VALUES[_i].keys, VALUES[_i].seconds), VALUES[_i].depth, 1e-9);
}
END_TEST

START_TEST(a_spring_overshoots_and_settles) {
    ck_assert_double_gt(depth_at("{ease: spring, 0: 0, 1: 1}", 0.26), 1.1);
    ck_assert_double_eq_tol(depth_at("{ease: spring, 0: 0, 1: 1}", 0.95), 1, 0.005);
}
END_TEST

/* In a loop of 4 seconds at 10 frames a second. */
static const struct {
    const char *keys;
    double seconds, depth;
    bool jumps;
} LOOPED[] = {
    {"{0: 0.2, 3.5: 1}", 3.5, 1, false},      {"{0: 0.2, 3.5: 1}", 3.75, 0.6, false},
    {"{0: 0.2, 3.5: 1}", 4, 0.2, false},      {"{0: 0.2, 3.2: 1, 3.6: 0.5}", 3.2, 1, false},
    {"{1: 0.2, 2: 1}", 3, 0.6, false},        {"{0: 0.2, 2: 1, 4: 0.2}", 3.5, 0.4, false},
    {"{0: 0.2, 3.9: 1}", 3.9, 1, true},       {"{0: 0.2, 4: 1}", 3.5, 0.9, true},
    {"{0: 0.2, 3.5: 1, 9: 1}", 3.9, 1, true},
};

START_TEST(a_loop_closes_after_its_last_keyframe_or_says_that_it_cannot) {
    marbler_scene *scene = scene_with("animation.fps=10 animation.loop=true");
    ASSERT_OK(marbler_scene_set(scene, "volume.depth", LOOPED[_i].keys, &last_error));
    Resolved resolved;
    Warnings warnings;
    ASSERT_OK(scene_resolve(&resolved, scene, &warnings, &last_error));
    ck_assert_double_eq_tol(
        scene_value_at(resolved.scene, PARAM_volume_depth, LOOPED[_i].seconds).x, LOOPED[_i].depth,
        1e-9);
    ck_assert_int_eq(warnings.count, LOOPED[_i].jumps);
    ck_assert(!LOOPED[_i].jumps || strstr(warnings.messages[0], "volume.depth jumps"));
    resolved_free(&resolved);
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(a_looped_rate_travels_as_far_as_its_values_add_up_to) {
    marbler_scene *scene = scene_with("animation.fps=10 animation.loop=true");
    ASSERT_OK(marbler_scene_set(scene, "volume.speed", LOOPED[_i].keys, &last_error));
    double sum = 0;
    for (int i = 0; i < 4000; i++)
        sum += scene_value_at(scene, PARAM_volume_speed, (i + 0.5) / 1000).x / 1000;
    ck_assert_double_eq_tol(scene_travel(scene, PARAM_volume_speed, 4), sum, 1e-6);
    marbler_scene_destroy(scene);
}
END_TEST

static const char *const BAD_KEYS[][3] = {
    {"volume.depth", "{}", "no keyframes"},
    {"volume.depth", "{0: 9}", "from 0 to 2"},
    {"volume.depth", "{0: seed}", "got 'seed'"},
    {"volume.depth", "{-1: 1}", "time from 0"},
    {"volume.depth", "{1: 1, 1.0: 0}", "two keyframes are at 1 s"},
    {"volume.depth", "{0: 0,5}", "decimal point"},
    {"volume.depth", "{0: 0, 1,5: 1}", "decimal point"},
    {"volume.color_b", "{0: #ff0000, 1: blue}", "in quotes"},
    {"volume.depth", "{0: 1, ease: bounce}", "got 'bounce'"},
    {"volume.depth", "{0: {ease: in}}", "has no value"},
    {"volume.depth", "{0: 1, csv: a.csv}", "not both"},
    {"volume.depth", "{csv: gone.csv}", "cannot open 'gone.csv'"},
    {"volume.color_b", "{csv: a.csv}", "both from and to"},
    {"volume.depth", "{audio: a.wav}", "both from and to"},
    {"volume.depth", "{audio: gone.wav, from: 0, to: 1}", "cannot open 'gone.wav'"},
    {"volume.depth", "{audio: a.wav, from: 0, to: 1, band: [900, 100]}", "a band of"},
    {"volume.depth", "{csv: a.csv, attack: 1}", "need an audio"},
    {"camera.position", "{0: [0, 0, 2], 1: [0, 0, 0.5]}", "inside the marble"},
    {"camera.position", "{0: [0, 0, 2], 1: [0, 0, -2]}", "at 0.3 s"},
    {"animation.fps", "{0: 1}", "nested keys"},
    {"volume.mode", "{0: mist}", "nested keys"},
};

START_TEST(bad_keys_are_refused) {
    marbler_scene *scene = NULL;
    ASSERT_FAILS(resolve(BAD_KEYS[_i][0], BAD_KEYS[_i][1], &scene), MARBLER_BAD_INPUT,
                 BAD_KEYS[_i][2]);
}
END_TEST

/* Each has 0.25 at second 0, and 0.75 at 0.1. */
static const char *const TABLES[][2] = {
    {"time,level\n0,0.25\n0.1,0.75\n", ""},
    {"\xef\xbb\xbfTime;Level;\r\n0;0,25;\r\n\r\n0,1;0,75;\r\n;;\r\n", ", column: level"},
    {"sep=;\n\"a;b\";time\n25%;0\n\"0,75\";1e-1", ", column: a;b"},
    {"# by hand\rframe\t level \tnote\r0\t.25\t\"two\nlines\"\r1\t 0.75 \r", ", column: level"},
    {"Time (ms),level\n0,0.25\n100,0.75\n", ", column: level"},
    {"Time [msec],level\n0,0.25\n100,0.75\n", ""},
    {"timeUs,level\n0,0.25\n100000,0.75\n", ""},
    {"Timestamp,level\n0,0.25\n0.1,0.75\n", ""},
    {"frame,time,level\n7,0,0.25\n9,0.1,0.75\n", ", column: level"},
    {"Frame (#),level\n0,0.25\n1,0.75\n", ""},
    {"level\n0,25\n0,75\n", ""},
    {"0.25\n0.75\n", ""},
    {"level\n\n0.25\n\n0.75\n\n", ""},
    {"Elapsed (s),level\n0,0.25\n0.1,0.75\n", ""},
    {"# Sample rate: 20 Hz\nlevel\n0.25\n0.5\n0.75\n", ""},
    {"# sampling rate = 0.02 kHz\nlevel\n0.25\n0.5\n0.75\n", ""},
    {"0,0.25\n0.1,0.75\n", ", time: 1"},
    {"Take 3, second try\n\ntime,level\n0,0.25\n0.1,0.75\n", ""},
    {"time,level\nms,share\n0,0.25\n100,0.75\n", ""},
    {"time,level\n0:00,0.25\n00:00.1,0.75\n", ""},
    {"Timecode,level\n01:00:00:00,0.25\n01:00:00:01,0.75\n", ""},
    {"time,level\n0,0.25\n0.01,\n0.02,#N/A\n0.1,0.75\n", ""},
    {"level\n0.25\nNaN\n0.75\n", ", rate: 20"},
    {"time,level\n0,\"2,500\"\n0.1,\"7,500.0\"\n", ", from: 0, to: 0.0001"},
    {"time;level\n0;2 500\n0,1;7'500\n", ", from: 0, to: 0.0001"},
    {"time,level\n0,0.25\n0.1,0.75\nTotal,1\n", ""},
    {"Sample Rate: 20 Hz. Sample values on linear scale.\nLength processed: 3 "
     "samples.\n\n\n0.25\n0.5\n0.75\n",
     ""},
    {"Adobe After Effects 8.0 Keyframe Data\r\n\r\n\tUnits Per Second\t20\r\n\tSource "
     "Width\t100\r\n\r\n"
     "Effects\tBoth Channels #3\tSlider #2\r\n\tFrame\t\t\r\n\t0\t0.25\t\r\n\t2\t0.75\t\r\n\r\n"
     "End of Keyframe Data\r\n",
     ""},
    {"dB\n\xe2\x88\x92"
     "1\n0\n1\n",
     ", rate: 20, from: 0.5, to: 0.75"},
};

START_TEST(tables_read_as_they_are_saved) {
    save_text("a.csv", TABLES[_i][0]);
    ck_assert_double_eq_tol(depth_at(format("{csv: a.csv%s}", TABLES[_i][1]), 0.02), 0.35, 1e-9);
}
END_TEST

START_TEST(a_table_may_be_utf16) {
    static const char BYTES[] = "\xff\xfe\xe9\0\t\0b\0\r\0\n\0"
                                "1\0\t\0"
                                "2\0";
    save_bytes("a.csv", BYTES, sizeof BYTES - 1);
    ck_assert_double_eq(depth_at("{csv: a.csv, column: \xc3\xa9}", 0), 1);
}
END_TEST

static const char *const BAD_TABLES[][2] = {
    {"", "is empty"},
    {"time,level\n", "no rows"},
    {"0,1\n4,2\n", "say 'time: COLUMN'"},
    {"time,levl\n0,1\n", "did you mean 'levl'"},
    {"level,level\n0,1\n", "two columns"},
    {"time,level\n0,0\n1,0,5\n", "a.csv:3: 3 cells"},
    {"time,level\n0,\"1,250\"\n", "decimals or thousands"},
    {"time,level\n0,1\n,1\n", "a.csv:3: column 1 is empty"},
    {"time;level\n0;0,2\n1.000;0,8\n", "a.csv:3: numbers have both"},
    {"Time (beats),level\n0,1\n", "the unit of"},
    {"time_ns,level\n0,1\n", "the unit of"},
    {"time,level\n0:61,1\n", "a time such as 1:30.5"},
    {"level\n1\n#DIV/0!\n1\n", "a.csv:3: expected a number"},
    {"Zeitpunkt x,level\n0,1\n0.5,1\n", "may be times"},
    {"level\n1\n\n1\n", "a blank line"},
    {"time,level\n0,nan\n", "the column of values is empty"},
    {"time,level\n0,7\n", "from 0 to 2"},
    {"time,level\n1,1\n1,1\n", "times must rise"},
    {"time,level\n0,\"1\n", "never closed"},
};

START_TEST(bad_tables_are_refused) {
    marbler_scene *scene = NULL;
    save_text("a.csv", BAD_TABLES[_i][0]);
    ASSERT_FAILS(resolve("volume.depth", "{csv: a.csv, column: level}", &scene), MARBLER_BAD_INPUT,
                 BAD_TABLES[_i][1]);
}
END_TEST

/* Keyframes, and the still scene that second 1 of them is. */
static const char *const MOMENTS[][3] = {
    {"volume.color_b", "{0: [1, 0, 0], 2: [0, 0, 1]}", "volume.color_b=0.5,0,0.5"},
    {"camera.position", "{0: [0, 0, 2], 2: [0, 1, 3]}", "camera.position=0,0.5,2.5"},
    {"volume.iterations", "{0: 8, 2: 24}", "volume.iterations=16"},
    {"volume.speed", "{0: 0, 2: 0.8}", "volume.speed=0.2"}, /* the same way gone */
    {"maps.height.bias", "{0: -0.2, 2: 0.2}", "maps.height.bias=0"},
    {"surface.roughness", "{0: 0.3, 2: 0.7}", "surface.roughness=0.5"},
    {"film.exposure", "{0: 0, 2: 4}", "film.exposure=2"},
};

START_TEST(a_saved_frame_is_the_scene_of_its_moment) {
    const char *common =
        "film.size=120x64 film.quality=exact maps.height.width=128 surface.roughness=0.4";
    marbler_scene *scene = scene_with(common);
    marbler_renderer *keyed = NULL, *still = renderer_with(format("%s %s", common, MOMENTS[_i][2]));
    ASSERT_OK(marbler_scene_set(scene, MOMENTS[_i][0], MOMENTS[_i][1], &last_error));
    ASSERT_OK(marbler_renderer_create(scene, NULL, &keyed, &last_error));
    ASSERT_OK(marbler_save_frames(keyed, "a.png", "30", NULL, NULL, &last_error));
    ck_assert_double_ge(psnr(read_png("a.png"), render_frame(still, 30)), 55);
    ck_assert_double_lt(psnr(read_png("a.png"), render_frame(keyed, 0)), 40);
    marbler_renderer_destroy(keyed);
    marbler_renderer_destroy(still);
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(the_largest_value_may_be_at_any_keyframe) {
    save_text("a.csv", "time,level\n0,0.25\n9,1.5\n99,0.5\n");
    marbler_scene *scene =
        scene_with("film.size=30x70 volume.iterations={\"0\":8,\"500\":90,\"600\":9}");
    ASSERT_OK(marbler_scene_set(scene, "volume.depth", "{csv: a.csv}", &last_error));
    static const struct {
        const char *key;
        int index;
        double largest;
    } CASES[] = {{"film.size", 1, 70}, {"volume.iterations", 0, 90}, {"volume.depth", 0, 1.5}};
    for (int i = 0; i < COUNT(CASES); i++) {
        double largest = 0;
        ASSERT_OK(
            marbler_scene_largest(scene, CASES[i].key, CASES[i].index, &largest, &last_error));
        ck_assert_double_eq(largest, CASES[i].largest);
    }
    marbler_scene_destroy(scene);
}
END_TEST

/* Neither the first frame nor the last comes near, and the maps must still be fine enough. */
START_TEST(a_brief_close_up_is_as_sharp_as_a_still) {
    const char *scene = "film.size=320x240 camera.orbit=0 surface.roughness=0.02";
    marbler_renderer *zoom = renderer_with(format(
        "%s animation.fps=10 camera.fov={\"0\":150,\"0.6\":150,\"0.7\":12,\"0.8\":150}", scene));
    marbler_renderer *still = renderer_with(format("%s animation.fps=10 camera.fov=12", scene));
    ck_assert_double_eq(largest_difference(render_frame(zoom, 7), render_frame(still, 7)), 0);
    marbler_renderer_destroy(zoom);
    marbler_renderer_destroy(still);
}
END_TEST

START_TEST(a_cloud_that_fades_in_is_marched_by_spokes) {
    marbler_renderer *renderer =
        renderer_with("surface.model=glass film.pass=volume film.size=640x640 film.quality=draft "
                      "volume.density={\"0\":0,\"2\":6}");
    render_frame(renderer, 30);
    ck_assert_ptr_nonnull(renderer->frame.views.middle->marbles->accelerator.polar_image);
    marbler_renderer_destroy(renderer);
}
END_TEST

TESTS({a_loop_closes_after_its_last_keyframe_or_says_that_it_cannot, COUNT(LOOPED)},
      {a_looped_rate_travels_as_far_as_its_values_add_up_to, COUNT(LOOPED)},
      {the_largest_value_may_be_at_any_keyframe, 1}, {a_brief_close_up_is_as_sharp_as_a_still, 1},
      {a_cloud_that_fades_in_is_marched_by_spokes, 1}, {values_follow_their_keys, COUNT(VALUES)},
      {a_spring_overshoots_and_settles, 1}, {bad_keys_are_refused, COUNT(BAD_KEYS)},
      {tables_read_as_they_are_saved, COUNT(TABLES)}, {a_table_may_be_utf16, 1},
      {bad_tables_are_refused, COUNT(BAD_TABLES)},
      {a_saved_frame_is_the_scene_of_its_moment, COUNT(MOMENTS)})
