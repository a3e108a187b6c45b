/* Finds where the picture is too curved for adaptive shading to interpolate it. See lattice.h. */
#include "render/frame/lattice.h"

#include "base/maths_simd.h"

enum { ALPHA = 3 };

/* The sum of a value's alpha and its neighbours'. Where there is none, no error in colour shows. */
SIMD vfloat alpha_nearby(const Codes *above, const Codes *row, const Codes *below, int i) {
    const float *middle = row->planes[ALPHA] + i;
    return vload(middle - 1) + vload(middle) + vload(middle + 1) + vload(above->planes[ALPHA] + i) +
           vload(below->planes[ALPHA] + i);
}

void KERNEL(find_bends)(float *restrict bends, const Codes *above, const Codes *row,
                        const Codes *below, int planes, int count) {
    for (int i = 1; i <= count; i += LANES) {
        vfloat most = vsplat(0);
        for (int plane = 0; plane < planes; plane++) {
            const float *middle = row->planes[plane] + i;
            const vfloat twice = 2 * vload(middle),
                         across = vload(middle - 1) + vload(middle + 1) - twice,
                         down = vload(above->planes[plane] + i) + vload(below->planes[plane] + i) -
                                twice;
            most = vmax(most, vmax(vabs(across), vabs(down)));
        }
        if (planes > ALPHA)
            most =
                vwhere(vless(vsplat(0.5F / UINT8_MAX), alpha_nearby(above, row, below, i)), most);
        most = vselect(vless_int(vcount_from(i), count + 1), most, vsplat(0));
        vstore(bends + i, vload(bends + i) + most);
    }
}

void KERNEL(find_bent_cells)(uint64_t bits[SPAN / 64], const float *top, const float *bottom,
                             float most, int count) {
    memset(bits, 0, SPAN / 8);
    for (int i = 0; i < count; i += LANES) {
        const vfloat bend = vmax(vmax(vload(top + i), vload(top + i + 1)),
                                 vmax(vload(bottom + i), vload(bottom + i + 1)));
        bits[i / 64] |=
            (uint64_t)vbits(vboth(vless(vsplat(most), bend), vless_int(vcount_from(i), count)))
            << i % 64;
    }
}
