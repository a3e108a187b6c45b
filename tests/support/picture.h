/* Pictures as doubles, and the ways that tests make, save and compare them. */
#pragma once

#include <marbler/marbler.h>

typedef struct {
    int width, height, channels;
    double *values; /* from 0 to 1, unless they are light */
} Picture;

static inline double *pixel(Picture picture, int x, int y) {
    return picture.values + ((size_t)y * picture.width + x) * picture.channels;
}

static inline size_t value_count(Picture picture) {
    return (size_t)picture.width * picture.height * picture.channels;
}

/* Pictures live until the test ends. */
Picture picture_create(int width, int height, int channels);

/* Settings are "key=value" words apart by spaces; a word that starts with "--" is an option. */
marbler_scene *scene_with(const char *settings);
marbler_renderer *renderer_with(const char *settings);
Picture render_frame(marbler_renderer *renderer, int frame);
Picture render(const char *settings);

/* These go through libpng, and so share nothing with Marbler's own writer. A saved picture
 * has no chunk that names its colours, so it is sRGB at either depth. */
Picture read_png(const char *path);
void save_png(const char *path, Picture picture, int bit_depth);

/* Flat RGBE. It rounds the picture to what the file holds. */
void save_hdr(const char *path, Picture picture);

/* With a NUL after it. It lives until the test ends. */
char *read_bytes(const char *path, size_t *size);

void save_bytes(const char *path, const void *bytes, size_t size);
void save_text(const char *path, const char *text);

double largest_difference(Picture a, Picture b);

/* Over the values that are not 0 in both, so that an empty background does not flatter it. */
double psnr(Picture a, Picture b);

/* The light that a sample stands for, when it was not tone mapped. */
double light_of(double code);
