/* Packs a marble's differences from its scene into one block, and reads them back. */
#include "scene/model/compact_marble.h"

#include "base/error.h"
#include "scene/model/marble_list.h"

#include <string.h>

/* A marble's keys are sorted by `index`. */
struct OwnKey {
    int index;
    SetBy set_by;
    size_t line;
    const Track *track;
    const void *field;
};

static const size_t FIELD_BYTES[PARAM_COUNT] = {
#define PARAM(field, key, type, ...) sizeof(FIELD_##type),
#include "scene/model/params.def"
#undef PARAM
};

static const void *field_in(const marbler_scene *scene, int index) {
    return (const char *)scene + scene_param(index)->offset;
}

/* How many bytes at the start of a field hold its value. */
static size_t used_bytes(int index, const void *field) {
    const marbler_type type = scene_param(index)->type;
    if (type != MARBLER_TEXT && type != MARBLER_IMAGE) return FIELD_BYTES[index];
    const size_t text_start = type == MARBLER_IMAGE ? offsetof(Source, path) : 0;
    return text_start + strlen((const char *)field + text_start) + 1;
}

/* The room for a value in the block, which keeps the next value aligned. */
static size_t packed_bytes(int index, const void *field) {
    return (used_bytes(index, field) + sizeof(double) - 1) / sizeof(double) * sizeof(double);
}

/* A text is padded with zeros, because recipes that hold one are compared byte by byte. */
static void copy_field(void *to, int index, const void *field) {
    if (scene_param(index)->type == MARBLER_TEXT) memset(to, 0, sizeof(Text));
    memcpy(to, field, used_bytes(index, field));
}

/* A listed marble is a new layer over its scene, as in scene_of_item(). */
static SetBy shared_set_by(const CompactMarble *marble, int index) {
    const SetBy set_by = marble->scene->set_by[index];
    return marble->item != UNLISTED && set_by == SET_IN_THIS_LAYER ? SET_EARLIER : set_by;
}

static bool is_own(const CompactMarble *marble, const marbler_scene *whole, int index) {
    const marbler_scene *scene = marble->scene;
    const void *field = field_in(whole, index);
    return marbler_param_is_of_a_marble(scene_param(index)) &&
           (whole->tracks[index] != scene->tracks[index] ||
            whole->set_by[index] != shared_set_by(marble, index) ||
            whole->lines[index] != scene->lines[index] ||
            memcmp(field, field_in(scene, index), used_bytes(index, field)) != 0);
}

marbler_status marble_compact(CompactMarble *marble, const marbler_scene *whole,
                              marbler_error *error) {
    int own[PARAM_COUNT], count = 0;
    size_t bytes = 0;
    for (int i = 0; i < PARAM_COUNT; i++) {
        if (!is_own(marble, whole, i)) continue;
        own[count++] = i;
        bytes += sizeof(OwnKey) + packed_bytes(i, field_in(whole, i));
    }
    marble_free(marble);
    if (count == 0) return MARBLER_OK;
    marble->keys = calloc(1, bytes);
    if (!marble->keys) return NO_MEMORY(error);
    marble->key_count = count;

    char *room = (char *)(marble->keys + count);
    for (int k = 0; k < count; k++) {
        const int i = own[k];
        const void *field = field_in(whole, i);
        marble->keys[k] = (OwnKey){i, whole->set_by[i], whole->lines[i], whole->tracks[i], room};
        memcpy(room, field, used_bytes(i, field));
        room += packed_bytes(i, field);
    }
    return MARBLER_OK;
}

void marble_expand(marbler_scene *whole, const CompactMarble *marble) {
    *whole = *marble->scene;
    if (marble->item != UNLISTED) scene_begin_item(whole, marble->item);
    for (int k = 0; k < marble->key_count; k++) {
        const OwnKey *key = &marble->keys[k];
        copy_field((char *)whole + scene_param(key->index)->offset, key->index, key->field);
        whole->tracks[key->index] = key->track;
        whole->set_by[key->index] = key->set_by;
        whole->lines[key->index] = key->line;
    }
}

void marble_free(CompactMarble *marble) {
    free(marble->keys);
    marble->keys = NULL;
    marble->key_count = 0;
}

static int by_index(const void *index, const void *key) {
    return *(const int *)index - ((const OwnKey *)key)->index;
}

static const OwnKey *own_key(const CompactMarble *marble, int index) {
    return marble->keys
               ? bsearch(&index, marble->keys, (size_t)marble->key_count, sizeof(OwnKey), by_index)
               : NULL;
}

const Track *marble_track(const CompactMarble *marble, ParamIndex index) {
    const OwnKey *key = own_key(marble, index);
    return key ? key->track : marble->scene->tracks[index];
}

const void *marble_field(const CompactMarble *marble, ParamIndex index) {
    const OwnKey *key = own_key(marble, index);
    return key ? key->field : field_in(marble->scene, index);
}

void marble_fields(MarbleParams *params, const CompactMarble *marble) {
    for (int i = 0; i < PARAM_COUNT; i++) {
        const Param *param = scene_param(i);
        if (marbler_param_is_of_a_marble(param))
            copy_field((char *)params + (param->offset - offsetof(marbler_scene, marble)), i,
                       marble_field(marble, (ParamIndex)i));
    }
}
