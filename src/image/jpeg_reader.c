/* Reads JPEG files with libjpeg, which reports a failure by a long jump. */
#include "image/readers.h"

#include "base/memory_file.h"
#include "image/tags.h"

#include <jpeglib.h>
#include <setjmp.h>

#include <jerror.h> /* after jpeglib.h, which it needs */

/* Each scan is a pass over the whole image, so a limit bounds the time. Encoders write about ten.
 */
enum { MAX_SCANS = 500 };

typedef struct {
    struct jpeg_decompress_struct jpeg; /* first, so that a callback can find the rest */
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf stop;
    marbler_status status;
    marbler_error *error;
} Decoder;

static void stop_reading(j_common_ptr jpeg) {
    Decoder *decoder = (Decoder *)jpeg;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    const int code = jpeg->err->msg_code;
    const bool is_valid = code == JERR_BAD_PRECISION || code == JERR_EMPTY_IMAGE ||
                          code == JERR_SOF_UNSUPPORTED || code == JERR_FRACT_SAMPLE_NOTIMPL;
    decoder->status =
        code == JERR_OUT_OF_MEMORY
            ? NO_MEMORY(decoder->error)
            : BAD_INPUT(decoder->error, "%s: %s",
                        is_valid ? "libjpeg cannot decode this kind of JPEG" : "damaged JPEG",
                        message);
    longjmp(decoder->stop, 1);
}

/* libjpeg only warns of missing data, and paints it grey, so a warning stops the reading. The
 * exceptions are oddities of real cameras that lose no pixels. */
static void on_message(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    const bool is_harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                             code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL ||
                             code == JWRN_BOGUS_ICC;
    if (level < 0 && !is_harmless) stop_reading(jpeg);
}

static void limit_scans(j_common_ptr jpeg) {
    Decoder *decoder = (Decoder *)jpeg;
    if (decoder->jpeg.input_scan_number <= MAX_SCANS) return;
    decoder->status =
        BAD_INPUT(decoder->error, "the JPEG is past the limit of %d scans", MAX_SCANS);
    longjmp(decoder->stop, 1);
}

enum { EXIF_AND_XMP_MARKER = JPEG_APP0 + 1, PROFILE_MARKER = JPEG_APP0 + 2 };

static marbler_status read_segments(Raster *raster, j_decompress_ptr jpeg, marbler_error *error) {
    unsigned profile_size = 0;
    jpeg_read_icc_profile(jpeg, &raster->space.profile, &profile_size);
    raster->space.profile_size = profile_size;

    MemoryFile metadata;
    TRY(memory_file_open(&metadata, error));
    for (jpeg_saved_marker_ptr each = jpeg->marker_list; each; each = each->next) {
        const size_t mark = sizeof JPEG_METADATA_MARK;
        if (each->marker == EXIF_AND_XMP_MARKER) {
            exif_describe(raster, each->data, each->data_length);
            xmp_describe(raster, (const char *)each->data, each->data_length);
        }
        if (each->data_length > mark && memcmp(each->data, JPEG_METADATA_MARK, mark) == 0)
            fwrite(each->data + mark, 1, each->data_length - mark, metadata.stream);
    }
    return memory_file_close(&metadata, &raster->metadata, error);
}

static void read_rows(Image *samples, j_decompress_ptr jpeg) {
    const JDIMENSION length = (JDIMENSION)(samples->width * samples->channels);
    jpeg_start_decompress(jpeg);
    JSAMPARRAY row = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, length, 1);
    for (int y = 0; y < samples->height; y++) {
        uint16_t *codes = samples->codes + image_index(samples, 0, y, 0);
        jpeg_read_scanlines(jpeg, row, 1);
        for (JDIMENSION i = 0; i < length; i++) codes[i] = code_of_byte((*row)[i]);
    }
    jpeg_finish_decompress(jpeg);
}

static marbler_status decode(Raster *raster, Decoder *decoder, FILE *file) {
    j_decompress_ptr jpeg = &decoder->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &decoder->progress;
    jpeg_stdio_src(jpeg, file);
    jpeg_save_markers(jpeg, EXIF_AND_XMP_MARKER, UINT16_MAX);
    jpeg_save_markers(jpeg, PROFILE_MARKER, UINT16_MAX);
    jpeg_save_markers(jpeg, JPEG_APP0 + JPEG_METADATA_APP, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    switch (jpeg->out_color_space) {
    case JCS_GRAYSCALE: raster->model = MODEL_GREY; break;
    case JCS_RGB: raster->model = MODEL_RGB; break;
    case JCS_CMYK: raster->model = MODEL_CMYK; break;
    default: return BAD_INPUT(decoder->error, "the JPEG is not grey, RGB or CMYK");
    }
    raster->is_inverted = raster->model == MODEL_CMYK; /* as Photoshop began: 255 is no ink */
    TRY(image_set_size(&raster->samples, jpeg->image_width, jpeg->image_height, decoder->error));
    TRY(read_segments(raster, jpeg, decoder->error));
    TRY(raster_make_codes(raster, decoder->error));
    read_rows(&raster->samples, jpeg);
    return MARBLER_OK;
}

static marbler_status decode_or_stop(Raster *raster, Decoder *decoder, FILE *file) {
    if (setjmp(decoder->stop)) return decoder->status;
    return decode(raster, decoder, file);
}

marbler_status raster_read_jpeg(Raster *raster, FILE *file, marbler_error *error) {
    Decoder decoder = {.progress.progress_monitor = limit_scans, .error = error};
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = stop_reading;
    decoder.errors.emit_message = on_message;
    const marbler_status status = decode_or_stop(raster, &decoder, file);
    jpeg_destroy_decompress(&decoder.jpeg);
    return status;
}
