/* A frame's passes, as the layers of one EXR file. */
#pragma once

#include "image/exr.h"
#include "render/frame/frame.h"

/* Masks are limited, since each takes as much memory as a grey picture of floats. */
enum { MAX_MASKS = 32, MAX_LAYERS = PASS_COUNT + MAX_MASKS };

/* It starts as {0}, and keeps its room from frame to frame. The first is the scene's own pass. */
typedef struct {
    ExrLayer items[MAX_LAYERS];
    float *samples[MAX_LAYERS];
    int count;
} ExrLayers;

/* Refuses layers that the output cannot hold. */
marbler_status exr_layers_check(const Resolved *resolved, bool is_exr, marbler_error *error);

/* Renders every layer. The frame must have been set up, for linear light. */
marbler_status exr_layers_render(ExrLayers *layers, Frame *frame, marbler_error *error);
void exr_layers_free(ExrLayers *layers);
