/* Each acceleration gives the picture of the general path, and the world answers any ray alike. */
#include "render/frame/renderer.h"
#include "support/harness.h"
#include "support/maps.h"

#include <math.h>
#include <stdlib.h>

#define ROOM "film.bit_depth=16 environment.map=light.hdr background.type=environment "
#define GLASS                                                                                      \
    ROOM "surface.model=glass film.size=96x96 film.quality=exact camera.position=0,0.5,3 "         \
         "camera.fov=42 "

static void save_room(void) { save_hdr("light.hdr", wavy_map(128, 64, 3, 4, 1)); }

static Picture picture_of(const Frame *frame, const marbler_renderer *renderer) {
    const marbler_format format = marbler_renderer_format(renderer);
    const Picture picture = picture_create(format.width, format.height, format.channels);
    uint16_t *codes = calloc(value_count(picture), sizeof *codes);
    ASSERT_OK(frame_render(frame, codes, row_bytes(format), &last_error));
    for (size_t i = 0; i < value_count(picture); i++) picture.values[i] = codes[i] / 65535.0;
    free(codes);
    return picture;
}

/* Frame 0, with every ray on the general path. */
static Picture render_unaccelerated(marbler_renderer *renderer) {
    Frame frame = {renderer->loaded, .is_unaccelerated = true};
    ASSERT_OK(frame_set_up(&frame, 0, &last_error));
    ck_assert(!frame.views.middle->marbles->accelerator.trace_glass);
    ck_assert(!frame.views.middle->marbles->accelerator.integrate_cloud);
    const Picture picture = picture_of(&frame, renderer);
    frame_free(&frame);
    return picture;
}

static const char *const PLAIN_GLASS[] = {
    "volume.density=0",
    "volume.density=0 surface.ior=1.9 surface.tint=0.9,0.4,0.1",
    "volume.density=0 surface.dispersion=0.1",
    "volume.density=0 floor=true background.type=gradient",
    "volume.iterations=256 volume.color_a=blue",
    "volume.iterations=256 surface.tint=0.5,0.9,0.6 inner_light=true"};

START_TEST(chords_give_the_picture_of_paths) {
    save_room();
    marbler_renderer *renderer = renderer_with(format(GLASS "%s", PLAIN_GLASS[_i]));
    ck_assert(renderer->frame.views.middle->marbles->accelerator.trace_glass);
    ck_assert_double_gt(psnr(render_frame(renderer, 0), render_unaccelerated(renderer)), 46);
    marbler_renderer_destroy(renderer);
}
END_TEST

START_TEST(spokes_give_the_picture_of_a_march_along_each_ray) {
    static const char *const CLOUDS[] = {"volume.mode=mist", "volume.mode=layers",
                                         "surface.model=glass"};
    save_room();
    marbler_renderer *renderer =
        renderer_with(format(ROOM "film.size=640x640 volume.iterations=256 %s", CLOUDS[_i]));
    ck_assert(renderer->frame.views.middle->marbles->accelerator.integrate_cloud);
    ck_assert_double_gt(psnr(render_frame(renderer, 0), render_unaccelerated(renderer)), 46);
    marbler_renderer_destroy(renderer);
}
END_TEST

START_TEST(spokes_give_the_image_in_the_floor_too) {
    save_room();
    marbler_renderer *renderer =
        renderer_with(format(ROOM "film.size=640x640 volume.iterations=256 "
                                  "camera.position=0.5,0.3,6 camera.target=0,-1,0 camera.fov=40 "
                                  "marble.tilt=30 environment.rotation=50 floor.reflection=0.5 "
                                  "floor.roughness=0 surface.model=%s",
                             _i ? "glass" : "classic"));
    ck_assert(renderer->frame.views.middle->mirror_accelerators->integrate_cloud);
    ck_assert_double_gt(psnr(render_frame(renderer, 0), render_unaccelerated(renderer)), 46);
    marbler_renderer_destroy(renderer);
}
END_TEST

/* The camera looks at the image of some glowing vanes, in a room that is nearly dark. */
#define SATIN                                                                                      \
    "film.size=240x160 film.bit_depth=16 film.tonemap=none environment.brightness=0.02 "           \
    "background.type=color background.color=black camera.position=0,0.9,5.4 "                      \
    "camera.target=0,-2,0 camera.fov=13 surface.model=glass surface.roughness=0 volume.density=0 " \
    "vanes.glow=1 vanes.twist=0.9 floor.radius=40 floor.reflection=0.3 floor.color=black "

/* The most by which a pixel differs from the mean of those on its left and right. */
static double worst_bend(Picture picture) {
    double most = 0;
    for (int y = 0; y < picture.height; y++) {
        for (int i = 3; i < 3 * (picture.width - 1); i++) {
            const double *at = pixel(picture, 0, y) + i;
            most = fmax(most, fabs(light_of(at[0]) - (light_of(at[-3]) + light_of(at[3])) / 2));
        }
    }
    return most;
}

static double mean_light(Picture picture) {
    double sum = 0;
    for (size_t i = 0; i < value_count(picture); i++) sum += light_of(picture.values[i]);
    return sum / (double)value_count(picture);
}

START_TEST(a_mirror_map_gives_the_image_without_its_steps) {
    static const char *const SCENES[] = {"marble.tilt=-32", "marble.tilt=60 film.quality=exact",
                                         "marble.position=0.2,0.1,-0.2 animation.shutter=0.5"};
    marbler_renderer *renderer = renderer_with(format(SATIN "%s", SCENES[_i]));
    const Picture mapped = render_frame(renderer, 0), traced = render_unaccelerated(renderer);
    ck_assert_ptr_nonnull(renderer->frame.views.middle->mirror_maps->image.floats);
    ck_assert_double_gt(psnr(mapped, traced), 29);
    ck_assert_double_eq_tol(mean_light(mapped) / mean_light(traced), 1, 0.04);
    ck_assert_double_lt(worst_bend(mapped), worst_bend(traced) / 2);
    marbler_renderer_destroy(renderer);
}
END_TEST

/* Each pair of settings lies across a limit of mirror maps, or of a single cone. */
START_TEST(a_mirror_image_never_pops) {
    static const char *const PAIRS[][2] = {
        {"floor.roughness=0.1825", "floor.roughness=0.1826"},
        {"floor.roughness=0.0999", "floor.roughness=0.1001"},
        {"marble.position=0,-0.4999,0", "marble.position=0,-0.5001,0"},
        {"camera.fov=80 camera.target=0,-1,0.3 camera.position=0,-0.5,1.3230",
         "camera.fov=80 camera.target=0,-1,0.3 camera.position=0,-0.5,1.3228"}};
    ck_assert_double_gt(
        psnr(render(format(SATIN "%s", PAIRS[_i][0])), render(format(SATIN "%s", PAIRS[_i][1]))),
        45);
}
END_TEST

/* Its texels would be beyond counting. */
START_TEST(a_nearly_sharp_mirror_has_no_map_however_close) {
    marbler_renderer *renderer = renderer_with(SATIN "camera.fov=0.01 floor.roughness=0.003");
    render_frame(renderer, 0);
    ck_assert_ptr_null(renderer->frame.views.middle->mirror_maps->image.floats);
    marbler_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_camera_may_stand_in_a_marbles_mirror_image) {
    static const char *const PLACES[] = {"camera.position=0,-2,0",
                                         "camera.position=0,2,0 marble.position=0,-4,0"};
    marbler_renderer *renderer =
        renderer_with(format("film.size=200x200 film.bit_depth=16 floor=true %s", PLACES[_i]));
    ck_assert_double_gt(psnr(render_frame(renderer, 0), render_unaccelerated(renderer)), 46);
    marbler_renderer_destroy(renderer);
}
END_TEST

static const char *const FLOORS[] = {
    "camera.position=0,3,6", "camera.position=0,0,9 floor.radius=40 lights.0.from=1,0.25,0.3",
    ("camera.position=0,8,3 lights.0.size=8 lights.1.from=-1,1,0 marbles.0.vanes=true "
     "marbles.2.marble.position=-2,1,0 marbles.2.surface.model=classic")};

START_TEST(the_floors_levels_give_the_picture_of_the_summed_light) {
    save_room();
    marbler_renderer *renderer = renderer_with(
        format(GLASS "film.quality=normal film.size=400x300 film.samples=4 volume.density=0 "
                     "floor.color=white lights.0.from=1,1,0 marbles.0.marble.radius=1 "
                     "marbles.1.marble.position=2,0,1 %s",
               FLOORS[_i]));
    Frame frame = {.loaded = renderer->loaded};
    ASSERT_OK(frame_set_up(&frame, 0, &last_error));
    Map *levels = &frame.views.instants->own_light.floor.levels.map; /* the frame's own copy */
    ck_assert_ptr_nonnull(levels->words);
    const Picture from_levels = picture_of(&frame, renderer);
    *levels = (Map){0};
    const Picture summed = picture_of(&frame, renderer);
    ck_assert_double_gt(largest_difference(from_levels, summed), 0);
    ck_assert_double_gt(psnr(from_levels, summed), 48);
    frame_free(&frame);
    marbler_renderer_destroy(renderer);
}
END_TEST

/* The camera finds marbles by their outlines. Rays that come from no marble search the tree. */
START_TEST(a_ray_from_anywhere_sees_what_the_camera_sees) {
    save_room();
    marbler_renderer *renderer =
        renderer_with(GLASS "volume.density=0 camera.position=0,1,7 floor.reflection=0 "
                            "marbles.0.marble.position=-1.1,0,0 marbles.0.vanes=true "
                            "marbles.1.marble.position=1.1,0,-1 marbles.1.surface.model=classic");
    ASSERT_OK(frame_set_up(&renderer->frame, 0, &last_error));
    const Integrator *integrator = renderer->frame.views.middle;
    const Isa isa = integrator->trace.context->isa;
    double squares = 0;
    for (int y = 0; y < 96; y++) {
        Pixels pixels = {.count = 96};
        for (int x = 0; x < 96; x++) pixels.x[x] = (float)x, pixels.y[x] = (float)y;
        Channels camera = {0}, traced = {0};
        integrate_edge(&camera, &camera, integrator, -1, &(Samples){.pixels = &pixels});
        Rays rays;
        RUN_KERNEL(isa, start_rays, &rays, &integrator->view, pixels.count);
        RUN_KERNEL(isa, cast_rays, &rays.direction, &integrator->view, &integrator->view.axes,
                   &pixels, (Subpixel){0, 0});
        rays.environment = &integrator->trace.world->scenery;
        trace_rays(&traced, &rays, &integrator->trace);
        for (int x = 0; x < 96; x++) squares += square(camera.light.y[x] - traced.light.y[x]);
    }
    ck_assert_double_lt(sqrt(squares) / 96, 0.01);
    marbler_renderer_destroy(renderer);
}
END_TEST

TESTS({a_mirror_image_never_pops, 4}, {a_nearly_sharp_mirror_has_no_map_however_close, 1},
      {a_mirror_map_gives_the_image_without_its_steps, 3},
      {a_camera_may_stand_in_a_marbles_mirror_image, 2},
      {spokes_give_the_image_in_the_floor_too, 2},
      {chords_give_the_picture_of_paths, COUNT(PLAIN_GLASS)},
      {spokes_give_the_picture_of_a_march_along_each_ray, 3},
      {the_floors_levels_give_the_picture_of_the_summed_light, COUNT(FLOORS)},
      {a_ray_from_anywhere_sees_what_the_camera_sees, 1})
