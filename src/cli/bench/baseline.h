#pragma once

#include "results.h"

/* Pairs each case with one of the baseline's, and judges it. They must agree on the axes that
 * either run swept. The others may differ: a renamed scene, or one with fewer steps, is what
 * changed. */
void compare_with_baseline(Results *results, const Results *baseline);
