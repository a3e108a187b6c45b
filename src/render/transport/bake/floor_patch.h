/* Bakes what marbles do to the light on the floor. floor_light.h defines L and S. A marble's
 * *occlusion* is L - S without the caustics. */
#pragma once

#include "render/transport/bake/bake.h"

/* A lamp that is above the horizon, as the floor sees it. */
ShadowLamp lamp_for_floor(const Lamp *lamp);

/* Its patches start empty. Free it even after a failure. */
marbler_status floor_light_start(FloorLight *light, const Bake *bake);
void floor_light_free(FloorLight *light, int marbles);

/* Each replaces `occlusion` by a small image of it: from the marble's proxy,
 * or by rays from the floor into the real marble. */
marbler_status estimate_occlusion(Image *occlusion, const Bake *bake, int marble);
marbler_status gather_occlusion(Image *occlusion, const Bake *bake, int marble);

/* Replaces a patch by the sum of the two images, of which `occlusion` may be empty. Unless the
 * patch is final it is coarse, since only the bake's wide rays read it. */
marbler_status floor_patch_update(FloorPatch *patch, Image *caustics, const Image *occlusion,
                                  bool is_final, const Bake *bake);

/* Sums the finished light into levels, unless those would be blurred, or would not repay their
 * cost.
 */
marbler_status floor_levels_create(FloorLight *light, const Bake *bake);

/* Sums the light at `count` texels of one row of a level, as RGB. The first is at (x, z). */
DECLARE_KERNEL(sum_floor_row, float *rgb, float x, float z, float texel, int count,
               const World *world, const FloorLight *light);
