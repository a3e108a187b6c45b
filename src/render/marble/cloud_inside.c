/* The swirling cloud, marched by spokes or directly. */
#include "render/marble/marble.h"

#include "render/march/march.h"
#include "render/medium/inner_light.h"

static void prepare(Marble *marble, const MarbleSpec *spec, Lease *lease) {
    const MarbleParams *params = spec->params;
    const Optics optics = marble->surface.optics;
    const bool is_lit = params->inner_light && spec->environment.panorama;
    /* A ray's bend varies by about this, and it goes about as far as the cloud is from the centre.
     */
    const double blur = (1 - 1.0 / optics.ior) * square(params->surface_roughness);

    Inside *inside = &marble->inside;
    inside->cloud = cloud_of(params, optics, is_lit);
    inside->field =
        (CloudField){take_height_map(lease, params, spec->images->height, spec->detail.surface,
                                     blur, spec->detail.most_texels),
                     take_displacement_map(lease, params, spec->images->displacement,
                                           spec->detail.surface, spec->detail.most_texels / 2),
                     .picture = take_round_picture(lease, spec->images->cloud, spec->detail.surface,
                                                   "volume.image"),
                     .scroll = spec->pose.scroll};
    inside->has_hairlines = has_hard_edges(&inside->cloud);
    if (!is_lit) return;
    const Vec3 key =
        rotate(marble->to_marble, take_key_light(lease, spec->environment.panorama)->direction);
    inside->field.light = take_inner_light(lease, params, &inside->cloud, &inside->field, key);
}

static Shortcut take_spokes(Lease *lease, const Marble *marble, const Silhouette *eye,
                            Accuracy accuracy) {
    const Cone cone = {eye->distance, eye->shown_radius / eye->focal_length};
    const Inside *inside = &marble->inside;
    if (inside->cloud.has_picture) return (Shortcut){0}; /* spokes and knots keep only heights */
    const Rotation axes = rotation_after(marble->to_marble, eye->axes);
    const Grid grid = take_grid(lease, &inside->cloud, &inside->field, cone, axes.z, accuracy);
    return (Shortcut){take_polar_image(lease, &inside->cloud, &inside->field, cone, axes, grid),
                      .pace = grid.pace};
}

static void transmit(Transport *transport, const Marble *marble, Shortcut shortcut,
                     const Hits *hits, const Context *context) {
    const Inside *inside = &marble->inside;
    if (shortcut.polar_image) {
        RUN_KERNEL(context->isa, read_polar_image, transport, shortcut.polar_image, hits);
        timer_lap(context, TIMER_RESAMPLE);
    } else {
        const Cloud cloud = cloud_at_pace(inside->cloud, shortcut.pace);
        RUN_KERNEL(context->isa, march_directly, transport, &cloud, &inside->field,
                   &marble->to_marble, hits);
        timer_lap(context, TIMER_MARCH);
    }
    RUN_KERNEL(context->isa, color_planes, transport, &inside->cloud, hits->count);
}

const InsideKind CLOUD_INSIDE = {NULL, prepare, take_spokes, transmit, NULL};
