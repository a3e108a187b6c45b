/* Reads a scene's tables and sounds, and runs its physics, to find out what they cost. A short text
 * can name one long sound a thousand times over, each time with another `attack`, so a server asks
 * this before it lets a stranger's scene be resolved. */
#include "base/error.h"
#include "scene/model/marble_list.h"
#include "scene/model/sound_cache.h"
#include "scene/resolve/movement.h"

typedef struct {
    marbler_cost_fn *goes_on;
    void *user;
    size_t bytes; /* of all the keyframes that have been read */
} Trial;

static marbler_status ask_to_go_on(const Trial *trial, marbler_error *error) {
    return trial->goes_on(trial->bytes, trial->user)
               ? MARBLER_OK
               : FAIL(MARBLER_CANCELLED, error, "stopped while reading tables and sounds");
}

/* Reads into `marble` the unread tracks that it does not share with `parent`, which may be NULL. A
 * file that cannot be read is passed over, so that it cannot hide the cost of those after it. */
static marbler_status read_own_tracks(marbler_scene *marble, const marbler_scene *parent,
                                      Trial *trial, marbler_error *error) {
    for (int i = 0; i < PARAM_COUNT; i++) {
        const Track *track = marble->tracks[i];
        if (!track || track->count > 0 || (parent && track == parent->tracks[i])) continue;
        if (scene_read_track(marble, i, &(Warnings){0}, NULL) == MARBLER_OK)
            trial->bytes += track_size(marble->tracks[i]->count);
        TRY(ask_to_go_on(trial, error));
    }
    return MARBLER_OK;
}

static bool goes_on_with(size_t bytes, void *user) {
    const Trial *trial = user;
    return trial->goes_on(trial->bytes + bytes, trial->user);
}

/* The scene's cache keeps what this makes, so the renderer does not do it again. */
static marbler_status try_motion(const marbler_scene *scene, Trial *trial, marbler_error *error) {
    Motion *table = NULL;
    if (read_tracks_table(&table, scene, NULL) == MARBLER_OK && table)
        trial->bytes += motion_bytes(table);
    motion_release(table);
    if (scene->world.tracks_csv.keyword == FROM_FILE) TRY(ask_to_go_on(trial, error));
    if (!scene->world.physics) return MARBLER_OK;
    Resolved resolved;
    const marbler_status status = scene_resolve_patiently(
        &resolved, scene, (Patience){goes_on_with, trial}, &(Warnings){0}, error);
    resolved_free(&resolved);
    return status == MARBLER_CANCELLED ? status : MARBLER_OK;
}

marbler_status marbler_scene_try_reading(const marbler_scene *scene, marbler_cost_fn *goes_on,
                                         void *user, marbler_error *error) {
    NOT_NULL(error, scene);
    if (!goes_on) return BAD_INPUT(error, "%s: goes_on may not be NULL", __func__);
    Trial trial = {goes_on, user, 0};
    const Source *soundtrack = scene_file(scene, scene_param(PARAM_animation_audio));
    if (soundtrack) {
        sound_cache_length(scene->sounds, &(double){0}, soundtrack->path.chars, NULL);
        TRY(ask_to_go_on(&trial, error));
    }
    marbler_scene scratch = *scene;
    marbler_status status = read_own_tracks(&scratch, NULL, &trial, error);
    scene_discard(&scratch, scene);
    for (int item = 0; status == MARBLER_OK && item < scene->world.marbles; item++) {
        scene_of_item(&scratch, scene, item);
        status = read_own_tracks(&scratch, scene, &trial, error);
        scene_discard(&scratch, scene);
    }
    return status == MARBLER_OK ? try_motion(scene, &trial, error) : status;
}
