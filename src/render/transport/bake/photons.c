/* Traces photons. Beams from the centre of a lamp are scattered by a marble as camera rays are, and
 * each ray that leaves is kept as a photon. */
#include "render/transport/bake/photons.h"

#include "base/memory.h"
#include "base/tasks.h"
#include "render/transport/bake/photon_list.h"

static bool make_room(PhotonList *list, int more) {
    if (list->count + more <= list->room) return true;
    const int room = 2 * list->room + 2 * list->bundle.count + more;
    Photon *photons = realloc(list->photons, (size_t)room * sizeof *photons);
    if (photons) list->photons = photons, list->room = room;
    list->is_out_of_memory |= !photons;
    return photons;
}

/* A photon is a cone as wide as the lamp, of which a marble may catch a part. */
static void find_targets(WorldHits *hits, const Rays *rays, const PhotonList *list) {
    const Bake *bake = list->bake;
    const Ball ball = ball_of(list);
    Rays cones = *rays;
    cones.spread += 2 * (float)lamp_of(list)->radius;
    cones.environment = NULL; /* a photon carries light, and looks for none */
    RUN_KERNEL(bake->context->isa, move_rays_to_world, &cones, &ball);
    RUN_KERNEL(bake->context->isa, intersect_marbles, hits, &cones, bake->world,
               (WorldQuery){list->marble, FAINTEST_PHOTON, .stop_below = INFINITY,
                            .sight_distance = BAKE_QUALITY.neighbours.sight_distance});
}

static void keep_photons(Channels *sums, Rays *rays, const RaySink *sink) {
    (void)sums;
    PhotonList *list = ((const PhotonList *)sink)->self;
    const bool has_others = list->bake->world->count > 1;
    if (!make_room(list, rays->count)) return;
    WorldHits hits;
    if (has_others) find_targets(&hits, rays, list);
    /* A rough surface's lobe is about three times as wide as the disc that blurs alike. */
    const float radius = (float)lesser(length_of(lamp_of(list)->radius, rays->spread * 2 / 3), 1);
    for (int i = 0; i < rays->count; i++) {
        const Color throughput = span3_color(&rays->throughput, i);
        if (color_peak(throughput) < FAINTEST_PHOTON) continue;
        const int target = has_others ? (int)hits.ranks->marble[i] : NO_MARBLE;
        list->photons[list->count++] = (Photon){
            .origin = {rays->origin.x[i], rays->origin.y[i], rays->origin.z[i]},
            .direction = {rays->direction.x[i], rays->direction.y[i], rays->direction.z[i]},
            .throughput = color_scale(throughput, (rays->areas ? rays->areas[i] : 1) /
                                                      fmaxf(color_peak(throughput), 1)),
            .footprint = rays->footprint[i],
            .radius = radius,
            .beam = list->first_beam + (rays->parents ? (int)rays->parents[i] : i),
            .target = target,
            .list = list};
    }
}

/* Beams need lie no closer together than 0.4 of the lamp's radius, since its own size blurs them.
 * The lesser lamps of the environment cast faint caustics, which may be blurred more. */
static int beam_count(const BakeResolution *resolution, const Lighting *lighting, int index) {
    const Lamp *lamp = &lighting->lamps[index];
    const double share = index < lighting->found_count
                             ? 2 * color_peak(lamp->color) / color_peak(lighting->lamps->color)
                             : 1;
    const double wanted =
        clamp(PI / square(0.4 * lamp->radius), resolution->least_beams, resolution->most_beams);
    return padded_count((int)ceil(wanted * clamp(sqrt(share), 0.25, 1)));
}

static void find_visibility(PhotonList *list, const MarbleHits *hits) {
    const Isa isa = list->bake->context->isa;
    const World *world = list->bake->world;
    const Lamp *lamp = lamp_of(list);
    float *visibility = list->visibility + list->first_beam;
    RUN_KERNEL(isa, find_surface_shadows, visibility, &hits->point, hits->count, hits->spacing[0],
               world, lamp, list->marble);
    for (int k = 0; k < 2 && world->count > 1; k++) {
        const Vec3 turn =
            vec3_scale(k ? list->bundle.axes.y : list->bundle.axes.x, lamp->radius / 4);
        const Lamp moved = {turned(lamp->direction, turn), .radius = lamp->radius};
        Span3 normals;
        float after[SPAN];
        for (int i = 0; i < hits->count; i++)
            span3_set(&normals, i, turned(span3_get(&hits->point, i), turn));
        RUN_KERNEL(isa, find_surface_shadows, after, &normals, hits->count, hits->spacing[0], world,
                   &moved, list->marble);
        for (int i = 0; i < hits->count; i++)
            list->visibility_slopes[list->first_beam + i][k] = after[i] - visibility[i];
    }
}

static marbler_status trace_list(PhotonList *list, const Bake *bake, int marble, int lamp) {
    const Lamp *source = &bake->lighting.lamps[lamp];
    const int beams = beam_count(resolution_of(bake, marble), &bake->lighting, lamp);
    *list =
        (PhotonList){{keep_photons},
                     list,
                     bake,
                     marble,
                     lamp,
                     {lamp_axes(source), INFINITY, beams},
                     .normals = allocate((size_t)divide_up(beams, SPAN), sizeof(Span3)),
                     .visibility = calloc((size_t)beams, sizeof(float)),
                     .visibility_slopes = calloc((size_t)beams, sizeof *list->visibility_slopes)};
    if (!list->normals || !list->visibility || !list->visibility_slopes) return MARBLER_NO_MEMORY;
    for (; list->first_beam < beams; list->first_beam += SPAN) {
        MarbleHits hits;
        Channels unused = {0};
        hits.count = 0;
        add_bundle_hits(&hits, &list->bundle, list->first_beam,
                        min_int(SPAN, beams - list->first_beam));
        list->normals[list->first_beam / SPAN] = hits.point;
        find_visibility(list, &hits);
        MarbleSpan span = bake_span(bake, marble, &hits);
        span.quality = &PHOTON_QUALITY;
        scatter_marble(all_light_to(&unused), span, &list->sink);
    }
    return list->is_out_of_memory ? MARBLER_NO_MEMORY : MARBLER_OK;
}

marbler_status photons_trace(Photons *photons, Bake *bake) {
    const int lamps = bake->lighting.count, count = bake->world->count * lamps;
    photons->lists = calloc((size_t)count + 1, sizeof(PhotonList));
    if (!photons->lists) return MARBLER_NO_MEMORY;
    photons->count = count;
    PARALLEL
    for (int i = 0; i < count; i++) {
        timer_start(bake->context);
        if (bake_goes_on(bake, MARBLER_OK))
            bake_goes_on(bake, trace_list(&photons->lists[i], bake, i / lamps, i % lamps));
        timer_lap(bake->context, TIMER_LIGHT);
    }
    if (bake_goes_on(bake, MARBLER_OK) && bake->world->count > 1)
        photons_land_on_marbles(photons, bake);
    return MARBLER_OK;
}

void photons_free(Photons *photons) {
    for (int i = 0; i < photons->count; i++) {
        free(photons->lists[i].photons);
        free(photons->lists[i].normals);
        free(photons->lists[i].visibility);
        free(photons->lists[i].visibility_slopes);
    }
    free(photons->lists);
}
