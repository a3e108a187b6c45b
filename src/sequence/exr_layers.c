/* Renders each pass that film.layers names, and names its channels as compositors expect. */
#include "sequence/exr_layers.h"

#include <stdio.h>
#include <stdlib.h>

static unsigned layers_of(const marbler_scene *scene) {
    const WorldParams *world = &scene->world;
    return world->film_pass == PASS_VOLUME
               ? 0
               : world->film_layers & ~(1U << world->film_pass) & ~(1U << PASS_VOLUME);
}

marbler_status exr_layers_check(const Resolved *resolved, bool is_exr, marbler_error *error) {
    const unsigned layers = layers_of(resolved->scene);
    if (layers && !is_exr)
        return BAD_INPUT(error,
                         "film.layers: only an EXR file holds several passes; name an output "
                         "that ends in .exr, or ask for one pass");
    if (layers >> LAYER_MASKS & 1 && resolved->count > MAX_MASKS)
        return BAD_INPUT(error,
                         "film.layers: a file holds the masks of at most %d marbles, not %d; take "
                         "them one by one, with --pass mask and film.marble",
                         MAX_MASKS, resolved->count);
    return MARBLER_OK;
}

/* Blender and Nuke know a channel by its last letter. */
static const char *letters_of(Pass pass, int channels, bool has_name) {
    if (has_name && pass == PASS_MASK) return "A";
    if (has_name && pass == PASS_DEPTH) return "Z";
    if (has_name && pass == PASS_NORMAL) return "XYZ";
    return exr_letters(channels);
}

/* Paints the frame's present pass. */
static marbler_status add_layer(ExrLayers *layers, const Frame *frame, marbler_error *error) {
    const marbler_format format = frame->pass.film.format;
    const Aov aov = frame->pass.aov;
    float **samples = &layers->samples[layers->count];
    if (!*samples) *samples = calloc((size_t)format.height, row_bytes(format));
    if (!*samples) return NO_MEMORY(error);

    ExrLayer *layer = &layers->items[layers->count];
    *layer = (ExrLayer){"", letters_of(aov.pass, format.channels, layers->count > 0), *samples,
                        .as_half = aov.pass != PASS_DEPTH};
    if (layers->count++ > 0)
        snprintf(layer->name, sizeof layer->name, aov.marble < 0 ? "%s" : "%s%d",
                 scene_param(PARAM_film_pass)->choices[aov.pass], aov.marble);
    return frame_render(frame, *samples, row_bytes(format), error);
}

marbler_status exr_layers_render(ExrLayers *layers, Frame *frame, marbler_error *error) {
    const unsigned wanted = layers_of(frame->loaded->scene);
    layers->count = 0;
    TRY(add_layer(layers, frame, error));
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        if (!(wanted >> pass & 1)) continue;
        TRY(frame_choose_pass(frame, pass, -1, error));
        TRY(add_layer(layers, frame, error));
    }
    for (int i = 0; wanted >> LAYER_MASKS & 1 && i < frame->loaded->resolved.count; i++) {
        TRY(frame_choose_pass(frame, PASS_MASK, i, error));
        TRY(add_layer(layers, frame, error));
    }
    return MARBLER_OK;
}

void exr_layers_free(ExrLayers *layers) {
    for (int i = 0; i < MAX_LAYERS; i++) free(layers->samples[i]);
}
