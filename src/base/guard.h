/* The guard that every output passes before it is written, so that no file of the user's is lost.
 * docs/commands.md gives its rules, under "What is replaced":
 *
 *   - No output replaces a file that the run reads, by whatever path or link it is reached.
 *   - A name that the user gave replaces any other file, as it does for a compiler.
 *   - A name that Marbler chose replaces only a file that Marbler wrote.
 *
 * For a command that fills a whole folder, base/output_folder.h keeps track of what it wrote. */
#pragma once

#include <jansson.h>
#include <marbler/marbler.h>

/* Starts as {0}. A failure to note an input is kept, and every later check then fails. */
typedef struct {
    json_t *inputs; /* from a file's device and inode to its role in the run */
    bool lacked_memory;
} Guard;

void guard_free(Guard *guard);

/* Tells a Guard that the run reads `path`, which may be NULL. `role` completes the sentence "the
 * output would replace...". It is a marbler_input_fn, for marbler_scene_list_inputs(). */
void guard_add_input(const char *path, const char *role, void *guard);
bool guard_has_input(const Guard *guard, const char *path);

/* Checks an output whose name the user gave. */
marbler_status guard_check_named(const Guard *guard, const char *output, marbler_error *error);

/* The same for a run whose inputs are a plain list, all in one role. */
marbler_status guard_check_against(const char *const *inputs, int count, const char *role,
                                   const char *output, marbler_error *error);

/* Checks an output whose name Marbler chose. `is_ours` says whether Marbler wrote the file that has
 * that name now, if there is one. */
marbler_status guard_check_chosen(const Guard *guard, const char *output, bool is_ours,
                                  marbler_error *error);

/* Saves text that is there for the user to edit, and so replaces nothing at all. */
marbler_status guard_save_new(const char *output, const char *text, marbler_error *error);
