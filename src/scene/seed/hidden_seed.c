/* Replaces the text of seeds with their hashes. */
#include "scene/seed/hidden_seed.h"

#include "base/error.h"
#include "base/hash.h"
#include "scene/model/marble_list.h"

#include <inttypes.h>
#include <stdio.h>

static Text hidden(const char *seed) {
    Text text = {""};
    snprintf(text.chars, sizeof text.chars, HIDDEN_SEED_PREFIX "%0*" PRIx64, HIDDEN_SEED_DIGITS,
             hash_text(seed));
    return text;
}

const char *own_seed_of_item(const marbler_scene *scene, int item) {
    const Override *seed = override_find(scene->items[item], PARAM_seed),
                   *like = override_find(scene->items[item], LIKE);
    if (!seed && like && !marbler_built_in_text(like->text))
        seed = override_find(like->inherited, PARAM_seed);
    return seed ? seed->text : NULL;
}

marbler_status scene_hide_seeds(marbler_scene *scene, marbler_error *error) {
    scene->marble.seed = hidden(scene->marble.seed.chars);
    for (int item = 0; item < scene->world.marbles; item++) {
        const char *own = own_seed_of_item(scene, item);
        if (!own) continue;
        const Text seed = hidden(own);
        TRY(override_add(&scene->items[item], scene, &(Override){.param = PARAM_seed}, seed.chars,
                         error));
    }
    return MARBLER_OK;
}
