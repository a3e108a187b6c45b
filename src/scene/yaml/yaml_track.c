/* Reads a track from a YAML mapping: either keyframes, or the table or sound that will give
 * them. */
#include "scene/yaml/yaml_reader.h"

#include "base/error.h"
#include "base/text.h"
#include "scene/model/file_names.h"
#include "scene/model/portrait.h"
#include "scene/seed/toybox.h"
#include "scene/values/value.h"

#include <stdlib.h>

/* The most keyframes in a whole scene, so that any scene can be written out again within the
 * limit on a scene's size. */
enum { MAX_KEYFRAMES = 8000 };

#define MAX_SECONDS 1e7

typedef struct {
    Reader *reader;
    const Param *param;
    Track *track;
    bool shapes_sound; /* it has an attack, a release or a band */
    int ends;          /* how many of `from` and `to` there are */
    marbler_scene scratch;
} Draft;

#define REFUSE(draft, format, ...)                                                                 \
    BAD_INPUT((draft)->reader->error, "%s: " format, (draft)->param->key, __VA_ARGS__)

static const char *text_in(const yaml_node_t *node) {
    return node_text(node) ? node_text(node) : "";
}

static marbler_status read_value(Vec3 *value, Draft *draft, const yaml_node_t *node) {
    TRY(assign_node(&draft->scratch, draft->reader, draft->param, node));
    *value = value_fetch(draft->param, &draft->scratch);
    return text_equals(text_in(node), "auto") ? REFUSE(draft, "a keyframe cannot be %s", "auto")
                                              : MARBLER_OK;
}

/* The value `seed` is whatever the key would be if it were not set. */
static marbler_status read_keyframe_value(Keyframe *keyframe, Draft *draft,
                                          const yaml_node_t *node) {
    keyframe->is_left_to_seed =
        text_equals(text_in(node), "seed") && pickable_keys(MIX_BAG).has[param_index(draft->param)];
    if (!keyframe->is_left_to_seed) return read_value(&keyframe->value, draft, node);
    keyframe->value = scene_default_value(draft->param);
    return MARBLER_OK;
}

static marbler_status read_ease(Ease *ease, Draft *draft, const yaml_node_t *node) {
    for (int i = 0; i < EASE_COUNT; i++) {
        *ease = (Ease)i;
        if (text_equals(text_in(node), EASE_NAMES[i])) return MARBLER_OK;
    }
    return REFUSE(draft,
                  "expected an ease of linear, smooth, in, out, spring or step, got '%.100s'",
                  text_in(node));
}

static marbler_status read_name(Text *name, Draft *draft, const yaml_node_t *node) {
    const int length = snprintf(name->chars, MAX_TEXT, "%s", text_in(node));
    return length > 0 && length < MAX_TEXT
               ? MARBLER_OK
               : REFUSE(draft, "expected a name of 1 to %d bytes", MAX_TEXT - 1);
}

static marbler_status read_rate(double *rate, Draft *draft, const yaml_node_t *node) {
    const char *rest = text_read_number(text_in(node), rate);
    if (rest && !*rest && *rate >= 0.001 && *rate <= 1e6) return MARBLER_OK;
    return REFUSE(draft, "expected a rate from 0.001 to 1e6 rows a second, got '%.100s'",
                  text_in(node));
}

static marbler_status read_numbers(double *numbers, int count, const Param *kind, Draft *draft,
                                   const yaml_node_t *node) {
    Text list = {""};
    draft->shapes_sound = true;
    const char *text = node_spelt(draft->reader, kind, node, &list);
    if (text && parse_numbers(kind, text, numbers, count) &&
        (count == 1 || numbers[0] < numbers[1]))
        return MARBLER_OK;
    return REFUSE(draft, "expected %s, got '%.100s'", kind->accepts, text ? text : "");
}

static marbler_status read_keyframe(Keyframe *keyframe, Draft *draft, const yaml_node_t *node) {
    if (node_is_null(node))
        return REFUSE(draft,
                      "the keyframe at %g s has no value; write a decimal point, not a comma, and "
                      "put a # in quotes",
                      keyframe->seconds);
    if (node->type != YAML_MAPPING_NODE) return read_keyframe_value(keyframe, draft, node);
    bool has_value = false;
    const yaml_node_pair_t *first = node->data.mapping.pairs.start;
    for (const yaml_node_pair_t *pair = first; pair < node->data.mapping.pairs.top; pair++) {
        const char *name = NULL;
        TRY(enter_pair(draft->reader, &name, draft->param->key, first, pair));
        const yaml_node_t *part = node_at(draft->reader, pair->value);
        const bool is_value = text_equals(name, "value");
        if (!is_value && !text_equals(name, "ease"))
            return REFUSE(draft, "a keyframe has a value and an ease, but no '%.100s'", name);
        TRY(is_value ? read_keyframe_value(keyframe, draft, part)
                     : read_ease(&keyframe->ease, draft, part));
        has_value |= is_value;
    }
    return has_value ? MARBLER_OK
                     : REFUSE(draft, "the keyframe at %g s has no value", keyframe->seconds);
}

static marbler_status read_entry(Draft *draft, const char *name, const yaml_node_t *node) {
    Track *track = draft->track;
    TrackSource *csv = &track->source;
    if (text_equals(name, "ease")) return read_ease(&csv->ease, draft, node);
    if (text_equals(name, "csv") || text_equals(name, "audio")) {
        if (*csv->path.chars) return REFUSE(draft, "expected %s, not both", "a csv or an audio");
        csv->is_sound = text_equals(name, "audio");
        return read_name(&csv->path, draft, node);
    }
    static const Param LAG = {.type = MARBLER_REAL,
                              .max = 60,
                              .accepts = "an attack or release from 0 to 60 seconds"},
                       BAND = {.type = MARBLER_PAIR,
                               .max = 22000,
                               .accepts = "a band of [low, high], from 0 to 22000 Hz"};
    if (text_equals(name, "attack")) return read_numbers(&csv->attack, 1, &LAG, draft, node);
    if (text_equals(name, "release")) return read_numbers(&csv->release, 1, &LAG, draft, node);
    if (text_equals(name, "band")) return read_numbers(csv->band, 2, &BAND, draft, node);
    if (text_equals(name, "column")) return read_name(&csv->column, draft, node);
    if (text_equals(name, "time")) return read_name(&csv->time_column, draft, node);
    if (text_equals(name, "rate")) return read_rate(&csv->rate, draft, node);
    if (text_equals(name, "from") || text_equals(name, "to")) {
        draft->ends++;
        return read_value(text_equals(name, "to") ? &csv->to : &csv->from, draft, node);
    }
    Keyframe *keyframe = &track->keyframes[track->count++];
    const char *unit = text_read_number(name, &keyframe->seconds);
    if (!unit || (*unit && !text_equals(text_skip_spaces(unit), "s")) || keyframe->seconds < 0 ||
        keyframe->seconds > MAX_SECONDS) {
        return REFUSE(
            draft,
            "expected a keyframe's time from 0 to 1e7 seconds, or one of ease, csv, column, "
            "time, rate, from, to, audio, attack, release and band, got '%.100s'%s",
            name, unit && *unit == ',' ? "; write a decimal point, not a comma" : "");
    }
    keyframe->ease = (Ease)EASE_COUNT; /* stands for the track's ease, which may come later */
    return read_keyframe(keyframe, draft, node);
}

static int by_time(const void *a, const void *b) {
    const double gap = ((const Keyframe *)a)->seconds - ((const Keyframe *)b)->seconds;
    return (gap > 0) - (gap < 0);
}

/* JSON writers put whole numbers before the other names, so keyframes may come in any order. */
static marbler_status finish_keyframes(Draft *draft) {
    Track *track = draft->track;
    const TrackSource *csv = &track->source;
    if (draft->ends || *csv->column.chars || *csv->time_column.chars || csv->rate > 0)
        return REFUSE(draft, "column, time, rate, from and to need %s", "a csv");
    if (track->count == 0) return value_refuse(draft->param, "no keyframes", draft->reader->error);
    qsort(track->keyframes, (size_t)track->count, sizeof(Keyframe), by_time);
    for (Keyframe *keyframe = track->keyframes; keyframe < track->keyframes + track->count;
         keyframe++) {
        if (keyframe->ease == (Ease)EASE_COUNT) keyframe->ease = csv->ease;
        if (keyframe > track->keyframes && keyframe->seconds == keyframe[-1].seconds)
            return REFUSE(draft, "two keyframes are at %g s", keyframe->seconds);
    }
    return MARBLER_OK;
}

static marbler_status finish_csv(Draft *draft) {
    TrackSource *csv = &draft->track->source;
    const bool is_number =
        draft->param->type == MARBLER_WHOLE || draft->param->type == MARBLER_REAL;
    csv->is_mapped = draft->ends == 2;
    if (draft->track->count > 0)
        return REFUSE(draft, "expected %s, not both", "keyframes or a csv");
    if (draft->param->type == MARBLER_ROTATION)
        return REFUSE(draft, "a rotation cannot follow one column or a sound; %s",
                      "tracks.csv reads a table of rotations");
    if (csv->is_sound && (*csv->column.chars || *csv->time_column.chars || csv->rate > 0))
        return REFUSE(draft, "column, time and rate need %s", "a csv");
    if (csv->is_sound && !csv->is_mapped)
        return REFUSE(draft, "expected both %s: the values for silence and for the loudest sound",
                      "from and to");
    if (csv->rate > 0 && *csv->time_column.chars)
        return REFUSE(draft, "expected %s, not both", "a time or a rate");
    if (!csv->is_mapped && (draft->ends || !is_number))
        return REFUSE(draft, "expected both %s: the values for a cell of 0 and of 1",
                      "from and to");
    return resolve_path(&csv->path, draft->reader->scene, draft->reader->folder,
                        draft->reader->error);
}

static marbler_status read_track(Draft *draft, const yaml_node_t *mapping) {
    const size_t line = draft->reader->line;
    draft->track->source.attack = USUAL_ATTACK;
    draft->track->source.release = USUAL_RELEASE;
    const yaml_node_pair_t *first = mapping->data.mapping.pairs.start;
    for (const yaml_node_pair_t *pair = first; pair < mapping->data.mapping.pairs.top; pair++) {
        const char *name = NULL;
        TRY(enter_pair(draft->reader, &name, draft->param->key, first, pair));
        TRY(read_entry(draft, name, node_at(draft->reader, pair->value)));
    }
    draft->reader->line = line;
    if (draft->shapes_sound && !draft->track->source.is_sound)
        return REFUSE(draft, "attack, release and band need %s", "an audio");
    return *draft->track->source.path.chars ? finish_csv(draft) : finish_keyframes(draft);
}

static int keyframes_elsewhere(const marbler_scene *scene, const Param *param) {
    int count = 0;
    for (int i = 0; i < PARAM_COUNT; i++) {
        if (scene->tracks[i] && scene_param(i) != param) count += scene->tracks[i]->count;
    }
    return count;
}

marbler_status apply_track(Reader *reader, const Param *param, const yaml_node_t *mapping) {
    const int entries = (int)(mapping->data.mapping.pairs.top - mapping->data.mapping.pairs.start);
    Draft draft = {reader, param, .scratch = *reader->scene};
    if (keyframes_elsewhere(reader->scene, param) + entries > MAX_KEYFRAMES)
        return REFUSE(&draft, "a scene has at most %d keyframes; put more in a csv", MAX_KEYFRAMES);
    draft.track = calloc(1, track_size(entries));
    const marbler_status status =
        draft.track ? read_track(&draft, mapping) : NO_MEMORY(reader->error);
    if (status == MARBLER_OK) {
        scene_animate(reader->scene, param, draft.track);
        portrait_reset_fit(reader->scene, param);
    } else {
        free(draft.track);
    }
    return status;
}
