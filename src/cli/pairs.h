/* Compares two images, or matches those of two folders by name and compares each pair. */
#pragma once

#include <limits.h>
#include <marbler/marbler.h>

typedef struct {
    char name[NAME_MAX + 1];
    const char *only_in; /* the folder, if the image has no partner */
    marbler_difference difference;
} Pair;

typedef struct {
    Pair *items; /* in order of name */
    int count;
    bool are_folders;
} Pairs;

/* `heat` is where heat maps go, or NULL. Free the pairs even after a failure. */
marbler_status pairs_compare(Pairs *pairs, const char *a, const char *b, const char *heat,
                             marbler_error *error);
void pairs_free(Pairs *pairs);
