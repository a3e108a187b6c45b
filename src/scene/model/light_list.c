/* The rules for adding lamps to the `lights` list, and for emptying it. */
#include "scene/model/light_list.h"

#include "base/error.h"
#include "scene/values/value.h"

#include <string.h>

_Static_assert(PARAM_light_7_strength + 1 == PARAM_light_0_from + MAX_LIGHTS * KEYS_OF_A_LIGHT,
               "the table has rows for each lamp");

int light_of_param(const Param *param) {
    const int index = param_index(param);
    return index >= first_key_of_light(0) && index < first_key_of_light(MAX_LIGHTS)
               ? (index - first_key_of_light(0)) / KEYS_OF_A_LIGHT
               : NO_LIGHT;
}

int light_named(const char *key) {
    const char *digits = text_after(key, "lights.");
    const size_t length = digits ? strspn(digits, "0123456789") : 0;
    if (length == 0 || length > 8 || (digits[length] && digits[length] != '.')) return NO_LIGHT;
    return (int)strtol(digits, NULL, 10);
}

marbler_status check_light_limit(int light, marbler_error *error) {
    if (light < MAX_LIGHTS) return MARBLER_OK;
    return BAD_INPUT(error, "lights: a scene has at most %d lamps, from lights.0 to lights.%d",
                     MAX_LIGHTS, MAX_LIGHTS - 1);
}

marbler_status scene_reach_light(marbler_scene *scene, int light, marbler_error *error) {
    TRY(check_light_limit(light, error));
    const int count = scene->world.lights;
    if (light > count)
        return BAD_INPUT(error,
                         "there is no lights.%d: the list has %d, so the next to add is lights.%d",
                         light, count, count);
    if (light == count) scene->world.lights++;
    return MARBLER_OK;
}

void scene_clear_lights(marbler_scene *scene) {
    scene->world.lights = 0;
    for (int i = first_key_of_light(0); i < first_key_of_light(MAX_LIGHTS); i++) {
        value_parse(scene_param(i), scene_param(i)->default_value, scene, NULL);
        scene->tracks[i] = NULL;
        scene->set_by[i] = UNSET;
        scene->lines[i] = 0;
    }
}

marbler_status check_light_value(const Param *param, Vec3 value, marbler_error *error) {
    const bool is_direction = light_of_param(param) != NO_LIGHT && param->type == MARBLER_VECTOR;
    if (!is_direction || value.x != 0 || value.y != 0 || value.z != 0) return MARBLER_OK;
    return BAD_INPUT(error,
                     "%s: [0, 0, 0] points nowhere; expected the direction towards the lamp, such "
                     "as [0, 1, 0] for overhead",
                     param->key);
}
