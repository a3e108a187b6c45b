/* Lights a world. */
#pragma once

#include "render/transport/scatter.h"

/* Its assets go into the world's leases, so light that has not changed since the last frame is
 * found there. `accelerators` may be NULL. Free the light even after a failure. */
marbler_status baked_light_create(BakedLight *light, const World *world,
                                  const Accelerator *accelerators, marbler_error *error);
void baked_light_free(BakedLight *light);
