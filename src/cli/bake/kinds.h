/* The things that `marbler bake` can save. Each takes the command's arguments. */
#pragma once

#include "cli/flags.h"

extern const char BAKE_HELP[];

int command_bake_map(int argc, char **argv);
int command_bake_noise(int argc, char **argv);
int command_bake_light(int argc, char **argv);
int command_bake_tracks(int argc, char **argv);

/* Refuses a missing output, or more than `arguments` words that are not flags. The kind's name
 * counts as one. */
marbler_status check_baking(const char *output, int argc, char **argv, int arguments,
                            marbler_error *error);

/* Prints the output's name if it was saved, and passes the status on. */
marbler_status announce_baked(marbler_status status, const char *output);
