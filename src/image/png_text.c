/* Finds XMP and EXIF in a PNG's text chunks. XMP has a standard keyword. ImageMagick, exiv2 and
 * GIMP also write either one as a "raw profile": a name, a length and then hexadecimal digits, each
 * on a line of its own. */
#include "image/tags.h"

#include "base/text.h"

#include <string.h>

/* -1 for any other character. */
static int hex_digit(char digit) {
    const int lower = digit | 0x20;
    if (digit >= '0' && digit <= '9') return digit - '0';
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

/* Leaves a raw profile's bytes at the start of its text, and returns how many there are. */
static size_t decode_raw_profile(char *text) {
    const char *name = text + strspn(text, "\n"), *length = name + strcspn(name, "\n"),
               *digits = length + strspn(length, " \n");
    digits += strspn(digits, "0123456789");
    for (size_t size = 0;; size++, digits += 2) {
        digits += strspn(digits, " \r\n");
        if (hex_digit(digits[0]) < 0 || hex_digit(digits[1]) < 0) return size;
        text[size] = (char)(16 * hex_digit(digits[0]) + hex_digit(digits[1]));
    }
}

void png_text_describe(Raster *raster, const char *keyword, char *text) {
    if (strcmp(keyword, "XML:com.adobe.xmp") == 0) {
        xmp_describe(raster, text, strlen(text));
    } else if (text_after(keyword, "Raw profile type ")) {
        /* The type "APP1" may be either, and each parser knows its own. */
        const size_t size = decode_raw_profile(text);
        exif_describe(raster, (const uint8_t *)text, size);
        xmp_describe(raster, text, size);
    }
}
