/* Videos and sheets from frames that were saved earlier. */
#include "base/error.h"
#include "base/text.h"
#include "base/whole_file.h"
#include "image/image_file.h"
#include "render/film/film.h"
#include "scene/resolve/resolve.h"
#include "scene/seed/hidden_seed.h"
#include "sequence/metadata.h"
#include "sequence/outputs.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>

/* The frame that was saved last stands for the scene that all should be of. */
typedef struct {
    FilePattern pattern;
    Path latest;
    Metadata metadata;
    marbler_scene *scene;
} SavedFrames;

static bool is_later(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

/* Finds the frame that was saved last, among those `wanted`, or among all if that list is empty. */
static marbler_status find_latest(SavedFrames *saved, const FrameList *wanted,
                                  marbler_error *error) {
    const Path folder = path_folder(saved->pattern.text);
    DIR *listing = opendir(*folder.chars ? folder.chars : ".");
    struct timespec latest = {0};
    for (const struct dirent *entry = NULL; listing && (entry = readdir(listing));) {
        int frame = 0;
        struct stat status;
        if (!file_pattern_match(&saved->pattern, entry->d_name, &frame) ||
            (wanted->count > 0 && !frame_list_has(wanted, frame)) ||
            fstatat(dirfd(listing), entry->d_name, &status, 0) != 0 ||
            (*saved->latest.chars && is_later(latest, status.st_mtim)))
            continue;
        latest = status.st_mtim;
        saved->latest = file_pattern_fill(&saved->pattern, frame);
    }
    if (listing) closedir(listing);
    return *saved->latest.chars
               ? MARBLER_OK
               : BAD_INPUT(error, "every frame of '%s' is missing", saved->pattern.text);
}

static const char *first_change(const char *text, const char *other) {
    const char *line = text;
    for (; *text && *text == *other; text++, other++) {
        if (*text == '\n') line = text + 1;
    }
    return text_skip_spaces(line);
}

static marbler_status compare_scenes(const SavedFrames *saved, const marbler_scene *given,
                                     marbler_error *error) {
    Resolved wanted;
    char *a = NULL, *b = NULL;
    marbler_status status = scene_resolve(&wanted, given, &(Warnings){0}, error);
    if (status == MARBLER_OK) status = metadata_keys(&a, wanted.scene, error);
    if (status == MARBLER_OK) status = metadata_keys(&b, saved->scene, error);
    if (status == MARBLER_OK && strcmp(a, b) != 0)
        status = BAD_INPUT(error,
                           "'%s' is stale: it was rendered from another scene, without '%.*s'; "
                           "give the flags that it had",
                           saved->latest.chars, (int)strcspn(first_change(a, b), "\n"),
                           first_change(a, b));
    free(a);
    free(b);
    resolved_free(&wanted);
    return status;
}

static marbler_status check_frame(const SavedFrames *saved, int number, marbler_error *error) {
    const Path path = file_pattern_fill(&saved->pattern, number);
    if (stat(path.chars, &(struct stat){0}) != 0)
        return BAD_INPUT(
            error,
            "frame %d is missing: there is no '%s'; render it, or choose others with --frames",
            number, path.chars);
    Metadata metadata;
    marbler_status status = metadata_read(&metadata, path.chars, error);
    if (status == MARBLER_OK && metadata.frame != number)
        status = BAD_INPUT(error, "'%s' is stale: it holds frame %d", path.chars, metadata.frame);
    if (status == MARBLER_OK && !metadata_bodies_agree(metadata.body, saved->metadata.body))
        status =
            BAD_INPUT(error, "'%s' is stale: its scene, files or renderer are not those of '%s'",
                      path.chars, saved->latest.chars);
    free(metadata.text);
    return status;
}

/* The whole animation, and any frames of it that go on past its duration. */
static marbler_status choose_all(Run *run, const SavedFrames *saved, marbler_error *error) {
    int count = scene_frame_count(saved->scene);
    while (check_frame(saved, count, NULL) == MARBLER_OK) count++;
    char range[32];
    snprintf(range, sizeof range, "0-%d", count - 1);
    return frame_list_parse(&run->frames, range, error);
}

/* Another run may have replaced the frame since all were checked. */
static marbler_status read_frame(Canvas *canvas, void *saved, int frame, marbler_error *error) {
    const Path path = file_pattern_fill(&((const SavedFrames *)saved)->pattern, frame);
    const marbler_format format = canvas->format;
    const uint64_t stamp = file_stamp(path.chars);
    Image image;
    TRY(check_frame(saved, frame, error));
    TRY(image_load_with_alpha(&image, path.chars, error));
    const bool fits = image.codes && image.width == format.width && image.height == format.height &&
                      image.channels == format.channels;
    const size_t count = fits ? image_sample_count(&image) : 0;
    if (format.bit_depth == 16 && fits)
        memcpy(canvas->pixels, image.codes, count * sizeof *image.codes);
    for (size_t i = 0; format.bit_depth == 8 && i < count; i++)
        canvas->pixels[i] = (uint8_t)(image.codes[i] >> 8);
    image_free(&image);
    if (file_stamp(path.chars) != stamp)
        return BAD_INPUT(error, "'%s' changed while it was read", path.chars);
    return fits ? MARBLER_OK
                : BAD_INPUT(error, "'%s' has not the size or channels of its scene", path.chars);
}

static marbler_status encode(Run *run, SavedFrames *saved, const marbler_scene *given,
                             const char *frames, marbler_error *error) {
    if (frames) TRY(frame_list_parse(&run->frames, frames, error));
    TRY(find_latest(saved, &run->frames, error));
    TRY(metadata_read(&saved->metadata, saved->latest.chars, error));
    TRY(marbler_scene_create(&saved->scene, error));
    TRY(metadata_apply(&saved->metadata, saved->latest.chars, saved->scene, error));
    TRY(scene_hide_seeds(saved->scene, error)); /* frames of earlier releases have their text */
    if (given) TRY(compare_scenes(saved, given, error));
    if (metadata_check_inputs(&saved->metadata, given ? given : saved->scene) == INPUTS_CHANGED)
        return BAD_INPUT(error, "'%s' is stale: a file that its scene names has changed",
                         saved->latest.chars);
    marbler_scene_list_inputs(given, guard_add_input, &run->guard);
    if (run->frames.count == 0) TRY(choose_all(run, saved, error));
    for (int i = 0; i < run->frames.count; i++) {
        TRY(check_frame(saved, run->frames.numbers[i], error));
        const Path path = file_pattern_fill(&saved->pattern, run->frames.numbers[i]);
        guard_add_input(path.chars, "one of the frames to encode", &run->guard);
        TRY(run_report(run, MARBLER_WAITING, run->output, -1, error));
    }
    return save_video_or_sheet(
        run,
        &(FrameSource){saved->scene, saved->metadata.inputs,
                       film_format(&saved->scene->world, (Pass)saved->scene->world.film_pass),
                       read_frame, saved},
        error);
}

marbler_status marbler_encode(const char *input, const marbler_scene *scene,
                              const marbler_options *options, const char *output,
                              const char *frames, marbler_progress_fn *progress, void *user,
                              marbler_error *error) {
    NOT_NULL(error, input, output);
    SavedFrames saved = {.pattern = file_pattern_of(input)};
    if (saved.pattern.digits == 0 || !text_ends_with(input, ".png"))
        return BAD_INPUT(error, "expected PNG frames such as 'frames/marble-####.png', got '%s'",
                         input);
    if (!is_video_or_sheet(output))
        return BAD_INPUT(error,
                         "cannot write '%s': expected a name that ends in " VIDEO_OR_SHEET_ENDINGS,
                         output);
    marbler_options resolved;
    TRY(options_resolve(&resolved, options, error));
    reserve_standard_descriptors();
    Run run = {output, &resolved, NULL, progress, .user = user};
    const marbler_status status = encode(&run, &saved, scene, frames, error);
    run_free(&run);
    free(saved.metadata.text);
    marbler_scene_destroy(saved.scene);
    return status;
}
