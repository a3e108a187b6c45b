/* Chooses the kind of output by its name. */
#include "base/features.h"
#include "base/text.h"
#include "base/whole_file.h"
#include "render/clashes.h"
#include "sequence/exr_layers.h"
#include "sequence/outputs.h"
#include "sequence/video.h"

#include <stdlib.h>

bool is_video_or_sheet(const char *output) {
    return is_video(output) || text_ends_with(output, ".json");
}

marbler_status save_video_or_sheet(Run *run, const FrameSource *source, marbler_error *error) {
    if (run->options->shards > 1)
        return BAD_INPUT(error, "shards cannot share '%s'; save PNG frames, and then encode them",
                         run->output);
    TRY(marbler_scene_protect(source->scene, run->output, error));
    TRY(prepare_folder_of(run->output, error));
    run_remove_temporaries(run, run->output, false);
    return (is_video(run->output) ? save_video : save_sprite_sheet)(run, source, error);
}

static marbler_status render_frame(Canvas *canvas, void *renderer, int frame,
                                   marbler_error *error) {
    return marbler_render(renderer, frame, canvas->pixels, row_bytes(canvas->format), error);
}

static marbler_status save(Run *run, marbler_renderer *renderer, const char *frames,
                           marbler_error *error) {
    const char *output = run->output;
    const bool is_exr = text_ends_with(output, ".exr"),
               is_image = is_exr || text_ends_with(output, ".png");
    if (!is_image && !is_video_or_sheet(output) && strcmp(output, "-") != 0)
        return BAD_INPUT(
            error,
            "cannot write '%s': expected a name that ends in .png, .exr, " VIDEO_OR_SHEET_ENDINGS,
            output);
    if (is_exr && !HAS_EXR) return LACKS_EXR(error);
    TRY(run_choose_frames(run, frames, renderer->loaded->scene,
                          is_image && file_pattern_of(output).digits == 0, error));
    TRY(exr_layers_check(&renderer->loaded->resolved, is_exr, error));
    TRY(check_clashes(&renderer->loaded->resolved, run->frames.numbers, run->frames.count, error));
    if (is_video_or_sheet(output))
        return save_video_or_sheet(
            run,
            &(FrameSource){renderer->loaded->resolved.scene, renderer->loaded->inputs,
                           marbler_renderer_format(renderer), render_frame, renderer},
            error);
    frame_list_keep_shard(&run->frames, run->options->shard, run->options->shards);
    if (!is_image) return stream_images(run, error);
    TRY(prepare_folder_of(output, error));
    return save_images(run, error);
}

marbler_status marbler_save_frames(marbler_renderer *renderer, const char *output,
                                   const char *frames, marbler_progress_fn *progress, void *user,
                                   marbler_error *error) {
    NOT_NULL(error, renderer, output);
    reserve_standard_descriptors();
    Run run = {output, &renderer->options, renderer, progress, .user = user};
    const marbler_status status = save(&run, renderer, frames, error);
    free(run.frames.numbers);
    return renderer_end_call(renderer, status, error);
}
