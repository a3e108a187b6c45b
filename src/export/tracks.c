/* Saves a scene's motion, whatever drives it, as the table that tracks.csv reads. */
#include "base/error.h"
#include "base/whole_file.h"
#include "render/world/motion.h"
#include "scene/model/timeline.h"
#include "scene/tables/csv_motion.h"

/* The numbers are rounded to floats, which is all that a waypoint keeps. The time is not. */
static void put_row(FILE *file, const CompactMarble *marble, int index, double seconds) {
    const Ball ball = ball_at(marble, seconds);
    const Quaternion rotation = rotation_at(marble, seconds);
    const double numbers[] = {ball.centre.x, ball.centre.y, ball.centre.z, rotation.v.x,
                              rotation.v.y,  rotation.v.z,  rotation.w,    ball.radius};
    char row[(LENGTH_OF(numbers) + 2) * MAX_NAME], *end = text_write_number(row, seconds, false);
    end += sprintf(end, ",%d", index);
    for (size_t i = 0; i < LENGTH_OF(numbers); i++)
        end = text_write_number(stpcpy(end, ","),
                                fabs(numbers[i]) < 1e-9 ? 0 : (double)(float)numbers[i], true);
    stpcpy(end, "\n");
    fputs(row, file);
}

/* There are rows from second 0 to the animation's end, both included. */
static marbler_status save(const Resolved *resolved, double rate, const char *path,
                           marbler_error *error) {
    const double fps = resolved->scene->world.animation_fps,
                 end = scene_frame_count(resolved->scene) / fps;
    if (rate == 0) rate = fps;
    const double times = ceil(end * rate - 1e-6) + 1;
    if (times * resolved->count > MAX_TRACK_ROWS)
        return BAD_INPUT(error,
                         "%.0f rows are past the limit of two million; lower the rate, or shorten "
                         "animation.duration",
                         times * resolved->count);
    TRY(prepare_folder_of(path, error));
    WholeFile file;
    TRY(whole_file_open(&file, path, error));
    fputs("time,marble,x,y,z,qx,qy,qz,qw,radius\n", file.stream);
    for (int k = 0; k < times; k++) {
        for (int i = 0; i < resolved->count; i++)
            put_row(file.stream, &resolved->marbles[i], i, lesser(k / rate, end));
    }
    return whole_file_close(&file, MARBLER_OK, error);
}

marbler_status marbler_save_tracks(const marbler_scene *scene, double rate, const char *path,
                                   marbler_error *error) {
    NOT_NULL(error, scene, path);
    if (!(rate >= 0 && rate <= 1e6))
        return BAD_INPUT(error, "expected a rate from 0 to 1e6 rows a second, got %g", rate);
    if (!text_ends_with(path, ".csv"))
        return BAD_INPUT(error, "tracks are saved as .csv, not as '%.200s'", path);
    TRY(marbler_scene_protect(scene, path, error));
    Resolved resolved;
    marbler_status status = scene_resolve(&resolved, scene, &(Warnings){0}, error);
    if (status == MARBLER_OK) status = save(&resolved, rate, path, error);
    resolved_free(&resolved);
    return status;
}
