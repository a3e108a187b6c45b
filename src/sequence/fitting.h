/* Finds the best quality at which a file fits a size. */
#pragma once

#include <marbler/marbler.h>

typedef struct {
    /* Makes the file and measures it. It keeps any that fits, in place of the last. */
    marbler_status (*attempt)(double *bytes, int quality, void *user, marbler_error *error);
    void *user;
    double most_bytes;
    double enough; /* a share of that, at which another attempt is not worth its time */
} Fitting;

/* With a quality from 0 to `best`. */
marbler_status fit_quality(const Fitting *fitting, int best, marbler_error *error);

/* For a kind of file that has no quality to give up. A limit of 0 is none. */
marbler_status check_bytes(double bytes, double most_bytes, marbler_error *error);

/* Of those that have no lossy form. */
marbler_status refuse_lossy(const char *output, marbler_error *error);
