#pragma once

#include "results.h"

/* Gives each case its PSNR against a converged render, and marks the fewest steps that reach the
 * target. It compares frame 0 over the ball alone, in 16-bit sRGB at one sample a pixel. */
marbler_status measure_accuracy(Results *results, const Request *request, marbler_error *error);
