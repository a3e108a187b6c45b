#include "scene/resolve.h"

#include "base/error.h"
#include "base/hash.h"
#include "scene/csv_track.h"
#include "scene/palette.h"

#include <isa-l/crc64.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static marbler_status read_table(marbler_scene *scene, int index, marbler_error *error) {
    const CsvSource *source = &scene->tracks[index]->csv;
    char *text = NULL;
    Track *track = NULL;
    marbler_status status = marbler_read_text(source->path.chars, &text, error);
    if (status == MARBLER_OK)
        status =
            track_from_csv(&track, source, text, scene_param(index), scene->animation_fps, error);
    free(text);
    if (status == MARBLER_OK) {
        scene_animate(scene, scene_param(index), track);
    } else {
        error_prefix(error, "%s: ", scene_param(index)->key);
    }
    return status;
}

/* It does not read the file, which may yet turn out to be past a limit. */
static void stamp(Source *source) {
    struct stat status;
    if (stat(source->path.chars, &status) != 0 || !S_ISREG(status.st_mode)) return;
    source->stamp = hash_mix(status.st_ino) ^ hash_at((uint64_t)status.st_size, 0) ^
                    hash_at((uint64_t)status.st_mtim.tv_sec, (int)status.st_mtim.tv_nsec);
}

static marbler_status resolve(marbler_scene *scene, marbler_error *error) {
    if (scene->volume_palette == PALETTE_SEED) choose_palette(scene);
    for (int i = 0; i < PARAM_COUNT; i++) {
        const Param *param = scene_param(i);
        if (scene_file(scene, param)) stamp((Source *)((char *)scene + param->offset));
        if (scene->tracks[i] && !scene_uses(scene, param)) scene->tracks[i] = NULL;
        if (scene->tracks[i] && scene->tracks[i]->count == 0) TRY(read_table(scene, i, error));
    }
    return MARBLER_OK;
}

marbler_status scene_resolve(const marbler_scene *scene, marbler_scene **resolved,
                             marbler_error *error) {
    TRY(marbler_scene_copy(scene, resolved, error));
    const marbler_status status = resolve(*resolved, error);
    if (status == MARBLER_OK) return status;
    marbler_scene_destroy(*resolved);
    *resolved = NULL;
    return status;
}

/* A pipe has been drained by now, and opening it again could wait for ever. */
static bool digest_file(uint64_t *digest, const char *path) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file) return false;
    uint8_t block[1 << 16];
    for (size_t size = 0; (size = fread(block, 1, sizeof block, file));)
        *digest = crc64_ecma_refl(*digest, block, size);
    const bool was_read = !ferror(file);
    fclose(file);
    return was_read;
}

/* The image or table that a key names, or NULL. */
static const char *file_of(const marbler_scene *scene, int index) {
    const Source *image = scene_file(scene, scene_param(index));
    const Track *track = scene->tracks[index];
    if (image) return image->path.chars;
    return track && *track->csv.path.chars ? track->csv.path.chars : NULL;
}

bool scene_digest_files(const marbler_scene *scene, uint64_t *digest) {
    bool all_read = true;
    *digest = 0;
    for (int i = 0; i < PARAM_COUNT; i++) {
        if (file_of(scene, i)) all_read &= digest_file(digest, file_of(scene, i));
    }
    return all_read;
}

bool scene_reads(const marbler_scene *scene, const char *path) {
    struct stat wanted, each;
    if (stat(path, &wanted) != 0) return false;
    for (int i = 0; i < PARAM_COUNT; i++) {
        if (file_of(scene, i) && stat(file_of(scene, i), &each) == 0 &&
            each.st_dev == wanted.st_dev && each.st_ino == wanted.st_ino)
            return true;
    }
    return false;
}
