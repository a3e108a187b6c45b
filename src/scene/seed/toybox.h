/* The toy box: a marble's seed picks its kind, shape and colours. The seed picks only keys that the
 * scene leaves unset, and keyframes whose value is `seed`. A key set to its default is set. */
#pragma once

#include "scene/model/scene.h"

typedef struct {
    bool has[PARAM_COUNT];
} KeySet;

/* The keys that some seed would pick from a mix. For these it matters whether they were set. Those
 * of the bag include those of the swirls. */
KeySet pickable_keys(int mix);

/* The same for the widest mix that any of a scene's marbles has. */
KeySet pickable_keys_of(const marbler_scene *scene);

static inline bool is_toy(const marbler_scene *marble) {
    const MarbleParams *params = &marble->marble;
    return params->toybox &&
           (params->surface_model == MODEL_GLASS || params->toybox_mix == MIX_BAG);
}

/* Gives a number or a colour the value that the seed picked, wherever the scene leaves it open. */
marbler_status pick_value(marbler_scene *marble, const Param *param, Vec3 value,
                          marbler_error *error);

/* Gives the marble the fillings and the pose that its seed stands for. It allocates, and so can
 * fail, only if the marble has keyframes. */
marbler_status choose_toy(marbler_scene *marble, marbler_error *error);
