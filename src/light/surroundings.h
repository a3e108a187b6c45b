/* What an environment gives to any surface, however rough. */
#pragma once

#include "image/map.h"
#include "light/key_light.h"
#include "light/prefilter.h"
#include "scene/param.h"

/* What was not asked for is empty. */
typedef struct {
    Image panorama;
    Map diffuse; /* irradiance / pi, by the normal */
    Map scenery; /* unblurred */
    KeyLight key;
} Surroundings;

typedef struct {
    const Source *source;
    bool wants_diffuse, wants_key;
    int scenery_width; /* the most that the picture can show, or 0 if it shows none */
} SurroundingsRecipe;

/* Free them even after a failure. */
marbler_status surroundings_create(Surroundings *surroundings, const SurroundingsRecipe *recipe,
                                   Isa isa, marbler_error *error);
void surroundings_free(Surroundings *surroundings);

/* Makes a map of the light as a lobe sees it. */
marbler_status surroundings_blur(Map *map, const Surroundings *surroundings, Lobe lobe,
                                 bool has_levels, Isa isa, marbler_error *error);
