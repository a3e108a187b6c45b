/* Takes a public picture's path apart, and keeps the list of keys that its query may set. */
#include "preview/public_query.h"

#include "base/error.h"
#include "base/maths.h"

#include <strings.h>

marbler_status allow_key(AllowedKeys *allowed, const char *name, marbler_error *error) {
    if (allowed->count == MAX_ALLOWED_KEYS)
        return BAD_INPUT(error, "--allow: there are at most %d keys", MAX_ALLOWED_KEYS);
    if (strcasecmp(name, "seed") == 0)
        return BAD_INPUT(error, "--allow: the seed is always the picture's name, as in /alice.png");
    if (strcmp(name, "frame") != 0 && strcmp(name, "lossy") != 0 &&
        query_check_key(whole_key(name), error) != MARBLER_OK) {
        error_prefix(error, "--allow: ");
        return MARBLER_BAD_INPUT;
    }
    allowed->names[allowed->count++] = whole_key(name);
    return MARBLER_OK;
}

bool is_allowed(const AllowedKeys *allowed, const char *name) {
    const char *key = whole_key(name);
    for (int i = 0; i < allowed->count; i++) {
        if (strcasecmp(key, allowed->names[i]) == 0) return true;
    }
    return strcmp(key, "film.size") == 0;
}

bool is_one_name(const char *raw_path) {
    const size_t length = strcspn(raw_path, "?");
    return *raw_path == '/' && !memchr(raw_path + 1, '/', length - 1) &&
           !memmem(raw_path, length, "%00", strlen("%00"));
}

const char *picture_ending(const char *path) {
    static const char *const ENDINGS[] = {".png", ".webp", ".jpg"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && dot > path + 1 && i < LENGTH_OF(ENDINGS); i++) {
        if (strcmp(dot, ENDINGS[i]) == 0) return dot;
    }
    return NULL;
}
