#include "render/tracer.h"

/* A ray with less weight than the first of these sees no marble. Up to the second it sees a blot,
 * which by twice that has given way to the marble itself. */
#define UNSEEN_WEIGHT 0.002F
#define FAINT_WEIGHT 0.012F

/* The second is twice as high for rays that are this far apart, since their images are small. */
#define COARSE_ANGLE 0.05F

/* Below this, a ray is marched coarsely at any quality but the best. */
#define STRONG_WEIGHT 0.12F

/* A ray that grazes one marble, or passes through its blot, may meet another. */
enum { MOST_LAYERS = 3 };

/* The rays that go on into some marble or other. */
typedef struct {
    int rays[SPAN];
    Color weights[SPAN];
    int count;
} Visitors;

static void blot(Visitors *visitors, Channels *sums, Rays *rays, const Encounters *met,
                 const Departure *departure) {
    float *const weights[] = {rays->weight.x, rays->weight.y, rays->weight.z};
    visitors->count = 0;
    for (int i = 0; i < rays->count; i++) {
        if (met->marble[i] < 0) continue;
        const Caster *caster = &departure->world->casters[(int)met->marble[i]];
        const Color weight = {{weights[0][i], weights[1][i], weights[2][i]}};
        const double faint = FAINT_WEIGHT * (1 + rays->footprint[i] / COARSE_ANGLE);
        const double sharp = departure->depth < MOST_NEIGHBOURS
                                 ? clamp(color_peak(weight) / faint - 1, 0, 1) *
                                       clamp(2 - met->width[i] / caster->ball.radius, 0, 1)
                                 : 0;
        const float blotted = (float)(met->coverage[i] * (1 - sharp));
        for (int c = 0; c < 3; c++) {
            sums->planes[c][i] += weight.rgb[c] * blotted * caster->look.rgb[c];
            weights[c][i] *= 1 - met->coverage[i] + blotted * caster->passing.rgb[c];
        }
        visitors->rays[visitors->count] = i;
        visitors->weights[visitors->count] = color_scale(weight, met->coverage[i] * sharp);
        visitors->count += sharp > 0;
    }
}

static bool is_strong(Color weight) { return color_peak(weight) > STRONG_WEIGHT; }

/* Takes those that are like the first out of the list, as the start of a marble's hits. */
static void take_party(Visitors *party, Hits *hits, Visitors *visitors, const Rays *rays,
                       const Encounters *met, int marble) {
    const bool are_strong = is_strong(visitors->weights[0]);
    int kept = 0;
    party->count = 0;
    for (int k = 0; k < visitors->count; k++) {
        const bool goes = (int)met->marble[visitors->rays[k]] == marble &&
                          is_strong(visitors->weights[k]) == are_strong;
        Visitors *to = goes ? party : visitors;
        const int place = goes ? party->count++ : kept++;
        to->rays[place] = visitors->rays[k];
        to->weights[place] = visitors->weights[k];
    }
    visitors->count = kept;

    hits->eye = NULL;
    hits->count = party->count;
    for (int k = 0; k < divide_up(party->count, MAX_LANES) * MAX_LANES; k++) {
        const int real = min_int(k, party->count - 1), i = party->rays[real];
        span3_copy(&hits->point, k, &rays->origin, i);
        span3_copy(&hits->direction, k, &rays->direction, i);
        hits->spacing[k] = met->width[i];
        hits->angle[k] = rays->footprint[i] + rays->spread + 1e-6F;
        hits->strength[k] = k == real ? color_peak(party->weights[k]) : 0;
    }
}

static void visit(Channels *sums, Visitors *visitors, const Rays *rays, const Encounters *met,
                  const Departure *departure) {
    Departure onward = *departure;
    onward.marble = (int)met->marble[visitors->rays[0]];
    onward.depth++;
    onward.hides_backdrop = rays->environment;
    const Marble *marble = &departure->world->marbles[onward.marble];
    Visitors party;
    Hits hits;
    take_party(&party, &hits, visitors, rays, met, onward.marble);
    RUN_KERNEL(departure->tracer.context->isa, meet_neighbour, &hits, &marble->ball);

    Channels seen;
    const int planes = rays->environment ? 3 : 6;
    for (int plane = 0; plane < 6; plane++)
        memset(seen.planes[plane], 0,
               (size_t)divide_up(hits.count, MAX_LANES) * MAX_LANES * sizeof(float));
    const Pace pace =
        is_strong(party.weights[0]) ? departure->paces.strong : departure->paces.faint;
    shade_marble((Sums){&seen, &seen}, marble, &hits,
                 (Shortcut){.pace = pace, .divides_less = pace.steps > 0}, &onward.tracer);
    for (int k = 0; k < party.count; k++) {
        const Color hue = color_scale(party.weights[k], 1 / (hits.strength[k] + 1e-30));
        for (int plane = 0; plane < planes; plane++)
            sums->planes[plane][party.rays[k]] += hue.rgb[plane % 3] * seen.planes[plane][k];
    }
}

void meet_neighbours(Channels *sums, Rays *rays, const Departure *departure) {
    Encounters met;
    for (int i = 0; i < SPAN; i++) met.distance[i] = -INFINITY;
    for (int layer = 0; layer < MOST_LAYERS; layer++) {
        RUN_KERNEL(departure->tracer.context->isa, find_neighbours, &met, rays, departure->world,
                   departure->marble, layer == 0 ? UNSEEN_WEIGHT : FAINT_WEIGHT);
        if (met.count == 0) return;
        Visitors visitors;
        blot(&visitors, sums, rays, &met, departure);
        while (visitors.count > 0) visit(sums, &visitors, rays, &met, departure);
    }
}
