/* The cloud as one medium among others, for paths through a marble that holds more than cloud. */
#include "render/interior/cloud/cloud_simd.h"
#include "render/interior/cloud/inner_light_simd.h"
#include "render/interior/medium_simd.h"

static const void *acquire(Lease *lease, const InteriorSpec *spec, Interior *interior) {
    if (spec->params->volume_density == 0) return NULL;
    interior->march_steps = max_int(interior->march_steps, spec->params->volume_iterations);
    return acquire_cloud(lease, spec, interior);
}

/* The state is the last step's excess, which step_fill() blends from. */
static void sample(MediumSteps *steps, const void *medium, void *last_excess) {
    const CloudVolume *volume = medium;
    const Cloud *cloud = &volume->cloud;
    vvec3 displaced[BATCH];
    vfloat heights[BATCH];
    memcpy(displaced, steps->points, (size_t)steps->count * sizeof *displaced);
    displaced_heights_at(heights, cloud, &volume->field, displaced, steps->count, CLOSE_TOGETHER);
    for (int i = 0; i < steps->count; i++) {
        const vfloat cutoff = cutoff_at(cloud, v3_length(steps->points[i]));
        const vfloat extinction =
            cloud->density *
            step_fill(cloud, heights[i] - cutoff, last_excess, steps->starts_segment && i == 0);
        if (!vany(vpositive(extinction * steps->lengths[i]))) continue;
        vvec3 color = ramp_at(&cloud->ramp, cutoff);
        if (cloud->has_picture)
            color = v3_multiply(color, picture_at(&volume->field, displaced[i]));
        if (cloud->light.is_on)
            color =
                illuminated(cloud, color, inner_light_at(volume->field.light, steps->points[i]));
        medium_steps_add(
            steps, i,
            (MediumSample){extinction, .emission = v3_scale(color, extinction * cloud->scale)});
    }
}

const MediumKind KERNEL(cloud_medium) = {acquire, .sample = sample};
