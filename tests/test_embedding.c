/* The library inside someone else's program. */
#include "support/harness.h"
#include "support/maps.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define QUICK                                                                                      \
    "maps.height.width=128 maps.displacement.width=64 surface.roughness=0.4 film.size=160x120 "

static const char *const SCENES[] = {
    QUICK "seed=a film.quality=draft film.size=320x240",
    QUICK "surface.model=glass floor.glow=2 inner_light=true film.bloom=1"};

typedef struct {
    marbler_scene *scene;
    const char *output;
    marbler_status status;
} Job;

static void *render_job(void *context) {
    Job *job = context;
    marbler_renderer *renderer = NULL;
    job->status = marbler_renderer_create(job->scene, NULL, &renderer, NULL);
    if (job->status == MARBLER_OK)
        job->status = marbler_save_frames(renderer, job->output, "0-3", NULL, NULL, NULL);
    marbler_renderer_destroy(renderer);
    return NULL;
}

START_TEST(two_renderers_work_at_once) {
    Job jobs[] = {{scene_with(SCENES[0]), .output = "0-#.png"},
                  {scene_with(SCENES[1]), .output = "1-#.png"}};
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, render_job, &jobs[1]), 0);
    render_job(&jobs[0]);
    pthread_join(thread, NULL);
    for (int i = 0; i < 2; i++) {
        ASSERT_OK(jobs[i].status);
        ck_assert_double_eq(largest_difference(read_png(format("%d-0.png", i)), render(SCENES[i])),
                            0);
        marbler_scene_destroy(jobs[i].scene);
    }
}
END_TEST

static void *cancel_once_started(void *renderer) {
    while (access("0.png", F_OK) != 0) usleep(1000);
    marbler_renderer_cancel(renderer);
    return NULL;
}

START_TEST(another_thread_can_cancel) {
    marbler_renderer *renderer = renderer_with(QUICK);
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, cancel_once_started, renderer), 0);
    ASSERT_FAILS(marbler_save_frames(renderer, "#.png", "0-99999", NULL, NULL, &last_error),
                 MARBLER_CANCELLED, "stopped");
    pthread_join(thread, NULL);
    ck_assert_double_eq(largest_difference(render_frame(renderer, 0), read_png("0.png")), 0);
    marbler_renderer_destroy(renderer);
}
END_TEST

static const char *const CHANGES[] = {"volume.depth=0.9",
                                      "volume.color_b=blue",
                                      "seed=b",
                                      "film.size=200x300",
                                      "film.quality=exact",
                                      "film.pass=volume",
                                      "camera.position=1,1,1",
                                      "surface.model=glass",
                                      "floor.caustic=2 surface.model=glass surface.ior=1.3",
                                      "floor.caustic=2 surface.model=glass",
                                      "floor.caustic=2 surface.model=glass surface.roughness=0.4",
                                      "volume.mode=layers volume.color_b=teal",
                                      "volume.smoothing=0.02",
                                      "environment.map=neon",
                                      "environment.map=neon surface.roughness=0.3",
                                      "maps.height=map.png",
                                      "maps.height=map.png volume.palette=seed",
                                      "volume.speed=0 camera.orbit=0",
                                      "background.type=environment",
                                      ""};

/* Each starts from the one before, and the image changes under its name each time. */
START_TEST(an_updated_renderer_is_as_good_as_new) {
    marbler_renderer *renderer = renderer_with(SCENES[0]);
    for (int i = 0; i < COUNT(CHANGES); i++) {
        save_png("map.png", grainy_map(16 + i, 8, 1), 8);
        marbler_scene *scene = scene_with(format("%s %s", SCENES[0], CHANGES[i]));
        const Picture fresh = render(format("%s %s", SCENES[0], CHANGES[i]));
        ASSERT_OK(marbler_renderer_nudge(renderer, scene, &last_error));
        ck_assert_double_ge(psnr(render_frame(renderer, 0), fresh), 30);
        ASSERT_OK(marbler_renderer_update(renderer, scene, &last_error));
        ck_assert_msg(largest_difference(render_frame(renderer, 0), fresh) == 0, "after %s",
                      CHANGES[i]);
        ASSERT_OK(marbler_scene_set(scene, "maps.displacement", "gone.png", &last_error));
        ASSERT_FAILS(marbler_renderer_update(renderer, scene, &last_error), MARBLER_BAD_INPUT,
                     "gone.png");
        ck_assert_double_eq(largest_difference(render_frame(renderer, 0), fresh), 0);
        marbler_scene_destroy(scene);
    }
    marbler_renderer_destroy(renderer);
}
END_TEST

START_TEST(null_is_refused_with_a_status) {
    marbler_scene *scene = scene_with(QUICK);
    marbler_renderer *renderer = renderer_with(QUICK);
    const marbler_status statuses[] = {
        marbler_scene_create(NULL, NULL),
        marbler_scene_load(scene, NULL, NULL),
        marbler_scene_parse(NULL, "", NULL),
        marbler_scene_set(scene, "seed", NULL, NULL),
        marbler_options_set(NULL, "threads", "1", NULL),
        marbler_renderer_create(NULL, NULL, &(marbler_renderer *){0}, NULL),
        marbler_renderer_update(renderer, NULL, NULL),
        marbler_render(renderer, 0, NULL, 4096, NULL),
        marbler_render_png(renderer, 0, NULL, NULL, NULL),
        marbler_save_frames(renderer, NULL, "0", NULL, NULL, NULL),
        marbler_render_linear(renderer, 0, NULL, 4096, NULL),
        marbler_scene_offer_array(scene, "a", NULL, (marbler_format){1, 1, 1, 8}, NULL),
        marbler_save_pixels(NULL, (marbler_format){1, 1, 1, 8}, "a.png", NULL, NULL),
        marbler_code_pixels("", (marbler_format){1, 1, 1, 8}, "png", NULL, NULL, NULL, NULL),
        marbler_export_three(scene, NULL, NULL, NULL),
        marbler_describe_frame(NULL, NULL, NULL),
        marbler_compare_images(NULL, NULL, NULL, NULL, NULL)};
    for (int i = 0; i < COUNT(statuses); i++) ck_assert_int_eq(statuses[i], MARBLER_BAD_INPUT);
    marbler_renderer_destroy(renderer);
    marbler_scene_destroy(scene);
}
END_TEST

/* Servers that fork their workers do this. */
START_TEST(a_forked_child_renders_too) {
    marbler_renderer *renderer = renderer_with(QUICK "--threads=2");
    const Picture before = render_frame(renderer, 3);
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit(largest_difference(before, render_frame(renderer, 3)) > 0);
    }
    int status = -1;
    waitpid(child, &status, 0);
    ck_assert_int_eq(status, 0);
    marbler_renderer_destroy(renderer);
}
END_TEST

/* The map is replaced between set-up and saving, so the frame shows the first and must say so. */
START_TEST(a_frame_is_stamped_with_what_was_rendered) {
    const char *scene = QUICK "maps.height=map.png --resume=true";
    save_png("map.png", wavy_map(64, 32, 1, 3, 1), 8);
    marbler_renderer *stale = renderer_with(scene);
    save_png("map.png", wavy_map(96, 48, 1, 5, 1), 8);
    ASSERT_OK(marbler_save_frames(stale, "a.png", "0", NULL, NULL, &last_error));
    marbler_renderer *fresh = renderer_with(scene);
    ASSERT_OK(marbler_save_frames(fresh, "a.png", "0", NULL, NULL, &last_error));
    ck_assert_double_eq(largest_difference(read_png("a.png"), render_frame(fresh, 0)), 0);
    marbler_renderer_destroy(stale);
    marbler_renderer_destroy(fresh);
}
END_TEST

TESTS({null_is_refused_with_a_status, 1}, {a_forked_child_renders_too, 1},
      {a_frame_is_stamped_with_what_was_rendered, 1}, {two_renderers_work_at_once, 1},
      {another_thread_can_cancel, 1}, {an_updated_renderer_is_as_good_as_new, 1})
