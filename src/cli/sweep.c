#include "sweep/sweep.h"

#include "base/text.h"
#include "client/clock.h"
#include "client/escape.h"
#include "client/renderers.h"
#include "client/reports.h"
#include "commands.h"
#include "status.h"

#include <ctype.h>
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

enum { FLAG_VARY = FLAG_OWN, FLAG_SEEDS, FLAG_COLUMNS, FLAG_FORMAT, FLAG_REFERENCE, MAX_SLUG = 80 };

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
    case FLAG_SEEDS: return axes_add_seeds(&sweep->axes, optarg, error);
    case FLAG_COLUMNS:
        TRY(flag_whole(&sweep->columns, name, 1, 1000, error));
        return job_apply_flag(context, FLAG_OPTION, name, error);
    case FLAG_REFERENCE: sweep->reference = optarg; return MARBLER_OK;
    case FLAG_FORMAT:
        sweep->format = optarg;
        if (text_equals(optarg, "png") || text_equals(optarg, "jpg") ||
            text_equals(optarg, "jpeg") || text_equals(optarg, "webp"))
            return MARBLER_OK;
        return BAD_INPUT(error, "--format: expected png, jpg or webp, got '%s'", optarg);
    default: return job_apply_flag(context, flag, name, error);
    }
}

/* The number keeps names apart. The values are only a hint, in letters that are safe anywhere. */
static marbler_status name_tile(Sweep *sweep, int index, marbler_error *error) {
    char slug[MAX_SLUG + 8], *end = slug;
    for (int axis = 0; axis < sweep->axes.count && end < slug + MAX_SLUG; axis++) {
        *end++ = '-';
        for (const char *at = tile_value(&sweep->axes, index, axis);
             *at && end < slug + MAX_SLUG;) {
            const size_t size = shown_size(at);
            const bool is_safe = size > 1 || isalnum((unsigned char)*at) || *at == '-' ||
                                 (*at == '.' && end[-1] != '.');
            if (is_safe) end = mempcpy(end, at, size);
            if (!is_safe && end[-1] != '_' && end[-1] != '-') *end++ = '_';
            at += size ? size : 1;
        }
    }
    Tile *tile = &sweep->tiles[index];
    const int digits = tile_count(&sweep->axes) > 10000 ? 5 : 4;
    if (asprintf(&tile->path, "%s/%0*d%.*s.%s", sweep->job.output, digits, index, (int)(end - slug),
                 slug, sweep->format) < 0)
        tile->path = NULL;
    if (!tile->path) return NO_MEMORY(error);
    tile->name = strrchr(tile->path, '/') + 1;
    return MARBLER_OK;
}

/* The scene that a tile extends lies under all that the command line sets. */
marbler_status scene_of_tile(marbler_scene **scene, const Sweep *sweep, int index,
                             marbler_error *error) {
    TRY(marbler_scene_copy(sweep->job.scene, scene, error));
    for (int turn = 0; turn < 2; turn++) {
        for (int axis = 0; axis < sweep->axes.count; axis++) {
            const char *key = sweep->axes.items[axis].key;
            if (text_equals(key, "extends") == turn) continue;
            TRY(marbler_scene_set(*scene, key, tile_value(&sweep->axes, index, axis), error));
            if (turn == 0) TRY(spec_apply(&sweep->job.spec, *scene, error));
        }
    }
    return MARBLER_OK;
}

static marbler_status check_files(const marbler_scene *scene, marbler_error *error) {
    const char *path = NULL;
    for (size_t i = 0; (path = marbler_scene_file(scene, i)); i++) {
        if (access(path, R_OK) != 0)
            return BAD_INPUT(error, "cannot open '%s': %s", path, strerror(errno));
    }
    return MARBLER_OK;
}

/* A mistake in the last value should not wait for its turn. Each is tried with the first
 * value of every other key. */
static marbler_status check_values(Sweep *sweep, marbler_error *error) {
    sweep->is_small = true;
    marbler_status status = MARBLER_OK;
    for (int axis = sweep->axes.count - 1, stride = 1; axis >= 0;
         stride *= sweep->axes.items[axis--].count) {
        for (int i = 0; status == MARBLER_OK && i < sweep->axes.items[axis].count; i++) {
            marbler_scene *scene = NULL;
            status = scene_of_tile(&scene, sweep, i * stride, error);
            if (status == MARBLER_OK) status = check_files(scene, error);
            if (status == MARBLER_OK) sweep->is_small &= is_small_picture(scene);
            marbler_scene_destroy(scene);
        }
    }
    return status;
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

static marbler_status sweep_all(Sweep *sweep, marbler_error *error) {
    const Axes *axes = &sweep->axes;
    if (axes->count == 0) return BAD_INPUT(error, "say what to sweep with --vary or --seeds");
    if (!sweep->job.output || !*sweep->job.output)
        return BAD_INPUT(error, "name the folder to save in with -o");
    if (text_ends_with(sweep->job.output, ".json")) {
        TRY(check_values(sweep, error));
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
    TRY(check_values(sweep, error));
    const int last = axes->items[axes->count - 1].count;
    if (!sweep->columns && axes->count > 1 && last > 1 && last <= 16) sweep->columns = last;
    sweep->tiles = calloc((size_t)tile_count(axes), sizeof *sweep->tiles);
    if (!sweep->tiles) return NO_MEMORY(error);
    for (int i = 0; i < tile_count(axes); i++) TRY(name_tile(sweep, i, error));
    for (int i = 0; sweep->reference && i < tile_count(axes); i++) {
        if (are_one_file(sweep->reference, sweep->tiles[i].path))
            return BAD_INPUT(error,
                             "the sweep would replace its reference; copy that elsewhere first");
    }
    TRY(clear_earlier_sweep(sweep, error));

    Progress progress;
    progress_start(&progress, sweep->job.show, sweep->job.output);
    TRY(progress_finish(&progress, render_tiles(sweep, &progress, error), error));
    TRY(save_contact_sheet(sweep, error));
    TRY(save_report(sweep_path(sweep, TABLE).chars, write_table_of_tiles, sweep, error));
    return save_report(sweep_path(sweep, PAGE).chars, write_page_of_tiles, sweep, error);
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
