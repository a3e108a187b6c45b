#include "fuzz.h"

#include "base/path.h"
#include "mesh/survey.h"

static void hear_name(const char *name, bool is_library, void *user) {
    (void)is_library, (void)user;
    REQUIRE(strlen(name) < sizeof(Path));
}

/* The same bytes are looked at as each format. Assimp's own parsers are not ours to fuzz. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) return 0; /* file_read() refuses an empty file */
    const FileBytes file = {memcpy(calloc(size + 1, 1), data, size), size};
    for (ModelFormat format = 0; format < MODEL_FORMATS; format++) {
        marbler_error error = {""};
        REQUIRE(check_model_is_whole(file, format, &error) == MARBLER_OK || *error.message);
        visit_names_in_model(file, format, hear_name, NULL);
    }
    visit_names_in_library(file, hear_name, NULL);
    free(file.bytes);
    return 0;
}
