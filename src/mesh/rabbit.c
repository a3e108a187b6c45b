/* A sitting rabbit of pale clay, as sulphide marbles hold. It is a smooth union of ellipsoids,
 * meshed by Gibson's surface nets (1998). Its numbers were chosen by eye. */
#include "mesh/figures.h"

#include "base/error.h"
#include "base/rotation.h"
#include "base/tasks.h"

#include <stdlib.h>

/* An ellipsoid, and its mirror image across z = 0. The rabbit faces +X. */
typedef struct {
    Vec3 centre, size;
    double lean; /* anticlockwise about z, in degrees */
    double
        blend; /* the width of the fillet that joins it on; it is carved out if this is negative */
} Lump;

static const Color CLAY = {{0.62F, 0.61F, 0.56F}};

/* clang-format off */
static const Lump LUMPS[] = {
    {{-0.10, -0.17, 0},     {0.33, 0.25, 0.21},    22, 0.01},  /* body */
    {{ 0.14, -0.06, 0},     {0.16, 0.20, 0.15},   -10, 0.08},  /* chest */
    {{ 0.25,  0.16, 0},     {0.145, 0.115, 0.105}, -22, 0.05}, /* head */
    {{ 0.35,  0.105, 0.018}, {0.062, 0.052, 0.045}, -20, 0.04}, /* muzzle */
    {{ 0.26,  0.115, 0.055}, {0.075, 0.06, 0.055},   0, 0.03}, /* cheek */
    {{ 0.11,  0.37, 0.062}, {0.062, 0.19, 0.036},  30, 0.025}, /* ear */
    {{ 0.105, 0.385, 0.098}, {0.032, 0.135, 0.026}, 30, -0.015}, /* its hollow */
    {{ 0.285, 0.185, 0.102}, {0.034, 0.026, 0.018}, -15, -0.015}, /* eye socket */
    {{ 0.285, 0.185, 0.076}, {0.026, 0.022, 0.022}, -15, 0.004}, /* eye */
    {{ 0.402, 0.125, 0},    {0.016, 0.014, 0.02},   0, 0.01},  /* nose */
    {{-0.16, -0.23, 0.135}, {0.20, 0.17, 0.105},   25, 0.02},  /* haunch */
    {{-0.03, -0.385, 0.17}, {0.17, 0.045, 0.055},  -3, 0.02},  /* hind foot */
    {{ 0.19, -0.26, 0.075}, {0.05, 0.16, 0.048},    8, 0.04},  /* foreleg */
    {{ 0.245, -0.392, 0.075}, {0.075, 0.038, 0.046}, 0, 0.025}, /* paw */
    {{-0.44, -0.27, 0},     {0.07, 0.075, 0.07},    0, 0.015}, /* tail */
    {{-0.04, -0.47, 0},     {0.43, 0.075, 0.28},    0, 0.012}, /* the mound that it sits on */
};
/* clang-format on */

/* The lattice's nodes along each axis, and the distance between them. */
enum { NODES_X = 100, NODES_Y = 113, NODES_Z = 60, NODES = NODES_X * NODES_Y * NODES_Z };
#define SPACING 0.0105
static const Vec3 FIRST_NODE = {-0.56, -0.58, -SPACING *(NODES_Z - 1) / 2};

static const int STRIDES[3] = {1, NODES_X, NODES_X *NODES_Y};

static Vec3 place_of(int node) {
    const int x = node % NODES_X, y = node / STRIDES[1] % NODES_Y, z = node / STRIDES[2];
    return vec3_along(FIRST_NODE, (Vec3){x, y, z}, SPACING);
}

/* Inigo Quilez's polynomial smooth minimum. */
static double smooth_min(double a, double b, double width) {
    return lesser(a, b) - square(greater(width - fabs(a - b), 0)) / (4 * width);
}

/* About the signed distance to the rabbit. Each ellipsoid's is Quilez's first-order bound. */
static double distance_to_rabbit(Vec3 point, const Rotation *to_lumps) {
    point.z = fabs(point.z);
    double distance = 1;
    for (size_t i = 0; i < LENGTH_OF(LUMPS); i++) {
        const Vec3 size = LUMPS[i].size, from_centre = vec3_subtract(point, LUMPS[i].centre);
        const double blend = LUMPS[i].blend,
                     reach = greater(size.x, size.y) + fabs(blend) + 4 * SPACING;
        if (vec3_dot(from_centre, from_centre) > square(reach)) continue;
        const Vec3 own = rotate(to_lumps[i], from_centre),
                   unit = {own.x / size.x, own.y / size.y, own.z / size.z};
        const double out = vec3_length(unit),
                     slope = vec3_length((Vec3){unit.x / size.x, unit.y / size.y, unit.z / size.z}),
                     own_distance = out * (out - 1) / (slope + 1e-9);
        distance = blend > 0 ? smooth_min(distance, own_distance, blend)
                             : -smooth_min(-distance, own_distance, -blend);
    }
    return distance;
}

/* A cell's vertex is the mean of the places where the surface crosses its edges. `node` is the
 * cell's lowest. */
static SurfacePoint vertex_in(int node, const float *distances) {
    Vec3 sum = {0};
    int crossings = 0;
    for (int edge = 0; edge < 12; edge++) {
        const int axis = edge / 4,
                  from = node + (edge & 1) * STRIDES[(axis + 1) % 3] +
                         (edge >> 1 & 1) * STRIDES[(axis + 2) % 3],
                  to = from + STRIDES[axis];
        if ((distances[from] < 0) == (distances[to] < 0)) continue;
        const Vec3 start = place_of(from);
        sum = vec3_add(sum, vec3_along(start, vec3_subtract(place_of(to), start),
                                       distances[from] / (distances[from] - distances[to])));
        crossings++;
    }
    return (SurfacePoint){vec3_scale(sum, 1.0 / crossings), CLAY};
}

/* Each edge that the surface crosses gets a quadrilateral, which joins the four cells round it. The
 * rabbit keeps clear of the lattice's sides, so all four exist. */
static marbler_status add_faces(Mesh *mesh, const float *distances, marbler_error *error) {
    for (int node = STRIDES[2]; node < NODES - STRIDES[2]; node++) {
        for (int axis = 0; axis < 3; axis++) {
            const bool is_inside = distances[node] < 0;
            if (is_inside == (distances[node + STRIDES[axis]] < 0)) continue;
            const int a = STRIDES[(axis + (is_inside ? 1 : 2)) % 3],
                      b = STRIDES[(axis + (is_inside ? 2 : 1)) % 3];
            TRY(add_quad(
                mesh,
                (SurfacePoint[]){vertex_in(node - a - b, distances), vertex_in(node - b, distances),
                                 vertex_in(node, distances), vertex_in(node - a, distances)},
                error));
        }
    }
    return MARBLER_OK;
}

marbler_status build_rabbit(Mesh *mesh, marbler_error *error) {
    Rotation to_lumps[LENGTH_OF(LUMPS)];
    for (size_t i = 0; i < LENGTH_OF(LUMPS); i++)
        to_lumps[i] = rotation_about_z(-radians(LUMPS[i].lean));
    float *distances = calloc(NODES, sizeof *distances);
    if (!distances) return NO_MEMORY(error);
    PARALLEL
    for (int node = 0; node < NODES / 2; node++) {
        const int mirrored = (NODES_Z - 1 - node / STRIDES[2]) * STRIDES[2] + node % STRIDES[2];
        distances[node] = distances[mirrored] = (float)distance_to_rabbit(place_of(node), to_lumps);
    }
    const marbler_status status = add_faces(mesh, distances, error);
    free(distances);
    return status;
}
