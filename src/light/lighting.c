#include "light/lighting.h"

#include "base/error.h"

#include <stdlib.h>

marbler_status gloss_create(Gloss *gloss, const Surroundings *surroundings,
                            const GlossRecipe *recipe, Isa isa, marbler_error *error) {
    TRY(surroundings_blur(&gloss->reflection, surroundings, recipe->reflection, recipe->is_glass,
                          isa, error));
    if (recipe->is_glass)
        return surroundings_blur(&gloss->refraction, surroundings, recipe->refraction, true, isa,
                                 error);
    gloss->reflectance = calloc(1, sizeof *gloss->reflectance);
    if (!gloss->reflectance) return NO_MEMORY(error);
    reflectance_integrate(gloss->reflectance, recipe->reflection.alpha);
    return MARBLER_OK;
}

void gloss_free(Gloss *gloss) {
    map_free(&gloss->reflection);
    map_free(&gloss->refraction);
    free(gloss->reflectance);
}

Lighting lighting_of(const Surroundings *surroundings, const Gloss *gloss, double brightness) {
    Lighting lighting = {.reflection = gloss->reflection,
                         .refraction = gloss->refraction,
                         .diffuse = surroundings->diffuse,
                         .scenery = surroundings->scenery,
                         .reflectance = gloss->reflectance,
                         .key = surroundings->key};
    Map *const maps[] = {&lighting.reflection, &lighting.refraction, &lighting.diffuse,
                         &lighting.scenery};
    for (size_t i = 0; i < sizeof maps / sizeof(Map *); i++) maps[i]->unit *= (float)brightness;
    lighting.key.direct = color_scale(lighting.key.direct, brightness);
    lighting.key.ambient = color_scale(lighting.key.ambient, brightness);
    return lighting;
}
