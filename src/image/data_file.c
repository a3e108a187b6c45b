/* Writes an image of data as a PNG or an EXR, with no change to its values. */
#include "image/data_file.h"

#include "base/features.h"
#include "base/text.h"
#include "base/whole_file.h"
#include "image/exr.h"
#include "image/png_writer.h"

marbler_status data_prepare(const char *path, marbler_error *error) {
    const bool is_exr = text_ends_with(path, ".exr");
    if (!is_exr && !text_ends_with(path, ".png"))
        return BAD_INPUT(error, "cannot write '%s': expected a name that ends in .png or .exr",
                         path);
    return is_exr && !HAS_EXR ? LACKS_EXR(error) : prepare_folder_of(path, error);
}

static void copy_codes(uint8_t *pixels, size_t stride, const void *picture, Extent rows,
                       Extent columns) {
    const Image *image = picture;
    for (int y = rows.begin; y < rows.end; y++, pixels += stride) {
        for (size_t i = image_index(image, columns.begin, 0, 0);
             i < image_index(image, columns.end, 0, 0); i++)
            ((uint16_t *)pixels)[i] = code_of(image_sample(image, image_index(image, 0, y, 0) + i));
    }
}

static marbler_status write_as_png(FILE *file, const Image *image, marbler_error *error) {
    const PngHead head = {{image->width, image->height, image->channels, 16}, .is_data = true};
    return write_whole_png(file, &head, (Painter){copy_codes, image}) ? MARBLER_OK
                                                                      : NO_MEMORY(error);
}

static marbler_status write_as_exr(FILE *file, Image *image, marbler_error *error) {
    if (!image->floats) {
        TRY(image_make_floats(image, error));
        for (size_t i = 0; i < image_sample_count(image); i++)
            image->floats[i] = image_sample(image, i);
    }
    const ExrLayer layer = {.letters = exr_letters(image->channels), image->floats};
    const ExrPicture picture = {image->width, image->height, &layer, .count = 1};
    return HAS_EXR ? write_exr(file, &picture, error) : LACKS_EXR(error);
}

marbler_status data_save(Image *image, const char *path, marbler_error *error) {
    WholeFile file;
    TRY(whole_file_open(&file, path, error));
    const marbler_status status = text_ends_with(path, ".exr")
                                      ? write_as_exr(file.stream, image, error)
                                      : write_as_png(file.stream, image, error);
    return whole_file_close(&file, status, error);
}
