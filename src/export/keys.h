/* What becomes of each scene key in an export: it is a setting, is baked in, or is left out. */
#pragma once

#include "scene/model/scene.h"

#include <jansson.h>

/* Those that the module reads, nested as in a scene. NULL if memory runs out. */
json_t *settings_of(const marbler_scene *now);

/* Adds to the groups that are there, and releases `more`. False if either is NULL, or if memory
 * runs out. */
bool merge_settings(json_t *settings, json_t *more);

/* A sentence that lists the keys which are left out, or NULL if none is. */
marbler_status list_left_out(char **sentence, const marbler_scene *scene, marbler_error *error);
