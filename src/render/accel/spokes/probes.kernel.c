/* Marches probe rays directly, while imitating the interpolation of a coarse table along one
 * axis. */
#include "render/accel/spokes/probes.h"

#include "render/accel/spokes/grid_simd.h"
#include "render/film/srgb_simd.h"
#include "render/film/tone_maps_simd.h"
#include "render/interior/cloud/march_simd.h"

/* A Marcher for the table that is imitated. coarse_heights() casts from the first member. */
typedef struct {
    Marcher marcher;
    SpokePlane plane;
    Coarseness coarseness;
} CoarseTable;

/* Each straddle function finds the places of the two table entries on either side of a point,
 * and returns the point's share of the way from the first to the second. */
SIMD vfloat straddle_angles(vvec3 *before, vvec3 *after, vvec3 point, const CoarseTable *table) {
    const float step = table->coarseness.angle_step;
    const vfloat radial = v3_dot(point, table->plane.outward),
                 axial = v3_dot(point, table->plane.back);
    const vfloat column = vatan2_turns(radial, axial) * (float)(2 * PI / step),
                 past = column - vfloor(column);
    const vvec3 onward = in_plane(&table->plane, axial, -radial);
    const vfloat back = -past * step, on = (1 - past) * step;
    *before = v3_along(v3_scale(point, 1 - back * back * 0.5F), onward, back);
    *after = v3_along(v3_scale(point, 1 - on * on * 0.5F), onward, on);
    return past;
}

SIMD vfloat in_each_lane(float (*function)(const Cloud *, float), const Cloud *cloud, vfloat x) {
    float lanes[LANES];
    vstore(lanes, x);
    for (int i = 0; i < LANES; i++) lanes[i] = function(cloud, lanes[i]);
    return vload(lanes);
}

SIMD vfloat straddle_slices(vvec3 *before, vvec3 *after, vvec3 point, const CoarseTable *table) {
    const Cloud *cloud = table->marcher.cloud;
    const float step = table->coarseness.inset_step;
    const vfloat radius = vsqrt(v3_dot(point, point)) + 1e-12F;
    const vfloat inset = in_each_lane(inset_at, cloud, radius);
    const vfloat slice = (inset - table->coarseness.least_inset) / step,
                 past = slice - vfloor(slice);
    const vfloat outer = vclamp(inset - past * step, 1e-9F, 0.999999F),
                 inner = vclamp(inset + (1 - past) * step, 1e-9F, 0.999999F);
    *before = v3_scale(point, in_each_lane(radius_at, cloud, outer) / radius);
    *after = v3_scale(point, in_each_lane(radius_at, cloud, inner) / radius);
    return past;
}

static void look_up(vfloat *heights, vvec3 *points, int count, const CoarseTable *table) {
    displaced_heights_at(heights, table->marcher.cloud, table->marcher.field, points, count,
                         FAR_APART);
}

typedef vfloat Straddle(vvec3 *before, vvec3 *after, vvec3 point, const CoarseTable *table);

SIMD void interpolate(vfloat *heights, vvec3 *points, int count, const CoarseTable *table,
                      Straddle *straddle) {
    vvec3 afters[BATCH];
    vfloat pasts[BATCH], after_heights[BATCH];
    for (int i = 0; i < count; i++) pasts[i] = straddle(&points[i], &afters[i], points[i], table);
    look_up(heights, points, count, table);
    look_up(after_heights, afters, count, table);
    for (int i = 0; i < count; i++) heights[i] = vmix(heights[i], after_heights[i], pasts[i]);
}

static void coarse_heights(vfloat *heights, vvec3 *points, int count, const Marcher *marcher) {
    const CoarseTable *table = (const CoarseTable *)marcher;
    if (table->coarseness.angle_step > 0) {
        interpolate(heights, points, count, table, straddle_angles);
    } else if (table->coarseness.inset_step > 0 && table->marcher.cloud->strength > 0) {
        interpolate(heights, points, count, table, straddle_slices);
    } else {
        look_up(heights, points, count, table);
    }
}

/* The film's own curves. They differ too much for one to stand in for all: AgX is steep in the
 * dark, where ACES is flat. */
static vvec3 as_displayed(vvec3 light, int tonemap) {
    const float exposure = tonemap == TONEMAP_ACES ? 1 / ACES_WHITE : 1;
    return v3_encode_srgb(tone_map(tonemap, v3_scale(light, vsplat(exposure))));
}

/* How much the displayed value gains from what lies behind the cloud. */
SIMD vfloat seen_behind(vvec3 light, vfloat opacity, const GridRecipe *recipe) {
    const int tonemap = (int)recipe->tonemap;
    const vfloat own = (light.x + light.y + light.z) * (1 / 3.0F);
    return as_displayed(v3_grey(own + (float)recipe->behind * (1 - opacity)), tonemap).y -
           as_displayed(v3_grey(own), tonemap).y;
}

/* The values are weighted so that the sum of their square errors is the pixel's mean square
 * error. */
SIMD void store_seen(ProbeResult *seen, int lane, const vfloat planes[MAX_PLANES],
                     const Cloud *cloud, const GridRecipe *recipe) {
    const float gain = (float)recipe->gain;
    const int tonemap = (int)recipe->tonemap;
    const vvec3 color =
        plane_count(cloud) > 1
            ? (vvec3){planes[PLANE_COLOR], planes[PLANE_COLOR + 1], planes[PLANE_COLOR + 2]}
            : v3_grey(vsplat(1));
    const vvec3 light = v3_along(v3_grey(vsplat((float)recipe->veil)),
                                 light_of(cloud, planes[PLANE_V], color), vsplat(gain));
    const vfloat behind =
        is_refracted(cloud->style) ? seen_behind(light, planes[PLANE_V], recipe) : vsplat(0);
    const vvec3 shown = as_displayed(light, tonemap);
    const float third = sqrtf(1 / 3.0F);
    vstore(seen->values[0] + lane, shown.x * third);
    vstore(seen->values[1] + lane, shown.y * third);
    vstore(seen->values[2] + lane, shown.z * third);
    vstore(seen->values[3] + lane, gain == 0 ? planes[PLANE_V] : behind);
}

void KERNEL(march_probes)(ProbeResult *seen, const Probes *probes, const RingRays *rays,
                          const Fan *fan, Coarseness coarseness) {
    const Cloud marched = cloud_within_budget(probes->cloud, coarseness.budget), *cloud = &marched;
    for (int lane = 0; lane < MAX_LANES; lane += LANES) {
        const CoarseTable table = {
            {cloud, &probes->recipe->field},
            spoke_plane(&probes->axes, fan->cosines + lane, fan->sines + lane),
            coarseness};
        vfloat planes[MAX_PLANES] = {0};
        march_as(planes, &table.marcher, cloud->style, false,
                 march_ray_of_rings(cloud, &table.plane, rays, lane), coarse_heights);
        store_seen(seen, lane, planes, cloud, probes->recipe);
    }
}
