#include "image/readers.h"

#include "base/memory_file.h"

#include <jpeglib.h>
#include <setjmp.h>

#include <jerror.h> /* after jpeglib.h, which it needs */

/* Each scan is a pass over the whole image, and encoders write about ten. */
enum { MAX_SCANS = 500 };

typedef struct {
    struct jpeg_decompress_struct jpeg; /* first, so that a callback can find the rest */
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf stop;
    marbler_status status;
    marbler_error *error;
    JOCTET *icc;
    unsigned icc_size;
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

/* libjpeg only warns of missing data, and paints it grey. Cameras' oddities lose nothing. */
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

static Orientation orientation_of(j_decompress_ptr jpeg) {
    Orientation orientation = {0};
    jpeg_saved_marker_ptr marker = jpeg->marker_list;
    while (marker && !exif_read_orientation(&orientation, marker->data, marker->data_length))
        marker = marker->next;
    return orientation;
}

/* CMYK is stored as Photoshop does it, with 255 for no ink. */
static void store_row(Image *image, j_decompress_ptr jpeg, const uint8_t *samples, int row,
                      Orientation turn) {
    const int components = jpeg->output_components;
    for (int column = 0; column < (int)jpeg->output_width; column++, samples += components) {
        uint16_t *codes = image->codes + oriented_index(image, turn, column, row);
        const int paper = components > image->channels ? samples[3] : 255;
        for (int c = 0; c < image->channels; c++)
            codes[c] = (uint16_t)(samples[c] * paper * 257 / 255);
    }
}

static marbler_status read_segments(Image *image, char **metadata, j_decompress_ptr jpeg,
                                    marbler_error *error) {
    MemoryFile own;
    char *text = NULL;
    TRY(memory_file_open(&own, error));
    for (jpeg_saved_marker_ptr each = jpeg->marker_list; each; each = each->next) {
        const size_t mark = sizeof JPEG_METADATA_MARK;
        if (each->marker == JPEG_APP0 + 1)
            xmp_read_crop(&image->crop, (const char *)each->data, each->data_length);
        if (each->data_length > mark && memcmp(each->data, JPEG_METADATA_MARK, mark) == 0)
            fwrite(each->data + mark, 1, each->data_length - mark, own.stream);
    }
    TRY(memory_file_close(&own, metadata ? metadata : &text, error));
    free(text);
    return MARBLER_OK;
}

static marbler_status decode(Image *image, char **metadata, Decoder *decoder, FILE *file) {
    j_decompress_ptr jpeg = &decoder->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &decoder->progress;
    jpeg_stdio_src(jpeg, file);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, UINT16_MAX);
    if (image->is_light) jpeg_save_markers(jpeg, JPEG_APP0 + 2, UINT16_MAX);
    if (metadata) jpeg_save_markers(jpeg, JPEG_APP0 + JPEG_METADATA_APP, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->out_color_space == JCS_UNKNOWN)
        return BAD_INPUT(decoder->error, "the JPEG is not grey, RGB or CMYK");
    const Orientation turn = orientation_of(jpeg);
    const long sides[] = {jpeg->image_width, jpeg->image_height};
    TRY(image_set_size(image, sides[turn.transpose], sides[!turn.transpose], decoder->error));
    TRY(read_segments(image, metadata, jpeg, decoder->error));
    jpeg_read_icc_profile(jpeg, &decoder->icc, &decoder->icc_size);
    image->channels =
        min_int(jpeg->num_components, is_cmyk_profile(decoder->icc, decoder->icc_size) ? 4 : 3);
    TRY(image_make_codes(image, decoder->error));

    jpeg_start_decompress(jpeg);
    JSAMPARRAY line =
        jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, 4 * jpeg->output_width, 1);
    for (int row = 0; row < (int)jpeg->output_height; row++) {
        jpeg_read_scanlines(jpeg, line, 1);
        store_row(image, jpeg, *line, row, turn);
    }
    jpeg_finish_decompress(jpeg);
    return follow_profile(image, decoder->icc, decoder->icc_size, decoder->error);
}

static marbler_status decode_or_stop(Image *image, char **metadata, Decoder *decoder, FILE *file) {
    if (setjmp(decoder->stop)) return decoder->status;
    return decode(image, metadata, decoder, file);
}

marbler_status image_read_jpeg(Image *image, char **metadata, FILE *file, marbler_error *error) {
    Decoder decoder = {.progress.progress_monitor = limit_scans, .error = error};
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = stop_reading;
    decoder.errors.emit_message = on_message;
    const marbler_status status = decode_or_stop(image, metadata, &decoder, file);
    jpeg_destroy_decompress(&decoder.jpeg);
    free(decoder.icc);
    return status;
}
