/* Takes a sweep's folder through the guard. Running the same sweep again replaces its files, and
 * any other sweep first moves them all to a subfolder, so that two are never mixed. */
#include "sweep.h"

#include "base/hash.h"
#include "base/maths.h"
#include "cli/status.h"

#include <stdlib.h>

static const char *const REPORTS[] = {CONTACT_SHEET, TABLE, PAGE};

Path sweep_path(const Sweep *sweep, const char *name) {
    return output_folder_file(&sweep->folder, name);
}

/* A hash of all that the sweep's files depend on. */
static marbler_status hash_job(uint64_t *hash, const Sweep *sweep, marbler_error *error) {
    const Job *job = &sweep->job;
    char *yaml = NULL;
    TRY(marbler_scene_text(job->loaded, true, &yaml, error));
    *hash = spec_hash(spec_hash(sweep->stamps, &job->spec), &sweep->coding);
    const char *const texts[] = {yaml, marbler_revision(), sweep->format, job->frames,
                                 sweep->reference};
    for (size_t i = 0; i < LENGTH_OF(texts); i++)
        *hash = hash_mix(*hash) ^ hash_text(texts[i] ? texts[i] : "");
    free(yaml);
    for (const Axis *axis = sweep->axes.items; axis < sweep->axes.items + sweep->axes.count;
         axis++) {
        *hash = hash_mix(*hash) ^ hash_text(axis->key);
        for (int i = 0; i < axis->count; i++) *hash = hash_mix(*hash) ^ hash_text(axis->values[i]);
    }
    return MARBLER_OK;
}

/* A sweep's page shows its pictures, so a sweep is known even if its manifest is missing. */
static marbler_status adopt_sweep_on_page(OutputFolder *folder, marbler_error *error) {
    static const char IMAGE[] = "<img src=\"";
    const Path path = output_folder_file(folder, PAGE);
    FILE *page = file_stamp(path.chars) ? fopen(path.chars, "re") : NULL;
    if (!page) return MARBLER_OK;
    char *line = NULL;
    size_t room = 0;
    bool is_sweep = false;
    marbler_status status = MARBLER_OK;
    while (status == MARBLER_OK && getline(&line, &room, page) > 0) {
        is_sweep |= strcmp(line, PAGE_TITLE "\n") == 0;
        char *name = is_sweep && strstr(line, "<summary>Command<") ? strstr(line, IMAGE) : NULL;
        if (!name) continue;
        name += strlen(IMAGE);
        *strchrnul(name, '"') = '\0';
        status = output_folder_adopt(folder, name, error);
    }
    for (size_t i = 0; status == MARBLER_OK && is_sweep && i < LENGTH_OF(REPORTS); i++)
        status = output_folder_adopt(folder, REPORTS[i], error);
    free(line);
    fclose(page);
    return status;
}

marbler_status open_sweep_folder(Sweep *sweep, marbler_error *error) {
    OutputFolder *folder = &sweep->folder;
    uint64_t job = 0;
    TRY(hash_job(&job, sweep, error));
    TRY(output_folder_open(folder, sweep->job.output, "sweep", job, &sweep->job.guard, error));
    TRY(adopt_sweep_on_page(folder, error));
    for (size_t i = 0; i < LENGTH_OF(REPORTS); i++)
        TRY(output_folder_claim(folder, REPORTS[i], error));
    for (int i = 0; i < tile_count(&sweep->axes); i++)
        TRY(output_folder_claim(folder, sweep->tiles[i].name, error));
    const marbler_status status = output_folder_begin(folder, error);
    warn_of_moved_files(folder, folder->is_same_job ? "files that may have been edited"
                                                    : "an earlier sweep's pictures");
    return status;
}
