/* Arrays: samples in memory, which a scene's keys name as they would a file. See offers.h. */
#pragma once

#include "image/canvas.h"
#include "scene/model/scene.h"

typedef struct {
    uint64_t checksum; /* of its format and samples */
    Canvas canvas;
} Array;

/* The array that was offered under a name, or NULL. */
const Array *scene_array(const marbler_scene *scene, const char *name);
