/* Rendering a scene's frames into memory. */
#ifndef MARBLER_RENDER_H
#define MARBLER_RENDER_H

#include "options.h"
#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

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

#ifdef __cplusplus
}
#endif

#endif
