/* Makes frames into image files. A writer is what a run's frames share, and a job is one
 * frame on its way. Both start as {0}, and are freed even after a failure. */
#pragma once

#include "image/png_strip.h"
#include "render/frame/renderer.h"
#include "sequence/exr_layers.h"
#include "sequence/lossy_still.h"

#include <stdio.h>

/* What all PNG frames share. */
typedef struct {
    bool is_data;
    int band_count;
    StripTemplate *templates;
} PngFrames;

/* `typical` is any frame that has been set up. Free these even after a failure. */
marbler_status png_frames_create(PngFrames *frames, const Frame *typical, marbler_error *error);
void png_frames_free(PngFrames *frames);

/* `strips` starts as NULL, and keeps its room from frame to frame. */
marbler_status png_frame_encode(Piece **strips, const PngFrames *frames, const Frame *frame,
                                marbler_error *error);
void png_strips_free(Piece *strips, const PngFrames *frames);

void png_frame_write(FILE *file, const Piece *strips, const PngFrames *frames,
                     const char *metadata);

typedef struct {
    const marbler_renderer *renderer;
    StillKind kind;
    marbler_options options;
    char *metadata_body;
    PngFrames png;
} ImageWriter;

typedef struct {
    Frame frame;
    char *metadata;
    Piece *strips;
    ExrLayers layers;
    Canvas canvas; /* for the lossy kinds, and so is the next */
    Coded coded;
} ImageJob;

/* The output's name chooses the kind, and says where paths in the metadata lead from. */
marbler_status image_writer_create(ImageWriter *writer, const marbler_renderer *renderer,
                                   const char *output, marbler_error *error);
void image_writer_free(ImageWriter *writer);

/* A job can be used again for any number. The first one must be done before others start. */
marbler_status image_job_set_up(ImageJob *job, ImageWriter *writer, int number,
                                marbler_error *error);
void image_job_free(ImageJob *job, const ImageWriter *writer);

/* Renders the frame that has been set up. */
marbler_status image_job_render(ImageJob *job, const ImageWriter *writer, marbler_error *error);

/* These write the frame that has been rendered. */
marbler_status image_job_save(const ImageJob *job, const ImageWriter *writer, const char *path,
                              marbler_error *error);
marbler_status image_job_to_memory(const ImageJob *job, const ImageWriter *writer, char **bytes,
                                   size_t *size, marbler_error *error);
