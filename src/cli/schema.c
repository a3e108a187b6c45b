/* A JSON Schema of scenes. It offers the usual spellings, and lets by all that the parser takes:
 * any letter case, dotted keys, and any value as text. */
#include "client/reports.h"
#include "client/scene_spec.h"
#include "commands.h"

#include <ctype.h>
#include <string.h>

#define NUMBER "[-+]?[0-9.]+([eE][-+]?[0-9]+)?"

enum { MAX_PATTERN = 8 * MAX_KEY };

/* A pattern that matches a word in any letter case, for which JSON Schema has no flag. */
static json_t *in_any_case(const char *word) {
    char pattern[MAX_PATTERN] = "^", *end = pattern + 1;
    for (; *word; word++)
        end += isalpha(*word) ? sprintf(end, "[%c%c]", *word, toupper(*word))
                              : sprintf(end, "[%c]", *word);
    return json_sprintf("%s$", pattern);
}

static void add_text(json_t *forms, json_t *pattern) {
    json_array_append_new(forms, json_pack("{ss so}", "type", "string", "pattern", pattern));
}

static void add_words(json_t *forms, const char *const *words) {
    json_t *usual = json_array();
    json_array_append_new(forms, json_pack("{so}", "enum", usual));
    for (; *words; words++) {
        json_array_append_new(usual, json_string(*words));
        if (isdigit(**words))
            json_array_append_new(usual, json_loads(*words, JSON_DECODE_ANY, NULL));
        add_text(forms, in_any_case(*words));
    }
}

static json_t *number_of(const marbler_param *param) {
    const bool is_whole = param->type == MARBLER_WHOLE || param->type == MARBLER_SIZE;
    return json_pack("{s[ss] so so ss}", "type", is_whole ? "integer" : "number", "string",
                     "minimum", json_figure(param->min), "maximum", json_figure(param->max),
                     "pattern", "^ *" NUMBER " *$");
}

static void add_list(json_t *forms, const marbler_param *param, int count) {
    json_array_append_new(forms, json_pack("{ss si si so}", "type", "array", "minItems", count,
                                           "maxItems", count, "items", number_of(param)));
    add_text(forms, json_string(param->type == MARBLER_COLOR || param->type == MARBLER_COLOR_OR_AUTO
                                    ? "."
                                    : "[0-9]"));
}

static json_t *forms_of(const marbler_param *param) {
    json_t *forms = json_array();
    switch (param->type) {
    case MARBLER_SIZE: add_list(forms, param, 2); /* fall through */
    case MARBLER_WHOLE:
    case MARBLER_REAL: json_array_append_new(forms, number_of(param)); break;
    case MARBLER_SWITCH:
        json_array_append_new(forms, json_pack("{ss}", "type", "boolean"));
        add_words(forms,
                  (const char *const[]){"true", "false", "yes", "no", "on", "off", "1", "0", NULL});
        break;
    case MARBLER_CHOICE: add_words(forms, param->choices); break;
    case MARBLER_PAIR: add_list(forms, param, 2); break;
    case MARBLER_ROTATION: add_list(forms, param, 4); break;
    case MARBLER_MARBLES:
        json_array_append_new(
            forms, json_pack("{ss s{ss}}", "type", "array", "items", "$ref", "#/definitions/item"));
        add_words(forms, (const char *const[]){"none", NULL});
        break;
    case MARBLER_LIGHTS:
        json_array_append_new(forms, json_pack("{ss si s{ss}}", "type", "array", "maxItems",
                                               (int)param->max, "items", "$ref",
                                               "#/definitions/lights.0"));
        add_words(forms, (const char *const[]){"none", NULL});
        break;
    case MARBLER_VECTOR:
    case MARBLER_COLOR:
    case MARBLER_COLOR_OR_AUTO: add_list(forms, param, 3); break;
    case MARBLER_STOPS:
    case MARBLER_LAMPS:
    case MARBLER_COLORS:
    case MARBLER_SPHERES:
    case MARBLER_CHOICES:
        json_array_append_new(forms, json_pack("{s[ss]}", "type", "array", "string"));
        break;
    case MARBLER_IMAGE: add_words(forms, param->choices); /* fall through */
    case MARBLER_TEXT:
        json_array_append_new(forms, json_pack("{s[sss]}", "type", "string", "number", "boolean"));
        break;
    }
    if (marbler_param_can_change(param))
        json_array_append_new(forms, json_pack("{ss}", "$ref", "#/definitions/keyframes"));
    return forms;
}

static json_t *empty_group(void) {
    return json_pack("{s[ss] sb s{} s{}}", "type", "object", "null", "additionalProperties", false,
                     "properties", "patternProperties");
}

typedef struct {
    json_t *definitions; /* of each key and each group */
    json_t *groups; /* the part of a definition that holds nested keys; "" is the whole scene */
} Schema;

/* A name may be a key, a group or both. */
static json_t *group_called(const Schema *schema, const char *name) {
    if (!json_object_get(schema->groups, name)) {
        json_object_set_new(schema->groups, name, empty_group());
        /* `lights` is written as a list, though its lamps have dotted keys too. */
        if (strcmp(name, "lights") != 0)
            json_array_append(json_object_get(json_object_get(schema->definitions, name), "anyOf"),
                              json_object_get(schema->groups, name));
    }
    return json_object_get(schema->groups, name);
}

/* Enters a key in every group above it, under the rest of its dotted name: "a.b.c" is "b.c" in the
 * group "a", and "c" in "a.b". */
static void enter(const Schema *schema, const char *name, const char *defined_as) {
    for (const char *rest = name; rest; rest = strchr(rest, '.') ? strchr(rest, '.') + 1 : NULL) {
        char group[MAX_KEY];
        snprintf(group, sizeof group, "%.*s", (int)(rest - name - (rest > name)), name);
        json_t *members = group_called(schema, group), *pattern = in_any_case(rest);
        json_t *link = json_pack("{so}", "$ref", json_sprintf("#/definitions/%s", defined_as));
        if (!strchr(rest, '.')) json_object_set(json_object_get(members, "properties"), rest, link);
        json_object_set_new(json_object_get(members, "patternProperties"),
                            json_string_value(pattern), link);
        json_decref(pattern);
    }
}

static void define(const Schema *schema, const marbler_param *param) {
    char name[MAX_KEY];
    for (const char *dot = param->key; (dot = strchr(dot + 1, '.'));) {
        snprintf(name, sizeof name, "%.*s", (int)(dot - param->key), param->key);
        if (json_object_get(schema->definitions, name)) continue;
        json_object_set_new(schema->definitions, name, json_pack("{s[]}", "anyOf"));
        enter(schema, name, name);
    }
    json_object_set_new(
        schema->definitions, param->key,
        json_pack("{so so}", "description",
                  json_sprintf("%s. Default: %s", param->meaning, param->default_value), "anyOf",
                  forms_of(param)));
    enter(schema, param->key, param->key);
    snprintf(name, sizeof name, "%s.image", param->key);
    if (param->type == MARBLER_IMAGE) enter(schema, name, param->key);
}

/* Defines an item of `marbles`, which takes those of the scene's keys that belong to a marble. */
static void define_item(const Schema *schema) {
    json_t *item = empty_group(), *root = json_object_get(schema->groups, "");
    const Schema own = {json_object(), json_pack("{sO}", "", item)};
    for (size_t i = 0; marbler_param_at(i); i++) {
        if (marbler_param_is_of_a_marble(marbler_param_at(i))) define(&own, marbler_param_at(i));
    }
    json_object_set_new(
        json_object_get(item, "properties"), "like",
        json_pack("{ss ss}", "type", "string", "description",
                  "A built-in scene or a scene's file, whose marble this one starts from"));
    json_object_set_new(schema->definitions, "item", item);
    json_object_set_new(json_object_get(root, "patternProperties"), "^marbles[.][0-9]+([.]|$)",
                        json_true());
    json_decref(own.definitions);
    json_decref(own.groups);
}

void print_schema(void) {
    json_t *root = empty_group();
    const Schema schema = {
        json_pack(
            "{s{ss si ss s{ss}}}", "keyframes", "type", "object", "minProperties", 1, "description",
            "Values by their times in seconds, a column of a CSV file, or the loudness of a sound",
            "propertyNames", "pattern",
            "^( *" NUMBER " *[sS]?|[eE][aA][sS][eE]|[cC][sS][vV]|[cC]olumn|[tT]ime|[rR]ate|[fF]rom|"
            "[tT]o|[aA]udio|[aA]ttack|[rR]elease|[bB]and)$"),
        json_pack("{sO}", "", root)};
    for (size_t i = 0; marbler_param_at(i); i++) define(&schema, marbler_param_at(i));
    define_item(&schema);
    json_array_append_new(json_object_get(json_object_get(schema.definitions, "decal"), "anyOf"),
                          json_pack("{ss si sO}", "type", "array", "maxItems", 3, "items",
                                    group_called(&schema, "decal.1")));
    json_object_set_new(json_object_get(root, "properties"), "extends",
                        json_pack("{ss ss}", "type", "string", "description",
                                  "A built-in scene or a file to start from"));
    json_object_set_new(json_object_get(root, "properties"), "ease_to",
                        json_pack("{s[ss] ss}", "type", "string", "object", "description",
                                  "A scene to turn into: its name, or {scene, start, end, ease}"));
    json_object_set_new(json_object_get(root, "properties"), "$schema",
                        json_pack("{ss}", "type", "string"));
    json_object_set_new(root, "$schema", json_string("http://json-schema.org/draft-07/schema#"));
    json_object_set_new(root, "title", json_string("Marbler scene"));
    json_object_set_new(root, "definitions", schema.definitions);
    put_json(stdout, root, 1);
    json_decref(schema.groups);
}
