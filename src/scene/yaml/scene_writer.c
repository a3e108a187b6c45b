/* Writes a scene, or one key's value, as YAML that loads as the same scene. */
#include "scene/yaml/scene_yaml.h"

#include "base/memory_file.h"
#include "base/text.h"
#include "base/unicode.h"
#include "scene/model/light_list.h"
#include "scene/model/marble_list.h"
#include "scene/model/offers.h"
#include "scene/model/portrait.h"
#include "scene/seed/toybox.h"
#include "scene/values/value.h"

#include <string.h>

static void put_number(FILE *file, double number) {
    char digits[MAX_NAME];
    text_write_number(digits, number, false);
    fputs(digits, file);
}

static void put_spelt(FILE *file, const Param *param, const char *text) {
    if (param->type == MARBLER_TEXT || param->type == MARBLER_STOPS ||
        param->type == MARBLER_COLORS || *text == '#') {
        put_quoted(file, text);
    } else {
        fputs(text, file);
    }
}

static void put_vector(FILE *file, const char *before, const Param *param, Vec3 value) {
    Text text;
    value_spell_vector(&text, param, value);
    fputs(before, file);
    put_spelt(file, param, text.chars);
}

static void put_path(FILE *file, const marbler_scene *scene, const Param *param, const char *path,
                     const Wording *wording) {
    Path spelt;
    if (offered_name(scene, path)) {
        path = offered_name(scene, path);
    } else if (wording->respell && !scene_array(scene, path)) {
        spelt = wording->respell(wording->folder, path);
        path = spelt.chars;
    }
    for (const char *const *choice = param->choices; *choice; choice++) {
        if (!text_equals(path, *choice)) continue;
        fprintf(file, "./%s", path); /* or it would be taken for the keyword */
        return;
    }
    put_quoted(file, path);
}

static void put_name(FILE *file, const char *before, const Text *name) {
    if (!*name->chars) return;
    fputs(before, file);
    put_quoted(file, name->chars);
}

static void put_shaping(FILE *file, const TrackSource *sound) {
    const char *const befores[] = {", attack: ", ", release: ", ", band: [", ", "};
    const double numbers[] = {sound->attack, sound->release, sound->band[0], sound->band[1]};
    for (int i = 0; i < (sound->band[1] > 0 ? 4 : 2); i++) {
        fputs(befores[i], file);
        put_number(file, numbers[i]);
    }
    if (sound->band[1] > 0) fputc(']', file);
}

static void put_source(FILE *file, const marbler_scene *scene, const Param *param,
                       const TrackSource *csv, const Wording *wording) {
    fputs(csv->is_sound ? "{audio: " : "{csv: ", file);
    put_path(file, scene, param, csv->path.chars, wording);
    if (csv->is_sound) put_shaping(file, csv);
    put_name(file, ", column: ", &csv->column);
    put_name(file, ", time: ", &csv->time_column);
    if (csv->rate > 0) {
        fputs(", rate: ", file);
        put_number(file, csv->rate);
    }
    if (csv->is_mapped) {
        put_vector(file, ", from: ", param, csv->from);
        put_vector(file, ", to: ", param, csv->to);
    }
    fprintf(file, ", ease: %s}", EASE_NAMES[csv->ease]);
}

static void put_keyframes(FILE *file, const Param *param, const Track *track) {
    for (const Keyframe *keyframe = track->keyframes; keyframe < track->keyframes + track->count;
         keyframe++) {
        const bool is_plain = keyframe->ease == EASE_LINEAR;
        fputs(keyframe == track->keyframes ? "{" : ", ", file);
        put_number(file, keyframe->seconds);
        fputs(is_plain ? ": " : ": {value: ", file);
        if (keyframe->is_left_to_seed) {
            fputs("seed", file);
        } else {
            put_vector(file, "", param, keyframe->value);
        }
        if (!is_plain) fprintf(file, ", ease: %s}", EASE_NAMES[keyframe->ease]);
    }
    fputc('}', file);
}

static void put_list(FILE *file, const marbler_scene *scene, const Wording *wording,
                     bool is_one_line);

static void put_lights(FILE *file, const marbler_scene *scene, const Wording *wording,
                       bool is_one_line);

static void put_value(FILE *file, const marbler_scene *scene, int index, const Wording *wording) {
    const Param *param = scene_param(index);
    const Track *track = scene->tracks[index];
    Text text;
    value_spell(&text, param, scene);
    if (param->type == MARBLER_MARBLES) {
        put_list(file, scene, wording, scene->world.marbles == 0);
    } else if (param->type == MARBLER_LIGHTS) {
        put_lights(file, scene, wording, scene->world.lights == 0);
    } else if (track && *track->source.path.chars) {
        put_source(file, scene, param, &track->source, wording);
    } else if (track) {
        put_keyframes(file, param, track);
    } else if (scene_file(scene, param)) {
        put_path(file, scene, param, text.chars, wording);
    } else {
        put_spelt(file, param, text.chars);
    }
}

static void put_light(FILE *file, const marbler_scene *scene, int light, const Wording *wording) {
    const int first = first_key_of_light(light);
    for (int i = first; i < first + KEYS_OF_A_LIGHT; i++) {
        fprintf(file, "%s%s: ", i == first ? "{" : ", ", text_last_part(scene_param(i)->key));
        put_value(file, scene, i, wording);
    }
    fputc('}', file);
}

static void put_lights(FILE *file, const marbler_scene *scene, const Wording *wording,
                       bool is_one_line) {
    if (is_one_line) fputc('[', file);
    for (int i = 0; i < scene->world.lights; i++) {
        fputs(!is_one_line ? "\n  - " : i > 0 ? ", " : "", file);
        put_light(file, scene, i, wording);
    }
    if (is_one_line) fputc(']', file);
}

static bool differs(const marbler_scene *a, const marbler_scene *b, int index) {
    return a->tracks[index] != b->tracks[index] || !values_are_equal(scene_param(index), a, b);
}

/* Writes an item on one line. What the item takes from a file with `like` is written out, so
 * that a frame holds its whole scene. */
static void put_item(FILE *file, const marbler_scene *scene, int item, const Wording *wording) {
    const Override *like = override_find(scene->items[item], LIKE);
    marbler_scene marble, under;
    scene_of_item(&marble, scene, item);
    const KeySet pickable = pickable_keys(marble.marble.toybox_mix);
    scene_under_item(&under, scene, item);
    fputc('{', file);
    if (like) fprintf(file, "like: %s", marbler_built_in_text(like->text) ? like->text : "default");
    const char *comma = like ? ", " : "";
    for (int i = 0; i < PARAM_COUNT; i++) {
        const Param *param = scene_param(i);
        if (!marbler_param_is_of_a_marble(param) || !scene_uses(&marble, param)) continue;
        /* For an image's levels and the seed's keys, being set matters as much as the value. */
        const bool is_newly_set = (param->image_default || pickable.has[i]) &&
                                  marble.set_by[i] != UNSET && under.set_by[i] == UNSET;
        if (marble.set_by[i] != SET_IN_THIS_LAYER && !is_newly_set && !differs(&marble, &under, i))
            continue;
        fprintf(file, "%s%s: ", comma, param->key);
        put_value(file, &marble, i, wording);
        comma = ", ";
    }
    fputc('}', file);
}

static void put_list(FILE *file, const marbler_scene *scene, const Wording *wording,
                     bool is_one_line) {
    if (is_one_line) fputc('[', file);
    for (int i = 0; i < scene->world.marbles; i++) {
        fputs(!is_one_line ? "\n  - " : i > 0 ? ", " : "", file);
        put_item(file, scene, i, wording);
    }
    if (is_one_line) fputc(']', file);
}

/* Whether the seed of some marble may pick keys that the scene leaves unset. */
static bool leaves_keys_to_seed(const marbler_scene *scene) {
    for (int item = 0; item < scene->world.marbles; item++) {
        if (override_find(scene->items[item], PARAM_toybox) ||
            override_find(scene->items[item], PARAM_toybox_mix))
            return true;
    }
    return scene->marble.toybox || scene->world.scatter;
}

/* Loading a camera.fov or a camera.shift sets its fit to 0. So beside one of those, a fit needs a
 * line exactly when it is not 0. */
static void choose_fits(bool chosen[PARAM_COUNT], const marbler_scene *scene) {
    for (int i = 0; i < PARAM_COUNT; i++) {
        const Param *fit = portrait_fit_of(scene_param(i));
        if (fit && chosen[i])
            chosen[param_index(fit)] =
                scene->tracks[param_index(fit)] || value_fetch(fit, scene).x > 0;
    }
}

/* Decides which keys get a line. A key that a seed could pick is written if it was set, even to its
 * default, and is left out if the seed is to pick it. An image's levels and a catcher's mirror are
 * written whenever they were set. Any other key that is written switches its parents on, so they
 * need no line. */
static void choose_keys(bool chosen[PARAM_COUNT], const marbler_scene *scene, bool only_changes) {
    const KeySet pickable = pickable_keys_of(scene);
    const bool seed_picks = leaves_keys_to_seed(scene);
    for (int i = 0; i < PARAM_COUNT; i++) {
        const Param *param = scene_param(i), *parent = scene_parent(param);
        const bool is_for_image = param->image_default && !scene_has_on(scene, parent);
        const bool is_for_catcher = i == PARAM_floor_reflection && scene->world.floor_catcher;
        const bool is_needed = i == PARAM_version || is_for_image || is_for_catcher ||
                               (pickable.has[i] && scene->set_by[i] != UNSET);
        const bool is_listed = !only_changes && !(pickable.has[i] && seed_picks);
        const bool is_in_list = light_of_param(param) != NO_LIGHT; /* `lights` writes it */
        chosen[i] = !is_in_list && scene_uses(scene, param) && !scene_override(scene, param) &&
                    (is_needed || is_listed || !scene_has_default(scene, param));
        for (; chosen[i] && !is_for_image && parent; parent = scene_parent(parent))
            chosen[param_index(parent)] = false;
    }
    if (only_changes) choose_fits(chosen, scene);
}

static bool has_chosen_keys(const bool chosen[PARAM_COUNT], int parent) {
    for (int i = parent + 1; i < PARAM_COUNT; i++) {
        if (chosen[i]) return param_is_under(scene_param(i), scene_param(parent));
    }
    return false;
}

/* Opens the groups that the key before was not in, and writes the key's own name. */
static void put_key(FILE *file, const char *key, const char *before) {
    int indent = 0;
    const char *name = key;
    for (const char *dot = NULL; (dot = strchr(name, '.')); name = dot + 1, indent += 2) {
        if (strncmp(key, before, (size_t)(dot + 1 - key)) != 0)
            fprintf(file, "%*s%.*s:\n", indent, "", (int)(dot - name), name);
    }
    fprintf(file, "%*s%s: ", indent, "", name);
}

marbler_status scene_write(const marbler_scene *scene, const Wording *wording, char **yaml,
                           marbler_error *error) {
    bool chosen[PARAM_COUNT];
    choose_keys(chosen, scene, wording->only_changes);
    MemoryFile file;
    TRY(memory_file_open(&file, error));
    char key[MAX_NAME], before[MAX_NAME] = "";
    for (int i = 0; i < PARAM_COUNT; i++) {
        if (!chosen[i]) continue;
        stpcpy(stpcpy(key, scene_param(i)->key), has_chosen_keys(chosen, i) ? ".image" : "");
        put_key(file.stream, key, before);
        put_value(file.stream, scene, i, wording);
        fputc('\n', file.stream);
        stpcpy(before, key);
    }
    return memory_file_close(&file, yaml, error);
}

marbler_status marbler_scene_text(const marbler_scene *scene, bool only_changes, char **yaml,
                                  marbler_error *error) {
    NOT_NULL(error, scene, yaml);
    return scene_write(scene, &(Wording){.only_changes = only_changes}, yaml, error);
}

static marbler_status put_key_value(FILE *file, const marbler_scene *scene, const char *key,
                                    marbler_error *error) {
    int item = 0;
    const char *in_item = key_in_item(key, &item);
    if (in_item) TRY(check_item(scene, item, error));
    if (in_item && !*in_item) {
        put_item(file, scene, item, &(Wording){0});
        return MARBLER_OK;
    }
    if (in_item && text_equals(in_item, "like")) {
        const Override *like = override_find(scene->items[item], LIKE);
        fputs(like ? like->text : "", file);
        return MARBLER_OK;
    }
    marbler_scene holder;
    const Param *param = NULL;
    TRY(scene_find_key(&holder, &param, scene, key, error));
    if (param->type == MARBLER_MARBLES) {
        put_list(file, scene, &(Wording){0}, true);
    } else if (param->type == MARBLER_LIGHTS) {
        put_lights(file, scene, &(Wording){0}, true);
    } else if (scene_override(&holder, param)) {
        fputs(scene_override(&holder, param), file);
    } else if (holder.tracks[param_index(param)]) {
        put_value(file, &holder, param_index(param), &(Wording){0});
    } else if (scene_file(&holder, param) &&
               offered_name(scene, scene_file(&holder, param)->path.chars)) {
        fprintf(file, "./%s", offered_name(scene, scene_file(&holder, param)->path.chars));
    } else {
        Text text;
        value_spell(&text, param, &holder);
        fputs(text.chars, file);
    }
    return MARBLER_OK;
}

marbler_status marbler_scene_get(const marbler_scene *scene, const char *key, char **value,
                                 marbler_error *error) {
    NOT_NULL(error, scene, key, value);
    MemoryFile file;
    char *text = NULL;
    TRY(memory_file_open(&file, error));
    const marbler_status status = put_key_value(file.stream, scene, key, error);
    TRY(memory_file_close(&file, &text, error));
    if (status == MARBLER_OK) {
        *value = text;
    } else {
        free(text);
    }
    return status;
}
