/* Finds the names of other files in a model. */
#include "mesh/survey.h"

#include "base/path.h"
#include "base/text.h"
#include "mesh/lines.h"

#include <ctype.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

/* Turns each %20 and the like into its byte, as glTF's names need. */
static void decode_percents(char *name) {
    char *to = name;
    for (const char *from = name; *from; to++) {
        const bool is_code =
            *from == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2]);
        *to = (char)(is_code ? strtol((char[]){from[1], from[2], '\0'}, NULL, 16) : *from);
        from += is_code ? 3 : 1;
    }
    *to = '\0';
}

marbler_status locate_named_file(Path *path, const char *name, const ModelFile *model,
                                 ModelFormat format, marbler_error *error) {
    Path spelt = path_in("", strncmp(name, "./", 2) == 0 ? name + 2 : name);
    if (format == FORMAT_GLTF || format == FORMAT_GLB) decode_percents(spelt.chars);
    return model->locate(path, spelt.chars, model, error);
}

static Path name_of(const char *text, size_t length) {
    Path name;
    snprintf(name.chars, sizeof name.chars, "%.*s", (int)(length < PATH_MAX ? length : PATH_MAX),
             text);
    return name;
}

/* A GLB file has a header of 20 bytes, and then glTF's JSON. */
static void visit_gltf(FileBytes file, size_t start, VisitName *each, void *user) {
    if (file.size < start) return;
    json_t *root = json_loadb(file.bytes + start, file.size - start, JSON_DISABLE_EOF_CHECK, NULL);
    for (int kind = 0; kind < 2; kind++) {
        const json_t *list = json_object_get(root, kind ? "images" : "buffers");
        for (size_t i = 0; i < json_array_size(list); i++) {
            const char *uri = json_string_value(json_object_get(json_array_get(list, i), "uri"));
            if (!uri || text_after(uri, "data:")) continue;
            Path name = name_of(uri, strlen(uri));
            decode_percents(name.chars);
            each(name.chars, false, user);
        }
    }
    json_decref(root);
}

/* Steps past the options of a texture, as in "-s 1 1 1 -clamp on wood grain.png". */
static const char *skip_options(const char *at, const char *end) {
    for (bool follows_option = false;;) {
        const size_t length = strcspn(at, " \t\r\n");
        const bool is_value = strspn(at, "0123456789.") == length || strncmp(at, "on ", 3) == 0 ||
                              strncmp(at, "off ", 4) == 0;
        if (length == 0 || at + length >= end || !(*at == '-' || (follows_option && is_value)))
            return at;
        follows_option = true;
        at += length + strspn(at + length, " \t");
    }
}

/* The names on the lines that start with `words`, up to the line `last` unless that is NULL. */
static void visit_lines(FileBytes file, const char *words, const char *last, bool is_library,
                        VisitName *each, void *user) {
    for (TextLine line = before_first_line(file);
         next_line(&line) && !(last && line_after(&line, last));) {
        const char *name = line_after(&line, words), *end = line.text + line.length;
        if (!name || name == end) continue;
        name = skip_options(name, end);
        const Path own = name_of(name, (size_t)(end - name));
        each(own.chars, is_library, user);
    }
}

void visit_names_in_model(FileBytes file, ModelFormat format, VisitName *each, void *user) {
    if (format == FORMAT_GLTF)
        visit_gltf(file, (size_t)(before_first_line(file).rest - file.bytes), each, user);
    if (format == FORMAT_GLB) visit_gltf(file, 20, each, user);
    if (format == FORMAT_OBJ) visit_lines(file, "mtllib", NULL, true, each, user);
    if (format == FORMAT_PLY)
        visit_lines(file, "comment TextureFile", "end_header", false, each, user);
}

void visit_names_in_library(FileBytes file, VisitName *each, void *user) {
    visit_lines(file, "map_Kd", NULL, false, each, user);
}
