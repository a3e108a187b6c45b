/* marbler_save_frames(): chooses the kind of output by the ending of its name. */
#include "base/features.h"
#include "base/text.h"
#include "base/whole_file.h"
#include "render/world/clashes.h"
#include "sequence/exr_layers.h"
#include "sequence/lossy_still.h"
#include "sequence/outputs.h"
#include "sequence/video.h"

#include <stdlib.h>

bool is_video_or_sheet(const char *output) {
    return is_video(output) || text_ends_with(output, ".json");
}

marbler_status save_video_or_sheet(Run *run, const FrameSource *source, marbler_error *error) {
    TRY(run_prepare_output(run, source->scene, error));
    if (is_video(run->output)) return save_video(run, source, error);
    char *name = strndup(path_name(run->output), strlen(path_name(run->output)) - strlen(".json"));
    const marbler_status status =
        name ? save_sprite_sheets(run, source, &(Clip){name, run->frames}, 1, error)
             : NO_MEMORY(error);
    free(name);
    return status;
}

static marbler_status render_frame(Canvas *canvas, void *renderer, int frame,
                                   marbler_error *error) {
    return marbler_render(renderer, frame, canvas->pixels, row_bytes(canvas->format), error);
}

static marbler_status save(Run *run, marbler_renderer *renderer, const char *frames,
                           marbler_error *error) {
    const char *output = run->output;
    const marbler_scene *scene = renderer->loaded->scene;
    const bool is_piped = strcmp(output, "-") == 0,
               is_numbered = file_pattern_of(output).digits > 0;
    StillKind kind = is_piped ? STILL_PNG : still_kind_of(output);
    if (kind == NOT_A_STILL && !is_video_or_sheet(output))
        return BAD_INPUT(error,
                         "cannot write '%s': expected a name that ends in .png, .exr, "
                         ".jpg, " VIDEO_OR_SHEET_ENDINGS,
                         output);
    TRY(run_choose_frames(run, frames, scene,
                          !is_piped && !is_numbered && !is_video_or_sheet(output), error));
    if (kind == STILL_WEBP && !is_numbered && (run->frames.count > 1 || !HAS_WEBP))
        kind = NOT_A_STILL;
    if (kind != NOT_A_STILL)
        TRY(check_still(kind, output, marbler_renderer_format(renderer), run->options, error));
    TRY(exr_layers_check(&renderer->loaded->resolved, kind == STILL_EXR, error));
    int last = 0;
    for (int i = 0; i < run->frames.count; i++) last = max_int(last, run->frames.numbers[i]);
    TRY(resolved_reach_frame(&renderer->loaded->resolved, last, error));
    TRY(check_clashes(&renderer->loaded->resolved, run->frames.numbers, run->frames.count, error));
    if (kind == NOT_A_STILL)
        return save_video_or_sheet(
            run,
            &(FrameSource){renderer->loaded->resolved.scene, renderer->loaded->inputs,
                           marbler_renderer_format(renderer), render_frame, renderer},
            error);
    frame_list_keep_shard(&run->frames, run->options->shard, run->options->shards);
    if (is_piped) return stream_images(run, error);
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
    run_free(&run);
    return renderer_end_call(renderer, status, error);
}
