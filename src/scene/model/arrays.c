/* Checks and copies the arrays that a program offers to a scene. */
#include "scene/model/arrays.h"

#include "base/checksum.h"
#include "base/error.h"
#include "scene/model/input_files.h"
#include "scene/model/offers.h"

#include <stdlib.h>

/* As many as the largest image has. */
enum { MOST_SAMPLES = 1 << 30 };

const Array *scene_array(const marbler_scene *scene, const char *name) {
    for (int i = 0; i < offers_count(scene->offers); i++) {
        const Offer *offer = scene->offers->items[i];
        if (!offer->path && strcmp(offer->name, name) == 0) return &offer->array;
    }
    return NULL;
}

static marbler_status check_array(const char *name, marbler_format format, marbler_error *error) {
    if (!*name || strlen(name) >= MAX_TEXT)
        return BAD_INPUT(error, "an array's name has from 1 to %d bytes", MAX_TEXT - 1);
    if (check_bit_depth(format.bit_depth, error) != MARBLER_OK) {
        error_prefix(error, "%s: ", name);
        return MARBLER_BAD_INPUT;
    }
    if (min_int(min_int(format.width, format.height), format.channels) < 1)
        return BAD_INPUT(error, "%s: the array is empty", name);
    return (double)format.width * format.height * format.channels > MOST_SAMPLES
               ? BAD_INPUT(error, "%s: an array has at most %d samples", name, MOST_SAMPLES)
               : MARBLER_OK;
}

/* NULL if memory runs out. */
static Offer *copy_array(const char *name, const void *samples, marbler_format format) {
    Offer *offer = offer_create(name, NULL);
    if (!offer || canvas_create(&offer->array.canvas, format, NULL) != MARBLER_OK) {
        free(offer);
        return NULL;
    }
    const size_t size = (size_t)format.height * row_bytes(format);
    memcpy(offer->array.canvas.pixels, samples, size);
    offer->array.checksum =
        checksum_crc64(checksum_crc64(0, &format, sizeof format), offer->array.canvas.pixels, size);
    return offer;
}

marbler_status marbler_scene_offer_array(marbler_scene *scene, const char *name,
                                         const void *samples, marbler_format format,
                                         marbler_error *error) {
    NOT_NULL(error, scene, name, samples);
    TRY(check_array(name, format, error));
    const bool is_full = marbler_scene_array(scene, MAX_INPUT_FILES - 1, NULL, NULL);
    if (is_full && !scene_array(scene, name))
        return BAD_INPUT(error, "a scene has at most %d arrays", MAX_INPUT_FILES);
    return scene_add_offer(scene, copy_array(name, samples, format), error);
}

const char *marbler_scene_array(const marbler_scene *scene, size_t index, const void **samples,
                                marbler_format *format) {
    for (int i = 0; scene && i < offers_count(scene->offers); i++) {
        const Offer *offer = scene->offers->items[i];
        if (offer->path || index-- > 0) continue;
        if (samples) *samples = offer->array.canvas.pixels;
        if (format) *format = offer->array.canvas.format;
        return offer->name;
    }
    return NULL;
}
