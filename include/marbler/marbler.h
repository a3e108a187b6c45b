/* libmarbler renders magic marbles on the CPU.
 *
 * Describe a marble in a scene, make a renderer from it, and ask the renderer for frames.
 *
 * A call that can fail returns a status and explains itself in `error`, which may be NULL.
 * The library never prints or exits. Arguments are borrowed for the call. What a `create` gives,
 * its `destroy` takes back, and every `destroy` accepts NULL. What comes back through a `char **`
 * is the caller's, to free(). One thread at a time may use an object; separate objects share
 * nothing. */
#ifndef MARBLER_MARBLER_H
#define MARBLER_MARBLER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MARBLER_API __attribute__((visibility("default")))

typedef enum {
    MARBLER_OK = 0,
    MARBLER_BAD_INPUT, /* a key, value, name or input file is wrong, missing or past a limit */
    MARBLER_WRITE_FAILED,
    MARBLER_NO_MEMORY,
    MARBLER_CANCELLED,
} marbler_status;

typedef struct {
    char message[1024];
} marbler_error;

MARBLER_API const char *marbler_version(void);

/* Whether this build has an optional part: "jpeg", "exr", "tiff", "webp" or "lcms". */
MARBLER_API bool marbler_has_feature(const char *name);

/* The best instruction set that this CPU has kernels for. */
MARBLER_API const char *marbler_best_isa(void);

/* Reads a list or table of up to 16 MiB as the library reads its own: from UTF-8 or UTF-16, into
 * UTF-8 with plain line feeds. */
MARBLER_API marbler_status marbler_read_text(const char *path, char **text, marbler_error *error);

typedef struct {
    int width, height;
    int channels;  /* 1 is grey data, 3 is sRGB or normals, 4 is sRGB with straight alpha */
    int bit_depth; /* 8 or 16 a channel, in the machine's byte order. Where a call takes 32, that is
                    * floats: linear light, with premultiplied alpha */
} marbler_format;

/* ---- Scenes: what the picture shows ---- */

typedef struct marbler_scene marbler_scene;

/* The default marble. */
MARBLER_API marbler_status marbler_scene_create(marbler_scene **scene, marbler_error *error);

/* Overwritten keyframes and keys of listed marbles stay in memory with their scene. Its copy keeps
 * few of them, so a scene that changes without end should give way to a copy now and then. */
MARBLER_API marbler_status marbler_scene_copy(const marbler_scene *scene, marbler_scene **copy,
                                              marbler_error *error);
MARBLER_API void marbler_scene_destroy(marbler_scene *scene);

/* Applies a YAML or JSON file or, if there is no such file, the built-in scene of that name. Paths
 * in a file are relative to it. A mistake anywhere in it leaves the scene as it was. */
MARBLER_API marbler_status marbler_scene_load(marbler_scene *scene, const char *path,
                                              marbler_error *error);

/* The same for YAML or JSON in memory, whose paths are relative to the working folder. */
MARBLER_API marbler_status marbler_scene_parse(marbler_scene *scene, const char *text,
                                               marbler_error *error);

/* Sets a key such as "volume.depth" to a value written as in a file, though "#rrggbb" needs no
 * quotes. An unknown key or a bad value leaves the scene as it was. "marbles.2.surface.ior" is a
 * key of the third marble in the list; the one after the last adds a marble. */
MARBLER_API marbler_status marbler_scene_set(marbler_scene *scene, const char *key,
                                             const char *value, marbler_error *error);

/* A key's value or keyframes, as marbler_scene_set() takes them. */
MARBLER_API marbler_status marbler_scene_get(const marbler_scene *scene, const char *key,
                                             char **value, marbler_error *error);

/* YAML that loads as the same scene: every key in use, or only those that are not the default. */
MARBLER_API marbler_status marbler_scene_text(const marbler_scene *scene, bool only_changes,
                                              char **yaml, marbler_error *error);

/* Names the images and tables that the scene reads, counted from 0. NULL past the last. A name
 * lasts until the scene changes. */
MARBLER_API const char *marbler_scene_file(const marbler_scene *scene, size_t index);

/* A number that changes when any of those files is saved. It reads none of them. */
MARBLER_API uint64_t marbler_scene_stamp(const marbler_scene *scene);

/* Refuses an output that, by any way there, is the scene's own file or one that it names. */
MARBLER_API marbler_status marbler_scene_protect(const marbler_scene *scene, const char *output,
                                                 marbler_error *error);

/* Gives a file a name, which the scene's text and its frames then have in place of its path. */
MARBLER_API marbler_status marbler_scene_offer_file(marbler_scene *scene, const char *name,
                                                    const char *path, marbler_error *error);

/* Copies samples, which a key then names in place of a file. They are an image with its top row
 * first and no gaps or, for "smoke.grid", cells [x][y][z] that are `height` by `width` by
 * `channels`. They replace any that have the same name. */
MARBLER_API marbler_status marbler_scene_offer_array(marbler_scene *scene, const char *name,
                                                     const void *samples, marbler_format format,
                                                     marbler_error *error);

/* Names those arrays, counted from 0. NULL past the last. All lasts until the next offer. */
MARBLER_API const char *marbler_scene_array(const marbler_scene *scene, size_t index,
                                            const void **samples, marbler_format *format);

/* For text from strangers: what is loaded, parsed or set from now on can name no file but those on
 * offer. It names one as it was offered, or by that name's last part under any folder. */
MARBLER_API void marbler_scene_seal(marbler_scene *scene);

/* Decodes the scene's sounds now, so that each renderer and copy need not. Call it again if one of
 * their files changes. */
MARBLER_API marbler_status marbler_scene_keep_sounds(marbler_scene *scene, marbler_error *error);

/* A copy to read from, with each key as it is at a frame, and no keyframes or list. Its marble is
 * that item of the list or, for -1, the scene's own. */
MARBLER_API marbler_status marbler_scene_at(const marbler_scene *scene, int frame, int marble,
                                            marbler_scene **still, marbler_error *error);

typedef struct {
    double x, y, radius;    /* of its image, in pixels from the top left */
    double depth;           /* of its centre, which is behind the camera if that is negative */
    double pixel;           /* the length that a pixel stands for there */
    double right[3], up[3]; /* the picture's axes, in those of marble.position */
    double centre[3];       /* its marble.position */
} marbler_place;

/* Finds the first `count` marbles in a frame. The listed come before the scattered. */
MARBLER_API marbler_status marbler_scene_locate(const marbler_scene *scene, int frame,
                                                marbler_place *places, int count,
                                                marbler_error *error);

/* The largest that a key's `index`th number, from 0, is at any keyframe. It reads the key's table,
 * if there is one. A marble's key is taken over all marbles, and "marbles" is how many there are.
 */
MARBLER_API marbler_status marbler_scene_largest(const marbler_scene *scene, const char *key,
                                                 int index, double *largest, marbler_error *error);

typedef enum {
    MARBLER_WHOLE,
    MARBLER_REAL,
    MARBLER_SWITCH,
    MARBLER_CHOICE,
    MARBLER_VECTOR,
    MARBLER_SIZE,
    MARBLER_COLOR,
    MARBLER_COLOR_OR_AUTO,
    MARBLER_STOPS,
    MARBLER_LAMPS,
    MARBLER_TEXT,
    MARBLER_IMAGE, /* one of the choices, or a path */
    MARBLER_COLORS,
    MARBLER_SPHERES,
    MARBLER_PAIR,
    MARBLER_CHOICES, /* a list of any of the choices */
    MARBLER_MARBLES, /* a list of mappings, each of a marble's keys */
} marbler_type;

/* The library owns these, and later versions may add members at the end. */
typedef struct {
    const char *key;
    const char *default_value;
    const char *accepts;
    const char *meaning;
    marbler_type type;
    double min, max; /* of each number in a value */
    /* They end with NULL. Setting a key nested under this one sets this to the first, unless that
     * key has an `image_default`. */
    const char *const *choices;
    size_t offset; /* for the library alone */
    /* For a key of a map that applies to an image too, its default there. Otherwise NULL. */
    const char *image_default;
    /* What must hold for the key, and those under it, to have any effect, or NULL. It is terms
     * between spaces, each KEY=A|B, KEY!=A or KEY>NUMBER. Of terms joined by "or", one must. */
    const char *needs;
} marbler_param;

/* Whether a key can have keyframes. */
MARBLER_API bool marbler_param_can_change(const marbler_param *param);

/* Whether an item of the "marbles" list can override a key, as in "marbles.2.surface.ior". */
MARBLER_API bool marbler_param_is_of_a_marble(const marbler_param *param);

/* Describes the scene keys, counted from 0. NULL past the last. */
MARBLER_API const marbler_param *marbler_param_at(size_t index);

/* Names the built-in scenes, counted from 0. NULL past the last. */
MARBLER_API const char *marbler_built_in_name(size_t index);

/* A built-in scene as commented YAML whose first line describes it, or NULL. */
MARBLER_API const char *marbler_built_in_text(const char *name);

/* ---- Options: how it is computed ---- */

typedef struct marbler_options marbler_options;

MARBLER_API marbler_status marbler_options_create(marbler_options **options, marbler_error *error);
MARBLER_API void marbler_options_destroy(marbler_options *options);

/* None of these changes a frame's pixels, until they are saved with a loss.
 *
 * "threads"  a count, or 0 (the default) for OMP_NUM_THREADS or every core that may be used
 * "isa"      auto (the default), baseline, avx2 or avx512
 * "timing"   true to time each stage, which slows a frame by a few percent
 * "resume"   true to keep the frames that are already saved, whole, from the same scene
 * "shards"   how many processes share the frames, 1 by default
 * "shard"    which of them this is, counted from 0
 * "columns"  of a sprite sheet, or 0 (the default) for a square one
 * "padding"  pixels round each frame of a sprite sheet, 2 by default
 * "max_sheet"  the longest side of a sheet. Frames that do not fit go on to further sheets
 * "lossy"      a quality from 0 to 100 for JPEG, WebP, GIF and video, or -1 for each one's own
 * "max_bytes"  such as 256K. Each file gets about the best quality that fits, or the call fails
 * "metadata"   false to leave the scene, and so its seed, out of every file */
MARBLER_API marbler_status marbler_options_set(marbler_options *options, const char *name,
                                               const char *value, marbler_error *error);

/* ---- Rendering ---- */

typedef struct marbler_renderer marbler_renderer;

/* Reads the scene's files, and makes what frame 0 needs, which later frames share. The renderer
 * keeps nothing of `scene` or `options`. NULL options are the defaults. */
MARBLER_API marbler_status marbler_renderer_create(const marbler_scene *scene,
                                                   const marbler_options *options,
                                                   marbler_renderer **renderer,
                                                   marbler_error *error);
MARBLER_API void marbler_renderer_destroy(marbler_renderer *renderer);

/* Changes the scene, and redoes only the work that the change touches. Frames are those of a new
 * renderer. After a failure it has the old scene. */
MARBLER_API marbler_status marbler_renderer_update(marbler_renderer *renderer,
                                                   const marbler_scene *scene,
                                                   marbler_error *error);

/* A quicker update for a slider on the move. For a new roughness it filters the light coarsely,
 * so frames may fall short of their quality until the next real update. */
MARBLER_API marbler_status marbler_renderer_nudge(marbler_renderer *renderer,
                                                  const marbler_scene *scene, marbler_error *error);

/* Says what in the renderer's scene is probably not what was meant, and what would mend it, counted
 * from 0. NULL past the last. A warning lasts until the next update. */
MARBLER_API const char *marbler_renderer_warning(const marbler_renderer *renderer, size_t index);

MARBLER_API marbler_format marbler_renderer_format(const marbler_renderer *renderer);

/* Of the whole animation. Later frames can be rendered too. */
MARBLER_API int marbler_renderer_frame_count(const marbler_renderer *renderer);

/* Renders a frame, counted from 0, into rows that lie `stride` bytes apart, top row first. */
MARBLER_API marbler_status marbler_render(marbler_renderer *renderer, int frame, void *pixels,
                                          size_t stride, marbler_error *error);

/* The same in floats, as an EXR file has them: exposed, but not tone mapped. */
MARBLER_API marbler_status marbler_render_linear(marbler_renderer *renderer, int frame,
                                                 float *pixels, size_t stride,
                                                 marbler_error *error);

/* The same as the bytes of a PNG file. */
MARBLER_API marbler_status marbler_render_png(marbler_renderer *renderer, int frame, char **bytes,
                                              size_t *size, marbler_error *error);

/* The same for a `kind` of "png", "jpg" or "webp". A `lossy` of -1 leaves that to the options. */
MARBLER_API marbler_status marbler_render_file(marbler_renderer *renderer, int frame,
                                               const char *kind, int lossy, char **bytes,
                                               size_t *size, marbler_error *error);

/* Makes the call that is rendering or saving frames, or else the next one, return
 * MARBLER_CANCELLED soon. An update that is under way stops too, but a later one does not. Any
 * thread or signal handler may call it. */
MARBLER_API void marbler_renderer_cancel(marbler_renderer *renderer);

/* ---- Files ---- */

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
 * It replaces an earlier export, but no other file. */
MARBLER_API marbler_status marbler_export_three(const marbler_scene *scene, const char *folder,
                                                char **left_out, marbler_error *error);

/* The scene that renders a saved frame again, with its paths relative to the working folder. */
MARBLER_API marbler_status marbler_describe_frame(const char *path, char **yaml,
                                                  marbler_error *error);

/* Samples run from 0 to 1, and colours count by their alpha. */
typedef struct {
    double mean_square, largest;
    int x, y; /* where the largest is */
} marbler_difference;

/* Compares two image files of one size. Unless `heat_map` is NULL, it names a PNG to save. */
MARBLER_API marbler_status marbler_compare_images(const char *a, const char *b,
                                                  const char *heat_map,
                                                  marbler_difference *difference,
                                                  marbler_error *error);

/* Shrinks sRGB images onto one PNG, row by row. 0 `columns` make it about square. */
MARBLER_API marbler_status marbler_save_contact_sheet(const char *const *images, int count,
                                                      int columns, const char *path,
                                                      marbler_error *error);

/* The same with some text under each, in ASCII and with a line feed between its lines. Tiles that
 * are too small for that get none. */
MARBLER_API marbler_status marbler_save_labelled_sheet(const char *const *images,
                                                       const char *const *labels, int count,
                                                       int columns, const char *path,
                                                       marbler_error *error);

/* ---- Noise and maps ---- */

/* Calls that save data take a `size` such as "1024x512", and a `path` that ends in .png for 16 bits
 * or in .exr for floats. */

/* Bakes the scene's "height" or "displacement" generator. A NULL size is the scene's own. */
MARBLER_API marbler_status marbler_save_map(const marbler_scene *scene, const char *name,
                                            const char *size, const char *path,
                                            marbler_error *error);

typedef struct marbler_noise marbler_noise;

MARBLER_API marbler_status marbler_noise_create(marbler_noise **noise, marbler_error *error);
MARBLER_API void marbler_noise_destroy(marbler_noise *noise);

/* "seed"         any text; 0 by default
 * "frequency"    cells in one unit, 1 by default
 * "octaves"      1 (the default) to 12, each at twice the frequency of the last
 * "persistence"  an octave's amplitude over that of the one before, 0.5 by default
 * "tileable"     true to repeat flat noise every unit; it needs a whole frequency */
MARBLER_API marbler_status marbler_noise_set(marbler_noise *noise, const char *name,
                                             const char *value, marbler_error *error);

/* Perlin noise at `count` points: flat, within +-0.54, or solid, within about +-1. It is 0 at every
 * node, and keeps its detail up to 2^51 cells either side of 0. Any threads may share a noise. */
MARBLER_API void marbler_noise_2d(const marbler_noise *noise, const double *x, const double *y,
                                  float *values, size_t count);
MARBLER_API void marbler_noise_3d(const marbler_noise *noise, const double *x, const double *y,
                                  const double *z, float *values, size_t count);

/* Saves flat noise plus 1/2, over one unit of x. */
MARBLER_API marbler_status marbler_save_noise(const marbler_noise *noise, const char *size,
                                              const char *path, marbler_error *error);

/* ---- Light on a grid ---- */

/* Light spreads from cell to cell, and loses each cell's absorption for every cell's width that it
 * goes. Where sources meet the brightest wins, in each colour on its own. */
typedef enum {
    MARBLER_OCTILE,    /* along edges and diagonals, which draws octagons */
    MARBLER_EUCLIDEAN, /* in any direction, which draws circles */
} marbler_metric;

typedef struct {
    int x, y;        /* from the top left */
    float levels[3]; /* red, green and blue; only the first counts in one channel */
} marbler_source;

/* `absorption` has a number of 0 or more for each cell, top row first; NULL is 0.1 everywhere.
 * `light` gets 1 or 3 `channels` for each cell. A side is at most 16384 cells. */
MARBLER_API marbler_status marbler_spread_light(int width, int height, const float *absorption,
                                                const marbler_source *sources, size_t source_count,
                                                marbler_metric metric, int channels, float *light,
                                                marbler_error *error);

/* The same, with `scale` times an image's first channel as the absorption. `ambient` is a level
 * that does not spread, and that no cell is below. The file is grey unless a source has
 * a colour. */
MARBLER_API marbler_status marbler_save_light(const char *absorption_path, double scale,
                                              const marbler_source *sources, size_t source_count,
                                              marbler_metric metric, double ambient,
                                              const char *path, marbler_error *error);

/* ---- Measuring ---- */

/* What a renderer settled on. It owns this, and later versions may add members at the end. */
typedef struct {
    const char *quality, *isa;
    int threads, iterations;
    int spokes, rings, angles, slices; /* the march's grid; all 0 if every ray is marched */
} marbler_report;

MARBLER_API const marbler_report *marbler_renderer_report(const marbler_renderer *renderer);

/* Names the stages of a frame, counted from 0. NULL past the last. */
MARBLER_API const char *marbler_stage_name(size_t stage);

/* The time that all threads together have spent on a stage of every frame so far. It is 0 without
 * the "timing" option. */
MARBLER_API double marbler_stage_seconds(const marbler_renderer *renderer, size_t stage);

#ifdef __cplusplus
}
#endif

#endif
