/* Stepping through the cloud, ray by ray. */
#pragma once

#include "render/interior/cloud/cloud.h"

/* Marches every step of every ray, and fills the transport's planes. */
DECLARE_KERNEL(march_cloud, CloudIntegral *integral, const Cloud *cloud, const CloudField *field,
               const Rotation *to_marble, const MarbleHits *hits);

/* Turns those planes into light. */
DECLARE_KERNEL(color_cloud_integral, CloudIntegral *integral, const Cloud *cloud, int count);
