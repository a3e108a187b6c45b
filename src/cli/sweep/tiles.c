/* A tile is one picture of a sweep. This file gives each its scene, its name and its command. The
 * scene and the command come from one list of settings, so the command makes exactly the tile. */
#include "sweep.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"
#include "client/escape.h"

#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_SLUG = 80 };

/* Later settings win. A varied `extends` stands for a whole scene, so it comes first. The command
 * line's own settings follow, and then the other varied keys. */
static marbler_status spec_of_tile(SceneSpec *spec, const Sweep *sweep, int index,
                                   marbler_error *error) {
    const Axes *axes = &sweep->axes;
    const SceneSpec *given = &sweep->job.spec;
    *spec = (SceneSpec){.name = given->name};
    for (int axis = 0; axis < axes->count; axis++) {
        if (text_equals(axes->items[axis].key, "extends"))
            TRY(spec_add(spec, "extends", tile_value(axes, index, axis), error));
    }
    for (int i = 0; i < given->count; i++)
        TRY(spec_add(spec, given->settings[i].key, given->settings[i].value, error));
    for (int axis = 0; axis < axes->count; axis++) {
        if (!text_equals(axes->items[axis].key, "extends"))
            TRY(spec_add(spec, axes->items[axis].key, tile_value(axes, index, axis), error));
    }
    return MARBLER_OK;
}

marbler_status scene_of_tile(marbler_scene **scene, const Sweep *sweep, int index,
                             marbler_error *error) {
    SceneSpec spec;
    TRY(spec_of_tile(&spec, sweep, index, error));
    return spec_derive(&spec, sweep->job.loaded, scene, error);
}

/* Without --frames, a name that ends in .webp would get the whole animation. */
void put_tile_command(FILE *file, const Sweep *sweep, int index) {
    const Tile *tile = &sweep->tiles[index];
    SceneSpec spec;
    spec_of_tile(&spec, sweep, index, NULL); /* check_tiles() has shown that it fits */
    spec_put_command(file, "marbler", &spec);
    for (int i = 0; i < sweep->coding.count; i++) {
        const Setting *flag = &sweep->coding.settings[i];
        fprintf(file, flag->value ? " --%s " : " --%s", flag->key);
        if (flag->value) put_shell(file, flag->value);
    }
    fputs(" --frames ", file);
    put_shell(file, sweep->job.frames ? sweep->job.frames : tile->still);
    fputs(" -o ", file);
    put_shell(file, tile->name);
}

static marbler_status check_files(const marbler_scene *scene, marbler_error *error) {
    const char *path = NULL;
    for (size_t i = 0; (path = marbler_scene_file(scene, i)); i++) {
        if (access(path, R_OK) != 0)
            return BAD_INPUT(error, "cannot open '%s': %s", path, strerror(errno));
    }
    return MARBLER_OK;
}

static marbler_status check_tile(Sweep *sweep, int index, marbler_error *error) {
    marbler_scene *scene = NULL;
    marbler_status status = scene_of_tile(&scene, sweep, index, error);
    if (status == MARBLER_OK) status = check_files(scene, error);
    if (status == MARBLER_OK) {
        sweep->is_small &= is_small_picture(scene);
        sweep->stamps = hash_mix(sweep->stamps) ^ marbler_scene_stamp(scene);
        marbler_scene_list_inputs(scene, guard_add_input, &sweep->job.guard);
    }
    marbler_scene_destroy(scene);
    return status;
}

/* Which files a scene reads can depend on several keys at once, so every combination is checked.
 * The seed names no file, so each seed is checked with just the first value of the other keys. */
marbler_status check_tiles(Sweep *sweep, marbler_error *error) {
    const Axes *axes = &sweep->axes;
    int seeds = 1, stride = 1; /* tiles that differ only in their seed are `stride` apart */
    for (int axis = 0; axis < axes->count; axis++) {
        const bool is_seed = text_equals(axes->items[axis].key, "seed");
        if (is_seed) seeds = axes->items[axis].count;
        stride = is_seed ? 1 : stride * axes->items[axis].count;
    }
    sweep->is_small = true;
    for (int index = 0; index < tile_count(axes); index++) {
        const int seed = index / stride % seeds;
        if (seed == 0 || index == seed * stride) TRY(check_tile(sweep, index, error));
    }
    return MARBLER_OK;
}

/* A name such as "0007-16-0.6.png". The number keeps names apart, and the values are only a hint,
 * in letters that are safe in any file name or URL. */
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

marbler_status name_tiles(Sweep *sweep, marbler_error *error) {
    sweep->tiles = calloc((size_t)tile_count(&sweep->axes), sizeof *sweep->tiles);
    if (!sweep->tiles) return NO_MEMORY(error);
    for (int i = 0; i < tile_count(&sweep->axes); i++) TRY(name_tile(sweep, i, error));
    return MARBLER_OK;
}
