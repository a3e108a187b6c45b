/* Support for an editor: the table of keys, and a scene's values and marbles at one frame. */
#ifndef MARBLER_EDITOR_H
#define MARBLER_EDITOR_H

#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A copy to read from, with each key as the renderer gets it at a frame, and no keyframes or
 * list. So its seed is a hash, and its camera.fov is vertical. Its marble is that item of the
 * list or, for -1, the scene's own. */
MARBLER_API marbler_status marbler_scene_at(const marbler_scene *scene, int frame, int marble,
                                            marbler_scene **still, marbler_error *error);

/* `still` lasts only as long as the call. */
typedef void marbler_marble_fn(const marbler_scene *still, int marble, void *user);

/* Calls `each` with such a scene for every marble, listed or not, in the order of their numbers. */
MARBLER_API marbler_status marbler_scene_list_marbles(const marbler_scene *scene, int frame,
                                                      marbler_marble_fn *each, void *user,
                                                      marbler_error *error);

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
    MARBLER_CHOICES,  /* a list of any of the choices */
    MARBLER_MARBLES,  /* a list of mappings, each of a marble's keys */
    MARBLER_LIGHTS,   /* a list of mappings, whose keys are listed too, as "lights.0.size" is */
    MARBLER_ROTATION, /* a quaternion */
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

#ifdef __cplusplus
}
#endif

#endif
