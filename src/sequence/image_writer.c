/* Renders one frame and codes it as PNG, EXR, JPEG or WebP, into a file or into memory. */
#include "sequence/image_writer.h"

#include "base/features.h"
#include "base/memory_file.h"
#include "base/whole_file.h"
#include "image/exr.h"
#include "sequence/fitting.h"
#include "sequence/metadata.h"

marbler_status image_writer_create(ImageWriter *writer, const marbler_renderer *renderer,
                                   const char *output, marbler_error *error) {
    *writer = (ImageWriter){renderer, still_kind_of(output), .options = renderer->options};
    return metadata_body_create(&writer->metadata_body, renderer->loaded->resolved.scene,
                                renderer->loaded->inputs, &renderer->options, output, error);
}

void image_writer_free(ImageWriter *writer) {
    free(writer->metadata_body);
    png_frames_free(&writer->png);
}

marbler_status image_job_set_up(ImageJob *job, ImageWriter *writer, int number,
                                marbler_error *error) {
    job->frame.loaded = writer->renderer->loaded;
    job->frame.is_linear = writer->kind == STILL_EXR;
    if (!job->metadata || job->frame.number != number) {
        free(job->metadata);
        job->metadata = metadata_for_frame(writer->metadata_body, number);
        TRY(job->metadata ? frame_set_up(&job->frame, number, error) : NO_MEMORY(error));
    }
    return writer->kind != STILL_PNG || writer->png.templates
               ? MARBLER_OK
               : png_frames_create(&writer->png, &job->frame, error);
}

void image_job_free(ImageJob *job, const ImageWriter *writer) {
    frame_free(&job->frame);
    free(job->metadata);
    png_strips_free(job->strips, &writer->png);
    exr_layers_free(&job->layers);
    free(job->canvas.pixels);
    free(job->coded.bytes);
}

static const char *metadata_of(const ImageJob *job, const ImageWriter *writer) {
    return writer->options.metadata ? job->metadata : NULL;
}

marbler_status image_job_render(ImageJob *job, const ImageWriter *writer, marbler_error *error) {
    if (writer->kind == STILL_PNG)
        return png_frame_encode(&job->strips, &writer->png, &job->frame, error);
    if (writer->kind == STILL_EXR) return exr_layers_render(&job->layers, &job->frame, error);
    const marbler_format format = job->frame.pass.film.format;
    if (!job->canvas.pixels) TRY(canvas_create(&job->canvas, format, error));
    TRY(frame_render(&job->frame, job->canvas.pixels, row_bytes(format), error));
    return code_still(&job->coded, writer->kind, &job->canvas, metadata_of(job, writer),
                      &writer->options, error);
}

static marbler_status write_image(FILE *file, const ImageJob *job, const ImageWriter *writer,
                                  marbler_error *error) {
    const Size size = job->frame.loaded->scene->world.film_size;
    const ExrPicture picture = {size.width, size.height, job->layers.items, job->layers.count,
                                metadata_of(job, writer)};
    if (writer->kind == STILL_PNG) {
        png_frame_write(file, job->strips, &writer->png, metadata_of(job, writer));
    } else if (writer->kind == STILL_EXR) {
        TRY(HAS_EXR ? write_exr(file, &picture, error) : LACKS_EXR(error));
    } else {
        fwrite(job->coded.bytes, 1, job->coded.size, file);
    }
    if (writer->options.max_bytes == 0) return MARBLER_OK;
    if (writer->kind == STILL_EXR) fseeko(file, 0, SEEK_END);
    return check_bytes((double)ftello(file), writer->options.max_bytes, error);
}

marbler_status image_job_save(const ImageJob *job, const ImageWriter *writer, const char *path,
                              marbler_error *error) {
    timer_start(&writer->renderer->cache.context);
    WholeFile file;
    TRY(whole_file_open(&file, path, error));
    const marbler_status status =
        whole_file_close(&file, write_image(file.stream, job, writer, error), error);
    timer_lap(&writer->renderer->cache.context, TIMER_WRITE);
    return status;
}

marbler_status image_job_to_memory(const ImageJob *job, const ImageWriter *writer, char **bytes,
                                   size_t *size, marbler_error *error) {
    MemoryFile file;
    TRY(memory_file_open(&file, error));
    const marbler_status status = write_image(file.stream, job, writer, error);
    TRY(memory_file_close(&file, bytes, error));
    *size = file.size;
    if (status == MARBLER_OK) return MARBLER_OK;
    free(*bytes);
    *bytes = NULL;
    return status;
}
