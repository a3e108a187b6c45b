/* Paths start at the camera and take one way at random at each surface. Matt surfaces in the open
 * also aim a ray at each lamp (next event estimation). Glass stops that ray, so caustics come from
 * the paths that find a lamp by chance, and need lamps that are some tens of degrees across. */
#include "path_tracer.h"

#include "harness.h"
#include "vector_maths.h"

/* A new ray starts this far off its surface. */
#define CLEARANCE 1e-6

/* A path can bounce hundreds of times where two white balls touch. */
enum { MOST_BOUNCES = 100000 };

static const Rgb WHITE = {1, 1, 1}, BLACK = {0, 0, 0};

typedef struct {
    Vector origin, direction; /* the direction has unit length */
} Ray;

static Vector minus(Vector a, Vector b) { return plus(a, times(b, -1)); }
static Vector product(Vector a, Vector b) { return (Vector){a.x * b.x, a.y * b.y, a.z * b.z}; }
static Rgb blend(Rgb a, Rgb b, double t) { return plus(times(a, 1 - t), times(b, t)); }
static Rgb power(Rgb a, double k) { return (Rgb){pow(a.x, k), pow(a.y, k), pow(a.z, k)}; }
static double brightest(Rgb a) { return fmax(a.x, fmax(a.y, a.z)); }
static double fraction(double x) { return x - floor(x); }
static double to_radians(double degrees) { return degrees * M_PI / 180; }
static Vector point_on(Ray ray, double distance) {
    return plus(ray.origin, times(ray.direction, distance));
}

/* ---- Random numbers ---- */

/* A point of the unit square. */
typedef struct {
    double u, v;
} Sample;

static double chance(void) { return random_between(0, 1); }

static Sample random_sample(void) {
    const double u = chance();
    return (Sample){u, chance()};
}

/* A direction whose cosine to `axis` is given, and which lies `turns` round it. */
static Vector around(Vector axis, double cosine, double turns) {
    const Vector side =
                     unit(cross(axis, fabs(axis.x) < 0.5 ? (Vector){1, 0, 0} : (Vector){0, 1, 0})),
                 out = plus(times(side, cos(2 * M_PI * turns)),
                            times(cross(axis, side), sin(2 * M_PI * turns)));
    return plus(times(axis, cosine), times(out, sqrt(1 - cosine * cosine)));
}

/* ---- What a ray hits ---- */

typedef enum { SKY, FLOOR, CLASSIC, GLASS, PAINT } Material;

typedef struct {
    Material material;
    double distance;
    Vector normal; /* of any length, and either way round */
    Rgb color;
    double opacity; /* of paint */
    const TracedBall *ball;
} Hit;

static const Hit NO_HIT = {.material = SKY, .distance = INFINITY};

static Hit nearer(Hit a, Hit b) { return b.distance < a.distance ? b : a; }

/* The two t, in order, at which origin + t direction is `radius` from the origin. False if there
 * are none. */
static bool cross_sphere(double t[2], Vector origin, Vector direction, double radius) {
    const double a = dot(direction, direction), b = dot(origin, direction),
                 discriminant = b * b - a * (dot(origin, origin) - radius * radius);
    if (discriminant <= 0) return false;
    t[0] = (-b - sqrt(discriminant)) / a;
    t[1] = (-b + sqrt(discriminant)) / a;
    return true;
}

static Hit hit_ball(const TracedBall *ball, Ray ray) {
    double t[2];
    if (!cross_sphere(t, minus(ray.origin, ball->position), ray.direction, ball->radius) ||
        t[1] <= 0)
        return NO_HIT;
    const double distance = t[0] > 0 ? t[0] : t[1];
    return (Hit){ball->is_classic ? CLASSIC : GLASS,
                 distance,
                 minus(point_on(ray, distance), ball->position),
                 ball->color,
                 1,
                 ball};
}

/* Where the floor is fading out, a ray meets it only some of the time. */
static Hit hit_floor(const TracedScene *scene, Ray ray) {
    const double distance = (-1 - ray.origin.y) / ray.direction.y;
    if (ray.direction.y >= 0 || distance <= 0) return NO_HIT;
    const Vector p = point_on(ray, distance);
    const double t = saturate(1.3 * (1 - sqrt(p.x * p.x + p.z * p.z) / scene->floor_radius)),
                 fade = t * t * (3 - 2 * t);
    if (chance() >= fade * fade) return NO_HIT;
    return (Hit){FLOOR, distance, {0, 1, 0}, scene->floor_color, 1, NULL};
}

static Hit hit_from_air(const TracedScene *scene, Ray ray) {
    Hit hit = hit_floor(scene, ray);
    for (const TracedBall *ball = scene->balls; ball->radius > 0; ball++)
        hit = nearer(hit, hit_ball(ball, ray));
    return hit;
}

/* The functions from here to hit_from_glass() work in a marble's own axes and radii. */

/* Makes the paint's ellipsoid a unit sphere. */
static Vector squashed(const Paintwork *paint, Vector a) {
    return (Vector){a.x / paint->radius, a.y / paint->height, a.z / paint->radius};
}

static double turns_per_height(const Paintwork *paint) { return paint->twist / paint->height / 2; }

/* How many turns round the axis a ray's point lies, with the twist. It has no jump along the ray.
 */
static double winding_along(const Paintwork *paint, Ray ray, double distance) {
    const Vector a = ray.origin, b = point_on(ray, distance);
    const double angle = atan2(a.z, a.x) + atan2(a.x * b.z - a.z * b.x, a.x * b.x + a.z * b.z);
    return angle / (2 * M_PI) + 0.5 + turns_per_height(paint) * b.y;
}

/* On the stripe or the vane that has that number, which may be outside 0 to count - 1. */
static Hit paint_hit(const Paintwork *paint, double distance, Vector normal, double number) {
    const int index = ((int)number % paint->count + paint->count) % paint->count;
    return (Hit){PAINT,          distance, normal, paint->colors[index % paint->color_count],
                 paint->opacity, NULL};
}

static bool cross_ellipsoid(double t[2], const Paintwork *paint, Ray ray) {
    return paint->count > 0 &&
           cross_sphere(t, squashed(paint, ray.origin), squashed(paint, ray.direction), 1) &&
           t[1] > 0;
}

static Hit hit_core(const Paintwork *core, Ray ray) {
    double t[2];
    if (!cross_ellipsoid(t, core, ray)) return NO_HIT;
    for (int side = t[0] > 0 ? 0 : 1; side < 2; side++) {
        const double stripe = core->count * winding_along(core, ray, t[side]);
        if (fraction(stripe) < core->cover)
            return paint_hit(core, t[side], squashed(core, squashed(core, point_on(ray, t[side]))),
                             floor(stripe));
    }
    return NO_HIT;
}

/* The first vane on a stretch of a ray along which the winding only rises or only falls. */
static Hit bisect_for_vane(const Paintwork *vanes, Ray ray, double near, double far) {
    const double first = floor(vanes->count * winding_along(vanes, ray, near)),
                 last = floor(vanes->count * winding_along(vanes, ray, far));
    if (first == last) return NO_HIT;
    while (far - near > CLEARANCE / 4) {
        const double middle = (near + far) / 2;
        *(floor(vanes->count * winding_along(vanes, ray, middle)) == first ? &near : &far) = middle;
    }
    const Vector p = point_on(ray, near);
    const double per_turn = 1 / (2 * M_PI * (p.x * p.x + p.z * p.z));
    const Vector gradient = {-p.z * per_turn, turns_per_height(vanes), p.x * per_turn};
    return paint_hit(vanes, near, gradient, last > first ? first + 1 : first);
}

/* At a distance r from the axis, a ray's longitude changes at the rate `sweep` / r^2, and its twist
 * at the rate `climb`. The two cancel at one r at most, where the ray is cut into stretches. */
static Hit hit_vanes(const Paintwork *vanes, Ray ray) {
    double ends[2], cuts[3] = {0, 0, INFINITY};
    if (!cross_ellipsoid(ends, vanes, ray)) return NO_HIT;
    const Vector p = {ray.origin.x, 0, ray.origin.z}, d = {ray.direction.x, 0, ray.direction.z};
    const double sweep = (p.x * d.z - p.z * d.x) / (2 * M_PI),
                 climb = turns_per_height(vanes) * ray.direction.y;
    if (sweep * climb < 0) cross_sphere(cuts, p, d, sqrt(-sweep / climb));
    double near = fmax(ends[0], 0);
    for (int i = 0; i < 3; i++) {
        const double far = fmin(cuts[i], ends[1]);
        if (far <= near) continue;
        const Hit hit = bisect_for_vane(vanes, ray, near, far);
        if (hit.material == PAINT) return hit;
        near = far;
    }
    return NO_HIT;
}

/* Clockwise, as seen from +Z. */
static Vector tilted(Vector a, double degrees) {
    const double cosine = cos(to_radians(degrees)), sine = sin(to_radians(degrees));
    return (Vector){a.x * cosine + a.y * sine, a.y * cosine - a.x * sine, a.z};
}

static Hit hit_from_glass(const TracedBall *ball, Ray ray) {
    const Ray own = {
        tilted(times(minus(ray.origin, ball->position), 1 / ball->radius), -ball->tilt),
        tilted(ray.direction, -ball->tilt)};
    Hit paint = nearer(hit_core(&ball->core, own), hit_vanes(&ball->vanes, own));
    paint.distance *= ball->radius;
    paint.normal = tilted(paint.normal, ball->tilt);
    return nearer(hit_ball(ball, ray), paint);
}

/* ---- Light ---- */

/* Beer and Lambert's law, for the glass and for the part of the way that is under the liquid. */
static Rgb transmittance(const TracedBall *ball, Ray ray, double distance) {
    const double diameters = distance / (2 * ball->radius);
    const Rgb glass = power(ball->color, diameters);
    if (ball->liquid_level == 0) return glass;
    const double level = ball->position.y + ball->radius * (2 * ball->liquid_level - 1),
                 rise = distance * ray.direction.y,
                 wet = saturate((level - ray.origin.y - fmin(rise, 0)) / fabs(rise));
    return product(glass, power(ball->liquid_color, wet * diameters));
}

/* The cosine of the angle from a lamp's centre to its rim. */
static double rim_cosine(const TracedLamp *lamp) { return cos(to_radians(lamp->size / 2)); }

Rgb lamps_along(const TracedScene *scene, Vector direction) {
    Rgb sum = BLACK;
    for (const TracedLamp *lamp = scene->lamps; lamp->size > 0; lamp++) {
        const double rim = rim_cosine(lamp);
        if (dot(direction, unit(lamp->from)) > rim)
            sum = plus(sum, times(lamp->color, 1 / (1 - rim * rim)));
    }
    return sum;
}

static Rgb sky_along(const TracedScene *scene, Vector direction) {
    return (Rgb){reference_along(scene->sky, direction, 0),
                 reference_along(scene->sky, direction, 1),
                 reference_along(scene->sky, direction, 2)};
}

/* An estimate of irradiance / pi, from one ray to each lamp. The lamp's solid angle is
 * 2 pi (1 - rim), and its radiance is its colour / (1 - rim^2). */
static Rgb direct_light(const TracedScene *scene, Vector point, Vector normal) {
    Rgb sum = BLACK;
    for (const TracedLamp *lamp = scene->lamps; lamp->size > 0; lamp++) {
        const double rim = rim_cosine(lamp);
        const Sample sample = random_sample();
        const Ray ray = {point, around(unit(lamp->from), lerp(rim, 1, sample.u), sample.v)};
        const double cosine = dot(ray.direction, normal);
        if (cosine > 0 && hit_from_air(scene, ray).material == SKY)
            sum = plus(sum, times(lamp->color, 2 * cosine / (1 + rim)));
    }
    return sum;
}

/* ---- Paths ---- */

typedef struct {
    Ray ray;
    const TracedBall *inside; /* NULL in the air */
    Rgb light;                /* that it has found */
    Rgb throughput;           /* the share of what it finds next that reaches the camera */
    bool has_sampled_lamps;   /* at its last surface, so that finding one would count it twice */
    Sample next_bounce;       /* picks its direction from the next matt surface */
} Path;

/* The functions below take a path whose ray starts on a surface, and a normal that faces it. */

static void set_off(Path *path, Vector normal, Vector direction) {
    const double side = copysign(CLEARANCE, dot(normal, direction));
    path->ray = (Ray){plus(path->ray.origin, times(normal, side)), unit(direction)};
    path->has_sampled_lamps = false;
}

static void meet_matt(Path *path, const TracedScene *scene, Vector normal, Rgb albedo) {
    path->throughput = product(path->throughput, albedo);
    set_off(path, normal, around(normal, sqrt(path->next_bounce.u), path->next_bounce.v));
    path->next_bounce = random_sample();
    if (path->inside) return;
    path->light =
        plus(path->light, product(path->throughput, direct_light(scene, path->ray.origin, normal)));
    path->has_sampled_lamps = true;
}

static void meet_glass(Path *path, const TracedBall *ball, Vector normal) {
    Vector reflected, refracted;
    const double reflectance =
        reference_split(path->ray.direction, normal, path->inside ? ball->ior : 1 / ball->ior,
                        &reflected, &refracted);
    const bool crosses = chance() >= reflectance;
    if (crosses) path->inside = path->inside ? NULL : ball;
    set_off(path, normal, crosses ? refracted : reflected);
}

static void meet_paint(Path *path, const TracedScene *scene, const Hit *hit, Vector normal) {
    if (chance() < hit->opacity) {
        meet_matt(path, scene, normal, hit->color);
    } else {
        path->throughput = product(path->throughput, blend(WHITE, hit->color, path->inside->stain));
        set_off(path, normal, path->ray.direction);
    }
}

/* A mirror by Schlick's curve, over a Lambert surface that gets what the mirror leaves. */
static void meet_classic(Path *path, const TracedScene *scene, const TracedBall *ball,
                         Vector normal) {
    const double cosine = -dot(path->ray.direction, normal);
    const Rgb f0 = blend(times(WHITE, pow((ball->ior - 1) / (ball->ior + 1), 2)), ball->color,
                         ball->metalness),
              mirrored = blend(f0, WHITE, pow(1 - cosine, 5)),
              matt = product(minus(WHITE, mirrored), times(ball->color, 1 - ball->metalness));
    const double odds = brightest(mirrored);
    if (chance() < odds) {
        path->throughput = product(path->throughput, times(mirrored, 1 / odds));
        set_off(path, normal, plus(path->ray.direction, times(normal, 2 * cosine)));
    } else {
        meet_matt(path, scene, normal, times(matt, 1 / (1 - odds)));
    }
}

/* Russian roulette: ends some faint paths, and makes the others stronger to match. */
static bool survives(Path *path) {
    const double odds = fmin(4 * brightest(path->throughput), 1);
    if (chance() >= odds) return false;
    path->throughput = times(path->throughput, 1 / odds);
    return true;
}

static Rgb follow(const TracedScene *scene, Path path) {
    for (int bounce = 0; bounce < MOST_BOUNCES && survives(&path); bounce++) {
        const Ray ray = path.ray;
        const Hit hit = path.inside ? hit_from_glass(path.inside, ray) : hit_from_air(scene, ray);
        if (hit.material == SKY) {
            const Rgb lamps = path.has_sampled_lamps ? BLACK : lamps_along(scene, ray.direction);
            return plus(path.light,
                        product(path.throughput, plus(sky_along(scene, ray.direction), lamps)));
        }
        if (path.inside)
            path.throughput =
                product(path.throughput, transmittance(path.inside, ray, hit.distance));
        path.ray.origin = point_on(ray, hit.distance);
        const Vector normal = unit(times(hit.normal, dot(hit.normal, ray.direction) < 0 ? 1 : -1));
        switch (hit.material) {
        case GLASS: meet_glass(&path, hit.ball, normal); break;
        case PAINT: meet_paint(&path, scene, &hit, normal); break;
        case CLASSIC: meet_classic(&path, scene, hit.ball, normal); break;
        default: meet_matt(&path, scene, normal, hit.color);
        }
    }
    return path.light;
}

/* ---- The camera ---- */

/* Through a point of the film, given in half heights from its centre, from a random point of the
 * lens. */
static Ray camera_ray(const TracedScene *scene, double x, double y) {
    const Vector ahead = unit(minus(scene->target, scene->camera)),
                 right = unit(cross(ahead, (Vector){0, 1, 0})), up = cross(right, ahead);
    const Vector aim =
        plus(ahead, times(plus(times(right, x), times(up, y)), tan(to_radians(scene->fov / 2))));
    if (scene->aperture == 0) return (Ray){scene->camera, unit(aim)};
    const Sample sample = random_sample();
    const Vector on_lens = times(around(ahead, 0, sample.v), scene->aperture * sqrt(sample.u));
    return (Ray){plus(scene->camera, on_lens), unit(minus(times(aim, scene->focus), on_lens))};
}

static Sample stepped(Sample sample, double u, double v) {
    return (Sample){fraction(sample.u + u), fraction(sample.v + v)};
}

/* A pixel's paths spread their places and their first bounces evenly, which lessens the noise. They
 * step by the powers of the root of r^5 + r^4 = 1, as in Martin Roberts's R4 sequence. */
Picture trace_scene(const TracedScene *scene, int width, int height, int paths) {
    const double r = 0.8566748838545029;
    const Picture picture = picture_create(width, height, 3);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            Sample place = random_sample(), bounce = random_sample();
            Rgb sum = BLACK;
            for (int i = 0; i < paths; i++) {
                bounce = stepped(bounce, r, r * r);
                place = stepped(place, r * r * r, r * r * r * r);
                const Ray ray = camera_ray(scene, (2 * (x + place.u) - width) / height,
                                           1 - 2 * (y + place.v) / height);
                sum = plus(
                    sum,
                    follow(scene, (Path){.ray = ray, .throughput = WHITE, .next_bounce = bounce}));
            }
            double *rgb = pixel(picture, x, y);
            rgb[0] = sum.x / paths, rgb[1] = sum.y / paths, rgb[2] = sum.z / paths;
        }
    }
    return picture;
}
