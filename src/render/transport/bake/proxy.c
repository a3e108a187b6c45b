/* Averages a marble into its proxy. It is looked at from the eight corners of a cube, which fix the
 * first two bands of spherical harmonics exactly. */
#include "render/transport/bake/proxy.h"

#include "base/tasks.h"
#include "render/transport/bake/beams.h"

enum { CORNERS = 8, BEAMS_A_CORNER = SPAN / CORNERS };

static Vec3 corner(int index) {
    return vec3_normalize((Vec3){index & 1 ? 1 : -1, index & 2 ? 1 : -1, index & 4 ? 1 : -1});
}

Proxy gather_proxy(const Bake *bake, int marble) {
    MarbleHits hits;
    hits.count = 0;
    for (int i = 0; i < CORNERS; i++)
        add_bundle_hits(&hits, &(BeamBundle){rotation_towards(corner(i)), INFINITY, BEAMS_A_CORNER},
                        0, BEAMS_A_CORNER);
    Channels seen = {0};
    const TraceContext trace = bake_trace(bake, marble);
    scatter_marble(all_light_to(&seen), bake_span(bake, marble, &hits), &trace.sink);

    Proxy proxy = {0};
    for (int i = 0; i < SPAN; i++) {
        const Float3 from = float3_of(corner(i / BEAMS_A_CORNER));
        for (int c = 0; c < 3; c++) {
            const float share = seen.planes[c][i] / (float)SPAN;
            proxy.mean.rgb[c] += share;
            proxy.gradient[0].rgb[c] += 3 * share * from.x;
            proxy.gradient[1].rgb[c] += 3 * share * from.y;
            proxy.gradient[2].rgb[c] += 3 * share * from.z;
        }
    }
    return proxy;
}

/* The colour of a glow lights the whole floor, which would flicker if a bright fold of cloud could
 * slip between the beams. So they are many. The errors of a short march average out over them. */
static const StepBudget GLOW_BUDGET = {.steps = 64, .knots = 20};
enum { MOST_GLOW_SPANS = 24 };

/* The mean colour of a marble's contents, as seen from above, in that light. */
static Color mean_color(const Bake *bake, int marble, const MarbleLight *light, int spans) {
    const BeamBundle bundle = {rotation_towards((Vec3){-0.6, 0.7, 0.3}), INFINITY, spans * SPAN};
    Color sums[MOST_GLOW_SPANS] = {0}, mean = {0};
    PARALLEL_IF(bake->world->count == 1 && spans > 1)
    for (int k = 0; k < spans; k++) {
        MarbleHits hits;
        hits.count = 0;
        add_bundle_hits(&hits, &bundle, k * SPAN, SPAN);
        MarbleSpan span = bake_span(bake, marble, &hits);
        span.light = light;
        span.ignores_glow = false;
        span.accelerator.budget = GLOW_BUDGET;
        Contents contents;
        timer_start(bake->context);
        measure_contents(&contents, span);
        for (int i = 0; i < SPAN; i++)
            sums[k] = color_add(sums[k], span3_color(&contents.color, i));
    }
    for (int k = 0; k < spans; k++)
        mean = color_add(mean, color_scale(sums[k], 1.0 / bundle.count));
    return mean;
}

/* In the dark, glass shows only what it gives off. A classic marble's contents are its base colour.
 */
void measure_emission(Proxy *proxy, const Bake *bake, int marble) {
    const Surface *surface = &bake->world->marbles[marble].surface;
    const double emission = surface->classic.emission;
    if (surface->optics.refracts || emission > 0)
        proxy->emission = color_scale(mean_color(bake, marble, &(MarbleLight){0}, 2),
                                      surface->optics.refracts ? 1 : emission);
    if (bake->world->floor.glow_gain > 0) {
        const int spans =
            clamp_int(resolution_of(bake, marble)->most_beams / SPAN, 1, MOST_GLOW_SPANS);
        proxy->color = color_scale(mean_color(bake, marble, &bake->light->marbles[marble], spans),
                                   1 + emission);
    }
}
