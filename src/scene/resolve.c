#include "scene/resolve.h"

#include "base/error.h"
#include "base/path.h"
#include "scene/csv_track.h"
#include "scene/input_files.h"
#include "scene/palette.h"
#include "scene/timeline.h"

#include <stdlib.h>

static marbler_status read_table(marbler_scene *scene, int index, marbler_error *error) {
    const CsvSource *source = &scene->tracks[index]->csv;
    char *text = NULL;
    Track *track = NULL;
    marbler_status status = marbler_read_text(source->path.chars, &text, error);
    if (status == MARBLER_OK)
        status =
            track_from_csv(&track, source, text, scene_param(index), scene->animation_fps, error);
    free(text);
    if (status == MARBLER_OK) {
        scene_animate(scene, scene_param(index), track);
    } else {
        error_prefix(error, "%s: ", scene_param(index)->key);
    }
    return status;
}

static marbler_status resolve(marbler_scene *scene, marbler_error *error) {
    if (scene->volume_palette == PALETTE_SEED) choose_palette(scene);
    for (int i = 0; i < PARAM_COUNT; i++) {
        const Param *param = scene_param(i);
        TRY(input_check_name(scene, param, error));
        if (scene_file(scene, param)) {
            Source *image = (Source *)((char *)scene + param->offset);
            image->stamp = file_stamp(image->path.chars);
        }
        if (scene->tracks[i] && !scene_uses(scene, param)) scene->tracks[i] = NULL;
        if (scene->tracks[i] && scene->tracks[i]->count == 0) TRY(read_table(scene, i, error));
    }
    return scene_check_camera(scene, error);
}

marbler_status scene_resolve(const marbler_scene *scene, marbler_scene **resolved,
                             marbler_error *error) {
    TRY(marbler_scene_copy(scene, resolved, error));
    const marbler_status status = resolve(*resolved, error);
    if (status == MARBLER_OK) return status;
    marbler_scene_destroy(*resolved);
    *resolved = NULL;
    return status;
}
