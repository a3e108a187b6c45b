/* Saving frames as images, videos and sprite sheets, and reading a saved frame's scene. */
#ifndef MARBLER_FILES_H
#define MARBLER_FILES_H

#include "render.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    MARBLER_SAVED,   /* a file is whole under its name */
    MARBLER_KEPT,    /* "resume" found it so */
    MARBLER_PASSED,  /* a frame went into a video, a sheet or the standard output */
    MARBLER_WAITING, /* nothing is new, but here is a chance to stop */
} marbler_event;

/* The library owns these, and later versions may add members at the end. */
typedef struct {
    marbler_event event;
    const char *path;
    int frame;       /* -1 for a file of many frames, and while waiting */
    int done, total; /* counts of frames */
} marbler_progress;

/* Called from any of the renderer's threads, but never from two at once. Frames may finish out of
 * order. Returning false stops the run once the frames under way are done. */
typedef bool marbler_progress_fn(const marbler_progress *progress, void *user);

/* `role` says what the file is to the scene, in words for a message. */
typedef void marbler_input_fn(const char *path, const char *role, void *user);

/* Calls `each` for every file that no output should replace: the scene's own, the scenes that it
 * names, and then those of marbler_scene_file(), with any that a model names. A file may come more
 * than once. */
MARBLER_API void marbler_scene_list_inputs(const marbler_scene *scene, marbler_input_fn *each,
                                           void *user);

/* Saves frames as the end of `output` says, and makes the folders that it names. A file has a
 * temporary name until it is whole.
 *
 *   .png .exr .jpg .webp              a file a frame; ####, %04d or $F4 stands for its number
 *   .mp4 .webm .mov .gif .apng .webp  a video, through the ffmpeg program. For .webp, only if the
 *                                     name has no number and there are several frames
 *   .json                             the atlas of a sprite sheet, with the sheet beside it as .png
 *   -                                 PNG files one after another, on the standard output
 *
 * `frames` is a list such as "3, 10-20, 30-90x5". NULL means the whole animation or, for an image's
 * name with no number in it, the frame "animation.still". `progress` may be NULL. */
MARBLER_API marbler_status marbler_save_frames(marbler_renderer *renderer, const char *output,
                                               const char *frames, marbler_progress_fn *progress,
                                               void *user, marbler_error *error);

/* Saves one sprite sheet's atlas with an animation of each scene, under its name. Their frames must
 * be of one size and kind. The other arguments are as above. */
MARBLER_API marbler_status marbler_save_atlas(const marbler_scene *const *scenes,
                                              const char *const *names, int count,
                                              const marbler_options *options, const char *output,
                                              const char *frames, marbler_progress_fn *progress,
                                              void *user, marbler_error *error);

/* Makes a video or a sheet of the PNG frames that were saved as `input`, if all are there and are
 * of one scene. That must be `scene`, unless it is NULL. */
MARBLER_API marbler_status marbler_encode(const char *input, const marbler_scene *scene,
                                          const marbler_options *options, const char *output,
                                          const char *frames, marbler_progress_fn *progress,
                                          void *user, marbler_error *error);

/* Saves pixels with no gaps, of any depth, as .png, .exr, .jpg or .webp. Between floats and codes,
 * colours go through the sRGB curve and clip. The file holds no scene. */
MARBLER_API marbler_status marbler_save_pixels(const void *pixels, marbler_format format,
                                               const char *path, const marbler_options *options,
                                               marbler_error *error);

/* The same as bytes, for a `kind` of "png", "exr", "jpg" or "webp". */
MARBLER_API marbler_status marbler_code_pixels(const void *pixels, marbler_format format,
                                               const char *kind, const marbler_options *options,
                                               char **bytes, size_t *size, marbler_error *error);

/* Writes the scene's marble into a folder, as a classic marble for three.js: maps, a module, a
 * shader and a page. `left_out` gets a sentence that lists the keys which it cannot show, or NULL.
 * It replaces an earlier export, but no other file. One that has been edited since is moved to a
 * subfolder, and `left_out` then says that too. */
MARBLER_API marbler_status marbler_export_three(const marbler_scene *scene, const char *folder,
                                                char **left_out, marbler_error *error);

/* Saves where each marble is and how it has turned, as the table that "tracks.csv" reads. It has
 * `rate` rows a second for each marble, or one a frame if that is 0. */
MARBLER_API marbler_status marbler_save_tracks(const marbler_scene *scene, double rate,
                                               const char *path, marbler_error *error);

/* The scene that renders a saved frame again, with its paths relative to the working folder. */
MARBLER_API marbler_status marbler_describe_frame(const char *path, char **yaml,
                                                  marbler_error *error);

#ifdef __cplusplus
}
#endif

#endif
