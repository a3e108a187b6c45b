#include "image/resample.h"

#include "base/color.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/tasks.h"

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
static double row_weight(const Image *source, const Filter *rows, int y, int tap,
                         bool weighs_area) {
    const int row = rows->firsts[y] + tap;
    const double area = weighs_area ? fabs(cos(row_latitude(row, source->height))) : 1;
    return rows->weights[y * rows->taps + tap] * area;
}

typedef struct {
    const Image *source;
    const float *decoded; /* what each code stands for */
    int channels;
    Filter rows, columns;
    bool wraps, weighs_area;
} Resampler;

static void add_row(float *restrict line, const Resampler *resampler, int y, float weight) {
    const Image *source = resampler->source;
    const int channels = resampler->channels;
    if (source->floats && source->channels == channels) {
        const float *row = source->floats + image_index(source, 0, y, 0);
        for (int i = 0; i < channels * source->width; i++) line[i] += weight * row[i];
        return;
    }
    for (int x = 0; x < source->width; x++) {
        for (int c = 0; c < channels; c++) {
            const size_t i = image_index(source, x, y, c);
            *line++ += weight *
                       (source->floats ? source->floats[i] : resampler->decoded[source->codes[i]]);
        }
    }
}

static void blend_rows(float *line, const Resampler *resampler, int y) {
    const Image *source = resampler->source;
    const Filter *rows = &resampler->rows;
    double total = 0;
    for (int tap = 0; tap < rows->taps; tap++)
        total += row_weight(source, rows, y, tap, resampler->weighs_area);
    memset(line, 0, (size_t)resampler->channels * (size_t)source->width * sizeof *line);
    for (int tap = 0; tap < rows->taps; tap++) {
        const float weight =
            (float)(row_weight(source, rows, y, tap, resampler->weighs_area) / total);
        if (weight > 0)
            add_row(line, resampler, clamp_int(rows->firsts[y] + tap, 0, source->height - 1),
                    weight);
    }
}

/* Inline, so that the compiler sees the number of channels. */
static inline void add_columns(float *sum, int width, const float *line, const Resampler *resampler,
                               int channels) {
    const Filter *columns = &resampler->columns;
    const int source_width = resampler->source->width;
    const float *weight = columns->weights;
    for (int x = 0; x < width; x++, sum += channels) {
        float texel[3] = {0};
        for (int tap = 0; tap < columns->taps; tap++, weight++) {
            int column = columns->firsts[x] + tap;
            if (column < 0 || column >= source_width)
                column = resampler->wraps ? (column + 2 * source_width) % source_width
                                          : clamp_int(column, 0, source_width - 1);
            for (int c = 0; c < channels; c++) texel[c] += *weight * line[channels * column + c];
        }
        for (int c = 0; c < channels; c++) sum[c] += texel[c];
    }
}

static void resample_row(Image *sum, float *line, const Resampler *resampler, int y) {
    float *row = sum->floats + image_index(sum, 0, y, 0);
    blend_rows(line, resampler, y);
    if (sum->channels == 1) {
        add_columns(row, sum->width, line, resampler, 1);
    } else {
        add_columns(row, sum->width, line, resampler, 3);
    }
}

static float *decoding_table(bool is_srgb) {
    float *table = allocate(UINT16_MAX + 1, sizeof *table);
    for (int code = 0; table && code <= UINT16_MAX; code++) {
        const double value = (double)code / UINT16_MAX;
        table[code] = (float)(is_srgb ? srgb_to_linear(value) : value);
    }
    return table;
}

marbler_status image_add_resampled(Image *sum, const Image *source, int flags,
                                   marbler_error *error) {
    float *decoded = source->codes ? decoding_table(flags & RESAMPLE_SRGB) : NULL;
    const bool is_sphere = !(flags & RESAMPLE_FLAT);
    Resampler resampler = {source, decoded, sum->channels, .wraps = is_sphere,
                           .weighs_area = is_sphere && source->height > sum->height};
    const size_t length = (size_t)sum->channels * (size_t)source->width;
    float *lines = allocate((size_t)omp_get_num_threads() * length, sizeof *lines);
    const bool has_room = lines && (decoded || source->floats) &&
                          filter_create(&resampler.rows, sum->height, source->height) &&
                          filter_create(&resampler.columns, sum->width, source->width);
    if (has_room) {
        PARALLEL
        for (int y = 0; y < sum->height; y++)
            resample_row(sum, lines + (size_t)omp_get_thread_num() * length, &resampler, y);
    }
    filter_free(&resampler.rows);
    filter_free(&resampler.columns);
    free(lines);
    free(decoded);
    return has_room ? MARBLER_OK : NO_MEMORY(error);
}

marbler_status image_resampled(Image *copy, const Image *source, int width, int height, int flags,
                               marbler_error *error) {
    *copy = (Image){.width = width, .height = height, .channels = source->channels};
    TRY(image_make_floats(copy, error));
    return image_add_resampled(copy, source, flags, error);
}

marbler_status image_resize(Image *image, int width, int height, int flags, marbler_error *error) {
    Image source = *image;
    const marbler_status status = image_resampled(image, &source, width, height, flags, error);
    image_free(&source);
    return status;
}
