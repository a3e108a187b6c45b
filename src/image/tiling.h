/* A picture that repeats over a plane, as a mipmap (Williams, 1983) whose borders wrap both ways,
 * so that no mip has a seam. */
#pragma once

#include "base/color.h"
#include "image/map.h"

typedef struct {
    /* Linear colours of VECTOR_WORDS. Its sides are powers of two, and its texels nearly square. */
    Map map;
    /* How many copies of the picture lie side by side in the map. A narrow picture has several, so
     * that the mips go on until they have averaged its length too. */
    int copies_across, copies_down;
    float aspect; /* the picture's height over its width */
    Color mean;
} Tiling;

/* Room for one copy of a picture. Fill the first mip and then call tiling_finish(). Free the map
 * even after a failure. */
marbler_status tiling_create(Tiling *tiling, int width, int height, marbler_error *error);
void tiling_finish(Tiling *tiling);

/* Does all that for a picture of any size, which shows `matte` where it is transparent. No side of
 * the map is longer than `most_side`, a power of two. */
marbler_status tiling_from_picture(Tiling *tiling, const Image *picture, Color matte, int most_side,
                                   marbler_error *error);
