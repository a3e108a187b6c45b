#include "render/film/defocus.h"

#include "base/memory.h"
#include "base/tasks.h"

#include <stdlib.h>

/* A tile is this many pixels wide for each so many rows of the picture. */
enum { TILE_SIDE = 128, ROWS_A_TILE_SIDE = 1200 };

/* A disc is at least this many of its grid's texels in radius, so that it looks round. */
#define LEAST_DISC 3.0

marbler_status defocus_start(Defocus *defocus, Size size, double spread, double focus,
                             marbler_error *error) {
    *defocus = (Defocus){
        size, (float)(spread / focus), (float)focus,
        .texels = allocate((size_t)size.width * (size_t)size.height, sizeof(DefocusTexel))};
    defocus->slices =
        calloc(defocus_cell(defocus, size.width - 1, size.height - 1) + 1, sizeof(uint64_t));
    return defocus->texels && defocus->slices ? MARBLER_OK : NO_MEMORY(error);
}

void defocus_free(Defocus *defocus) {
    free(defocus->texels);
    free(defocus->slices);
    *defocus = (Defocus){0};
}

/* The way to a coarse grid and back blurs as much as a disc of one texel's radius. */
static DepthSlice slice_numbered(int number) {
    const int out = abs(number);
    const double pixels =
        out <= EVEN_SLICES ? out : EVEN_SLICES * exp2((double)(out - EVEN_SLICES) * SLICE_OCTAVES);
    DepthSlice slice = {number, .shift = max_int(ilogb(pixels / LEAST_DISC + 1e-3), 0)};
    const double radius = sqrt(square(ldexp(pixels, -slice.shift)) - (slice.shift > 0));
    slice.reach = (int)ceil(radius - 0.5);
    double sum = 0;
    for (int turn = 0; turn < 2; turn++) {
        for (int y = -slice.reach; y <= slice.reach; y++) {
            for (int x = -slice.reach; x <= slice.reach; x++) {
                const double weight = clamp(radius + 0.5 - length_of(x, y), 0, 1);
                if (turn == 0) sum += weight;
                if (turn == 1) slice.disc[y + slice.reach][x + slice.reach] = (float)(weight / sum);
            }
        }
    }
    return slice;
}

static Box box_grown(Box inner, int pixels, Box within) {
    return (Box){
        extent_within((Extent){inner.columns.begin - pixels, inner.columns.end + pixels},
                      within.columns),
        extent_within((Extent){inner.rows.begin - pixels, inner.rows.end + pixels}, within.rows)};
}

/* Round the cells of a box that have any of a slice. */
static Box box_of_slice(const Defocus *defocus, Box box, int number) {
    Box found = {{0, 0}, {0, 0}};
    for (int y = box.rows.begin / DEFOCUS_CELL * DEFOCUS_CELL; y < box.rows.end;
         y += DEFOCUS_CELL) {
        for (int x = box.columns.begin / DEFOCUS_CELL * DEFOCUS_CELL; x < box.columns.end;
             x += DEFOCUS_CELL) {
            if (defocus->slices[defocus_cell(defocus, x, y)] >> (number + MOST_SLICE) & 1)
                found = box_union(found, (Box){{x, x + DEFOCUS_CELL}, {y, y + DEFOCUS_CELL}});
        }
    }
    return box_grown(found, 0, box);
}

/* A bit for each slice that the picture has, and those slices. */
typedef struct {
    uint64_t used;
    DepthSlice slices[2 * MOST_SLICE + 1];
} DepthSlices;

static bool blur_tile(DefocusTexel *blurred, const Defocus *defocus, const DepthSlices *slices,
                      Box tile, int side, const Context *context) {
    const Box picture = {{0, defocus->size.width}, {0, defocus->size.height}};
    DefocusTexel *scratch = allocate((size_t)(side + 4) * (size_t)(side + 4), sizeof *scratch);
    if (!scratch) return false;
    timer_start(context);
    for (int y = tile.rows.begin; y < tile.rows.end; y++)
        memset(blurred + (ptrdiff_t)y * defocus->size.width + tile.columns.begin, 0,
               (size_t)(tile.columns.end - tile.columns.begin) * sizeof *blurred);
    for (int i = 0; i <= 2 * MOST_SLICE && !context->is_cancelled; i++) {
        if (!(slices->used >> i & 1)) continue;
        const DepthSlice *slice = &slices->slices[i];
        const int reach = (slice->reach + 2 * (slice->shift > 0)) << slice->shift;
        const Box from = box_of_slice(defocus, box_grown(tile, reach, picture), slice->number);
        if (boxes_meet(from, picture))
            RUN_KERNEL(context->isa, lay_slice, blurred, scratch, defocus, slice, from,
                       box_grown(from, reach, tile));
    }
    timer_lap(context, TIMER_FILM);
    free(scratch);
    return true;
}

marbler_status defocus_blur(Defocus *defocus, const Context *context, marbler_error *error) {
    const Size size = defocus->size;
    TRY(context_check(context, error));
    DepthSlices slices = {0};
    for (size_t i = 0; i <= defocus_cell(defocus, size.width - 1, size.height - 1); i++)
        slices.used |= defocus->slices[i];
    for (int i = 0; i <= 2 * MOST_SLICE; i++) {
        if (slices.used >> i & 1) slices.slices[i] = slice_numbered(i - MOST_SLICE);
    }

    DefocusTexel *blurred = allocate((size_t)size.width * (size_t)size.height, sizeof *blurred);
    if (!blurred) return NO_MEMORY(error);
    const int side = TILE_SIDE * divide_up(size.height, ROWS_A_TILE_SIDE),
              across = divide_up(size.width, side);
    atomic_bool failed = false;
    PARALLEL
    for (int i = 0; i < across * divide_up(size.height, side); i++) {
        const int left = i % across * side, top = i / across * side;
        const Box tile = {{left, min_int(left + side, size.width)},
                          {top, min_int(top + side, size.height)}};
        if (!blur_tile(blurred, defocus, &slices, tile, side, context)) failed = true;
    }
    free(defocus->texels);
    defocus->texels = blurred;
    return failed ? NO_MEMORY(error) : context_check(context, error);
}

/* What the slices have left uncovered lay hidden from the sharp picture, and is taken to be like
 * the rest. */
void defocus_read(Channels *sums, const Defocus *defocus, float gain, const Pixels *pixels) {
    for (int i = 0; i < divide_up(pixels->count, MAX_LANES) * MAX_LANES; i++) {
        const float *planes =
            defocus->texels[(ptrdiff_t)pixels->y[i] * defocus->size.width + (ptrdiff_t)pixels->x[i]]
                .planes;
        const float scale = gain / (planes[CHANNEL_PLANES - 1] + 1e-30F);
        for (int plane = 0; plane < CHANNEL_PLANES; plane++)
            sums->planes[plane][i] = planes[plane] * scale;
    }
}
