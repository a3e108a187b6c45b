/* The `lights` list, as keys. Each of the eight lamps has its own rows in the table of keys, such
 * as lights.2.size, so keyframes and layers work for them as for any other key. The key `lights`
 * holds how many lamps are in use. The keys of the other lamps have their defaults. */
#pragma once

#include "scene/model/lights.h"

enum { KEYS_OF_A_LIGHT = PARAM_light_1_from - PARAM_light_0_from, NO_LIGHT = -1 };

/* A lamp's keys follow this one in the table. */
static inline int first_key_of_light(int light) {
    return PARAM_light_0_from + light * KEYS_OF_A_LIGHT;
}

/* The lamp that a key belongs to, or NO_LIGHT. */
int light_of_param(const Param *param);

/* The number in a name such as "lights.2" or "lights.2.size", which may be past the limit, or
 * NO_LIGHT. */
int light_named(const char *key);

/* Refuses a lamp past the limit. It accepts NO_LIGHT. */
marbler_status check_light_limit(int light, marbler_error *error);

/* Makes sure that the scene has a lamp. Naming the one after the last adds it, and any later one is
 * refused. It accepts NO_LIGHT. */
marbler_status scene_reach_light(marbler_scene *scene, int light, marbler_error *error);

/* Empties the list, and gives each lamp's keys their defaults. */
void scene_clear_lights(marbler_scene *scene);

/* Refuses [0, 0, 0] as the value of a lamp's `from`. It accepts any value of any other key. */
marbler_status check_light_value(const Param *param, Vec3 value, marbler_error *error);
