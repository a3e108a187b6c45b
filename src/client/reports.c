/* Helpers for writing JSON with Jansson, and for saving a report. */
#include "client/reports.h"

#include "base/memory_file.h"
#include "base/path.h"
#include "base/whole_file.h"
#include "client/escape.h"

#include <math.h>
#include <unistd.h>

json_t *json_text(const char *text) {
    MemoryFile file;
    char *mended = NULL;
    if (memory_file_open(&file, NULL) != MARBLER_OK) return NULL;
    put_mended(file.stream, text);
    memory_file_close(&file, &mended, NULL);
    json_t *json = json_string(mended);
    free(mended);
    return json;
}

json_t *json_figure(double number) {
    if (!isfinite(number)) return json_null();
    return number == floor(number) && fabs(number) < 1e15 ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

void put_json(FILE *file, json_t *json, size_t indent) {
    if (!json) abort(); /* memory ran out, and half a document must not pass for a whole one */
    json_dumpf(json, file, JSON_INDENT(indent) | JSON_REAL_PRECISION(8));
    fputc('\n', file);
    json_decref(json);
}

marbler_status save_report(const char *path, void (*write)(FILE *file, const void *data),
                           const void *data, marbler_error *error) {
    if (access(path, F_OK) == 0 && !file_stamp(path)) {
        FILE *stream = fopen(path, "we");
        if (!stream) return CANNOT_WRITE(path, error);
        write(stream, data);
        const bool was_written = !ferror(stream);
        return fclose(stream) == 0 && was_written ? MARBLER_OK : CANNOT_WRITE(path, error);
    }
    Path real; /* so that a link stays a link */
    WholeFile file;
    TRY(whole_file_open(&file, realpath(path, real.chars) ? real.chars : path, error));
    write(file.stream, data);
    return whole_file_close(&file, MARBLER_OK, error);
}
