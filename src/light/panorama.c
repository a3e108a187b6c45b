#include "light/panorama.h"

#include "base/color.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/tasks.h"

#include <stdlib.h>

/* Thousands of times the sun's disc in a photograph, and low enough that sums stay finite. */
#define MAX_RADIANCE 1e9F

marbler_status panorama_create(Image *panorama, int width, marbler_error *error) {
    *panorama = (Image){.width = width, .height = width / 2, .channels = 3};
    panorama->floats = calloc(image_sample_count(panorama), sizeof *panorama->floats);
    return panorama->floats ? MARBLER_OK : NO_MEMORY(error);
}

static marbler_status decode_srgb(Image *image, marbler_error *error) {
    Image linear = {.width = image->width, .height = image->height, .channels = 3};
    linear.floats = allocate(image_sample_count(&linear), sizeof *linear.floats);
    if (!linear.floats) return NO_MEMORY(error);
    PARALLEL
    for (int y = 0; y < image->height; y++) {
        float *row = panorama_row(&linear, y);
        for (int i = 0; i < 3 * image->width; i++) {
            const double code = image->codes[image_index(image, i / 3, y, i % 3)];
            row[i] = (float)srgb_to_linear(code / UINT16_MAX);
        }
    }
    image_free(image);
    *image = linear;
    return MARBLER_OK;
}

marbler_status panorama_linearize(Image *image, marbler_error *error) {
    if (image->codes) return decode_srgb(image, error);
    const size_t count = image_sample_count(image);
    for (size_t i = 0; i < count; i++) {
        if (image->floats[i] > MAX_RADIANCE) image->floats[i] = MAX_RADIANCE;
    }
    return MARBLER_OK;
}

/* The stretch of source texels that a resized texel averages. A whole number of resized texels
 * long, it covers every source texel equally. When the image grows it is about one source texel
 * long, and sliding such a box over texels is linear interpolation. */
typedef struct {
    double from, to;
    int first, end;
} Footprint;

static double reach_for(double ratio) { return ratio * fmax(round(1 / ratio), 1) / 2; }

static Footprint footprint_of(int texel, double ratio, double reach) {
    const double centre = (texel + 0.5) * ratio;
    const double from = centre - reach, to = centre + reach;
    return (Footprint){from, to, (int)(from + 1) - 1, (int)to + ((int)to < to)};
}

static double share_of(const Footprint *footprint, int texel) {
    const double overlap =
        clamp(footprint->to - texel, 0, 1) - clamp(footprint->from - texel, 0, 1);
    return overlap / (footprint->to - footprint->from);
}

static void add_row(float *sum, int width, const float *source, int source_width, double weight) {
    const double ratio = (double)source_width / width, reach = reach_for(ratio);
    for (int x = 0; x < width; x++, sum += 3) {
        const Footprint columns = footprint_of(x, ratio, reach);
        for (int column = columns.first; column < columns.end; column++) {
            const int wrapped = column < 0 ? source_width - 1 : column < source_width ? column : 0;
            const float share = (float)(weight * share_of(&columns, column));
            for (int c = 0; c < 3; c++) sum[c] += share * source[3 * wrapped + c];
        }
    }
}

static double row_weight(const Image *source, const Footprint *rows, int row, bool shrinking) {
    return share_of(rows, row) * (shrinking ? cos(row_latitude(row, source->height)) : 1);
}

void panorama_add(Image *sum, const Image *source) {
    const double ratio = (double)source->height / sum->height;
    PARALLEL
    for (int y = 0; y < sum->height; y++) {
        const Footprint rows = footprint_of(y, ratio, reach_for(ratio));
        double total = 0;
        for (int row = rows.first; row < rows.end; row++) {
            total += row_weight(source, &rows, row, ratio > 1);
        }
        for (int row = rows.first; row < rows.end; row++) {
            add_row(panorama_row(sum, y), sum->width,
                    panorama_row(source, clamp_int(row, 0, source->height - 1)), source->width,
                    row_weight(source, &rows, row, ratio > 1) / total);
        }
    }
}
