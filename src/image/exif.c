/* EXIF is a TIFF file: a byte order, an offset, and there a directory of 12-byte entries. */
#include "image/readers.h"

#include <string.h>

enum { SIGNATURE_SIZE = 6, ENTRY_SIZE = 12, ORIENTATION_TAG = 0x112 };

static const Orientation ORIENTATIONS[] = {
    {0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}, {0, 1, 1}, {1, 1, 1}, {1, 0, 1},
};

typedef struct {
    const uint8_t *bytes;
    size_t size;
} Tiff;

/* 0 past the end. */
static size_t number_at(Tiff tiff, size_t offset, size_t width) {
    size_t number = 0;
    for (size_t i = 0; offset + width <= tiff.size && i < width; i++)
        number = number << 8 | tiff.bytes[offset + (*tiff.bytes == 'M' ? i : width - 1 - i)];
    return number;
}

Orientation orientation_numbered(size_t number) {
    return ORIENTATIONS[number - 1 < LENGTH_OF(ORIENTATIONS) ? number - 1 : 0];
}

bool exif_read_orientation(Orientation *orientation, const uint8_t *segment, size_t size) {
    if (size < SIGNATURE_SIZE) return false;
    const size_t start = memcmp(segment, "Exif", sizeof "Exif") == 0 ? SIGNATURE_SIZE : 0;
    if (start == 0 && memcmp(segment, "II*", 3) != 0 && memcmp(segment, "MM\0*", 4) != 0)
        return false;
    const Tiff tiff = {segment + start, size - start};
    const size_t directory = number_at(tiff, 4, 4);
    for (size_t i = 0; i < number_at(tiff, directory, 2); i++) {
        const size_t entry = directory + 2 + i * ENTRY_SIZE, value = number_at(tiff, entry + 8, 2);
        if (number_at(tiff, entry, 2) != ORIENTATION_TAG) continue;
        if (value < 1 || value > LENGTH_OF(ORIENTATIONS)) return false;
        *orientation = ORIENTATIONS[value - 1];
        return true;
    }
    return false;
}
