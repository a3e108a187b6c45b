/* Turns a saved frame's metadata back into a scene's text, for `marbler info`. */
#include "base/error.h"
#include "sequence/metadata.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const WARNINGS[] = {
    [INPUTS_AGREE] = "",
    [INPUTS_MISSING] = "# A file that it names was not found.\n",
    [INPUTS_CHANGED] = "# A file that it names has changed since.\n",
};

/* The text starts with the metadata's first two lines: the frame's number and Marbler's version. */
static marbler_status describe(char **yaml, const Metadata *metadata, const marbler_scene *scene,
                               marbler_error *error) {
    char *keys = NULL;
    TRY(marbler_scene_text(scene, false, &keys, error));
    const int written =
        asprintf(yaml, "%.*s\n%s%s", (int)(strchrnul(metadata->body, '\n') - metadata->text),
                 metadata->text, WARNINGS[metadata_check_inputs(metadata, scene)], keys);
    free(keys);
    if (written >= 0) return MARBLER_OK;
    *yaml = NULL;
    return NO_MEMORY(error);
}

marbler_status marbler_describe_frame(const char *path, char **yaml, marbler_error *error) {
    NOT_NULL(error, path, yaml);
    Metadata metadata;
    marbler_scene *scene = NULL;
    *yaml = NULL;
    marbler_status status = metadata_read(&metadata, path, error);
    if (status == MARBLER_OK) status = marbler_scene_create(&scene, error);
    if (status == MARBLER_OK) status = metadata_apply(&metadata, path, scene, error);
    if (status == MARBLER_OK) status = describe(yaml, &metadata, scene, error);
    marbler_scene_destroy(scene);
    free(metadata.text);
    return status;
}
