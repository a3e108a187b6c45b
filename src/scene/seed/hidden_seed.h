/* Keeps a seed's text, which is often a name or an address, out of whatever stores a scene. A
 * marble depends only on its seed's 64-bit hash, so that hash can take the text's place: see
 * hash_text().
 */
#pragma once

#include "scene/model/scene.h"

/* The seed that an item of the list sets, or takes from a file that it is `like`. NULL if it has
 * the scene's seed or a built-in scene's. */
const char *own_seed_of_item(const marbler_scene *scene, int item);

/* Replaces the scene's seed, and each item's own, with its hash. Doing it twice changes nothing. */
marbler_status scene_hide_seeds(marbler_scene *scene, marbler_error *error);
