#include "image/readers.h"

#include "base/error.h"

#include <stdlib.h>
#include <webp/decode.h>
#include <webp/demux.h>

enum { MAX_FILE_BYTES = 1 << 30, RIFF_HEADER = 8 };

/* It is empty if there is none. */
static WebPData chunk_called(const WebPDemuxer *demuxer, const char *name) {
    WebPChunkIterator chunk = {0};
    return WebPDemuxGetChunk(demuxer, name, 1, &chunk) ? chunk.chunk : (WebPData){0};
}

/* An animation's first frame may cover only part of its canvas. */
static void store_frame(Image *image, const WebPIterator *frame, const uint8_t *rgba,
                        Orientation turn) {
    memset(image->codes, 0, image_sample_count(image) * sizeof *image->codes);
    for (int y = 0; y < frame->height; y++) {
        for (int x = 0; x < frame->width; x++, rgba += 4) {
            uint16_t *codes = image->codes +
                              oriented_index(image, turn, frame->x_offset + x, frame->y_offset + y);
            for (int c = 0; c < image->channels; c++) codes[c] = (uint16_t)(rgba[c] * 257);
        }
    }
}

static marbler_status decode(Image *image, char **metadata, const WebPDemuxer *demuxer,
                             marbler_error *error) {
    const WebPData exif = chunk_called(demuxer, "EXIF"), xmp = chunk_called(demuxer, "XMP "),
                   icc = chunk_called(demuxer, "ICCP"),
                   own = chunk_called(demuxer, WEBP_METADATA_CHUNK);
    Orientation turn = {0};
    exif_read_orientation(&turn, exif.bytes, exif.size);
    if (xmp.size > 0) xmp_read_crop(&image->crop, (const char *)xmp.bytes, xmp.size);
    if (metadata && own.size > 0) *metadata = strndup((const char *)own.bytes, own.size);

    WebPIterator frame;
    const long sides[] = {WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH),
                          WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT)};
    TRY(image_set_size(image, sides[turn.transpose], sides[!turn.transpose], error));
    if (!WebPDemuxGetFrame(demuxer, 1, &frame))
        return BAD_INPUT(error, "damaged WebP: it has no picture");
    image->channels = image->keeps_alpha && frame.has_alpha ? 4 : 3;
    TRY(image_make_codes(image, error));
    int width = 0, height = 0;
    uint8_t *rgba = WebPDecodeRGBA(frame.fragment.bytes, frame.fragment.size, &width, &height);
    const bool is_whole = rgba && width == frame.width && height == frame.height;
    if (is_whole) store_frame(image, &frame, rgba, turn);
    WebPFree(rgba);
    return is_whole ? follow_profile(image, icc.bytes, icc.size, error)
                    : BAD_INPUT(error, "damaged WebP: its picture cannot be decoded");
}

marbler_status image_read_webp(Image *image, char **metadata, const Head *head, FILE *file,
                               marbler_error *error) {
    uint32_t stated = 0;
    memcpy(&stated, head->bytes + 4, sizeof stated);
    if (stated > MAX_FILE_BYTES) return BAD_INPUT(error, "the WebP is past the limit of 1 GiB");
    const size_t size = RIFF_HEADER + stated, known = head->size < size ? head->size : size;
    uint8_t *bytes = malloc(size);
    if (!bytes) return NO_MEMORY(error);
    const bool is_whole =
        fread(mempcpy(bytes, head->bytes, known), 1, size - known, file) == size - known;
    WebPDemuxer *demuxer = is_whole ? WebPDemux(&(WebPData){bytes, size}) : NULL;
    const marbler_status status =
        demuxer ? decode(image, metadata, demuxer, error)
                : BAD_INPUT(error, "damaged WebP: %s",
                            is_whole ? "its chunks do not add up" : "it ends early");
    WebPDemuxDelete(demuxer);
    free(bytes);
    return status;
}
