/* Saves several scenes as the animations, or clips, of one atlas. Their frames are numbered one
 * after another, so that sheet.c sees a single run of frames, and one renderer draws each scene in
 * turn. */
#include "base/text.h"
#include "base/unicode.h"
#include "base/whole_file.h"
#include "sequence/outputs.h"

enum { MAX_CELLS = 1000000 };

typedef struct {
    const marbler_scene *const *scenes;
    Clip *clips;
    int count;
    marbler_renderer *renderer;
    int shown; /* the clip whose scene the renderer has */
} Reel;

static marbler_status show(Reel *reel, int clip, marbler_error *error) {
    if (clip != reel->shown)
        TRY(marbler_renderer_update(reel->renderer, reel->scenes[clip], error));
    reel->shown = clip;
    return MARBLER_OK;
}

static marbler_status draw_cell(Canvas *canvas, void *user, int cell, marbler_error *error) {
    Reel *reel = user;
    int clip = 0;
    for (; cell >= reel->clips[clip].frames.count; clip++) cell -= reel->clips[clip].frames.count;
    TRY(show(reel, clip, error));
    return marbler_render(reel->renderer, reel->clips[clip].frames.numbers[cell], canvas->pixels,
                          row_bytes(canvas->format), error);
}

static marbler_status choose_clip(Reel *reel, int index, const FrameSource *first,
                                  const char *frames, marbler_error *error) {
    Clip *clip = &reel->clips[index];
    if (!clip->name || !text_is_utf8(clip->name))
        return BAD_INPUT(error, "an animation's name must be in UTF-8");
    for (int i = 0; i < index; i++) {
        if (strcmp(reel->clips[i].name, clip->name) == 0)
            return BAD_INPUT(error, "two animations are called '%.100s'", clip->name);
    }
    TRY(show(reel, index, error));
    const marbler_scene *scene = reel->renderer->loaded->scene;
    const marbler_format format = marbler_renderer_format(reel->renderer);
    if (memcmp(&format, &first->format, sizeof format) != 0 ||
        scene->world.animation_fps != first->scene->world.animation_fps)
        return BAD_INPUT(
            error,
            "'%.100s' has not the size, channels and frame rate of '%.100s', as an atlas needs",
            clip->name, reel->clips->name);
    Run own = {0};
    const marbler_status status = run_choose_frames(&own, frames, scene, false, error);
    clip->frames = own.frames;
    return status;
}

static marbler_status save_reel(Run *run, Reel *reel, const char *frames, marbler_error *error) {
    TRY(marbler_renderer_create(*reel->scenes, run->options, &reel->renderer, error));
    /* Only a sheet of one scene stores it, and then the renderer keeps that scene throughout. */
    const marbler_scene *scene =
        reel->count == 1 ? reel->renderer->loaded->resolved.scene : *reel->scenes;
    const FrameSource source = {scene, reel->renderer->loaded->inputs,
                                marbler_renderer_format(reel->renderer), draw_cell, reel};
    int cells = 0;
    for (int i = 0; i < reel->count; i++) {
        TRY(choose_clip(reel, i, &source, frames, error));
        marbler_scene_list_inputs(reel->scenes[i], guard_add_input, &run->guard);
        TRY(run_report(run, MARBLER_WAITING, run->output, -1, error));
        cells += reel->clips[i].frames.count;
        if (cells > MAX_CELLS) return BAD_INPUT(error, "an atlas has at most a million frames");
    }
    run->frames = (FrameList){calloc((size_t)cells + 1, sizeof(int)), cells};
    if (!run->frames.numbers) return NO_MEMORY(error);
    for (int i = 0; i < cells; i++) run->frames.numbers[i] = i;
    TRY(run_prepare_output(run, *reel->scenes, error));
    return save_sprite_sheets(run, &source, reel->clips, reel->count, error);
}

marbler_status marbler_save_atlas(const marbler_scene *const *scenes, const char *const *names,
                                  int count, const marbler_options *options, const char *output,
                                  const char *frames, marbler_progress_fn *progress, void *user,
                                  marbler_error *error) {
    NOT_NULL(error, scenes, names, output);
    if (count < 1 || !text_ends_with(output, ".json"))
        return BAD_INPUT(error,
                         "an atlas has one animation or more, and a name that ends in .json");
    marbler_options resolved;
    TRY(options_resolve(&resolved, options, error));
    reserve_standard_descriptors();
    Reel reel = {scenes, calloc((size_t)count, sizeof(Clip)), .count = count};
    if (!reel.clips) return NO_MEMORY(error);
    for (int i = 0; i < count; i++) reel.clips[i].name = names[i];
    Run run = {output, &resolved, NULL, progress, .user = user};
    const marbler_status status = save_reel(&run, &reel, frames, error);
    for (int i = 0; i < count; i++) free(reel.clips[i].frames.numbers);
    free(reel.clips);
    run_free(&run);
    marbler_renderer_destroy(reel.renderer);
    return status;
}
