#include "render/film/defocus.h"

#include "base/maths_simd.h"

/* No blur has a larger radius, as a share of the picture's height. */
#define MOST_RADIUS 0.06F

/* The sharp picture lacks what lies behind a near marble, so the inner half of its soft edge has
 * nothing to show. Its slices are made this much denser, which leaves only the outer half. */
#define NEAR_DENSITY 2.0F

enum { LAST = CHANNEL_PLANES - 1 };

typedef float Planes __attribute__((vector_size(sizeof(DefocusTexel)), aligned(4), may_alias));

#define PLANES_OF(texel) (*(Planes *)(texel).planes)

/* Below one pixel, a share of the next slice blurs as much as that share's root in radius. */
SIMD vfloat slice_at(const Defocus *defocus, vfloat depth) {
    const vfloat radius = defocus->far_radius * (1 - defocus->focus / vmax(depth, vsplat(1e-6F))),
                 out = vmin(vabs(radius), vsplat(MOST_RADIUS * (float)defocus->size.height));
    const vfloat wide =
        EVEN_SLICES + vlog2(out * (1.0F / EVEN_SLICES) + 1e-9F) * (1 / SLICE_OCTAVES);
    return vflip_sign(vselect(vless(out, vsplat(EVEN_SLICES)), vmin(out * out, out), wide),
                      (vuint)radius);
}

void KERNEL(store_sharp)(const Defocus *defocus, const Channels *sums, float gain,
                         const float *depths, const Pixels *pixels) {
    float slices[SPAN];
    for (int i = 0; i < pixels->count; i += LANES)
        vstore(slices + i, slice_at(defocus, vload(depths + i)));
    for (int i = 0; i < pixels->count; i++) {
        const int x = (int)pixels->x[i], y = (int)pixels->y[i];
        float *planes = defocus->texels[(ptrdiff_t)y * defocus->size.width + x].planes;
        for (int plane = 0; plane < LAST; plane++) planes[plane] = sums->planes[plane][i] * gain;
        planes[LAST] = slices[i];
        defocus->slices[defocus_cell(defocus, x, y)] |= 3ULL << (int)(slices[i] + MOST_SLICE);
    }
}

/* Part of a slice's grid. */
typedef struct {
    DefocusTexel *texels;
    Box box;
} SliceWindow;

SIMD DefocusTexel *window_at(const SliceWindow *window, int x, int y) {
    const Extent columns = window->box.columns;
    return window->texels +
           (ptrdiff_t)(y - window->box.rows.begin) * (columns.end - columns.begin) +
           (x - columns.begin);
}

/* A pixel is shared between the two slices that it lies between. False if none is in this one. */
SIMD bool gather_texel(Planes *sum, const Defocus *defocus, const DepthSlice *slice, Box pixels) {
    *sum = (Planes){0};
    for (int y = pixels.rows.begin; y < pixels.rows.end; y++) {
        DefocusTexel *row = defocus->texels + (ptrdiff_t)y * defocus->size.width;
        for (int x = pixels.columns.begin; x < pixels.columns.end; x++) {
            const float share = 1 - fabsf(row[x].planes[LAST] - (float)slice->number);
            if (share <= 0) continue;
            Planes own = PLANES_OF(row[x]);
            own[LAST] = 1;
            *sum += own * share;
        }
    }
    return (*sum)[LAST] > 0;
}

SIMD void splat(const SliceWindow *window, const DepthSlice *slice, const Planes *texel, int x,
                int y) {
    const int reach = slice->reach;
    const Extent columns = extent_within((Extent){x - reach, x + reach + 1}, window->box.columns),
                 rows = extent_within((Extent){y - reach, y + reach + 1}, window->box.rows);
    for (int row = rows.begin; row < rows.end; row++) {
        DefocusTexel *to = window_at(window, columns.begin, row);
        const float *weights = slice->disc[row - y + reach];
        for (int column = columns.begin; column < columns.end; column++, to++)
            PLANES_OF(*to) += *texel * weights[column - x + reach];
    }
}

SIMD Extent in_texels(Extent pixels, int shift, int border) {
    return (Extent){(pixels.begin >> shift) - border, ((pixels.end - 1) >> shift) + 1 + border};
}

SIMD Extent in_pixels(int texel, int shift, Extent within) {
    return extent_within((Extent){texel << shift, (texel + 1) << shift}, within);
}

SIMD void lay_under(DefocusTexel *blurred, const Planes *layer, float density, float per_pixel) {
    const float cover = (*layer)[LAST], room = 1 - blurred->planes[LAST];
    if (cover <= 0 || room <= 0) return;
    PLANES_OF(*blurred) +=
        *layer * (cover * per_pixel * density <= room ? per_pixel * density : room / cover);
}

void KERNEL(lay_slice)(DefocusTexel *blurred, DefocusTexel *scratch, const Defocus *defocus,
                       const DepthSlice *slice, Box from, Box to) {
    const int shift = slice->shift;
    const SliceWindow window = {scratch,
                                {in_texels(to.columns, shift, 1), in_texels(to.rows, shift, 1)}};
    memset(scratch, 0,
           (size_t)(window_at(&window, window.box.columns.begin, window.box.rows.end) - scratch) *
               sizeof *scratch);
    const Box sources = {in_texels(from.columns, shift, 0), in_texels(from.rows, shift, 0)};
    for (int y = sources.rows.begin; y < sources.rows.end; y++) {
        for (int x = sources.columns.begin; x < sources.columns.end; x++) {
            Planes texel;
            if (gather_texel(
                    &texel, defocus, slice,
                    (Box){in_pixels(x, shift, from.columns), in_pixels(y, shift, from.rows)}))
                splat(&window, slice, &texel, x, y);
        }
    }

    const float step = 1 / (float)(1 << shift), density = slice->number < -1 ? NEAR_DENSITY : 1;
    for (int y = to.rows.begin; y < to.rows.end; y++) {
        DefocusTexel *out = blurred + (ptrdiff_t)y * defocus->size.width + to.columns.begin;
        const float v = ((float)y + 0.5F) * step + 0.5F, down = v - (float)(int)v;
        for (int x = to.columns.begin; x < to.columns.end; x++, out++) {
            const float u = ((float)x + 0.5F) * step + 0.5F, right = u - (float)(int)u;
            DefocusTexel *top = window_at(&window, (int)u - 1, (int)v - 1);
            Planes layer = PLANES_OF(*top);
            if (shift > 0) {
                DefocusTexel *bottom = window_at(&window, (int)u - 1, (int)v);
                layer = (layer * (1 - right) + PLANES_OF(top[1]) * right) * (1 - down) +
                        (PLANES_OF(*bottom) * (1 - right) + PLANES_OF(bottom[1]) * right) * down;
            }
            lay_under(out, &layer, density, step * step);
        }
    }
}
