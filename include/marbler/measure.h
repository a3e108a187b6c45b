/* For benchmarks: what a renderer settled on, and where its time goes. */
#ifndef MARBLER_MEASURE_H
#define MARBLER_MEASURE_H

#include "render.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a renderer settled on. It owns this, and later versions may add members at the end. */
typedef struct {
    const char *quality, *isa;
    int threads, iterations;
    int spokes, rings, angles, slices; /* the march's grid; all 0 if every ray is marched */
} marbler_report;

MARBLER_API const marbler_report *marbler_renderer_report(const marbler_renderer *renderer);

/* Names the stages of a frame, counted from 0. NULL past the last. */
MARBLER_API const char *marbler_stage_name(size_t stage);

/* The time that all threads together have spent on a stage of every frame so far. It is 0 without
 * the "timing" option. */
MARBLER_API double marbler_stage_seconds(const marbler_renderer *renderer, size_t stage);

#ifdef __cplusplus
}
#endif

#endif
