/* An OBJ file may give colours to some vertices and not to others, as Blender's do if only some
 * objects are painted. Assimp then gives the colours to the wrong vertices. */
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

marbler_status pad_vertex_colors(FileBytes *file, marbler_error *error) {
    bool has_plain = false, has_colored = false;
    for (TextLine line = before_first_line(*file); next_line(&line);) {
        const int numbers = numbers_of_vertex(&line);
        has_plain |= numbers == 3;
        has_colored |= numbers == 6;
    }
    if (!has_plain || !has_colored) return MARBLER_OK;

    MemoryFile padded;
    char *bytes = NULL;
    TRY(memory_file_open(&padded, error));
    for (TextLine line = before_first_line(*file); next_line(&line);)
        fprintf(padded.stream, "%.*s%s\n", (int)line.length, line.text,
                numbers_of_vertex(&line) == 3 ? " -1 -1 -1" : "");
    TRY(memory_file_close(&padded, &bytes, error));
    free(file->bytes);
    *file = (FileBytes){bytes, strlen(bytes)};
    return MARBLER_OK;
}
