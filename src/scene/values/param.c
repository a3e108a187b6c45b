/* Looks keys up in a table of parameters, and suggests one in place of a key that is not there. */
#include "scene/values/param.h"

#include "base/error.h"
#include "base/text.h"
#include "scene/values/value.h"

#include <stdio.h>
#include <string.h>

const Param *param_find(ParamTable table, const char *key) {
    for (size_t i = 0; i < table.count; i++) {
        const char *rest = text_after(key, table.params[i].key);
        if (rest &&
            (!*rest || (table.params[i].type == MARBLER_IMAGE && text_equals(rest, ".image"))))
            return &table.params[i];
    }
    return NULL;
}

static bool is_under(const char *key, const char *group) {
    const char *rest = text_after(key, group);
    return rest && *rest == '.';
}

const Param *param_first_in(ParamTable table, const char *group) {
    for (size_t i = 0; i < table.count; i++) {
        if (is_under(table.params[i].key, group)) return &table.params[i];
    }
    return NULL;
}

bool param_is_under(const Param *param, const Param *parent) {
    return is_under(param->key, parent->key);
}

/* Scores a candidate for an unknown key. The last part counts most, because a key is as often in
 * the wrong group as it is misspelt. All wrong groups score the same, so the first in the table
 * wins, and that is the most used. */
static void consider(Nearest *nearest, const char *key, const char *candidate) {
    enum { MOST_TYPOS = 2, WRONG_GROUP = 5 };
    if (!names_are_near(key, candidate)) return;
    const int last = text_distance(text_last_part(key), text_last_part(candidate)),
              whole = text_distance(key, candidate);
    nearest_offer(nearest, candidate, 3 * last + (whole - last > MOST_TYPOS ? WRONG_GROUP : whole));
}

marbler_status param_refuse_key(ParamTable table, const char *key, marbler_error *error) {
    Nearest nearest = {0};
    for (size_t i = 0; i < table.count; i++) {
        char name[MAX_NAME];
        snprintf(name, sizeof name, "%s", table.params[i].key);
        consider(&nearest, key, name);
        name[strcspn(name, ".")] = '\0';
        consider(&nearest, key, name);
    }
    const Hint hint = did_you_mean(key, nearest.name);
    return BAD_INPUT(error, "unknown key '%.100s'%s", key,
                     *hint.chars ? hint.chars : "; 'marbler params' lists the keys");
}

marbler_status param_set_defaults(ParamTable table, void *fields, marbler_error *error) {
    for (size_t i = 0; i < table.count; i++) {
        TRY(value_parse(&table.params[i], table.params[i].default_value, fields, error));
    }
    return MARBLER_OK;
}
