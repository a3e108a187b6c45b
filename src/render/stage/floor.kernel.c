#include "render/stage/floor.h"

#include "render/stage/reflection_simd.h"
#include "render/stage/shade_simd.h"
#include "render/stage/walls_simd.h"

/* This was chosen by eye. */
#define RIM_SHARE (1 / 1.3F) /* of the radius, over which the floor fades out */

/* The horizon is already soft enough for a ray that is spread by less than this, in radians. A fan
 * is this many spreads from end to end. */
#define LEAST_SPREAD 0.04F
#define FAN_WIDTH 1.6F

/* A ray with less weight than this reads the floor's maps ever more blurred. */
#define FAINT 0.01F

/* Adds the glow and the absorption map. */
static void add_glow(Landing *landings, int count, const Floor *floor) {
    const Map *map = &floor->glow;
    Cell sharper[SPAN / LANES], softer[SPAN / LANES];
    vvec3 grounds[SPAN / LANES];
    unsigned blended = 0;
    for (int i = 0; i < count; i++) {
        Landing *landing = &landings[i];
        landing->turned = v3_rotate(&floor->to_glow, landing->place);
        landing->mip = mip_for(map, landing->width * ((float)map->width / 2 / floor->radius));
    }
    for (int i = 0; i < count; i++) {
        find_glow(&sharper[i], floor, landings[i].turned, mip_of(map, vtruncate(landings[i].mip)));
        map_prefetch(map, &sharper[i], 4);
        blended |= (unsigned)vany(vpositive(vfract(landings[i].mip))) << i;
    }
    FOR_EACH_BIT(i, blended)
        find_glow(&softer[i], floor, landings[i].turned,
                  mip_of(map, vtruncate(landings[i].mip) + 1));
    for (int i = 0; i < count; i++) grounds[i] = map_read_vector(map, &sharper[i]);
    FOR_EACH_BIT(i, blended)
        grounds[i] = v3_mix(grounds[i], map_read_vector(map, &softer[i]), vfract(landings[i].mip));
    for (int i = 0; i < count; i++) {
        Landing *landing = &landings[i];
        const vvec3 ground = v3_scale(grounds[i], vsplat(map->unit));
        landing->light =
            v3_multiply(v3_along(landing->daylight, landing->glow, ground.x),
                        v3_mix(v3_grey(vsplat(1)), v3_color(floor->wall_color), ground.y));
    }
}

/* A catcher hides the backdrop by as much as the floor is darker than it would be with no ball.
 * Where it is brighter, its light fades in with no edge and no change of hue. */
SIMD vfloat catch_light(vvec3 *light, const KeyLight *key) {
    const vvec3 usual = v3_add(v3_color(key->direct), v3_color(key->ambient));
    const vfloat ratio =
        (light->x + light->y + light->z + 1e-9F) / (usual.x + usual.y + usual.z + 1e-9F);
    const vfloat surplus = 1 - 1 / vmax(ratio, vsplat(1));
    *light = v3_scale(*light, surplus * surplus);
    return vsaturate(ratio);
}

SIMD vfloat distance_down(vfloat above, vfloat slope) {
    return vclamp(above / vmax(slope, vsplat(1e-9F)), 0, 1e4F);
}

SIMD vfloat from_centre(vvec3 place) { return vsqrt(place.x * place.x + place.z * place.z); }

SIMD vfloat opacity_at(const Floor *floor, vfloat out) {
    const vfloat edge = vsmooth((1 - out * (1 / floor->radius)) * (1 / RIM_SHARE));
    return edge * edge;
}

/* The horizon is blurred by a fan of rays, one above another. */
SIMD vfloat blurred_opacity(const Floor *floor, vvec3 origin, vvec3 ray, vfloat above,
                            float spread) {
    enum { FAN = 6 };
    vfloat sum = vsplat(0);
    for (int i = 0; i < FAN; i++) {
        const vfloat slope = spread * FAN_WIDTH * (((float)i + 0.5F) / FAN - 0.5F) - ray.y;
        sum += opacity_at(floor, from_centre(v3_along(origin, ray, distance_down(above, slope))));
    }
    return sum * (1.0F / FAN);
}

SIMD float spread_of(const Rays *rays) { return rays->spread > LEAST_SPREAD ? rays->spread : 0; }

SIMD vfloat height_above(vvec3 point) { return point.y + 1.00001F; }

/* The faintest rays pass the floor by, and see the environment's own ground in its place. */
SIMD vfloat share_landing(const Rays *rays, int i) {
    const vfloat lowest = vload(rays->direction.y + i) - spread_of(rays) * (FAN_WIDTH / 2);
    return vwhere(vless(vmax(lowest, -height_above(v3_load(&rays->origin, i))), vsplat(0)),
                  vsaturate(v3_peak(v3_load(&rays->weight, i)) * (2 / UNSEEN) - 1));
}

SIMD void land(Landing *landing, const Rays *rays, int i) {
    const vvec3 origin = v3_load(&rays->origin, i), ray = v3_load(&rays->direction, i);
    const float spread = spread_of(rays);
    const vfloat above = height_above(origin), strength = v3_peak(v3_load(&rays->weight, i));

    /* Of a spread ray near the level, only the lower part lands. */
    const vfloat slope =
                     vmax(spread > 0 ? (vsqrt(ray.y * ray.y + spread * spread / 4) - ray.y) * 0.5F
                                     : -ray.y,
                          vsplat(1e-9F)),
                 distance = distance_down(above, slope);
    landing->start = i;
    landing->place = v3_along(origin, (vvec3){ray.x, -slope, ray.z}, distance);
    landing->out = from_centre(landing->place);
    landing->width = (vload(rays->footprint + i) + rays->spread) * (distance + 0.5F * rays->size) /
                         vsqrt(slope) +
                     rays->size * vsaturate(1 - strength * (1 / FAINT));
}

/* Finds each landing's opacity, and drops those that are past the floor's rim. */
SIMD int keep_opaque(Landing *landings, int count, const Floor *floor, const Rays *rays) {
    const float spread = spread_of(rays);
    unsigned opaque = 0;
    for (int i = 0; i < count; i++) {
        const int start = landings[i].start;
        const vvec3 origin = v3_load(&rays->origin, start);
        landings[i].opacity =
            share_landing(rays, start) *
            (spread > 0 ? blurred_opacity(floor, origin, v3_load(&rays->direction, start),
                                          height_above(origin), spread)
                        : opacity_at(floor, landings[i].out));
        opaque |= (unsigned)vany(vpositive(landings[i].opacity)) << i;
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (!(opaque >> i & 1)) continue;
        if (kept < i) landings[kept] = landings[i];
        kept++;
    }
    return kept;
}

/* Each stage is a long chain of arithmetic, so it runs over the whole span before the next. */
void KERNEL(meet_floor)(Span3 *restrict light, Rays *restrict rays, const Floor *floor,
                        const Mirror *mirror) {
    Landing landings[SPAN / LANES];
    int count = 0;
    unsigned falling = 0;
    for (int i = 0; i < rays->count; i += LANES)
        falling |= (unsigned)vany(vpositive(share_landing(rays, i))) << i / LANES;
    FOR_EACH_BIT(i, falling) land(&landings[count++], rays, i * LANES);
    count = keep_opaque(landings, count, floor, rays);
    light_landings(landings, count, floor, rays->spread);
    for (Landing *each = landings; each < landings + count; each++) {
        each->through = floor->is_catcher ? catch_light(&each->daylight, &floor->key) : vsplat(0);
        each->light = each->daylight;
        each->bare = vsplat(1);
    }
    if (floor->glow.words) add_glow(landings, count, floor);
    if (floor->glow.words && floor->wall_height > 0 && floor->clearance.words)
        raise_walls(landings, count, floor, rays);

    for (Landing *each = landings; each < landings + count; each++)
        each->light = v3_multiply(each->light, v3_color(floor->albedo));
    if (mirror && count > 0) add_reflections(landings, count, floor, mirror, rays);

    for (Landing *each = landings; each < landings + count; each++) {
        const vvec3 weight = v3_load(&rays->weight, each->start);
        v3_accumulate(light, each->start,
                      v3_multiply(weight, v3_scale(each->light, each->opacity)));
        v3_store(&rays->weight, each->start,
                 v3_scale(weight, vmix(vsplat(1), each->through, each->opacity)));
    }
}

void KERNEL(find_floor)(float *restrict distances, float *restrict opacities, const Rays *rays,
                        const Floor *floor) {
    for (int i = 0; i < rays->count; i += LANES) {
        Landing landing;
        land(&landing, rays, i);
        const vfloat share = share_landing(rays, i);
        vstore(distances + i,
               vselect(vpositive(share),
                       v3_length(v3_subtract(landing.place, v3_load(&rays->origin, i))),
                       vsplat(1e4F)));
        vstore(opacities + i, share * opacity_at(floor, landing.out));
    }
}
