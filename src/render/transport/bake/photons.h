/* Caustics, by beams from each lamp. */
#pragma once

#include "render/transport/bake/bake.h"

typedef struct PhotonList PhotonList;

typedef struct {
    PhotonList *lists; /* for each marble and then each lamp */
    int count;
} Photons;

/* Traces every lamp's light through every marble, and fills in the bake's arrivals. Free the
 * photons even after a failure. */
marbler_status photons_trace(Photons *photons, Bake *bake);
void photons_free(Photons *photons);

/* One marble's caustics on the floor, as the radiance L of its FloorPatch. Free the image even
 * after a failure. */
marbler_status photons_land_on_floor(Image *caustics, const Photons *photons, const Bake *bake,
                                     int marble);

/* What multiplies a lamp's light at points of a marble's surface, given by their normals: the
 * shadows of other marbles, and their caustics. `blur` is the distance between the points, in
 * radii. */
void find_illumination(Span3 *shares, const Span3 *normals, int count, float blur, const Bake *bake,
                       int marble, int lamp);

/* The shadows alone. */
DECLARE_KERNEL(find_surface_shadows, float *visibility, const Span3 *normals, int count, float blur,
               const World *world, const Lamp *lamp, int marble);
