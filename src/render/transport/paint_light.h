/* The light that falls on the paint inside one marble, as irradiance over pi.
 *
 * Light that varies slowly over the paint is kept in a coarse grid for each side of each shape. The
 * main lamps, whose shadows are sharp, each have a volume of their own. */
#pragma once

#include "image/voxels.h"
#include "render/world/marble.h"

/* One lamp's light inside the glass: a deep shadow map (Lokovic and Veach, 2000) that follows the
 * refracted rays. Its x and y are where a ray met the ball, across the lamp's direction, and its z
 * is the distance along the ray from its nearest point to the centre. A cell holds what multiplies
 * the lamp's colour there: shadows, tints, and how much the glass has concentrated the light. */
typedef struct {
    Rotation to_lamp; /* from the marble's axes to ones whose z points at the lamp */
    Color color;
    float radius;       /* of the lamp as seen from inside, in radians */
    float width, depth; /* half of the volume's extent in x and y, and in z */
    Voxels cells;       /* with COLOR_WORDS each */
} PaintLamp;

typedef struct {
    /* Grids of VECTOR_WORDS cells, one after another along z: the front of the first shape, its
     * back, the front of the second, and so on. Each spans its shape's bounds. May be empty. */
    Voxels grids;
    PaintLamp *lamps;
    int lamp_count;
} PaintLight;
