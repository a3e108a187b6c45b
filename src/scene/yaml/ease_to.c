/* `ease_to`: turns the differences between two scenes into keyframes, so that the animation starts
 * as the one scene and ends as the other. Each marble is compared as it would be rendered, with
 * what it inherits from its scene and what its seed picks. */
#include "base/error.h"
#include "scene/model/marble_list.h"
#include "scene/model/offers.h"
#include "scene/seed/toybox.h"
#include "scene/values/value.h"
#include "scene/yaml/scene_yaml.h"
#include "scene/yaml/yaml_reader.h"

/* In place of an item's number: the scene's own keys. */
enum { WHOLE_SCENE = -1 };

/* The world and one marble, at one end of the transition. */
typedef struct {
    marbler_scene scene;
    KeySet left_to_seed;
} End;

typedef struct {
    marbler_scene *scene; /* which gains the keyframes */
    marbler_scene start;  /* that scene before it gained any */
    const marbler_scene *target;
    Transition transition;
    End from, to;
    const Track *latest[PARAM_COUNT]; /* made for each key, for the next marble to share */
    size_t bytes;                     /* of all the tracks made */
    marbler_error *error;
} Easing;

/* Scattered marbles all have different seeds, so their picks are left open. */
static void look_at(End *end, const marbler_scene *scene, int item) {
    marbler_scene *marble = &end->scene;
    if (item == WHOLE_SCENE) {
        *marble = *scene;
    } else {
        scene_of_item(marble, scene, item);
    }
    scene_apply_overrides(marble);

    const bool is_scattered = item == WHOLE_SCENE && scene->world.scatter;
    const Track *tracks[PARAM_COUNT];
    end->left_to_seed = pickable_keys(marble->marble.toybox_mix);
    for (int i = 0; i < PARAM_COUNT; i++) {
        const Param *param = scene_param(i);
        const bool is_pose = i == PARAM_tilt || i == PARAM_turn;
        const bool is_switched_on = param->type == MARBLER_SWITCH && scene_has_on(marble, param);
        end->left_to_seed.has[i] &= marble->set_by[i] == UNSET && !is_switched_on &&
                                    (is_toy(marble) || (is_scattered && is_pose));
        tracks[i] = marble->tracks[i] && scene_uses(marble, param) ? marble->tracks[i] : NULL;
        marble->tracks[i] = NULL; /* so that choosing the toy allocates nothing */
    }
    if (is_toy(marble) && !is_scattered) choose_toy(marble, NULL);
    memcpy((void *)marble->tracks, (const void *)tracks, sizeof tracks);
}

static bool are_alike(const Track *a, const Track *b) {
    if (!a || !b) return a == b;
    const size_t start = offsetof(Track, source);
    return a->count == b->count && memcmp((const char *)a + start, (const char *)b + start,
                                          track_size(a->count) - start) == 0;
}

static void fill_keyframe(Keyframe *keyframe, const End *end, const Param *param, double seconds,
                          Ease ease) {
    keyframe->seconds = seconds;
    keyframe->ease = ease;
    keyframe->is_left_to_seed = end->left_to_seed.has[param_index(param)];
    keyframe->value =
        keyframe->is_left_to_seed ? scene_default_value(param) : value_fetch(param, &end->scene);
}

/* Leaves the track from one end to the other in `latest`. */
static marbler_status make_track(Easing *easing, const Param *param) {
    const Transition *transition = &easing->transition;
    Track *track = calloc(1, track_size(2));
    if (!track) return NO_MEMORY(easing->error);
    track->count = 2;
    track->source.ease = transition->ease;
    fill_keyframe(&track->keyframes[0], &easing->from, param, transition->start, transition->ease);
    fill_keyframe(&track->keyframes[1], &easing->to, param, transition->end, transition->ease);
    track_finish(track);
    if (are_alike(track, easing->latest[param_index(param)])) {
        free(track);
        return MARBLER_OK;
    }
    owned_adopt(&easing->scene->owned, &track->owned);
    easing->latest[param_index(param)] = track;
    easing->bytes += track_size(track->count);
    return easing->bytes <= LIST_BYTES
               ? MARBLER_OK
               : BAD_INPUT(easing->error, "the list's keyframes are past the limit of %d MiB",
                           LIST_BYTES >> 20);
}

static marbler_status set_in_item(Easing *easing, int item, int index, const Track *track,
                                  const char *text) {
    return override_add(&easing->scene->items[item], easing->scene,
                        &(Override){.param = index, .track = track}, text, easing->error);
}

static marbler_status refuse(const Easing *easing, const Param *param, const char *reason) {
    return BAD_INPUT(easing->error, "%s%s differs between the two, and %s; give both the same",
                     easing->from.scene.label, param->key, reason);
}

static marbler_status ease_key(Easing *easing, int item, const Param *param) {
    const End *from = &easing->from, *to = &easing->to;
    const int index = param_index(param);
    const Track *own = from->scene.tracks[index], *other = to->scene.tracks[index];
    if (!are_alike(own, other)) return refuse(easing, param, "changes with time already");
    if (own) return MARBLER_OK;

    Text first, last;
    value_spell(&first, param, &from->scene);
    value_spell(&last, param, &to->scene);
    const bool values_differ = strcmp(first.chars, last.chars) != 0;
    const bool seed_picks_one = from->left_to_seed.has[index] != to->left_to_seed.has[index];
    if (!marbler_param_can_change(param) || text_equals(first.chars, "auto") ||
        text_equals(last.chars, "auto")) {
        const bool is_scattered = item == WHOLE_SCENE && easing->start.world.scatter;
        return values_differ || (seed_picks_one && is_scattered)
                   ? refuse(easing, param, "cannot change by degrees")
                   : MARBLER_OK;
    }
    if (!values_differ && !seed_picks_one) {
        /* An item that stays as it is must not follow keyframes that the scene has just gained. */
        const bool scene_moves = easing->scene->tracks[index] != easing->start.tracks[index];
        return item != WHOLE_SCENE && scene_moves
                   ? set_in_item(easing, item, index, NULL, first.chars)
                   : MARBLER_OK;
    }
    TRY(make_track(easing, param));
    if (item != WHOLE_SCENE)
        return set_in_item(easing, item, index, easing->latest[index], first.chars);
    scene_follow(easing->scene, param, easing->latest[index]);
    return MARBLER_OK;
}

/* The scene's own marble is not in the picture if a list replaces it and nothing is scattered. */
static bool shows_key(const marbler_scene *scene, int item, const Param *param) {
    if (!marbler_param_is_of_a_marble(param))
        return item == WHOLE_SCENE && !describes_output(param);
    return item != WHOLE_SCENE || scene->world.marbles == 0 || scene->world.scatter;
}

static marbler_status ease_keys(Easing *easing, int item) {
    look_at(&easing->from, &easing->start, item);
    look_at(&easing->to, easing->target, item);
    for (int i = 0; i < PARAM_COUNT; i++) {
        const Param *param = scene_param(i);
        if (shows_key(&easing->start, item, param) &&
            (param->image_default || scene_uses(&easing->from.scene, param)))
            TRY(ease_key(easing, item, param));
    }
    return MARBLER_OK;
}

static marbler_status ease_all(Easing *easing) {
    const int listed = easing->start.world.marbles;
    if (listed != easing->target->world.marbles)
        return BAD_INPUT(easing->error, "this scene lists %d marbles, and that one %d", listed,
                         easing->target->world.marbles);
    for (const Override *each = easing->target->parents; each; each = each->earlier)
        TRY(scene_note_parent(easing->scene, each->text, easing->error));
    for (int item = WHOLE_SCENE; item < listed; item++) TRY(ease_keys(easing, item));
    return MARBLER_OK;
}

marbler_status scene_ease_to(marbler_scene *scene, const char *name, Transition transition,
                             const SceneSource *namer, marbler_error *error) {
    marbler_scene *target = NULL;
    Easing *easing = calloc(1, sizeof *easing);
    marbler_status status = easing ? scene_create_beside(&target, scene, error) : NO_MEMORY(error);
    if (status == MARBLER_OK) status = scene_extend(target, name, namer, error);
    if (status == MARBLER_OK) {
        easing->scene = scene;
        easing->start = *scene;
        easing->target = target;
        easing->transition = transition;
        easing->error = error;
        status = ease_all(easing);
    }
    marbler_scene_destroy(target);
    free(easing);
    return status;
}
