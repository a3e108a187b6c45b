#pragma once

#include "scene/scene.h"

/* Gives the cloud the colours that the scene's seed stands for. */
void choose_palette(marbler_scene *scene);
