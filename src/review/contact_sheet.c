/* Shrinks many pictures into a grid on one, with a label under each. */
#include "base/color.h"
#include "base/features.h"
#include "base/guard.h"
#include "base/host.h"
#include "base/tasks.h"
#include "base/text.h"
#include "base/whole_file.h"
#include "image/canvas.h"
#include "image/image_file.h"
#include "image/resample.h"
#include "review/labels.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { MAX_SIDE = 4096, MAX_TILE = 384, MAX_IMAGES = 100000, GROUND = 22 };

/* The most threads that read images, since each holds a whole picture in memory. */
enum { MOST_READERS = 32 };

typedef struct {
    Canvas canvas;
    int columns, gap;
    int width, height;         /* of a tile */
    const char *const *labels; /* may be NULL */
    int label_height;          /* of the strip under a tile, which may be 0 */
    double em;                 /* of its letters */
} Sheet;

/* A tile gets a label if it is this many pixels wide. Its letters are sized so that it is about
 * EMS_A_TILE wide, within limits. */
enum { LEAST_LABELLED = 48, EMS_A_TILE = 18, LEAST_EM = 9, MOST_EM = 17, MOST_LINES = 16 };

static void plan_labels(Sheet *sheet, int count) {
    size_t lines = 0;
    for (int i = 0; sheet->labels && i < count; i++) {
        const size_t own = line_at(sheet->labels[i], strlen(sheet->labels[i]));
        lines = own > lines ? own : lines;
    }
    sheet->em = clamp_int(sheet->width / EMS_A_TILE, LEAST_EM, MOST_EM);
    if (HAS_TEXT && lines > 0 && lines <= MOST_LINES && sheet->width >= LEAST_LABELLED)
        sheet->label_height = label_height((int)lines, sheet->em);
}

/* Tiles take their shape from the first image. */
static marbler_status lay_out(Sheet *sheet, const Image *first, int count, marbler_error *error) {
    const int columns = sheet->columns, rows = divide_up(count, columns);
    const int room = clamp_int(MAX_SIDE / max_int(columns, rows), 2, MAX_TILE);
    sheet->gap = max_int(room / 48, 1);
    const double scale =
        fmin((double)(room - sheet->gap) / max_int(first->width, first->height), 1);
    sheet->width = max_int((int)(scale * first->width), 1);
    sheet->height = max_int((int)(scale * first->height), 1);
    plan_labels(sheet, count);
    const marbler_format format = {
        columns * (sheet->width + sheet->gap) + sheet->gap,
        rows * (sheet->height + sheet->label_height + sheet->gap) + sheet->gap, 3, 8};
    TRY(canvas_create(&sheet->canvas, format, error));
    memset(sheet->canvas.pixels, GROUND, row_bytes(format) * (size_t)format.height);
    return MARBLER_OK;
}

/* Lays the image over the sheet's ground, and drops its alpha. */
static void flatten(Image *image) {
    if (image->channels != 4 || !image->codes) return;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        const uint32_t alpha = image->codes[4 * i + 3],
                       ground = GROUND * 257 * (UINT16_MAX - alpha) + UINT16_MAX / 2;
        for (size_t c = 0; c < 3; c++)
            image->codes[3 * i + c] =
                (uint16_t)((image->codes[4 * i + c] * alpha + ground) / UINT16_MAX);
    }
    image->channels = 3;
}

static marbler_status paste(Sheet *sheet, Image *image, int index, marbler_error *error) {
    const double scale =
        fmin((double)sheet->width / image->width, (double)sheet->height / image->height);
    const int width = max_int((int)round(scale * image->width), 1),
              height = max_int((int)round(scale * image->height), 1);
    const int cell_left = sheet->gap + index % sheet->columns * (sheet->width + sheet->gap),
              cell_top = sheet->gap + index / sheet->columns *
                                          (sheet->height + sheet->label_height + sheet->gap);
    const int left = cell_left + (sheet->width - width) / 2,
              top = cell_top + (sheet->height - height) / 2;
    if (sheet->label_height > 0)
        TRY(draw_label(&sheet->canvas, sheet->labels[index],
                       (LabelBox){cell_left, cell_top + sheet->height, sheet->width,
                                  sheet->label_height, sheet->em},
                       error));
    if (!image->codes) return BAD_INPUT(error, "a contact sheet takes no images of floats");
    flatten(image);
    if (width != image->width || height != image->height)
        TRY(image_resize(image, width, height, RESAMPLE_SRGB | RESAMPLE_FLAT, error));
    for (int y = 0; y < height; y++) {
        uint8_t *row = canvas_at(&sheet->canvas, left, top + y);
        const size_t start = image_index(image, 0, y, 0);
        for (size_t i = 0; i < 3 * (size_t)width; i++) {
            const size_t at = start + (image->channels == 1 ? i / 3 : i);
            row[i] =
                (uint8_t)(image->codes
                              ? (image->codes[at] + 128) / 257
                              : (int)(255 * linear_to_srgb(clamp(image->floats[at], 0, 1)) + 0.5));
        }
    }
    return MARBLER_OK;
}

static marbler_status add_tile(Sheet *sheet, const char *const *images, int index, int count,
                               marbler_error *error) {
    Image image;
    marbler_status status = image_load_with_alpha(&image, images[index], error);
    if (status == MARBLER_OK && index == 0) status = lay_out(sheet, &image, count, error);
    if (status == MARBLER_OK) status = paste(sheet, &image, index, error);
    image_free(&image);
    return status;
}

static marbler_status save_sheet(Sheet *sheet, const char *const *images, int count,
                                 const char *path, marbler_error *error) {
    TRY(prepare_folder_of(path, error));
    TRY(add_tile(sheet, images, 0, count, error));
    _Atomic marbler_status outcome = MARBLER_OK;
    PARALLEL
    for (int i = 1; i < count; i++) {
        marbler_error own;
        marbler_status none = MARBLER_OK;
        const marbler_status status =
            outcome == MARBLER_OK ? add_tile(sheet, images, i, count, &own) : MARBLER_OK;
        if (status != MARBLER_OK && atomic_compare_exchange_strong(&outcome, &none, status) &&
            error)
            *error = own;
    }
    return outcome == MARBLER_OK ? canvas_save(&sheet->canvas, NULL, path, error) : outcome;
}

marbler_status marbler_save_contact_sheet(const char *const *images, int count, int columns,
                                          const char *path, marbler_error *error) {
    NOT_NULL(error, images, path);
    return marbler_save_labelled_sheet(images, NULL, count, columns, path, error);
}

marbler_status marbler_save_labelled_sheet(const char *const *images, const char *const *labels,
                                           int count, int columns, const char *path,
                                           marbler_error *error) {
    NOT_NULL(error, images, path);
    if (count < 1 || count > MAX_IMAGES || columns < 0)
        return BAD_INPUT(error, "a contact sheet has 1 to %d images, in 0 or more columns",
                         MAX_IMAGES);
    TRY(guard_check_against(images, count, "one of the images on it", path, error));
    Sheet sheet = {.columns = columns ? min_int(columns, count) : (int)ceil(sqrt(count)),
                   .labels = labels};
    marbler_status status = MARBLER_OK;
    IN_TEAM(min_int(default_thread_count(), MOST_READERS))
    status = save_sheet(&sheet, images, count, path, error);
    free(sheet.canvas.pixels);
    return status;
}
