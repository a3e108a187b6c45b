/* Draws the impostors that the floor mirrors. */
#pragma once

#include "render/transport/trace.h"

/* For the view of `trace`. Its assets go into the world's leases. Free it even after a failure. */
marbler_status floor_mirror_create(FloorMirror *mirror, const TraceContext *trace,
                                   marbler_error *error);
void floor_mirror_free(FloorMirror *mirror);
