#include "client/recipe.h"

#include "client/escape.h"
#include "client/failure.h"

#include <strings.h>

marbler_status recipe_add(Recipe *recipe, const char *key, const char *value,
                          marbler_error *error) {
    if (recipe->count == MAX_SETTINGS)
        return refuse(error, "there are at most %d settings", MAX_SETTINGS);
    Setting *setting = &recipe->settings[recipe->count++];
    snprintf(setting->key, MAX_KEY, "%.*s", (int)strcspn(key, " ="), key);
    setting->value = value;
    return MARBLER_OK;
}

marbler_status recipe_add_setting(Recipe *recipe, const char *setting, marbler_error *error) {
    const char *equals = strchr(setting, '=');
    return equals ? recipe_add(recipe, setting, equals + 1, error)
                  : refuse(error, "expected KEY=VALUE, not '%s'", setting);
}

marbler_status recipe_apply(const Recipe *recipe, marbler_scene *scene, marbler_error *error) {
    for (const Setting *setting = recipe->settings; setting < recipe->settings + recipe->count;
         setting++)
        TRY(marbler_scene_set(scene, setting->key, setting->value, error));
    return MARBLER_OK;
}

marbler_status recipe_cook(const Recipe *recipe, marbler_scene **scene, marbler_error *error) {
    TRY(marbler_scene_create(scene, error));
    if (recipe->name) TRY(marbler_scene_load(*scene, recipe->name, error));
    return recipe_apply(recipe, *scene, error);
}

void recipe_put_command(FILE *file, const Recipe *recipe) {
    fputs("marbler render", file);
    if (recipe->name) {
        fputs(*recipe->name == '-' ? " ./" : " ", file);
        put_shell(file, recipe->name);
    }
    for (int i = 0; i < recipe->count; i++)
        put_setting(file, recipe->settings[i].key, recipe->settings[i].value);
}

const marbler_param *param_named(const char *key) {
    const marbler_param *param = NULL;
    for (size_t i = 0; (param = marbler_param_at(i)) && strcasecmp(param->key, key) != 0;) i++;
    return param;
}
