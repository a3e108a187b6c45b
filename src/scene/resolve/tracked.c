/* tracks.csv: matches the table's marbles to the scene's, and makes those that the scene lacks. */
#include "base/error.h"
#include "base/hash.h"
#include "scene/model/marble_list.h"
#include "scene/model/timeline.h"
#include "scene/resolve/movement.h"
#include "scene/tables/csv.h"
#include "scene/tables/csv_motion.h"

#include <stdio.h>

static marbler_status read_file(Motion **table, const TracksFormat *format, marbler_error *error) {
    char *text = NULL;
    marbler_status status = text_file_read(&text, format->path, MAX_TRACK_BYTES, error);
    if (status == MARBLER_OK) status = motion_from_csv(table, text, format, error);
    free(text);
    return status;
}

/* A pipe has no stamp, and can be read only once, so its table is kept like any other. */
marbler_status read_tracks_table(Motion **table, const marbler_scene *scene, marbler_error *error) {
    const Param *param = scene_param(PARAM_tracks_csv);
    const Source *file = scene_file(scene, param);
    const WorldParams *world = &scene->world;
    *table = NULL;
    if (!file) return MARBLER_OK;
    const TracksFormat format = {
        file->path.chars,  world->tracks_up == UP_Z, world->tracks_scale, world->tracks_offset,
        world->tracks_fps, world->animation_fps,     MAX_MARBLES};
    const uint64_t digest =
        DIGEST(hash_text(format.path) ^ file_stamp(format.path), format.is_z_up, format.scale,
               format.offset.x, format.offset.y, format.offset.z, format.fps, format.usual_fps);
    *table = motion_cache_find(scene->motions, TABLED_MOTION, digest);
    if (*table) return MARBLER_OK;
    const marbler_status status = read_file(table, &format, error);
    if (status == MARBLER_OK) motion_cache_keep(scene->motions, TABLED_MOTION, digest, *table);
    if (status != MARBLER_OK) error_prefix(error, "%s: ", scene_blame(scene, param).chars);
    return status;
}

/* -1 for any other name. */
static double number_called(const char *name) {
    return *name && !name[strspn(name, "0123456789")] ? (double)strtoll(name, NULL, 10) : -1;
}

static int placed_count(const marbler_scene *scene) {
    return scene_has_many(scene) ? scene_marble_count(scene) : 0;
}

/* A listed marble's marble.name, or NULL. */
static const char *name_of_item(const marbler_scene *scene, int item) {
    const Override *name =
        item < scene->world.marbles ? override_find(scene->items[item], PARAM_name) : NULL;
    return name && !text_equals(name->text, "none") ? name->text : NULL;
}

static int item_called(const marbler_scene *scene, const char *name) {
    for (int item = 0; item < scene->world.marbles; item++) {
        if (name_of_item(scene, item) && strcmp(name_of_item(scene, item), name) == 0) return item;
    }
    return -1;
}

static int by_number(const void *a, const void *b) {
    const double gap = number_called((*(const Trajectory *const *)a)->name) -
                       number_called((*(const Trajectory *const *)b)->name);
    return (gap > 0) - (gap < 0);
}

/* A trajectory goes to the listed marble of its name. Failing that, a number is a marble's index,
 * and other names take the marbles that have no name, in order. */
marbler_status cast_marbles(Casting *casting, const marbler_scene *scene, const Motion *table,
                            Warnings *warnings, marbler_error *error) {
    *casting = (Casting){.count = table ? placed_count(scene) : scene_marble_count(scene)};
    if (!table) return MARBLER_OK;
    const int placed = casting->count;
    const Trajectory *uncast[MAX_MARBLES];
    int uncast_count = 0;
    bool are_numbers = true;
    for (const Trajectory *each = table->trajectories; each < table->trajectories + table->count;
         each++) {
        const int item = item_called(scene, each->name);
        *(item >= 0 ? &casting->trajectories[item] : &uncast[uncast_count++]) = each;
        are_numbers &= item >= 0 || number_called(each->name) >= 0;
    }
    if (are_numbers)
        qsort((void *)uncast, (size_t)uncast_count, sizeof(const Trajectory *), by_number);
    for (int i = 0, index = 0; i < uncast_count; i++, index++) {
        const double number = number_called(uncast[i]->name);
        if (are_numbers) index = (int)lesser(number, casting->count);
        while (index < placed &&
               (casting->trajectories[index] || (!are_numbers && name_of_item(scene, index))))
            index++;
        if (index >= MAX_MARBLES)
            return BAD_INPUT(error,
                             "tracks.csv: with the scene's, its marbles are past the limit of %d",
                             MAX_MARBLES);
        if (are_numbers && index != number &&
            (i == 0 || index - 1 == number_called(uncast[i - 1]->name)))
            warnings_add(warnings,
                         "tracks.csv: marbles are counted from 0 with no gaps, so the table's "
                         "marble %s is the scene's marble %d",
                         uncast[i]->name, index);
        casting->trajectories[index] = uncast[i];
        casting->count = max_int(casting->count, index + 1);
    }
    return MARBLER_OK;
}

/* The table is shared with other scenes, whose marbles may be of other sizes. So a marble that
 * rolls has a copy of its waypoints. */
static marbler_status roll(Trajectory *rolled, const CompactMarble *marble, marbler_error *error) {
    const Trajectory *tabled = marble->trajectory;
    *rolled = *tabled;
    rolled->waypoints = calloc((size_t)tabled->count, sizeof(Waypoint));
    if (!rolled->waypoints) return NO_MEMORY(error);
    for (int i = 0; i < tabled->count; i++) {
        const double seconds = tabled->waypoints[i].seconds;
        rolled->waypoints[i] = waypoint_of(seconds, ball_at(marble, seconds), NO_TURN);
    }
    trajectory_roll(rolled);
    return MARBLER_OK;
}

/* A table of one marble moves the scene's own, which keeps its seed. */
marbler_status follow_tracks(Resolved *resolved, marbler_error *error) {
    if (!resolved->tabled) return MARBLER_OK;
    for (int i = placed_count(resolved->scene); i < resolved->count && resolved_has_many(resolved);
         i++) {
        marbler_scene whole = *resolved->scene;
        number_seed(&whole, i - resolved->scene->world.marbles);
        TRY(resolved_keep_marble(resolved, i, &whole, MARBLER_OK, error));
    }
    resolved->rolled = motion_create(resolved->count);
    if (!resolved->rolled) return NO_MEMORY(error);
    for (int i = 0; i < resolved->count; i++) {
        CompactMarble *marble = &resolved->marbles[i];
        if (!marble->trajectory || marble->trajectory->sets_rotation) continue;
        TRY(roll(&resolved->rolled->trajectories[i], marble, error));
        marble->trajectory = &resolved->rolled->trajectories[i];
    }
    return MARBLER_OK;
}

/* A name wins over an index, even where the table calls its marbles by numbers. */
marbler_status find_followed(Resolved *resolved, marbler_error *error) {
    const marbler_scene *scene = resolved->scene;
    const char *name = scene->world.camera_follow.chars;
    if (text_equals(name, "none")) return MARBLER_OK;
    double index = item_called(scene, name);
    for (int i = 0; i < resolved->count && index < 0; i++) {
        const Trajectory *trajectory = resolved->marbles[i].trajectory;
        if (trajectory && strcmp(trajectory->name, name) == 0) index = i;
    }
    if (index < 0 && strcmp(scene->marble.name.chars, name) == 0) index = 0;
    if (index < 0) index = number_called(name);
    if (index < 0 || index >= resolved->count)
        return BAD_INPUT(error,
                         "%.500s: there is no marble '%.100s'; expected a number from 0 to %d, a "
                         "marble.name, or a name in tracks.csv",
                         scene_blame(scene, scene_param(PARAM_camera_follow)).chars, name,
                         resolved->count - 1);
    resolved->followed = &resolved->marbles[(int)index];
    return MARBLER_OK;
}
