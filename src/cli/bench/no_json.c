/* Takes the place of json.c in a build without Jansson. */
#include "reports.h"

#include "cli/status.h"

marbler_status check_json_support(marbler_error *error) {
    return refuse(error, "this build lacks Jansson; install it and build with -Djson=enabled");
}

void write_json(FILE *file, const Results *results) {
    (void)file;
    (void)results;
}

marbler_status read_json(Results *results, const char *path, marbler_error *error) {
    (void)results;
    (void)path;
    return check_json_support(error);
}
