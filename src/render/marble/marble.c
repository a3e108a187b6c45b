#include "render/marble/surfaces.h"

#include "base/hash.h"

static const SurfaceModel *const SURFACE_MODELS[] = {
    [MODEL_CLASSIC] = &CLASSIC_SURFACE, [MODEL_GLASS] = &GLASS_SURFACE};

/* A marble has the first that is in it, or else the last. */
static const InsideKind *const INSIDE_KINDS[] = {&FILLED_INSIDE, &CLEAR_INSIDE, &CLOUD_INSIDE,
                                                 NULL};

/* A GGX lobe's visible width, as a multiple of its alpha. */
#define LOBE_WIDTH 3

/* These were chosen by eye: the steepest ripple, and the cycles in a radius of the longest and the
 * shortest. */
#define RIPPLE_SLOPE 0.022
#define LONGEST_RIPPLE 0.9
#define SHORTEST_RIPPLE 4.5

static Optics optics_of(const MarbleParams *params, const SurfaceModel *model) {
    if (!model->refracts) return (Optics){.ior = 1};
    return (Optics){true, (float)params->surface_ior, absorption_bits(params->surface_tint)};
}

static Ripples ripples_of(const MarbleParams *params) {
    const uint64_t seed = hash_text(params->seed.chars) ^ hash_text("ripples");
    Ripples ripples = {.slope = (float)(RIPPLE_SLOPE * params->handmade_ripple)};
    for (int i = 0; i < RIPPLES; i++) {
        const uint64_t own = hash_at(seed, i);
        ripples.headings[i] = float3_of(vec3_normalize(
            (Vec3){hash_unit(own, 0) - 0.5, hash_unit(own, 1) - 0.5, hash_unit(own, 2) - 0.5}));
        ripples.cycles[i] =
            (float)mix(LONGEST_RIPPLE, SHORTEST_RIPPLE, square(i / (RIPPLES - 1.0)));
        ripples.phases[i] = (float)hash_unit(own, 3);
    }
    return ripples;
}

static void light_surface(Marble *marble, const MarbleSpec *spec, Lease *lease) {
    const MarbleParams *params = spec->params;
    Surface *surface = &marble->surface;
    surface->mirror_spread = (float)(LOBE_WIDTH * square(params->surface_roughness));
    if (params->handmade) surface->ripples = ripples_of(params);
    surface->scratch_depth = (float)params->scratch_depth;
    if (params->scratches_map.keyword != MAP_NONE)
        surface->scratches =
            *take_scratch_map(lease, params, spec->images->scratches, spec->detail.surface);
    surface->model->prepare(marble, spec, lease);
}

Marble take_marble(Lease *lease, const MarbleSpec *spec) {
    const SurfaceModel *model = SURFACE_MODELS[spec->params->surface_model];
    Marble marble = {spec->pose.ball, spec->pose.to_marble,
                     .surface = {model, .optics = optics_of(spec->params, model)}};
    if (spec->environment.panorama) light_surface(&marble, spec, lease);

    const InsideKind *const *kind = INSIDE_KINDS;
    while (kind[1] && !(*kind)->is_in(spec->params, marble.surface.optics)) kind++;
    marble.inside.kind = *kind;
    if ((*kind)->prepare) (*kind)->prepare(&marble, spec, lease);
    return marble;
}

Shortcut take_shortcut(Lease *lease, const Marble *marble, const Silhouette *eye,
                       Accuracy accuracy) {
    const InsideKind *kind = marble->inside.kind;
    return kind->take_shortcut ? kind->take_shortcut(lease, marble, eye, accuracy) : (Shortcut){0};
}

void shade_marble(Sums sums, const Marble *marble, const Hits *hits, Shortcut shortcut,
                  const Tracer *tracer) {
    const Surface *surface = &marble->surface;
    const InsideKind *kind = marble->inside.kind;
    Transport transport;
    Span3 bumps;
    const Shading shading = {marble, hits, shortcut, kind->follow ? NULL : &transport,
                             surface->scratches.words || surface->ripples.slope > 0 ? &bumps
                                                                                    : NULL};
    if (shading.transport) kind->transmit(&transport, marble, shortcut, hits, tracer->context);
    if (shading.bumps) RUN_KERNEL(tracer->context->isa, find_bumps, &bumps, marble, hits);
    surface->model->shade(sums, &shading, tracer);
}
