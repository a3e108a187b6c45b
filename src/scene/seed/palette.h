/* The colours that a seed picks. */
#pragma once

#include "scene/model/scene.h"

/* A colour of some hue, in turns. `strength` is its share of the most chroma that sRGB has for that
 * hue, and `peak` is its brightest channel. */
Color vivid(double hue, double strength, double peak);

/* Gives the cloud the colours that the scene's seed stands for. */
void choose_palette(marbler_scene *scene);
