/* Reads EXIF (CIPA DC-008). A block is a small TIFF file: a byte order, then the offset of a
 * directory of 12-byte entries. An entry may hold the offset of a further directory. */
#include "image/tags.h"

#include <string.h>

enum { ENTRY_SIZE = 12, ENTRY_VALUE = 8 };

enum {
    TAG_INTEROPERABILITY_INDEX = 1,
    TAG_ORIENTATION = 0x112,
    TAG_EXIF_DIRECTORY = 0x8769,
    TAG_COLOR_SPACE = 0xa001,
    TAG_INTEROPERABILITY_DIRECTORY = 0xa005
};

typedef struct {
    const uint8_t *bytes;
    size_t size;
} Block;

/* An unsigned number of `width` bytes, in the block's byte order. It is 0 past the end. */
static size_t number_at(Block block, size_t offset, size_t width) {
    size_t number = 0;
    for (size_t i = 0; offset + width <= block.size && i < width; i++)
        number = number << 8 | block.bytes[offset + (*block.bytes == 'M' ? i : width - 1 - i)];
    return number;
}

/* The offset of a tag's value, or the block's end if the directory lacks the tag. */
static size_t find_tag(Block block, size_t directory, size_t tag) {
    const size_t count = directory > 0 ? number_at(block, directory, 2) : 0;
    for (size_t i = 0; i < count; i++) {
        const size_t entry = directory + 2 + i * ENTRY_SIZE;
        if (number_at(block, entry, 2) == tag) return entry + ENTRY_VALUE;
    }
    return block.size;
}

static size_t value_of(Block block, size_t directory, size_t tag, size_t width) {
    return number_at(block, find_tag(block, directory, tag), width);
}

/* A camera that is set to Adobe RGB embeds no profile. By the DCF standard, it calls the colour
 * space "uncalibrated" and gives the interoperability index "R03". */
static bool is_adobe_rgb(Block block, size_t first_directory) {
    enum { UNCALIBRATED = 0xffff };
    const size_t exif = value_of(block, first_directory, TAG_EXIF_DIRECTORY, 4),
                 index = find_tag(block, value_of(block, exif, TAG_INTEROPERABILITY_DIRECTORY, 4),
                                  TAG_INTEROPERABILITY_INDEX);
    return value_of(block, exif, TAG_COLOR_SPACE, 2) == UNCALIBRATED && index + 3 <= block.size &&
           memcmp(block.bytes + index, "R03", 3) == 0;
}

void exif_describe(Raster *raster, const uint8_t *block, size_t size) {
    enum { PREFIX_SIZE = 6, HEADER_SIZE = 8 };
    if (size < PREFIX_SIZE + HEADER_SIZE) return;
    const size_t start = memcmp(block, "Exif", sizeof "Exif") == 0 ? PREFIX_SIZE : 0;
    const Block tiff = {block + start, size - start};
    if (memcmp(tiff.bytes, "II*", 3) != 0 && memcmp(tiff.bytes, "MM\0*", 4) != 0) return;

    const size_t directory = number_at(tiff, 4, 4);
    if (raster->orientation == 0)
        raster->orientation = (int)value_of(tiff, directory, TAG_ORIENTATION, 2);
    if (is_adobe_rgb(tiff, directory)) {
        raster->space.primaries = (Primaries)PRIMARIES_ADOBE_RGB;
        raster->space.curve = CURVE_POWER;
        raster->space.gamma = ADOBE_RGB_GAMMA;
    }
}
