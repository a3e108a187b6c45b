#include "scene/model/arrays.h"

#include "base/checksum.h"
#include "base/error.h"
#include "scene/model/input_files.h"

#include <stdlib.h>

/* As many as the largest image has. */
enum { MOST_SAMPLES = 1 << 30 };

static int count_on(const Shelf *shelf) { return shelf ? shelf->count : 0; }

void shelf_hold(Shelf *shelf) {
    if (shelf) shelf->holds++;
}

void shelf_release(Shelf *shelf) {
    if (!shelf || --shelf->holds > 0) return;
    for (int i = 0; i < shelf->count; i++) {
        if (--shelf->arrays[i]->holds > 0) continue;
        free(shelf->arrays[i]->canvas.pixels);
        free(shelf->arrays[i]);
    }
    free(shelf);
}

const Array *scene_array(const marbler_scene *scene, const char *name) {
    for (int i = 0; i < count_on(scene->shelf); i++) {
        if (strcmp(scene->shelf->arrays[i]->name, name) == 0) return scene->shelf->arrays[i];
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

static Array *copy_array(const char *name, const void *samples, marbler_format format) {
    Array *array = malloc(sizeof *array + strlen(name) + 1);
    if (!array || canvas_create(&array->canvas, format, NULL) != MARBLER_OK) {
        free(array);
        return NULL;
    }
    const size_t size = (size_t)format.height * row_bytes(format);
    memcpy(array->canvas.pixels, samples, size);
    array->checksum =
        checksum_crc64(checksum_crc64(0, &format, sizeof format), array->canvas.pixels, size);
    atomic_init(&array->holds, 0);
    stpcpy(array->name, name);
    return array;
}

marbler_status marbler_scene_offer_array(marbler_scene *scene, const char *name,
                                         const void *samples, marbler_format format,
                                         marbler_error *error) {
    NOT_NULL(error, scene, name, samples);
    TRY(check_array(name, format, error));
    const Array *replaced = scene_array(scene, name);
    const int count = count_on(scene->shelf);
    if (count == MAX_INPUT_FILES && !replaced)
        return BAD_INPUT(error, "a scene has at most %d arrays", MAX_INPUT_FILES);

    Shelf *shelf = malloc(sizeof *shelf + ((size_t)count + 1) * sizeof(Array *));
    Array *array = shelf ? copy_array(name, samples, format) : NULL;
    if (!array) {
        free(shelf);
        return NO_MEMORY(error);
    }
    atomic_init(&shelf->holds, 1);
    shelf->count = 0;
    for (int i = 0; i <= count; i++) {
        Array *each = i < count ? scene->shelf->arrays[i] : array;
        if (each == replaced) continue;
        each->holds++;
        shelf->arrays[shelf->count++] = each;
    }
    shelf_release(scene->shelf);
    scene->shelf = shelf;
    return MARBLER_OK;
}

const char *marbler_scene_array(const marbler_scene *scene, size_t index, const void **samples,
                                marbler_format *format) {
    if (!scene || index >= (size_t)count_on(scene->shelf)) return NULL;
    const Array *array = scene->shelf->arrays[index];
    if (samples) *samples = array->canvas.pixels;
    if (format) *format = array->canvas.format;
    return array->name;
}
