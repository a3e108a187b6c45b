/* A triangle mesh with its colours and textures. It is built by adding triangles and then calling
 * mesh_finish(), whether they come from a file (model_file.h) or from code (figures.h). */
#pragma once

#include "base/color.h"
#include "image/map.h"

enum { MOST_TRIANGLES = 2000000, MOST_TEXTURES = 64, NO_TEXTURE = -1 };

/* Of a model that has no colour of its own: white clay. */
#define PLAIN_FIGURE_COLOR ((Color){{0.8F, 0.78F, 0.74F}})

typedef struct {
    Float3 normal; /* for shading. If it is 0, mesh_finish() finds one */
    Color color;   /* multiplies the texture's */
    float u, v;    /* in the texture, which repeats, and whose top is at v = 0 */
} Corner;

/* What a ray needs in order to meet it comes first. */
typedef struct {
    Float3 points[3];
    Float3 normal; /* of its plane */

    /* The normal of the triangle across the edge that is opposite each point. It is 0 if the
     * surface does not go on smoothly there: at a border, a crease or a change of colour. */
    Float3 neighbours[3];

    int texture; /* or NO_TEXTURE */
    Corner corners[3];
} Triangle;

/* It starts as {0}. */
typedef struct {
    Triangle *triangles;
    int count, room;
    Map textures[MOST_TEXTURES]; /* colour maps */
    int texture_count;
    Vec3 half_size;  /* of its bounding box */
    Vec3 own_centre; /* of that box, and its longest side, before mesh_finish() */
    double own_size;
} Mesh;

/* Needs the triangle's points, corners and texture. One with no area is left out. */
marbler_status mesh_add(Mesh *mesh, const Triangle *triangle, marbler_error *error);

/* Centres the bounding box on the origin, scales its longest side to 1, and finds the normals and
 * the neighbours. Refuses a mesh with no triangles. */
marbler_status mesh_finish(Mesh *mesh, marbler_error *error);

void mesh_free(Mesh *mesh);

/* Refuses more than MOST_TRIANGLES. */
marbler_status check_triangle_count(double count, marbler_error *error);
