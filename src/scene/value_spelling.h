/* Values to text: the way back from value_parse(), to the last bit. */
#pragma once

#include "scene/scene.h"

#include <stdint.h>

void value_spell(Text *text, const Param *param, const void *fields);

/* The same for a value of a parameter that can be blended. */
void value_spell_vector(Text *text, const Param *param, Vec3 value);

/* Stands for the values of the keys that start with one of the words of `prefixes`. */
uint64_t scene_hash(const marbler_scene *scene, const char *prefixes);
