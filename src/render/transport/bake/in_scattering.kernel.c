/* Sweeps each far light through the smoke, a slice of cells at a time. A cell's optical depth is
 * that of the point towards the light in the slice before, plus what lies between. */
#include "render/transport/bake/in_scattering.h"

#include "image/voxels_simd.h"
#include "render/interior/medium_simd.h"

/* A slice has a border of clear cells. */
enum { STRIDE = MOST_IN_SCATTERING_SIDE + 2 };
typedef struct {
    float depths[STRIDE * STRIDE]; /* to half way to the next slice */
} SweptSlice;

/* The corners of a tetrahedron, in half cells. */
static const Vec3 TAPS[] = {
    {0.5, 0.5, 0.5}, {0.5, -0.5, -0.5}, {-0.5, 0.5, -0.5}, {-0.5, -0.5, 0.5}};

/* From the world's axes to a sweep's. */
static Vec3 rolled(Vec3 a, int axis) {
    return axis == 2 ? a : axis == 1 ? (Vec3){a.z, a.x, a.y} : (Vec3){a.y, a.z, a.x};
}

SIMD vfloat mean_extinction(const SweepSetup *setup, vvec3 centre) {
    const Medium medium = setup->scatterer.medium;
    MediumSteps steps;
    steps.count = LENGTH_OF(TAPS);
    steps.starts_segment = true;
    steps.occupied = steps.scattering = 0;
    for (int i = 0; i < steps.count; i++) {
        steps.points[i] = v3_rotate(
            &setup->to_marble, v3_add(centre, v3_splat(vec3_scale(TAPS[i], 1.0 / setup->side))));
        steps.lengths[i] = vsplat(1);
    }
    vfloat state = {0}, sum = {0};
    medium.kind->sample(&steps, medium.data, &state);
    FOR_EACH_BIT(i, steps.occupied) sum += steps.samples[i].extinction;
    return sum / (float)steps.count;
}

void KERNEL(find_smoke_extinction)(float *extinction, const SweepSetup *setup, int layer) {
    const int side = setup->side;
    for (int i = 0; i < side * side; i += LANES) {
        const vvec3 centre = voxel_centres(i % side, i / side, layer, side);
        const vfloat inside = vsaturate(
            vmin(1 - v3_length(centre), setup->ceiling - centre.y) * ((float)side / 2) + 0.5F);
        vstore(extinction + i,
               vany(vpositive(inside)) ? inside * mean_extinction(setup, centre) : inside);
    }
}

SIMD void add_to(float *sums, vfloat more) { vstore(sums, vload(sums) + more); }

/* `towards` is in the sweep's axes, and `grey` is the light's share of all. */
static void sweep_light(float *planes, int side, const FarLight *light, Vec3 towards, float grey) {
    const ptrdiff_t cells = (ptrdiff_t)side * side * side;
    const double x = towards.x / fabs(towards.z), y = towards.y / fabs(towards.z);
    const ptrdiff_t left = x < 0 ? -1 : 0, top = y < 0 ? -1 : 0;
    const vfloat right = vsplat((float)(x - (double)left)), down = vsplat((float)(y - (double)top));
    const float half_step = (float)(1 / fabs(towards.z) / side);

    SweptSlice slices[2] = {0};
    for (int turn = 0; turn < side; turn++) {
        const ptrdiff_t slice = towards.z > 0 ? side - 1 - turn : turn;
        for (ptrdiff_t row = 0; row < side; row++) {
            for (ptrdiff_t column = 0; column < side; column += LANES) {
                const ptrdiff_t place = (row + 1) * STRIDE + column + 1;
                const float *before = slices[turn & 1].depths + place + top * STRIDE + left;
                float *cell = planes + (slice * side + row) * side + column;
                const vfloat own = vload(cell + SWEPT_EXTINCTION * cells) * half_step,
                             depth = own + vmix(vmix(vload(before), vload(before + 1), right),
                                                vmix(vload(before + STRIDE),
                                                     vload(before + STRIDE + 1), right),
                                                down);
                /* The tail of a depth that spreads sideways is cut off before it is subnormal. */
                vstore(slices[~turn & 1].depths + place,
                       vwhere(vless(vsplat(1e-6F), depth), depth + own));
                const vfloat clear = vexp2m1(depth * (float)-M_LOG2E) + 1,
                             soft = 1 / vsquare(1 + 0.4F * depth);
                for (int c = 0; c < 3; c++)
                    add_to(cell + (SWEPT_LIGHT + c) * cells, clear * light->light.rgb[c]);
                add_to(cell + SWEPT_OPEN * cells, clear * light->share);
                add_to(cell + SWEPT_SOFT_LIGHT * cells, soft * grey);
                add_to(cell + SWEPT_SOFT_OPEN * cells, soft * light->share);
            }
        }
    }
}

static double total_of(const FarLight *light) {
    return (double)light->light.rgb[0] + light->light.rgb[1] + light->light.rgb[2];
}

static int nearest_axis(Vec3 a) {
    return fabs(a.x) > greater(fabs(a.y), fabs(a.z)) ? 0 : fabs(a.y) > fabs(a.z) ? 1 : 2;
}

void KERNEL(sweep_smoke)(float *planes, const SweepSetup *setup, int axis) {
    const int side = setup->side;
    double total = 1e-30;
    for (int i = 0; i < FAR_LIGHTS; i++) total += total_of(&setup->lights[i]);
    for (const FarLight *light = setup->lights; light < setup->lights + FAR_LIGHTS; light++) {
        if (light->share > 0 && nearest_axis(light->direction) == axis)
            sweep_light(planes, side, light, rolled(light->direction, axis),
                        (float)(total_of(light) / total));
    }
}
