/* What a seed picks from the user's palette, and from the bag. */
#include "support/diagram.h"

#include <stdlib.h>

enum { NAMES = 48 };

static const char *const SCENES[] = {"avatar", "toybox"};

/* Blue, orange and yellow, whose blends would be purple and green. */
#define BRAND                                                                                      \
    "palette=[#0b5fff,#ff5a36,#ffd23f] environment.map=white.hdr background.type=color "           \
    "background.color=white"

static Picture avatar_of(const char *scene, int name, int side) {
    return render(format("extends=%s " BRAND " seed=name%d film.size=%d", scene, name, side));
}

/* The share of the pixels that are clearly green or purple. */
static double share_of_strays(Picture picture) {
    int strays = 0;
    for (int i = 0; i < picture.width * picture.height; i++) {
        const double *rgb = picture.values + (size_t)i * picture.channels;
        strays += rgb[1] - fmax(rgb[0], rgb[2]) > 0.12 || fmin(rgb[0], rgb[2]) - rgb[1] > 0.12;
    }
    return (double)strays / picture.width / picture.height;
}

/* Where two colours meet within a pixel, that pixel must have their blend. */
START_TEST(no_other_hue_shows) {
    save_white_room();
    for (int name = 0; name < NAMES; name++) {
        const double strays = share_of_strays(avatar_of(SCENES[_i], name, 96));
        ck_assert_msg(strays < 0.06, "%.3f of name%d has another hue", strays, name);
    }
}
END_TEST

START_TEST(names_differ_at_32_pixels) {
    save_white_room();
    Picture pictures[NAMES];
    for (int name = 0; name < NAMES; name++) {
        pictures[name] = avatar_of(SCENES[_i], name, 32);
        for (int other = 0; other < name; other++)
            ck_assert_msg(psnr(pictures[name], pictures[other]) < 25, "name%d looks like name%d",
                          name, other);
    }
}
END_TEST

static bool has_value(const marbler_scene *scene, const char *key, const char *wanted) {
    char *value = NULL;
    ASSERT_OK(marbler_scene_get(scene, key, &value, &last_error));
    const bool has_it = strcmp(value, wanted) == 0;
    free(value);
    return has_it;
}

START_TEST(a_bag_holds_every_kind) {
    enum { CLEARIE, CATS_EYE, SWIRL, OPAQUE, STEELIE, KINDS };
    int counts[KINDS] = {0};
    for (int seed = 0; seed < 100; seed++) {
        marbler_scene *scene = scene_with(format("toybox.mix=bag seed=%d", seed)), *toy = NULL;
        ASSERT_OK(marbler_scene_at(scene, 0, -1, &toy, &last_error));
        counts[has_value(toy, "surface.metalness", "1") ? STEELIE
               : has_value(toy, "core.radius", "0.9")   ? OPAQUE
               : has_value(toy, "core", "true")         ? SWIRL
               : has_value(toy, "vanes", "true")        ? CATS_EYE
                                                        : CLEARIE]++;
        marbler_scene_destroy(toy);
        marbler_scene_destroy(scene);
    }
    for (int kind = 0; kind < KINDS; kind++) ck_assert_int_ge(counts[kind], 3);
}
END_TEST

TESTS({no_other_hue_shows, COUNT(SCENES)}, {names_differ_at_32_pixels, COUNT(SCENES)},
      {a_bag_holds_every_kind, 1})
