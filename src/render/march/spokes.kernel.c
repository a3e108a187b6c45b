#include "render/march/spokes.h"

#include "image/map_simd.h"
#include "render/march/grid_simd.h"
#include "render/march/tally_simd.h"
#include "render/span_simd.h"

SIMD void note_step(StepNote *note, ptrdiff_t stride, int count, vvec3 point, Step step) {
    for (int lane = 0; lane < count; lane++, note += stride) {
        *note = (StepNote){point.x[lane], point.z[lane], step.cutoff[lane], step.bits[lane],
                           .color = {{step.color.x[lane], step.color.y[lane], step.color.z[lane]}}};
    }
}

void KERNEL(note_steps)(StepNote *notes, const Cloud *cloud, const RingRays *rays, int count) {
    const SpokePlane plane = {v3_splat((Vec3){1, 0, 0}), v3_splat((Vec3){0, 0, 1})};
    const ptrdiff_t stride = total_steps(cloud);
    for (int lane = 0; lane < count; lane += LANES) {
        StepNote *note = notes + lane * stride;
        Walk walk = walk_of_rings(cloud, &plane, rays, lane);
        for (int chord = 0; chord < chord_count(cloud->style);
             chord++, walk = walk_on(cloud, walk)) {
            const float per_step = 1 / (float)chord_steps(cloud, chord);
            for (int step = 0; step < chord_steps(cloud, chord); step++, note++) {
                note_step(note, stride, min_int(LANES, count - lane),
                          step_point(cloud->style, &walk, step, per_step),
                          step_of(cloud, cloud->style, &walk, step, per_step));
            }
        }
    }
}

SIMD vfloat read_table(const vfloat *table, const Tap *tap) {
    const vfloat *before = table + (ptrdiff_t)tap->entries[0] * WIDE,
                 *after = table + (ptrdiff_t)tap->entries[1] * WIDE;
    return (before[0] * tap->weights[0][0] + before[WIDE] * tap->weights[0][1]) +
           (after[0] * tap->weights[1][0] + after[WIDE] * tap->weights[1][1]);
}

static void march_mist(uint16_t *sheet, const SpokePlan *plan, const Cloud *cloud,
                       const vfloat *table) {
    const Tap *tap = plan->taps;
    for (int ring = 0; ring <= plan->grid.rings; ring++, sheet += plan->row_words) {
        vfloat sums[WIDE] = {0};
        for (int step = 0; step < cloud->steps; step++, tap++) {
            for (int i = 0; i < WIDE; i++)
                sums[i] += fill_of(cloud, read_table(table + i, tap), classic_cutoff(cloud, step));
        }
        for (ptrdiff_t i = 0; i < WIDE; i++)
            vstore_unorm16(sheet + i * LANES, sums[i] / (float)cloud->steps);
    }
}

/* The steps of a batch that have cloud on some spoke. The others add nothing, except to a solid. */
typedef struct {
    const StepNote *notes[BATCH];
    vfloat amounts[BATCH][WIDE];
    int count;
} Cloudy;

/* A fan's vectors take each step together, so that its tap and note are read once. */
SIMD void find_cloudy(Cloudy *cloudy, const Cloud *cloud, Style style,
                      const vfloat *const tables[2], const Tap *taps, const StepNote *notes,
                      int count) {
    int found = 0;
    for (int i = 0; i < count; i++) {
        const vfloat *table = tables[notes[i].radial < 0];
        vfloat most = vsplat(0);
        for (int k = 0; k < WIDE; k++) {
            const vfloat fill =
                fill_of(cloud, read_table(table + k, &taps[i]), vsplat(notes[i].cutoff));
            cloudy->amounts[found][k] = fill;
            most = k == 0 ? fill : vmax(most, fill);
        }
        cloudy->notes[found] = &notes[i];
        found += style == STYLE_SOLID || vany(vless(vsplat(0), most));
    }
    cloudy->count = found;
}

SIMD void march_batch(Tally tallies[WIDE], const Cloud *cloud, Style style,
                      const vfloat *const tables[2], const Tap *taps, const StepNote *notes,
                      int count) {
    Cloudy cloudy;
    find_cloudy(&cloudy, cloud, style, tables, taps, notes, count);
    for (int i = 0; style == STYLE_GLASS && i < cloudy.count; i++) {
        const float bits = cloudy.notes[i]->bits;
        for (vfloat *amount = cloudy.amounts[i]; amount < cloudy.amounts[i] + WIDE; amount++)
            *amount = bits > -0.5F ? -vexp2m1_small(*amount * bits)
                                   : amount_of(style, *amount, vsplat(bits));
    }
    for (int i = 0; i < cloudy.count; i++) {
        const StepNote *note = cloudy.notes[i];
        for (int k = 0; k < WIDE; k++) {
            const vfloat level = cloud->light.is_on
                                     ? read_table(tables[note->radial < 0] + k, &note->light)
                                     : vsplat(0);
            tally_step(&tallies[k], cloud, style, cloudy.amounts[i][k], v3_color(note->color),
                       level);
        }
    }
}

SIMD bool all_are_dark(const Tally tallies[WIDE], Style style) {
    bool is_dark = true;
    for (int k = 0; k < WIDE; k++) is_dark &= tally_is_dark(&tallies[k], style);
    return is_dark;
}

SIMD void march_ring(vfloat planes[WIDE][MAX_PLANES], const SpokePlan *plan, const Cloud *cloud,
                     Style style, const vfloat *const tables[2], int ring) {
    Tally tallies[WIDE];
    for (int k = 0; k < WIDE; k++) tallies[k] = tally_start();
    for (int chord = 0, end = ring * total_steps(cloud); chord < chord_count(style); chord++) {
        int at = end;
        for (end += chord_steps(cloud, chord); at < end && !all_are_dark(tallies, style);
             at += BATCH)
            march_batch(tallies, cloud, style, tables, plan->taps + at, plan->notes + at,
                        min_int(BATCH, end - at));
        for (int k = 0; k < WIDE; k++) tally_end_chord(planes[k], tallies[k], cloud, style, chord);
    }
}

void KERNEL(march_fan)(uint16_t *sheet, const SpokePlan *plan, const Cloud *cloud,
                       const float *table, const float *opposite) {
    const vfloat *const tables[] = {(const vfloat *)table, (const vfloat *)opposite};
    if (is_plain_mist(cloud)) {
        march_mist(sheet, plan, cloud, tables[0]);
        return;
    }
    vfloat planes[WIDE][MAX_PLANES] = {0};
    for (int ring = 0; ring <= plan->grid.rings; ring++, sheet += plan->row_words) {
        if (cloud->style == STYLE_GLASS) { /* a copy of its own, without the others' branches */
            march_ring(planes, plan, cloud, STYLE_GLASS, tables, ring);
        } else {
            march_ring(planes, plan, cloud, cloud->style, tables, ring);
        }
        for (int plane = 0; plane < plane_count(cloud); plane++) {
            for (size_t k = 0; k < WIDE; k++)
                vstore_unorm16(sheet + (size_t)plane * plane_words(plan) + k * LANES,
                               vsaturate(planes[k][plane]));
        }
    }
}

void KERNEL(read_sheet)(Volume *restrict volume, int planes, const uint16_t *sheet,
                        const SpokePlan *plan, const Hits *hits, Samples samples) {
    const Grid grid = plan->grid;
    Cell cells[SPAN / LANES];
    for (int i = 0; i < samples.count; i += LANES) {
        const vfloat turns = vatan2_turns(vsplat(samples.y), samples_x(samples, i)) + 0.5F;
        const vfloat ring = RING_OF(vload(hits->sin_incidence + i), vload(hits->cos_incidence + i));
        const vfloat row = (ring - (float)grid.core) * plan->rings_per_unit;
        find_cell(&cells[i / LANES], turns * (float)grid.spokes, vclamp(row, 0, (float)grid.rings),
                  1, plan->row_words);
    }
    for (int plane = 0; plane < planes; plane++, sheet += plane_words(plan)) {
        for (int i = 0; i < samples.count; i += LANES)
            vstore(volume->planes[plane] + i,
                   blend_words(sheet, plan->row_words, &cells[i / LANES]) * (1.0F / UINT16_MAX));
    }
}
