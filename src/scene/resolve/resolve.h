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
    const CompactMarble *followed; /* by the camera, or NULL */

    /* What the marbles' trajectories belong to. Each may be NULL. */
    Motion *tabled, *rolled, *simulated;
} Resolved;

/* Hides the seeds, reads tables and sounds, fits the camera to the frame, parts the marbles,
 * lets each seed pick its toy and palette, and runs the physics. Images are not read, but each gets
 * its file's stamp. Call resolved_free() even after a failure. */
marbler_status scene_resolve(Resolved *resolved, const marbler_scene *scene, Warnings *warnings,
                             marbler_error *error);
void resolved_free(Resolved *resolved);

/* The physics has been run to the animation's end. This runs it further if a frame lies past that,
 * which changes no earlier frame. No other thread may be reading the marbles meanwhile. */
marbler_status resolved_reach_frame(Resolved *resolved, int frame, marbler_error *error);

/* Whether the marbles are others than the scene's own. */
bool resolved_has_many(const Resolved *resolved);

static inline bool is_simulated(const Resolved *resolved, int marble) {
    return resolved->simulated && resolved->simulated->trajectories[marble].count > 0;
}

/* What messages call a marble. */
typedef struct {
    char chars[2 * MAX_NAME];
} MarbleName;

MarbleName marble_name(const Resolved *resolved, int marble);

/* Simulators leave resting balls a little inside each other and the floor, so a marble may sink in
 * by this share of the smaller radius. */
#define MOST_SINKING 0.1

/* Whether two marbles overlap by more than that. */
bool balls_clash(Ball a, Ball b);

/* If a key follows a table or a sound that has not been read, reads its keyframes from that. */
marbler_status scene_read_track(marbler_scene *scene, int index, Warnings *warnings,
                                marbler_error *error);

/* Lets the seed pick the toy of `whole`, a plain copy of the scene, and stores it as a marble. The
 * scene takes over any tracks that the copy has gained, even after a failure. `status` is that of
 * the steps that made the copy. */
marbler_status resolved_keep_marble(Resolved *resolved, int index, marbler_scene *whole,
                                    marbler_status status, marbler_error *error);

/* Gives a copy of the scene's own marble a seed of its own: the scene's, with "/NUMBER" after it.
 */
void number_seed(marbler_scene *marble, int number);

/* Makes the marbles from `first` on: each is the scene's own, with a new seed and place. */
marbler_status scatter_marbles(Resolved *resolved, int first, marbler_error *error);

/* Warns of keys that can have no effect, colours that look like sRGB codes, marbles that reach
 * under the floor, and loops that cannot close. */
void scene_warn(const Resolved *resolved, Warnings *warnings);

/* Warns of seeds that were typed with curly quotes. It needs their text, so the scene is the one
 * that has not been resolved. */
void scene_warn_of_seeds(const marbler_scene *scene, Warnings *warnings);
