/* Fillings against physics, and against each other. */
#include "support/harness.h"
#include "support/maps.h"
#include "support/models.h"

#include <math.h>

#define GLASS                                                                                      \
    "surface.model=glass surface.roughness=0 volume.density=0 film.tonemap=none "                  \
    "film.bit_depth=16 film.size=96x96 camera.position=0,0,3 camera.fov=42 "                       \
    "environment.map=light.hdr background.type=environment "

/* With no refraction or reflection. In the dark, paint that glows shows its own colour. */
#define DIAGRAM GLASS "surface.ior=1 "

static void save_room(void) { save_hdr("light.hdr", wavy_map(128, 64, 3, 4, 1)); }
static void save_darkness(void) { save_hdr("light.hdr", flat_map(8, 4, 3, 0)); }

static double mean_light(Picture picture) {
    double sum = 0;
    for (size_t i = 0; i < value_count(picture); i++) sum += light_of(picture.values[i]);
    return sum / (double)value_count(picture);
}

static void assert_color(Picture picture, int x, int y, const double *expected) {
    for (int c = 0; c < 3; c++)
        ck_assert_double_eq_tol(light_of(pixel(picture, x, y)[c]), expected[c], 2e-3);
}

static const double RED[] = {1, 0, 0}, BLUE[] = {0, 0, 1}, BLACK[] = {0, 0, 0};

START_TEST(a_bubble_of_the_glass_itself_vanishes) {
    save_room();
    const char *scene = GLASS "surface.ior=1.5 bubbles.count=";
    const Picture empty = render(format("%s0", scene));
    ck_assert_double_le(
        largest_difference(empty, render(format("%s9 bubbles.size=0.2 bubbles.ior=1.5", scene))),
        0.01);
    ck_assert_double_gt(largest_difference(empty, render(format("%s9 bubbles.size=0.2", scene))),
                        0.2);
}
END_TEST

/* Sharp copies of the bubble would bend the picture about as much as they change it. */
START_TEST(rough_glass_blurs_a_bubble) {
    save_room();
    const char *scene = format(GLASS "film.size=256x256 surface.roughness=0.6 film.quality=%s",
                               _i ? "exact" : "normal");
    const Picture empty = render(scene),
                  change = render(format("%s bubbles.at=[[0.1,0.2,0,0.06]]", scene));
    for (size_t i = 0; i < value_count(change); i++) change.values[i] -= empty.values[i];
    double most_change = 0, most_bend = 0;
    for (int y = 64; y < 192; y++) {
        for (int x = 64; x < 192; x++) {
            const double here = *pixel(change, x, y);
            most_change = fmax(most_change, fabs(here));
            most_bend = fmax(most_bend,
                             fabs(*pixel(change, x - 1, y) + *pixel(change, x + 1, y) - 2 * here));
        }
    }
    ck_assert_double_gt(most_change, 0.01);
    ck_assert_double_lt(most_bend, 0.15 * most_change);
}
END_TEST

START_TEST(what_absorbs_nothing_vanishes_in_uniform_light) {
    static const char *const KINDS[] = {
        "bubbles.count=12 bubbles.size=0.2",
        "bubbles.count=200 surface.roughness=0.5",
        "smoke.color=white smoke.bounce=1 smoke.density=30",
        "smoke.color=white smoke.bounce=1 smoke.shape=vortex liquid.color=white",
        "liquid.color=white liquid.waves=1 liquid.gloss=1 camera.position=0,1,3",
        "vanes.colors=[white] core.colors=[white] core.cover=0.3 paint.shade=0 paint.sheen=0"};
    save_hdr("light.hdr", flat_map(37, 11, 3, 0.5));
    const Picture picture = render(format(GLASS "%s", KINDS[_i]));
    ck_assert_double_le(largest_difference(picture, flat_map(96, 96, 3, reference_srgb(0.5))),
                        4e-3);
}
END_TEST

START_TEST(a_full_liquid_is_a_tint) {
    save_room();
    ck_assert_double_gt(psnr(render(GLASS "liquid.level=1 liquid.color=0.8,0.3,0.1"),
                             render(GLASS "surface.tint=0.8,0.3,0.1")),
                        46);
}
END_TEST

START_TEST(an_empty_filling_leaves_clear_glass) {
    static const char *const KINDS[] = {"liquid.level=0", "flakes.count=0", "vanes.opacity=0",
                                        "core.cover=0", "smoke.density=0"};
    save_room();
    ck_assert_double_gt(psnr(render(format(GLASS "%s", KINDS[_i])), render(GLASS)), 46);
}
END_TEST

START_TEST(a_liquid_stays_level_as_the_marble_tilts) {
    save_hdr("light.hdr", flat_map(8, 4, 3, 1));
    const char *scene =
        GLASS "surface.ior=1 liquid.level=0.5 liquid.color=red liquid.waves=0 liquid.gloss=0";
    const Picture upright = render(scene);
    assert_color(upright, 48, 40, (double[]){1, 1, 1});
    assert_color(upright, 48, 56, RED);
    ck_assert_double_le(largest_difference(upright, render(format("%s marble.tilt=50", scene))),
                        0.01);
}
END_TEST

/* Seen from +Z, u is 0.75 in the middle and falls towards the right. */
START_TEST(stripes_take_their_colours_in_turn) {
    save_darkness();
    const Picture picture =
        render(DIAGRAM "core.radius=0.8 core.height=0.8 core.stripes=4 core.colors=[red,blue] "
                       "core.glow=1");
    assert_color(picture, 56, 48, RED);
    assert_color(picture, 40, 48, BLUE);
}
END_TEST

START_TEST(a_core_takes_a_picture) {
    save_darkness();
    const Picture map = flat_map(64, 32, 3, 0);
    for (int i = 0; i < 64 * 32; i++) pixel(map, i % 64, i / 64)[i / 64 < 16 ? 0 : 2] = 1;
    save_png("map.png", map, 8);
    const Picture picture = render(DIAGRAM "core.image=map.png core.glow=1");
    assert_color(picture, 48, 38, RED);
    assert_color(picture, 48, 58, BLUE);
}
END_TEST

/* Red is left of blue at each quarter turn of the picture. */
START_TEST(a_picture_on_a_core_or_a_band_reads_right_from_outside) {
    save_darkness();
    const Picture map = flat_map(64, 32, 3, 0);
    for (int i = 0; i < 64 * 32; i++) pixel(map, i % 64, i / 64)[i / 8 % 2 ? 0 : 2] = 1;
    save_png("map.png", map, 8);
    const char *shell = _i & 1 ? "core" : "bands";
    const Picture picture =
        render(format(DIAGRAM "%s.image=map.png %s.glow=1 %s.twist=0 marble.mirror=%s", shell,
                      shell, shell, _i & 2 ? "true" : "false"));
    assert_color(picture, 42, 48, RED);
    assert_color(picture, 54, 48, BLUE);
}
END_TEST

START_TEST(a_cloud_takes_its_colour_from_a_picture) {
    static const char *const KINDS[] = {"volume.mode=mist", "volume.mode=layers",
                                        "volume.mode=solid", "surface.model=glass surface.ior=1",
                                        "surface.model=glass surface.ior=1 bubbles.count=1"};
    save_hdr("light.hdr", flat_map(8, 4, 3, 1));
    save_png("full.png", flat_map(2, 1, 1, 1), 8);
    const Picture map = flat_map(64, 32, 3, 0);
    for (int i = 0; i < 64 * 32; i++) pixel(map, i % 64, i / 64)[i / 64 < 16 ? 0 : 2] = 1;
    save_png("map.png", map, 8);
    const Picture picture =
        render(format("film.size=96x96 environment.map=light.hdr maps.height=full.png "
                      "volume.displacement=0 volume.image=map.png %s",
                      KINDS[_i]));
    const double *north = pixel(picture, 48, 30), *south = pixel(picture, 48, 66);
    ck_assert_double_gt(north[0], north[2] + 0.3);
    ck_assert_double_gt(south[2], south[0] + 0.3);
}
END_TEST

START_TEST(an_inlay_reads_right_from_the_front) {
    save_darkness();
    const Picture card = flat_map(32, 32, 4, 0);
    for (int i = 0; i < 32 * 16; i++) {
        pixel(card, i % 32, i / 32)[i % 32 < 16 ? 0 : 2] = 1;
        pixel(card, i % 32, i / 32)[3] = 1;
    }
    save_png("card.png", card, 8);
    const Picture picture = render(DIAGRAM "inlay.image=card.png inlay.size=1 inlay.glow=1");
    assert_color(picture, 38, 38, RED);
    assert_color(picture, 58, 38, BLUE);
    assert_color(picture, 38, 58, BLACK);
}
END_TEST

static const char *const EDGED[] = {"core.stripes=90 core.cover=0.2 core.twist=1 core.glow=1",
                                    "vanes.count=7 vanes.twist=1.3 vanes.glow=1",
                                    "flakes.count=60 flakes.size=0.04 flakes.glow=1",
                                    "inlay.glow=1"};

START_TEST(one_sample_is_as_smooth_as_many) {
    save_darkness();
    const char *scene = format(DIAGRAM "%s", EDGED[_i]);
    const Picture one = render(scene), many = render(format("%s film.samples=64", scene));
    double squares = 0;
    for (size_t i = 0; i < value_count(one); i++)
        squares += pow(light_of(one.values[i]) - light_of(many.values[i]), 2);
    ck_assert_double_lt(sqrt(squares / (double)value_count(one)), 0.012);
    ck_assert_double_eq_tol(mean_light(one) / mean_light(many), 1, 0.05);
}
END_TEST

/* A speck that aliased would come and go as it slid between the samples. */
START_TEST(flakes_smaller_than_a_pixel_keep_their_light) {
    save_darkness();
    marbler_renderer *renderer =
        renderer_with(DIAGRAM "flakes.count=12 flakes.size=0.004 flakes.finish=matt "
                              "flakes.radius=0.5 flakes.glow=1 marble.spin=20");
    const double first = mean_light(render_frame(renderer, 0));
    ck_assert_double_gt(first, 0);
    for (int frame = 1; frame < 8; frame++)
        ck_assert_double_eq_tol(mean_light(render_frame(renderer, frame)) / first, 1, 0.15);
    marbler_renderer_destroy(renderer);
}
END_TEST

static const char *const MOVING[] = {"liquid.waves=1 camera.position=0,1,3",
                                     "flakes.fall=0.3 flakes.finish=matt flakes.size=0.04",
                                     "flakes.fall=0.3 flakes.size=0.04",
                                     "smoke.shape=cloud",
                                     "smoke.shape=ink",
                                     "smoke.shape=galaxy",
                                     "smoke.shape=vortex",
                                     "smoke.shape=plasma"};

START_TEST(the_step_that_closes_a_loop_is_like_any_other) {
    save_room();
    marbler_renderer *renderer = renderer_with(
        format(GLASS "%s camera.orbit=0 animation.loop=true animation.duration=4 animation.fps=30",
               MOVING[_i]));
    const Picture last = render_frame(renderer, 119), first = render_frame(renderer, 0);
    const double usual = psnr(render_frame(renderer, 118), last);
    ck_assert_double_eq_tol(psnr(last, first), usual, 3);
    ck_assert_double_lt(psnr(render_frame(renderer, 50), first), usual - 3);
    marbler_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_seed_picks_them) {
    static const char *const KINDS[] = {"bubbles.size=0.1", "flakes.size=0.04", "smoke=true",
                                        "vanes=true handmade.wobble=1", "toybox=true"};
    save_room();
    const char *scene = format(GLASS "%s seed=", KINDS[_i]);
    const Picture one = render(format("%s1", scene));
    ck_assert_double_eq(largest_difference(one, render(format("%s1", scene))), 0);
    ck_assert_double_gt(largest_difference(one, render(format("%s2", scene))), 0.1);
}
END_TEST

START_TEST(paint_is_opaque_in_the_alpha) {
    save_room();
    const char *scene = GLASS "background.type=transparent";
    ck_assert_double_lt(pixel(render(scene), 48, 48)[3], 0.5);
    ck_assert_double_gt(pixel(render(format("%s core=true", scene)), 48, 48)[3], 0.999);
}
END_TEST

/* A ray through the middle crosses the core twice. One further out meets only glass. */
START_TEST(the_volume_pass_is_the_opacity_of_the_paint) {
    save_room();
    const Picture picture = render(GLASS "film.pass=volume core.radius=0.2 core.height=0.2 "
                                         "core.stripes=1 core.cover=1 core.opacity=0.5");
    ck_assert_double_eq_tol(*pixel(picture, 48, 48), 0.75, 0.02);
    ck_assert_double_eq_tol(*pixel(picture, 48, 24), 0, 0.02);
}
END_TEST

TESTS({a_bubble_of_the_glass_itself_vanishes, 1},
      {what_absorbs_nothing_vanishes_in_uniform_light, 6}, {rough_glass_blurs_a_bubble, 2},
      {a_full_liquid_is_a_tint, 1}, {an_empty_filling_leaves_clear_glass, 5},
      {a_liquid_stays_level_as_the_marble_tilts, 1}, {stripes_take_their_colours_in_turn, 1},
      {a_core_takes_a_picture, 1}, {a_picture_on_a_core_or_a_band_reads_right_from_outside, 4},
      {a_cloud_takes_its_colour_from_a_picture, 5}, {an_inlay_reads_right_from_the_front, 1},
      {one_sample_is_as_smooth_as_many, COUNT(EDGED)},
      {flakes_smaller_than_a_pixel_keep_their_light, 1},
      {the_step_that_closes_a_loop_is_like_any_other, COUNT(MOVING)}, {the_seed_picks_them, 5},
      {paint_is_opaque_in_the_alpha, 1}, {the_volume_pass_is_the_opacity_of_the_paint, 1})
