/* Marches probe rays directly, while imitating the interpolation of a coarse table along one
 * axis. */
#include "render/accel/spokes/probes.h"

#include "render/accel/spokes/grid_simd.h"
#include "render/film/srgb_simd.h"
#include "render/film/tone_maps_simd.h"
#include "render/interior/cloud/march_simd.h"

/* A Marcher for the table that is imitated. Its reader casts from the first member. */
typedef struct {
    Marcher marcher;
    SpokePlane plane;
    Coarseness coarseness;
} CoarseTable;

/* A read between two entries of a table depends on this many samples in a row, since each entry is
 * sharpened by its neighbours. The read lies `past` of the way from sample 1 to sample 2. */
enum { SAMPLES_A_READ = 4 };
typedef struct {
    vvec3 places[SAMPLES_A_READ][BATCH];
    vfloat heights[SAMPLES_A_READ][BATCH];
    vfloat past[BATCH];
} TableReads;

static void look_up(vfloat *heights, vvec3 *points, int count, const CoarseTable *table) {
    displaced_heights_at(heights, table->marcher.cloud, table->marcher.field, points, count,
                         FAR_APART);
}

SIMD void sample_angles(TableReads *reads, const vvec3 *points, int count,
                        const CoarseTable *table) {
    const float step = table->coarseness.angle_step;
    for (int i = 0; i < count; i++) {
        const vfloat radial = v3_dot(points[i], table->plane.outward),
                     axial = v3_dot(points[i], table->plane.back);
        const vvec3 onward = in_plane(&table->plane, axial, -radial);
        reads->past[i] = vfract(vatan2_turns(radial, axial) * (float)(2 * PI / step));
        for (int k = 0; k < SAMPLES_A_READ; k++) {
            const vfloat turn = ((float)k - 1 - reads->past[i]) * step;
            reads->places[k][i] = v3_along(v3_scale(points[i], 1 - turn * turn * 0.5F), onward,
                                           turn * (1 - turn * turn * (1 / 6.0F)));
        }
    }
    for (int k = 0; k < SAMPLES_A_READ; k++)
        look_up(reads->heights[k], reads->places[k], count, table);
}

SIMD vfloat in_each_lane(float (*function)(const Cloud *, float), const Cloud *cloud, vfloat x) {
    float lanes[LANES];
    vstore(lanes, x);
    for (int i = 0; i < LANES; i++) lanes[i] = function(cloud, lanes[i]);
    return vload(lanes);
}

/* The slices of a point lie in one direction, so they share the displacement's offset. */
SIMD void sample_slices(TableReads *reads, const vvec3 *points, int count,
                        const CoarseTable *table) {
    const Cloud *cloud = table->marcher.cloud;
    const float step = table->coarseness.inset_step;
    vvec3 offsets[BATCH];
    offsets_at(offsets, cloud, table->marcher.field, points, count, FAR_APART);
    for (int i = 0; i < count; i++) {
        const vfloat radius = v3_length(points[i]) + 1e-12F,
                     inset = in_each_lane(inset_at, cloud, radius);
        reads->past[i] = vfract((inset - table->coarseness.least_inset) / step);
        for (int k = 0; k < SAMPLES_A_READ; k++) {
            const vfloat slice =
                vclamp(inset + ((float)k - 1 - reads->past[i]) * step, 1e-9F, 0.999999F);
            reads->places[k][i] = v3_mix(v3_scale(points[i], 1 / radius), offsets[i],
                                         in_each_lane(pull_of, cloud, slice));
        }
    }
    for (int k = 0; k < SAMPLES_A_READ; k++)
        heights_at(reads->heights[k], table->marcher.field, reads->places[k], count, FAR_APART);
}

SIMD vfloat sharpened_entry(const TableReads *reads, int k, int i, const Map *map) {
    const vfloat own = reads->heights[k][i],
                 more = SHARPENING_OF(own, reads->heights[k - 1][i], reads->heights[k + 1][i]);
    return vclamp(own + more, 0, UINT16_MAX * map->unit);
}

static void coarse_heights(vfloat *heights, vvec3 *points, int count, const Marcher *marcher) {
    const CoarseTable *table = (const CoarseTable *)marcher;
    TableReads reads;
    if (table->coarseness.angle_step > 0) {
        sample_angles(&reads, points, count, table);
    } else if (table->coarseness.inset_step > 0 && marcher->cloud->strength > 0) {
        sample_slices(&reads, points, count, table);
    } else {
        look_up(heights, points, count, table);
        return;
    }
    const Map *map = marcher->field->height;
    for (int i = 0; i < count; i++)
        heights[i] = vmix(sharpened_entry(&reads, 1, i, map), sharpened_entry(&reads, 2, i, map),
                          reads.past[i]);
}

/* The light's table is sharpened along both of its axes, so a read depends on a square of samples,
 * all but its corners. */
static vfloat coarse_light(vvec3 point, const Marcher *marcher) {
    const CoarseTable *table = (const CoarseTable *)marcher;
    const float cells = (float)table->coarseness.light_cells;
    if (cells == 0) return exact_light(point, marcher);
    const vfloat scale = cells / vmax(v3_length(point), vsplat(1)),
                 x = v3_dot(point, table->plane.outward) * scale,
                 y = v3_dot(point, table->plane.back) * scale;
    vfloat levels[SAMPLES_A_READ][SAMPLES_A_READ], entries[2][2];
    for (int i = 0; i < SAMPLES_A_READ; i++) {
        for (int k = i % 3 == 0; k < SAMPLES_A_READ - (i % 3 == 0); k++)
            levels[i][k] = exact_light(in_plane(&table->plane, (vfloor(x) + (float)(i - 1)) / cells,
                                                (vfloor(y) + (float)(k - 1)) / cells),
                                       marcher);
    }
    for (int i = 1; i <= 2; i++) {
        for (int k = 1; k <= 2; k++) {
            const vfloat own = levels[i][k];
            entries[i - 1][k - 1] =
                vsaturate(own + SHARPENING_OF(own, levels[i - 1][k], levels[i + 1][k]) +
                          SHARPENING_OF(own, levels[i][k - 1], levels[i][k + 1]));
        }
    }
    return vmix(vmix(entries[0][0], entries[1][0], vfract(x)),
                vmix(entries[0][1], entries[1][1], vfract(x)), vfract(y));
}

/* The film's own curves. They differ too much for one to stand in for all: AgX is steep in the
 * dark, where ACES is flat. */
static vvec3 tone_mapped(vvec3 light, int tonemap) {
    const float exposure = tonemap == TONEMAP_ACES ? 1 / ACES_WHITE : 1;
    return tone_map(tonemap, v3_scale(light, vsplat(exposure)));
}

/* The light behind the cloud fills some of the room that the cloud's `own` colour leaves, as a
 * backdrop does on the film. So white shows most in the channel in which the cloud is darkest. */
SIMD vvec3 with_light_behind(vvec3 own, vfloat opacity, const GridRecipe *recipe) {
    return v3_mix(own, v3_grey(vsplat(1)), vsaturate((float)recipe->behind * (1 - opacity)));
}

/* A pixel's square error is the mean over its three channels. */
SIMD void store_channels(float (*values)[MAX_LANES], int lane, vvec3 codes) {
    const float third = sqrtf(1 / 3.0F);
    vstore(values[0] + lane, codes.x * third);
    vstore(values[1] + lane, codes.y * third);
    vstore(values[2] + lane, codes.z * third);
}

SIMD void store_seen(ProbeResult *seen, int lane, const ProbePlanes *marched, const Cloud *cloud,
                     const GridRecipe *recipe) {
    vfloat planes[PLANE_LATER];
    for (int i = 0; i < PLANE_LATER; i++) planes[i] = vload(marched->planes[i] + lane);
    const vvec3 color =
        plane_count(cloud) > 1
            ? (vvec3){planes[PLANE_COLOR], planes[PLANE_COLOR + 1], planes[PLANE_COLOR + 2]}
            : v3_grey(vsplat(1));
    const vvec3 light =
        v3_along(v3_grey(vsplat((float)recipe->veil)), light_of(cloud, planes[PLANE_V], color),
                 vsplat((float)recipe->gain));
    const vvec3 own = tone_mapped(light, (int)recipe->tonemap), shown = v3_encode_srgb(own);
    vvec3 more = v3_grey(vsplat(0));
    if (recipe->gain == 0) {
        more = v3_grey(planes[PLANE_V]);
    } else if (is_refracted(cloud->style)) {
        more = v3_subtract(v3_encode_srgb(with_light_behind(own, planes[PLANE_V], recipe)), shown);
    }
    store_channels(seen->values, lane, shown);
    store_channels(seen->values + 3, lane, more);
}

void KERNEL(display_probes)(ProbeResult *seen, const Probes *probes, const ProbePlanes *marched) {
    for (int lane = 0; lane < MAX_LANES; lane += LANES)
        store_seen(seen, lane, marched, &probes->cloud, probes->recipe);
}

void KERNEL(march_probes)(ProbePlanes *marched, const Probes *probes, const RingRays *rays,
                          const Fan *fan, Coarseness coarseness) {
    const Cloud budgeted = cloud_within_budget(probes->cloud, coarseness.budget),
                *cloud = &budgeted;
    for (int lane = 0; lane < MAX_LANES; lane += LANES) {
        const CoarseTable table = {
            {cloud, &probes->recipe->field},
            spoke_plane(&probes->axes, fan->cosines + lane, fan->sines + lane),
            coarseness};
        vfloat planes[MAX_PLANES] = {0};
        march_as(planes, &table.marcher, cloud->style, cloud->light.is_on,
                 march_ray_of_rings(cloud, &table.plane, rays, lane),
                 (CloudReader){coarse_heights, coarse_light});
        for (int i = 0; i < PLANE_LATER; i++) vstore(marched->planes[i] + lane, planes[i]);
    }
}
