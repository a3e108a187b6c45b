/* Motion as scenes ask for it: physics, tables of tracks, rotations and a following camera. */
#include "support/harness.h"
#include "support/picture.h"

#include "render/world/clashes.h"
#include "render/world/motion.h"
#include "scene/model/timeline.h"

#include <stdlib.h>

static Resolved resolved;
static Warnings warnings;

static marbler_scene *parsed(const char *yaml) {
    marbler_scene *scene = scene_with("film.size=64x48 camera.position=0,2,40 camera.orbit=0");
    ASSERT_OK(marbler_scene_parse(scene, yaml, &last_error));
    return scene;
}

/* A table is saved as t.csv, and the scene then names it. */
static marbler_status resolve(const char *yaml, const char *table) {
    if (table) save_text("t.csv", table);
    marbler_scene *scene = parsed(yaml);
    if (table) ASSERT_OK(marbler_scene_set(scene, "tracks.csv", "t.csv", &last_error));
    resolved_free(&resolved);
    const marbler_status status = scene_resolve(&resolved, scene, &warnings, &last_error);
    marbler_scene_destroy(scene);
    return status == MARBLER_OK ? check_keyed_clashes(&resolved, &last_error) : status;
}

static Vec3 centre(int marble, double seconds) {
    return ball_at(&resolved.marbles[marble], seconds).centre;
}

static Quaternion rotation(int marble, double seconds) {
    return rotation_at(&resolved.marbles[marble], seconds);
}

static double distance(Vec3 a, Vec3 b) { return vec3_length(vec3_subtract(a, b)); }

#define ASSERT_AT(place, ...) ck_assert_double_lt(distance(place, (Vec3){__VA_ARGS__}), 1e-5)
#define ASSERT_TURNED(q, ...)                                                                      \
    ASSERT_AT(turn_between(q, quaternion_turned(NO_TURN, (Vec3){__VA_ARGS__})), 0, 0, 0)

#define HEADER "time,marble,x,y,z\n"

static const char *const REFUSALS[][3] = {
    {"{physics: true, animation.loop: true}", NULL, "physics cannot loop"},
    {"{physics: true, marbles: [{}, {marble.position: [1, 0, 0]}]}", NULL,
     "marbles.1 starts inside marbles.0"},
    {"{physics: true, marble.radius: 2}", NULL, "starts in the floor"},
    {"{physics.rim: 0.5}", NULL, "starts in the rim"},
    {"{physics: true, marble.radius: {0: 1, 1: 0.5}}", NULL, "radius cannot have keyframes"},
    {"{physics: true, marble: {radius: 0.04, velocity: [900, 0, 0]}}", NULL, "radii a second"},
    {"{physics: true, marble.radius: 0.02}", NULL, "too small for this gravity"},
    {"{physics: true, animation.duration: 3601}", NULL, "limit of 3600 s"},
    {"{physics: true, scatter.count: 200, animation.duration: 301}", NULL, "limit of 60000"},
    {"{camera.follow: 1}", NULL, "there is no marble '1'"},
    {"{}", "1,0,0,0,0\n", "t.csv:1: there is no header"},
    {"{}", "time,marble,x,z\n0,0,0,0\n", "has no 'y'"},
    {"{}", "marble,x,y,z\n0,0,0,0\n", "has no 'time'"},
    {"{}", "time,x,y,z,qx,qy,qz\n0,0,0,0,0,0,0\n", "has no 'qw'"},
    {"{}", "time,x,y,z,qx,qy,qz,qw\n0,0,0,0,0,0,0,0\n", "t.csv:2: expected qx"},
    {"{}", "time,x,y,z,radius\n0,0,0,0,-1\n", "expected a radius"},
    {"{}", "time,x,y,z\n0,0,0,0\n0,5,0,0\n", "has no 'marble'"},
    {"{}", HEADER, "no rows"},
    {"{}", HEADER "0,0,0,0,0\n1,0,0,up,0\n", "t.csv:3: expected a number, got 'up'"},
    {"{}", HEADER "0,0,0,0,5,0\n", "decimal comma"},
    {"{}", HEADER "0,,0,0,0\n", "which marble"},
    {"{}", HEADER "0,a,0,,0\n", "no row of the marble 'a'"},
    {"{}", HEADER "0,a,0,0,0\n0,a,1,0,0\n", "'a' is in two places at 0 s"},
    {"{}", HEADER "0,0,2000,0,0\n", "tracks.scale"},
    {"{}", HEADER "0,a,0,0,0\n0,b,3,0,0\n1,b,0,0,0\n",
     "'a' and the table's marble 'b' overlap by 0.2 at 0.4 s"},
    {"{}", HEADER "0,a,0,0,0\n0,b,3,0,0\n1,b,-3,0,0\n", "overlap by 0.2 at 0.2 s"},
    {"{}", HEADER "0,a,0,0,0\n0,b,3,0,0\n0.04,b,1,0,0\n0.08,b,3,0,0\n", "at 0.03333 s"}};

START_TEST(what_cannot_be_done_is_refused) {
    ASSERT_FAILS(resolve(REFUSALS[_i][0], REFUSALS[_i][1]), MARBLER_BAD_INPUT, REFUSALS[_i][2]);
}
END_TEST

/* In each, marble 1 goes from [4, 0, 0] at 1 s to [6, 1.5, -2] at 2 s. */
static const char *const SPELLINGS[][2] = {
    {"{}", HEADER "1,0,0,0,0\n1,1,4,0,0\n2,1,6,1.5,-2\n"},
    {"{}", HEADER "2,1.0,6,1.5,-2\n1,01,4,0,0\n1,1,4,0,0\n1,0,0,0,0\n"},
    {"{}",
     "\xef\xbb\xbfMy race\r\n\r\nName;Time (ms);X "
     "(m);Y;Z\r\nred;1000;0;0;0\r\n\"b;c\";1000;4;0;0\r\n\"b;c\";2000;6;1,5;-2\r\nTotal;;10\r\n"},
    {"{}", "# fps: "
           "10\nframe\tmarble\tx\ty\tz\n10\t0\t0\t0\t0\n10\t1\t4\t0\t0\n15\t1\tn/"
           "a\t0\t0\n20\t1\t6\t1.5\t-2\n"},
    {"{tracks.fps: 4}", "frame,id,x,y,z\n4,7,0,0,0\n4,9,4,0,0\n8,9,6,1.5,-2\n"},
    {"{tracks: {up: z, scale: 2, offset: [0, -1, 0]}}",
     HEADER "1,0,0,0,.5\n1,1,2,0,.5\n2,1,3,1,1.25\n"},
    {"{}", HEADER "1,a;b,0,0,0\n1,c\td,4,0,0\n2,c\td,6,1.5,-2\n"},
    {"{marbles: [{marble.name: still}, {marble.name: b}]}", HEADER "1,b,4,0,0\n2,b,6,1.5,-2\n"}};

START_TEST(tables_are_read_as_people_save_them) {
    ASSERT_OK(resolve(SPELLINGS[_i][0], SPELLINGS[_i][1]));
    ck_assert_int_eq(resolved.count, 2);
    ck_assert_int_eq(scene_frame_count(resolved.scene), 61);
    ASSERT_AT(centre(0, 1.5), 0, 0, 0);
    ASSERT_AT(centre(1, 0), 4, 0, 0);
    ASSERT_AT(centre(1, 1.5), 5, 0.75, -1);
    ASSERT_AT(centre(1, 9), 6, 1.5, -2);
    ck_assert_int_eq(warnings.count, _i == 3 || _i == 4);
}
END_TEST

START_TEST(a_misspelt_name_gets_a_warning) {
    ASSERT_OK(resolve("{}", HEADER "0,red,0,0,0\n1,Red,3,0,0\n2,red,0,0,0\n3,red,0,0,0\n"));
    ck_assert_ptr_nonnull(strstr(warnings.messages[0], "'Red' has only one row"));
}
END_TEST

/* One marble rolls a quarter of the way round the other between two rows. A frame falls between. */
START_TEST(an_overlap_between_close_rows_is_allowed) {
    static const char *const TABLES[] = {HEADER "0,0,0,0,0\n0,1,2,0,0\n0.06,1,0,0,2\n",
                                         HEADER "0,1,0,0,0\n0,0,2,0,0\n0.06,0,0,0,2\n"};
    ASSERT_OK(resolve("{}", TABLES[_i]));
    ck_assert_double_lt(distance(centre(0, 1 / 30.0), centre(1, 1 / 30.0)), 1.5);
}
END_TEST

START_TEST(a_bake_plays_at_another_frame_rate) {
    marbler_scene *scene =
        parsed("{scatter: {count: 40, height: 2, pour: 1}, physics.rim: 1, animation.duration: 2}");
    ASSERT_OK(marbler_save_tracks(scene, 24, "baked.csv", &last_error));
    marbler_scene_destroy(scene);
    ASSERT_OK(resolve("{tracks.csv: baked.csv, animation.fps: 30}", NULL));
}
END_TEST

START_TEST(the_camera_follows_a_marble_by_the_tables_number) {
    for (int number = 1; number <= 2; number++) {
        ASSERT_OK(resolve(format("camera.follow: %d", number), HEADER "0,1,3,0,0\n0,2,6,0,0\n"));
        ASSERT_AT(camera_at(&resolved, 0).position, 3 * number, 2, 40);
    }
}
END_TEST

START_TEST(unlisted_marbles_have_seeds_of_their_own) {
    ASSERT_OK(resolve("{marbles: [{seed: a}]}", HEADER "0,0,0,0,0\n0,1,3,0,0\n0,2,6,0,0\n"));
    const char *seeds[3];
    for (int i = 0; i < 3; i++) seeds[i] = marble_field(&resolved.marbles[i], PARAM_seed);
    for (int i = 0; i < 3; i++) ck_assert_str_ne(seeds[i], seeds[(i + 1) % 3]);
}
END_TEST

/* The table turns a quarter about its +Z, which is up. Its last quaternion has the other sign. */
START_TEST(a_table_sets_rotations_and_radii) {
    ASSERT_OK(resolve("{tracks.up: z, marble: {spin: 50, rotation: [1, 0, 0, 0]}}",
                      "time,x,y,z,qx,qy,qz,qw,radius\n0,0,0,0,0,0,0,1,0.5\n0.5,0,0,0,,,,,\n"
                      "1,0,0,0,0,0,-0.7071068,-0.7071068,0.7\n"));
    ASSERT_TURNED(rotation(0, 0.75), 0, 0.75 * PI / 2, 0);
    ck_assert_double_eq_tol(ball_at(resolved.marbles, 0.75).radius, 0.65, 1e-6);
}
END_TEST

/* It rolls 10 radii in a second, jumps straight up, lands, and then lies still. */
START_TEST(a_marble_rolls_on_the_floor_and_keeps_its_spin_in_the_air) {
    ASSERT_OK(_i == 0 ? resolve("{}", "t,x,y,z\n0,0,0,0\n1,10,0,0\n2,10,3,0\n3,10,0,0\n4,10,0,0\n")
                      : resolve("marble: {roll: true, position: {0: [0, 0, 0], 1: [10, 0, 0], 2: "
                                "[10, 3, 0], 3: [10, 0, 0]}}",
                                NULL));
    for (int i = 0; i < 12; i++) ASSERT_TURNED(rotation(0, 0.4 * i), 0, 0, -10 * fmin(0.4 * i, 3));
}
END_TEST

/* From 170 degrees to -170, the shorter arc passes through 180. */
START_TEST(rotations_take_the_shorter_arc) {
    ASSERT_OK(resolve(
        "{animation: {loop: true, duration: 2}, marble.rotation: {0: [0, 0.9961947, 0, 0.0871557], "
        "1: [0, -0.9961947, 0, 0.0871557]}}",
        NULL));
    ASSERT_TURNED(rotation(0, 0.25), 0, radians(175), 0);
    ASSERT_TURNED(rotation(0, 1.5), 0, PI, 0);
    ASSERT_TURNED(rotation(0, 2), 0, radians(170), 0);
    ASSERT_FAILS(marbler_scene_set(resolved.scene, "marble.rotation", "[0, 0, 0, 0]", &last_error),
                 MARBLER_BAD_INPUT, "length is about 1");
}
END_TEST

/* A quarter turn about +Y takes the axis, which the tilt leant towards +X, towards -Z. */
START_TEST(a_rotation_comes_after_the_tilt) {
    ASSERT_OK(resolve("marble: {tilt: 90, rotation: [0, 0.7071068, 0, 0.7071068]}", NULL));
    ASSERT_AT(rotation_inverse(pose_at(resolved.marbles, &resolved.scene->marble, 0).to_marble).y,
              0, 0, -1);
}
END_TEST

#define DROP "physics: true, scatter: {count: 8, height: 2}"

/* The second scene is too short, and is made to go on. */
START_TEST(the_motion_is_the_same_at_any_rate_and_length) {
    ASSERT_OK(resolve("{" DROP "}", NULL));
    const Vec3 early = centre(7, 0.0123), late = centre(7, 1.4);
    ASSERT_OK(resolve("{" DROP ", animation: {fps: 25, duration: 0.2, shutter: 1}}", NULL));
    ck_assert_double_eq(distance(centre(7, 0.0123), early), 0);
    ASSERT_OK(resolved_reach_frame(&resolved, 35, &last_error));
    ck_assert_double_eq(distance(centre(7, 1.4), late), 0);
    ck_assert_double_gt(distance(early, late), 1);
}
END_TEST

START_TEST(a_scene_simulates_again_only_when_its_motion_changes) {
    static const char *const CHANGES[][2] = {
        {"camera.fov", "20"}, {"physics.drag", "0.1"}, {"marble.spin", "9"}, {"seed", "2"}};
    marbler_scene *scene = parsed("{" DROP ", animation.duration: 0.1}");
    Resolved before;
    ASSERT_OK(scene_resolve(&before, scene, &warnings, &last_error));
    ASSERT_OK(marbler_scene_set(scene, CHANGES[_i][0], CHANGES[_i][1], &last_error));
    ASSERT_OK(scene_resolve(&resolved, scene, &warnings, &last_error));
    ck_assert_int_eq(resolved.simulated == before.simulated, _i == 0);
    resolved_free(&before);
    marbler_scene_destroy(scene);
}
END_TEST

static int count_above(double height, double seconds) {
    int count = 0;
    for (int i = 0; i < resolved.count; i++) count += centre(i, seconds).y > height;
    return count;
}

#define POUR "scatter: {count: 40, height: 4, pour: 2}, physics: {rim: 1, bounce: 0.3"

START_TEST(a_pour_lasts_its_time_and_can_settle_first) {
    ASSERT_OK(resolve("{" POUR "}}", NULL));
    ck_assert_int_eq(count_above(3, 0), 40);
    ck_assert_int_le(abs(count_above(3, 1) - 20), 5);
    ck_assert_int_eq(count_above(3, 2.1), 0);
    ASSERT_OK(resolve("{" POUR ", settle: true}}", NULL));
    ck_assert_int_eq(count_above(1, 0), 0);
    ck_assert_int_gt(count_above(-0.5, 0), 10);
    for (int i = 0; i < 40; i++) ck_assert_double_eq(distance(centre(i, 0), centre(i, 3)), 0);
}
END_TEST

/* Keyframes and a table both push. A keyframe that steps does not. */
START_TEST(a_placed_marble_pushes_the_others) {
    static const char *const PATHS[] = {"{0: [0, 0, 0], 1: [6, 0, 0]}", "[0, 0, 0]",
                                        "{0: [0, 0, 0], 1: [6, 0, 0], ease: step}"};
    ASSERT_OK(resolve(
        format("{physics: true, marbles: [{marble.position: %s}, {marble.position: [3, 0, 0]}]}",
               PATHS[_i]),
        _i == 1 ? HEADER "0,0,0,0,0\n1,0,6,0,0\n" : NULL));
    ASSERT_AT(centre(0, 1), 6, 0, 0);
    ck_assert(_i == 2 ? centre(1, 2).x == 3 : centre(1, 1).x > 7.9);
}
END_TEST

START_TEST(baked_tracks_give_the_same_picture) {
    static const char *const SCENES[] = {"{" DROP ", camera.position: [0, 1, 4]}",
                                         "{marble: {tilt: 30, spin: 70, roll: true, position: {0: "
                                         "[0, 0, 0], 1: [1, 0, 0]}}, camera.position: [0, 1, 4]}"};
    marbler_scene *scene = parsed(SCENES[_i]);
    ASSERT_OK(
        marbler_scene_parse(scene, "{film.pass: volume, animation.duration: 1}", &last_error));
    ASSERT_OK(marbler_save_tracks(scene, 0, "out/t.csv", &last_error));
    marbler_renderer *renderer = NULL;
    ASSERT_OK(marbler_renderer_create(scene, NULL, &renderer, &last_error));
    const Picture own = render_frame(renderer, 20);
    ASSERT_OK(marbler_scene_parse(scene, "{physics: false, tracks.csv: out/t.csv}", &last_error));
    ASSERT_OK(marbler_renderer_update(renderer, scene, &last_error));
    ck_assert_double_gt(psnr(render_frame(renderer, 20), own), 60);
    ck_assert_double_lt(psnr(render_frame(renderer, 10), own), 35);
    ASSERT_FAILS(marbler_save_tracks(scene, 0, "out/t.csv", &last_error), MARBLER_BAD_INPUT,
                 "would replace");
    marbler_renderer_destroy(renderer);
    marbler_scene_destroy(scene);
}
END_TEST

/* The marble goes along at 10 units a second, and bounces about five times a second. */
START_TEST(the_camera_follows_smoothly) {
    ASSERT_OK(resolve("{physics: {bounce: 1, friction: 0}, camera.follow: runner, marbles: "
                      "[{marble.position: [0, 0, -5]}, "
                      "{marble: {name: runner, position: [0, 1.2, 0], velocity: [10, 0, 0]}}]}",
                      NULL));
    for (int frame = 30; frame < 120; frame++) {
        const Vec3 camera = camera_at(&resolved, frame / 30.0).position;
        ck_assert_double_eq_tol(camera.x, 10 * frame / 30.0, 1e-3);
        ck_assert_double_eq_tol(camera.y, 2 + 1.2 * 2 / 3, 0.01);
        ck_assert_double_eq_tol(camera.z, 40, 1e-9);
    }
}
END_TEST

static Picture sunk_pair(double camera_x, const char *more) {
    return render(format(
        "film.size=200x40 film.bit_depth=16 camera.orbit=0 camera.fov=0.6 camera.position=%g,0,10 "
        "marbles.0.marble.position=-0.95,0,0 marbles.1.marble.position=0.95,0,0 %s",
        camera_x, more));
}

/* Two marbles sink in as far as they may. The camera looks along the seam from either side of it,
 * so each is in turn the nearer. */
START_TEST(sunk_marbles_meet_at_their_seam) {
    const double x = 0.001 * (_i - 1);
    const Picture left = sunk_pair(x, "film.pass=mask film.marble=0"),
                  both = sunk_pair(x, "film.pass=mask");
    double width = 0;
    for (int i = 0; i < 200; i++) {
        width += *pixel(left, i, 20);
        ck_assert_double_eq_tol(*pixel(both, i, 20), 1, 1e-3);
    }
    ck_assert_double_eq_tol(width, 100, 0.2);
}
END_TEST

TESTS({what_cannot_be_done_is_refused, COUNT(REFUSALS)},
      {tables_are_read_as_people_save_them, COUNT(SPELLINGS)}, {a_misspelt_name_gets_a_warning, 1},
      {an_overlap_between_close_rows_is_allowed, 2}, {a_bake_plays_at_another_frame_rate, 1},
      {the_camera_follows_a_marble_by_the_tables_number, 1},
      {unlisted_marbles_have_seeds_of_their_own, 1}, {a_table_sets_rotations_and_radii, 1},
      {a_marble_rolls_on_the_floor_and_keeps_its_spin_in_the_air, 2},
      {rotations_take_the_shorter_arc, 1}, {a_rotation_comes_after_the_tilt, 1},
      {the_motion_is_the_same_at_any_rate_and_length, 1},
      {a_scene_simulates_again_only_when_its_motion_changes, 4},
      {a_pour_lasts_its_time_and_can_settle_first, 1}, {a_placed_marble_pushes_the_others, 3},
      {baked_tracks_give_the_same_picture, 2}, {the_camera_follows_smoothly, 1},
      {sunk_marbles_meet_at_their_seam, 3})
