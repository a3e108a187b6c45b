/* A parameter is a key with a type, a default and a field in some struct. This file has the
 * types, and the macros from which tables of parameters are written. */
#pragma once

#include "base/color.h"
#include "base/maths.h"

#include <marbler/marbler.h>
#include <stdint.h>

enum { MAX_TEXT = 4096, MAX_STOPS = 14, MAX_LAMPS = 16, MAX_COLORS = 16, MAX_SPHERES = 64 };

/* A macro, since a key's limits are spelled out for its help. */
#define MAX_STRIPES 256

typedef struct {
    char chars[MAX_TEXT];
} Text;

typedef struct {
    int width, height;
} Size;

typedef struct {
    Color color;
    bool is_auto;
} AutoColor;

/* One of the parameter's keywords, or a file. */
typedef struct {
    int keyword;    /* FROM_FILE if there is a path */
    uint64_t stamp; /* changes when the file does: see scene_resolve() */
    Text path;      /* comes last, so that a compact marble can leave off its unused end */
} Source;

enum { FROM_FILE = -1 };

/* Colours between the two ends of a ramp, at places that rise from 0 to 1. */
typedef struct {
    int count;
    Color colors[MAX_STOPS];
    float places[MAX_STOPS];
} Stops;

typedef struct {
    int count;
    float places[MAX_LAMPS][4]; /* x, y, z and the level */
} Lamps;

typedef struct {
    int count;
    Color colors[MAX_COLORS];
} Colors;

typedef struct {
    int count;
    float places[MAX_SPHERES][4]; /* x, y, z and the radius */
} Spheres;

typedef marbler_param Param;

typedef struct {
    const Param *params;
    size_t count;
} ParamTable;

/* Finds a key, in any letter case. NULL if there is none. A map such as maps.height is also
 * found as maps.height.image, so that one mapping can give both an image and its levels. */
const Param *param_find(ParamTable table, const char *key);

/* The first key that is nested under a name. NULL if that is no group. */
const Param *param_first_in(ParamTable table, const char *group);

/* Whether its key is nested, at any depth, under that of `parent`. */
bool param_is_under(const Param *param, const Param *parent);

/* Explains that `key` is not in the table, and offers the nearest that is. */
marbler_status param_refuse_key(ParamTable table, const char *key, marbler_error *error);

/* Gives each field of `fields` its default. */
marbler_status param_set_defaults(ParamTable table, void *fields, marbler_error *error);

/* A table's type column names a pair of macros: the field's C type, and the Param's members. */
/* clang-format off */
#define FIELD_WHOLE(min, max)     int
#define FIELD_REAL(min, max)      double
#define FIELD_SWITCH              bool
#define FIELD_CHOICE(...)         int
#define FIELD_VECTOR(min, max)    Vec3
#define FIELD_SIZE(min, max)      Size
#define FIELD_COLOR(max)          Color
#define FIELD_COLOR_OR_AUTO(max)  AutoColor
#define FIELD_STOPS(max)          Stops
#define FIELD_LAMPS               Lamps
#define FIELD_COLORS(max)         Colors
#define FIELD_COLORS_OR_NONE(max) Colors
#define FIELD_SPHERES             Spheres
#define FIELD_CHOICES(...)        unsigned
#define FIELD_MARBLES             int
#define FIELD_LIGHTS              int
#define FIELD_PAIR(min, max)      Vec3
#define FIELD_ROTATION            Vec3 /* see quaternion_pack() */
#define FIELD_TABLE               Source
#define FIELD_GRID                Source
#define FIELD_SOUND               Source
#define FIELD_FONT                Source
#define FIELD_MODEL(...)          Source
#define FIELD_TEXT                Text
#define FIELD_IMAGE(...)          Source
#define FIELD_MAP(...)            Source
#define FIELD_EFFECT              bool

#define KIND(kind, text, ...) \
    .type = MARBLER_##kind, .accepts = (text), .choices = (const char *const[]){__VA_ARGS__}
#define PLAIN(kind, text)         KIND(kind, text, NULL)
#define RANGED(kind, what, low, high) \
    PLAIN(kind, what " from " #low " to " #high), .min = (low), .max = (high)

#define KIND_WHOLE(min, max)      RANGED(WHOLE, "a whole number", min, max)
#define KIND_REAL(min, max)       RANGED(REAL, "a number", min, max)
#define KIND_SWITCH               PLAIN(SWITCH, "true or false")
#define KIND_CHOICE(...)          KIND(CHOICE, "one of " #__VA_ARGS__, __VA_ARGS__, NULL)
#define KIND_VECTOR(min, max)     RANGED(VECTOR, "[x, y, z], each", min, max)
#define KIND_SIZE(min, max)       RANGED(SIZE, "[width, height], WxH or a square's side, each a whole number", min, max)
#define KIND_COLOR(max)           RANGED(COLOR, "a CSS colour or linear [r, g, b], each", 0, max)
#define KIND_COLOR_OR_AUTO(max)   RANGED(COLOR_OR_AUTO, "auto, a CSS colour or linear [r, g, b], each", 0, max)
#define KIND_STOPS(high)          PLAIN(STOPS, "up to 14 colours, each perhaps with a rising place: [red, gold 80%]"), .max = (high)
#define KIND_LAMPS                RANGED(LAMPS, "up to 16 of [x, y, z] or [x, y, z, level], each number", -1, 1)
#define KIND_COLORS(high)         PLAIN(COLORS, "from 1 to 16 colours: [red, gold]"), .max = (high)
#define KIND_COLORS_OR_NONE(high) PLAIN(COLORS, "up to 16 colours: [red, gold]"), .max = (high)
#define KIND_SPHERES              PLAIN(SPHERES, "up to 64 of [x, y, z, radius], each wholly inside the marble"), .min = -1, .max = 1
#define KIND_CHOICES(...)         KIND(CHOICES, "all, or a list of any of " #__VA_ARGS__, __VA_ARGS__, NULL)
#define KIND_MARBLES              PLAIN(MARBLES, "a list of marbles, each a mapping of keys")
#define KIND_LIGHTS               PLAIN(LIGHTS, "a list of up to 8 lamps, each a mapping of keys"), .max = 8
#define KIND_PAIR(min, max)       RANGED(PAIR, "[x, y], each", min, max)
#define KIND_ROTATION             PLAIN(ROTATION, "a quaternion [x, y, z, w] whose length is about 1"), .min = -1, .max = 1
#define KIND_TABLE                KIND(IMAGE, "\"none\" or the path of a CSV file", "none", NULL)
#define KIND_GRID                 KIND(IMAGE, "\"none\" or the path of a NumPy .npy file", "none", NULL)
#define KIND_SOUND                KIND(IMAGE, "\"none\" or the path of a sound", "none", NULL)
#define KIND_FONT                 KIND(IMAGE, "\"sans\" or the path of a TrueType or OpenType font", "sans", NULL)
#define KIND_MODEL(...)           KIND(IMAGE, #__VA_ARGS__ " or the path of a glTF, OBJ, STL or PLY file", __VA_ARGS__, NULL)
#define KIND_TEXT                 PLAIN(TEXT, "any text in UTF-8")
#define KIND_IMAGE(...)           KIND(IMAGE, #__VA_ARGS__ " or an image's path", __VA_ARGS__, NULL)
#define KIND_MAP(...)             KIND(IMAGE, #__VA_ARGS__ ", a generator's keys or an image's path", __VA_ARGS__, NULL)
#define KIND_EFFECT               KIND(SWITCH, "true, false or the effect's keys", "true", NULL)

#define PARAM_ROW(owner, field, name, kind, initial, ...) \
    {.key = (name), .default_value = (initial), .offset = offsetof(owner, field), KIND_##kind, \
     .meaning = __VA_ARGS__}
/* clang-format on */
