/* Bakes the light of a world, with no random numbers.
 *
 * 1. Lamps, forwards. A fixed spiral of beams goes from each lamp through each marble, by the code
 * that camera rays use. The rays that leave are photons, which land on the floor and on other
 * marbles as caustics (photons.h). Shadows need no rays, since marbles and lamps are both round.
 * 2. All else, backwards. Each marble gathers the light round it by a few wide rays, onto its
 * surface (surface_light.c), its paint (paint_solver.c) or its smoke (in_scattering.c). Then it is
 * averaged into a proxy (proxy.c), which is what its neighbours' rays see in the next round. So
 * each round adds a bounce between marbles.
 * 3. The floor gathers each marble's radiance (floor_patch.c). */
#pragma once

#include "light/far_lights.h"
#include "render/transport/trace.h"

/* The light, but for the maps of the environment that camera rays read, and the glow. It is a
 * cached asset, which lasts as long as the world's lease. */
const BakedLight *acquire_bake(const World *world, const Accelerator *accelerators,
                               const FloorGlow *glow);

/* ---- Within this folder ---- */

typedef struct {
    const World *world;
    const Accelerator *accelerators; /* may be NULL */
    const Context *context;
    Lighting lighting;
    const FarLight
        *far_lights;       /* the environment as smoke is lit by it; NULL if there is no smoke */
    const FloorGlow *glow; /* for the walls' pattern */

    BakedLight *light; /* so far */

    /* For each marble and then each lamp: the caustics of other marbles on it, as multiples of the
     * lamp's own light, over its disc as the lamp sees it. An image is empty if there are none. */
    Image *arrivals;
    atomic_bool is_out_of_memory;
} Bake;

static inline const BakeResolution *resolution_of(const Bake *bake, int marble) {
    return bake->world->marbles[marble].light_resolution;
}

/* Whether the work on one marble should be shared out, since there are too few to keep many threads
 * busy. */
static inline bool has_few_marbles(const Bake *bake) { return bake->world->count <= 16; }

/* Axes whose z points at a lamp. They are the world's own, tipped over from straight up, so they do
 * not spin as a lamp passes overhead, and nor do the patterns that are laid out along them. */
static inline Rotation lamp_axes(const Lamp *lamp) {
    const Vec3 z = lamp->direction;
    if (z.y < -0.999999) return rotation_towards(z);
    const Vec3 x =
        vec3_normalize(vec3_along((Vec3){1, 0, 0}, (Vec3){z.x, z.y + 1, z.z}, -z.x / (1 + z.y)));
    return (Rotation){x, vec3_cross(z, x), z};
}

/* Notes a failure, which is always of memory. Returns whether all is well so far. */
static inline bool bake_goes_on(Bake *bake, marbler_status status) {
    if (status != MARBLER_OK) bake->is_out_of_memory = true;
    return !bake->is_out_of_memory && !bake->context->is_cancelled;
}

/* Returns bytes for the caller to free, or NULL if memory runs out. */
char *bake_key_create(size_t *size, const Bake *bake);

/* For rays that leave a marble. They see the light so far, without the lamps and without any glow.
 */
TraceContext bake_trace(const Bake *bake, int marble);

/* A span of hits on a marble, as the bake scatters it. */
MarbleSpan bake_span(const Bake *bake, int marble, const MarbleHits *hits);
