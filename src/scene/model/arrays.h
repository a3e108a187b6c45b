/* Samples in memory, which a scene names as it would a file. */
#pragma once

#include "image/canvas.h"
#include "scene/model/scene.h"

#include <stdatomic.h>

/* An array never changes, and nor does a shelf, so copies of a scene share them. */
typedef struct {
    atomic_int holds;
    uint64_t checksum; /* of its format and samples */
    Canvas canvas;
    char name[];
} Array;

struct Shelf {
    atomic_int holds;
    int count;
    Array *arrays[];
};

/* Each accepts NULL, which is an empty shelf. */
void shelf_hold(Shelf *shelf);
void shelf_release(Shelf *shelf);

/* NULL if the scene has none of that name. */
const Array *scene_array(const marbler_scene *scene, const char *name);
