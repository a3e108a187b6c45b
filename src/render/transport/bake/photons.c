/* Beams from the centre of a lamp are scattered by a marble as camera rays are, and each ray that
 * leaves is kept as a photon.
 *
 * The rest of the lamp needs no more tracing. A ball is the same from every side, so light from
 * another point of the lamp takes the same way, only turned about the ball's centre. Each photon
 * therefore lands as several copies, turned towards points spread over the lamp. */
#include "render/transport/bake/photons.h"

#include "base/memory.h"
#include "base/tasks.h"
#include "render/transport/bake/beams.h"
#include "render/transport/bake/splats.h"

/* A ray with less of its beam's light than this is not kept. */
#define FAINTEST_PHOTON 0.002F

/* A splat's standard deviation, as a share of the gap between photons: any narrower, and the
 * pattern of the beams would show. It is also at least a share of the lamp's radius, which bounds
 * the number of copies. A faint photon makes no sharp edge that can be seen, so it has fewer. */
#define SIGMA_OF_GAP 0.7F
#define SIGMA_OF_LAMP 0.115F
#define FAINT_SIGMA_OF_LAMP 0.32F

typedef struct Photon {
    Float3 origin, direction; /* the origin is in the marble's own lengths */
    Color throughput;
    float footprint; /* the angle between it and the next beam's photon */
    float radius;    /* of the lamp, widened by any roughness on the way */
    int beam;

    int target; /* the marble that it may hit, or NO_MARBLE */
    const PhotonList *list;
    const struct Photon *next; /* that has the same target and lamp */
} Photon;

struct PhotonList {
    RaySink sink;
    PhotonList *self; /* since a sink is handed over as a constant */
    const Bake *bake;
    int marble, lamp;
    BeamBundle bundle;
    int first_beam; /* of the span that is being traced */

    Photon *photons;
    int count, room;
    bool is_out_of_memory;

    Span3 *normals;    /* at which the beams enter, a span at a time */
    float *visibility; /* of the lamp, from each of those */
    float (
        *rises)[2]; /* of that visibility, as the lamp is turned a little about its x and its y */
    const Photon *arrivals; /* from other marbles */
    double most_arriving;   /* a bound on their flux */
};

static const Lamp *lamp_of(const PhotonList *list) {
    return &list->bake->lighting.lamps[list->lamp];
}
static Ball ball_of(const PhotonList *list) {
    return list->bake->world->marbles[list->marble].ball;
}

/* ---- Tracing ---- */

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
    RUN_KERNEL(bake->context->isa, move_rays_to_world, &cones, &ball);
    world_hits_start(hits);
    RUN_KERNEL(bake->context->isa, intersect_marbles, hits, &cones, bake->world,
               (WorldQuery){list->marble, FAINTEST_PHOTON,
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
        const int target = has_others ? (int)hits.marble[i] : NO_MARBLE;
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

/* Beams need lie no closer together than the lamp's own size blurs them. */
static int beam_count(const BakeResolution *resolution, const Lamp *lamp) {
    return padded_count((int)clamp(PI / square(0.4 * lamp->radius), resolution->least_beams,
                                   resolution->most_beams));
}

/* Rodrigues's formula, with the sine and the cosine of the small angle to second order. */
static inline Vec3 turned(Vec3 a, Vec3 turn) {
    const Vec3 first = vec3_cross(turn, a);
    return vec3_along(vec3_along(a, first, 1 - vec3_dot(turn, turn) / 6), vec3_cross(turn, first),
                      0.5);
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
            list->rises[list->first_beam + i][k] = after[i] - visibility[i];
    }
}

static marbler_status trace_list(PhotonList *list, const Bake *bake, int marble, int lamp) {
    const Lamp *source = &bake->lighting.lamps[lamp];
    const int beams = beam_count(resolution_of(bake, marble), source);
    *list = (PhotonList){{keep_photons},
                         list,
                         bake,
                         marble,
                         lamp,
                         {rotation_towards(source->direction), INFINITY, beams},
                         .normals = allocate((size_t)divide_up(beams, SPAN), sizeof(Span3)),
                         .visibility = calloc((size_t)beams, sizeof(float)),
                         .rises = calloc((size_t)beams, sizeof *list->rises)};
    if (!list->normals || !list->visibility || !list->rises) return MARBLER_NO_MEMORY;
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
        scatter_marble((MarbleSums){&unused, &unused}, span, &list->sink);
    }
    return list->is_out_of_memory ? MARBLER_NO_MEMORY : MARBLER_OK;
}

/* ---- Spreading a photon over the lamp ---- */

/* Rings of 1, 6, 12, 18 and 24 points, a step apart. The first few of them cover a disc evenly. */
enum { MOST_COPIES = 61 };
static const float RINGS[MOST_COPIES][2] = {{0, 0},
                                            {1, 0},
                                            {0.5F, 0.866F},
                                            {-0.5F, 0.866F},
                                            {-1, 0},
                                            {-0.5F, -0.866F},
                                            {0.5F, -0.866F},
                                            {1.932F, 0.518F},
                                            {1.414F, 1.414F},
                                            {0.518F, 1.932F},
                                            {-0.518F, 1.932F},
                                            {-1.414F, 1.414F},
                                            {-1.932F, 0.518F},
                                            {-1.932F, -0.518F},
                                            {-1.414F, -1.414F},
                                            {-0.518F, -1.932F},
                                            {0.518F, -1.932F},
                                            {1.414F, -1.414F},
                                            {1.932F, -0.518F},
                                            {3, 0},
                                            {2.819F, 1.026F},
                                            {2.298F, 1.928F},
                                            {1.5F, 2.598F},
                                            {0.521F, 2.954F},
                                            {-0.521F, 2.954F},
                                            {-1.5F, 2.598F},
                                            {-2.298F, 1.928F},
                                            {-2.819F, 1.026F},
                                            {-3, 0},
                                            {-2.819F, -1.026F},
                                            {-2.298F, -1.928F},
                                            {-1.5F, -2.598F},
                                            {-0.521F, -2.954F},
                                            {0.521F, -2.954F},
                                            {1.5F, -2.598F},
                                            {2.298F, -1.928F},
                                            {2.819F, -1.026F},
                                            {3.966F, 0.522F},
                                            {3.696F, 1.531F},
                                            {3.173F, 2.435F},
                                            {2.435F, 3.173F},
                                            {1.531F, 3.696F},
                                            {0.522F, 3.966F},
                                            {-0.522F, 3.966F},
                                            {-1.531F, 3.696F},
                                            {-2.435F, 3.173F},
                                            {-3.173F, 2.435F},
                                            {-3.696F, 1.531F},
                                            {-3.966F, 0.522F},
                                            {-3.966F, -0.522F},
                                            {-3.696F, -1.531F},
                                            {-3.173F, -2.435F},
                                            {-2.435F, -3.173F},
                                            {-1.531F, -3.696F},
                                            {-0.522F, -3.966F},
                                            {0.522F, -3.966F},
                                            {1.531F, -3.696F},
                                            {2.435F, -3.173F},
                                            {3.173F, -2.435F},
                                            {3.696F, -1.531F},
                                            {3.966F, -0.522F}};

/* Copies of a photon which, with their splats, spread as widely as the lamp does. */
typedef struct {
    int count;
    float step;  /* the angle between them */
    float sigma; /* of each one's splat, as an angle at the marble's centre */
} Copies;

/* A disc has a variance of a quarter of its radius squared along each axis, and n rings have one of
 * 3 n^2 (n + 1)^2 / 4 steps squared, over their count. Copies lie no more than about two sigmas
 * apart. `gap` is the angle between neighbouring photons. */
static Copies copies_of(const Photon *photon, float gap) {
    const double of_lamp = mix(FAINT_SIGMA_OF_LAMP, SIGMA_OF_LAMP,
                               smoothstep(0.05, 0.3, color_peak(photon->throughput)));
    const float sigma = (float)greater(SIGMA_OF_GAP * gap, of_lamp * photon->radius),
                variance = photon->radius * photon->radius / 4 - sigma * sigma,
                excess = variance / (sigma * sigma);
    if (excess <= 0.3F) return (Copies){1, 0, sqrtf(sigma * sigma + (float)greater(variance, 0))};
    const int rings = excess <= 1.6F ? 1
                      : excess <= 5  ? 2
                      : excess <= 11 ? 3
                                     : 4,
              count = 1 + 3 * rings * (rings + 1);
    return (Copies){count, sqrtf(variance * (float)(count / (0.75 * square(rings * (rings + 1))))),
                    sigma};
}

/* A neighbour's outline crosses the lamp as a straight edge, and a caustic is an image of the lamp.
 * So the copies on the hidden side of that edge give their light to the others. The weights' mean
 * is 1. */
static void weigh_copies(float *weights, Copies copies, const Photon *photon) {
    const PhotonList *list = photon->list;
    const float visibility = list->visibility[photon->beam], *rises = list->rises[photon->beam],
                rise = (float)length_of(rises[0], rises[1]);
    float sum = 0;
    for (int i = 0; i < copies.count; i++) weights[i] = 1;
    if (rise < 0.01F) return;
    const float edge = (float)asin(clamp(1 - 2 * visibility, -1, 1)) / (float)(PI / 2),
                scale = copies.step / photon->radius / rise,
                sharpness = photon->radius / (3 * copies.sigma);
    for (int i = 0; i < copies.count; i++) {
        const float past_edge = (RINGS[i][0] * rises[0] + RINGS[i][1] * rises[1]) * scale - edge;
        sum += weights[i] = (float)clamp(0.5F + past_edge * sharpness, 1e-3, 1);
    }
    for (int i = 0; i < copies.count; i++) weights[i] *= (float)copies.count / sum;
}

typedef struct {
    Vec3 origin, direction;
} PhotonRay;

static inline PhotonRay copy_of(const Photon *photon, Copies copies, int index) {
    const Rotation *axes = &photon->list->bundle.axes;
    const Vec3 turn = vec3_along(vec3_scale(axes->x, RINGS[index][0] * copies.step), axes->y,
                                 RINGS[index][1] * copies.step);
    return (PhotonRay){turned(vec3_of(photon->origin), turn),
                       turned(vec3_of(photon->direction), turn)};
}

/* The gap between photons after some radii of flight, as an angle at the marble's centre. */
static float gap_after(const Photon *photon, double flight) {
    const double width =
        greater(photon->footprint * flight, spiral_spacing(photon->list->bundle.count));
    return (float)(width / (0.8 + greater(flight, 0.2)));
}

/* ---- Landing on other marbles ---- */

/* The area of the lamp's light that one of a list's beams stands for. */
static double beam_area(const PhotonList *list) {
    return PI * square(ball_of(list).radius) / list->bundle.count;
}

/* A photon's target, in the lengths of the marble that the photon left. */
static Ball target_of(const Photon *photon) {
    const Ball from = ball_of(photon->list),
               to = photon->list->bake->world->marbles[photon->target].ball;
    return (Ball){vec3_scale(vec3_subtract(to.centre, from.centre), 1 / from.radius),
                  to.radius / from.radius};
}

/* The share of a copy that a ball catches within a `length` of its flight. */
static double share_caught(PhotonRay ray, double length, float sigma, Ball ball) {
    const Vec3 to_centre = vec3_subtract(ball.centre, ray.origin);
    const double along = clamp(vec3_dot(to_centre, ray.direction), 0, length),
                 miss = vec3_length(vec3_along(to_centre, ray.direction, -along));
    return along > 0 ? clamp((ball.radius - miss) / (2 * sigma * (1 + along)) + 0.5, 0, 1) : 0;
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
    for (const Photon *photon = list->arrivals; photon && status == MARBLER_OK;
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
            if (!target->arrivals || target->arrivals->list != list)
                target->most_arriving += PI * square(ball_of(list).radius / ball_of(target).radius);
            photon->next = target->arrivals;
            target->arrivals = photon;
        }
    }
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
    if (!bake_goes_on(bake, MARBLER_OK) || bake->world->count == 1) return MARBLER_OK;
    link_arrivals(photons, lamps);
    PARALLEL
    for (int i = 0; i < count; i++) {
        if (photons->lists[i].arrivals)
            bake_goes_on(bake, collect_arrivals(&bake->arrivals[i], &photons->lists[i]));
    }
    return MARBLER_OK;
}

void photons_free(Photons *photons) {
    for (int i = 0; i < photons->count; i++) {
        free(photons->lists[i].photons);
        free(photons->lists[i].normals);
        free(photons->lists[i].visibility);
        free(photons->lists[i].rises);
    }
    free(photons->lists);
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

static void add_arrivals(Span3 *shares, const float *visibility, const Span3 *normals, int count,
                         const Bake *bake, int marble, int lamp) {
    const Image *arrivals = &bake->arrivals[marble * bake->lighting.count + lamp];
    const Rotation axes = rotation_towards(bake->lighting.lamps[lamp].direction);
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

/* ---- Landing on the floor ---- */

/* `height` is that of the marble's centre, in radii. A stereographic map is (1 + r^2) / 2 times as
 * wide as the angles that it shows. */
static void land_on_floor(Splats *splats, const Photon *photon, Rgb flux, double height) {
    if (photon->direction.y > photon->radius) return;
    const double flight =
        lesser((height + photon->origin.y) / greater(-photon->direction.y, 0.05), 10);
    const Copies copies = copies_of(photon, gap_after(photon, flight));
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
