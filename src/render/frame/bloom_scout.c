/* Bounds the brightness of bloom's samples by that of a coarser look. See bloom_scout.h. */
#include "render/frame/bloom_scout.h"

/* Bloom keeps (peak - threshold)^2 / peak of a sample. This solves for the peak that gives `kept`.
 */
static float peak_that_blooms(float kept, float threshold) {
    return threshold + kept / 2 + sqrtf(kept * (threshold + kept / 4));
}

marbler_status bloom_scout_create(BloomScout *scout, Size size, float threshold, float negligible,
                                  marbler_error *error) {
    *scout = (BloomScout){{size.width, size.height, .channels = 1},
                          threshold,
                          peak_that_blooms(negligible, threshold)};
    return image_make_floats(&scout->peaks, error);
}

void bloom_scout_free(BloomScout *scout) { image_free(&scout->peaks); }

void bloom_scout_record(BloomScout *scout, const Pixels *pixels, const Span3 *light) {
    for (int i = 0; i < pixels->count; i++)
        scout->peaks.floats[image_index(&scout->peaks, (int)pixels->x[i], (int)pixels->y[i], 0)] =
            light ? color_peak(span3_color(light, i)) : INFINITY;
}

/* A scout's sample is the mean of the finer ones that it covers. One of those is brightest when it
 * has all the light that the scout's sample has over its darkest neighbour. Beams overlap, so a
 * glint may also show in the next sample along. An even light has no such glint, and blooms as soon
 * as it passes the threshold. */
static bool may_bloom(const BloomScout *scout, int x, int y) {
    const Image *peaks = &scout->peaks;
    float least = INFINITY, most = 0;
    for (int row = max_int(y - 1, 0); row <= min_int(y + 1, peaks->height - 1); row++) {
        for (int column = max_int(x - 1, 0); column <= min_int(x + 1, peaks->width - 1); column++) {
            const float peak = peaks->floats[image_index(peaks, column, row, 0)];
            least = peak < least ? peak : least;
            most = peak > most ? peak : most;
        }
    }
    return most > scout->threshold ||
           least + (float)(SCOUT_SPACING * SCOUT_SPACING) * (most - least) > scout->faintest_glint;
}

void bloom_scout_choose(Batcher *batcher, const BloomScout *scout, Box box) {
    const int last = divide_up(box.columns.end, SCOUT_SPACING);
    for (int top = box.rows.begin; top < box.rows.end; top += SCOUT_SPACING) {
        for (int begin = box.columns.begin / SCOUT_SPACING, end = 0; begin < last;
             begin = end + 1) {
            for (end = begin; end < last && may_bloom(scout, end, top / SCOUT_SPACING);) end++;
            const Extent columns = {begin * SCOUT_SPACING,
                                    min_int(end * SCOUT_SPACING, box.columns.end)};
            for (int y = top; y < min_int(top + SCOUT_SPACING, box.rows.end); y++)
                batcher_add(batcher, y, columns, 1);
        }
    }
}
