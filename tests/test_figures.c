/* Figures from files. The bricks in data/models were exported by Blender 3.4, from a box that is 4
 * wide, 1 deep and 2 tall and lies away from the origin. Its front has four colours. */
#include "support/diagram.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

/* In the dark, a figure that glows shows its own colours. */
#define GLOWING HEAD_ON AIR_BALL "environment.brightness=0 figure.glow=1 figure.size=1.6 "

static const char *const FILES[] = {"brick.glb", "brick.gltf", "brick.obj", "brick.stl",
                                    "text.stl",  "brick.ply",  "text.ply"},
                         *const NAMED[] = {"brick.bin", "brick.mtl", "four colours.png"};

/* Copies all but the last `lost` bytes of a fixture. */
static void copy_cut(const char *name, const char *to, size_t lost) {
    size_t size = 0;
    const char *bytes = read_bytes(format(TEST_DATA "/models/%s", name), &size);
    save_bytes(to, bytes, size - lost);
}

static void copy_fixtures(void) {
    for (int i = 0; i < COUNT(FILES); i++) copy_cut(FILES[i], FILES[i], 0);
    for (int i = 0; i < COUNT(NAMED); i++) copy_cut(NAMED[i], NAMED[i], 0);
}

static void assert_color(Picture picture, int x, int y, double red, double green, double blue) {
    const double expected[] = {red, green, blue};
    for (int c = 0; c < 3; c++)
        ck_assert_double_eq_tol(light_of(pixel(picture, x, y)[c]), expected[c], 0.02);
}

START_TEST(each_format_is_centred_fitted_and_coloured) {
    copy_fixtures();
    const char *scene =
        format(GLOWING "figure.model=%s figure.up=%s", FILES[_i], _i < 3 ? "y" : "z");
    const Ink ink = ink_of(render(format("%s figure.color=white", scene)), 0);
    ck_assert_double_eq_tol(ink.area, 80 * 40, 25);
    ck_assert_double_eq_tol(ink.x, 50, 0.05);
    ck_assert_double_eq_tol(ink.y, 50, 0.05);
    const Picture own = render(scene);
    if (_i < 3) {
        assert_color(own, 30, 40, 1, 0, 0);
        assert_color(own, 70, 40, 0, 1, 0);
        assert_color(own, 30, 60, 0, 0, 1);
    }
    if (_i == 3 || _i == 4) assert_color(own, 30, 40, 0.8, 0.78, 0.74);
    if (_i >= 5) assert_color(own, 30, 40, 1, 0.214, 0);
}
END_TEST

START_TEST(a_figure_moves_and_is_never_mirrored) {
    copy_fixtures();
    const char *scene =
        GLOWING "figure.model=brick.glb figure.size=1 figure.offset=0.2,0.1,0.1 marble.turn=30";
    const Picture picture = render(scene);
    ck_assert_double_eq_tol(
        ink_of(render(format("%s marble.turn=0 figure.color=white", scene)), 0).x, 60, 0.1);
    ck_assert_double_gt(psnr(picture, render(format("%s marble.mirror=true", scene))), 35);
}
END_TEST

/* A slanting outline has pixels of in-between brightness, and those agree with many samples. */
START_TEST(edges_are_smooth_at_one_sample) {
    const char *scene =
        GLOWING "figure.model=rabbit figure.size=1.3 figure.color=white marble.tilt=20";
    const Picture one = render(scene),
                  many = render(format("%s film.samples=64 film.quality=exact", scene));
    double worst = 0;
    for (size_t i = 0; i < value_count(one); i++)
        worst = fmax(worst, fabs(light_of(one.values[i]) - light_of(many.values[i])));
    ck_assert_double_lt(worst, 0.3);
}
END_TEST

START_TEST(a_cut_model_is_refused_by_name) {
    copy_fixtures();
    size_t size = 0;
    read_bytes(FILES[_i], &size);
    const size_t losses[] = {45, size / 3 + 1, size - 100};
    for (int i = 0; i < COUNT(losses); i++) {
        copy_cut(FILES[_i], FILES[_i], losses[i]);
        assert_refused(scene_with(format(AIR_BALL "figure.model=%s", FILES[_i])),
                       format("cannot read '%s': ", FILES[_i]));
    }
}
END_TEST

START_TEST(other_faults_get_their_cause) {
    copy_fixtures();
    copy_cut("brick.bin", "brick.bin", 40);
    assert_refused(scene_with(AIR_BALL "figure.model=brick.gltf"), "'brick.bin' which it names");
    copy_cut("brick.bin", "brick.bin", 0);
    remove("four colours.png");
    assert_refused(scene_with(AIR_BALL "figure.model=brick.obj"), "cannot open 'four colours.png'");
    assert_refused(scene_with(AIR_BALL "figure.model=brick.gltf"),
                   "cannot open 'four colours.png'");
    remove("brick.mtl");
    assert_refused(scene_with(AIR_BALL "figure.model=brick.obj"), "cannot open 'brick.mtl'");
    assert_refused(scene_with(AIR_BALL "figure.model=brick.bin"),
                   ".gltf, .glb, .obj, .stl or .ply");
    assert_refused(scene_with(AIR_BALL "figure.model=rabit"), "did you mean 'rabbit'");
    save_text("points.ply", "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty "
                            "float y\nproperty float z\nend_header\n1 2 3\n");
    assert_refused(scene_with(AIR_BALL "figure.model=points.ply"), "points.ply");
    save_text("huge.ply", "ply\nformat ascii 1.0\nelement face 2000001\nend_header\n");
    assert_refused(scene_with(AIR_BALL "figure.model=huge.ply"),
                   "past the limit of 2000000 triangles");
}
END_TEST

START_TEST(a_typed_model_needs_no_last_newline_and_finds_its_texture) {
    mkdir("textures", 0777);
    copy_cut("four colours.png", "textures/My Skin.png", 0);
    save_text("a b.mtl",
              "newmtl skin\r\nKd 0.5 0.5 0.5\r\nmap_Kd -s 1 1 1 C:\\Users\\me\\My Skin.png\r\n");
    save_text("card.OBJ", "mtllib a b.mtl\r\nusemtl skin\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nvt "
                          "0.2 0.8\r\nf 1/1 2/1 3/1");
    assert_color(render(GLOWING "figure.model=card.OBJ"), 30, 70, 1, 0, 0);
    marbler_scene *scene = scene_with(AIR_BALL "figure.model=card.OBJ");
    ASSERT_FAILS(marbler_scene_protect(scene, "textures/My Skin.png", &last_error),
                 MARBLER_BAD_INPUT, "own files");
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(an_obj_may_colour_only_some_vertices) {
    save_text("mixed.mtl", "newmtl red\nKd 1 0 0\n");
    save_text("mixed.obj",
              "mtllib mixed.mtl\nusemtl red\no plain\nv 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n"
              "o painted\nv 1 0 0 0 0 1\nv 2 0 0 0 0 1\nv 2 2 0 0 0 1\nf 4 5 6\n");
    const Picture picture = render(GLOWING "figure.model=mixed.obj");
    assert_color(picture, 25, 70, 1, 0, 0);
    assert_color(picture, 75, 70, 0, 0, 1);
    remove("mixed.mtl");
    assert_color(render(GLOWING "figure.model=mixed.obj figure.color=lime"), 25, 70, 0, 1, 0);
}
END_TEST

START_TEST(an_obj_may_leave_out_leading_zeros) {
    copy_cut("four colours.png", "skin .png", 0);
    save_text("skin.mtl", "newmtl skin\nmap_Kd skin .png\n");
    save_text("full.obj", "mtllib skin.mtl\nusemtl skin\nv 0 0 0\nv 0.5 -0.1 0\nv 0 0.5 0\n"
                          "vt 0.2 0.8\nvn 0.1 0.2 0.9\nf 1/1/1 2/1/1 3/1/1\n");
    save_text("bare.obj", "mtllib skin.mtl\nusemtl skin\nv 0 0 0\nv .5 -.1 0\nv 0\t.5 0\n"
                          "vt .2 .8\nvn .1 .2 .9\nf 1/1/1 2/1/1 3/1/1\n");
    const Picture bare = render(GLOWING "figure.model=bare.obj");
    assert_color(bare, 30, 60, 1, 0, 0);
    ck_assert_double_eq(largest_difference(bare, render(GLOWING "figure.model=full.obj")), 0);
}
END_TEST

/* A tiny figure is seen from a hundred of its own lengths away. Its triangles overlap in one plane,
 * so rounding alone decides which is in front. */
START_TEST(ties_in_a_tiny_figure_fall_alike_on_every_cpu) {
    FILE *file = fopen("ties.obj", "w");
    seed_random(1);
    for (int i = 0; i < 300; i++) {
        for (int corner = 0; corner < 3; corner++) {
            const double x = random_between(-1, 1), y = random_between(-1, 1);
            fprintf(file, "v %.9f %.9f 0 %d %d %d\n", x, y, i & 1, i >> 1 & 1, i >> 2 & 1);
        }
        fputs("f -3 -2 -1\n", file);
    }
    fclose(file);
    const char *scene =
        "surface.model=glass surface.roughness=0 volume.density=0 film.size=128x128 "
        "figure.model=ties.obj figure.size=0.01 camera.fov=1 "
        "camera.position=0,0,1.3 marble.turn=20 marble.tilt=10";
    ck_assert_double_eq(
        largest_difference(render(scene), render(format("%s --isa=baseline", scene))), 0);
}
END_TEST

START_TEST(named_files_are_inputs) {
    copy_fixtures();
    const char *settings = format(GLOWING "figure.model=%s", FILES[1 + _i]);
    marbler_scene *scene = scene_with(settings);
    marbler_renderer *renderer = renderer_with(settings);
    const uint64_t before = marbler_scene_stamp(scene);
    assert_color(render_frame(renderer, 0), 70, 40, 0, 1, 0);
    save_png("four colours.png", flat_map(4, 4, 3, 1), 8);
    ck_assert_uint_ne(marbler_scene_stamp(scene), before);
    ASSERT_OK(marbler_renderer_update(renderer, scene, &last_error));
    assert_color(render_frame(renderer, 0), 70, 40, 1, 1, 1);
    marbler_renderer_destroy(renderer);
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(a_sealed_scene_opens_only_what_it_was_offered) {
    copy_fixtures();
    marbler_scene *scene = scene_with(AIR_BALL);
    marbler_scene_seal(scene);
    ASSERT_OK(marbler_scene_offer_file(scene, FILES[1 + _i], FILES[1 + _i], &last_error));
    ASSERT_OK(marbler_scene_offer_file(scene, NAMED[_i], NAMED[_i], &last_error));
    ASSERT_OK(marbler_scene_set(scene, "figure.model", FILES[1 + _i], &last_error));
    marbler_scene *whole = NULL;
    marbler_renderer *renderer = NULL;
    ASSERT_OK(marbler_scene_copy(scene, &whole, &last_error));
    assert_refused(scene, "'four colours.png', which was not sent");
    ASSERT_OK(marbler_scene_offer_file(whole, NAMED[2], NAMED[2], &last_error));
    ASSERT_OK(marbler_renderer_create(whole, NULL, &renderer, &last_error));
    marbler_renderer_destroy(renderer);
    marbler_scene_destroy(whole);
}
END_TEST

/* White paint in white light sends all of it back, so the figure and its glass vanish. */
START_TEST(a_white_figure_in_a_white_room_vanishes) {
    save_white_room();
    const Picture picture =
        render(IN_WHITE AIR_BALL "surface.ior=1.5 figure.color=white paint.sheen=0 "
                                 "film.exposure=0.5 background.type=environment");
    for (int x = 10; x < 90; x++)
        ck_assert_double_eq_tol(light_of(*pixel(picture, x, 55)), 0.5, 0.02);
}
END_TEST

START_TEST(a_picture_takes_the_place_of_a_built_in_figure) {
    static const char *const CASES[][2] = {
        {"inlay", "false"}, {"snow-globe", "false"}, {"sulphide", "true"}};
    marbler_scene *scene = scene_with(format("extends=%s inlay.text=A", CASES[_i][0]));
    char *value = NULL;
    ASSERT_OK(marbler_scene_get(scene, "figure", &value, &last_error));
    ck_assert_str_eq(value, CASES[_i][1]);
    free(value);
    marbler_scene_destroy(scene);
}
END_TEST

TESTS({an_obj_may_leave_out_leading_zeros, 1}, {ties_in_a_tiny_figure_fall_alike_on_every_cpu, 1},
      {an_obj_may_colour_only_some_vertices, 1},
      {each_format_is_centred_fitted_and_coloured, COUNT(FILES)},
      {a_figure_moves_and_is_never_mirrored, 1}, {edges_are_smooth_at_one_sample, 1},
      {a_cut_model_is_refused_by_name, COUNT(FILES)}, {other_faults_get_their_cause, 1},
      {a_typed_model_needs_no_last_newline_and_finds_its_texture, 1}, {named_files_are_inputs, 2},
      {a_sealed_scene_opens_only_what_it_was_offered, 2},
      {a_white_figure_in_a_white_room_vanishes, 1},
      {a_picture_takes_the_place_of_a_built_in_figure, 3})
