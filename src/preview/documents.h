/* The JSON that the page reads. */
#pragma once

#include "client/reports.h"
#include "preview/query.h"

/* Every key and built-in scene, and the name of the served scene. */
json_t *catalogue_json(const SceneSpec *served);

/* Every key's value, for the marble that the query picks, and the list's items. With a frame, also
 * the values and the marbles' places at that time. NULL if memory runs out. */
json_t *state_json(const marbler_scene *scene, const Query *query);
