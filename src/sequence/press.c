#include "sequence/press.h"

#include "base/features.h"
#include "base/memory_file.h"
#include "base/text.h"
#include "base/whole_file.h"
#include "image/exr.h"
#include "sequence/note.h"

marbler_status press_create(Press *press, const marbler_renderer *renderer, const char *output,
                            marbler_error *error) {
    *press = (Press){renderer, .is_exr = text_ends_with(output, ".exr")};
    return note_body_create(&press->note_body, renderer->scene, renderer->inputs, output, error);
}

void press_free(Press *press) {
    free(press->note_body);
    png_frames_free(&press->png);
}

marbler_status plate_set_up(Plate *plate, Press *press, int number, marbler_error *error) {
    marbler_format format = marbler_renderer_format(press->renderer);
    if (press->is_exr) format.bit_depth = 32;
    if (!plate->frame.shots) TRY(frame_create(&plate->frame, press->renderer, format, error));
    if (!plate->light.pixels && press->is_exr) TRY(canvas_create(&plate->light, format, error));
    if (!plate->note || plate->frame.number != number) {
        free(plate->note);
        plate->note = note_for_frame(press->note_body, number);
        TRY(plate->note ? frame_set_up(&plate->frame, number, error) : NO_MEMORY(error));
    }
    return press->is_exr || press->png.templates
               ? MARBLER_OK
               : png_frames_create(&press->png, &plate->frame, error);
}

void plate_free(Plate *plate, const Press *press) {
    frame_free(&plate->frame);
    free(plate->note);
    png_strips_free(plate->strips, &press->png);
    free(plate->light.pixels);
}

marbler_status plate_render(Plate *plate, const Press *press, marbler_error *error) {
    if (!press->is_exr) return png_frame_encode(&plate->strips, &press->png, &plate->frame, error);
    return frame_paint(&plate->frame, plate->light.pixels, row_bytes(plate->light.format), error);
}

static marbler_status write_plate(FILE *file, const Plate *plate, const Press *press,
                                  marbler_error *error) {
    if (!press->is_exr) {
        png_frame_write(file, plate->strips, &press->png, plate->note);
        return MARBLER_OK;
    }
    const marbler_format format = plate->light.format;
    const ExrPicture picture = {format.width,    format.height,
                                format.channels, (const float *)plate->light.pixels,
                                .as_half = true, .note = plate->note};
    return HAS_EXR ? write_exr(file, &picture, error) : LACKS_EXR(error);
}

marbler_status plate_save(const Plate *plate, const Press *press, const char *path,
                          marbler_error *error) {
    stopwatch_start(press->renderer->stopwatches);
    WholeFile file;
    TRY(whole_file_open(&file, path, error));
    const marbler_status status =
        whole_file_close(&file, write_plate(file.stream, plate, press, error), error);
    stopwatch_lap(press->renderer->stopwatches, STAGE_WRITE);
    return status;
}

marbler_status plate_to_memory(const Plate *plate, const Press *press, char **bytes, size_t *size,
                               marbler_error *error) {
    MemoryFile file;
    TRY(memory_file_open(&file, error));
    png_frame_write(file.stream, plate->strips, &press->png, plate->note);
    TRY(memory_file_close(&file, bytes, error));
    *size = file.size;
    return MARBLER_OK;
}
