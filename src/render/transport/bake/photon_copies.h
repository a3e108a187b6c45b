/* Spreads a photon over its lamp, with no more tracing.
 *
 * A ball is the same from every side, so light from another point of the lamp takes the same way as
 * light from its centre, only turned about the ball's centre. Each photon therefore lands as
 * several copies, turned towards points spread over the lamp. */
#pragma once

#include "render/transport/bake/photon_list.h"

/* A splat's standard deviation, as a share of the gap between photons: any narrower, and the spiral
 * of the beams would show. The copies of a large lamp fill those gaps in, so theirs may be
 * narrower. It is also at least a share of the lamp's radius, which bounds the number of copies. A
 * faint photon makes no sharp edge that can be seen, so it has fewer. */
#define SIGMA_OF_GAP 0.75F
#define FILLED_SIGMA_OF_GAP 0.48F
#define SIGMA_OF_LAMP 0.115F
#define FAINT_SIGMA_OF_LAMP 0.32F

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
 * 3 n^2 (n + 1)^2 / 4 steps squared, over their count. The variance that the splats leave to the
 * copies decides how many rings there are, so that copies lie no more than about two sigmas apart.
 * `gap` is the angle between neighbouring photons. */
static inline Copies copies_of(const Photon *photon, float gap) {
    const double of_lamp = mix(FAINT_SIGMA_OF_LAMP, SIGMA_OF_LAMP,
                               smoothstep(0.05, 0.3, color_peak(photon->throughput)));
    const double of_gap =
        mix(SIGMA_OF_GAP, FILLED_SIGMA_OF_GAP, smoothstep(1, 2.2, photon->radius / gap));
    const float sigma = (float)greater(of_gap * gap, of_lamp * photon->radius),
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
static inline void weigh_copies(float *weights, Copies copies, const Photon *photon) {
    const PhotonList *list = photon->list;
    const float visibility = list->visibility[photon->beam],
                *slopes = list->visibility_slopes[photon->beam],
                slope = (float)length_of(slopes[0], slopes[1]);
    float sum = 0;
    for (int i = 0; i < copies.count; i++) weights[i] = 1;
    if (slope < 0.01F) return;
    const float edge = (float)asin(clamp(1 - 2 * visibility, -1, 1)) / (float)(PI / 2),
                scale = copies.step / photon->radius / slope,
                sharpness = photon->radius / (3 * copies.sigma);
    for (int i = 0; i < copies.count; i++) {
        const float past_edge = (RINGS[i][0] * slopes[0] + RINGS[i][1] * slopes[1]) * scale - edge;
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

/* The gap between photons after some radii of flight, as an angle at the marble's centre. A photon
 * that a bubble has scattered widely is spread even close by, where it would be a flickering dot.
 * It lands about 0.8 radii further from the centre than it has flown.
 */
static inline float gap_after(const Photon *photon, double flight) {
    const double width =
        greater(photon->footprint * greater(flight, lesser(2 * photon->footprint, 1)),
                spiral_spacing(photon->list->bundle.count));
    return (float)(width / (0.8 + greater(flight, 0.2)));
}

/* A photon's target, in the lengths of the marble that the photon left. */
static inline Ball target_of(const Photon *photon) {
    const Ball from = ball_of(photon->list),
               to = photon->list->bake->world->marbles[photon->target].ball;
    return (Ball){vec3_scale(vec3_subtract(to.centre, from.centre), 1 / from.radius),
                  to.radius / from.radius};
}

/* The share of a copy that a ball catches within a `length` of its flight. */
static inline double share_caught(PhotonRay ray, double length, float sigma, Ball ball) {
    const Vec3 to_centre = vec3_subtract(ball.centre, ray.origin);
    const double along = clamp(vec3_dot(to_centre, ray.direction), 0, length),
                 miss = vec3_length(vec3_along(to_centre, ray.direction, -along));
    return along > 0 ? clamp((ball.radius - miss) / (2 * sigma * (1 + along)) + 0.5, 0, 1) : 0;
}
