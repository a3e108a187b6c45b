/* Chooses the loudness that counts as full: the sound's peak, unless that is only a stray knock. */
#pragma once

enum { LEVELS_A_SECOND = 100 };

/* Nothing quieter than this, which is -50 dB, is raised to full. */
#define LEAST_FULL_LEVEL 0.003

/* `levels` are a sound's root mean square, LEVELS_A_SECOND times a second. */
double full_level(const float *levels, int count);
