/* Reads the `lights` list. Each item sets the keys of one lamp. */
#include "scene/yaml/yaml_reader.h"

#include "base/error.h"
#include "scene/model/light_list.h"

#include <stdio.h>

marbler_status check_lights_unset(const Reader *reader) {
    for (int i = first_key_of_light(0); i < first_key_of_light(MAX_LIGHTS); i++) {
        if (reader->lines_set[i])
            return BAD_INPUT(
                reader->error,
                "lights: this list would replace %s, which was set on line %zu; put the list first",
                scene_param(i)->key, reader->lines_set[i]);
    }
    return MARBLER_OK;
}

marbler_status apply_lights(Reader *reader, const yaml_node_t *sequence) {
    const Param *list = scene_param(PARAM_lights);
    TRY(scene_assign(reader->scene, list, "[]", "", reader->error));
    TRY(log_setting(reader, list)); /* which refuses lamps in a listed marble */
    const yaml_node_item_t *first = sequence->data.sequence.items.start;
    for (int i = 0; i < sequence->data.sequence.items.top - first; i++) {
        const yaml_node_t *lamp = node_at(reader, first[i]);
        char key[MAX_NAME];
        snprintf(key, sizeof key, "%s.%d", list->key, i);
        reader->line = node_line(lamp);
        TRY(apply_node(reader, key, lamp));
    }
    return MARBLER_OK;
}
