/* Times one octave of 3D Perlin noise on one core, beside Sean Barrett's stb_perlin. It prints
 * the nanoseconds that each takes for a point, at their best. */
#include <marbler/marbler.h>
#include <math.h>
#include <stb/stb_perlin.h>
#include <stdio.h>

#include "../src/client/clock.h"

enum { POINTS = 1 << 14, ROUNDS = 300 };

static double x[POINTS], y[POINTS], z[POINTS];
static float points[POINTS][3], values[POINTS];

int main(void) {
    marbler_noise *noise = NULL;
    if (marbler_noise_create(&noise, NULL) != MARBLER_OK) return 1;
    for (int i = 0; i < POINTS; i++) { /* a spiral over a sphere, as a map would visit it */
        const double height = 2.0 * i / POINTS - 1, radius = 8 * sqrt(1 - height * height);
        points[i][0] = (float)(x[i] = radius * cos(i * 0.02));
        points[i][1] = (float)(y[i] = 8 * height);
        points[i][2] = (float)(z[i] = radius * sin(i * 0.02));
    }
    double ours = INFINITY, theirs = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        const double start = seconds_now();
        marbler_noise_3d(noise, x, y, z, values, POINTS);
        const double middle = seconds_now();
        for (int i = 0; i < POINTS; i++)
            values[i] = stb_perlin_noise3(points[i][0], points[i][1], points[i][2], 0, 0, 0);
        ours = fmin(ours, middle - start);
        theirs = fmin(theirs, seconds_now() - middle);
    }
    printf("%.2f %.2f\n", 1e9 * ours / POINTS, 1e9 * theirs / POINTS);
    marbler_noise_destroy(noise);
    return 0;
}
