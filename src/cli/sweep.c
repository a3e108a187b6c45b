/* `marbler sweep`: renders a picture, called a tile, for every combination of some keys' values,
 * and then the reports on them. */
#include "sweep/sweep.h"

#include "base/text.h"
#include "client/clock.h"
#include "client/renderers.h"
#include "client/reports.h"
#include "commands.h"
#include "status.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <unistd.h>

static const char HELP[] =
    "usage: marbler sweep [SCENE] [--vary KEY=VALUES]... [--seeds FILE] -o FOLDER [OPTIONS]\n\n"
    "Renders one frame of every combination. Beside the pictures it saves " CONTACT_SHEET ",\n"
    "sweep.csv with the values and times, and index.html with each picture's command.\n\n"
    "  --vary KEY=VALUES   Values between commas. 0.2..1:5 is five from 0.2 to 1\n"
    "  --seeds FILE        Varies the seed, with one on each line\n"
    "  -o, --output NAME   A folder; or a .json atlas, with an animation of each combination\n"
    "  --frames N          The frame to render (default: 0). For an atlas, a list (default: all)\n"
    "  --format NAME       Of the pictures: png (default), jpg or webp\n"
    "  --reference IMAGE   Adds each picture's PSNR against this one to sweep.csv\n"
    "  --columns N         Of the contact sheet (default: the last key's values), or the "
    "atlas\n\n" CODING_FLAGS_HELP
    "  --padding, --max-sheet, --progress, --quiet, --threads, --isa,\n" SCENE_FLAGS_HELP "\n"
    "examples:\n"
    "  marbler sweep --size 320 --vary volume.iterations=8,16,48 --vary volume.depth=0.2..1:5 -o "
    "grid\n"
    "  marbler sweep avatar --vary seed=alice,bob,carol -o avatars\n";

enum { FLAG_VARY = FLAG_OWN, FLAG_SEEDS, FLAG_COLUMNS, FLAG_FORMAT, FLAG_REFERENCE };

static const Flags FLAGS = {":o:qh",
                            (const struct option[]){SCENE_FLAGS,
                                                    MACHINE_FLAGS,
                                                    OUTPUT_FLAGS,
                                                    CODING_FLAGS,
                                                    VALUE_FLAG("padding", FLAG_OPTION),
                                                    VALUE_FLAG("max-sheet", FLAG_OPTION),
                                                    VALUE_FLAG("format", FLAG_FORMAT),
                                                    VALUE_FLAG("reference", FLAG_REFERENCE),
                                                    VALUE_FLAG("vary", FLAG_VARY),
                                                    VALUE_FLAG("seeds", FLAG_SEEDS),
                                                    VALUE_FLAG("columns", FLAG_COLUMNS),
                                                    {0}}};

static marbler_status apply_flag(void *context, int flag, const char *name, marbler_error *error) {
    Sweep *sweep = context;
    switch (flag) {
    case FLAG_VARY: return axes_add(&sweep->axes, optarg, error);
    case FLAG_SEEDS:
        guard_add_input(optarg, "the list of seeds", &sweep->job.guard);
        return axes_add_seeds(&sweep->axes, optarg, error);
    case FLAG_CODING:
    case FLAG_NO_METADATA:
        TRY(spec_add(&sweep->coding, name, flag == FLAG_CODING ? optarg : NULL, error));
        return job_apply_flag(context, flag, name, error);
    case FLAG_COLUMNS:
        TRY(flag_whole(&sweep->columns, name, 1, 1000, error));
        return job_apply_flag(context, FLAG_OPTION, name, error);
    case FLAG_REFERENCE:
        sweep->reference = optarg;
        guard_add_input(optarg, "the reference", &sweep->job.guard);
        return MARBLER_OK;
    case FLAG_FORMAT:
        sweep->format = optarg;
        if (text_equals(optarg, "png") || text_equals(optarg, "jpg") ||
            text_equals(optarg, "jpeg") || text_equals(optarg, "webp"))
            return MARBLER_OK;
        return BAD_INPUT(error, "--format: expected png, jpg or webp, got '%s'", optarg);
    default: return job_apply_flag(context, flag, name, error);
    }
}

static marbler_status set_up_tile(marbler_renderer **renderer, const Sweep *sweep, int index,
                                  marbler_error *error) {
    marbler_scene *scene = NULL;
    double still = 0;
    marbler_status status = scene_of_tile(&scene, sweep, index, error);
    if (status == MARBLER_OK)
        status = marbler_scene_largest(scene, "animation.still", 0, &still, error);
    snprintf(sweep->tiles[index].still, sizeof sweep->tiles->still, "%.0f", still);
    if (status == MARBLER_OK)
        status = *renderer ? marbler_renderer_update(*renderer, scene, error)
                           : marbler_renderer_create(scene, sweep->job.options, renderer, error);
    marbler_scene_destroy(scene);
    return status;
}

static marbler_status render_tile(Sweep *sweep, int index, marbler_renderer **renderer,
                                  marbler_error *error) {
    Tile *tile = &sweep->tiles[index];
    const double start = seconds_now();
    TRY(set_up_tile(renderer, sweep, index, error));
    if (omp_get_num_threads() == 1) cancel_on_signal(*renderer);
    tile->setup_ms = 1000 * (seconds_now() - start);
    TRY(marbler_save_frames(*renderer, tile->path,
                            sweep->job.frames ? sweep->job.frames : tile->still, NULL, NULL,
                            error));
    tile->render_ms = 1000 * (seconds_now() - start) - tile->setup_ms;
    if (!sweep->reference) return MARBLER_OK;
    marbler_difference difference;
    TRY(marbler_compare_images(tile->path, sweep->reference, NULL, &difference, error));
    tile->psnr = fmin(-10 * log10(difference.mean_square), MAX_PSNR);
    return MARBLER_OK;
}

/* Small pictures get a thread each, if there are enough to go round. */
static marbler_status count_renderers(int *count, const Sweep *sweep, marbler_error *error) {
    TRY(count_threads(count, sweep->job.options, error));
    omp_set_num_threads(*count); /* for the contact sheet */
    if (!sweep->is_small || tile_count(&sweep->axes) < *count) *count = 1;
    return *count > 1 ? marbler_options_set(sweep->job.options, "threads", "1", error) : MARBLER_OK;
}

static marbler_status render_tiles(Sweep *sweep, Progress *progress, marbler_error *error) {
    const int count = tile_count(&sweep->axes);
    int renderers = 1;
    TRY(count_renderers(&renderers, sweep, error));
    _Atomic marbler_status outcome = MARBLER_OK;
#pragma omp parallel num_threads(renderers)
    {
        marbler_renderer *renderer = NULL;
#pragma omp for schedule(dynamic)
        for (int step = 0; step < count; step++) {
            if (outcome != MARBLER_OK) continue;
            const int index = tile_at_step(&sweep->axes, step);
            marbler_error own;
            marbler_status status = render_tile(sweep, index, &renderer, &own);
#pragma omp critical
            {
                const marbler_progress saved = {MARBLER_SAVED, sweep->tiles[index].path, -1,
                                                progress->done + 1, count};
                if (status == MARBLER_OK) print_warnings(renderer, &sweep->printed);
                if (status == MARBLER_OK && !progress_update(&saved, progress))
                    status = FAIL(MARBLER_CANCELLED, &own, "stopped before the last picture");
                if (status != MARBLER_OK && outcome == MARBLER_OK)
                    outcome = FAIL(status, error, "%s", own.message);
            }
        }
        cancel_on_signal(NULL);
        marbler_renderer_destroy(renderer);
    }
    return outcome;
}

static marbler_status fill_folder(Sweep *sweep, marbler_error *error) {
    Progress progress;
    progress_start(&progress, sweep->job.show, sweep->job.output);
    TRY(progress_finish(&progress, render_tiles(sweep, &progress, error), error));
    TRY(save_contact_sheet(sweep, error));
    TRY(save_report(sweep_path(sweep, TABLE).chars, write_table_of_tiles, sweep, error));
    return save_report(sweep_path(sweep, PAGE).chars, write_page_of_tiles, sweep, error);
}

static marbler_status sweep_all(Sweep *sweep, marbler_error *error) {
    const Axes *axes = &sweep->axes;
    if (axes->count == 0) return BAD_INPUT(error, "say what to sweep with --vary or --seeds");
    if (!sweep->job.output || !*sweep->job.output)
        return BAD_INPUT(error, "name the folder to save in with -o");
    if (text_ends_with(sweep->job.output, ".json")) {
        TRY(check_tiles(sweep, error));
        return save_atlas_of_tiles(sweep, error);
    }
    if (sweep->reference && access(sweep->reference, R_OK) != 0)
        return BAD_INPUT(error, "cannot open '%s': %s", sweep->reference, strerror(errno));
    const char *frames = sweep->job.frames;
    if (frames && frames[strspn(frames, "0123456789 ")])
        return BAD_INPUT(error,
                         "--frames: a sweep renders one frame of each picture, so expected one "
                         "number, got '%s'; --vary animation.still=0..9 sweeps time, and -o "
                         "NAME.json makes an atlas",
                         frames);
    TRY(check_tiles(sweep, error));
    const int last = axes->items[axes->count - 1].count;
    if (!sweep->columns && axes->count > 1 && last > 1 && last <= 16) sweep->columns = last;
    TRY(name_tiles(sweep, error));
    marbler_status status = open_sweep_folder(sweep, error);
    if (status == MARBLER_OK) status = fill_folder(sweep, error);
    return output_folder_close(&sweep->folder, status, error);
}

static marbler_status run(int argc, char **argv, marbler_error *error) {
    Sweep sweep = {.format = "png"};
    marbler_status status = job_parse(&sweep.job, &FLAGS, apply_flag, argc, argv, error);
    if (status == MARBLER_OK) status = sweep_all(&sweep, error);
    for (int i = 0; sweep.tiles && i < tile_count(&sweep.axes); i++) free(sweep.tiles[i].path);
    free(sweep.tiles);
    axes_free(&sweep.axes);
    job_free(&sweep.job);
    return status;
}

int command_sweep(int argc, char **argv) { return run_command(&FLAGS, HELP, run, argc, argv); }
