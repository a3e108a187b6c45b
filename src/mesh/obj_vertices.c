/* Two kinds of OBJ file that Assimp misreads. One gives colours to some vertices and not to others,
 * as Blender's do if only some objects are painted: Assimp then gives the colours to the wrong
 * vertices. The other has numbers such as .5, which Assimp does not count. */
#include "mesh/survey.h"

#include "base/error.h"
#include "base/memory_file.h"
#include "mesh/lines.h"

#include <stdlib.h>

/* 0 for a line that is no vertex, 3 for a plain vertex, and 6 for one with a colour. */
static int numbers_of_vertex(const TextLine *line) {
    const char *numbers = line_after(line, "v");
    return numbers ? count_words(line, numbers) : 0;
}

static bool has_numbers(const TextLine *line) {
    return line_after(line, "v") || line_after(line, "vt") || line_after(line, "vn");
}

/* Whether a word starts with a decimal point, at an index past the line's first. */
static bool is_bare_point(const TextLine *line, size_t at) {
    return line->text[at] == '.' && (unsigned char)line->text[at - 1] <= ' ';
}

static bool has_bare_point(const TextLine *line) {
    if (!has_numbers(line)) return false;
    bool has_one = false;
    for (size_t at = 1; at < line->length; at++) has_one |= is_bare_point(line, at);
    return has_one;
}

static void put_with_zeros(FILE *file, const TextLine *line) {
    const bool needs_zeros = has_bare_point(line);
    size_t written = 0;
    for (size_t at = 1; needs_zeros && at < line->length; at++) {
        if (!is_bare_point(line, at)) continue;
        fprintf(file, "%.*s0", (int)(at - written), line->text + written);
        written = at;
    }
    fwrite(line->text + written, 1, line->length - written, file);
}

marbler_status mend_obj_vertices(FileBytes *file, marbler_error *error) {
    bool has_plain = false, has_colored = false, needs_zeros = false;
    for (TextLine line = before_first_line(*file); next_line(&line);) {
        const int numbers = numbers_of_vertex(&line);
        has_plain |= numbers == 3;
        has_colored |= numbers == 6;
        needs_zeros |= has_bare_point(&line);
    }
    const bool needs_colors = has_plain && has_colored;
    if (!needs_colors && !needs_zeros) return MARBLER_OK;

    MemoryFile mended;
    char *bytes = NULL;
    TRY(memory_file_open(&mended, error));
    for (TextLine line = before_first_line(*file); next_line(&line);) {
        put_with_zeros(mended.stream, &line);
        fputs(needs_colors && numbers_of_vertex(&line) == 3 ? " -1 -1 -1\n" : "\n", mended.stream);
    }
    TRY(memory_file_close(&mended, &bytes, error));
    free(file->bytes);
    *file = (FileBytes){bytes, strlen(bytes)};
    return MARBLER_OK;
}
