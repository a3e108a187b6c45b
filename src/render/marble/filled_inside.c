/* Glass with fillings, and perhaps cloud too. It follows its own paths, and traces those that
 * leave. */
#include "render/marble/surfaces.h"

#include "render/filling/paths.h"

/* A liquid's glow is smooth, and needs only so many steps. */
enum { GLOW_STEPS = 16 };

/* Smoke takes a step for each of its cells, up to this many times volume.iterations. */
enum { MOST_SMOKE_STEPS = 4 };

/* In glass of a usual index, the first of these leaves out the third chord, except near the rim. It
 * would show only specks of the room's lights, if it got past paint or smoke at all. */
#define FAINT_IN_MATTER 4e-3F
#define FAINT_IN_CLEAR 1e-3F

/* Each bubble splits a path in two, so in a froth their number must be held down. */
#define FAINT_IN_FROTH 0.04F

/* A small bubble may spread a pixel wider than this, in radii. It is then too blurred to show a
 * further reflection. */
#define WIDEST_BOUNCED 0.15F

/* Anything narrower than this many samples could slip between the points of a lattice. */
#define HAIRLINE 3

static bool is_in(const MarbleParams *params, Optics optics) {
    return optics.refracts && has_fillings(params);
}

static void prepare(Marble *marble, const MarbleSpec *spec, Lease *lease) {
    const MarbleParams *params = spec->params;
    Inside *inside = &marble->inside;
    if (params->volume_density > 0) CLOUD_INSIDE.prepare(marble, spec, lease);
    inside->fillings = take_fillings(
        lease, &(FillingSpec){params, spec->images, spec->environment, spec->pose.to_marble,
                              spec->pose.progress, spec->detail.surface});
    const Fillings *fillings = &inside->fillings;
    inside->has_hairlines = finest_detail(params) < HAIRLINE * spec->detail.surface;
    inside->blur =
        (float)((1 - 1.0 / marble->surface.optics.ior) * square(params->surface_roughness));

    const Voxels *smoke = fillings->smoke.density;
    inside->steps =
        max_int(inside->cloud.steps, color_peak(fillings->liquid.glow) > 0 ? GLOW_STEPS : 0);
    if (smoke)
        inside->steps =
            clamp_int(max_int(max_int(smoke->columns, smoke->rows), smoke->layers),
                      params->volume_iterations, MOST_SMOKE_STEPS * params->volume_iterations);

    /* What liquid there is, by volume, tints the light that gets through. */
    const double wet = smoothstep(0, 1, params->liquid_level),
                 palest = color_peak(fillings->liquid.bits);
    for (int c = 0; c < 3; c++)
        inside->tint_bits.rgb[c] = (float)(wet * (fillings->liquid.bits.rgb[c] - palest));
}

static Shortcut choose_division(Lease *lease, const Marble *marble, const Silhouette *eye,
                                Accuracy accuracy) {
    (void)lease, (void)marble, (void)eye;
    return (Shortcut){.divides_less = accuracy.tolerance > 0};
}

/* The order in which a pixel's paths end depends on the other pixels. So each adds whole multiples
 * of one small power of two, which doubles sum exactly. */
static void add_exactly(double (*sums)[3], const Span3 *more, const Exits *exits) {
    const float grain = 1.0F / 64;
    for (int i = 0; i < exits->rays.count; i++) {
        double *sum = sums[(int)exits->pixel[i]];
        sum[0] += (more->x[i] * exits->area[i] + grain) - grain;
        sum[1] += (more->y[i] * exits->area[i] + grain) - grain;
        sum[2] += (more->z[i] * exits->area[i] + grain) - grain;
    }
}

static void add_sums(Span3 *to, double (*sums)[3], int count) {
    for (int i = 0; i < count; i++) {
        to->x[i] += (float)sums[i][0];
        to->y[i] += (float)sums[i][1];
        to->z[i] += (float)sums[i][2];
    }
}

/* The view straight through the glass may be of the backdrop. All else is of the environment. */
static void trace_exits(Channels *seen, const Exits *exits, const Marble *marble, const Hits *hits,
                        const Tracer *tracer) {
    const Surface *surface = &marble->surface;
    const bool shows_backdrop = surface->glass.shows_backdrop;
    /* Roughness is in the rays' spread, and so must not be in their footprints too. */
    const float sharpness =
        hits->eye ? (float)(hits->eye->spacing / (hits->eye->spacing + marble->inside.blur)) : 1;
    Rays rays;
    rays.spread = surface->refracted_spread;
    for (int band = 0; band < surface->glass.spectrum.count; band++) {
        for (int direct = 0; direct <= shows_backdrop; direct++) {
            const ExitChoice choice = {!direct, direct || !shows_backdrop,
                                       surface->glass.spectrum.bands[band], surface->optics.ior,
                                       sharpness};
            rays.environment = direct ? NULL : &surface->glass.refraction;
            RUN_KERNEL(tracer->context->isa, pick_exits, &rays, exits, choice);
            if (rays.count > 0) tracer->trace(seen, &rays, tracer);
        }
    }
}

static float faint_in(const Inside *inside) {
    const bool has_matter = has_paint(&inside->fillings.paint) || inside->steps > 0;
    return (float)mix(has_matter ? FAINT_IN_MATTER : FAINT_IN_CLEAR, FAINT_IN_FROTH,
                      smoothstep(0.3, 1.5, inside->fillings.froth));
}

static void follow(Channels *sums, const Shading *shading, const Tracer *tracer) {
    const Marble *marble = shading->marble;
    const Inside *inside = &marble->inside;
    const int pace = shading->shortcut.pace.steps;
    const Contents contents = {
        &inside->fillings,
        inside->cloud.steps > 0 ? &inside->cloud : NULL,
        &inside->field,
        marble->surface.optics,
        pace > 0 ? min_int(pace, inside->steps) : inside->steps,
        inside->blur,
        faint_in(inside),
        shading->shortcut.divides_less ? 4 * FINEST_DIVISION : FINEST_DIVISION,
        inside->fillings.bubbles && !inside->fillings.has_large_bubbles ? WIDEST_BOUNCED
                                                                        : INFINITY};
    const Context *context = tracer->context;
    PathStack stack;
    double light[SPAN][3] = {0}, backdrop[SPAN][3] = {0};
    RUN_KERNEL(context->isa, start_paths, &stack, &contents, shading->hits, shading->bumps);
    while (stack.count > 0) {
        Exits exits;
        RUN_KERNEL(context->isa, advance_paths, &exits, &stack, &contents);
        timer_lap(context, TIMER_MARCH);
        Channels seen;
        seen.light = exits.light;
        if (marble->surface.glass.shows_backdrop) seen.backdrop = (Span3){0};
        trace_exits(&seen, &exits, marble, shading->hits, tracer);
        add_exactly(light, &seen.light, &exits);
        if (marble->surface.glass.shows_backdrop) add_exactly(backdrop, &seen.backdrop, &exits);
        timer_lap(context, TIMER_SHADE);
    }
    add_sums(&sums->light, light, shading->hits->count);
    add_sums(&sums->backdrop, backdrop, shading->hits->count);
}

/* Counts the light that leaves, wherever it goes. */
static void count_exits(Channels *sums, Rays *rays, const Tracer *tracer) {
    (void)tracer;
    for (int i = 0; i < rays->count; i++)
        sums->backdrop.x[i] +=
            color_peak((Color){{rays->weight.x[i], rays->weight.y[i], rays->weight.z[i]}});
}

static void transmit(Transport *transport, const Marble *marble, Shortcut shortcut,
                     const Hits *hits, const Context *context) {
    Marble plain = *marble;
    plain.surface.glass.shows_backdrop = true;
    plain.surface.optics.tint_bits = (Color){0};
    plain.surface.glass.spectrum = spectrum_of(marble->surface.optics.ior, 0, 1);
    float entering[SPAN];
    RUN_KERNEL(context->isa, share_entering, entering, hits, marble->surface.optics.ior);
    Channels sums = {0};
    follow(&sums, &(Shading){&plain, hits, .shortcut = shortcut}, &(Tracer){count_exits, context});
    memset(transport, 0, sizeof *transport);
    transport->light = sums.light;
    for (int i = 0; i < hits->count; i++)
        transport->opacity[0][i] =
            (float)clamp(1 - sums.backdrop.x[i] / (entering[i] + 1e-9), 0, 1);
}

const InsideKind FILLED_INSIDE = {is_in, prepare, choose_division, transmit, follow};
