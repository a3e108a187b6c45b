/* What is probably not what the user meant gets a warning that names the cure. */
#include "support/harness.h"
#include "support/maps.h"

#include <stdio.h>

static const char *first_warning(const char *settings) {
    marbler_renderer *renderer = renderer_with(format("film.size=8x8 %s", settings));
    const char *warning = marbler_renderer_warning(renderer, 0);
    const char *kept = format("%s", warning ? warning : "");
    marbler_renderer_destroy(renderer);
    return kept;
}

/* Settings, what their warning says, and the further setting that ends it. */
static const char *const CASES[][3] = {
    {"volume.color_b=48,160,255", "rgb(48, 160, 255)", "volume.color_b=4,1,2"},
    {"surface.dispersion=0.02", "unless surface.model is glass", "surface.model=glass"},
    {"seed=\xe2\x80\x9cx\xe2\x80\x9d", "curly quotes", "seed=x"},
    {"marbles.0.seed=\xe2\x80\x9cx\xe2\x80\x9d", "curly quotes", "marbles.0.seed=x"},
    {"animation.loop=true marble.turn={\"0\":0,\"4\":90}", "marble.turn jumps",
     "marble.turn={\"0\":0,\"4\":360}"},
    {"vanes=true", "unless surface.model is glass", "surface.model=glass"},
    {"maps.height.octaves=1 maps.height.lacunarity=3", "octaves is above 1",
     "maps.height.octaves=2"},
    {"inner_light.shadow=3 inner_light=false", "unless inner_light is true", "inner_light=true"},
    {"maps.height=flat.png", "maps.height.channel", "maps.height=wavy.png"},
    {"maps.height=faint.png", "maps.height.normalize", "maps.height.normalize=true"},
    {"maps.height=metres.hdr", "clipped", "maps.height.normalize=true"},
    {"maps.height=green.png", "flat", "maps.height.channel=green"},
    {"volume.depth={\"csv\":\"timed.csv\",\"column\":\"level\",\"rate\":5}", "a rate too",
     "volume.depth={\"csv\":\"timed.csv\"}"},
};

static void save_inputs(void) {
    Picture map = wavy_map(64, 32, 3, 3, 1);
    save_png("wavy.png", map, 16);
    save_png("flat.png", flat_map(8, 4, 1, 0.5), 8);
    for (size_t i = 0; i < value_count(map); i++) map.values[i] *= 0.01;
    save_png("faint.png", map, 16);
    for (size_t i = 0; i < value_count(map); i++) map.values[i] *= 1e5;
    save_hdr("metres.hdr", map);
    for (size_t i = 0; i < value_count(map); i++) map.values[i] *= i % 3 == 1 ? 1e-3 : 0;
    save_png("green.png", map, 8);
    save_text("timed.csv", "time,level\n0,0.25\n1,0.75\n");
}

START_TEST(a_warning_names_its_cure) {
    save_inputs();
    const char *warning = first_warning(CASES[_i][0]);
    ck_assert_msg(strstr(warning, CASES[_i][1]), "'%s' does not say '%s'", warning, CASES[_i][1]);
    ck_assert_str_eq(first_warning(format("%s %s", CASES[_i][0], CASES[_i][2])), "");
}
END_TEST

START_TEST(no_built_in_scene_warns) {
    for (size_t i = 0; marbler_built_in_name(i); i++) {
        marbler_scene *scene = scene_with("");
        marbler_renderer *renderer = NULL;
        ASSERT_OK(marbler_scene_parse(scene, marbler_built_in_text(marbler_built_in_name(i)),
                                      &last_error));
        ASSERT_OK(marbler_scene_set(scene, "film.size", "8", &last_error));
        ASSERT_OK(marbler_renderer_create(scene, NULL, &renderer, &last_error));
        ck_assert_pstr_eq(marbler_renderer_warning(renderer, 0), NULL);
        marbler_renderer_destroy(renderer);
        marbler_scene_destroy(scene);
    }
}
END_TEST

/* Each value in a condition is one that its key takes. */
START_TEST(every_condition_can_be_met) {
    marbler_scene *scene = scene_with("");
    int terms = 0;
    for (size_t i = 0; marbler_param_at(i); i++) {
        int length = 0;
        for (const char *at = marbler_param_at(i)->needs; at && *at; at += length, terms++) {
            char key[64], values[64], *rest = values;
            if (strncmp(at, " or ", 4) == 0) at += 4;
            ck_assert_int_eq(sscanf(at, " %63[^=!>]%*2[=!>]%63s%n", key, values, &length), 2);
            for (const char *value = NULL; (value = strsep(&rest, "|"));)
                ASSERT_OK(marbler_scene_set(scene, key, value, &last_error));
        }
    }
    ck_assert_int_gt(terms, 20);
    marbler_scene_destroy(scene);
}
END_TEST

/* A key that does not exist, and the one to suggest, if any. */
static const char *const SLIPS[][2] = {{"volume.dept", "volume.depth"},
                                       {"volume.detph", "volume.depth"},
                                       {"volume_depth", "volume.depth"},
                                       {"core.colours", "core.colors"},
                                       {"core.tilt", "marble.tilt"},
                                       {"marbel.tlit", "marble.tilt"},
                                       {"volume.roughnes", "surface.roughness"},
                                       {"iteratons", "volume.iterations"},
                                       {"camera.pos", "camera.position"},
                                       {"wheelbarrow"},
                                       {"core.text", "decal.text"},
                                       {"core.logo"},
                                       {"inlay.word"},
                                       {"core.till"},
                                       {"logo"},
                                       {"camera.zoom"},
                                       {"floor.pen"},
                                       {"surface.interior"}};

START_TEST(only_a_near_word_is_suggested) {
    marbler_scene *scene = scene_with("");
    ASSERT_FAILS(marbler_scene_set(scene, SLIPS[_i][0], "1", &last_error), MARBLER_BAD_INPUT,
                 SLIPS[_i][1] ? format("did you mean '%s'", SLIPS[_i][1]) : "lists the keys");
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(a_missing_image_is_blamed_on_its_line) {
    marbler_scene *scene = scene_with("");
    marbler_renderer *renderer = NULL;
    save_text("a.yaml", "seed: 1\nmaps:\n  height: gone.png\n");
    ASSERT_OK(marbler_scene_load(scene, "a.yaml", &last_error));
    ASSERT_FAILS(marbler_renderer_create(scene, NULL, &renderer, &last_error), MARBLER_BAD_INPUT,
                 "a.yaml:3: ");
    marbler_scene_destroy(scene);
}
END_TEST

TESTS({a_warning_names_its_cure, COUNT(CASES)}, {no_built_in_scene_warns, 1},
      {every_condition_can_be_met, 1}, {only_a_near_word_is_suggested, COUNT(SLIPS)},
      {a_missing_image_is_blamed_on_its_line, 1})
