#include "scene/scene.h"

#include "base/error.h"
#include "base/text.h"
#include "scene/value.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Any closer, and a float cannot tell the camera from the glass. */
#define MIN_CAMERA_DISTANCE 1.0001

static const Param PARAMS[] = {
#define PARAM(field, key, type, initial, meaning)                                                  \
    PARAM_ROW(marbler_scene, field, key, type, initial, meaning),
#include "scene/params.def"
#undef PARAM
};

ParamTable scene_params(void) { return (ParamTable){PARAMS, LENGTH_OF(PARAMS)}; }

const marbler_param *marbler_param_at(size_t index) {
    return index < LENGTH_OF(PARAMS) ? &PARAMS[index].about : NULL;
}

marbler_status marbler_scene_create(marbler_scene **scene, marbler_error *error) {
    *scene = calloc(1, sizeof **scene);
    return *scene ? param_set_defaults(scene_params(), *scene, error) : NO_MEMORY(error);
}

void marbler_scene_destroy(marbler_scene *scene) { free(scene); }

static Text *path_field(marbler_scene *scene, const Param *param) {
    return (Text *)((char *)scene + param->offset);
}

static marbler_status resolve_path(Text *path, const char *folder, marbler_error *error) {
    if (!*path->chars || *path->chars == '/') return MARBLER_OK;
    const Text relative = *path;
    if (snprintf(path->chars, MAX_TEXT, "%s%s", folder, relative.chars) < MAX_TEXT) {
        return MARBLER_OK;
    }
    return BAD_INPUT(error, "the path is past the limit of %d bytes", MAX_TEXT - 1);
}

/* A generator's key asks for the generator, in place of any image set before. */
static void drop_image_above(marbler_scene *scene, const Param *param) {
    for (const Param *map = PARAMS; map < param; map++) {
        const char *rest = text_after(param->about.key, map->about.key);
        if (map->type == TYPE_IMAGE && rest && *rest == '.') *path_field(scene, map)->chars = '\0';
    }
}

marbler_status scene_assign(marbler_scene *scene, const Param *param, const char *text,
                            const char *folder, marbler_error *error) {
    double version = 0;
    if (param->offset == offsetof(marbler_scene, version) && text_read_number(text, &version) &&
        version > param->max) {
        return BAD_INPUT(error, "version: format %.20s needs a newer Marbler; this one reads %d",
                         text, (int)param->max);
    }
    TRY(value_parse(param, text, scene, error));
    if (vec3_length(scene->camera_position) < MIN_CAMERA_DISTANCE) {
        return BAD_INPUT(error,
                         "camera.position: %.100s is inside the marble, whose radius is 1; "
                         "expected a point at least 1.0001 from the centre",
                         text);
    }
    drop_image_above(scene, param);
    if (param->type != TYPE_IMAGE) return MARBLER_OK;
    return resolve_path(path_field(scene, param), folder, error);
}

int scene_frame_count(const marbler_scene *scene) {
    /* The allowance keeps 0.1 s at 30 fps from rounding up to a fourth frame. */
    return max_int(1, (int)ceil(scene->animation_duration * scene->animation_fps - 1e-6));
}
