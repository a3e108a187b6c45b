/* Modes, colours, scratches, turning, and maps finer than the picture. */
#include "support/harness.h"
#include "support/maps.h"
#include "support/models.h"

#include <math.h>

/* The picture is then the cloud's own colour. */
#define GLOWING "volume.emission=1 environment.brightness=0 film.tonemap=none film.bit_depth=16 "

static const Model MODEL = {.width = 300,
                            .height = 300,
                            .camera = {0.5, 1, 1.8},
                            .fov = 65,
                            .steps = 30,
                            .depth = 0.6,
                            .smoothing = 0.2,
                            .displacement = 0.1,
                            .color_a = {0.9, 0, 0.1},
                            .color_b = {0, 2, 0.5}};

START_TEST(layers_and_solid_match_the_reference) {
    const Model model = with_maps(MODEL);
    const char *quality = _i ? "film.quality=normal" : "film.quality=exact";
    const Picture layers =
        render(settings_of(&model, format(GLOWING "%s volume.mode=layers volume.color_a=0.9,0,0.1 "
                                                  "volume.color_b=0,1,0.25 volume.multiplier_b=2",
                                          quality)));
    const Picture solid = render(settings_of(
        &model, format("%s film.pass=volume volume.mode=solid volume.solidity=9", quality)));
    double layers_error = 0, solid_error = 0;
    for (int i = 0; i < 1000; i++) {
        const int x = (int)random_between(70, 230), y = (int)random_between(70, 230);
        double rgb[3];
        reference_layers(&model, x, y, rgb);
        for (int c = 0; c < 3; c++)
            layers_error += pow(light_of(pixel(layers, x, y)[c]) - rgb[c], 2) / 3000;
        solid_error += pow(*pixel(solid, x, y) - reference_solid(&model, x, y, 9), 2) / 1000;
    }
    ck_assert_double_le(sqrt(layers_error), _i ? 4e-3 : 1e-4);
    ck_assert_double_le(sqrt(solid_error), _i ? 4e-3 : 1e-4);
}
END_TEST

START_TEST(a_ramp_passes_through_its_stops) {
    const Picture volume = render("film.size=60x60 film.pass=volume");
    const Picture picture =
        render(GLOWING "film.size=60x60 volume.color_a=0,0,0 "
                       "volume.stops=[[1,0,0],[0,1,0],[0,0,1]] volume.color_b=0,0,0");
    for (int i = 0; i < 20 * 20; i++) {
        const int x = 20 + i % 20, y = 20 + i / 20;
        for (int c = 0; c < 3; c++)
            ck_assert_double_eq_tol(light_of(pixel(picture, x, y)[c]),
                                    fmax(1 - fabs(4 * *pixel(volume, x, y) - (c + 1)), 0), 2e-4);
    }
}
END_TEST

static const char *const SAME_PICTURES[][2] = {
    {"marble.turn=30 film.pass=volume", "camera.position=-1,0,1.7320508 film.pass=volume"},
    {"marble.spin=90 camera.orbit=0 surface.scratches=generated",
     "marble.turn=90 camera.orbit=0 surface.scratches=generated"},
    {"environment.rotation=70 marble.turn=70 camera.orbit=70 surface.scratches.count=900 "
     "background.type=environment",
     "camera.orbit=0 surface.scratches.count=900 background.type=environment"},
    {"environment.brightness=2.5 background.type=environment",
     "film.exposure=2.5 background.type=environment"},
    {"volume.multiplier_a=3 volume.color_a=0,0.1,0",
     "volume.color_a=0,0.3,0 background.color=auto"},
    {"surface.scratches=flat.png", ""},
    {"surface.scratches=generated surface.scratch_depth=0", ""},
    {"film.bloom=5 film.bloom_threshold=1000", ""},
};

START_TEST(two_ways_give_one_picture) {
    const Picture flat = flat_map(4, 2, 3, 0.5);
    for (int i = 0; i < 8; i++) flat.values[3 * i + 2] = 1;
    save_png("flat.png", flat, 16);
    Picture pictures[2];
    for (int way = 0; way < 2; way++) {
        marbler_renderer *renderer =
            renderer_with(format("film.size=90x90 film.bit_depth=16 %s background.color=#402020",
                                 SAME_PICTURES[_i][way]));
        pictures[way] = render_frame(renderer, 30);
        marbler_renderer_destroy(renderer);
    }
    ck_assert_double_ge(psnr(pictures[0], pictures[1]), 60);
}
END_TEST

START_TEST(tilt_turns_the_picture_clockwise) {
    const Picture upright = render("film.pass=volume film.size=64x64"),
                  tilted = render("film.pass=volume film.size=64x64 marble.tilt=90");
    for (int i = 0; i < 64 * 64; i++)
        ck_assert_double_eq_tol(*pixel(tilted, 63 - i / 64, i % 64), upright.values[i], 1e-3);
}
END_TEST

/* Green tilts the normal north, so the centre mirrors the sky in place of the horizon. */
START_TEST(a_normal_map_tilts_reflections) {
    const Picture sky = flat_map(32, 16, 3, 0), normals = flat_map(1, 1, 3, 0.5);
    for (int i = 0; i < 32 * 6 * 3; i++) sky.values[i] = 8;
    save_hdr("sky.hdr", sky);
    normals.values[1] = _i ? 0.7 : 0.3;
    normals.values[2] = 0.96;
    save_png("normals.png", normals, 16);
    const Picture picture =
        render("film.size=33x33 film.tonemap=none environment.map=sky.hdr volume.color_b=0,0,0 "
               "surface.roughness=0 surface.scratches=normals.png");
    ck_assert_double_eq_tol(light_of(*pixel(picture, 16, 16)), _i ? 0.04 * 8 : 0, 0.01);
}
END_TEST

START_TEST(a_map_finer_than_the_picture_does_not_alias) {
    const Picture stripes = picture_create(9000, 4, 1);
    for (size_t i = 0; i < value_count(stripes); i++) stripes.values[i] = i % 6 < 3;
    save_png("stripes.png", stripes, 8);
    save_png("grey.png", flat_map(1, 1, 1, _i ? reference_srgb(0.5) : 0.5), 16);
    const char *scene =
        _i ? "film.size=100x100 film.bit_depth=16 background.type=environment environment.map"
           : "film.size=100x100 film.pass=volume maps.height";
    const Picture grey = render(format("%s=grey.png", scene));
    ck_assert_double_le(largest_difference(grey, render(format("%s=stripes.png", scene))), 0.01);
}
END_TEST

START_TEST(an_updated_renderer_is_like_a_new_one) {
    static const char *const CHANGES[] = {
        "volume.color_b=blue", "seed=2",     "volume.depth=0.3", "surface.roughness=0.4",
        "surface.model=glass", "floor=true", "surface.ior=1.3",  "surface.tint=pink",
        "film.size=200x320",   "floor=false"};
    marbler_scene *scene = scene_with("film.size=300x300");
    marbler_renderer *renderer = renderer_with("film.size=300x300");
    char settings[512] = "film.size=300x300";
    for (int i = 0; i < COUNT(CHANGES); i++) {
        stpcpy(stpcpy(strchr(settings, 0), " "), CHANGES[i]);
        marbler_scene_destroy(scene);
        scene = scene_with(settings);
        ASSERT_OK(marbler_renderer_update(renderer, scene, &last_error));
        ck_assert_msg(largest_difference(render_frame(renderer, 0), render(settings)) == 0, "%s",
                      CHANGES[i]);
    }
    ASSERT_OK(marbler_scene_set(scene, "maps.height", "gone.png", &last_error));
    ASSERT_FAILS(marbler_renderer_update(renderer, scene, &last_error), MARBLER_BAD_INPUT,
                 "gone.png");
    ck_assert_double_eq(largest_difference(render_frame(renderer, 0), render(settings)), 0);
    marbler_renderer_destroy(renderer);
    marbler_scene_destroy(scene);
}
END_TEST

TESTS({layers_and_solid_match_the_reference, 2}, {a_ramp_passes_through_its_stops, 1},
      {two_ways_give_one_picture, COUNT(SAME_PICTURES)}, {tilt_turns_the_picture_clockwise, 1},
      {a_normal_map_tilts_reflections, 2}, {a_map_finer_than_the_picture_does_not_alias, 2},
      {an_updated_renderer_is_like_a_new_one, 1})
