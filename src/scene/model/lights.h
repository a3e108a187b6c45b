/* The lamps of the `lights` list, as the renderer takes them. Each is far away and round. */
#pragma once

#include "scene/model/scene.h"

enum { MAX_LIGHTS = 8 };

typedef struct {
    Vec3 from;   /* the unit vector towards the lamp, in the scene's axes */
    double size; /* in degrees across */
    Color color;
    double strength;
} PlacedLight;

/* Lists the lamps, and returns how many there are. Keyframes between opposite directions pass
 * through [0, 0, 0], and at that moment the lamp is straight overhead. */
int scene_lights(PlacedLight lights[MAX_LIGHTS], const WorldParams *params);
