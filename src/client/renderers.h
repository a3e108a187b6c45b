/* What the commands and the server do with renderers. */
#pragma once

#include "base/warnings.h"

#include <marbler/marbler.h>

/* Prints the renderer's warnings on the standard error, except those that are `printed` already. */
void print_warnings(const marbler_renderer *renderer, Warnings *printed);

/* Checks that a scene and its files can be loaded, by setting up a small renderer on the caller's
 * thread. It prints the scene's warnings. */
marbler_status try_scene(const marbler_scene *scene, marbler_error *error);

/* Makes a renderer that costs next to nothing until it is updated. */
marbler_status create_idle_renderer(marbler_renderer **renderer, const marbler_options *options,
                                    marbler_error *error);

/* Frees the assets of a renderer's last scene, by giving it the idle one. */
void make_renderer_idle(marbler_renderer *renderer);

marbler_status count_threads(int *threads, const marbler_options *options, marbler_error *error);

/* Whether many such pictures are quicker with one thread each than with all threads in turn. */
bool is_small_picture(const marbler_scene *scene);
