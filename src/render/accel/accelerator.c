/* Decides where chords and spokes apply. */
#include "render/accel/accelerator.h"

#include "render/accel/chords.h"

/* Whether every ray through the marble is dimmed alike in all colours by each reflection, and meets
 * no more than a cloud. */
static bool is_plain_inside(const Marble *marble) {
    return has_only_cloud(&marble->interior) &&
           !(marble->surface.optics.refracts && marble->surface.thin_film.reflectance);
}

Accelerator accelerator_for(const Marble *marble) {
    const bool has_chords = marble->surface.optics.refracts && is_plain_inside(marble);
    return (Accelerator){.trace_glass = has_chords ? trace_chords : NULL};
}

static void integrate_by_spokes(CloudIntegral *integral, const MarbleSpan *span) {
    const PolarImage *image = span->accelerator.polar_image;
    const Rotation axes = rotation_after(rotation_inverse(span->marble->to_marble), image->axes);
    RUN_KERNEL(span->context->isa, read_polar_image, integral, image, &axes, span->hits);
    timer_lap(span->context, TIMER_RESAMPLE);
}

Accelerator acquire_view_accelerator(Lease *lease, const Marble *marble, const MarbleCamera *eye,
                                     Accuracy accuracy) {
    Accelerator accelerator = accelerator_for(marble);
    const CloudVolume *volume = marble->interior.cloud;
    /* Spokes and splines keep only the cloud's heights, so they cannot look a picture up. */
    if (!volume || !is_plain_inside(marble) || volume->cloud.has_picture) return accelerator;

    const Cone cone = {eye->distance, eye->shown_radius / eye->focal_length,
                       crowding_for(&volume->cloud)};
    const Rotation axes = rotation_after(marble->to_marble, eye->axes);
    const Grid grid = acquire_grid(lease, volume, cone, axes.z, accuracy);
    accelerator.budget = grid.budget;
    accelerator.polar_image =
        acquire_polar_image(lease, &volume->cloud, &volume->field, cone, axes, grid);
    if (accelerator.polar_image) accelerator.integrate_cloud = integrate_by_spokes;
    return accelerator;
}
