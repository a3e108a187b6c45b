/* Reads a URL's query, and applies it to a scene that is sealed against naming the server's files.
 */
#include "preview/query.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/path.h"

#include <stdlib.h>

/* Asks a scene for the unknown key, since the library's error suggests the nearest name. */
static marbler_status refuse_key(const char *key, marbler_error *error) {
    marbler_scene *scene = NULL;
    TRY(marbler_scene_create(&scene, error));
    char *value = NULL;
    marbler_scene_get(scene, key, &value, error);
    free(value);
    marbler_scene_destroy(scene);
    return MARBLER_BAD_INPUT;
}

marbler_status query_check_key(const char *key, marbler_error *error) {
    const char *within = key_within_item(key);
    if (strlen(key) >= MAX_KEY) return refuse_key(key, error);
    if (!param_named(key) && (within == key || strcasecmp(within, "like") != 0))
        return refuse_key(within, error);
    return MARBLER_OK;
}

const char *whole_key(const char *name) {
    static const char *const SHORTENED[] = {"film.size", "film.quality", "film.pass"};
    for (size_t i = 0; i < LENGTH_OF(SHORTENED); i++) {
        if (strcmp(name, SHORTENED[i] + strlen("film.")) == 0) return SHORTENED[i];
    }
    return name;
}

static marbler_status add_setting(Query *query, const char *key, const char *value,
                                  marbler_error *error) {
    TRY(query_check_key(key, error));
    return spec_add(&query->spec, key_within_item(key) == key ? param_named(key)->key : key, value,
                    error);
}

static marbler_status read_whole(int *number, const char *key, const char *value, int most,
                                 marbler_error *error) {
    const size_t digits = strspn(value, "0123456789");
    if (digits < 1 || digits > 8 || value[digits] || strtol(value, NULL, 10) > most)
        return BAD_INPUT(error, "%s: expected a whole number from 0 to %d", key, most);
    *number = (int)strtol(value, NULL, 10);
    return MARBLER_OK;
}

marbler_status query_add(Query *query, const char *key, const char *value, marbler_error *error) {
    query->is_hurried |= strcmp(key, "hurry") == 0;
    query->is_data |= strcmp(key, "data") == 0;
    if (strcmp(key, "yaml") == 0) query->yaml = value;
    if (strcmp(key, "token") == 0 || strcmp(key, "hurry") == 0 || strcmp(key, "data") == 0 ||
        strcmp(key, "yaml") == 0)
        return MARBLER_OK;
    if (strcmp(key, "file") == 0) {
        if (!upload_name(value) || query->sent_count == MAX_UPLOADS)
            return BAD_INPUT(error, "file: expected up to %d uploads", MAX_UPLOADS);
        query->sent[query->sent_count++] = value;
        return MARBLER_OK;
    }
    if (strcmp(key, "each") == 0) {
        query->each = value;
        return MARBLER_OK;
    }
    if (strcmp(key, "item") == 0) {
        query->has_item = true;
        return read_whole(&query->item, key, value, MAX_SERVED_MARBLES, error);
    }
    if (strcmp(key, "scene") == 0) {
        query->spec.name = value;
        return marbler_built_in_text(value)
                   ? MARBLER_OK
                   : BAD_INPUT(error, "scene: no built-in scene is called '%.100s'", value);
    }
    if (strcmp(key, "frame") == 0) {
        query->frame_text = value;
        return read_whole(&query->frame, key, value, 99999999, error);
    }
    if (strcmp(key, "lossy") == 0) {
        query->has_lossy = true;
        return read_whole(&query->lossy, key, value, 100, error);
    }
    return add_setting(query, whole_key(key), value, error);
}

const NamedFile *query_file_called(const Query *query, const char *value) {
    for (const NamedFile *file = query->files; file < query->files + query->file_count; file++) {
        if (strcmp(file->value, value) == 0) return file;
    }
    return NULL;
}

/* Turns "upload:ID:NAME" into a value that names the file. */
static marbler_status offer_upload(const char **value, Query *query, marbler_scene *scene,
                                   Uploads *uploads, unsigned *held, marbler_error *error) {
    const char *name = path_name(upload_name(*value)), *path = upload_hold(uploads, *value, held);
    if (!path) return BAD_INPUT(error, "the server no longer has '%.100s'; drop it again", name);
    if (!name[strspn(name, ".")] || strlen(name) > MAX_FILE_NAME - 16)
        return BAD_INPUT(error, "'%.100s' is no name for an upload", name);
    NamedFile own = {path, ""};
    snprintf(own.value, sizeof own.value, "./%s", name);
    const NamedFile *file = NULL;
    for (int i = 2; (file = query_file_called(query, own.value)) && file->path != path; i++)
        snprintf(own.value, sizeof own.value, "./%d-%s", i, name);
    if (!file && query->file_count == MAX_UPLOADS)
        return BAD_INPUT(error, "a request names at most %d uploads", MAX_UPLOADS);
    if (!file) file = memcpy(&query->files[query->file_count++], &own, sizeof own);
    *value = file->value;
    return marbler_scene_offer_file(scene, path_name(file->value), path, error);
}

marbler_status query_apply(Query *query, marbler_scene *scene, Uploads *uploads, unsigned *held,
                           marbler_error *error) {
    marbler_scene_seal(scene);
    for (int i = 0; i < query->sent_count; i++)
        TRY(offer_upload(&query->sent[i], query, scene, uploads, held, error));
    for (Setting *setting = query->spec.settings;
         setting < query->spec.settings + query->spec.count; setting++) {
        const marbler_param *param = param_named(setting->key);
        if (param && param->type == MARBLER_IMAGE && upload_name(setting->value))
            TRY(offer_upload(&setting->value, query, scene, uploads, held, error));
    }
    if (query->yaml) TRY(marbler_scene_parse(scene, query->yaml, error));
    return spec_apply(&query->spec, scene, error);
}
