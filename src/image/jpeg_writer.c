/* Writes a JPEG with libjpeg. A frame's metadata goes in APP15 segments. */
#include "image/writers.h"

#include "base/error.h"
#include "image/readers.h"

#include <jpeglib.h>
#include <setjmp.h>

enum { SEGMENT_BYTES = 65000 };

typedef struct {
    struct jpeg_compress_struct jpeg; /* first, so that a callback can find the rest */
    struct jpeg_error_mgr errors;
    jmp_buf stop;
} Encoder;

static void stop_writing(j_common_ptr jpeg) { longjmp(((Encoder *)jpeg)->stop, 1); }

static void put_metadata(j_compress_ptr jpeg, const char *text) {
    while (text && *text) {
        const size_t size = strnlen(text, SEGMENT_BYTES);
        jpeg_write_m_header(jpeg, JPEG_APP0 + JPEG_METADATA_APP,
                            (unsigned)(sizeof JPEG_METADATA_MARK + size));
        for (size_t i = 0; i < sizeof JPEG_METADATA_MARK; i++)
            jpeg_write_m_byte(jpeg, JPEG_METADATA_MARK[i]);
        for (size_t i = 0; i < size; i++) jpeg_write_m_byte(jpeg, *text++);
    }
}

/* Chroma is not subsampled, or red on black would smear. */
static bool encode(Encoder *encoder, FILE *file, const Canvas *canvas, int quality,
                   const char *metadata) {
    j_compress_ptr jpeg = &encoder->jpeg;
    if (setjmp(encoder->stop)) return false;
    jpeg_create_compress(jpeg);
    jpeg_stdio_dest(jpeg, file);
    jpeg->image_width = (JDIMENSION)canvas->format.width;
    jpeg->image_height = (JDIMENSION)canvas->format.height;
    jpeg->input_components = canvas->format.channels;
    jpeg->in_color_space = canvas->format.channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, quality, TRUE);
    jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    jpeg->optimize_coding = TRUE;
    jpeg_start_compress(jpeg, TRUE);
    put_metadata(jpeg, metadata);
    while (jpeg->next_scanline < jpeg->image_height)
        jpeg_write_scanlines(jpeg, &(JSAMPROW){canvas_at(canvas, 0, (int)jpeg->next_scanline)}, 1);
    jpeg_finish_compress(jpeg);
    return true;
}

marbler_status write_jpeg(FILE *file, const Canvas *canvas, int quality, const char *metadata,
                          marbler_error *error) {
    Encoder encoder = {0};
    encoder.jpeg.err = jpeg_std_error(&encoder.errors);
    encoder.errors.error_exit = stop_writing;
    const bool has_worked = encode(&encoder, file, canvas, quality, metadata);
    jpeg_destroy_compress(&encoder.jpeg);
    return has_worked || ferror(file) ? MARBLER_OK : NO_MEMORY(error);
}
