/* The most vector instructions that one core does in a nanosecond, when none waits for another. It
 * mixes multiplies and adds, since the kernels may not fuse them. */
#include <math.h>
#include <stdio.h>

#include "../src/client/clock.h"

typedef float Vector __attribute__((vector_size(32)));

enum { CHAINS = 7, STEPS = 1 << 22, ROUNDS = 20 };

int main(void) {
    static volatile float one = 1;
    const Vector unit = one - (Vector){0};
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        Vector sums[CHAINS], products[CHAINS];
        for (int i = 0; i < CHAINS; i++) sums[i] = products[i] = unit * (float)(i + 1);
        const double start = seconds_now();
        for (int step = 0; step < STEPS; step++) {
            for (int i = 0; i < CHAINS; i++) {
                sums[i] += unit;
                products[i] *= unit;
            }
        }
        for (int i = 0; i < CHAINS; i++) one = (sums[i] + products[i])[i] > 0 ? 1 : 0;
        best = fmin(best, seconds_now() - start);
    }
    printf("%.2f\n", 2e-9 * CHAINS * STEPS / best);
    return 0;
}
