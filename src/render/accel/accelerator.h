/* Chooses the accelerations that apply to a marble. The picture is the same without them, to within
 * the quality's tolerance, and tests/test_accelerators.c holds each one to that. */
#pragma once

#include "render/accel/spokes/spokes.h"
#include "render/transport/scatter.h"

/* For rays from anywhere. */
Accelerator accelerator_for(const Marble *marble);

/* For the rays of one eye, which can share a march of the cloud by spokes. */
Accelerator acquire_view_accelerator(Lease *lease, const Marble *marble, const MarbleCamera *eye,
                                     Accuracy accuracy);
