/* Resolving turns a scene as it was written into one that can be rendered. Before this, no
 * table, sound or image that the scene names has been read. */
#pragma once

#include "base/warnings.h"
#include "scene/model/scene.h"

/* Each marble is a scene of its own, which has all of the world's keys too. */
typedef struct {
    marbler_scene *scene; /* as a frame stores it; for a lone marble, that marble */
    marbler_scene **marbles;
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

/* Gives the marbles from `first` on, which are copies of the scene, their seeds and places. */
marbler_status scatter_marbles(const Resolved *resolved, int first, marbler_error *error);

/* Warns of keys that can have no effect, colours that look like sRGB codes, marbles that reach
 * under the floor, and loops that cannot close. */
void scene_warn(const Resolved *resolved, Warnings *warnings);

/* Warns of seeds that were typed with curly quotes. It needs their text, so the scene is the one
 * that has not been resolved. */
void scene_warn_of_seeds(const marbler_scene *scene, Warnings *warnings);
