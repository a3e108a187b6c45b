/* Builds hits on the unit sphere straight from how far each ray passes from its centre. */
#include "render/transport/bake/beams.h"

/* A ray that passes b from the centre meets the sphere at an incidence whose sine is b. From a
 * distance d, it leaves the axis at an angle whose sine is b / d. */
void add_bundle_hits(MarbleHits *hits, const BeamBundle *bundle, int first, int count) {
    const double spacing = spiral_spacing(bundle->count), per_distance = 1 / bundle->distance;
    Spiral spiral = spiral_from(first, bundle->count);
    hits->eye = NULL;
    for (const int end = hits->count + count; hits->count < end; hits->count++) {
        const int i = hits->count;
        const DiscPoint at = spiral_next(&spiral);
        const double cos_incidence = sqrt(1 - square(at.radius)),
                     cos_angle = sqrt(1 - square(at.radius * per_distance));
        const Vec3 direction = {at.x * per_distance, at.y * per_distance, -cos_angle},
                   nearest = {at.x * cos_angle, at.y * cos_angle, square(at.radius) * per_distance};
        span3_set(&hits->direction, i, rotate(bundle->axes, direction));
        span3_set(&hits->point, i,
                  rotate(bundle->axes, vec3_along(nearest, direction, -cos_incidence)));
        hits->sin_incidence[i] = (float)at.radius;
        hits->cos_incidence[i] = (float)cos_incidence;
        hits->spacing[i] = (float)spacing;
        hits->angle[i] = (float)(spacing * per_distance + 1e-6);
        hits->throughput[i] = 1;
    }
}
