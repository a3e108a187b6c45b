/* The kinds of marble in the toy box, under their collectors' names, and how a seed picks among
 * them. Changing this table changes the marbles of existing seeds. */
#include "scene/seed/toybox.h"

#include "base/error.h"
#include "base/hash.h"
#include "scene/model/marble_list.h"
#include "scene/seed/palette.h"
#include "scene/values/value.h"

/* A key, and the range that the seed picks its number from, or the letters of its colours:
 *
 *   a b c   the seed's three hues      p l d   the first: pale, light and dark
 *   w k g   white, black and gold      e       a fourth, pale
 *   s t     steel, and bottle glass    f       the gold of flakes
 *
 * o and m are b and w, unless there is a palette. Then o is a shade of a, so that the two may
 * blend, and m is a shade of b, since white would leave too few different marbles. */
typedef struct {
    ParamIndex param;
    double low, high;
    const char *letters;
} Trait;

/* clang-format off */
#define PICK(field, from, to) {PARAM_##field, (from), (to), ""}
#define FIX(field, value)     PICK(field, value, value)
#define TINT(field, text)     {PARAM_##field, .letters = (text)}
#define BALL(name, size)      FIX(name##_radius, size), FIX(name##_height, size)

enum { MOST_TRAITS = 18 };
static const Trait TOYS[][MOST_TRAITS] = {
    /* Cat's eye */
    {PICK(vanes_count, 3, 6), PICK(vanes_radius, 0.42, 0.52), FIX(vanes_height, 0.85), PICK(vanes_twist, 0.2, 0.6), TINT(vanes_colors, "abc"),
     FIX(paint_translucency, 0.5)},
    /* Ribbon core */
    {FIX(vanes_count, 2), PICK(vanes_radius, 0.46, 0.56), FIX(vanes_height, 0.85), PICK(vanes_twist, 1, 1.6), TINT(vanes_colors, "ab"),
     FIX(paint_translucency, 0.5)},
    /* Latticino */
    {FIX(core_radius, 0.4), FIX(core_height, 0.9), PICK(core_stripes, 8, 14), FIX(core_cover, 0.5), PICK(core_twist, -1.1, -0.6),
     TINT(core_colors, "e"), FIX(core_relief, 0.8), PICK(bands_stripes, 2, 5), PICK(bands_cover, 0.25, 0.55), PICK(bands_twist, 0, 1),
     PICK(bands_strands, 1, 3), TINT(bands_colors, "aba")},
    /* Solid core swirl */
    {PICK(core_radius, 0.4, 0.48), FIX(core_height, 0.92), FIX(core_stripes, 8), PICK(core_twist, 0.5, 1.2), TINT(core_colors, "abac"),
     FIX(core_relief, 0.7), FIX(bands_stripes, 6), FIX(bands_cover, 0.08), TINT(bands_colors, "w")},
    /* Beach ball */
    {BALL(core, 0.66), FIX(core_stripes, 6), PICK(core_twist, -0.15, 0.15), TINT(core_colors, "awbwcw")},
    /* Corkscrew */
    {BALL(core, 0.7), FIX(core_stripes, 2), PICK(core_twist, 1.1, 2.2), TINT(core_colors, "ab")},
    /* Peppermint */
    {BALL(core, 0.68), PICK(core_stripes, 3, 5), FIX(core_strands, 2), PICK(core_twist, -1, -0.4), TINT(core_colors, "am")},
    /* Onionskin */
    {BALL(core, 0.64), FIX(core_stripes, 4), PICK(core_twist, 0.2, 0.7), PICK(core_mottle, 0.6, 0.8), TINT(core_colors, "apao")},
    /* Clambroth */
    {BALL(core, 0.68), TINT(core_colors, "w"), BALL(bands, 0.7), PICK(bands_stripes, 8, 12), FIX(bands_strands, 1), FIX(bands_cover, 0.42),
     PICK(bands_twist, 0, 0.3), TINT(bands_colors, "ab")},
    /* Indian */
    {BALL(core, 0.68), TINT(core_colors, "k"), BALL(bands, 0.7), PICK(bands_stripes, 2, 3), FIX(bands_strands, 5), PICK(bands_cover, 0.5, 0.65),
     PICK(bands_twist, 0.1, 0.6), TINT(bands_colors, "pabap")},
    /* Banded lutz */
    {BALL(core, 0.64), TINT(core_colors, "d"), BALL(bands, 0.66), PICK(bands_stripes, 3, 4), FIX(bands_strands, 4), FIX(bands_cover, 0.36),
     PICK(bands_twist, 0.3, 0.8), TINT(bands_colors, "wggw"), FIX(flakes_place, PLACE_BANDS), FIX(flakes_count, 300), FIX(flakes_size, 0.02),
     TINT(flakes_color, "f")},
    /* Confetti */
    {BALL(core, 0.6), PICK(core_stripes, 1, 4), PICK(core_twist, -1, 1), TINT(core_colors, "ade"), FIX(flakes_place, PLACE_CORE),
     FIX(flakes_finish, FINISH_MATT), PICK(flakes_count, 50, 130), PICK(flakes_size, 0.03, 0.065), TINT(flakes_color, "b")},
    /* Joseph's coat */
    {BALL(core, 0.66), PICK(core_stripes, 2, 4), FIX(core_strands, 7), PICK(core_twist, 0.2, 0.9), FIX(core_relief, 0.4), TINT(core_colors, "akbecdw")},
    /* Bumblebee */
    {BALL(core, 0.7), PICK(core_stripes, 1, 3), FIX(core_strands, 3), PICK(core_twist, 0.5, 1.5), TINT(core_colors, "akb"), FIX(handmade_wobble, 1)},
    /* Patch */
    {BALL(core, 0.68), FIX(core_stripes, 3), PICK(core_twist, 0.2, 0.5), TINT(core_colors, "acw"), FIX(handmade_wobble, 1)},
};

/* The kinds in a bag, each with its share of it in hundredths. A swirl is any of the above. */
#define GLASS FIX(surface_model, MODEL_GLASS), FIX(surface_roughness, 0), FIX(volume_density, 0)
static const struct {
    int share;
    bool is_swirl;
    Trait traits[MOST_TRAITS];
} BAG[] = {
    /* Clearie */
    {22, false, {GLASS, TINT(surface_tint, "l"), PICK(bubbles_count, 2, 9), PICK(bubbles_size, 0.015, 0.03)}},
    /* Cat's eye of one colour, and of three */
    {20, false, {GLASS, TINT(surface_tint, "t"), PICK(vanes_count, 3, 4), PICK(vanes_radius, 0.3, 0.42), FIX(vanes_height, 0.95),
     PICK(vanes_twist, 0.15, 0.5), TINT(vanes_colors, "b"), FIX(vanes_opacity, 0.85), FIX(paint_stain, 1), FIX(paint_thickness, 1), FIX(paint_translucency, 0.7)}},
    {10, false, {GLASS, TINT(surface_tint, "t"), FIX(vanes_count, 3), PICK(vanes_radius, 0.3, 0.42), FIX(vanes_height, 0.95),
     PICK(vanes_twist, 0.15, 0.5), TINT(vanes_colors, "abw"), FIX(vanes_opacity, 0.85), FIX(paint_stain, 1), FIX(paint_thickness, 1), FIX(paint_translucency, 0.7)}},
    /* Swirl */
    {17, true, {GLASS, TINT(surface_tint, "t")}},
    /* Opaque: milk glass with a swirl of colour, and two shades of one colour */
    {16, false, {GLASS, BALL(core, 0.9), PICK(core_stripes, 2, 3), FIX(core_strands, 3), PICK(core_twist, 0.4, 1.2), TINT(core_colors, "wawwpw"),
     FIX(handmade_wobble, 1), FIX(handmade_streaks, 0.8)}},
    {8, false, {GLASS, BALL(core, 0.9), FIX(core_stripes, 3), PICK(core_twist, 0.4, 1.2), TINT(core_colors, "aad"), FIX(handmade_wobble, 1)}},
    /* Steelie, whose cloud cannot show, and must not move or its light would be baked for each frame */
    {7, false, {FIX(surface_model, MODEL_CLASSIC), FIX(surface_metalness, 1), TINT(volume_color_a, "s"), TINT(volume_color_b, "s"),
     FIX(volume_speed, 0), FIX(volume_iterations, 1), FIX(height_width, 16), FIX(displacement_width, 16)}},
};

/* Every kind of toy has this too. */
static const Trait POSE[MOST_TRAITS] = {PICK(tilt, -70, 70), PICK(turn, 0, 360)};
/* clang-format on */

/* A list of traits ends with zeros, and no toy sets the key whose index is 0. */
static bool is_trait(const Trait *trait) { return trait->param != PARAM_version; }

static Color color_of_vec3(Vec3 rgb) { return (Color){{(float)rgb.x, (float)rgb.y, (float)rgb.z}}; }

/* The colour that a Trait's letter stands for. Hue b lies some way round the wheel from a, and
 * is light when a is dark. Hue c lies in the larger gap between them. */
static Color any_color_called(char letter, uint64_t seed) {
    const double hue = hash_unit(seed, 1), apart = mix(0.15, 0.85, hash_unit(seed, 2));
    switch (letter) {
    case 'a': return vivid(hue, 1, mix(0.2, 0.85, hash_unit(seed, 3)));
    case 'o':
    case 'b':
        return vivid(hue + apart, mix(0.7, 1, hash_unit(seed, 4)),
                     mix(0.95, 0.5, hash_unit(seed, 3)));
    case 'c': return vivid(hue + (apart < 0.5 ? apart + 1 : apart) / 2, 1, 0.6);
    case 'p': return vivid(hue, 0.35, 0.9);
    case 'l': return vivid(hue, mix(0.6, 1, hash_unit(seed, 3)), 0.95);
    case 'e': return vivid(hash_unit(seed, 5), 0.8 * square(hash_unit(seed, 6)), 0.9);
    case 'd': return vivid(hue, 1, 0.25);
    case 'g': return (Color){{0.8F, 0.45F, 0.08F}};
    case 'f': return color_of_vec3(scene_default_value(scene_param(PARAM_flakes_color)));
    case 's': return (Color){{0.58F, 0.58F, 0.58F}};
    case 't': return (Color){{0.78F, 0.91F, 0.85F}};
    case 'k': return (Color){{0.012F, 0.012F, 0.016F}};
    default: return (Color){{0.88F, 0.86F, 0.8F}};
    }
}

/* The same from the user's palette, whose first three hues are those that the seed shuffles to the
 * front. If it has fewer, those that repeat are made lighter or darker. Neutral colours stay. */
static Color color_called(char letter, uint64_t seed, const Colors *palette) {
    if (palette->count == 0 || strchr("wks", letter)) return any_color_called(letter, seed);
    const Color a = shuffled_color(palette, seed, 0), b = shuffled_color(palette, seed, 1),
                c = shuffled_color(palette, seed, 2);
    switch (letter) {
    case 'a': return shade_of(a, -0.35 * square(hash_unit(seed, 3)));
    case 'b': return shade_of(b, palette->count < 2 ? 0.6 : 0.4 * square(hash_unit(seed, 4)));
    case 'c': return shade_of(c, palette->count < 3 ? -0.55 : 0);
    case 'o': return shade_of(a, -0.65);
    case 'm': return shade_of(b, mix(-0.6, 1, hash_unit(seed, 5)));
    case 'l': return shade_of(a, 0.25);
    case 'p': return shade_of(a, 0.65);
    case 'e': return shade_of(c, mix(0.3, 0.8, hash_unit(seed, 6)));
    case 'd': return shade_of(a, -0.5);
    case 't': return shade_of(a, 0.95);
    default: return b;
    }
}

static void add_keys(KeySet *keys, const Trait *traits) {
    for (const Trait *trait = traits; is_trait(trait); trait++) {
        const Param *effect = scene_parent(scene_param(trait->param));
        keys->has[trait->param] = true;
        if (effect && effect->type == MARBLER_SWITCH) keys->has[param_index(effect)] = true;
    }
}

KeySet pickable_keys(int mix) {
    KeySet keys = {0};
    for (size_t i = 0; i < LENGTH_OF(TOYS); i++) add_keys(&keys, TOYS[i]);
    for (size_t i = 0; mix == MIX_BAG && i < LENGTH_OF(BAG); i++) add_keys(&keys, BAG[i].traits);
    add_keys(&keys, POSE);
    return keys;
}

KeySet pickable_keys_of(const marbler_scene *scene) {
    bool has_bag = scene->marble.toybox_mix == MIX_BAG;
    for (int item = 0; item < scene->world.marbles; item++) {
        const Override *like = override_find(scene->items[item], LIKE);
        has_bag |= override_find(scene->items[item], PARAM_toybox_mix) ||
                   (like && override_find(like->inherited, PARAM_toybox_mix));
    }
    return pickable_keys(has_bag ? MIX_BAG : MIX_SWIRLS);
}

static bool has_open_keyframe(const Track *track) {
    for (int i = 0; i < track->count; i++) {
        if (track->keyframes[i].is_left_to_seed) return true;
    }
    return false;
}

marbler_status pick_value(marbler_scene *marble, const Param *param, Vec3 value,
                          marbler_error *error) {
    const int index = param_index(param);
    if (marble->set_by[index] == UNSET) {
        value_store(param, value, marble);
        marble->set_by[index] = SET_BY_SEED;
    }
    if (!marble->tracks[index] || !has_open_keyframe(marble->tracks[index])) return MARBLER_OK;
    Track *track = track_copy(marble->tracks[index]);
    if (!track) return NO_MEMORY(error);
    for (Keyframe *each = track->keyframes; each < track->keyframes + track->count; each++) {
        if (each->is_left_to_seed) each->value = value;
        each->is_left_to_seed = false;
    }
    scene_replace_track(marble, param, track);
    return MARBLER_OK;
}

static marbler_status give_trait(marbler_scene *marble, const Trait *trait, uint64_t seed,
                                 marbler_error *error) {
    const Param *param = scene_param(trait->param), *effect = scene_parent(param);
    if (effect && effect->type == MARBLER_SWITCH && marble->set_by[param_index(effect)] == UNSET)
        value_parse(effect, "true", marble, NULL);
    if (!scene_uses(marble, param)) return MARBLER_OK; /* the scene switches its effect off */

    const double chance = hash_unit(seed ^ hash_text(param->key), 0);
    const int whole = (int)mix(trait->low, trait->high + 1, chance);
    if (param->type == MARBLER_REAL) {
        const double hundredths = round(100 * mix(trait->low, trait->high, chance));
        return pick_value(marble, param, (Vec3){hundredths / 100, 0, 0}, error);
    }
    if (param->type == MARBLER_WHOLE) return pick_value(marble, param, (Vec3){whole, 0, 0}, error);
    if (param->type == MARBLER_COLOR) {
        const Color color = color_called(*trait->letters, seed, &marble->marble.palette);
        return pick_value(marble, param, (Vec3){color.rgb[0], color.rgb[1], color.rgb[2]}, error);
    }

    /* A choice or a list of colours, neither of which can have keyframes. */
    if (marble->set_by[trait->param] != UNSET) return MARBLER_OK;
    void *field = (char *)marble + param->offset;
    if (param->type == MARBLER_CHOICE) {
        *(int *)field = whole;
        return MARBLER_OK;
    }
    Colors *colors = field;
    *colors = (Colors){.count = (int)strlen(trait->letters)};
    for (int i = 0; i < colors->count; i++)
        colors->colors[i] = color_called(trait->letters[i], seed, &marble->marble.palette);
    return MARBLER_OK;
}

static marbler_status give_traits(marbler_scene *marble, const Trait *traits, uint64_t seed,
                                  marbler_error *error) {
    for (const Trait *trait = traits; is_trait(trait); trait++)
        TRY(give_trait(marble, trait, seed, error));
    return MARBLER_OK;
}

marbler_status choose_toy(marbler_scene *marble, marbler_error *error) {
    const uint64_t seed = hash_text(marble->marble.seed.chars) ^ hash_text("toybox");
    bool is_swirl = true;
    if (marble->marble.toybox_mix == MIX_BAG) {
        size_t kind = 0;
        for (int left = (int)(100 * hash_unit(seed, 7)); left >= BAG[kind].share; kind++)
            left -= BAG[kind].share;
        TRY(give_traits(marble, BAG[kind].traits, seed, error));
        is_swirl = BAG[kind].is_swirl;
    }
    if (is_swirl) TRY(give_traits(marble, TOYS[hash_at(seed, 0) % LENGTH_OF(TOYS)], seed, error));
    return give_traits(marble, POSE, seed, error);
}
