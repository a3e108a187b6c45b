/* Finds the best quality at which a file fits a limit on its size, for --max-bytes. */
#pragma once

#include <marbler/marbler.h>

typedef struct {
    /* Makes the file at a quality, and gives its size. If the file fits, this keeps it in place of
     * the last one that did. */
    marbler_status (*attempt)(double *bytes, int quality, void *user, marbler_error *error);
    void *user;
    double most_bytes;
    double enough; /* The search ends at a file that fits and is this share of `most_bytes`. */
} Fitting;

/* Tries `best` first, and then qualities down to 0. It fails if no file fits. */
marbler_status fit_quality(const Fitting *fitting, int best, marbler_error *error);

/* Refuses a lossless file that is too large. A `most_bytes` of 0 means no limit. */
marbler_status check_bytes(double bytes, double most_bytes, marbler_error *error);

/* The error for --lossy with an output that can only be lossless. */
marbler_status refuse_lossy(const char *output, marbler_error *error);
