/* Image files that are not saved: in memory, or one after another on the standard output. */
#include "base/error.h"
#include "base/tasks.h"
#include "sequence/image_writer.h"
#include "sequence/outputs.h"

#include <stdlib.h>
#include <unistd.h>

static marbler_status render_image(ImageJob *job, ImageWriter *writer, int number, char **bytes,
                                   size_t *size, marbler_error *error) {
    marbler_status status = MARBLER_OK;
    IN_TEAM(writer->renderer->options.threads) {
        status = image_job_set_up(job, writer, number, error);
        if (status == MARBLER_OK) status = image_job_render(job, writer, error);
    }
    return status == MARBLER_OK ? image_job_to_memory(job, writer, bytes, size, error) : status;
}

marbler_status marbler_render_png(marbler_renderer *renderer, int frame, char **bytes, size_t *size,
                                  marbler_error *error) {
    NOT_NULL(error, renderer, bytes, size);
    return marbler_render_file(renderer, frame, "png", NO_QUALITY, bytes, size, error);
}

marbler_status marbler_render_file(marbler_renderer *renderer, int frame, const char *kind,
                                   int lossy, char **bytes, size_t *size, marbler_error *error) {
    NOT_NULL(error, renderer, kind, bytes, size);
    const Path name = path_in(".", kind);
    marbler_options options = renderer->options;
    if (lossy != NO_QUALITY) options.lossy = lossy;
    *bytes = NULL;
    if (still_kind_of(name.chars) == NOT_A_STILL || still_kind_of(name.chars) == STILL_EXR ||
        lossy < NO_QUALITY || lossy > 100)
        return BAD_INPUT(error, "expected png, jpg or webp, and a quality from 0 to 100");
    if (still_kind_of(name.chars) == STILL_PNG && lossy == NO_QUALITY) options.lossy = NO_QUALITY;
    TRY(check_still(still_kind_of(name.chars), name.chars, marbler_renderer_format(renderer),
                    &options, error));

    ImageWriter writer;
    ImageJob job = {.frame = renderer->frame}; /* lent, so that the next call finds its assets */
    marbler_status status = image_writer_create(&writer, renderer, name.chars, error);
    writer.options = options;
    if (status == MARBLER_OK) status = render_image(&job, &writer, frame, bytes, size, error);
    renderer->frame = job.frame;
    job.frame = (Frame){0};
    image_job_free(&job, &writer);
    image_writer_free(&writer);
    return renderer_end_call(renderer, status, error);
}

static marbler_status send_one(Run *run, ImageJob *job, ImageWriter *writer, int number,
                               marbler_error *error) {
    char *bytes = NULL;
    size_t size = 0;
    TRY(render_image(job, writer, number, &bytes, &size, error));
    const marbler_status status = run_write(run, STDOUT_FILENO, bytes, size, error);
    free(bytes);
    if (status == MARBLER_WRITE_FAILED)
        error_prefix(error, "cannot write to the standard output: ");
    return status == MARBLER_OK ? run_report(run, MARBLER_PASSED, run->output, number, error)
                                : status;
}

marbler_status stream_images(Run *run, marbler_error *error) {
    if (isatty(STDOUT_FILENO))
        return BAD_INPUT(error, "frames would fill the terminal; pipe them to a program");
    ImageWriter writer;
    ImageJob job = {0};
    marbler_status status = image_writer_create(&writer, run->renderer, ".png", error);
    for (int i = 0; status == MARBLER_OK && i < run->frames.count; i++)
        status = send_one(run, &job, &writer, run->frames.numbers[i], error);
    image_job_free(&job, &writer);
    image_writer_free(&writer);
    return status;
}
