/* Sounds in a scene: how often they are decoded, and how a loop closes after one. */
#include "scene/model/timeline.h"
#include "scene/resolve/resolve.h"
#include "support/harness.h"
#include "support/picture.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A WAV file that is silent until `start`, and then has a steady tone until `end`. */
static void save_tone(double start, double end) {
    enum { RATE = 8000, HEADER_WORDS = 11 };
    const uint32_t count = (uint32_t)(end * RATE);
    uint32_t *words = calloc(HEADER_WORDS + count, sizeof *words);
    stpcpy((char *)words, "RIFF....WAVEfmt ....................data");
    const uint32_t mono_pcm = 1 | 1 << 16, two_bytes_of_16_bits = 2 | 16 << 16;
    memcpy(words + 4, (uint32_t[]){16, mono_pcm, RATE, 2 * RATE, two_bytes_of_16_bits}, 20);
    words[1] = 36 + 2 * count;
    words[10] = 2 * count;
    int16_t *samples = (int16_t *)(words + HEADER_WORDS);
    for (int i = (int)(start * RATE); i < (int)count; i++)
        samples[i] = (int16_t)(16000 * sin(2 * PI * 440 * i / RATE));
    save_bytes("a.wav", words, 44 + 2 * count);
    free(words);
}

/* Puts a script before ffmpeg on the PATH, which adds a byte to "runs" each time. */
static void count_runs(void) {
    char folder[4096];
    ck_assert_ptr_nonnull(getcwd(folder, sizeof folder));
    save_text("ffmpeg", "#!/bin/sh\necho >>runs\nPATH=${PATH#*:} exec ffmpeg \"$@\"\n");
    save_text("runs", "");
    ck_assert_int_eq(chmod("ffmpeg", 0700), 0);
    char path[1 << 15];
    ck_assert_int_lt(snprintf(path, sizeof path, "%s:%s", folder, getenv("PATH")), sizeof path);
    setenv("PATH", path, true);
}

static size_t runs(void) {
    size_t count = 0;
    read_bytes("runs", &count);
    return count;
}

/* The last marble's volume.depth at a time, or -1 after a failure. Any thread may call this. */
static double depth_at(const marbler_scene *scene, double seconds, Warnings *warnings) {
    Resolved resolved;
    MarbleParams now = {.volume_depth = -1};
    if (scene_resolve(&resolved, scene, warnings, NULL) == MARBLER_OK)
        marble_params_at(&now, &resolved.marbles[resolved.count - 1], seconds);
    resolved_free(&resolved);
    return now.volume_depth;
}

static marbler_scene *parsed(const char *yaml) {
    marbler_scene *scene = scene_with("");
    ASSERT_OK(marbler_scene_parse(scene, yaml, &last_error));
    return scene;
}

typedef struct {
    marbler_scene *copy;
    double depth;
} Job;

static void *resolve_copy(void *context) {
    Job *job = context;
    job->depth = depth_at(job->copy, 0.9, &(Warnings){0});
    marbler_scene_destroy(job->copy);
    return NULL;
}

START_TEST(copies_and_marbles_share_one_decoding) {
    save_tone(0, 1);
    count_runs();
    marbler_scene *alone = parsed("volume.depth: {audio: a.wav, from: 0, to: 1}");
    const double level = depth_at(alone, 0.9, &(Warnings){0});
    ck_assert_double_gt(level, 0.9);
    const size_t runs_for_one = runs();
    ck_assert_uint_gt(runs_for_one, 0);

    marbler_scene *scene = parsed("marbles: [{volume.depth: {audio: a.wav, from: 1, to: 0}}, {}]");
    Job jobs[6];
    pthread_t threads[COUNT(jobs)];
    for (int i = 0; i < COUNT(jobs); i++) {
        ASSERT_OK(marbler_scene_copy(scene, &jobs[i].copy, &last_error));
        ASSERT_OK(marbler_scene_set(jobs[i].copy, "marbles.1.volume.depth",
                                    format("{audio: a.wav, from: 0, to: 0.%d}", i), &last_error));
    }
    marbler_scene_destroy(scene);
    for (int i = 0; i < COUNT(jobs); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, resolve_copy, &jobs[i]), 0);
    for (int i = 0; i < COUNT(jobs); i++) {
        pthread_join(threads[i], NULL);
        ck_assert_double_eq_tol(jobs[i].depth, level * i / 10, 1e-9);
    }
    ck_assert_uint_eq(runs(), 2 * runs_for_one);
    marbler_scene_destroy(alone);
}
END_TEST

START_TEST(a_changed_file_or_shaping_is_decoded_anew) {
    marbler_scene *scene =
        parsed("{animation.audio: a.wav, volume.depth: {audio: a.wav, from: 0, to: 1}}");
    ck_assert_double_eq(depth_at(scene, 0.5, &(Warnings){0}), -1);
    save_tone(0, 1);
    count_runs();
    ASSERT_OK(marbler_scene_keep_sounds(scene, &last_error));
    const size_t first_runs = runs();
    ck_assert_double_gt(depth_at(scene, 0.5, &(Warnings){0}), 0.9);
    ck_assert_uint_eq(runs(), first_runs);

    save_tone(1, 2);
    ck_assert_double_lt(depth_at(scene, 0.5, &(Warnings){0}), 0.01);
    ck_assert_double_gt(depth_at(scene, 1.5, &(Warnings){0}), 0.9);
    ASSERT_OK(marbler_scene_set(scene, "volume.depth", "{audio: a.wav, from: 0, to: 1, attack: 5}",
                                &last_error));
    ck_assert_double_lt(depth_at(scene, 1.5, &(Warnings){0}), 0.2);
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(a_loop_closes_only_after_its_sound) {
    save_tone(0.5, 2);
    marbler_scene *scene = parsed(
        "{animation.audio: a.wav, volume.depth: {audio: a.wav, from: 0, to: 1, release: 1}}");
    Warnings warnings;
    const double at_the_end = depth_at(scene, 1.95, &warnings);
    ck_assert_double_gt(at_the_end, 0.9);

    ASSERT_OK(marbler_scene_set(scene, "animation.loop", "true", &last_error));
    ck_assert_double_eq(depth_at(scene, 1.95, &warnings), at_the_end);
    ck_assert_int_eq(warnings.count, 1);
    ck_assert_ptr_nonnull(strstr(warnings.messages[0], "no time after its sound"));

    ASSERT_OK(marbler_scene_set(scene, "animation.duration", "2.3", &last_error));
    ck_assert_double_eq(depth_at(scene, 1.95, &warnings), at_the_end);
    ck_assert_double_lt(depth_at(scene, 2.299, &warnings), 0.01);
    ck_assert_int_eq(warnings.count, 0);
    marbler_scene_destroy(scene);
}
END_TEST

TESTS({copies_and_marbles_share_one_decoding, 1}, {a_changed_file_or_shaping_is_decoded_anew, 1},
      {a_loop_closes_only_after_its_sound, 1})
