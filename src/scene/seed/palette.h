/* The colours that a seed picks: from all hues, or from those of the `palette` key. */
#pragma once

#include "scene/model/scene.h"

/* A colour of some hue, in turns. `strength` is its share of the most chroma that sRGB has for that
 * hue, and `peak` is its brightest channel. */
Color vivid(double hue, double strength, double peak);

/* The colour that comes at some rank when a seed shuffles a palette. Ranks past the last go round
 * again. */
Color shuffled_color(const Colors *palette, uint64_t seed, int rank);

/* A colour of the same hue. It is darker for a `lightness` from 0 to -1, which is black, and paler
 * from 0 to 1, which is white. */
Color shade_of(Color color, double lightness);

/* Gives the cloud the colours that the scene's seed stands for. */
void choose_palette(marbler_scene *scene);
