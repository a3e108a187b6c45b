/* A reader for each format but OpenEXR. The caller frees the image, even after a failure. */
#pragma once

#include "image/image.h"

#include <stdio.h>

enum { PNG_FIRST_BYTE = 0x89, HDR_FIRST_BYTE = '#', JPEG_FIRST_BYTE = 0xff };

marbler_status image_read_png(Image *image, FILE *file, marbler_error *error);
marbler_status image_read_hdr(Image *image, FILE *file, marbler_error *error);

/* These come out upright. `metadata` is as for image_read(). */
marbler_status image_read_jpeg(Image *image, char **metadata, FILE *file, marbler_error *error);
marbler_status image_read_tiff(Image *image, FILE *stream, marbler_error *error);

/* A file's first bytes, which have been read, and a NUL. */
typedef struct {
    char bytes[1024];
    size_t size;
} Head;

marbler_status image_read_webp(Image *image, char **metadata, const Head *head, FILE *file,
                               marbler_error *error);

bool is_tiff(const Head *head);
bool is_webp(const Head *head);

/* Names the format if it is a well-known one, with a way to convert it. */
marbler_status refuse_other_format(const Head *head, marbler_error *error);

/* What marks Marbler's own JPEG segments, with its NUL, and its WebP chunk. */
#define JPEG_METADATA_MARK "marbler"
#define WEBP_METADATA_CHUNK "mrbl"
enum { JPEG_METADATA_APP = 15 };

/* ---- What files say of their pixels ---- */

/* These do nothing unless the image is light. A CMYK profile takes four channels, with 1 for no
 * ink, and leaves three. */
marbler_status follow_profile(Image *image, const void *icc, size_t size, marbler_error *error);

typedef struct {
    double xy[8]; /* of red, green, blue and white */
    double gamma; /* of codes; 0 is sRGB's curve */
} Primaries;

marbler_status follow_primaries(Image *image, const Primaries *primaries, marbler_error *error);

bool is_cmyk_profile(const void *icc, size_t size);

/* Reads the tags of Google's Photo Sphere from an XMP packet, if it has them. */
void xmp_read_crop(Crop *crop, const char *packet, size_t size);

/* How to show the stored rows: first mirror them, and then perhaps make them columns. */
typedef struct {
    bool flip_x, flip_y, transpose;
} Orientation;

/* Reads a JPEG's APP1 segment, or a WebP's chunk. False, with the orientation unchanged, if it
 * holds none. */
bool exif_read_orientation(Orientation *orientation, const uint8_t *segment, size_t size);

/* By its number in EXIF and TIFF. Any other number is upright. */
Orientation orientation_numbered(size_t number);

/* Where a stored pixel's first sample goes, in an image of the upright size. */
static inline size_t oriented_index(const Image *image, Orientation turn, int x, int y) {
    const int width = turn.transpose ? image->height : image->width,
              height = turn.transpose ? image->width : image->height;
    const int column = turn.flip_x ? width - 1 - x : x, row = turn.flip_y ? height - 1 - y : y;
    return image_index(image, turn.transpose ? row : column, turn.transpose ? column : row, 0);
}
