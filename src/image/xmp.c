/* Finds the GPano tags in an XMP packet. They are plain numbers under fixed names, so a search for
 * each name takes the place of an XML parser. */
#include "image/tags.h"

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

/* The tags count the pixels of the camera's own file. Only their ratios are kept, so that they hold
 * for a resized copy too. */
void xmp_describe(Raster *raster, const char *packet, size_t size) {
    const double width = tag_in(packet, size, ":FullPanoWidthPixels"),
                 stated = tag_in(packet, size, ":FullPanoHeightPixels"),
                 height = isnan(stated) ? width / 2 : stated;
    const double shares[] = {tag_in(packet, size, ":CroppedAreaLeftPixels") / width,
                             tag_in(packet, size, ":CroppedAreaTopPixels") / height,
                             tag_in(packet, size, ":CroppedAreaImageWidthPixels") / width,
                             tag_in(packet, size, ":CroppedAreaImageHeightPixels") / height};
    const bool is_plausible = fabs(shares[0]) <= 1 && shares[1] >= 0 && shares[1] < 1 &&
                              shares[2] > 1e-3 && shares[2] < 1.01 && shares[3] > 1e-3 &&
                              shares[3] < 1.01;
    if (is_plausible && shares[2] * shares[3] < 1)
        raster->crop = (Crop){(float)fract(shares[0]), (float)shares[1],
                              (float)lesser(shares[2], 1), (float)lesser(shares[3], 1 - shares[1])};
}
