/* PNG files that are not saved: in memory, or one after another on the standard output. */
#include "base/error.h"
#include "sequence/outputs.h"
#include "sequence/press.h"

#include <stdlib.h>
#include <unistd.h>

static marbler_status render_png(Plate *plate, Press *press, int number, char **bytes, size_t *size,
                                 marbler_error *error) {
    marbler_status status = MARBLER_OK;
#pragma omp parallel num_threads(press->renderer->options.threads)
#pragma omp single
    {
        status = plate_set_up(plate, press, number, error);
        if (status == MARBLER_OK) status = plate_render(plate, press, error);
    }
    return status == MARBLER_OK ? plate_to_memory(plate, press, bytes, size, error) : status;
}

marbler_status marbler_render_png(marbler_renderer *renderer, int frame, char **bytes, size_t *size,
                                  marbler_error *error) {
    Press press;
    Plate plate = {0};
    *bytes = NULL;
    marbler_status status = press_create(&press, renderer, "", error);
    if (status == MARBLER_OK) status = render_png(&plate, &press, frame, bytes, size, error);
    plate_free(&plate, &press);
    press_free(&press);
    return renderer_end_call(renderer, status, error);
}

static marbler_status send_one(Run *run, Plate *plate, Press *press, int number,
                               marbler_error *error) {
    char *bytes = NULL;
    size_t size = 0;
    TRY(render_png(plate, press, number, &bytes, &size, error));
    const marbler_status status = run_write(run, STDOUT_FILENO, bytes, size, error);
    free(bytes);
    if (status == MARBLER_WRITE_FAILED)
        error_prefix(error, "cannot write to the standard output: ");
    return status == MARBLER_OK ? run_announce(run, MARBLER_PASSED, run->output, number, error)
                                : status;
}

marbler_status stream_images(Run *run, marbler_error *error) {
    if (isatty(STDOUT_FILENO))
        return BAD_INPUT(error, "frames would fill the terminal; pipe them to a program");
    Press press;
    Plate plate = {0};
    marbler_status status = press_create(&press, run->renderer, "", error);
    for (int i = 0; status == MARBLER_OK && i < run->frames.count; i++)
        status = send_one(run, &plate, &press, run->frames.numbers[i], error);
    plate_free(&plate, &press);
    press_free(&press);
    return status;
}
