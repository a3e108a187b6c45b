/* Times one case by saving real PNG frames in a scratch folder. */
#include "measure.h"

#include "cli/status.h"
#include "client/clock.h"
#include "client/scratch.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Frames are saved in one endless run, which is cut into laps: a warm-up, and then the repeats. */
typedef struct {
    double least_seconds;
    int threads;
    int laps, wanted;
    double *ms; /* the time for one frame, in each lap after the warm-up */
    double lap_start;
    double cpu_start, cpu_ms; /* CPU seconds when the warm-up ended, and ms a frame since */
    int frames_at_start;
    int frames_before;
} Laps;

static bool on_frame(const marbler_progress *progress, void *user) {
    Laps *laps = user;
    const double now = seconds_now();
    const int frames = progress->done - laps->frames_before;
    unlink(progress->path);

    /* Threads finish frames in bursts, so a lap's count of frames is a multiple of the threads. */
    if (laps->laps <= laps->wanted && frames % laps->threads == 0 &&
        now - laps->lap_start >= laps->least_seconds) {
        if (laps->laps > 0) laps->ms[laps->laps - 1] = 1000 * (now - laps->lap_start) / frames;
        const double cpu = (double)clock() / CLOCKS_PER_SEC;
        if (laps->laps == 0) laps->cpu_start = cpu, laps->frames_at_start = progress->done;
        if (laps->laps > 0)
            laps->cpu_ms =
                1000 * (cpu - laps->cpu_start) / (progress->done - laps->frames_at_start);
        laps->laps++;
        laps->lap_start = now;
        laps->frames_before = progress->done;
    }
    return laps->laps <= laps->wanted && !stop_was_asked();
}

static marbler_status run_laps(Laps *laps, marbler_renderer *renderer, marbler_error *error) {
    char folder[MAX_SCRATCH], output[PATH_MAX];
    TRY(make_scratch_folder(folder, error));
    snprintf(output, sizeof output, "%s/#.png", folder);
    laps->threads = marbler_renderer_report(renderer)->threads;
    laps->lap_start = seconds_now();
    const marbler_status status =
        marbler_save_frames(renderer, output, "0-999999", on_frame, laps, error);
    rmdir(folder);
    if (status == MARBLER_OK && laps->laps <= laps->wanted)
        return BAD_INPUT(error, "the repeats take over a million frames; ask for fewer --seconds");
    return laps->laps > laps->wanted ? MARBLER_OK : status;
}

static void describe(Result *result, const marbler_renderer *renderer, const char *scene) {
    const marbler_report *report = marbler_renderer_report(renderer);
    const marbler_format format = marbler_renderer_format(renderer);
    *result = (Result){.width = format.width,
                       .height = format.height,
                       .threads = report->threads,
                       .iterations = report->iterations,
                       .spokes = report->spokes,
                       .rings = report->rings,
                       .angles = report->angles,
                       .slices = report->slices,
                       .psnr = NAN,
                       .frame_psnr = NAN};
    label_case(result, scene ? scene : "default", report->quality, report->isa);
}

static marbler_status time_frames(Result *result, Warnings *printed, const Inputs *inputs,
                                  const Request *request, int index, marbler_error *error) {
    marbler_renderer *renderer = NULL;
    const double start = seconds_now();
    TRY(marbler_renderer_create(inputs->scene, inputs->options, &renderer, error));
    const double setup_ms = 1000 * (seconds_now() - start);
    print_warnings(renderer, printed);
    describe(result, renderer, case_value(request, index, AXIS_SCENE));
    result->setup_ms = setup_ms;
    Laps laps = {
        .least_seconds = request->seconds, .wanted = request->repeats, .ms = result->repeats_ms};
    const marbler_status status = run_laps(&laps, renderer, error);
    marbler_renderer_destroy(renderer);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    result->peak_mib = (double)usage.ru_maxrss / 1024;
    result->cpu_ms = laps.cpu_ms;
    result->frame = timing_of(result->repeats_ms, request->repeats);
    return status;
}

/* Reading the clock between stages slows a frame, so the stages are timed in a separate run. That
 * gives each one's share, which is then scaled to the median time of the repeats. */
static marbler_status time_stages(Result *result, const Inputs *inputs, const Request *request,
                                  marbler_error *error) {
    marbler_renderer *renderer = NULL;
    TRY(marbler_options_set(inputs->options, "timing", "true", error));
    TRY(marbler_renderer_create(inputs->scene, inputs->options, &renderer, error));
    Laps laps = {.least_seconds = 2 * request->seconds};
    const marbler_status status = run_laps(&laps, renderer, error);
    double total = 0;
    for (size_t stage = 0; marbler_stage_name(stage); stage++)
        total += marbler_stage_seconds(renderer, stage);
    for (size_t stage = 0; stage < MAX_STAGES; stage++) {
        result->stages_ms[stage] =
            marbler_stage_seconds(renderer, stage) / total * result->frame.median;
    }
    marbler_renderer_destroy(renderer);
    return status;
}

/* What the measuring process hands back, through shared memory. */
typedef struct {
    marbler_status status;
    marbler_error error;
    Result result;
    Warnings printed;
} Reply;

static void measure_here(Reply *reply, const Request *request, int index) {
    Inputs inputs;
    marbler_status status = inputs_for_case(&inputs, request, index, &reply->error);
    if (status == MARBLER_OK)
        status =
            time_frames(&reply->result, &reply->printed, &inputs, request, index, &reply->error);
    if (status == MARBLER_OK) status = time_stages(&reply->result, &inputs, request, &reply->error);
    inputs_free(&inputs);
    reply->status = status;
}

marbler_status measure_case(Result *result, Warnings *printed, const Request *request, int index,
                            marbler_error *error) {
    Reply *reply =
        mmap(NULL, sizeof *reply, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (reply == MAP_FAILED) return NO_MEMORY(error);
    reply->status = FAIL(MARBLER_NO_MEMORY, &reply->error, "the measuring process did not finish");
    reply->printed = *printed;
    const pid_t child = fork();
    if (child == 0) {
        /* If the parent is stopped, finish the frames under way and clear them up. */
        catch_stop_signals();
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        measure_here(reply, request, index);
        _exit(0);
    }
    if (child > 0) waitpid(child, NULL, 0);
    const marbler_status status = reply->status;
    *error = reply->error;
    *result = reply->result;
    *printed = reply->printed;
    munmap(reply, sizeof *reply);
    return status;
}

void read_cpu_name(char name[MAX_LABEL]) {
    set_label(name, "unknown CPU");
    FILE *file = fopen("/proc/cpuinfo", "re");
    if (!file) return;
    for (char line[512], model[MAX_LABEL]; fgets(line, sizeof line, file);) {
        if (sscanf(line, "model name : %255[^\n]", model) == 1) set_label(name, model);
    }
    fclose(file);
}
