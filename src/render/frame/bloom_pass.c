/* Renders the small copy of the picture from which bloom is made, before any pixel is finished.
 *
 * Little of most pictures is bright enough to bloom. So a *survey* with half as many samples each
 * way comes first, and the copy is rendered only round the places where that finds bright light. */
#include "render/frame/render_pass.h"

#include "base/tasks.h"
#include "light/radiance_map.h"

#include <stdlib.h>

/* A light this many times as bright as the mean is small enough to slip between samples. */
#define SUN_CONTRAST 500

/* A stride under this means that some light is too sharp to be sampled more sparsely. */
enum { LEAST_SURVEYED_STRIDE = 3 };

/* The picture with some stride between its samples. */
typedef struct {
    Integrator integrator;
    Outlines outlines;
    RenderPass pass;
} SmallCopy;

/* The copy starts as zeros. Free it even after a failure. */
static marbler_status small_copy_create(SmallCopy *copy, const RenderPass *pass,
                                        const Quality *quality, int stride, marbler_error *error) {
    const Integrator *full = pass->middle;
    Integrator *coarse = &copy->integrator;
    TraceContext trace = full->trace;
    trace.quality = quality;
    TRY(integrator_create(coarse, trace, view_coarser(&full->view, stride), error));
    coarse->lens = full->lens;
    for (int i = 0; i < trace.world->count; i++)
        coarse->marbles[i].accelerator = full->marbles[i].accelerator;
    copy->pass = (RenderPass){.aov = {PASS_BEAUTY, -1, false},
                              .film = film_with_views(&pass->film, 1, 1),
                              .middle = coarse,
                              .outlines = &copy->outlines,
                              .context = pass->context};
    return outlines_create(&copy->outlines, coarse, 1, false, error);
}

static void small_copy_free(SmallCopy *copy) {
    outlines_free(&copy->outlines);
    integrator_free(&copy->integrator);
}

/* Sets `sums` to the light of a batch, unless it can have none. */
static bool trace_light(Channels *sums, const SmallCopy *copy, const Batch *batch) {
    const RenderPass *pass = &copy->pass;
    if (batch->region == REGION_BACKGROUND && !has_lit_background(pass->middle->trace.world))
        return false;
    trace_samples(sums, sums, pass, pass->middle, &pass->film, batch);
    return true;
}

typedef struct {
    Bloom *bloom;
    SmallCopy survey, copy;

    /* For each pixel of the survey, or NULL if there is none: its light's strongest channel, and
     * whether some sample of the copy there may bloom. */
    float *peaks;
    bool *is_bright;
} BloomPass;

/* Rims fill vectors in a task of this many rows. */
enum { TASK_ROWS = MAX_LANES / 2 };

/* ---- The survey ---- */

static void note_peaks(const Batch *batch, void *user) {
    const BloomPass *job = user;
    const int width = job->survey.integrator.view.size.width;
    Channels sums;
    if (!trace_light(&sums, &job->survey, batch)) return;
    for (int i = 0; i < batch->pixels.count; i++)
        job->peaks[(int)batch->pixels.y[i] * width + (int)batch->pixels.x[i]] =
            color_peak(span3_color(&sums.light, i));
    timer_lap(job->survey.pass.context, TIMER_BLOOM);
}

/* A sample of the survey is the mean of four of the copy's, so it dilutes a glint. At worst, three
 * of the four are as dark as its darkest neighbour, and the fourth has all the rest. */
static void find_bright(const BloomPass *job, Size size, int y) {
    const float *row = job->peaks + (ptrdiff_t)y * size.width,
                *above = y > 0 ? row - size.width : row,
                *below = y + 1 < size.height ? row + size.width : row;
    for (int x = 0; x < size.width; x++) {
        const double darkest = lesser(
            lesser(lesser(row[max_int(x - 1, 0)], row[min_int(x + 1, size.width - 1)]), row[x]),
            lesser(above[x], below[x]));
        job->is_bright[y * size.width + x] = 4 * row[x] - 3 * darkest > job->bloom->threshold;
    }
}

static marbler_status take_survey(BloomPass *job, marbler_error *error) {
    const Size size = job->survey.integrator.view.size;
    job->peaks = calloc((size_t)size.width * (size_t)size.height, sizeof(float));
    job->is_bright = calloc((size_t)size.width * (size_t)size.height, sizeof(bool));
    if (!job->peaks || !job->is_bright) return NO_MEMORY(error);
    PARALLEL
    for (int top = 0; top < size.height; top += TASK_ROWS) {
        timer_start(job->survey.pass.context);
        batch_box(&job->survey.outlines,
                  (Box){{0, size.width}, {top, min_int(top + TASK_ROWS, size.height)}}, note_peaks,
                  job);
    }
    PARALLEL
    for (int y = 0; y < size.height; y++) find_bright(job, size, y);
    return MARBLER_OK;
}

/* Whether any of the survey's four pixels round a pixel of the copy is bright. */
static bool is_near_bright(const BloomPass *job, int x, int y) {
    const Size size = job->survey.integrator.view.size;
    const int left = max_int(x - 1, 0) / 2, right = min_int((x + 1) / 2, size.width - 1);
    const bool *above = job->is_bright + (ptrdiff_t)(max_int(y - 1, 0) / 2) * size.width,
               *below =
                   job->is_bright + (ptrdiff_t)min_int((y + 1) / 2, size.height - 1) * size.width;
    return above[left] | above[right] | below[left] | below[right];
}

/* ---- The copy ---- */

static void gather_bloom(const Batch *batch, void *user) {
    const BloomPass *job = user;
    const Context *context = job->copy.pass.context;
    Channels sums;
    if (!trace_light(&sums, &job->copy, batch)) return;
    bloom_gather(job->bloom, &sums, &batch->pixels, context->isa);
    timer_lap(context, TIMER_BLOOM);
}

static void gather_rows(BloomPass *job, Box box) {
    if (!job->is_bright) {
        batch_box(&job->copy.outlines, box, gather_bloom, job);
        return;
    }
    Batcher batcher;
    batcher_start(&batcher, &job->copy.outlines, box, 1, gather_bloom, job);
    for (int y = box.rows.begin; y < box.rows.end; y++) {
        for (int begin = 0, end = 0; begin < box.columns.end; begin = end + 1) {
            for (end = begin; end < box.columns.end && is_near_bright(job, end, y);) end++;
            if (end > begin) batcher_add(&batcher, y, (Extent){begin, end}, 1);
        }
    }
    batcher_finish(&batcher);
}

/* A task has whole rows of the bloom's cells, so that no two threads add to one cell. */
static void gather_copy(BloomPass *job) {
    const Size size = job->copy.integrator.view.size;
    const int rows = TASK_ROWS * job->bloom->cell / job->bloom->stride;
    PARALLEL
    for (int top = 0; top < size.height; top += rows) {
        timer_start(job->copy.pass.context);
        gather_rows(job, (Box){{0, size.width}, {top, min_int(top + rows, size.height)}});
    }
}

/* What is filtered to suit any spacing can be sampled sparsely. A sharp reflection of a sun would
 * flicker, which is only worth it to spare a floor. */
static int most_bloom_stride(const TraceContext *trace) {
    const World *world = trace->world;
    int stride = trace->quality->bloom_stride;
    for (int i = 0; i < world->count; i++) {
        if (world->marbles[i].interior.cloud) stride = CLOUD_BLOOM_STRIDE;
        const Map *reflection = &trace->light->marbles[i].reflected;
        if (reflection->mips == 1)
            return world->floor.is_on || radiance_contrast(reflection) < SUN_CONTRAST ? 2 : 1;
    }
    return stride;
}

static marbler_status spread_bloom(RenderPass *pass, marbler_error *error) {
    const View *view = &pass->middle->view;
    const Outlines *outlines = pass->outlines;
    FilmCircle circles[MAX_MARBLES];
    for (int i = 0; i < outlines->count; i++) {
        const MarbleView *marble_view = &pass->middle->marbles[outlines->items[i].marble].view;
        const Vec3 axis = marble_view->disc.axis;
        const double scale = view->focal_length / greater(-axis.z, 1e-3);
        circles[i] = (FilmCircle){view->centre_x + scale * axis.x, view->centre_y - scale * axis.y,
                                  scale * tan(marble_view->disc.angle)};
    }
    return bloom_spread(&pass->bloom, circles, outlines->count, pass->context->isa, error);
}

/* A survey pays where a floor makes every sample dear. Without one, most samples are of the marble,
 * which is where the bright light is. */
static bool needs_survey(const TraceContext *trace, const Bloom *bloom) {
    return trace->quality->surveys_bloom && trace->world->floor.is_on &&
           bloom->stride >= LEAST_SURVEYED_STRIDE;
}

static marbler_status gather_and_spread_bloom(BloomPass *job, RenderPass *pass,
                                              marbler_error *error) {
    const TraceContext *trace = &pass->middle->trace;
    const Quality quality = quality_for_bloom(trace->quality);
    const int stride = pass->bloom.stride;
    if (needs_survey(trace, &pass->bloom)) {
        TRY(small_copy_create(&job->survey, pass, &quality, 2 * stride, error));
        TRY(take_survey(job, error));
    }
    TRY(small_copy_create(&job->copy, pass, &quality, stride, error));
    gather_copy(job);
    timer_start(pass->context);
    TRY(spread_bloom(pass, error));
    timer_lap(pass->context, TIMER_BLOOM);
    return MARBLER_OK;
}

marbler_status render_bloom(RenderPass *pass, const WorldParams *params, marbler_error *error) {
    TRY(bloom_start(&pass->bloom, params, most_bloom_stride(&pass->middle->trace), error));
    BloomPass job = {.bloom = &pass->bloom};
    const marbler_status status = gather_and_spread_bloom(&job, pass, error);
    small_copy_free(&job.survey);
    small_copy_free(&job.copy);
    free(job.peaks);
    free(job.is_bright);
    return status;
}
