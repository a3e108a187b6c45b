/* Tells a model that has been cut short, as by a broken download. Assimp would show what is left of
 * most formats without a word. */
#include "mesh/survey.h"

#include "base/error.h"
#include "base/text.h"
#include "mesh/lines.h"
#include "mesh/mesh.h"

#include <stdio.h>
#include <stdlib.h>

const char *const MODEL_ENDINGS[MODEL_FORMATS] = {".gltf", ".glb", ".obj", ".stl", ".ply"};

marbler_status find_model_format(ModelFormat *format, const char *name, marbler_error *error) {
    for (*format = 0; *format < MODEL_FORMATS; ++*format) {
        if (text_ends_with(name, MODEL_ENDINGS[*format])) return MARBLER_OK;
    }
    return BAD_INPUT(error,
                     "expected a model whose name ends with .gltf, .glb, .obj, .stl or .ply");
}

#define CUT_SHORT(error) BAD_INPUT(error, "the file is cut short")

/* An unsigned integer of up to 4 bytes. */
static size_t number_at(const char *bytes, int size, bool is_big_endian) {
    size_t number = 0;
    for (int i = 0; i < size; i++)
        number = number << 8 | (unsigned char)bytes[is_big_endian ? i : size - 1 - i];
    return number;
}

static char last_letter_of(FileBytes file) {
    while (file.size > 1 && (unsigned char)file.bytes[file.size - 1] <= ' ') file.size--;
    return file.bytes[file.size - 1];
}

/* A binary STL has a header of 80 bytes, a count, and 50 bytes for each triangle. It may start with
 * "solid" as a text one does, but only a binary one holds NULs. */
static marbler_status check_stl(FileBytes file, marbler_error *error) {
    if (memchr(file.bytes, '\0', file.size)) {
        if (file.size < 84) return CUT_SHORT(error);
        const double count = (double)number_at(file.bytes + 80, 4, false);
        return (double)file.size < 84 + 50 * count ? CUT_SHORT(error)
                                                   : check_triangle_count(count, error);
    }
    double count = 0;
    bool has_ended = false;
    for (TextLine line = before_first_line(file); next_line(&line);) {
        count += line_after(&line, "endfacet") != NULL;
        has_ended = line_after(&line, "endsolid") != NULL;
    }
    return has_ended ? check_triangle_count(count, error) : CUT_SHORT(error);
}

/* Marks the vertices that a face uses. A negative index counts back from the latest vertex. */
static void mark_used(bool *is_used, long vertices, const char *at, const char *end) {
    for (; at < end; at += strcspn(at, " \t\r\n"), at += strspn(at, " \t")) {
        const long index = strtol(at, NULL, 10);
        if (index != 0 && index >= -vertices && index <= vertices)
            is_used[index > 0 ? index - 1 : vertices + index] = true;
        if (*at == '\0') return;
    }
}

/* OBJ has no count and no closing mark. But programs end each line, so a cut file most likely ends
 * within one. A file that was typed may too, and so it must also have a broken last face, or
 * vertices that no face has used yet. */
static marbler_status check_obj(FileBytes file, marbler_error *error) {
    bool *is_used = calloc(file.size / 2 + 1, sizeof *is_used), is_last_broken = false;
    if (!is_used) return NO_MEMORY(error);
    long vertices = 0;
    double triangles = 0;
    for (TextLine line = before_first_line(file); next_line(&line);) {
        const char *face = line_after(&line, "f");
        const int corners = face ? count_words(&line, face) : 0;
        vertices += line_after(&line, "v") != NULL;
        triangles += max_int(corners - 2, 0);
        is_last_broken = face && (corners < 3 || line.text[line.length - 1] == '/');
        if (face) mark_used(is_used, vertices, face, line.text + line.length);
    }
    const bool has_unused = memchr(is_used, false, (size_t)vertices) != NULL;
    free(is_used);
    if (!strchr("\r\n", file.bytes[file.size - 1]) && (is_last_broken || has_unused))
        return CUT_SHORT(error);
    return check_triangle_count(triangles, error);
}

/* ---- PLY ---- */

enum { MOST_ELEMENTS = 16, MOST_PROPERTIES = 64 };

/* A kind of record, such as a vertex or a face. */
typedef struct {
    double count;
    int property_count;
    struct {
        int size, count_size; /* in bytes. The second is 0 unless the property is a list */
    } properties[MOST_PROPERTIES];
} Element;

typedef struct {
    Element elements[MOST_ELEMENTS];
    int count;
    bool is_text, is_big_endian;
} PlyHeader;

/* Of a type such as "uchar" or "float32". */
static int size_of_type(const char *type) {
    return strstr(type, "char") || strstr(type, "8")      ? 1
           : strstr(type, "short") || strstr(type, "16")  ? 2
           : strstr(type, "double") || strstr(type, "64") ? 8
                                                          : 4;
}

static marbler_status read_header_line(PlyHeader *header, const TextLine *line,
                                       marbler_error *error) {
    char text[3 * MAX_NAME], first[MAX_NAME], second[MAX_NAME];
    snprintf(text, sizeof text, "%.*s", (int)lesser((double)line->length, sizeof text), line->text);
    header->is_text |= line_after(line, "format ascii") != NULL;
    header->is_big_endian |= line_after(line, "format binary_big_endian") != NULL;
    if (sscanf(text, "element %63s %63s", first, second) == 2) {
        if (header->count == MOST_ELEMENTS)
            return BAD_INPUT(error, "its header has too many elements");
        const double count = header->elements[header->count++].count =
            (double)strtoull(second, NULL, 10);
        return text_equals(first, "face") ? check_triangle_count(count, error) : MARBLER_OK;
    }
    const bool is_list = sscanf(text, "property list %63s %63s", second, first) == 2;
    if (header->count == 0 || (!is_list && sscanf(text, "property %63s", first) != 1))
        return MARBLER_OK;
    Element *element = &header->elements[header->count - 1];
    if (element->property_count == MOST_PROPERTIES)
        return BAD_INPUT(error, "its header has too many properties");
    element->properties[element->property_count].size = size_of_type(first);
    element->properties[element->property_count++].count_size =
        is_list ? min_int(size_of_type(second), 4) : 0;
    return MARBLER_OK;
}

/* Each of these steps past one record, and returns whether all of it was there. */
static bool skip_text_record(TextLine *line, const Element *element) {
    if (!next_line(line)) return false;
    const long listed = element->properties->count_size ? strtol(line->text, NULL, 10) : 0;
    return count_words(line, line->text) - element->property_count >= listed;
}

static bool skip_binary_record(TextLine *line, const Element *element, bool is_big_endian) {
    for (int i = 0; i < element->property_count; i++) {
        const int count_size = element->properties[i].count_size;
        if (line->end - line->rest < count_size) return false;
        const double items =
                         count_size ? (double)number_at(line->rest, count_size, is_big_endian) : 1,
                     size = count_size + items * element->properties[i].size;
        if ((double)(line->end - line->rest) < size) return false;
        line->rest += (size_t)size;
    }
    return element->property_count > 0;
}

static marbler_status check_ply(FileBytes file, marbler_error *error) {
    PlyHeader header = {0};
    TextLine line = before_first_line(file);
    if (!next_line(&line) || !line_after(&line, "ply"))
        return BAD_INPUT(error, "it is not a PLY file");
    while (!line_after(&line, "end_header")) {
        TRY(read_header_line(&header, &line, error));
        if (!next_line(&line)) return CUT_SHORT(error);
    }
    line.rest += *line.rest == '\r';
    line.rest += *line.rest == '\n';
    for (const Element *element = header.elements; element < header.elements + header.count;
         element++) {
        for (int64_t i = 0; (double)i < element->count; i++) {
            if (!(header.is_text ? skip_text_record(&line, element)
                                 : skip_binary_record(&line, element, header.is_big_endian)))
                return CUT_SHORT(error);
        }
    }
    return MARBLER_OK;
}

marbler_status check_model_is_whole(FileBytes file, ModelFormat format, marbler_error *error) {
    switch (format) {
    case FORMAT_GLTF: return last_letter_of(file) == '}' ? MARBLER_OK : CUT_SHORT(error);
    case FORMAT_GLB:
        if (strncmp(file.bytes, "glTF", file.size < 4 ? file.size : 4) != 0)
            return BAD_INPUT(error, "it is not a GLB file");
        return file.size < 20 || file.size < number_at(file.bytes + 8, 4, false) ? CUT_SHORT(error)
                                                                                 : MARBLER_OK;
    case FORMAT_OBJ: return check_obj(file, error);
    case FORMAT_STL: return check_stl(file, error);
    default: return check_ply(file, error);
    }
}
