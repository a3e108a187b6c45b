/* Resizes with a separable filter: a tent to shrink, and linear interpolation to grow. Every source
 * texel gets the same total weight, so the image's energy is kept. */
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

/* The integral up to `at` of a filter that spans -1 to 1. */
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
    filter->taps = 1;
    for (int i = 0; i < size; i++) {
        const double centre = (i + 0.5) * ratio;
        filter->taps = max_int(filter->taps, (int)(ceil(centre + reach) - floor(centre - reach)));
    }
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
    bool wraps, wraps_down, weighs_area;
} Resampler;

/* Source rows are added to a line this many at a time, which spares most passes over the line. */
enum { ROWS_AT_ONCE = 4 };

/* Past its `count`, a group has row 0 with no weight. */
typedef struct {
    int count;
    int rows[ROWS_AT_ONCE];
    float weights[ROWS_AT_ONCE];
} RowGroup;

/* Inline, so that the compiler can specialise it for a constant `count` and vectorise it. */
static inline void add_float_rows(float *restrict line, const Image *source, RowGroup group,
                                  int count) {
    const float *rows[ROWS_AT_ONCE];
    for (int k = 0; k < count; k++)
        rows[k] = source->floats + image_index(source, 0, group.rows[k], 0);
    for (int i = 0; i < source->channels * source->width; i++) {
        for (int k = 0; k < count; k++) line[i] += group.weights[k] * rows[k][i];
    }
}

static void add_decoded_row(float *restrict line, const Resampler *resampler, int y, float weight) {
    const Image *source = resampler->source;
    for (int x = 0; x < source->width; x++) {
        for (int c = 0; c < resampler->channels; c++) {
            const size_t i = image_index(source, x, y, c);
            *line++ += weight *
                       (source->floats ? source->floats[i] : resampler->decoded[source->codes[i]]);
        }
    }
}

static void add_rows(float *line, const Resampler *resampler, RowGroup group) {
    const Image *source = resampler->source;
    if (!source->floats || source->channels != resampler->channels) {
        for (int k = 0; k < group.count; k++)
            add_decoded_row(line, resampler, group.rows[k], group.weights[k]);
    } else if (group.count > 2) {
        add_float_rows(line, source, group, ROWS_AT_ONCE);
    } else {
        add_float_rows(line, source, group, 2);
    }
}

static void blend_rows(float *line, const Resampler *resampler, int y) {
    const Image *source = resampler->source;
    const Filter *rows = &resampler->rows;
    double total = 0;
    for (int tap = 0; tap < rows->taps; tap++)
        total += row_weight(source, rows, y, tap, resampler->weighs_area);
    memset(line, 0, (size_t)resampler->channels * (size_t)source->width * sizeof *line);
    for (int tap = 0; tap < rows->taps;) {
        RowGroup group = {.count = min_int(ROWS_AT_ONCE, rows->taps - tap)};
        for (int k = 0; k < group.count; k++, tap++) {
            const int row = rows->firsts[y] + tap, height = source->height;
            group.rows[k] = resampler->wraps_down ? (row % height + height) % height
                                                  : clamp_int(row, 0, height - 1);
            group.weights[k] =
                (float)(row_weight(source, rows, y, tap, resampler->weighs_area) / total);
        }
        add_rows(line, resampler, group);
    }
}

/* Fills the texels that a filter reaches past each end of a line. */
static void fill_margins(float *line, const Resampler *resampler) {
    const int width = resampler->source->width, channels = resampler->channels;
    for (int past = 1; past <= resampler->columns.taps; past++) {
        const int before = resampler->wraps ? width - 1 - (past - 1) % width : 0;
        for (int c = 0; c < channels; c++) {
            line[c - past * channels] = line[before * channels + c];
            line[(width - 1 + past) * channels + c] = line[(width - 1 - before) * channels + c];
        }
    }
}

/* Four floats: a texel's channels, and then spare lanes, which the next texel overwrites. */
typedef float Quad __attribute__((vector_size(4 * sizeof(float))));

/* Inline, so that the compiler can specialise it for constant `channels` and `taps`. */
static inline void blend_columns(float *resized, int width, const float *line,
                                 const Filter *columns, int channels, int taps) {
    const float *weight = columns->weights;
    const int *firsts = columns->firsts;
    for (int x = 0; x < width; x++, resized += channels) {
        const float *from = line + (ptrdiff_t)channels * firsts[x];
        Quad total = {0}, texel;
        for (int tap = 0; tap < taps; tap++, from += channels) {
            memcpy(&texel, from, sizeof texel);
            total += *weight++ * texel;
        }
        memcpy(resized, &total, sizeof total);
    }
}

/* Whether the result takes the place of what the target image held, or is added to it. */
typedef enum { REPLACE, ADD } Combination;

/* `line` has room for a source row with its margins, and `resized` for a target row and a Quad. */
static void resample_row(Image *target, Combination combination, float *line, float *resized,
                         const Resampler *resampler, int y) {
    const Filter *columns = &resampler->columns;
    blend_rows(line, resampler, y);
    fill_margins(line, resampler);
    if (target->channels == 1) {
        blend_columns(resized, target->width, line, columns, 1, columns->taps);
    } else if (columns->taps == 2) {
        blend_columns(resized, target->width, line, columns, 3, 2);
    } else if (columns->taps == 4) {
        blend_columns(resized, target->width, line, columns, 3, 4);
    } else {
        blend_columns(resized, target->width, line, columns, 3, columns->taps);
    }
    float *row = target->floats + image_index(target, 0, y, 0);
    const int length = target->channels * target->width;
    for (int i = 0; i < length; i++) row[i] = combination == ADD ? row[i] + resized[i] : resized[i];
}

/* The curve is exact at each 8-bit code, and straight between them to within 6e-6. */
static float *decoding_table(bool is_srgb) {
    enum { STEP = UINT16_MAX / UINT8_MAX };
    float *table = allocate(UINT16_MAX + STEP, sizeof *table), low = 0;
    for (int byte = 0; table && byte <= UINT8_MAX; byte++) {
        const double next = (byte + 1.0) / UINT8_MAX;
        const float high = (float)(is_srgb ? srgb_to_linear(next) : next);
        for (int i = 0; i < STEP; i++)
            table[byte * STEP + i] = low + (high - low) * ((float)i / STEP);
        low = high;
    }
    return table;
}

static marbler_status resample(Image *target, Combination combination, const Image *source,
                               int flags, marbler_error *error) {
    float *decoded = source->codes ? decoding_table(flags & RESAMPLE_SRGB) : NULL;
    const bool is_sphere = !(flags & RESAMPLE_FLAT), tiles = flags & RESAMPLE_TILING;
    Resampler resampler = {source,
                           decoded,
                           target->channels,
                           .wraps = is_sphere || tiles,
                           .wraps_down = tiles,
                           .weighs_area = is_sphere && source->height > target->height};
    const bool has_filters = (decoded || source->floats) &&
                             filter_create(&resampler.rows, target->height, source->height) &&
                             filter_create(&resampler.columns, target->width, source->width);
    const size_t margin = 4 * (size_t)(resampler.columns.taps + 1),
                 line_length = (size_t)target->channels * (size_t)source->width + 2 * margin,
                 length = line_length + (size_t)target->channels * (size_t)target->width + margin;
    float *lines =
        has_filters ? calloc((size_t)omp_get_num_threads() * length, sizeof *lines) : NULL;
    const bool has_room = lines;
    if (has_room) {
        PARALLEL
        for (int y = 0; y < target->height; y++) {
            float *own = lines + (size_t)omp_get_thread_num() * length;
            resample_row(target, combination, own + margin, own + line_length, &resampler, y);
        }
    }
    filter_free(&resampler.rows);
    filter_free(&resampler.columns);
    free(lines);
    free(decoded);
    return has_room ? MARBLER_OK : NO_MEMORY(error);
}

marbler_status image_add_resampled(Image *sum, const Image *source, int flags,
                                   marbler_error *error) {
    return resample(sum, ADD, source, flags, error);
}

marbler_status image_resampled(Image *copy, const Image *source, int width, int height, int flags,
                               marbler_error *error) {
    *copy = (Image){.width = width, .height = height, .channels = source->channels};
    TRY(image_make_unset_floats(copy, error));
    return resample(copy, REPLACE, source, flags, error);
}

marbler_status image_resize(Image *image, int width, int height, int flags, marbler_error *error) {
    Image source = *image;
    const marbler_status status = image_resampled(image, &source, width, height, flags, error);
    image_free(&source);
    return status;
}
