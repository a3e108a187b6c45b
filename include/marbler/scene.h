/* Scenes: what the picture shows. */
#ifndef MARBLER_SCENE_H
#define MARBLER_SCENE_H

#include "common.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct marbler_scene marbler_scene;

/* The default marble. */
MARBLER_API marbler_status marbler_scene_create(marbler_scene **scene, marbler_error *error);

/* A scene that takes no work to load or render. Creating a renderer cannot be cancelled, but an
 * update can, so create it with this scene and then update it. Updating a renderer to this scene
 * also frees the maps and light that it holds. */
MARBLER_API marbler_status marbler_scene_create_idle(marbler_scene **scene, marbler_error *error);

/* Copies a scene. The copy shares the sounds that have been decoded, and may go to another
 * thread.
 *
 * A scene keeps overwritten keyframes, and overwritten keys of listed marbles, in memory. A copy
 * keeps few of them, so replace a scene that changes without end with its copy now and then. */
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
 * key of the third marble in the list; the one after the last adds a marble. The same holds
 * for lamps, as in "lights.1.strength". */
MARBLER_API marbler_status marbler_scene_set(marbler_scene *scene, const char *key,
                                             const char *value, marbler_error *error);

/* Sets `count` keys or, after a mistake, none. They are set in order, except that the camera's come
 * last, because where it may stand depends on where the marbles are. */
MARBLER_API marbler_status marbler_scene_set_all(marbler_scene *scene, const char *const *keys,
                                                 const char *const *values, size_t count,
                                                 marbler_error *error);

/* A key's value or keyframes, as marbler_scene_set() takes them. */
MARBLER_API marbler_status marbler_scene_get(const marbler_scene *scene, const char *key,
                                             char **value, marbler_error *error);

/* YAML that loads as the same scene. It has every key in use or, with `only_changes`, those that
 * differ from the default. A key that the toy box could pick is an exception: it is written
 * whenever it was set, and left out whenever the seed is to pick it. Unlike a frame, this has
 * the seed's text. */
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

/* Seals a scene, for text from strangers. What is loaded, parsed or set from now on can name
 * only the files on offer: by the offered name, or by that name's last part under any folder. */
MARBLER_API void marbler_scene_seal(marbler_scene *scene);

/* Decodes the scene's sounds now, to spare the first renderer the wait. With or without this
 * call, a scene and its copies decode a sound once, and again only if its file changes. */
MARBLER_API marbler_status marbler_scene_keep_sounds(marbler_scene *scene, marbler_error *error);

/* Is told how many bytes of keyframes have been read so far, and returns whether to go on. */
typedef bool marbler_cost_fn(size_t bytes, void *user);

/* Reads each table and sound that the scene's keys follow, and asks `goes_on` after each. It is
 * MARBLER_CANCELLED if that returns false. A renderer cannot be cancelled while it reads these, so
 * try a stranger's scene here first. A file that cannot be read is not an error here. */
MARBLER_API marbler_status marbler_scene_try_reading(const marbler_scene *scene,
                                                     marbler_cost_fn *goes_on, void *user,
                                                     marbler_error *error);

/* Names the built-in scenes, counted from 0. NULL past the last. */
MARBLER_API const char *marbler_built_in_name(size_t index);

/* A built-in scene as commented YAML whose first line describes it, or NULL. */
MARBLER_API const char *marbler_built_in_text(const char *name);

#ifdef __cplusplus
}
#endif

#endif
