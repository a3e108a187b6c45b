/* All of a sweep's tiles in one picture: a contact sheet, or an atlas. */
#include "sweep.h"

#include "base/memory_file.h"
#include "base/text.h"

/* The scenes of all an atlas's animations are in memory at once. */
enum { MAX_ANIMATIONS = 1000 };

/* An animation's name in an atlas: its values joined by '-'. A scene's file appears without its
 * folder and ending. */
static void put_name(FILE *file, const Sweep *sweep, int tile) {
    for (int axis = 0; axis < sweep->axes.count; axis++) {
        const bool is_file = text_equals(sweep->axes.items[axis].key, "extends");
        const char *value = tile_value(&sweep->axes, tile, axis),
                   *name = is_file ? path_name(value) : value,
                   *dot = is_file ? strrchr(name, '.') : NULL;
        fprintf(file, "%s%.*s", axis > 0 ? "-" : "",
                (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
    }
}

static void put_label(FILE *file, const Sweep *sweep, int tile) {
    for (int axis = 0; axis < sweep->axes.count; axis++) {
        const char *value = tile_value(&sweep->axes, tile, axis);
        fprintf(file, "%s%s %.*s", axis > 0 ? "\n" : "",
                text_last_part(sweep->axes.items[axis].key), (int)strcspn(value, "\n"), value);
    }
    if (sweep->reference) fprintf(file, "\n%.1f dB", sweep->tiles[tile].psnr);
}

/* A text for each tile, all in one block. Free both parts even after a failure. */
typedef struct {
    const char **each;
    char *block;
} Texts;

static marbler_status write_texts(Texts *texts, void (*put)(FILE *, const Sweep *, int),
                                  const Sweep *sweep, marbler_error *error) {
    const int count = tile_count(&sweep->axes);
    *texts = (Texts){.each = calloc((size_t)count, sizeof *texts->each)};
    if (!texts->each) return NO_MEMORY(error);
    MemoryFile file;
    TRY(memory_file_open(&file, error));
    for (int i = 0; i < count; i++) {
        put(file.stream, sweep, i);
        fputc('\0', file.stream);
    }
    TRY(memory_file_close(&file, &texts->block, error));
    for (int i = 0; i < count; i++)
        texts->each[i] = i > 0 ? strchr(texts->each[i - 1], '\0') + 1 : texts->block;
    return MARBLER_OK;
}

static void texts_free(Texts *texts) {
    free((void *)texts->each);
    free(texts->block);
}

static void put_path(FILE *file, const Sweep *sweep, int tile) {
    fputs(sweep->tiles[tile].path, file);
}

marbler_status save_contact_sheet(const Sweep *sweep, marbler_error *error) {
    Texts images, labels = {0};
    marbler_status status = write_texts(&images, put_path, sweep, error);
    if (status == MARBLER_OK) status = write_texts(&labels, put_label, sweep, error);
    if (status == MARBLER_OK)
        status = marbler_save_labelled_sheet(images.each, labels.each, tile_count(&sweep->axes),
                                             sweep->columns, sweep_path(sweep, CONTACT_SHEET).chars,
                                             error);
    texts_free(&images);
    texts_free(&labels);
    return status;
}

marbler_status save_atlas_of_tiles(const Sweep *sweep, marbler_error *error) {
    const Job *job = &sweep->job;
    const int count = tile_count(&sweep->axes);
    if (count > MAX_ANIMATIONS)
        return BAD_INPUT(error, "an atlas has at most %d animations", MAX_ANIMATIONS);
    if (sweep->reference || !text_equals(sweep->format, "png"))
        return BAD_INPUT(error,
                         "--reference and --format are for a folder of pictures, not an atlas");
    marbler_scene *scenes[MAX_ANIMATIONS] = {0};
    Texts names;
    marbler_status status = write_texts(&names, put_name, sweep, error);
    for (int i = 0; status == MARBLER_OK && i < count; i++)
        status = scene_of_tile(&scenes[i], sweep, i, error);
    if (status == MARBLER_OK) {
        Progress progress;
        progress_start(&progress, job->show, job->output);
        status = marbler_save_atlas((const marbler_scene *const *)scenes, names.each, count,
                                    job->options, job->output, job->frames, progress_update,
                                    &progress, error);
        status = progress_finish(&progress, status, error);
    }
    for (int i = 0; i < count; i++) marbler_scene_destroy(scenes[i]);
    texts_free(&names);
    return status;
}
