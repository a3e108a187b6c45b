/* Scenes that the library and the plain reference both understand. */
#pragma once

#include "reference.h"

/* Gives a model wavy maps, and saves them. */
Model with_maps(Model model);

/* The settings for a model's camera, maps and march, and then `more`. */
const char *settings_of(const Model *model, const char *more);
