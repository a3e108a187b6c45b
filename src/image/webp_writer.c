/* Writes a still WebP with libwebp. A frame's metadata goes in a chunk of its own. */
#include "image/writers.h"

#include "base/error.h"
#include "image/readers.h"

#include <webp/encode.h>
#include <webp/mux.h>

/* For a lossless file, the quality is how hard to try. */
enum { LOSSLESS_EFFORT = 40 };

/* The colour of transparent pixels is kept, so that a scaled copy has no dark fringe. */
static bool encode(WebPMemoryWriter *coded, const Canvas *canvas, int quality) {
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture)) return false;
    config.lossless = quality == LOSSLESS;
    config.quality = (float)(config.lossless ? LOSSLESS_EFFORT : quality);
    config.alpha_quality = min_int(50 + quality, 100);
    config.exact = config.use_sharp_yuv = picture.use_argb = true;
    picture.width = canvas->format.width;
    picture.height = canvas->format.height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = coded;
    const bool has_worked =
        (canvas->format.channels == 4 ? WebPPictureImportRGBA : WebPPictureImportRGB)(
            &picture, canvas->pixels, (int)row_bytes(canvas->format)) &&
        WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    return has_worked;
}

static bool put_with_metadata(FILE *file, WebPData picture, const char *metadata) {
    WebPMux *mux = WebPMuxCreate(&picture, false);
    WebPData whole = {0};
    const WebPData chunk = {(const uint8_t *)metadata, strlen(metadata)};
    const bool has_worked =
        mux && WebPMuxSetChunk(mux, WEBP_METADATA_CHUNK, &chunk, false) == WEBP_MUX_OK &&
        WebPMuxAssemble(mux, &whole) == WEBP_MUX_OK;
    if (has_worked) fwrite(whole.bytes, 1, whole.size, file);
    WebPDataClear(&whole);
    WebPMuxDelete(mux);
    return has_worked;
}

marbler_status write_webp(FILE *file, const Canvas *canvas, int quality, const char *metadata,
                          marbler_error *error) {
    WebPMemoryWriter coded;
    WebPMemoryWriterInit(&coded);
    bool has_worked = encode(&coded, canvas, quality);
    if (has_worked && metadata)
        has_worked = put_with_metadata(file, (WebPData){coded.mem, coded.size}, metadata);
    if (has_worked && !metadata) fwrite(coded.mem, 1, coded.size, file);
    WebPMemoryWriterClear(&coded);
    return has_worked ? MARBLER_OK : WRITE_FAILED(error, "libwebp cannot code so large a picture");
}
