/* The direct march: each ray steps through the cloud on its own. accel/spokes approximates it. */
#pragma once

#include "render/interior/cloud/cloud.h"

/* Marches each hit's ray, and fills the integral's planes. */
DECLARE_KERNEL(march_cloud, CloudIntegral *integral, const Cloud *cloud, const CloudField *field,
               const Rotation *to_marble, const MarbleHits *hits);

/* Turns the planes of `count` rays into light, in place. */
DECLARE_KERNEL(color_cloud_integral, CloudIntegral *integral, const Cloud *cloud, int count);
