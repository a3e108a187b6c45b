/* What this build is: its version, its renderer's revision and its optional parts. */
#include "revision.h"

#include <marbler/marbler.h>
#include <string.h>

const char *marbler_version(void) { return MARBLER_VERSION; }

const char *marbler_revision(void) { return MARBLER_REVISION; }

bool marbler_has_feature(const char *name) {
    static const struct {
        const char *name;
        bool is_built;
    } FEATURES[] = {{"jpeg", HAS_JPEG}, {"exr", HAS_EXR},       {"tiff", HAS_TIFF},
                    {"text", HAS_TEXT}, {"models", HAS_MODELS}, {"webp", HAS_WEBP},
                    {"lcms", HAS_LCMS}};
    for (size_t i = 0; i < sizeof FEATURES / sizeof *FEATURES; i++) {
        if (strcmp(name, FEATURES[i].name) == 0) return FEATURES[i].is_built;
    }
    return false;
}
