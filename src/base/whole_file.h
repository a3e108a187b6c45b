/* Files that appear under their names only when they are whole. */
#pragma once

#include "base/path.h"

#include <marbler/marbler.h>
#include <stdio.h>

typedef struct {
    FILE *stream;
    char *buffer;
    const char *path; /* borrowed */
    char temporary[PATH_MAX];
} WholeFile;

/* Fills those of descriptors 0 to 2 that are closed, so that nothing printed lands in a file that
 * is opened later. Writing to them still fails. */
void reserve_standard_descriptors(void);

/* Makes the folders that lead to a file, and checks that it can be written there. */
marbler_status prepare_folder_of(const char *path, marbler_error *error);

marbler_status whole_file_open(WholeFile *file, const char *path, marbler_error *error);

/* Gives the file its name if every write worked and `status` is MARBLER_OK. Otherwise it removes
 * the file, and returns the failure. */
marbler_status whole_file_close(WholeFile *file, marbler_status status, marbler_error *error);

/* Opens, writes and closes, for bytes that are at hand. */
marbler_status save_whole(const char *path, const void *bytes, size_t size, marbler_error *error);

/* Removes the temporary files that a killed process left in a folder. `is_mine` is asked about each
 * one's final name, since another process may be writing the others. */
void remove_temporaries(const char *folder, bool (*is_mine)(const char *name, const void *owner),
                        const void *owner);
