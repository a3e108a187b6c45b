#include "image/readers.h"

#include "base/text.h"

#include <string.h>

/* A tag is an attribute, NAME="12", or an element, <NAME>12</NAME>. NaN if it is not there. */
static double tag_in(const char *packet, size_t size, const char *name) {
    const char *at = memmem(packet, size, name, strlen(name));
    if (!at) return NAN;
    at += strlen(name);
    char value[MAX_NAME] = "";
    memcpy(value, at, (size_t)lesser((double)(packet + size - at), MAX_NAME - 1));
    double number = 0;
    return text_read_number(value + strspn(value, " \t\r\n=\"'>"), &number) ? number : NAN;
}

/* The tags count the pixels that the camera saved, so they hold for a smaller copy too. */
void xmp_read_crop(Crop *crop, const char *packet, size_t size) {
    const double width = tag_in(packet, size, ":FullPanoWidthPixels"),
                 stated = tag_in(packet, size, ":FullPanoHeightPixels"),
                 height = isnan(stated) ? width / 2 : stated;
    const double shares[] = {tag_in(packet, size, ":CroppedAreaLeftPixels") / width,
                             tag_in(packet, size, ":CroppedAreaTopPixels") / height,
                             tag_in(packet, size, ":CroppedAreaImageWidthPixels") / width,
                             tag_in(packet, size, ":CroppedAreaImageHeightPixels") / height};
    const bool is_sound = fabs(shares[0]) <= 1 && shares[1] >= 0 && shares[1] < 1 &&
                          shares[2] > 1e-3 && shares[2] < 1.01 && shares[3] > 1e-3 &&
                          shares[3] < 1.01;
    if (is_sound && shares[2] * shares[3] < 1)
        *crop = (Crop){(float)fract(shares[0]), (float)shares[1], (float)lesser(shares[2], 1),
                       (float)lesser(shares[3], 1 - shares[1])};
}
