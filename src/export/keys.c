/* Sorts the scene keys by what an export does with them: it writes some to marble.json, bakes some
 * into images, and warns that it leaves the rest out. */
#include "export/keys.h"

#include "base/memory_file.h"
#include "scene/model/light_list.h"
#include "scene/values/value.h"

/* Each is a key or a group. A key that is in none of the three is left out, as a new one is. */
static const char SETTINGS[] =
    "seed marble.position marble.radius marble.tilt marble.turn marble.spin marble.mirror "
    "volume.mode volume.iterations volume.blend_slices volume.depth volume.smoothing "
    "volume.displacement volume.phase volume.speed volume.emission volume.solidity "
    "surface.metalness surface.ior surface.scratch_depth camera.position camera.target "
    "camera.shift camera.fov camera.orbit environment.rotation environment.brightness "
    "background.type film.exposure film.tonemap film.dither film.pass";
static const char BAKED[] =
    "maps volume.color_a volume.color_b volume.multiplier_a volume.multiplier_b volume.stops "
    "volume.image volume.palette surface.roughness surface.scratches environment.map "
    "background.image background.color background.edge_color animation.loop animation.duration "
    "animation.fps camera.fov_fit camera.shift_fit";
static const char ABOUT_FILES[] =
    "version animation.still film.size film.samples film.bit_depth film.quality";

static bool is_among(const Param *param, const char *names) {
    for (const char *name = names; *name; name += strspn(name, " ")) {
        const size_t length = strcspn(name, " ");
        if (strncmp(param->key, name, length) == 0 && strchr(".", param->key[length])) return true;
        name += length;
    }
    return false;
}

static json_t *value_of(const marbler_scene *now, const Param *param) {
    if (param->type == MARBLER_SWITCH)
        return json_boolean(*(const bool *)((const char *)now + param->offset));
    if (param->type == MARBLER_TEXT)
        return json_string(((const Text *)((const char *)now + param->offset))->chars);
    if (param->type == MARBLER_CHOICE)
        return json_string(param->choices[*(const int *)((const char *)now + param->offset)]);
    const Vec3 value = value_fetch(param, now);
    if (param->type == MARBLER_WHOLE) return json_integer((json_int_t)value.x);
    const char *const formats[] = {"f", "[ff]", "[fff]"};
    return json_pack(formats[numbers_in(param) - 1], value.x, value.y, value.z);
}

json_t *settings_of(const marbler_scene *now) {
    json_t *settings = json_object();
    for (const Param *param = scene_param(0); param < scene_param(0) + PARAM_COUNT; param++) {
        if (!is_among(param, SETTINGS)) continue;
        char group[MAX_NAME], name[MAX_NAME];
        json_t *nested = sscanf(param->key, "%63[^.].%63s", group, name) == 2
                             ? json_pack("{s{so}}", group, name, value_of(now, param))
                             : json_pack("{so}", group, value_of(now, param));
        if (!merge_settings(settings, nested)) {
            json_decref(settings);
            return NULL;
        }
    }
    return settings;
}

bool merge_settings(json_t *settings, json_t *more) {
    bool is_whole = settings && more;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(more, key, value) {
        json_t *group = json_object_get(settings, key);
        is_whole &=
            (group ? json_object_update(group, value) : json_object_set(settings, key, value)) == 0;
    }
    json_decref(more);
    return is_whole;
}

static bool is_carried(const marbler_scene *scene, const Param *param) {
    if (param_index(param) == PARAM_film_pass) return scene->world.film_pass == PASS_VOLUME;
    return is_among(param, SETTINGS) || is_among(param, BAKED) || is_among(param, ABOUT_FILES);
}

/* Whether the warning names this key. An effect that is left out, such as `floor`, is named once
 * and stands for all the keys under it. */
static bool is_left_out(const marbler_scene *scene, const Param *param) {
    const Param *parent = scene_parent(param);
    if (!scene_uses(scene, param) || (parent && !is_carried(scene, parent))) return false;
    if (light_of_param(param) != NO_LIGHT) return false; /* `lights` stands for it */
    if (param_index(param) == PARAM_marbles) return scene->world.marbles > 1;
    return scene->tracks[param_index(param)] ||
           (!is_carried(scene, param) && !scene_has_default(scene, param));
}

marbler_status list_left_out(char **sentence, const marbler_scene *scene, marbler_error *error) {
    MemoryFile file;
    TRY(memory_file_open(&file, error));
    int count = 0;
    for (const Param *param = scene_param(0); param < scene_param(0) + PARAM_COUNT; param++) {
        if (!is_left_out(scene, param)) continue;
        fprintf(file.stream, "%s%s%s",
                count++ ? ", " : "the export is one classic marble, and leaves out ",
                is_carried(scene, param) && scene->tracks[param_index(param)] ? "the keyframes of "
                                                                              : "",
                param->key);
    }
    TRY(memory_file_close(&file, sentence, error));
    if (count > 0) return MARBLER_OK;
    free(*sentence);
    *sentence = NULL;
    return MARBLER_OK;
}
