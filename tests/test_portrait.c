/* The camera in a frame that is taller than it is wide. */
#include "scene/model/timeline.h"
#include "scene/resolve/resolve.h"
#include "support/harness.h"
#include "support/picture.h"

#include <stdlib.h>

static marbler_scene *portrait_of(const char *yaml) {
    marbler_scene *scene = scene_with("");
    ASSERT_OK(marbler_scene_parse(scene, yaml, &last_error));
    ASSERT_OK(marbler_scene_set(scene, "film.size", "90x160", &last_error));
    return scene;
}

/* The vertical angle that the camera gets. */
static double fov_at(const marbler_scene *scene, double seconds) {
    Resolved resolved;
    marbler_scene now;
    WorldParams world;
    ASSERT_OK(scene_resolve(&resolved, scene, &(Warnings){0}, &last_error));
    scene_at(&now, resolved.scene, seconds);
    ck_assert_double_eq(scene_value_at(resolved.scene, PARAM_camera_fov, seconds).x,
                        now.world.camera_fov);
    world_params_at(&world, resolved.scene, seconds);
    ck_assert_double_eq(world.camera_fov, now.world.camera_fov);
    resolved_free(&resolved);
    return now.world.camera_fov;
}

enum { WIDTH = 90, HEIGHT = 160 };

static const struct {
    const char *yaml;
    double seconds, degrees;
    int side; /* that the angle spans */
} ANGLES[] = {{"version: 1", 0, 75, WIDTH},
              {"camera.fov: 75", 0, 75, HEIGHT},
              {"extends: avatar", 0, 41, WIDTH},
              {"{extends: avatar, camera.fov: 41}", 0, 41, HEIGHT},
              {"marbles: [{like: avatar}]", 0, 75, WIDTH},
              {"camera: {fov_fit: 1, fov: 30}", 0, 30, WIDTH},
              {"{extends: avatar, camera.fov: {0: 20, 2: 60}}", 1, 40, HEIGHT},
              {"camera: {fov: {0: 20, 2: 60}, fov_fit: 1}", 1, 40, WIDTH},
              {"camera: {fov: {csv: fov.csv}, fov_fit: 1}", 1, 40, WIDTH},
              {"ease_to: own.yaml", 0, 75, WIDTH},
              {"ease_to: own.yaml", 1, 75, HEIGHT}};

static void assert_angle(const marbler_scene *scene, int row) {
    const double half_height = tan(radians(fov_at(scene, ANGLES[row].seconds)) / 2);
    ck_assert_double_eq_tol(half_height * ANGLES[row].side / HEIGHT,
                            tan(radians(ANGLES[row].degrees) / 2), 1e-12);
}

START_TEST(an_angle_spans_its_side_also_in_text_and_frames) {
    save_text("fov.csv", "time,fov\n0,20\n2,60\n");
    save_text("own.yaml", "camera.fov: 75");
    marbler_scene *scene = portrait_of(ANGLES[_i].yaml);
    assert_angle(scene, _i);

    char *texts[3];
    marbler_renderer *renderer = NULL;
    ASSERT_OK(marbler_scene_text(scene, true, &texts[0], &last_error));
    ASSERT_OK(marbler_scene_text(scene, false, &texts[1], &last_error));
    ASSERT_OK(marbler_renderer_create(scene, NULL, &renderer, &last_error));
    ASSERT_OK(marbler_save_frames(renderer, "a.png", "0", NULL, NULL, &last_error));
    ASSERT_OK(marbler_describe_frame("a.png", &texts[2], &last_error));
    for (int i = 0; i < COUNT(texts); i++) {
        marbler_scene *again = portrait_of(texts[i]);
        assert_angle(again, _i);
        marbler_scene_destroy(again);
        free(texts[i]);
    }

    ASSERT_OK(marbler_scene_set(scene, "film.size", "160x90", &last_error));
    ck_assert_double_eq_tol(fov_at(scene, ANGLES[_i].seconds), ANGLES[_i].degrees, 1e-12);
    marbler_renderer_destroy(renderer);
    marbler_scene_destroy(scene);
}
END_TEST

/* A scene with many marbles, or one that travels, is wider than any portrait frame. */
START_TEST(each_built_in_marble_is_whole) {
    int checked = 0;
    for (size_t i = 0; marbler_built_in_name(i); i++) {
        marbler_scene *scene = portrait_of(marbler_built_in_text(marbler_built_in_name(i)));
        marbler_place place;
        ASSERT_OK(marbler_scene_locate(scene, 0, &place, 1, &last_error));
        /* The outline is a little larger than the radius at the centre's depth. */
        const double radius = place.radius / sqrt(1 - square(1 / place.depth));
        if (scene->world.marbles == 0 && !scene->world.scatter) {
            ck_assert_msg(fabs(place.x - WIDTH / 2.0) + radius < WIDTH / 2.0 &&
                              fabs(place.y - HEIGHT / 2.0) + radius < HEIGHT / 2.0,
                          "%s is cut", marbler_built_in_name(i));
            checked++;
        }
        marbler_scene_destroy(scene);
    }
    ck_assert_int_gt(checked, 25);
}
END_TEST

START_TEST(a_shift_that_is_given_keeps_its_meaning) {
    marbler_scene *scene = portrait_of("{extends: hero, camera.shift: [0.1, 0]}");
    marbler_place place;
    ASSERT_OK(marbler_scene_locate(scene, 0, &place, 1, &last_error));
    ck_assert_double_eq_tol(place.x, WIDTH / 2.0 + 0.1 * HEIGHT, 1e-6);
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(the_handful_is_whole) {
    marbler_scene *scene = portrait_of(marbler_built_in_text("handful"));
    marbler_place places[7];
    ASSERT_OK(marbler_scene_locate(scene, 0, places, COUNT(places), &last_error));
    for (int i = 0; i < COUNT(places); i++)
        ck_assert_double_lt(fabs(places[i].x - WIDTH / 2.0) + places[i].radius, WIDTH / 2.0);
    marbler_scene_destroy(scene);
}
END_TEST

TESTS({the_handful_is_whole, 1}, {an_angle_spans_its_side_also_in_text_and_frames, COUNT(ANGLES)},
      {each_built_in_marble_is_whole, 1}, {a_shift_that_is_given_keeps_its_meaning, 1})
