/* The photons of one lamp that leave one marble. */
#pragma once

#include "render/transport/bake/beams.h"
#include "render/transport/bake/photons.h"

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

    Span3 *normals;                /* at which the beams enter, a span at a time */
    float *visibility;             /* of the lamp, from each of those */
    float (*visibility_slopes)[2]; /* of that visibility, as the lamp is turned a little about its x
                                      and its y */
    const Photon *first_arriving;  /* from other marbles */
    double most_arriving;          /* a bound on their flux */
};

static inline const Lamp *lamp_of(const PhotonList *list) {
    return &list->bake->lighting.lamps[list->lamp];
}
static inline Ball ball_of(const PhotonList *list) {
    return list->bake->world->marbles[list->marble].ball;
}

/* Rodrigues's formula, with the sine and the cosine of the small angle to second order. */
static inline Vec3 turned(Vec3 a, Vec3 turn) {
    const Vec3 first = vec3_cross(turn, a);
    return vec3_along(vec3_along(a, first, 1 - vec3_dot(turn, turn) / 6), vec3_cross(turn, first),
                      0.5);
}

/* Fills in the bake's arrivals. */
void photons_land_on_marbles(const Photons *photons, Bake *bake);

/* Adds a lamp's `visibility` at some points of a marble to the caustics that arrive there. */
void add_arrivals(Span3 *shares, const float *visibility, const Span3 *normals, int count,
                  const Bake *bake, int marble, int lamp);
