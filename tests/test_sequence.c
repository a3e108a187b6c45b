/* Saving frames: the files' contents, their names, and what happens when saving fails. */
#include "support/harness.h"
#include "support/maps.h"

#include "image/png_chunk.h"

#include <glob.h>
#include <png.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define QUICK "maps.height.width=64 maps.displacement.width=32 surface.roughness=0.4 "

static const char *const FORMATS[] = {
    "film.size=1x1",
    "film.size=700x97",
    "film.size=33x200 film.bit_depth=16",
    "film.size=301x65 background.type=transparent",
    "film.size=150x129 background.type=transparent film.bit_depth=16 film.samples=4",
    "film.size=900x64 film.pass=volume",
    "film.size=200x100 background.type=environment",
    "film.size=200x100 background.type=environment camera.orbit=0",
    "film.size=2400x64 background.type=environment camera.orbit=0 film.samples=3 film.bit_depth=16",
    "film.size=40x40 floor=true camera.position=0,-2,0", /* its mirror image is at the centre */
    "film.size=600x300 background.type=color film.exposure=0", /* runs of zeros throughout */
    "film.size=100x100 camera.position=0,0,1.01",
    "film.size=101x101 camera.position=0,0,500",
    "film.size=120x90 film.pass=volume maps.height=grain.png volume.depth=0", /* no pattern */
};

START_TEST(a_file_holds_the_rendered_pixels) {
    save_png("grain.png", grainy_map(2000, 500, 1), 8);
    marbler_renderer *renderer = renderer_with(format(QUICK "%s", FORMATS[_i]));
    ASSERT_OK(marbler_save_frames(renderer, "#.png", "40-42", NULL, NULL, &last_error));
    for (int frame = 40; frame <= 42; frame++) {
        ck_assert_double_eq(
            largest_difference(read_png(format("%d.png", frame)), render_frame(renderer, frame)),
            0);
    }
    marbler_renderer_destroy(renderer);
}
END_TEST

static marbler_status save(const char *settings, const char *output, const char *frames) {
    marbler_renderer *renderer = renderer_with(format(QUICK "film.size=64x48 %s", settings));
    const marbler_status status =
        marbler_save_frames(renderer, output, frames, NULL, NULL, &last_error);
    marbler_renderer_destroy(renderer);
    return status;
}

START_TEST(colour_is_tagged_srgb_and_data_is_not) {
    ASSERT_OK(save(_i ? "" : "film.pass=volume", "a.png", NULL));
    char head[64];
    FILE *file = fopen("a.png", "rb");
    ck_assert_uint_eq(fread(head, 1, sizeof head, file), sizeof head);
    fclose(file);
    ck_assert_int_eq(memmem(head, sizeof head, "sRGB", 4) != NULL, _i);
}
END_TEST

START_TEST(a_frame_with_a_huge_chunk_still_tells_its_scene) {
    enum { SIZE = 17 << 20, END = 12 };
    ASSERT_OK(save("volume.depth=0.123", "a.png", NULL));
    uint8_t *chunk = calloc(SIZE + 24, 1);
    FILE *file = fopen("a.png", "r+b");
    fseek(file, -END, SEEK_END);
    const size_t size = chunk_seal(chunk, "huGe", SIZE);
    ck_assert_uint_eq(fread(chunk + size, 1, END, file), END);
    fseek(file, -END, SEEK_END);
    fwrite(chunk, 1, size + END, file);
    fclose(file);
    free(chunk);
    char *yaml = NULL;
    ASSERT_OK(marbler_describe_frame("a.png", &yaml, &last_error));
    ck_assert_ptr_nonnull(strstr(yaml, "depth: 0.123"));
    free(yaml);
}
END_TEST

/* Every name in a folder, hidden ones too, apart by spaces. */
static const char *listing(const char *folder) {
    glob_t found = {0};
    glob(format("%s/*", folder), GLOB_PERIOD, NULL, &found);
    const char *names = "";
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *name = strrchr(found.gl_pathv[i], '/') + 1;
        if (name[strspn(name, ".")]) names = format("%s%s%s", names, *names ? " " : "", name);
    }
    globfree(&found);
    return names;
}

static const struct {
    const char *output, *frames, *folder, *names;
} NAMES[] = {
    {"a.png", NULL, ".", "a.png"},
    {"a.PNG", "7", ".", "a.PNG"},
    {"new/#1/a-####.png", NULL, "new/#1", "a-0000.png a-0001.png a-0002.png"},
    {"%03d.png", "3, 5-6,5", ".", "003.png 005.png 006.png"},
    {"$Fx-$F2.png", "1..9x4", ".", "$Fx-01.png $Fx-05.png $Fx-09.png"},
    {"%d.png", "1-6:5", ".", "1.png 6.png"},
    {"#1 ##%s.png", " 99 - 100 ", ".", "#1 100%s.png #1 99%s.png"},
};

START_TEST(frames_get_the_names_asked_for) {
    ASSERT_OK(save("animation.duration=0.1", NAMES[_i].output, NAMES[_i].frames));
    ck_assert_str_eq(listing(NAMES[_i].folder), NAMES[_i].names);
}
END_TEST

static const struct {
    const char *output, *frames, *message;
} BAD_REQUESTS[] = {
    {"d/a.png", "0-5", "put #### in it"},
    {"d/#.bmp", NULL, "ends in .png"},
    {"d/", NULL, "ends in .png"},
    {"d/#.png", "5-1", "backwards"},
    {"d/#.png", "1-5x0", "at least 1"},
    {"d/#.png", "1,,2", "expected N, A-B"},
    {"d/#.png", "-1", "expected N, A-B"},
    {"d/#.png", "1-", "expected N, A-B"},
    {"d/#.png", "1.5", "expected N, A-B"},
    {"d/#.png", "", "expected N, A-B"},
    {"d/#.png", "99999999999999999999", "expected N, A-B"},
};

START_TEST(a_bad_request_writes_nothing) {
    ASSERT_FAILS(save("", BAD_REQUESTS[_i].output, BAD_REQUESTS[_i].frames), MARBLER_BAD_INPUT,
                 BAD_REQUESTS[_i].message);
    ck_assert_str_eq(listing("."), "");
}
END_TEST

START_TEST(a_failed_write_keeps_the_old_file_and_leaves_no_other) {
    ASSERT_OK(save("", "a.png", NULL));
    const Picture old = read_png("a.png");
    /* Large enough for Check's own notes, and too small for the frame. */
    signal(SIGXFSZ, SIG_IGN);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){50000, 50000}), 0);
    ASSERT_FAILS(save("film.size=800x600", "a.png", NULL), MARBLER_WRITE_FAILED,
                 "cannot write 'a.png'");
    ck_assert_str_eq(listing("."), "a.png");
    ck_assert_double_eq(largest_difference(read_png("a.png"), old), 0);
}
END_TEST

START_TEST(something_in_the_way_is_reported) {
    save_text("file", "");
    mkdir("2.png", 0777);
    ASSERT_FAILS(save("", "file/#.png", NULL), MARBLER_WRITE_FAILED, "'file/'");
    ASSERT_FAILS(save("--threads=1", "#.png", NULL), MARBLER_WRITE_FAILED, "cannot write '2.png'");
    ck_assert_str_eq(listing("."), "0.png 1.png 2.png file");
}
END_TEST

static bool stop_at_third(const marbler_progress *progress, void *calls) {
    ck_assert_int_eq(progress->done, ++*(int *)calls);
    ck_assert_int_eq(progress->total, 120);
    ck_assert_str_eq(progress->path, format("%d.png", progress->frame));
    ck_assert_int_eq(read_png(progress->path).width, 64);
    return progress->done < 3;
}

START_TEST(progress_is_reported_and_can_stop_the_run) {
    marbler_renderer *renderer = renderer_with(QUICK "film.size=64x48 --threads=1");
    int calls = 0;
    ASSERT_FAILS(marbler_save_frames(renderer, "#.png", NULL, stop_at_third, &calls, &last_error),
                 MARBLER_CANCELLED, "stopped");
    ck_assert_str_eq(listing("."), "0.png 1.png 2.png");
    marbler_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_buffer_too_narrow_is_refused) {
    marbler_renderer *renderer = renderer_with(QUICK "film.size=4x1");
    char pixels[12];
    ASSERT_FAILS(marbler_render(renderer, 0, pixels, 11, &last_error), MARBLER_BAD_INPUT, "stride");
    marbler_renderer_destroy(renderer);
}
END_TEST

/* Dither fills the backdrop with patterns to match, and without it there are runs of zeros. */
START_TEST(frames_are_within_half_again_of_libpngs_size) {
    marbler_renderer *renderer = renderer_with(format("film.dither=%s", _i ? "true" : "false"));
    char *bytes = NULL;
    size_t size = 0;
    ASSERT_OK(marbler_render_png(renderer, 0, &bytes, &size, &last_error));
    marbler_renderer_destroy(renderer);

    png_image image = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_memory(&image, bytes, size));
    void *pixels = malloc((size_t)image.width * image.height * 3);
    ck_assert(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    png_alloc_size_t usual = 0;
    ck_assert(png_image_write_get_memory_size(image, usual, 0, pixels, 0, NULL));
    ck_assert_uint_le(size, usual * 3 / 2);
    free(pixels);
    free(bytes);
}
END_TEST

TESTS({frames_are_within_half_again_of_libpngs_size, 2},
      {a_frame_with_a_huge_chunk_still_tells_its_scene, 1},
      {a_file_holds_the_rendered_pixels, COUNT(FORMATS)},
      {colour_is_tagged_srgb_and_data_is_not, 2}, {frames_get_the_names_asked_for, COUNT(NAMES)},
      {a_bad_request_writes_nothing, COUNT(BAD_REQUESTS)},
      {a_failed_write_keeps_the_old_file_and_leaves_no_other, 1},
      {something_in_the_way_is_reported, 1}, {progress_is_reported_and_can_stop_the_run, 1},
      {a_buffer_too_narrow_is_refused, 1})
