/* The way of light through glass, whatever the glass holds. It is Whitted's ray tree, traced with
 * beams: a path goes one straight segment at a time, gathers the light of the paint and the media
 * on it, and splits by Fresnel's equations at its end. Nothing is random. Where a beam straddles an
 * edge that cannot be filtered, it is divided into four. */
#pragma once

#include "render/transport/exits.h"
#include "render/transport/paint_queue.h"

/* Adds all the light that reaches a span's hits from inside the glass. */
void trace_paths(MarbleSums sums, const MarbleSpan *span, const RaySink *sink);

/* ---- Between paths.c and its kernels ---- */

/* What all of a span's paths share. */
typedef struct {
    const Marble *marble;
    const Interior *interior;
    const MarbleLight *light;
    const PathQuality *quality;
    Optics optics;
    Rotation to_marble, to_world;
    bool ignores_glow, is_from_eye;
    float step, weak_step;   /* through media, in radii; 0 if there are none */
    float most_stretch;      /* of the weakest paths' steps; 1 if they are too few already */
    int steps_a_light_read;  /* of the light that the media scatter: 1, 2 or 4 */
    bool leaps;              /* whether the media tell where they are absent */
    bool omits_reflected;    /* whether paths end where the marble's surface would reflect them */
    float reflected_offset;  /* SPAN if such paths are summed apart, and otherwise 0 */
    float lookout;           /* the widths of a Lookout, or 0 */
    float reflection_cutoff; /* the one of the quality's that suits this marble */
    float reflection_cutoff_of_parts; /* likewise */
    float finest_at_line;             /* likewise */
    float widest_reflected;           /* the quality's, or infinity if nothing blurs a beam */

    /* A rough surface widens beams by the interior's blur. Rays that leave carry their roughness
     * as a spread instead, so their footprints are scaled back by this. */
    float sharpness;
} PathSetup;

enum { PATH_FLOATS = 25, MOST_PATHS = 6 * SPAN };

/* The paths that have further to go, packed so that their vectors stay full. */
typedef struct {
    alignas(64) float floats[PATH_FLOATS][MOST_PATHS + MAX_LANES];
    int count;
} PathStack;

/* The ends of some paths' segments, along the world's axes. */
typedef struct {
    Exits exits;

    /* The sum that the path adds to: the index of the hit that it began at, plus the setup's
     * `reflected_offset` once the marble's surface has reflected it. */
    float sum[SPAN];

    /* The share of that hit's sample that the path stands for. It is kept out of the throughput,
     * or the many small parts of a divided beam would be dropped as too faint. */
    float area[SPAN];
} PathEnds;

/* What one segment of each of some paths came to. */
typedef struct {
    Span3 light; /* that it gathered from media */
    PathEnds ends;
    float is_near_hairline[SPAN]; /* 1 or 0; set only if the setup has a lookout */
} PathResults;

DECLARE_KERNEL(start_paths, PathStack *stack, const PathSetup *setup, const MarbleHits *hits,
               const Span3 *bumps);

/* Takes some paths off the stack, follows each for one segment, and puts back what goes on. The
 * paint that they show goes to the queue. */
DECLARE_KERNEL(advance_paths, PathResults *results, PaintQueue *paint, PathStack *stack,
               const PathSetup *setup);

/* Most segments let no light out, so the exits that have some are packed into queues. The first
 * queue takes those that were never reflected, if it sees the backdrop, and the second takes all
 * others. This goes on from the index `taken`, and moves that on until a queue is full. */
DECLARE_KERNEL(queue_exits, PathEnds queues[2], int *taken, const PathEnds *ends);

static inline bool is_full(const PathEnds *queue) {
    return queue->exits.rays.count > SPAN - MAX_LANES;
}

/* Fills a queue's last vector up with rays that have no throughput. */
DECLARE_KERNEL(pad_exits, Exits *exits);
