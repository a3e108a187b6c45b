/* The steps of resolving that give marbles their trajectories: from tracks.csv, and then from the
 * physics. */
#pragma once

#include "scene/physics/physics.h"
#include "scene/resolve/resolve.h"

/* ---- tracked.c ---- */

/* Reads the scene's tracks.csv, unless its cache has that already. The motion is NULL if there is
 * no table. Release it even after a failure. */
marbler_status read_tracks_table(Motion **table, const marbler_scene *scene, marbler_error *error);

/* Decides which of the table's trajectories each marble follows. Marbles that only the table has
 * come after the listed and the scattered. */
typedef struct {
    int count;                                   /* of all the scene's marbles */
    const Trajectory *trajectories[MAX_MARBLES]; /* NULL for a marble that has no rows */
} Casting;

/* `table` may be NULL. */
marbler_status cast_marbles(Casting *casting, const marbler_scene *scene, const Motion *table,
                            Warnings *warnings, marbler_error *error);

/* Makes the marbles that only the table has, and rolls those for which it has no rotations. */
marbler_status follow_tracks(Resolved *resolved, marbler_error *error);

/* Sets `followed` from camera.follow. */
marbler_status find_followed(Resolved *resolved, marbler_error *error);

/* ---- simulated.c ---- */

/* Gives a trajectory to each marble that neither keyframes nor the table place. */
marbler_status simulate_marbles(Resolved *resolved, Patience patience, marbler_error *error);

/* ---- resolve.c ---- */

/* scene_resolve(), with a simulation that can be stopped. */
marbler_status scene_resolve_patiently(Resolved *resolved, const marbler_scene *scene,
                                       Patience patience, Warnings *warnings, marbler_error *error);
