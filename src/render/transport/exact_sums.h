/* Sums of light that do not depend on the order of their terms.
 *
 * The order in which a hit's paths end depends on the other hits of its span, and a pixel must not.
 * So each term is rounded to a whole multiple of one small power of two, and doubles sum those
 * exactly. */
#pragma once

#include "render/core/span.h"

/* Red, green and blue. The fourth only makes them a vector. */
typedef double ExactSum[4];

/* Adds each of `count` terms to the sum whose index is in `indices`. Unless `weights` is NULL, each
 * term is multiplied by its weight first. */
DECLARE_KERNEL(add_exactly, ExactSum *sums, const float *indices, const Span3 *terms,
               const float *weights, int count);
