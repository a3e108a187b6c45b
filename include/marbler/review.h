/* Looking at results: comparing two images, and laying many out on a contact sheet. */
#ifndef MARBLER_REVIEW_H
#define MARBLER_REVIEW_H

#include "common.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Samples run from 0 to 1, and colours count by their alpha. */
typedef struct {
    double mean_square, largest;
    int x, y; /* where the largest is */
} marbler_difference;

/* Compares two image files of one size. Unless `heat_map` is NULL, it names a PNG to save. */
MARBLER_API marbler_status marbler_compare_images(const char *a, const char *b,
                                                  const char *heat_map,
                                                  marbler_difference *difference,
                                                  marbler_error *error);

/* Shrinks sRGB images onto one PNG, row by row. 0 `columns` make it about square. */
MARBLER_API marbler_status marbler_save_contact_sheet(const char *const *images, int count,
                                                      int columns, const char *path,
                                                      marbler_error *error);

/* The same with some text under each, in ASCII and with a line feed between its lines. Tiles that
 * are too small for that get none. */
MARBLER_API marbler_status marbler_save_labelled_sheet(const char *const *images,
                                                       const char *const *labels, int count,
                                                       int columns, const char *path,
                                                       marbler_error *error);

#ifdef __cplusplus
}
#endif

#endif
