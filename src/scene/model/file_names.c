/* Turns what a scene calls a file into its path, and explains the slips that people make in
 * paths. */
#include "scene/model/file_names.h"

#include "base/error.h"
#include "base/path.h"
#include "base/text.h"
#include "scene/model/offers.h"

#include <stdio.h>
#include <string.h>

/* A backslash is taken for a slash, as Windows means it, unless a file has that very name. */
static marbler_status find_in_folder(Text *path, const char *folder, marbler_error *error) {
    const Text typed = *path;
    const bool has_drive =
        strchr(typed.chars, ':') == typed.chars + 1 && strspn(typed.chars + 2, "/\\") > 0;
    if (*typed.chars == '/') folder = "";
    if (snprintf(path->chars, MAX_TEXT, "%s%s", folder, typed.chars) >= MAX_TEXT)
        return BAD_INPUT(error, "the path is past the limit of %d bytes", MAX_TEXT - 1);
    if (!(has_drive || strpbrk(typed.chars, "\\\a\b\f\n\r\t\v") || has_curly_quote(typed.chars)) ||
        file_exists(path->chars))
        return MARBLER_OK;

    if (has_drive || *typed.chars == '\\')
        return BAD_INPUT(
            error, "'%.200s' is a Windows path; write the way to the file from the scene's folder",
            typed.chars);
    if (strpbrk(typed.chars, "\a\b\f\n\r\t\v"))
        return BAD_INPUT(error, "a path has a control character; " BACKSLASH_HINT);
    if (strncmp(typed.chars, "\xe2\x80", 2) == 0 && has_curly_quote(typed.chars))
        return BAD_INPUT(error, "there is no file '%.200s'; " CURLY_QUOTE_HINT, typed.chars);
    for (char *at = path->chars + strlen(folder); (at = strchr(at, '\\'));) *at = '/';
    return MARBLER_OK;
}

marbler_status resolve_path(Text *path, const marbler_scene *scene, const char *folder,
                            marbler_error *error) {
    if (!*path->chars || !folder) return MARBLER_OK;
    if (!scene->is_sealed) return find_in_folder(path, folder, error);
    const char *offered = offered_path(scene, path->chars);
    if (!offered)
        return BAD_INPUT(error,
                         "'%.200s' was not sent with the scene, which may name what is built in, "
                         "but no file of its own choice",
                         path->chars);
    stpcpy(path->chars, offered);
    return MARBLER_OK;
}
