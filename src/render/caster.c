#include "render/world.h"

#include "base/tasks.h"

/* The means light the whole floor, which would flicker if a bright fold of cloud could slip between
 * their samples. So they take thousands of rays. Errors along each average out. */
static const Pace MEAN_PACE = {.steps = 64, .knots = 20};

/* The mean length of a chord, in radii, in glass of a usual index. */
#define MEAN_CHORD 1.75

/* Far enough for the key light's rays to be parallel, in radii. */
#define KEY_DISTANCE 100.0

/* Over the marble's disc, each weighed by coverage. */
typedef struct {
    double area, clear, rgb[3];
} Totals;

static Totals sum_row(const Marble *marble, const Silhouette *eye, int row,
                      const Context *context) {
    const int side = (int)(2 * eye->radius);
    Span3 directions;
    for (int x = 0; x < side; x++) {
        const Vec3 ray = vec3_normalize(
            (Vec3){x + 0.5 - eye->radius, eye->radius - row - 0.5, -eye->focal_length});
        directions.x[x] = (float)ray.x;
        directions.y[x] = (float)ray.y;
        directions.z[x] = (float)ray.z;
    }
    Hits hits;
    Transport transport;
    timer_start(context);
    RUN_KERNEL(context->isa, meet_marble, &hits, eye, &directions, (PixelFilter){.width = 1}, side);
    marble->inside.kind->transmit(
        &transport, marble, (Shortcut){.pace = MEAN_PACE, .divides_less = true}, &hits, context);

    Totals sums = {0};
    for (int x = 0; x < side; x++) {
        const double area = hits.coverage[x],
                     rgb[] = {transport.light.x[x], transport.light.y[x], transport.light.z[x]};
        sums.area += area;
        sums.clear += area * (1 - transport.opacity[0][x]);
        for (int c = 0; c < 3; c++) sums.rgb[c] += area * rgb[c];
    }
    return sums;
}

Caster caster_of(const Marble *marble, const MarbleParams *params, const KeyLight *key, int side,
                 const Context *context) {
    const Silhouette eye = silhouette_framing(vec3_scale(key->direction, KEY_DISTANCE), side / 2.0);
    Totals rows[MOST_CASTER_SIDE], all = {0};
    PARALLEL_IF(side == MOST_CASTER_SIDE)
    for (int row = 0; row < side; row++) rows[row] = sum_row(marble, &eye, row, context);
    for (int row = 0; row < side; row++) {
        all.area += rows[row].area;
        all.clear += rows[row].clear;
        for (int c = 0; c < 3; c++) all.rgb[c] += rows[row].rgb[c];
    }

    const Surface *surface = &marble->surface;
    const Optics optics = surface->optics;
    Caster caster = {marble->ball, .ior = optics.ior,
                     .dispersion = (float)params->surface_dispersion,
                     .spread = fminf(surface->refracted_spread * 2 / 3, 2)};
    for (int c = 0; c < 3; c++) {
        caster.color.rgb[c] = (float)(all.rgb[c] / all.area * (1 + surface->classic.emission));
        caster.look.rgb[c] =
            (float)(all.rgb[c] / all.area *
                    (surface->own_gain +
                     surface->lit_gain * (key->ambient.rgb[c] + key->direct.rgb[c]) / 2));
        caster.passing.rgb[c] =
            (float)(optics.refracts * all.clear / all.area *
                    exp2(MEAN_CHORD * (optics.tint_bits.rgb[c] + marble->inside.tint_bits.rgb[c])));
    }
    return caster;
}
