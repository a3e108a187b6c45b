#include "scene/yaml_reader.h"

#include "base/error.h"
#include "scene/marble_list.h"
#include "scene/value.h"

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
        return reader->is_likeness
                   ? MARBLER_OK
                   : BAD_INPUT(reader->error, "%s is a key of the whole scene, not of one marble",
                               param->key);
    const Override model = {.param = param_index(param),
                            .line = reader->is_file && !reader->is_likeness ? reader->line : 0,
                            .track = track};
    return override_add(reader->log, reader->scene, &model, text.chars, reader->error);
}

static marbler_status read_likeness(const Override **log, Reader *reader, const char *path,
                                    const char *text, size_t length) {
    const Path folder = path_folder(path);
    Reader other = {
        reader->scene, .folder = folder.chars, .is_file = true,     .error = reader->error,
        .log = log,    .is_likeness = true,    .room = reader->room};
    TRY(spend(reader, length));
    marbler_status status = document_parse(&other.document, text, length, &other.line, other.error);
    if (status == MARBLER_OK) {
        status = apply_node(&other, "", yaml_document_get_root_node(&other.document));
        yaml_document_delete(&other.document);
    }
    if (status != MARBLER_OK) error_prefix(other.error, "%s:%zu: ", path, other.line);
    return status;
}

/* A built-in name comes before a file, as an image's keyword does. */
marbler_status apply_like(Reader *reader, const char *name) {
    if (!name || !*name || strlen(name) >= MAX_TEXT)
        return BAD_INPUT(reader->error, "like: expected a built-in scene or a scene's file");
    const char *built_in = marbler_built_in_text(name);
    Text path;
    stpcpy(path.chars, name);
    if (!built_in) TRY(resolve_path(&path, reader->folder, reader->error));
    if (!built_in && file_stamp(path.chars) == 0)
        return BAD_INPUT(reader->error, "like: '%.300s' is neither a file nor a built-in scene%s",
                         path.chars, did_you_mean(name, built_in_nearest(name).name).chars);

    Override model = {.param = LIKE};
    char *text = NULL;
    size_t length = built_in ? strlen(built_in) : 0;
    marbler_status status =
        built_in ? MARBLER_OK : scene_read_file(path.chars, &text, &length, reader->error);
    if (status == MARBLER_OK)
        status =
            read_likeness(&model.inherited, reader, path.chars, text ? text : built_in, length);
    free(text);
    if (status == MARBLER_OK)
        return override_add(reader->log, reader->scene, &model, path.chars, reader->error);
    error_prefix(reader->error, "like: ");
    return status;
}

static marbler_status apply_text(Reader *reader, const char *key, const char *text) {
    if (text_equals(key, "like")) return apply_like(reader, text);
    const Param *param = param_find(scene_params(), key);
    if (param->type != MARBLER_MARBLES)
        TRY(scene_assign(reader->scene, param, text, "", reader->error));
    return log_setting(reader, param);
}

static marbler_status refuse_nesting(const Reader *reader) {
    return BAD_INPUT(reader->error, reader->is_likeness
                                        ? "it has a list of marbles, and must have only one"
                                        : "a marble cannot hold a list of marbles");
}

marbler_status apply_to_item(Reader *reader, int item, const char *key, const yaml_node_t *node,
                             const char *text) {
    marbler_scene *scene = reader->scene;
    if (reader->log) return refuse_nesting(reader);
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
