/* The rules for which marbles and floors may show lines too thin for adaptive shading. */
#include "render/frame/hairlines.h"

bool needs_lookout(const Marble *marble) {
    return marble->interior.thinnest_flake < HAIRLINE * marble->detail.surface ||
           marble->interior.has_waterline;
}

static bool has_other_mirrors(const World *world) {
    return world->count > 1 || has_mirror(&world->floor);
}

/* A classic surface does not filter what it reflects. So on a small marble, only roughness keeps
 * the image of a tube of light from being a hairline. Metal of any size shows ever smaller images
 * of other mirrors, and hardly dims them. */
static bool reflects_hairlines(const TraceContext *trace, int index) {
    const Marble *marble = &trace->world->marbles[index];
    if (is_metallic(&marble->surface) && has_other_mirrors(trace->world)) return true;
    return trace->light->marbles[index].reflected.mips == 1 &&
           marble->detail.reflection >
               fmax(THINNEST_LAMP / HAIRLINE, marble->surface.reflection_spread);
}

/* A cloud marble that is alone reflects only the environment, which is as quick to look up as to
 * interpolate. */
bool splits_light(const RenderPass *pass, const Batch *batch) {
    const TraceContext *trace = &pass->middle->trace;
    const World *world = trace->world;
    return batch->region == REGION_MARBLE && pass->aov.pass == PASS_BEAUTY &&
           pass->level_count == 0 && !has_scratches(&world->marbles[batch->marble].surface) &&
           !reflects_hairlines(trace, batch->marble) &&
           (world->count > 1 || world->floor.is_on || !has_only_cloud(&world->marbles->interior));
}

/* The floor shows a marble's hairlines again, where no point keeps a lookout. A little roughness
 * blurs what is inside a marble, but not the glints on it, which no beam's width filters. */
bool mirrors_hairlines(const Integrator *integrator) {
    const World *world = integrator->trace.world;
    const FloorMaterial *floor = &world->floor.material;
    if (!has_mirror(&world->floor) || floor->spread > WIDEST_SINGLE_CONE) return false;
    const bool is_sharp = floor->spread * integrator->view.focal_length <= HAIRLINE;
    for (int i = 0; i < world->count; i++) {
        const Marble *marble = &world->marbles[i];
        if ((is_sharp && needs_lookout(marble)) || has_scratches(&marble->surface) ||
            reflects_hairlines(&integrator->trace, i))
            return true;
    }
    return false;
}

/* Some things are thin enough to slip between the points: a bright line along the outline,
 * scratches and marks, some insides and reflections, a plate, and the stars of a panorama with
 * under two pixels to a texel. Flakes and a waterline are too, but a point whose light is split
 * finds out whether one is near. */
bool has_hairlines(const RenderPass *pass, const Batch *batch) {
    const Integrator *integrator = pass->integrators;
    const World *world = integrator->trace.world;
    if (batch->region == REGION_RIM) return true;
    if (batch->region != REGION_MARBLE &&
        (world->backdrop.plate || world->scenery.width > PI * integrator->view.focal_length))
        return true;
    if (batch->region == REGION_BACKGROUND) return mirrors_hairlines(integrator);
    const Marble *marble = &world->marbles[batch->marble];
    const double least = HAIRLINE * marble->detail.surface;
    return thinnest_on_surface(&marble->surface) < least || marble->interior.thinnest < least ||
           (needs_lookout(marble) && !splits_light(pass, batch)) ||
           reflects_hairlines(&integrator->trace, batch->marble);
}
