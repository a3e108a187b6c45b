#include "sequence/image_writer.h"

#include "base/features.h"
#include "base/memory_file.h"
#include "base/text.h"
#include "base/whole_file.h"
#include "image/exr.h"
#include "sequence/metadata.h"

marbler_status image_writer_create(ImageWriter *writer, const marbler_renderer *renderer,
                                   const char *output, marbler_error *error) {
    *writer = (ImageWriter){renderer, .is_exr = text_ends_with(output, ".exr")};
    return metadata_body_create(&writer->metadata_body, renderer->loaded->resolved.scene,
                                renderer->loaded->inputs, output, error);
}

void image_writer_free(ImageWriter *writer) {
    free(writer->metadata_body);
    png_frames_free(&writer->png);
}

marbler_status image_job_set_up(ImageJob *job, ImageWriter *writer, int number,
                                marbler_error *error) {
    job->frame.loaded = writer->renderer->loaded;
    job->frame.is_linear = writer->is_exr;
    if (!job->metadata || job->frame.number != number) {
        free(job->metadata);
        job->metadata = metadata_for_frame(writer->metadata_body, number);
        TRY(job->metadata ? frame_set_up(&job->frame, number, error) : NO_MEMORY(error));
    }
    return writer->is_exr || writer->png.templates
               ? MARBLER_OK
               : png_frames_create(&writer->png, &job->frame, error);
}

void image_job_free(ImageJob *job, const ImageWriter *writer) {
    frame_free(&job->frame);
    free(job->metadata);
    png_strips_free(job->strips, &writer->png);
    exr_layers_free(&job->layers);
}

marbler_status image_job_render(ImageJob *job, const ImageWriter *writer, marbler_error *error) {
    if (!writer->is_exr) return png_frame_encode(&job->strips, &writer->png, &job->frame, error);
    return exr_layers_paint(&job->layers, &job->frame, error);
}

static marbler_status write_image(FILE *file, const ImageJob *job, const ImageWriter *writer,
                                  marbler_error *error) {
    if (!writer->is_exr) {
        png_frame_write(file, job->strips, &writer->png, job->metadata);
        return MARBLER_OK;
    }
    const Size size = job->frame.loaded->scene->world.film_size;
    const ExrPicture picture = {size.width, size.height, job->layers.items, job->layers.count,
                                job->metadata};
    return HAS_EXR ? write_exr(file, &picture, error) : LACKS_EXR(error);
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
    png_frame_write(file.stream, job->strips, &writer->png, job->metadata);
    TRY(memory_file_close(&file, bytes, error));
    *size = file.size;
    return MARBLER_OK;
}
