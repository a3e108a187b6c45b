#include "light/resample.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/tasks.h"
#include "light/panorama.h"

#include <stdlib.h>
#include <string.h>

/* For each texel along a resized axis, its weights for the source's texels from `firsts[i]` on. */
typedef struct {
    int taps;
    int *firsts;
    float *weights;
} Filter;

/* How much of a filter lies before `at`, where it spans -1 to 1. */
static double box_before(double at) { return clamp((at + 1) / 2, 0, 1); }

static double tent_before(double at) {
    const double beyond = square(1 - fmin(fabs(at), 1)) / 2;
    return at < 0 ? beyond : 1 - beyond;
}

/* Filters that are a whole number of resized texels long cover every source texel equally. Growing
 * slides a box about one source texel long, which is linear interpolation. Shrinking by a box would
 * snap a sun to the centre of a large texel, so it takes a tent. */
static bool filter_create(Filter *filter, int size, int source_size) {
    const double ratio = (double)source_size / size;
    const bool shrinks = ratio >= 2;
    const double reach = shrinks ? ratio : ratio * fmax(round(1 / ratio), 1) / 2;
    double (*const before)(double) = shrinks ? tent_before : box_before;
    filter->taps = (int)ceil(2 * reach) + 1;
    filter->firsts = allocate((size_t)size, sizeof *filter->firsts);
    filter->weights = allocate((size_t)size * (size_t)filter->taps, sizeof *filter->weights);
    if (!filter->firsts || !filter->weights) return false;
    float *weight = filter->weights;
    for (int i = 0; i < size; i++) {
        const double centre = (i + 0.5) * ratio;
        filter->firsts[i] = (int)floor(centre - reach);
        for (int tap = 0; tap < filter->taps; tap++) {
            const double from = filter->firsts[i] + tap - centre;
            *weight++ = (float)(before((from + 1) / reach) - before(from / reach));
        }
    }
    return true;
}

static void filter_free(Filter *filter) {
    free(filter->firsts);
    free(filter->weights);
}

/* Rows near a pole stand for less of the sphere, and count for less in an average. */
static double row_weight(const Image *source, const Filter *rows, int y, int tap, bool shrinks) {
    const int row = rows->firsts[y] + tap;
    const double area = shrinks ? fabs(cos(row_latitude(row, source->height))) : 1;
    return rows->weights[y * rows->taps + tap] * area;
}

static void blend_rows(float *restrict line, const Image *source, const Filter *rows, int y,
                       bool shrinks) {
    const size_t length = 3 * (size_t)source->width;
    double total = 0;
    for (int tap = 0; tap < rows->taps; tap++) total += row_weight(source, rows, y, tap, shrinks);
    memset(line, 0, length * sizeof *line);
    for (int tap = 0; tap < rows->taps; tap++) {
        const float weight = (float)(row_weight(source, rows, y, tap, shrinks) / total);
        const float *row =
            panorama_row(source, clamp_int(rows->firsts[y] + tap, 0, source->height - 1));
        for (size_t i = 0; i < length; i++) line[i] += weight * row[i];
    }
}

static void add_columns(float *sum, int width, const float *line, int source_width,
                        const Filter *columns) {
    const float *weight = columns->weights;
    for (int x = 0; x < width; x++, sum += 3) {
        float rgb[] = {sum[0], sum[1], sum[2]};
        int column =
            columns->firsts[x] < 0 ? columns->firsts[x] + source_width : columns->firsts[x];
        for (int tap = 0; tap < columns->taps; tap++, weight++) {
            for (int c = 0; c < 3; c++) rgb[c] += *weight * line[3 * column + c];
            column = column + 1 < source_width ? column + 1 : 0;
        }
        memcpy(sum, rgb, sizeof rgb);
    }
}

marbler_status panorama_add(Image *sum, const Image *source, marbler_error *error) {
    Filter rows = {0}, columns = {0};
    const size_t length = 3 * (size_t)source->width;
    float *lines = allocate((size_t)omp_get_num_threads() * length, sizeof *lines);
    const bool has_room = lines && filter_create(&rows, sum->height, source->height) &&
                          filter_create(&columns, sum->width, source->width);
    if (has_room) {
        PARALLEL
        for (int y = 0; y < sum->height; y++) {
            float *line = lines + (size_t)omp_get_thread_num() * length;
            blend_rows(line, source, &rows, y, source->height > sum->height);
            add_columns(panorama_row(sum, y), sum->width, line, source->width, &columns);
        }
    }
    filter_free(&rows);
    filter_free(&columns);
    free(lines);
    return has_room ? MARBLER_OK : NO_MEMORY(error);
}
