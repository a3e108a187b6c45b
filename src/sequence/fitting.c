/* A binary search over quality, which assumes that a better file is never smaller. */
#include "sequence/fitting.h"

#include "base/error.h"

marbler_status fit_quality(const Fitting *fitting, int best, marbler_error *error) {
    double bytes = 0;
    int fits = -1;
    for (int quality = best, too_large = best + 1; too_large > fits + 1;
         quality = (fits + too_large) / 2) {
        TRY(fitting->attempt(&bytes, quality, fitting->user, error));
        if (bytes <= fitting->most_bytes)
            fits = quality;
        else
            too_large = quality;
        if (fits == quality && bytes >= fitting->enough * fitting->most_bytes) break;
    }
    if (fits >= 0) return MARBLER_OK;
    return BAD_INPUT(
        error,
        "nothing fits in %.0f bytes: the lowest quality takes %.0f; use a smaller size or "
        "fewer frames, or leave the metadata out",
        fitting->most_bytes, bytes);
}

marbler_status check_bytes(double bytes, double most_bytes, marbler_error *error) {
    if (most_bytes == 0 || bytes <= most_bytes) return MARBLER_OK;
    return BAD_INPUT(
        error,
        "nothing fits in %.0f bytes: this kind of file is lossless, and takes %.0f; use a "
        "smaller size, or .webp, .jpg or .webm",
        most_bytes, bytes);
}

marbler_status refuse_lossy(const char *output, marbler_error *error) {
    return BAD_INPUT(error,
                     "'%s' is a lossless kind of file; for a lossy one, use .webp, .jpg or a video",
                     output);
}
