/* Bakes single scattering by sweeps, and estimates multiple scattering from it. */
#include "render/transport/bake/in_scattering.h"

#include "base/memory.h"
#include "base/tasks.h"

#include "render/transport/bake/beams.h"
#include "render/transport/bake/photons.h"

#include <stdlib.h>

/* Light is smooth, so its cells are this many pixels wide. */
#define CELL_PIXELS 8

/* Light that scatters again and again leaves a share `escape` each time, and keeps its albedo of
 * the rest: a geometric series, which is 1 for white smoke. It comes from where the diffused light
 * does, and fills the directions that the smoke hides. */
static void add_bounce(float cell[SWEPT_PLANES], const SweepSetup *setup, Color mean) {
    const double escape = cell[SWEPT_SOFT_OPEN] + 1e-20, hidden = greater(1 - cell[SWEPT_OPEN], 0);
    for (int c = 0; c < 3; c++) {
        const double albedo = lesser(setup->scatterer.albedo.rgb[c], 1);
        cell[SWEPT_LIGHT + c] +=
            (float)(setup->scatterer.bounce * hidden * mean.rgb[c] * cell[SWEPT_SOFT_LIGHT] *
                    albedo / (1 - albedo + albedo * escape));
    }
}

/* Where a cell lies among the planes of the sweep along one axis, in the first of them. */
static ptrdiff_t swept_place(ptrdiff_t side, int axis, ptrdiff_t x, ptrdiff_t y, ptrdiff_t z) {
    const ptrdiff_t places[] = {(x * side + z) * side + y, (y * side + x) * side + z,
                                (z * side + y) * side + x};
    return side * side * side * SWEPT_PLANES * axis + places[axis];
}

/* Gives each of the three sweeps the extinction of one layer. */
static void fill_extinction(float *sweeps, const SweepSetup *setup, int z, Isa isa) {
    const ptrdiff_t side = setup->side;
    float *extinction = sweeps + SWEPT_EXTINCTION * side * side * side,
          *layer = extinction + swept_place(side, 2, 0, 0, z);
    RUN_KERNEL(isa, find_smoke_extinction, layer, setup, z);
    for (ptrdiff_t y = 0; y < side; y++) {
        for (ptrdiff_t x = 0; x < side; x++)
            extinction[swept_place(side, 0, x, y, z)] = extinction[swept_place(side, 1, x, y, z)] =
                layer[y * side + x];
    }
}

/* Adds up the three sweeps for a layer, and returns its brightest light. */
static float gather_layer(float *light, const float *sweeps, const SweepSetup *setup, Color mean,
                          ptrdiff_t z) {
    const ptrdiff_t side = setup->side, cells = side * side * side;
    float peak = 0;
    for (ptrdiff_t y = 0; y < side; y++) {
        for (ptrdiff_t x = 0; x < side; x++) {
            float cell[SWEPT_PLANES] = {0};
            for (int axis = 0; axis < 3; axis++) {
                for (int plane = 0; plane < SWEPT_EXTINCTION; plane++)
                    cell[plane] += sweeps[swept_place(side, axis, x, y, z) + plane * cells];
            }
            add_bounce(cell, setup, mean);
            memcpy(light + 3 * ((z * side + y) * side + x), cell, sizeof(Color));
            peak = (float)greater(peak, color_peak((Color){{cell[0], cell[1], cell[2]}}));
        }
    }
    return peak;
}

static marbler_status sweep_lights(Voxels *voxels, const SweepSetup *setup,
                                   const Context *context) {
    const int side = setup->side;
    const ptrdiff_t cells = (ptrdiff_t)side * side * side;
    TRY(voxels_create(voxels, side, side, side, VECTOR_WORDS, NULL));
    float *light = allocate_zeros((size_t)cells * (3 + 3 * SWEPT_PLANES), sizeof *light);
    if (!light) return MARBLER_NO_MEMORY;

    float *sweeps = light + 3 * cells, peaks[MOST_IN_SCATTERING_SIDE], peak = 1e-20F;
    Color mean = {0};
    for (int i = 0; i < 3 * FAR_LIGHTS; i++)
        mean.rgb[i % 3] += setup->lights[i / 3].light.rgb[i % 3];
    PARALLEL
    for (int z = 0; z < side; z++) fill_extinction(sweeps, setup, z, context->isa);
    PARALLEL
    for (int axis = 0; axis < 3; axis++)
        RUN_KERNEL(context->isa, sweep_smoke, sweeps + cells * SWEPT_PLANES * axis, setup, axis);
    PARALLEL
    for (int z = 0; z < side; z++) peaks[z] = gather_layer(light, sweeps, setup, mean, z);
    for (int z = 0; z < side; z++) peak = fmaxf(peak, peaks[z]);
    for (ptrdiff_t i = 0; i < 3 * cells; i++) voxels->words[i] = code_of(light[i] / peak);
    voxels->unit *= peak;
    free(light);
    return MARBLER_OK;
}

/* How wide the ray towards a far light is, in radians: by its cone, and by a fan that blurs the
 * horizon. */
#define RAY_FOOTPRINT 0.5F
#define RAY_SPREAD 0.2F

/* What the shadows and caustics of other marbles multiply a lamp's light by, on average over the
 * marble's disc. */
static Color mean_illumination(const Bake *bake, int marble, int lamp) {
    const BeamBundle bundle = {lamp_axes(&bake->lighting.lamps[lamp]), INFINITY, SPAN};
    MarbleHits hits;
    hits.count = 0;
    add_bundle_hits(&hits, &bundle, 0, SPAN);
    Span3 shares;
    find_illumination(&shares, &hits.point, SPAN, hits.spacing[0], bake, marble, lamp);
    Color sum = {0};
    for (int i = 0; i < SPAN; i++) sum = color_add(sum, span3_color(&shares, i));
    return color_scale(sum, 1.0 / SPAN);
}

static int nearest_lamp(const Lighting *lighting, Vec3 direction) {
    int nearest = 0;
    for (int i = 1; i < lighting->count; i++) {
        if (vec3_dot(lighting->lamps[i].direction, direction) >
            vec3_dot(lighting->lamps[nearest].direction, direction))
            nearest = i;
    }
    return nearest;
}

/* One wide ray goes from the marble towards each light. The floor and the neighbours that it meets
 * hide part of the light, and add their own in its place.
 *
 * That ray is too wide for a lamp's shadow. So whatever a light has beyond the smooth rest of the
 * environment counts as the nearest lamp's, and takes that lamp's shadows and caustics instead. */
static void see_surroundings(FarLight *lights, const Bake *bake, int marble) {
    Rays rays = {.spread = RAY_SPREAD, .environment = &bake->lighting.rest, .count = FAR_LIGHTS};
    for (int i = 0; i < FAR_LIGHTS; i++) {
        const Vec3 direction = lights[i].share > 0 ? lights[i].direction : (Vec3){0, 1, 0};
        span3_set(&rays.origin, i, vec3_scale(direction, 0.5));
        span3_set(&rays.direction, i, direction);
        span3_set(&rays.throughput, i, (Vec3){1, 1, 1});
        rays.footprint[i] = RAY_FOOTPRINT;
    }
    Channels rest = {0}, seen = {0}, unused = {0};
    const TraceContext trace = bake_trace(bake, marble);
    move_to_world(&rays, &trace);
    RUN_KERNEL(bake->context->isa, add_environment, &rest.light, &rays);
    Rays past_floor = rays;
    if (bake->world->floor.is_on) trace_floor(&unused.light, &past_floor, &trace);
    trace_nearby(&seen, &rays, &trace);

    const Lighting *lighting = &bake->lighting;
    Color illumination[MAX_LAMPS_OF_WORLD];
    for (int i = 0; i < lighting->count; i++) illumination[i] = mean_illumination(bake, marble, i);
    for (int i = 0; i < FAR_LIGHTS; i++) {
        const FarLight far = lights[i];
        const float unhidden = rays.throughput.y[i];
        lights[i].light = color_add(color_scale(far.light, unhidden),
                                    color_scale(span3_color(&seen.light, i), far.share));
        if (lighting->count == 0) continue;
        const Color lit = color_scale(illumination[nearest_lamp(lighting, far.direction)],
                                      past_floor.throughput.y[i]);
        for (int c = 0; c < 3; c++) {
            const float of_lamp = fmaxf(far.light.rgb[c] - far.share * rest.planes[c][i], 0);
            lights[i].light.rgb[c] += of_lamp * (lit.rgb[c] - unhidden);
        }
    }
}

marbler_status bake_in_scattering(Voxels *voxels, const Bake *bake, int index) {
    const Marble *marble = &bake->world->marbles[index];
    SweepSetup setup = {marble->interior.scatterer, .to_marble = marble->to_marble,
                        .ceiling = marble->interior.media_ceiling,
                        .side = cube_side(marble->detail, CELL_PIXELS, MOST_IN_SCATTERING_SIDE)};
    for (int i = 0; i < FAR_LIGHTS; i++) {
        setup.lights[i] = bake->far_lights[i];
        setup.lights[i].light =
            color_scale(setup.lights[i].light, bake->world->environment.brightness);
    }
    see_surroundings(setup.lights, bake, index);
    voxels_free(voxels);
    return sweep_lights(voxels, &setup, bake->context);
}
