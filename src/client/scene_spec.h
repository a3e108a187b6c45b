/* A scene as a command line asks for it: a file or a built-in name, and then settings. */
#pragma once

#include <marbler/marbler.h>
#include <stdio.h>

enum { MAX_SETTINGS = 256, MAX_KEY = 64 };

typedef struct {
    char key[MAX_KEY];
    const char *value;
} Setting;

/* It starts as {0}, which is the default marble, and borrows its texts. */
typedef struct {
    const char *name;
    Setting settings[MAX_SETTINGS];
    int count;
} SceneSpec;

/* Adds a setting. The key ends at its first space or '='. */
marbler_status spec_add(SceneSpec *spec, const char *key, const char *value, marbler_error *error);

/* The same for "KEY=VALUE". */
marbler_status spec_add_setting(SceneSpec *spec, const char *setting, marbler_error *error);

/* Applies the settings alone. */
marbler_status spec_apply(const SceneSpec *spec, marbler_scene *scene, marbler_error *error);

/* Each of the next three makes a scene, which must be destroyed even after a failure. */

/* Loads a file or a built-in scene, or the default marble for NULL. */
marbler_status spec_load_named(const char *name, marbler_scene **scene, marbler_error *error);

/* Applies the settings to a copy of `loaded`. Copies share their decoded sounds, so a command that
 * needs many scenes loads one and derives the rest. */
marbler_status spec_derive(const SceneSpec *spec, const marbler_scene *loaded,
                           marbler_scene **scene, marbler_error *error);

/* Loads the spec's scene and applies its settings. */
marbler_status spec_load(const SceneSpec *spec, marbler_scene **scene, marbler_error *error);

/* Carries a hash on over the name and the settings. */
uint64_t spec_hash(uint64_t hash, const SceneSpec *spec);

/* Writes the start of the command that renders it. */
void spec_put_command(FILE *file, const char *program, const SceneSpec *spec);

/* A key's description, in any letter case, or NULL. */
const marbler_param *param_named(const char *key);

/* What follows "marbles.2.", or else all of the key. */
const char *key_within_item(const char *key);
