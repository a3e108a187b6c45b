/* Exports a folder that shows a marble in three.js. The code in it is the same for every marble.
 * All that comes from the scene is data: images, and marble.json. */
#include "base/features.h"
#include "base/output_folder.h"
#include "base/resources.h"
#include "base/tasks.h"
#include "base/whole_file.h"
#include "export/keys.h"
#include "export/textures.h"
#include "render/interior/cloud/cloud.h"
#include "render/world/backdrop.h"
#include "scene/model/timeline.h"
#include "scene/options.h"

#include <stdlib.h>

#define SETTINGS_FILE "marble.json"
#define PLATE_FILE "background.png"

static const struct {
    const char *name, *extension;
    bool is_a_start; /* for the user to edit, and so never replaced */
} CODE[] = {{"marble", "js", false}, {"march", "glsl", false}, {"surface", "glsl", false},
            {"index", "html", true}, {"page", "js", true},     {"package", "json", true}};

typedef struct {
    Guard guard;
    OutputFolder folder;
    Cache cache;
    LoadedScene loaded;
    marbler_scene now;
    Backdrop backdrop;
    Image textures[TEXTURE_COUNT];
    json_t *settings;
    json_t *files; /* its keys name all that this export or an earlier one wrote */
} Export;

static Path name_of(const char *name, const char *extension) {
    Path file;
    snprintf(file.chars, sizeof file.chars, "%s.%s", name, extension);
    return file;
}

static Path path_of(const Export *export, const char *name) {
    return output_folder_file(&export->folder, name);
}

/* ---- The settings that are worked out ---- */

static json_t *ramp_of(const MarbleParams *marble) {
    const Cloud cloud = cloud_of(marble, (Optics){.ior = 1}, false);
    json_t *stops = json_array();
    Color color = cloud.ramp.start;
    for (int i = 0; i <= cloud.ramp.count; i++) {
        for (int c = 0; i > 0 && c < 3; c++)
            color.rgb[c] = fmaxf(color.rgb[c] + cloud.ramp.stretches[i - 1].change.rgb[c], 0);
        const Color light = color_scale(color, cloud.scale);
        const double place = i < cloud.ramp.count ? cloud.ramp.stretches[i].from : 1;
        if (json_array_append_new(
                stops, json_pack("[ffff]", light.rgb[0], light.rgb[1], light.rgb[2], place)) != 0) {
            json_decref(stops);
            return NULL;
        }
    }
    return stops;
}

static json_t *color_of_root(Color root) {
    return json_pack("[fff]", square(root.rgb[0]), square(root.rgb[1]), square(root.rgb[2]));
}

static json_t *background_of(const Export *export) {
    if (export->now.world.film_pass == PASS_VOLUME)
        return json_pack("{sss[iii]s[iii]}", "type", "color", "color", 0, 0, 0, "edge_color", 0, 0,
                         0);
    if (export->backdrop.plate) return json_pack("{ss}", "image", PLATE_FILE);
    if (export->textures[TEXTURE_SCENERY].width > 0)
        return json_pack("{ss}", "image", name_of(texture_name(TEXTURE_SCENERY), "exr").chars);
    return json_pack("{soso}", "color", color_of_root(export->backdrop.centre), "edge_color",
                     color_of_root(export->backdrop.edge));
}

static marbler_status work_out_settings(Export *export, marbler_error *error) {
    export->settings = settings_of(&export->now);
    bool is_whole = merge_settings(
        export->settings,
        json_pack("{s{so}sos{sf}}", "volume", "ramp", ramp_of(&export->now.marble), "background",
                  background_of(export), "animation", "loop", loop_seconds(&export->now)));
    for (Texture each = 0; each < TEXTURE_SCENERY; each++) {
        const char *name = texture_name(each);
        if (export->textures[each].width > 0)
            is_whole &= merge_settings(
                export->settings, json_pack("{s{ss}}", "maps", name, name_of(name, "exr").chars));
    }
    return is_whole ? MARBLER_OK : NO_MEMORY(error);
}

/* ---- The folder ---- */

static marbler_status claim(Export *export, const char *name, marbler_error *error) {
    TRY(output_folder_claim(&export->folder, name, error));
    return json_object_set_new(export->files, name, json_true()) ? NO_MEMORY(error) : MARBLER_OK;
}

/* The settings list the export's files too, since a copy of the folder may lack its manifest. */
static marbler_status adopt_earlier_export(Export *export, marbler_error *error) {
    json_auto_t *earlier = json_load_file(path_of(export, SETTINGS_FILE).chars, 0, NULL);
    json_t *files = json_object_get(earlier, "exported_files");
    export->files = json_is_object(files) ? json_incref(files) : json_object();
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(export->files, name, value) {
        TRY(output_folder_adopt(&export->folder, name, error));
    }
    return MARBLER_OK;
}

static marbler_status claim_all(Export *export, marbler_error *error) {
    TRY(adopt_earlier_export(export, error));
    TRY(claim(export, SETTINGS_FILE, error));
    for (size_t i = 0; i < LENGTH_OF(CODE); i++) {
        const Path name = name_of(CODE[i].name, CODE[i].extension);
        const bool is_kept = CODE[i].is_a_start && json_object_get(export->files, name.chars) &&
                             is_name_taken(path_of(export, name.chars).chars);
        if (!is_kept) TRY(claim(export, name.chars, error));
    }
    for (Texture each = 0; each < TEXTURE_COUNT; each++) {
        if (export->textures[each].width > 0)
            TRY(claim(export, name_of(texture_name(each), "exr").chars, error));
    }
    if (export->backdrop.plate) TRY(claim(export, PLATE_FILE, error));
    return json_object_set(export->settings, "exported_files", export->files) ? NO_MEMORY(error)
                                                                              : MARBLER_OK;
}

static marbler_status save_settings(const Export *export, marbler_error *error) {
    const Path path = path_of(export, SETTINGS_FILE);
    WholeFile file;
    TRY(whole_file_open(&file, path.chars, error));
    const bool is_whole =
        json_dumpf(export->settings, file.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(9)) == 0 &&
        fputc('\n', file.stream) != EOF;
    return whole_file_close(&file, is_whole || ferror(file.stream) ? MARBLER_OK : NO_MEMORY(error),
                            error);
}

static marbler_status save_all(const Export *export, marbler_error *error) {
    TRY(save_settings(export, error));
    for (size_t i = 0; i < LENGTH_OF(CODE); i++) {
        const Resource *code = resource_find(CODE[i].name, CODE[i].extension);
        const Path path = path_of(export, name_of(CODE[i].name, CODE[i].extension).chars);
        if (!CODE[i].is_a_start || !is_name_taken(path.chars))
            TRY(save_whole(path.chars, code->bytes, code->size, error));
    }
    for (Texture each = 0; each < TEXTURE_COUNT; each++) {
        const Path path = path_of(export, name_of(texture_name(each), "exr").chars);
        if (export->textures[each].width > 0)
            TRY(save_texture(&export->textures[each], path.chars, error));
    }
    if (!export->backdrop.plate) return MARBLER_OK;
    const Image *plate = &export->backdrop.plate->pixels;
    return marbler_save_pixels(plate->floats, (marbler_format){plate->width, plate->height, 3, 32},
                               path_of(export, PLATE_FILE).chars, NULL, error);
}

/* Adds to the sentence, which may be NULL, where an earlier export's files have gone. */
static marbler_status tell_of_moved_files(char **sentence, const OutputFolder *folder,
                                          marbler_error *error) {
    if (!*folder->earlier.chars) return MARBLER_OK;
    char *start = *sentence;
    if (asprintf(sentence, "%s%sfiles that may have been edited were moved to '%s'",
                 start ? start : "", start ? "; " : "", folder->earlier.chars) < 0)
        *sentence = NULL;
    free(start);
    return *sentence ? MARBLER_OK : NO_MEMORY(error);
}

static marbler_status run(Export *export, const marbler_scene *scene, char **left_out,
                          marbler_error *error) {
    /* The volume pass would load no light. */
    export->now = *scene;
    if (scene->world.film_pass == PASS_VOLUME) export->now.world.film_pass = PASS_BEAUTY;
    LoadedScene *loaded = &export->loaded;
    TRY(loaded_scene_create(loaded, &export->now, &export->cache, error));
    marbler_scene first; /* an export is of one marble */
    marble_expand(&first, loaded->resolved.marbles);
    scene_at(&export->now, &first, 0);
    export->now.world.film_pass = scene->world.film_pass == PASS_VOLUME ? PASS_VOLUME : PASS_BEAUTY;

    export->backdrop = acquire_backdrop(&loaded->lease, &export->now.world, &export->now.marble,
                                        loaded->world_images.plate);
    TRY(bake_textures(export->textures, &loaded->lease, &export->now, loaded->images,
                      loaded->world_images.panorama, error));
    TRY(work_out_settings(export, error));
    TRY(claim_all(export, error));
    TRY(output_folder_begin(&export->folder, error));
    TRY(save_all(export, error));
    if (!left_out) return MARBLER_OK;
    TRY(list_left_out(left_out, &first, error));
    return tell_of_moved_files(left_out, &export->folder, error);
}

marbler_status marbler_export_three(const marbler_scene *scene, const char *folder, char **left_out,
                                    marbler_error *error) {
    if (left_out) *left_out = NULL;
    NOT_NULL(error, scene, folder);
    if (!HAS_EXR) return LACKS_EXR(error);
    marbler_options options;
    TRY(options_resolve(&options, NULL, error));
    Export *export = calloc(1, sizeof *export);
    if (!export) return NO_MEMORY(error);
    export->cache.context.isa = options.isa;
    pthread_mutex_init(&export->cache.lock, NULL);

    marbler_scene_list_inputs(scene, guard_add_input, &export->guard);
    marbler_status status =
        output_folder_open(&export->folder, folder, "export", ANY_JOB, &export->guard, error);
    if (status == MARBLER_OK) {
        IN_TEAM(options.threads)
        status = run(export, scene, left_out, error);
    }
    status = output_folder_close(&export->folder, status, error);

    guard_free(&export->guard);
    json_decref(export->files);
    json_decref(export->settings);
    for (Texture each = 0; each < TEXTURE_COUNT; each++) image_free(&export->textures[each]);
    loaded_scene_free(&export->loaded);
    pthread_mutex_destroy(&export->cache.lock);
    free(export);
    return status;
}
