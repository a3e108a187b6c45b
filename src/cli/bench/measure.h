/* Measuring a benchmark's cases: their time and memory, and their accuracy. */
#pragma once

#include "client/renderers.h"
#include "results.h"

#include <limits.h>

/* Times one case in a process of its own, so that its set-up is cold and its peak memory is its
 * own. */
marbler_status measure_case(Result *result, Warnings *printed, const Request *request, int index,
                            marbler_error *error);

void read_cpu_name(char name[MAX_LABEL]);

/* Gives each case its PSNR against a converged render, and finds the fewest steps that reach the
 * target. It compares frame 0 over the ball alone, in 16-bit sRGB at one sample a pixel.
 * It also compares the whole frames, as they are saved. */
marbler_status measure_accuracy(Results *results, const Request *request, marbler_error *error);
