/* Resolving turns a scene as it was written into one that can be rendered. Before this, no
 * table, sound or image that the scene names has been read. */
#pragma once

#include "base/warnings.h"
#include "scene/model/compact_marble.h"

/* One world, and the marbles in it. The scene has the world's keys, and the values that a marble
 * takes unless it has its own. A lone marble has none of its own. */
typedef struct {
    marbler_scene *scene; /* as a frame stores it */
    CompactMarble *marbles;
    int count;
} Resolved;

/* Hides the seeds, reads tables and sounds, fits the camera to the frame, parts the marbles, and
 * lets each seed pick its toy and palette. Images are not read, but each gets its file's stamp.
 * Call resolved_free() even after a failure. */
marbler_status scene_resolve(Resolved *resolved, const marbler_scene *scene, Warnings *warnings,
                             marbler_error *error);
void resolved_free(Resolved *resolved);

/* If a key follows a table or a sound that has not been read, reads its keyframes from that. */
marbler_status scene_read_track(marbler_scene *scene, int index, Warnings *warnings,
                                marbler_error *error);

/* Lets the seed pick the toy of `whole`, a plain copy of the scene, and stores it as a marble. The
 * scene takes over any tracks that the copy has gained, even after a failure. `status` is that of
 * the steps that made the copy. */
marbler_status resolved_keep_marble(Resolved *resolved, int index, marbler_scene *whole,
                                    marbler_status status, marbler_error *error);

/* Makes the marbles from `first` on: each is the scene's own, with a new seed and place. */
marbler_status scatter_marbles(Resolved *resolved, int first, marbler_error *error);

/* Warns of keys that can have no effect, colours that look like sRGB codes, marbles that reach
 * under the floor, and loops that cannot close. */
void scene_warn(const Resolved *resolved, Warnings *warnings);

/* Warns of seeds that were typed with curly quotes. It needs their text, so the scene is the one
 * that has not been resolved. */
void scene_warn_of_seeds(const marbler_scene *scene, Warnings *warnings);
