/* The floor's material: a Lambert surface under a faint mirror. */
#pragma once

#include "base/color.h"

#include <stdbool.h>

typedef struct {
    Color albedo;
    Color wall_color; /* multiplies the albedo where the absorption map is white */
    float reflection; /* the mirror's reflectance, face on */
    bool is_catcher;  /* it then shows only what the marbles cast on it */
} FloorMaterial;
