/* The simulation, against what mechanics says. */
#include "support/harness.h"

#include "scene/physics/simulation.h"

#include <stdlib.h>

enum { MOST = 60 };

static Start starts[MOST];
static Experiment experiment;
static Simulation simulation;

static Start resting(double x, double z, double radius) {
    return (Start){.ball = {{x, FLOOR_HEIGHT + radius, z}, radius}};
}

static void begin(Laws laws, int count) {
    experiment.laws = laws;
    experiment.starts = starts;
    experiment.count = count;
    ASSERT_OK(simulation_create(&simulation, &experiment, &last_error));
    simulation_launch(&simulation);
}

static void run_for(double seconds) {
    for (long i = lround(seconds / STEP); i > 0; i--)
        simulation_step(&simulation, (simulation.steps + 1) * STEP);
}

static const Body *body(int index) { return &simulation.bodies[index]; }
static double mass(int index) { return pow(body(index)->radius, 3); }
static double height(int index) { return body(index)->centre.y - body(index)->radius + 1; }

static double energy(void) {
    double sum = 0;
    for (int i = 0; i < simulation.count; i++)
        sum += mass(i) * (length_squared(body(i)->velocity) / 2 +
                          square(body(i)->radius) * length_squared(body(i)->spin) / 5 +
                          simulation.laws.gravity * (body(i)->centre.y + 1));
    return sum;
}

/* In the smaller radius of any two bodies, or of a body and the floor. */
static double deepest_overlap(void) {
    double deepest = 0;
    for (int i = 0; i < simulation.count; i++) {
        deepest = fmax(deepest, -height(i) / body(i)->radius);
        for (int k = 0; k < i; k++)
            deepest = fmax(deepest, -gap_between(body_at(body(i), 0), body_at(body(k), 0)) /
                                        fmin(body(i)->radius, body(k)->radius));
    }
    return deepest;
}

START_TEST(a_thrown_ball_flies_on_a_parabola) {
    starts[0] = (Start){{{0, 50, 0}, 0.25}, {3, 4, 0}, .spin = {0, 0, 100}};
    begin((Laws){.gravity = 245, .friction = 1, .drag = 1}, 1);
    run_for(0.5);
    ck_assert_double_eq_tol(body(0)->centre.x, 1.5, 1e-9);
    ck_assert_double_eq_tol(body(0)->centre.y, 50 + 2 - 245 * 0.25 / 2, 1e-9);
    ck_assert_double_eq_tol(body(0)->rotation.v.z, sin(25), 1e-6);
    simulation_free(&simulation);
}
END_TEST

START_TEST(a_bounce_rises_by_the_square_of_the_restitution) {
    const double bounce = 0.4 + 0.2 * _i, drop = 3 + 0.37 * _i;
    starts[0] = resting(0, 0, 0.25);
    starts[0].ball.centre.y += drop;
    begin((Laws){.gravity = 245, .ground_bounce = bounce}, 1);
    for (int bounces = 1; bounces <= 2; bounces++) {
        while (body(0)->velocity.y <= 0) run_for(STEP);
        while (body(0)->velocity.y > 0) run_for(STEP);
        ck_assert_double_eq_tol(height(0), drop * pow(bounce, 2 * bounces), 2e-3);
    }
    simulation_free(&simulation);
}
END_TEST

/* It slides for 2 v / (7 mu g) seconds, whatever its size. */
START_TEST(a_sliding_ball_ends_up_rolling_at_five_sevenths) {
    const double friction = 0.1 + 0.2 * _i, radius = 0.2 + 0.4 * _i,
                 slide = 2 * 70 / (7 * friction * 245);
    starts[0] = resting(0, 0, radius);
    starts[0].velocity.x = 70;
    begin((Laws){.gravity = 245, .friction = friction}, 1);
    run_for(slide / 2);
    ck_assert_double_eq_tol(body(0)->velocity.x, 70 - friction * 245 * simulation.steps * STEP,
                            1e-6);
    run_for(slide);
    ck_assert_double_eq_tol(body(0)->velocity.x, 50, 1e-6);
    ck_assert_double_eq_tol(body(0)->spin.z, -50 / radius, 1e-6);
    simulation_free(&simulation);
}
END_TEST

/* A torque of drag times weight times radius slows a rolling ball by 5/7 drag g. */
START_TEST(drag_stops_a_rolling_ball) {
    starts[0] = resting(0, 0, 0.25);
    starts[0].velocity.x = 7;
    starts[0].spin.z = -28;
    begin((Laws){.gravity = 245, .friction = 0.3, .drag = 0.02}, 1);
    run_for(3);
    ck_assert(simulation_is_at_rest(&simulation));
    ck_assert_double_eq_tol(body(0)->centre.x, 49 / (2 * 3.5), 0.01);
    simulation_free(&simulation);
}
END_TEST

static Vec3 any_vector(double most) {
    const double x = random_between(-most, most), y = random_between(-most, most);
    return (Vec3){x, y, random_between(-most, most)};
}

static void add_up_momenta(Vec3 *linear, Vec3 *angular) {
    *linear = *angular = (Vec3){0, 0, 0};
    for (int i = 0; i < simulation.count; i++) {
        *linear = vec3_along(*linear, body(i)->velocity, mass(i));
        *angular = vec3_along(*angular, vec3_cross(body(i)->centre, body(i)->velocity), mass(i));
        *angular = vec3_along(*angular, body(i)->spin, 0.4 * mass(i) * square(body(i)->radius));
    }
}

START_TEST(a_collision_keeps_momentum) {
    seed_random(_i);
    for (int i = 0; i < 2; i++) {
        starts[i].ball = (Ball){vec3_add((Vec3){4 * i, 100, 0}, any_vector(0.1)), 0.3 + 0.4 * i};
        starts[i].velocity = (Vec3){random_between(5, 50) * (1 - 2 * i), 0, 0};
        starts[i].spin = any_vector(100);
    }
    begin((Laws){.bounce = random_between(0.1, 1), .friction = random_between(0, 1)}, 2);
    Vec3 linear[2], angular[2];
    add_up_momenta(&linear[0], &angular[0]);
    run_for(0.5);
    add_up_momenta(&linear[1], &angular[1]);
    ck_assert_double_lt(body(0)->velocity.x, starts[0].velocity.x - 5);
    ck_assert_double_lt(vec3_length(vec3_subtract(linear[0], linear[1])), 1e-9);
    ck_assert_double_lt(vec3_length(vec3_subtract(angular[0], angular[1])), 1e-7);
    simulation_free(&simulation);
}
END_TEST

/* Newton's cradle, on a row that has had time to fall asleep. */
START_TEST(a_knock_travels_along_a_row) {
    for (int i = 0; i < 5; i++) starts[i] = resting(i > 0 ? 0.5 * i : -10, 0, 0.25);
    starts[0].velocity.x = 10;
    begin((Laws){.gravity = 245, .bounce = 1}, 5);
    run_for(1.1);
    for (int i = 0; i < 5; i++) ck_assert_double_eq_tol(body(i)->velocity.x, i == 4 ? 10 : 0, 1e-6);
    simulation_free(&simulation);
}
END_TEST

/* It goes 31 radii in a step, and the ball that it hits meets the rim within that same step. */
START_TEST(a_fast_ball_does_not_tunnel) {
    starts[0] = resting(-1.5 - 0.13 * _i, 0, 0.1);
    starts[0].velocity.x = 1500;
    starts[1] = resting(2, 0.01 * _i, 0.1);
    begin((Laws){.gravity = 245, .bounce = 1, .ground_bounce = 1, .rim = 2.5, .rim_height = 9}, 2);
    run_for(2 * STEP);
    ck_assert_int_gt(body(1)->changes, 0);
    for (int step = 0; step < 200; step++) {
        run_for(STEP);
        for (int i = 0; i < 2; i++)
            ck_assert_double_lt(hypot(body(i)->centre.x, body(i)->centre.z), 2.5 - 0.09);
    }
    simulation_free(&simulation);
}
END_TEST

/* Balls of many sizes in a column, with seeded places, velocities and spins. */
static void throw_into_rim(int count, double speed) {
    double y = 0;
    for (int i = 0; i < count; i++) {
        const double radius = random_between(0.15, 0.3);
        const Vec3 off = any_vector(0.02);
        y += i % 4 == 0 ? 0.7 : 0;
        starts[i].ball = (Ball){
            vec3_add((Vec3){i % 2 ? 0.33 : -0.33, y, i % 4 < 2 ? 0.33 : -0.33}, off), radius};
        starts[i].velocity = any_vector(speed);
        starts[i].spin = any_vector(speed / radius);
    }
}

/* The ends of the range are as likely as its middle. */
static double any_share(void) { return clamp(random_between(-0.5, 1.5), 0, 1); }

START_TEST(energy_never_rises) {
    seed_random(_i);
    const int count = (int)random_between(2, 30);
    throw_into_rim(count, random_between(0, 60));
    Laws laws = {.gravity = pow(10, random_between(1, 3)), .rim = random_between(0.9, 2)};
    laws.rim_height = random_between(0.1, 6);
    laws.bounce = any_share();
    laws.ground_bounce = any_share();
    laws.friction = any_share();
    laws.drag = 0.1 * any_share();
    begin(laws, count);
    for (int step = 0; step < 2 * STEPS_A_SECOND; step++) {
        const double before = energy();
        run_for(STEP);
        if (!(energy() <= before * (1 + 1e-12)))
            ck_abort_msg("step %d raises %g by %g", step, before, energy() - before);
    }
    ck_assert_double_lt(deepest_overlap(), 0.1);
    simulation_free(&simulation);
}
END_TEST

START_TEST(a_perfect_bounce_loses_next_to_nothing) {
    seed_random(_i);
    throw_into_rim(12, 30);
    begin((Laws){245, 1, 1, .rim = 2, .rim_height = 1000}, 12);
    const double before = energy();
    run_for(3);
    ck_assert_double_gt(energy(), 0.995 * before);
    simulation_free(&simulation);
}
END_TEST

START_TEST(a_heap_comes_to_rest_and_stays_still) {
    seed_random(_i);
    throw_into_rim(MOST, 3);
    begin((Laws){245, 0.7, 0.7, 0.3, 0.02, 0.9, 1000}, MOST);
    run_for(5);
    ck_assert(simulation_is_at_rest(&simulation));
    ck_assert_double_lt(deepest_overlap(), 0.03);
    double top = 0;
    for (int i = 0; i < MOST; i++) top = fmax(top, height(i));
    ck_assert_double_gt(top, 1.5);
    ck_assert_double_lt(top, 3);
    const double before = energy();
    run_for(1);
    ck_assert_double_eq(energy(), before);
    simulation_free(&simulation);
}
END_TEST

START_TEST(a_ball_falls_when_the_one_under_it_is_knocked_away) {
    starts[0] = resting(0, 0, 0.25);
    starts[1] = (Start){.ball = {{0, -0.25, 0}, 0.25}};
    starts[2] = resting(-100, 0, 0.25);
    starts[2].velocity.x = 100;
    begin((Laws){.gravity = 245, .bounce = 1}, 3);
    run_for(0.9);
    ck_assert(!body(1)->is_awake);
    ck_assert_double_eq_tol(height(1), 0.5, 0.01);
    run_for(0.5);
    ck_assert_double_lt(height(1), 0.01);
    simulation_free(&simulation);
}
END_TEST

/* It waits for a second, and then moves along +X at 2 units a second. */
static Ball pusher(const void *guide, int ball, double seconds) {
    (void)guide, (void)ball;
    return resting(2 * fmax(seconds - 1, 0), 0, 0.25).ball;
}

START_TEST(a_guided_ball_pushes_and_is_not_pushed) {
    starts[0] = (Start){pusher(NULL, 0, 0), .is_guided = true};
    starts[1] = resting(1, 0, 0.25);
    experiment.guided_ball = pusher;
    begin((Laws){.gravity = 245, .bounce = 0.5 * _i}, 2);
    run_for(2);
    ck_assert_double_eq_tol(body(0)->centre.x, 2, 1e-9);
    ck_assert_double_eq_tol(body(1)->velocity.x, 2 * (1 + 0.5 * _i), 1e-3);
    simulation_free(&simulation);
}
END_TEST

/* A trajectory keeps few of the steps, but is true to all, however long the run is. */
START_TEST(a_recording_follows_the_simulation) {
    seed_random(_i);
    throw_into_rim(8, 5);
    begin((Laws){245, 0.7, 0.7, 0.3, 0.05, 2, 1000}, 8);
    Motion *motions[2];
    for (int i = 0; i < 2; i++) {
        experiment.seconds = i == 0 ? 4 : 0.6;
        ASSERT_OK(record_motion(&motions[i], &experiment, (Patience){0}, &last_error));
    }
    double worst = 0;
    while (simulation.steps < 4 * STEPS_A_SECOND) {
        run_for(STEP);
        const double seconds = simulation.steps * STEP;
        for (int i = 0; i < 8; i++) {
            const Trajectory *whole = &motions[0]->trajectories[i];
            const Vec3 centre = trajectory_ball(whole, seconds).centre;
            const Vec3 turn = turn_between(trajectory_rotation(whole, seconds), body(i)->rotation);
            worst =
                fmax(worst, vec3_length(vec3_subtract(centre, body(i)->centre)) / body(i)->radius);
            worst = fmax(worst, vec3_length(turn));
            if (seconds <= 0.6 &&
                trajectory_ball(&motions[1]->trajectories[i], seconds).centre.x != centre.x)
                ck_abort_msg("a shorter run differs at %g s", seconds);
        }
    }
    ck_assert_double_lt(worst, 0.01);
    ck_assert_int_lt(motions[0]->trajectories->count, simulation.steps / 4);
    for (int i = 0; i < 2; i++) motion_release(motions[i]);
    simulation_free(&simulation);
}
END_TEST

TESTS({a_thrown_ball_flies_on_a_parabola, 1}, {a_bounce_rises_by_the_square_of_the_restitution, 4},
      {a_sliding_ball_ends_up_rolling_at_five_sevenths, 3}, {drag_stops_a_rolling_ball, 1},
      {a_collision_keeps_momentum, 10}, {a_knock_travels_along_a_row, 1},
      {a_fast_ball_does_not_tunnel, 6}, {energy_never_rises, 40},
      {a_perfect_bounce_loses_next_to_nothing, 2}, {a_heap_comes_to_rest_and_stays_still, 3},
      {a_ball_falls_when_the_one_under_it_is_knocked_away, 1},
      {a_guided_ball_pushes_and_is_not_pushed, 3}, {a_recording_follows_the_simulation, 3})
