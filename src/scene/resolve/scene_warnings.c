/* Warnings about what a scene allows but its author probably did not mean. */
#include "scene/model/marble_list.h"
#include "scene/model/timeline.h"
#include "scene/resolve/resolve.h"
#include "scene/seed/hidden_seed.h"
#include "scene/seed/palette.h"
#include "scene/values/value.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A colour of whole numbers whose largest is between this and 255 is more likely sRGB codes than
 * light. */
#define MOST_LIKELY_LIGHT 16

/* One term of a parameter's `needs`. */
typedef struct {
    char key[MAX_NAME], relation[3], values[MAX_NAME];
} Need;

/* A value that has keyframes may be anything at some time. */
static bool is_met(const marbler_scene *scene, const Need *need) {
    const Param *param = param_find(scene_params(), need->key);
    if (scene->tracks[param_index(param)]) return true;
    if (*need->relation == '>') return value_fetch(param, scene).x > strtod(need->values, NULL);

    Text value;
    value_spell(&value, param, scene);
    if (!*value.chars) stpcpy(value.chars, "\"\"");
    bool is_among = false;
    for (const char *at = need->values; at; at = strchr(at, '|') ? strchr(at, '|') + 1 : NULL) {
        const char *rest = text_after(at, value.chars);
        is_among |= rest && (!*rest || *rest == '|');
    }
    return is_among == (*need->relation == '=');
}

/* Finds the first term of a key's `needs` that the scene does not meet. If that term has
 * alternatives, it gives the first of them. */
static bool find_own_unmet(Need *need, const marbler_scene *scene, const Param *param) {
    for (const char *at = param->needs; at && *at;) {
        bool has_any = false;
        for (Need other, *term = need; term; term = text_after(at, " or ") ? &other : NULL) {
            int length = 0;
            at += term == need ? 0 : strlen(" or");
            sscanf(at, " %63[^=!>]%2[=!>]%63s%n", term->key, term->relation, term->values, &length);
            at += length;
            has_any |= is_met(scene, term);
        }
        if (!has_any) return true;
    }
    return false;
}

/* Does the same, but looks at the needs of the key's parents first. */
static bool find_unmet(Need *need, const marbler_scene *scene, const Param *param) {
    const Param *parent = scene_parent(param);
    if (parent && find_unmet(need, scene, parent)) return true;
    if (parent && !scene_uses(scene, param)) {
        *need = (Need){.relation = "="};
        snprintf(need->key, sizeof need->key, "%s", parent->key);
        snprintf(need->values, sizeof need->values, "%s", parent->choices[0]);
        return true;
    }
    return find_own_unmet(need, scene, param);
}

/* The scene in a saved frame lists the colours that its palette chose. Those deserve no warning. */
static bool is_palette_choice(const marbler_scene *scene, const Param *param) {
    if (!text_after(param->key, "volume.")) return false;
    marbler_scene chosen = *scene;
    choose_palette(&chosen);
    return values_are_equal(param, scene, &chosen);
}

static bool has_no_effect(Need *need, const marbler_scene *scene, const Param *param) {
    return find_unmet(need, scene, param) && !scene_has_default(scene, param) &&
           !(text_equals(need->key, "volume.palette") && is_palette_choice(scene, param));
}

/* A key that several marbles share gets a warning only if it has no effect on any of them. `first`
 * is the first of them, expanded. */
static void warn_of_no_effect(Warnings *warnings, const marbler_scene *first,
                              const CompactMarble *marbles, int count, const Param *param,
                              const char *label) {
    Need need = {0};
    if (!has_no_effect(&need, first, param)) return;
    for (int i = 1; i < count; i++) {
        marbler_scene whole;
        marble_expand(&whole, &marbles[i]);
        if (!has_no_effect(&(Need){0}, &whole, param)) return;
    }
    const char *relation = *need.relation == '>'   ? "above "
                           : *need.relation == '!' ? "other than "
                                                   : "";
    warnings_add(warnings, "%s%s has no effect unless %s is %s%s", label, param->key, need.key,
                 relation, need.values);
}

static bool warn_of_codes(Warnings *warnings, const Param *param, Vec3 color) {
    const double peak = fmax(fmax(color.x, color.y), color.z);
    if (peak <= MOST_LIKELY_LIGHT || peak > UINT8_MAX ||
        fract(color.x) + fract(color.y) + fract(color.z) > 0)
        return false;
    warnings_add(
        warnings,
        "%s: a list is linear light, in which 1 is white; for sRGB codes, write rgb(%g, %g, %g)",
        param->key, color.x, color.y, color.z);
    return true;
}

static void warn_of_list(Warnings *warnings, const Param *param, const Color *colors, int count) {
    for (const Color *each = colors; each < colors + count; each++)
        if (warn_of_codes(warnings, param, (Vec3){each->rgb[0], each->rgb[1], each->rgb[2]}))
            return;
}

static void warn_of_colors(Warnings *warnings, const marbler_scene *scene, const Param *param) {
    const void *field = (const char *)scene + param->offset;
    const Track *track = scene->tracks[param_index(param)];
    if (param->type == MARBLER_COLOR) {
        if (warn_of_codes(warnings, param, value_fetch(param, scene)) || !track) return;
        for (int i = 0; i < track->count; i++)
            if (warn_of_codes(warnings, param, track->keyframes[i].value)) return;
    } else if (param->type == MARBLER_STOPS) {
        const Stops *stops = field;
        warn_of_list(warnings, param, stops->colors, stops->count);
    } else if (param->type == MARBLER_COLORS) {
        const Colors *colors = field;
        warn_of_list(warnings, param, colors->colors, colors->count);
    }
}

/* The key to name in a warning. If a whole effect is idle, as vanes are in the classic model,
 * the effect is named once and not each of its keys. */
static const Param *culprit_of(const marbler_scene *scene, const Param *param) {
    const Param *parent = scene_parent(param);
    Need need;
    return parent && parent->type == MARBLER_SWITCH && scene_has_on(scene, parent) &&
                   find_own_unmet(&need, scene, parent)
               ? parent
               : param;
}

/* Warns of the keys that were set by `least`, or by a stronger layer. */
static void warn_of_keys(Warnings *warnings, const marbler_scene *scene, SetBy least,
                         const CompactMarble *marbles, int count) {
    const Param *last = NULL;
    marbler_scene first;
    marble_expand(&first, marbles);
    for (int i = 0; i < PARAM_COUNT; i++) {
        if (scene->set_by[i] < least) continue;
        const Param *culprit = culprit_of(&first, scene_param(i));
        if (culprit != last)
            warn_of_no_effect(warnings, &first, marbles, count, culprit, scene->label);
        last = culprit;
        warn_of_colors(warnings, scene, scene_param(i));
    }
}

static void warn_of_place(Warnings *warnings, const marbler_scene *marble,
                          const CompactMarble *compact) {
    const Ball ball = ball_at(compact, 0);
    const bool is_sunk =
        marble->world.floor && ball.centre.y - (0.9999 - MOST_SINKING) * ball.radius < FLOOR_HEIGHT;
    if (compact->trajectory) {
        if (is_sunk && *compact->trajectory->name)
            warnings_add(warnings,
                         "tracks.csv: a marble starts under the floor, which is at y = -1; "
                         "see tracks.up, tracks.offset and marble.radius");
        return;
    }
    if (is_sunk)
        warnings_add(warnings,
                     "%sthe marble reaches under the floor, which is at y = -1; it would rest "
                     "there with a marble.position whose y is %g",
                     marble->label, ball.radius - 1);
    if (marble->marble.roll && !marble->tracks[PARAM_position] && !scene_has_many(marble))
        warnings_add(warnings, "marble.roll has no effect unless marble.position has keyframes");
}

/* A key that a marble shares with the whole scene is named without the marble's label. */
static void warn_of_seams(Warnings *warnings, const marbler_scene *marble,
                          const marbler_scene *scene) {
    for (int i = 0; i < PARAM_COUNT; i++) {
        if (!scene_jumps_at_seam(marble, (ParamIndex)i) || !scene_uses(marble, scene_param(i)))
            continue;
        warnings_add(warnings,
                     "%s%s jumps where the loop starts again, since there is no time after %s to "
                     "return to its first value; raise animation.duration, or end on that value",
                     marble->tracks[i] == scene->tracks[i] ? "" : marble->label,
                     scene_param(i)->key,
                     marble->tracks[i]->source.is_sound ? "its sound" : "its last keyframe");
    }
}

static void warn_of_seed(Warnings *warnings, const char *seed) {
    char first_letter[4];
    snprintf(first_letter, sizeof first_letter, "%.3s", seed ? seed : "");
    if (has_curly_quote(first_letter))
        warnings_add(warnings,
                     "seed: its curly quotes are part of it; type straight ones, or none");
}

void scene_warn_of_seeds(const marbler_scene *scene, Warnings *warnings) {
    warn_of_seed(warnings, scene->marble.seed.chars);
    for (int item = 0; item < scene->world.marbles; item++)
        warn_of_seed(warnings, own_seed_of_item(scene, item));
}

/* In a loop, a tracked marble should end about where it began. */
static void warn_of_motion(Warnings *warnings, const Resolved *resolved) {
    const WorldParams *world = &resolved->scene->world;
    if (world->scatter && world->scatter_height > 0 && !world->physics && !resolved->tabled)
        warnings_add(warnings,
                     "scatter.height leaves the marbles in the air unless physics is true");
    const double loop = loop_seconds(resolved->scene), frame = 1 / world->animation_fps;
    for (int i = 0; i < resolved->count && loop > frame; i++) {
        const CompactMarble *marble = &resolved->marbles[i];
        if (!marble->trajectory) continue;
        const Ball last = ball_at(marble, loop - frame);
        const Vec3 step = vec3_subtract(last.centre, ball_at(marble, loop - 2 * frame).centre);
        if (vec3_length(vec3_subtract(ball_at(marble, 0).centre, last.centre)) >
            2 * vec3_length(step) + last.radius / 10)
            warnings_add(warnings,
                         "tracks.csv: marbles jump where the loop starts again, since the "
                         "table does not end where it began");
    }
}

void scene_warn(const Resolved *resolved, Warnings *warnings) {
    warn_of_motion(warnings, resolved);
    warn_of_keys(warnings, resolved->scene, SET_EARLIER, resolved->marbles, resolved->count);
    for (int i = 0; i < resolved->count; i++) {
        const CompactMarble *marble = &resolved->marbles[i];
        marbler_scene whole;
        marble_expand(&whole, marble);
        if (marble->item != UNLISTED) warn_of_keys(warnings, &whole, SET_IN_THIS_LAYER, marble, 1);
        warn_of_place(warnings, &whole, marble);
        warn_of_seams(warnings, &whole, resolved->scene);
    }
}
