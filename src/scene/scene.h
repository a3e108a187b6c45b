#pragma once

#include "scene/param.h"

enum { BACKGROUND_GRADIENT, BACKGROUND_COLOR, BACKGROUND_ENVIRONMENT, BACKGROUND_TRANSPARENT };
enum { TONEMAP_ACES, TONEMAP_NONE };
enum { BIT_DEPTH_8, BIT_DEPTH_16 };

/* Plain data: a copy is a scene of its own. */
struct marbler_scene {
#define PARAM(field, key, type, initial, meaning) FIELD_##type field;
#include "scene/params.def"
#undef PARAM
};

ParamTable scene_params(void);

/* Sets one parameter from text, and checks what its type alone cannot. A relative path is taken
 * from `folder`, which is empty or ends in a slash. */
marbler_status scene_assign(marbler_scene *scene, const Param *param, const char *text,
                            const char *folder, marbler_error *error);

int scene_frame_count(const marbler_scene *scene);
