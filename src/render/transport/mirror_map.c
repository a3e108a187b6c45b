/* Traces, smooths and reads a marble's mirror map. See mirror_map.h. The *lobe* is the
 * cone into which the floor's roughness spreads a mirror ray. */
#include "render/transport/trace.h"

#include "base/tasks.h"
#include "image/blur.h"
#include "render/camera/marble_view.h"

/* A map fades in as the floor's lobe grows between these widths, in pixels at one radius from the
 * marble. Under them the picture has about as few pixels there as the map would have texels. */
#define FEWEST_LOBE_PIXELS 5.0, 8.0

/* It also fades in and out between these widths of the lobe, in radians. A narrower lobe would take
 * too many texels, and a wider one shows little more than the marble's proxy does. */
#define NARROWEST_LOBE 0.03, 0.045
#define WIDEST_LOBE 0.6, 0.9

/* Between these widths of the lobe, the map's density rises to the most. */
#define WIDE_LOBE 0.07, 0.15

/* The map's projection suits neither a marble that is deep in the floor, nor one that is near the
 * camera's image. So it fades in between these heights of the marble's centre, in radii, and out
 * between these sizes of its mirror image, in radians. */
#define LOWEST_CENTRE 0.5, 0.8
#define LARGEST_IMAGE 0.35, 0.5

/* The lobe is split into a cone of the first share of its width, and a Gaussian whose deviation is
 * the second. They were fitted to pictures with 100 narrow rays across each pixel's lobe. A
 * narrower cone comes nearer still, but under two texels wide it flickers. */
#define CONE_SHARE 0.33
#define GAUSSIAN_SHARE 0.18

/* Emphasis raises a mirror ray's throughput no further than this, since bubbles would split a
 * stronger ray into too many paths. */
#define MOST_THROUGHPUT 3.0

/* A unit of the projection spans from 1 radian at the horizon to 2 under the marble. */
#define RADIANS_A_UNIT 1.5

/* Rays are traced for this many lobes beyond the texels that are read, for the Gaussian's sake. */
#define MARGIN 0.5

static double height_of(Ball ball) { return ball.centre.y - FLOOR_HEIGHT; }

/* Glass filters what it reflects to suit any beam. A classic surface and scratches do not, so their
 * glints would slip between the texels. */
static bool filters_reflections(const Surface *surface) {
    return surface->optics.refracts && !has_scratches(surface);
}

/* About the radius of a ball's mirror image, as an angle. */
static double angle_of_image(const View *view, Ball ball) {
    return ball.radius / vec3_length(vec3_subtract(mirrored_in_floor(view->position), ball.centre));
}

float mirror_map_share(const TraceContext *trace, int marble) {
    const Marble *own = &trace->world->marbles[marble];
    const double angle = angle_of_image(trace->view, own->ball),
                 lobe = trace->world->floor.material.spread;
    if (!filters_reflections(&own->surface)) return 0;
    return (float)(smoothstep(FEWEST_LOBE_PIXELS, lobe * angle * trace->view->focal_length) *
                   smoothstep(NARROWEST_LOBE, lobe) * (1 - smoothstep(WIDEST_LOBE, lobe)) *
                   smoothstep(LOWEST_CENTRE, height_of(own->ball) / own->ball.radius) *
                   (1 - smoothstep(LARGEST_IMAGE, angle)));
}

/* An image's errors count for more once it has over a fifth of the picture: from 1 to 5 times. */
static double prominence_of(const View *view, Ball ball) {
    const MarbleView image = marble_view_of(view, ball_mirrored_in_floor(ball));
    const double area = marble_view_area(&image, view);
    return clamp(5 * area / view->size.width / view->size.height, 1, 5);
}

/* A wide lobe has few texels at any density, and their facets would show. */
static double texels_a_lobe(const TraceContext *trace, double prominence) {
    const FloorQuality *quality = &trace->quality->floor;
    const FloorMaterial *material = &trace->world->floor.material;
    const double need =
        greater(smoothstep(1, 4, prominence), smoothstep(WIDE_LOBE, material->spread));
    return mix(quality->texels_a_lobe.least, quality->texels_a_lobe.most,
               greater(usual_reflectance(material), need));
}

/* ---- Which texels are seen ---- */

/* The camera's ray to a point of the floor, and on from there. */
typedef struct {
    Vec3 point, direction; /* of the mirror ray */
    double from_camera;    /* the distance to the point */
    double to_marble;      /* the distance on to the ray's nearest point to the marble's centre */
} MirrorRay;

/* Returns false if the texel lies beyond the horizon. */
static bool find_ray(MirrorRay *ray, const MirrorMap *map, const View *view, int x, int y) {
    const double u = (x + 0.5) / map->texels_a_unit, v = (y + 0.5) / map->texels_a_unit,
                 room = 1 - square(u) - square(v);
    if (room < 1e-3) return false;
    const Vec3 centre = map->ball.centre;
    const double scale = 2 * height_of(map->ball) / room;
    ray->point = (Vec3){centre.x + u * scale, FLOOR_HEIGHT, centre.z + v * scale};
    const Vec3 way = vec3_subtract(ray->point, mirrored_in_floor(view->position));
    ray->from_camera = vec3_length(way);
    ray->direction = vec3_scale(way, 1 / ray->from_camera);
    ray->to_marble = vec3_dot(vec3_subtract(centre, ray->point), ray->direction);
    return true;
}

/* How far a line passes from a centre. */
static double miss_of(Vec3 point, Vec3 direction, Vec3 centre) {
    return vec3_length(vec3_cross(vec3_subtract(centre, point), direction));
}

static bool is_in_picture(const View *view, Vec3 point, double margin) {
    const Vec3 own = rotate(rotation_inverse(view->axes), vec3_subtract(point, view->position));
    if (own.z >= 0) return false;
    const double scale = view->focal_length / -own.z, x = view->centre_x + own.x * scale,
                 y = view->centre_y - own.y * scale, pixels = margin * scale;
    return x > -pixels && x < view->size.width + pixels && y > -pixels &&
           y < view->size.height + pixels;
}

/* Whether the camera sees the floor near a ray's point, and the marble in it. A mistake costs only
 * time, since a ray that finds no texels is traced. */
static bool is_seen(const MirrorRay *ray, const MirrorMap *map, const TraceContext *trace) {
    const Ball ball = map->ball;
    const double lobe = trace->world->floor.material.spread *
                        vec3_length(vec3_subtract(ball.centre, ray->point)),
                 margin = MARGIN * lobe;
    const Vec3 to_camera = {-ray->direction.x, ray->direction.y, -ray->direction.z};
    const bool is_hidden = vec3_dot(vec3_subtract(ball.centre, ray->point), to_camera) > 0 &&
                           miss_of(ray->point, to_camera, ball.centre) < ball.radius - margin;
    return ray->to_marble > 0 && !is_hidden &&
           miss_of(ray->point, ray->direction, ball.centre) < ball.radius + lobe / 2 + margin &&
           length_of(ray->point.x, ray->point.z) < trace->world->floor.radius + margin &&
           is_in_picture(trace->view, ray->point, margin);
}

/* The margins make the region that is seen at least a lobe wide, so two tries a lobe find it. */
static Box find_seen_texels(const MirrorMap *map, const TraceContext *trace) {
    const int reach = (int)map->texels_a_unit, stride = (int)map->texels_a_lobe / 2;
    Box box = {0};
    for (int y = -reach; y < reach; y += stride) {
        for (int x = -reach; x < reach; x += stride) {
            MirrorRay ray;
            if (find_ray(&ray, map, trace->view, x, y) && is_seen(&ray, map, trace))
                box = box_union(box, (Box){{x - stride, x + stride}, {y - stride, y + stride}});
        }
    }
    return box;
}

/* ---- Tracing ---- */

/* A tile's rays fill one span. */
enum { TILE_COLUMNS = 8, TILE_ROWS = SPAN / TILE_COLUMNS };

static void trace_tile(MirrorMap *map, const TraceContext *trace, int marble, int left, int top) {
    const FloorMaterial *material = &trace->world->floor.material;
    const double throughput = material->reflection * map->emphasis;
    Rays rays = {.spread = (float)(CONE_SHARE * material->spread)};
    float widths[SPAN] = {0}, *texels[SPAN];
    for (int y = top; y < min_int(top + TILE_ROWS, map->image.height); y++) {
        for (int x = left; x < min_int(left + TILE_COLUMNS, map->image.width); x++) {
            MirrorRay ray;
            if (!find_ray(&ray, map, trace->view, map->left + x, map->top + y) ||
                !is_seen(&ray, map, trace))
                continue;
            const int i = rays.count++;
            span3_set(&rays.origin, i, ray.point);
            span3_set(&rays.direction, i, ray.direction);
            span3_set(&rays.throughput, i, (Vec3){throughput, throughput, throughput});
            rays.footprint[i] = (float)trace->view->footprint;
            widths[i] = (float)(trace->view->footprint * (ray.from_camera + ray.to_marble) +
                                rays.spread * ray.to_marble);
            texels[i] = map->image.floats + image_index(&map->image, x, y, 0);
        }
    }
    if (rays.count == 0) return;
    Channels seen;
    trace_into_marble(&seen, &rays, widths, marble, trace);
    for (int i = 0; i < rays.count; i++) {
        for (int c = 0; c < 3; c++) texels[i][c] = seen.planes[c][i] / (float)throughput;
        texels[i][3] = 1;
    }
}

marbler_status mirror_map_create(MirrorMap *map, const TraceContext *trace, int marble,
                                 marbler_error *error) {
    map->share = mirror_map_share(trace, marble);
    map->ball = trace->world->marbles[marble].ball;
    const double prominence = prominence_of(trace->view, map->ball);
    map->emphasis = (float)lesser(square(prominence),
                                  MOST_THROUGHPUT / trace->world->floor.material.reflection);
    /* Most of a crowd's images may lie far outside the picture. */
    if (map->share == 0 ||
        !is_in_picture(trace->view, mirrored_in_floor(map->ball.centre), 4 * map->ball.radius))
        return MARBLER_OK;
    TRY(context_check(trace->context, error));
    map->texels_a_lobe = texels_a_lobe(trace, prominence);
    map->texels_a_unit = RADIANS_A_UNIT * map->texels_a_lobe / trace->world->floor.material.spread;
    const Box box = find_seen_texels(map, trace);
    if (extent_is_empty(box.rows)) return MARBLER_OK;
    map->left = box.columns.begin, map->top = box.rows.begin;
    map->image = (Image){box.columns.end - map->left, box.rows.end - map->top, .channels = 4};
    TRY(image_make_floats(&map->image, error));

    TraceContext onward = *trace;
    onward.shows_backdrop = false;
    const int across = divide_up(map->image.width, TILE_COLUMNS);
    PARALLEL
    for (int tile = 0; tile < across * divide_up(map->image.height, TILE_ROWS); tile++) {
        timer_start(trace->context);
        if (!trace->context->is_cancelled)
            trace_tile(map, &onward, marble, tile % across * TILE_COLUMNS,
                       tile / across * TILE_ROWS);
        timer_lap(trace->context, TIMER_SHADE);
    }
    const double sigma = GAUSSIAN_SHARE * map->texels_a_lobe;
    return image_blur(&map->image, sigma, sigma, trace->context->isa, error);
}

/* ---- Reading ---- */

float mirror_map_read(Color *radiance, const MirrorMap *map, float x, float z) {
    const Image *image = &map->image;
    const float dx = x - (float)map->ball.centre.x, dz = z - (float)map->ball.centre.z,
                height = (float)height_of(map->ball),
                scale = (float)map->texels_a_unit /
                        (sqrtf(dx * dx + dz * dz + height * height) + height),
                u = dx * scale - ((float)map->left + 0.5F),
                v = dz * scale - ((float)map->top + 0.5F);
    if (!(u >= 0 && u < (float)image->width - 1 && v >= 0 && v < (float)image->height - 1))
        return 0;
    const int column = (int)u, row = (int)v;
    const float right = u - (float)column, down = v - (float)row,
                *upper = image->floats + image_index(image, column, row, 0),
                *lower = image->floats + image_index(image, column, row + 1, 0);
    float sums[4];
    for (int c = 0; c < 4; c++) {
        const float above = upper[c] + (upper[4 + c] - upper[c]) * right,
                    below = lower[c] + (lower[4 + c] - lower[c]) * right;
        sums[c] = above + (below - above) * down;
    }
    const float per_alpha = 1 / (sums[3] + 1e-9F);
    *radiance = (Color){{sums[0] * per_alpha, sums[1] * per_alpha, sums[2] * per_alpha}};
    return map->share * (float)clamp(4 * sums[3] - 1, 0, 1);
}
