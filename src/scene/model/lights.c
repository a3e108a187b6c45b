/* Gathers the lamps from the world's keys. */
#include "scene/model/lights.h"

/* Dividing by the largest part first keeps the length of a tiny vector from underflowing. */
static Vec3 direction_of(Vec3 from) {
    const double largest = fmax(fmax(fabs(from.x), fabs(from.y)), fabs(from.z));
    if (largest == 0) return (Vec3){0, 1, 0};
    const Vec3 scaled = {from.x / largest, from.y / largest, from.z / largest};
    return vec3_scale(scaled, 1 / vec3_length(scaled));
}

int scene_lights(PlacedLight lights[MAX_LIGHTS], const WorldParams *params) {
#define LIGHT(n)                                                                                   \
    {                                                                                              \
        params->light_##n##_from, params->light_##n##_size, params->light_##n##_color,             \
            params->light_##n##_strength                                                           \
    }
    const PlacedLight written[MAX_LIGHTS] = {LIGHT(0), LIGHT(1), LIGHT(2), LIGHT(3),
                                             LIGHT(4), LIGHT(5), LIGHT(6), LIGHT(7)};
#undef LIGHT
    for (int i = 0; i < params->lights; i++) {
        lights[i] = written[i];
        lights[i].from = direction_of(written[i].from);
    }
    return params->lights;
}
