/* Latitude-longitude pictures for tests to use as maps. They draw on the harness's
 * random numbers. */
#pragma once

#include "picture.h"

/* A sum of waves in space, from 0 to 1. A large gain clips it to hard edges. */
Picture wavy_map(int width, int height, int channels, double frequency, double gain);

/* Every texel is random. */
Picture grainy_map(int width, int height, int channels);

Picture flat_map(int width, int height, int channels, double value);
