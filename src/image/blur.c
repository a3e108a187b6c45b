#include "image/blur.h"

#include "base/error.h"
#include "base/tasks.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_REACH = 255 };

typedef struct {
    int reach;
    float weights[MAX_REACH + 1];
} Bell;

/* It is lowered to meet 0 at its ends, so that bright light leaves no square. */
static Bell bell_of(double sigma) {
    Bell bell = {.reach = min_int((int)(3.5 * sigma), MAX_REACH)};
    const double per_square = -0.5 / square(sigma + 1e-3),
                 hem = exp(per_square * square(bell.reach + 1));
    double total = 0;
    for (int i = -bell.reach; i <= bell.reach; i++) total += exp(per_square * square(i)) - hem;
    for (int i = 0; i <= bell.reach; i++)
        bell.weights[i] = (float)((exp(per_square * square(i)) - hem) / total);
    return bell;
}

static void add_scaled(float *restrict sum, const float *more, float weight, int count) {
    for (int i = 0; i < count; i++) sum[i] += weight * more[i];
}

static void blur_row_across(Image *blurred, const Image *image, const Bell *bell, int y) {
    for (int shift = -bell->reach; shift <= bell->reach; shift++) {
        const int first = max_int(-shift, 0), count = image->width - abs(shift);
        if (count <= 0) continue;
        add_scaled(blurred->floats + image_index(image, first, y, 0),
                   image->floats + image_index(image, first + shift, y, 0),
                   bell->weights[abs(shift)], count * image->channels);
    }
}

static void blur_row_down(Image *blurred, const Image *image, const Bell *bell, int y) {
    const int length = image->width * image->channels;
    float *sum = blurred->floats + image_index(image, 0, y, 0);
    memset(sum, 0, (size_t)length * sizeof *sum);
    for (int row = max_int(y - bell->reach, 0); row <= y + bell->reach && row < image->height;
         row++)
        add_scaled(sum, image->floats + image_index(image, 0, row, 0), bell->weights[abs(row - y)],
                   length);
}

marbler_status image_blur(Image *image, double sigma_x, double sigma_y, marbler_error *error) {
    Image half_done = *image;
    TRY(image_make_floats(&half_done, error));
    const Bell across = bell_of(sigma_x), down = bell_of(sigma_y);
    PARALLEL
    for (int y = 0; y < image->height; y++) blur_row_across(&half_done, image, &across, y);
    PARALLEL
    for (int y = 0; y < image->height; y++) blur_row_down(image, &half_done, &down, y);
    image_free(&half_done);
    return MARBLER_OK;
}
