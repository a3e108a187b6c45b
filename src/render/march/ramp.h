/* The cloud's colours, from 0 to 1. */
#pragma once

#include "scene/scene.h"

/* A start, and a change over each stretch. No channel passes 1; `scale` says what 1 is worth. */
typedef struct {
    Color start;
    int count;
    struct {
        float from, per_length;
        Color change;
    } stretches[MAX_STOPS + 1];
    float scale;
} Ramp;

Ramp ramp_of(const marbler_scene *scene);
