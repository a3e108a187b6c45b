/* Reads a list of decals. Its first item sets the keys of `decal`, and the next those of `decal.1`
 * and `decal.2`. */
#include "scene/yaml/yaml_reader.h"

#include "base/error.h"

marbler_status apply_decals(Reader *reader, const yaml_node_t *sequence) {
    static const ParamIndex SWITCHES[MAX_DECALS] = {PARAM_decal, PARAM_decal_1, PARAM_decal_2};
    const yaml_node_item_t *first = sequence->data.sequence.items.start;
    const ptrdiff_t count = sequence->data.sequence.items.top - first;
    if (count > MAX_DECALS)
        return BAD_INPUT(reader->error, "decal: a marble has at most %d decals", MAX_DECALS);
    /* The last comes first, since setting a later decal's switch turns the first one on. */
    for (int i = MAX_DECALS; i-- > 0;) {
        const Param *own = scene_param((int)SWITCHES[i]);
        if (i >= count) {
            TRY(scene_assign(reader->scene, own, "false", "", reader->error));
            TRY(log_setting(reader, own));
            continue;
        }
        const yaml_node_t *item = node_at(reader, first[i]);
        reader->line = node_line(item);
        if (item->type != YAML_MAPPING_NODE)
            return BAD_INPUT(reader->error, "decal: each item is a mapping, such as {text: A}");
        TRY(apply_node(reader, own->key, item));
    }
    return MARBLER_OK;
}
