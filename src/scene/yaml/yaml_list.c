/* Reads the `marbles` list. Each key of an item is set in a scratch scene, which checks it, and
 * is then added to the item's log of overrides. */
#include "scene/yaml/yaml_reader.h"

#include "base/error.h"
#include "scene/model/marble_list.h"
#include "scene/model/offers.h"
#include "scene/values/value.h"

static marbler_status spend(Reader *reader, size_t bytes) {
    if (bytes > *reader->room)
        return BAD_INPUT(reader->error,
                         "the list's keys and keyframes are past the limit of %d MiB",
                         LIST_BYTES >> 20);
    *reader->room -= bytes;
    return MARBLER_OK;
}

marbler_status log_setting(Reader *reader, const Param *param) {
    if (!reader->log) return MARBLER_OK;
    const Track *track = reader->scene->tracks[param_index(param)];
    Text text;
    value_spell(&text, param, reader->scene);
    TRY(spend(reader, sizeof(Override) + (track ? track_size(track->count) : strlen(text.chars))));
    if (!marbler_param_is_of_a_marble(param))
        return BAD_INPUT(reader->error, "%s is a key of the whole scene, not of one marble",
                         param->key);
    const Override model = {.param = param_index(param),
                            .line = reader->is_file && !reader->source->namer ? reader->line : 0,
                            .track = track};
    return override_add(reader->log, reader->scene, &model, text.chars, reader->error);
}

/* Logs the marble's keys that another scene sets, for an item that is `like` that scene. */
static marbler_status inherit(const Override **log, Reader *reader, const marbler_scene *other) {
    if (other->world.marbles > 0)
        return BAD_INPUT(reader->error, "it has a list of marbles, and must have only one");
    for (const Override *each = other->parents; each; each = each->earlier)
        TRY(scene_note_parent(reader->scene, each->text, reader->error));
    Reader logger = *reader;
    logger.log = log;
    logger.is_file = false;
    for (int i = 0; i < PARAM_COUNT; i++) {
        const Param *param = scene_param(i);
        const Track *track = other->tracks[i];
        if (!marbler_param_is_of_a_marble(param) || other->set_by[i] == UNSET ||
            !scene_uses(other, param))
            continue;
        Text text;
        value_spell(&text, param, other);
        TRY(scene_assign(reader->scene, param, text.chars, NULL, reader->error));
        Track *copy = track ? track_copy(track) : NULL;
        if (track && !copy) return NO_MEMORY(reader->error);
        if (track) scene_animate(reader->scene, param, copy);
        TRY(log_setting(&logger, param));
    }
    return MARBLER_OK;
}

marbler_status apply_like(Reader *reader, const char *name, const char *yaml) {
    marbler_scene *other = NULL;
    Override model = {.param = LIKE};
    marbler_status status = scene_create_beside(&other, reader->scene, reader->error);
    if (status == MARBLER_OK)
        status = yaml ? marbler_scene_parse(other, yaml, reader->error)
                      : scene_extend(other, name, reader->source, reader->error);
    if (status == MARBLER_OK) status = inherit(&model.inherited, reader, other);
    marbler_scene_destroy(other);
    if (status == MARBLER_OK)
        return override_add(reader->log, reader->scene, &model, name, reader->error);
    error_prefix(reader->error, "like: ");
    return status;
}

static marbler_status apply_text(Reader *reader, const char *key, const char *text) {
    if (text_equals(key, "like")) return apply_like(reader, text, NULL);
    const Param *param = param_find(scene_params(), key);
    if (param->type != MARBLER_MARBLES)
        TRY(scene_assign(reader->scene, param, text, "", reader->error));
    return log_setting(reader, param);
}

marbler_status apply_to_item(Reader *reader, int item, const char *key, const yaml_node_t *node,
                             const char *text) {
    marbler_scene *scene = reader->scene;
    if (reader->log) return BAD_INPUT(reader->error, "a marble cannot hold a list of marbles");
    TRY(keep_plain_marble(scene, reader->error));
    if (item == scene->world.marbles) {
        if (item == MAX_MARBLES)
            return BAD_INPUT(reader->error, "marbles: a scene has at most %d", MAX_MARBLES);
        scene->items[scene->world.marbles++] = NULL;
    }
    TRY(check_item(scene, item, reader->error));

    marbler_scene scratch = *scene;
    Reader inner = *reader;
    inner.scene = &scratch;
    inner.log = &scene->items[item];
    memset(inner.lines_set, 0, sizeof inner.lines_set);
    const marbler_status status = !node                         ? apply_text(&inner, key, text)
                                  : !*key && node_is_null(node) ? MARBLER_OK
                                                                : apply_node(&inner, key, node);
    scene->owned = scratch.owned;
    scene->parents = scratch.parents;
    reader->line = inner.line;
    if (status != MARBLER_OK) error_prefix(reader->error, "marbles.%d: ", item);
    return status;
}

marbler_status apply_list(Reader *reader, const yaml_node_t *sequence) {
    const yaml_node_item_t *first = sequence->data.sequence.items.start;
    const ptrdiff_t count = sequence->data.sequence.items.top - first;
    if (count > MAX_MARBLES)
        return BAD_INPUT(reader->error, "marbles: a scene has at most %d, not %td", MAX_MARBLES,
                         count);
    reader->scene->world.marbles = 0;
    for (int i = 0; i < count; i++) {
        reader->line = node_line(node_at(reader, first[i]));
        TRY(apply_to_item(reader, i, "", node_at(reader, first[i]), NULL));
    }
    return MARBLER_OK;
}
