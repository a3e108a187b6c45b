/* The caustics that marbles cast on one another. Photons are splatted over their target's disc, as
 * the lamp sees it. */
#include "base/tasks.h"
#include "render/transport/bake/photon_copies.h"
#include "render/transport/bake/splats.h"

/* The area of the lamp's light that one of a list's beams stands for. */
static double beam_area(const PhotonList *list) {
    return PI * square(ball_of(list).radius) / list->bundle.count;
}

/* A copy that only grazes the target is moved onto its rim. */
static void land_on_marble(Splats *splats, const Photon *photon, const PhotonList *target) {
    const Ball ball = target_of(photon);
    const double flight =
        greater(vec3_length(vec3_subtract(ball.centre, vec3_of(photon->origin))) - ball.radius, 0);
    const Copies copies =
        copies_of(photon, (float)greater(gap_after(photon, flight),
                                         ball.radius / splats->side * 2 / (1 + flight)));
    const Rgb flux = rgb_of(photon->throughput) *
                     (float)(photon->list->visibility[photon->beam] * beam_area(photon->list) /
                             square(ball_of(target).radius) / copies.count);
    for (int i = 0; i < copies.count; i++) {
        const PhotonRay ray = copy_of(photon, copies, i);
        const double caught = share_caught(ray, INFINITY, copies.sigma, ball);
        if (caught == 0) continue;
        const Vec3 start = vec3_scale(vec3_subtract(ray.origin, ball.centre), 1 / ball.radius),
                   nearest = vec3_along(start, ray.direction, -vec3_dot(start, ray.direction));
        const Vec3 normal = vec3_normalize(vec3_along(
            nearest, ray.direction, -sqrt(greater(1 - vec3_dot(nearest, nearest), 1e-6))));
        const Rotation *axes = &target->bundle.axes;
        const double facing = vec3_dot(normal, axes->z);
        if (facing > 0)
            splats_add(splats, (float)vec3_dot(normal, axes->x), (float)vec3_dot(normal, axes->y),
                       (float)(copies.sigma * (1 + flight) / ball.radius),
                       flux * (float)(caught * lesser(5 * facing, 1)));
    }
}

static marbler_status collect_arrivals(Image *image, const PhotonList *list) {
    Splats splats;
    marbler_status status = splats_create(
        &splats, resolution_of(list->bake, list->marble)->arrival_side, list->most_arriving);
    for (const Photon *photon = list->first_arriving; photon && status == MARBLER_OK;
         photon = photon->next)
        land_on_marble(&splats, photon, list);
    if (status == MARBLER_OK) status = splats_resolve(image, &splats);
    splats_free(&splats);
    return status;
}

static void link_arrivals(const Photons *photons, int lamps) {
    for (const PhotonList *list = photons->lists; list < photons->lists + photons->count; list++) {
        for (Photon *photon = list->photons; photon < list->photons + list->count; photon++) {
            if (photon->target == NO_MARBLE) continue;
            PhotonList *target = &photons->lists[photon->target * lamps + list->lamp];
            /* No marble sends another more than all the light that it catches itself. */
            if (!target->first_arriving || target->first_arriving->list != list)
                target->most_arriving += PI * square(ball_of(list).radius / ball_of(target).radius);
            photon->next = target->first_arriving;
            target->first_arriving = photon;
        }
    }
}

void photons_land_on_marbles(const Photons *photons, Bake *bake) {
    link_arrivals(photons, bake->lighting.count);
    PARALLEL
    for (int i = 0; i < photons->count; i++) {
        if (photons->lists[i].first_arriving)
            bake_goes_on(bake, collect_arrivals(&bake->arrivals[i], &photons->lists[i]));
    }
}

/* Reads a square image bilinearly, from -1 to 1 each way. */
static Rgb read_square(const Image *image, double x, double y) {
    const double last = image->width - 1.001, u = clamp((x + 1) / 2 * image->width - 0.5, 0, last),
                 v = clamp((y + 1) / 2 * image->width - 0.5, 0, last);
    const float right = (float)(u - (int)u), down = (float)(v - (int)v);
    const float *top = image->floats + image_index(image, (int)u, (int)v, 0),
                *bottom = top + (ptrdiff_t)3 * image->width;
    Rgb value = {0};
    for (int c = 0; c < 3; c++)
        value[c] =
            (float)mix(mix(top[c], top[3 + c], right), mix(bottom[c], bottom[3 + c], right), down);
    return value;
}

void add_arrivals(Span3 *shares, const float *visibility, const Span3 *normals, int count,
                  const Bake *bake, int marble, int lamp) {
    const Image *arrivals = &bake->arrivals[marble * bake->lighting.count + lamp];
    const Rotation axes = lamp_axes(&bake->lighting.lamps[lamp]);
    for (int i = 0; i < count; i++) {
        const Vec3 normal = span3_get(normals, i);
        const Rgb more = arrivals->floats ? read_square(arrivals, vec3_dot(normal, axes.x),
                                                        vec3_dot(normal, axes.y))
                                          : (Rgb){0};
        shares->x[i] = visibility[i] + more[0];
        shares->y[i] = visibility[i] + more[1];
        shares->z[i] = visibility[i] + more[2];
    }
}

void find_illumination(Span3 *shares, const Span3 *normals, int count, float blur, const Bake *bake,
                       int marble, int lamp) {
    float visibility[SPAN];
    RUN_KERNEL(bake->context->isa, find_surface_shadows, visibility, normals, count, blur,
               bake->world, &bake->lighting.lamps[lamp], marble);
    add_arrivals(shares, visibility, normals, count, bake, marble, lamp);
}
