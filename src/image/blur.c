/* A separable Gaussian blur: one pass along the rows, and one down the columns. */
#include "image/blur.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/tasks.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_REACH = 255 };

typedef struct {
    int reach;
    float weights[MAX_REACH + 1];
} Gaussian;

/* Half of a Gaussian of deviation `sigma`, cut off at 3.5 sigma. It is lowered to reach 0 at the
 * cut, so that a bright light leaves no square edge. */
static Gaussian gaussian_of(double sigma) {
    Gaussian gaussian = {.reach = min_int((int)(3.5 * sigma), MAX_REACH)};
    const double per_square = -0.5 / square(sigma + 1e-3),
                 at_cut = exp(per_square * square(gaussian.reach + 1));
    double total = 0;
    for (int i = -gaussian.reach; i <= gaussian.reach; i++)
        total += exp(per_square * square(i)) - at_cut;
    for (int i = 0; i <= gaussian.reach; i++)
        gaussian.weights[i] = (float)((exp(per_square * square(i)) - at_cut) / total);
    gaussian.weights[0] /= 2;
    return gaussian;
}

/* The first pass writes into `padded`, which has black rows above and below for the second to
 * read. */
marbler_status image_blur(Image *image, double sigma_x, double sigma_y, Isa isa,
                          marbler_error *error) {
    const Gaussian across = gaussian_of(sigma_x), down = gaussian_of(sigma_y);
    const size_t bytes = (size_t)image->width * (size_t)image->channels * sizeof(float);
    const int length = CONVOLVE_BLOCK * divide_up(image->width * image->channels, CONVOLVE_BLOCK);
    const ptrdiff_t margin = (ptrdiff_t)across.reach * image->channels,
                    line_length = length + 2 * margin,
                    padded_length = (ptrdiff_t)length * (image->height + 2 * down.reach);
    float *memory = allocate_zeros((size_t)(padded_length + omp_get_num_threads() * line_length),
                                   sizeof *memory);
    if (!memory) return NO_MEMORY(error);
    float *padded = memory + (ptrdiff_t)length * down.reach,
          *lines = memory + padded_length + margin;

    PARALLEL
    for (int y = 0; y < image->height; y++) {
        float *line = lines + omp_get_thread_num() * line_length;
        memcpy(line, image->floats + image_index(image, 0, y, 0), bytes);
        RUN_KERNEL(isa, convolve, padded + (ptrdiff_t)y * length, line, length,
                   (Taps){across.weights, across.reach + 1, .stride = image->channels});
    }
    PARALLEL
    for (int y = 0; y < image->height; y++) {
        float *line = memset(lines + omp_get_thread_num() * line_length, 0, bytes);
        RUN_KERNEL(isa, convolve, line, padded + (ptrdiff_t)y * length, length,
                   (Taps){down.weights, down.reach + 1, .stride = length});
        memcpy(image->floats + image_index(image, 0, y, 0), line, bytes);
    }
    free(memory);
    return MARBLER_OK;
}
