/* A scene as it was written: a value for each key in params.def, with any keyframes, and a
 * record of what set each key. The yaml folder fills one in, and resolve.h makes it ready to
 * render. */
#pragma once

#include "base/path.h"
#include "base/text.h"
#include "scene/model/sound_cache.h"
#include "scene/time/motion_cache.h"
#include "scene/time/track.h"

/* The least distance from the camera to a marble's centre, in radii. Any closer, and a float
 * cannot tell the camera from the glass. */
#define MIN_CAMERA_DISTANCE 1.0001

enum {
    BACKGROUND_GRADIENT,
    BACKGROUND_COLOR,
    BACKGROUND_ENVIRONMENT,
    BACKGROUND_TRANSPARENT,
    BACKGROUND_IMAGE
};
enum { TONEMAP_ACES, TONEMAP_NONE, TONEMAP_NEUTRAL, TONEMAP_AGX };
enum { MAP_GENERATED, MAP_EARTH, MAP_NONE = 1 };
enum { CHANNEL_RED, CHANNEL_GREEN, CHANNEL_BLUE, CHANNEL_ALPHA, CHANNEL_LUMINANCE };
enum { MODE_MIST, MODE_LAYERS, MODE_SOLID };
enum { MODEL_CLASSIC, MODEL_GLASS };
enum { BIT_DEPTH_8, BIT_DEPTH_16 };
enum { QUALITY_DRAFT, QUALITY_NORMAL, QUALITY_EXACT };

enum { UP_Y, UP_Z };

enum { PALETTE_FIXED, PALETTE_SEED };
enum { INLAY_FLOWER, INLAY_FIRS };
enum { FIGURE_RABBIT, FIGURE_FIRS, FIGURE_FLOWER };
enum { FIGURE_Y_UP, FIGURE_Z_UP };
enum { FIT_LONGER, FIT_HEIGHT };
enum { MIX_SWIRLS, MIX_BAG };
enum { FLOOR_PLAIN, FLOOR_WOOD, FLOOR_SLATE, FLOOR_CLOTH, FLOOR_PAPER };
enum { FINISH_METAL, FINISH_MATT };
enum { PLACE_GLASS, PLACE_CORE, PLACE_BANDS };
enum { SHAPE_CLOUD, SHAPE_INK, SHAPE_GALAXY, SHAPE_VORTEX, SHAPE_PLASMA };

/* What a frame can show. The passes from the reflection to the background add up to the beauty. */
typedef enum {
    PASS_BEAUTY,
    PASS_VOLUME,
    PASS_MASK,
    PASS_DEPTH,
    PASS_NORMAL,
    PASS_REFLECTION,
    PASS_INTERIOR,
    PASS_FLOOR,
    PASS_GLOW,
    PASS_BACKGROUND,
    PASS_SHADOW, /* RGB data: what the marbles multiply the floor's light by */
    PASS_COUNT
} Pass;

static inline bool is_data(Pass pass) {
    return pass != PASS_BEAUTY && (pass < PASS_REFLECTION || pass > PASS_BACKGROUND);
}

/* film.layers has one bit for each Pass, and then this one, which asks for a mask of each
 * marble. */
enum { LAYER_MASKS = PASS_COUNT };

/* The most marbles in a scene, listed, scattered and tracked together. */
#define MAX_MARBLES 2000

/* Of one marble. decal_params.def has the keys of each. */
enum { MAX_DECALS = 3 };

/* Each parameter's place in the table. */
typedef enum {
#define PARAM(field, key, type, ...) PARAM_##field,
#include "scene/model/params.def"
#undef PARAM
    PARAM_COUNT
} ParamIndex;

#define PARAM(field, key, type, ...) FIELD_##type field;
typedef struct {
#include "scene/model/marble_params.def"
} MarbleParams;

typedef struct {
#include "scene/model/world_params.def"
} WorldParams;
#undef PARAM

/* What last set a key, from weakest to strongest. A scene is built up in layers, each over the
 * one before: each file or text is a layer, and so is a run of single settings such as --set
 * makes. */
typedef enum { UNSET, SET_BY_SEED, SET_BY_BUILT_IN, SET_EARLIER, SET_IN_THIS_LAYER } SetBy;

typedef struct Override Override;
typedef struct PlainMarble PlainMarble;
typedef struct Offers Offers;

/* Assigning this struct makes a "plain copy", which borrows the original's heap blocks and must
 * not outlast it. marbler_scene_copy() makes a copy that holds those blocks itself. */
struct marbler_scene {
    int version;
    MarbleParams marble;
    WorldParams world;
    Path origin;                      /* the file that was loaded last, or empty */
    const Track *tracks[PARAM_COUNT]; /* NULL for a key with no keyframes */
    SetBy set_by[PARAM_COUNT];
    size_t lines[PARAM_COUNT]; /* of each key in `origin`; 0 if it was last set elsewhere */
    const Override *items[MAX_MARBLES]; /* of the `marbles` list: see marble_list.h */
    const Override *parents;  /* the files read for `extends`, `like` and `ease_to`, by path */
    const PlainMarble *plain; /* the default marble; NULL until there is a list */
    Offers *offers;           /* files and arrays: see offers.h */
    bool is_sealed;
    SoundCache *sounds;   /* shared with all of its copies: see sound_cache.h */
    MotionCache *motions; /* likewise */
    char label[16];       /* "marbles.2: ", if the scene stands for that item */
    Owned *owned;
    size_t changes; /* how many edits have added heap blocks: see scene_copy.c */
};

ParamTable scene_params(void);

static inline const Param *scene_param(int index) { return &scene_params().params[index]; }

static inline int param_index(const Param *param) { return (int)(param - scene_param(0)); }

/* Whether a key says which frames to make, as film.size does, and not what they show. */
bool describes_output(const Param *param);

/* The effect or the map that a key is most closely nested under, or NULL. */
const Param *scene_parent(const Param *param);

/* Whether an effect is on, or a map is generated. */
bool scene_has_on(const marbler_scene *scene, const Param *parent);

bool scene_has_default(const marbler_scene *scene, const Param *param);

/* The default of a key that can have keyframes. */
Vec3 scene_default_value(const Param *param);

/* Whether a key's value counts. It does not under an effect that is off, nor under a generator
 * that an image has replaced, nor for a lamp past the end of the list. A level such as
 * maps.height.contrast counts for an image if it was set. */
bool scene_uses(const marbler_scene *scene, const Param *param);

/* The image file that a parameter names, if it names one and is in use. */
const Source *scene_file(const marbler_scene *scene, const Param *param);

/* Some keys that are not set have another value than the default in their field: a map's levels are
 * neutral for an image, and a catcher mirrors nothing. This is that value, or NULL for any other
 * key. */
const char *scene_override(const marbler_scene *scene, const Param *param);

/* Stores each such value in its field. */
void scene_apply_overrides(marbler_scene *scene);

/* Ends the current layer: the keys that it set are marked as `set_by`. */
void scene_end_layer(marbler_scene *scene, SetBy set_by);

/* Sets one parameter from text. `folder` is as for resolve_path(). */
marbler_status scene_assign(marbler_scene *scene, const Param *param, const char *text,
                            const char *folder, marbler_error *error);

/* Frees what a scene has gained on the heap since it was a plain copy of `before`. */
void scene_discard(marbler_scene *scene, const marbler_scene *before);

/* Gives a parameter a track, and the value of its first keyframe. */
void scene_follow(marbler_scene *scene, const Param *param, const Track *track);

/* Does the same with a new track, which the scene then owns. */
void scene_animate(marbler_scene *scene, const Param *param, Track *track);

/* Swaps a parameter's track for a new one that was worked out from it, which the scene then owns.
 * This does not count as setting the key. */
void scene_replace_track(marbler_scene *scene, const Param *param, Track *track);

/* A key's name for a message, after the file and line that set it, if one did. */
Path scene_blame(const marbler_scene *scene, const Param *param);

static inline bool scene_has_lens(const marbler_scene *scene) {
    return (scene->world.camera_aperture > 0 || scene->tracks[PARAM_camera_aperture]) &&
           scene->world.film_pass != PASS_VOLUME;
}

int scene_frame_count(const marbler_scene *scene);

/* A built-in scene's text, unless there is no such scene, or a file has that name too. */
const char *built_in_meant_by(const char *path);

Nearest built_in_nearest(const char *name);
