/* The caustics that a marble casts on the floor. Its photons are splatted into the stereographic
 * map of its FloorPatch. */
#include "base/memory.h"
#include "render/transport/bake/photon_copies.h"
#include "render/transport/bake/splats.h"

/* Photons that come down flatter than the line from the marble's centre land further apart in the
 * map. A little of that does not show. */
static float stretch_of(const Photon *photon, double flight, double height) {
    const double distance =
        vec3_length(vec3_along(vec3_of(photon->origin), vec3_of(photon->direction), flight));
    return (float)clamp(
        0.5 * height / (greater(distance, height) * greater(-photon->direction.y, 0.05)), 1, 4);
}

/* `height` is that of the marble's centre, in radii. A stereographic map is (1 + r^2) / 2 times as
 * wide as the angles that it shows. */
static void land_on_floor(Splats *splats, const Photon *photon, Rgb flux, double height) {
    if (photon->direction.y > photon->radius) return;
    const double flight =
        lesser((height + photon->origin.y) / greater(-photon->direction.y, 0.05), 10);
    const Copies copies =
        copies_of(photon, gap_after(photon, flight) * stretch_of(photon, flight, height));
    flux /= (float)copies.count;
    const bool has_target = photon->target != NO_MARBLE;
    const Ball target = has_target ? target_of(photon) : (Ball){0};
    float weights[MOST_COPIES];
    weigh_copies(weights, copies, photon);
    for (int i = 0; i < copies.count; i++) {
        const PhotonRay ray = copy_of(photon, copies, i);
        if (ray.direction.y > -1e-4) continue;
        const double gone = (height + ray.origin.y) / -ray.direction.y,
                     x = ray.origin.x + ray.direction.x * gone,
                     z = ray.origin.z + ray.direction.z * gone,
                     distance = sqrt(x * x + z * z + height * height),
                     scale = 1 / (distance + height);
        if (has_target) weights[i] *= 1 - (float)share_caught(ray, gone, copies.sigma, target);
        splats_add(splats, (float)(x * scale), (float)(z * scale),
                   (float)(copies.sigma * distance * scale), flux * weights[i]);
    }
}

/* The flux of each beam of a list, for a marble of radius 1. Returns the sum of their peaks. */
static double find_fluxes(Rgb *fluxes, const PhotonList *list) {
    const Rgb lamp = rgb_of(lamp_of(list)->color) *
                     (float)(PI / list->bundle.count * list->bake->world->floor.caustic_gain);
    double total = 0;
    for (int first = 0; first < list->bundle.count; first += SPAN) {
        const int count = min_int(SPAN, list->bundle.count - first);
        Span3 shares;
        add_arrivals(&shares, list->visibility + first, &list->normals[first / SPAN], count,
                     list->bake, list->marble, list->lamp);
        for (int i = 0; i < count; i++) {
            const Rgb flux = fluxes[first + i] = lamp * rgb_of(span3_color(&shares, i));
            total += greater(greater(flux[0], flux[1]), flux[2]);
        }
    }
    return total;
}

/* The patch's side suits the sharpest caustic that the marble can cast. */
static int patch_side(const PhotonList *lists, const Bake *bake, int marble) {
    double sigma = 1;
    for (int lamp = 0; lamp < bake->lighting.count; lamp++)
        sigma =
            lesser(sigma, greater(SIGMA_OF_LAMP * lamp_of(&lists[lamp])->radius,
                                  SIGMA_OF_GAP * spiral_spacing(lists[lamp].bundle.count) / 1.5));
    const BakeResolution *resolution = resolution_of(bake, marble);
    return clamp_int((int)exp2(ceil(log2(3 / sigma))), 32, resolution->patch_side);
}

static void to_radiance(Image *density) {
    const int side = density->width;
    for (int y = 0; y < side; y++) {
        float *row = density->floats + image_index(density, 0, y, 0);
        for (int x = 0; x < side; x++) {
            const float u = (float)(2 * x + 1) / (float)side - 1,
                        v = (float)(2 * y + 1) / (float)side - 1, stretch = (1 + u * u + v * v) / 2;
            for (int c = 0; c < 3; c++) row[3 * x + c] *= stretch * stretch;
        }
    }
}

marbler_status photons_land_on_floor(Image *caustics, const Photons *photons, const Bake *bake,
                                     int marble) {
    const int lamps = bake->lighting.count, most_beams = resolution_of(bake, marble)->most_beams;
    const PhotonList *lists = photons->lists + (ptrdiff_t)marble * lamps;
    Rgb *fluxes = allocate((size_t)lamps * (size_t)most_beams + 1, sizeof(Rgb));
    if (!fluxes) return MARBLER_NO_MEMORY;
    timer_start(bake->context);
    double total = 0;
    for (int lamp = 0; lamp < lamps; lamp++)
        total += find_fluxes(fluxes + (ptrdiff_t)lamp * most_beams, &lists[lamp]);

    const double height = height_over_floor(bake->world->marbles[marble].ball);
    Splats splats;
    marbler_status status = splats_create(&splats, patch_side(lists, bake, marble), total);
    for (int lamp = 0; lamp < lamps && status == MARBLER_OK; lamp++) {
        for (const Photon *photon = lists[lamp].photons;
             photon < lists[lamp].photons + lists[lamp].count; photon++)
            land_on_floor(&splats, photon,
                          fluxes[lamp * most_beams + photon->beam] * rgb_of(photon->throughput),
                          height);
    }
    if (status == MARBLER_OK) status = splats_resolve(caustics, &splats);
    if (status == MARBLER_OK) to_radiance(caustics);
    splats_free(&splats);
    free(fluxes);
    timer_lap(bake->context, TIMER_LIGHT);
    return status;
}
