/* The volume rendering integral along one segment of a path, by the midpoint rule. The steps are
 * even, and are taken in batches. Between two batches, each lane leaps over whatever empty space
 * lies before it, by a whole number of steps, so a leap moves no sample. */
#pragma once

#include "image/voxels_simd.h"
#include "render/interior/medium_simd.h"
#include "render/transport/hit_weights_simd.h"
#include "render/transport/paths.h"

/* Long enough for the CPU to overlap the reads, and short enough to end soon after a wisp does. */
enum { MARCH_BATCH = 8 };

/* A march along one segment. */
typedef struct {
    vfloat length, step;
    vmask is_weak;   /* whether a lane's path has little throughput */
    vvec3 log2_tint; /* the log2 of one radius's transmittance, in the glass and the liquid */
    const SurfaceHits *hits;
    HitWeights *weights;

    vfloat taken;         /* how many steps, so far */
    vvec3 radiance;       /* so far */
    vfloat transmittance; /* of the media so far */
} MediaMarch;

/* Adds a step with a constant `source` of radiance for each unit of length. A hit that lies part of
 * the way through the step hides the rest of it, and is dimmed by that part. */
SIMD void add_medium_step(MediaMarch *march, vfloat start, vfloat length, vfloat extinction,
                          vvec3 source) {
    extinction += 1e-9F;
    const vfloat absorbed =
        attenuate(&march->transmittance, -vexp2m1(extinction * length * (float)-M_LOG2E));
    vfloat visible = vsplat(1);
    for (int i = 0; i < march->hits->count; i++) {
        const vfloat before =
            vsaturate((march->hits->items[i].distance - start) / (length + 1e-9F));
        visible -= march->weights->visible[i] * (1 - before);
        march->weights->transmittance[i] -= absorbed * before;
    }
    source = stained(source, start + 0.5F * length, march->weights, march->hits);
    march->radiance =
        v3_along(march->radiance, source, vmax(visible, vsplat(0)) * absorbed / extinction);
}

SIMD vfloat distance_marched(const MediaMarch *march) {
    return vmin(march->taken * march->step, march->length);
}

SIMD vmask is_marching(const MediaMarch *march) {
    return vpositive((march->length - march->taken * march->step) * march->transmittance);
}

SIMD void start_steps(MediumSteps *steps, int count, bool starts_segment) {
    steps->count = count;
    steps->starts_segment = starts_segment;
    steps->occupied = steps->scattering = 0;
}

/* The mean of 2^(x t), for t from 0 to 1. */
SIMD vfloat mean_decay(vfloat x) {
    x -= 1e-6F;
    return vexp2m1(x) / (x * (float)M_LN2);
}

/* Adds the glow of the uniform media since `start`, in one step. */
SIMD void add_uniform_glow(MediaMarch *march, vfloat start, const Interior *interior,
                           const Beam *beam) {
    const vfloat length = distance_marched(march) - start;
    MediumSteps steps;
    start_steps(&steps, 1, false);
    steps.points[0] = beam_point(beam, start);
    steps.lengths[0] = length;
    for (const Medium *each = interior->media; each < interior->media + interior->medium_count;
         each++) {
        if (each->kind->is_uniform) each->kind->sample(&steps, each->data, NULL);
    }
    if (!steps.occupied) return;
    const vvec3 depth = v3_scale(march->log2_tint, length),
                tint = v3_multiply(
                    beer_lambert(march->log2_tint, start),
                    (vvec3){mean_decay(depth.x), mean_decay(depth.y), mean_decay(depth.z)});
    add_medium_step(march, start, length, vsplat(0), v3_multiply(steps.samples->emission, tint));
}

/* A step's length, and the distance to its middle. The last step of a segment is cut short. */
typedef struct {
    vfloat length, middle;
} StepPlace;

SIMD StepPlace place_of_step(const MediaMarch *march, vfloat step) {
    const vfloat start = vmin(march->step * step, march->length),
                 length = vmin(march->length - start, march->step);
    return (StepPlace){length, start + length * 0.5F};
}

/* Each lane's next step that may have more than uniform media. A probe is made where a step would
 * be sampled, so one in empty space rules out at least that step. */
SIMD vfloat next_step_to_sample(const MediaMarch *march, const Interior *interior,
                                const Beam *beam) {
    const vfloat steps_a_radius = 1 / march->step;
    vfloat step = march->taken;
    for (vmask probes = is_marching(march); vany(probes);) {
        MediumProbe probe = {beam_point(beam, place_of_step(march, step).middle), beam->direction,
                             vsplat(FAR_AWAY)};
        for (const Medium *each = interior->media; each < interior->media + interior->medium_count;
             each++) {
            if (each->kind->find_clearance) each->kind->find_clearance(&probe, each->data);
        }
        probes = vboth(probes, vpositive(probe.clearance));
        step += vwhere(probes, 1 + vfloor(probe.clearance * steps_a_radius));
        probes = vboth(probes, vless(step * march->step, march->length));
    }
    return step;
}

/* Moves each lane on past steps that have only uniform media. The light is read every few steps of
 * a batch, and its error would show the outlines of the empty blocks if leaps moved those reads. So
 * a strong path lands on the last read before the medium. */
SIMD void leap(MediaMarch *march, const PathSetup *setup, const Beam *beam) {
    const vfloat start = distance_marched(march),
                 step = next_step_to_sample(march, setup->interior, beam);
    const float stride = (float)setup->steps_a_light_read;
    const vmask lands_anywhere = veither(march->is_weak, vless(march->length, step * march->step));
    march->taken = vselect(lands_anywhere, step, stride * vfloor(step * (1 / stride)));
    if (!setup->ignores_glow && vany(vless(start, distance_marched(march))))
        add_uniform_glow(march, start, setup->interior, beam);
}

SIMD void place_steps(MediumSteps *steps, const MediaMarch *march, const Beam *beam) {
    for (int i = 0; i < MARCH_BATCH; i++) {
        const StepPlace place = place_of_step(march, march->taken + (float)i);
        steps->points[i] = beam_point(beam, place.middle);
        steps->lengths[i] = place.length;
    }
}

/* The light at the middle of one of a batch's steps, or of the first step of the next batch. */
SIMD vvec3 read_in_scattering(const MediaMarch *march, int step, const PathSetup *setup,
                              const Beam *beam) {
    const vvec3 point =
        beam_point(beam, vmin(march->step * (march->taken + ((float)step + 0.5F)), march->length));
    VoxelCell cell;
    voxels_find(&cell, &setup->light->in_scattering, VECTOR_WORDS,
                v3_rotate(&setup->to_world, point));
    return voxels_read_vector(&setup->light->in_scattering, &cell);
}

/* Adds what each step scatters of the baked light to its emission. That light has coarser cells
 * than the smoke, so it is read at the two ends of a few steps, and interpolated along them. */
SIMD void add_in_scattering(MediumSteps *steps, const MediaMarch *march, const PathSetup *setup,
                            const Beam *beam) {
    const int stride = setup->steps_a_light_read;
    vvec3 ends[2] = {0};
    for (int first = 0, known = -1; first < MARCH_BATCH; first += stride) {
        const unsigned wanted = steps->scattering & ((1U << stride) - 1) << first;
        if (!wanted) continue;
        ends[0] = known == first ? ends[1] : read_in_scattering(march, first, setup, beam);
        if (stride > 1) ends[1] = read_in_scattering(march, known = first + stride, setup, beam);
        FOR_EACH_BIT(i, wanted) {
            MediumSample *sample = &steps->samples[i];
            const vfloat along = vsplat((float)(i - first) / (float)stride);
            sample->emission = v3_add(
                sample->emission, v3_multiply(sample->scattering, v3_mix(ends[0], ends[1], along)));
        }
    }
}

static void march_media(MediaMarch *march, const PathSetup *setup, const Beam *beam) {
    const Interior *interior = setup->interior;
    const vvec3 step_tint = beer_lambert(march->log2_tint, march->step);
    vfloat states[MEDIUM_KINDS] = {0};
    for (bool is_first = true;; is_first = false, march->taken += MARCH_BATCH) {
        if (setup->leaps) leap(march, setup, beam);
        if (!vany(is_marching(march))) return;
        MediumSteps steps;
        start_steps(&steps, MARCH_BATCH, is_first);
        place_steps(&steps, march, beam);
        for (int i = 0; i < interior->medium_count; i++)
            interior->media[i].kind->sample(&steps, interior->media[i].data, &states[i]);
        if (!steps.occupied) continue;
        if (setup->ignores_glow) {
            FOR_EACH_BIT(i, steps.occupied) steps.samples[i].emission = v3_grey(vsplat(0));
        }
        if (setup->light->in_scattering.words) add_in_scattering(&steps, march, setup, beam);
        vvec3 tint = beer_lambert(march->log2_tint, march->step * (march->taken + 0.5F));
        for (int i = 0; i < MARCH_BATCH; i++, tint = v3_multiply(tint, step_tint)) {
            if (!(steps.occupied >> i & 1)) continue;
            const MediumSample *sample = &steps.samples[i];
            /* A lane with nothing here must take no step, as it would if it were alone. */
            const vmask has_matter = vpositive(sample->extinction + v3_peak(sample->emission));
            add_medium_step(march, march->step * (march->taken + (float)i),
                            vwhere(has_matter, steps.lengths[i]), sample->extinction,
                            v3_multiply(sample->emission, tint));
        }
    }
}
