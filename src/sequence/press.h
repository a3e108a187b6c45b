/* Makes frames into PNG or EXR files. A press is what a run's frames share, and a plate is one
 * frame on its way. Both start as {0}, and are freed even after a failure. */
#pragma once

#include "image/canvas.h"
#include "sequence/png_frames.h"

typedef struct {
    const marbler_renderer *renderer;
    bool is_exr;
    char *note_body;
    PngFrames png;
} Press;

typedef struct {
    Frame frame;
    char *note;
    Piece *strips;
    Canvas light;
} Plate;

marbler_status press_create(Press *press, const marbler_renderer *renderer, const char *output,
                            marbler_error *error);
void press_free(Press *press);

/* A plate can be used again for any number. The first one must be done before others start. */
marbler_status plate_set_up(Plate *plate, Press *press, int number, marbler_error *error);
void plate_free(Plate *plate, const Press *press);

/* Renders the frame that has been set up. */
marbler_status plate_render(Plate *plate, const Press *press, marbler_error *error);

/* These write the frame that has been rendered. */
marbler_status plate_save(const Plate *plate, const Press *press, const char *path,
                          marbler_error *error);
marbler_status plate_to_memory(const Plate *plate, const Press *press, char **bytes, size_t *size,
                               marbler_error *error);
