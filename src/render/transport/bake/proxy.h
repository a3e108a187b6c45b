/* Averages a marble into its proxy. */
#pragma once

#include "render/transport/bake/bake.h"

/* Its mean radiance and gradient, in the light so far. */
Proxy gather_proxy(const Bake *bake, int marble);

/* Fills in its emission and its colour, as far as the world has a use for them. */
void measure_emission(Proxy *proxy, const Bake *bake, int marble);
