/* Makes a scene from a name and a list of settings, and prints the command that does the same. */
#include "client/scene_spec.h"

#include "base/error.h"
#include "base/hash.h"
#include "client/escape.h"

#include <strings.h>

marbler_status spec_add(SceneSpec *spec, const char *key, const char *value, marbler_error *error) {
    if (spec->count == MAX_SETTINGS)
        return BAD_INPUT(error, "there are at most %d settings", MAX_SETTINGS);
    Setting *setting = &spec->settings[spec->count++];
    snprintf(setting->key, MAX_KEY, "%.*s", (int)strcspn(key, " ="), key);
    setting->value = value;
    return MARBLER_OK;
}

marbler_status spec_add_setting(SceneSpec *spec, const char *setting, marbler_error *error) {
    const char *equals = strchr(setting, '=');
    return equals ? spec_add(spec, setting, equals + 1, error)
                  : BAD_INPUT(error, "expected KEY=VALUE, not '%s'", setting);
}

marbler_status spec_apply(const SceneSpec *spec, marbler_scene *scene, marbler_error *error) {
    const char *keys[MAX_SETTINGS] = {0}, *values[MAX_SETTINGS] = {0};
    for (int i = 0; i < spec->count; i++) {
        keys[i] = spec->settings[i].key;
        values[i] = spec->settings[i].value;
    }
    return marbler_scene_set_all(scene, keys, values, (size_t)spec->count, error);
}

marbler_status spec_load_named(const char *name, marbler_scene **scene, marbler_error *error) {
    TRY(marbler_scene_create(scene, error));
    return name ? marbler_scene_load(*scene, name, error) : MARBLER_OK;
}

marbler_status spec_derive(const SceneSpec *spec, const marbler_scene *loaded,
                           marbler_scene **scene, marbler_error *error) {
    TRY(marbler_scene_copy(loaded, scene, error));
    return spec_apply(spec, *scene, error);
}

marbler_status spec_load(const SceneSpec *spec, marbler_scene **scene, marbler_error *error) {
    TRY(spec_load_named(spec->name, scene, error));
    return spec_apply(spec, *scene, error);
}

uint64_t spec_hash(uint64_t hash, const SceneSpec *spec) {
    hash = hash_mix(hash) ^ hash_text(spec->name ? spec->name : "");
    for (const Setting *each = spec->settings; each < spec->settings + spec->count; each++) {
        hash = hash_mix(hash) ^ hash_text(each->key);
        hash = hash_mix(hash) ^ hash_text(each->value ? each->value : "");
    }
    return hash;
}

void spec_put_command(FILE *file, const char *program, const SceneSpec *spec) {
    put_shell(file, program);
    fputs(" render", file);
    if (spec->name) {
        fputs(*spec->name == '-' ? " ./" : " ", file);
        put_shell(file, spec->name);
    }
    for (int i = 0; i < spec->count; i++)
        put_setting(file, spec->settings[i].key, spec->settings[i].value);
}

const char *key_within_item(const char *key) {
    int length = 0;
    if (strncasecmp(key, "marbles.", strlen("marbles.")) == 0)
        (void)!sscanf(key, "%*[^.].%*[0-9].%n", &length);
    return key + length;
}

const marbler_param *param_named(const char *key) {
    key = key_within_item(key);
    const marbler_param *param = NULL;
    for (size_t i = 0; (param = marbler_param_at(i)) && strcasecmp(param->key, key) != 0;) i++;
    return param;
}
