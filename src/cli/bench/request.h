/* The command line of `marbler bench`. */
#pragma once

#include "cli/flags.h"
#include "client/scene_spec.h"

extern const char BENCH_HELP[];
extern const Flags BENCH_FLAGS;

/* What a run can sweep. Cases are in this order, with the last axis changing fastest. */
typedef enum {
    AXIS_SCENE,
    AXIS_SIZE,
    AXIS_QUALITY,
    AXIS_ISA,
    AXIS_THREADS,
    AXIS_ITERATIONS,
    AXIS_COUNT
} Axis;

extern const char *const AXIS_NAMES[AXIS_COUNT];

enum { MAX_VALUES = 64, MAX_CASES = 1024, MAX_REPEATS = 100 };

typedef struct {
    const char *values[MAX_VALUES];
    char numbers[MAX_VALUES][16]; /* the values that ranges stand for */
    int count;
} List;

/* A report goes to a path, to the standard output for "-", or nowhere for NULL. */
typedef struct {
    List axes[AXIS_COUNT]; /* an empty list leaves the scene's or the machine's own value */
    SceneSpec settings;    /* for every scene */
    marbler_scene *scenes[MAX_VALUES]; /* those of AXIS_SCENE, which each case copies */
    int repeats;
    double seconds; /* the least that a repeat lasts */
    bool wants_error;
    double target_psnr;
    int reference_steps;
    const char *json, *csv, *svg, *baseline;
} Request;

/* Cuts the lists in `argv` apart and borrows them, and loads the scenes. Free the request even
 * after a failure. */
marbler_status request_parse(Request *request, int argc, char **argv, marbler_error *error);
void request_free(Request *request);

int case_count(const Request *request);

/* The value that a case has on an axis, or NULL. */
const char *case_value(const Request *request, int index, Axis axis);

typedef struct {
    marbler_scene *scene;
    marbler_options *options;
} Inputs;

/* Free the inputs even after a failure. */
marbler_status inputs_for_case(Inputs *inputs, const Request *request, int index,
                               marbler_error *error);
void inputs_free(Inputs *inputs);
