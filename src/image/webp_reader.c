/* Reads a WebP file, or the first frame of an animated one, with libwebp's demuxer and decoder. */
#include "image/readers.h"

#include "base/error.h"
#include "image/file_kinds.h"
#include "image/tags.h"

#include <stdlib.h>
#include <webp/decode.h>
#include <webp/demux.h>

enum { MAX_FILE_BYTES = 1 << 30 };

/* The data is empty if the file has no such chunk. */
static WebPData chunk_called(const WebPDemuxer *demuxer, const char *name) {
    WebPChunkIterator chunk = {0};
    return WebPDemuxGetChunk(demuxer, name, 1, &chunk) ? chunk.chunk : (WebPData){0};
}

static marbler_status read_description(Raster *raster, const WebPDemuxer *demuxer,
                                       marbler_error *error) {
    const WebPData exif = chunk_called(demuxer, "EXIF"), xmp = chunk_called(demuxer, "XMP "),
                   profile = chunk_called(demuxer, "ICCP"),
                   metadata = chunk_called(demuxer, WEBP_METADATA_CHUNK);
    exif_describe(raster, exif.bytes, exif.size);
    if (xmp.size > 0) xmp_describe(raster, (const char *)xmp.bytes, xmp.size);
    if (metadata.size > 0) {
        raster->metadata = strndup((const char *)metadata.bytes, metadata.size);
        if (!raster->metadata) return NO_MEMORY(error);
    }
    return raster_set_profile(raster, profile.bytes, profile.size, error);
}

static void store_frame(Image *samples, const WebPIterator *frame, const uint8_t *rgba) {
    memset(samples->codes, 0, image_sample_count(samples) * sizeof *samples->codes);
    for (int y = 0; y < frame->height; y++) {
        for (int x = 0; x < frame->width; x++, rgba += 4) {
            uint16_t *codes =
                samples->codes + image_index(samples, frame->x_offset + x, frame->y_offset + y, 0);
            for (int c = 0; c < samples->channels; c++) codes[c] = code_of_byte(rgba[c]);
        }
    }
}

static marbler_status decode(Raster *raster, const WebPDemuxer *demuxer, marbler_error *error) {
    Image *samples = &raster->samples;
    TRY(read_description(raster, demuxer, error));
    TRY(image_set_size(samples, WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH),
                       WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT), error));
    WebPIterator frame;
    if (!WebPDemuxGetFrame(demuxer, 1, &frame))
        return BAD_INPUT(error, "damaged WebP: it has no picture");
    /* An animation's frame may cover only part of the canvas, and the rest is transparent. */
    const bool is_opaque =
        !frame.has_alpha && frame.width == samples->width && frame.height == samples->height;
    raster->model = MODEL_RGB;
    raster->alpha = raster->wants_alpha && !is_opaque ? ALPHA_STRAIGHT : ALPHA_NONE;
    TRY(raster_make_codes(raster, error));

    int width = 0, height = 0;
    uint8_t *rgba = WebPDecodeRGBA(frame.fragment.bytes, frame.fragment.size, &width, &height);
    const bool is_whole = rgba && width == frame.width && height == frame.height;
    if (is_whole) store_frame(samples, &frame, rgba);
    WebPFree(rgba);
    return is_whole ? MARBLER_OK : BAD_INPUT(error, "damaged WebP: its picture cannot be decoded");
}

marbler_status raster_read_webp(Raster *raster, FILE *file, marbler_error *error) {
    /* The header is "RIFF", the size of all that follows the size, and the kind of RIFF file. */
    enum { SIZE_AT = 4, KIND_AT = 8, HEADER_SIZE = 12 };
    uint8_t header[HEADER_SIZE] = {0};
    const size_t got = fread(header, 1, sizeof header, file);
    if (memcmp(header + KIND_AT, "WEBP", 4) != 0) return refuse_as_image(header, got, error);
    uint32_t stated = 0;
    memcpy(&stated, header + SIZE_AT, sizeof stated);
    if (stated > MAX_FILE_BYTES) return BAD_INPUT(error, "the WebP is past the limit of 1 GiB");

    const size_t size = (size_t)max_int(KIND_AT + (int)stated, HEADER_SIZE),
                 rest = size - HEADER_SIZE;
    uint8_t *bytes = malloc(size);
    if (!bytes) return NO_MEMORY(error);
    const bool is_whole = fread(mempcpy(bytes, header, HEADER_SIZE), 1, rest, file) == rest;
    WebPDemuxer *demuxer = is_whole ? WebPDemux(&(WebPData){bytes, size}) : NULL;
    const marbler_status status =
        demuxer ? decode(raster, demuxer, error)
                : BAD_INPUT(error, "damaged WebP: %s",
                            is_whole ? "its chunks do not add up" : "it ends early");
    WebPDemuxDelete(demuxer);
    free(bytes);
    return status;
}
