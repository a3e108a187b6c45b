/* The linker sends the library's allocations here. Each place that allocates, by each way of
 * getting there, fails once. Under ASan this also shows that no failure leaks. */
#include "support/harness.h"
#include "support/maps.h"

#include <errno.h>
#include <execinfo.h>
#include <glob.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_PLACES = 4096, CALLERS = 5 };

static uintptr_t tried[MOST_PLACES];
static int tried_count;
static bool is_armed;

static bool should_fail(void) {
    if (!is_armed) return false;
    void *callers[CALLERS];
    uintptr_t place = 0;
    for (int i = backtrace(callers, CALLERS); i-- > 0;) place = place * 31 + (uintptr_t)callers[i];
    for (int i = 0; i < tried_count; i++) {
        if (tried[i] == place) return false;
    }
    tried[tried_count++] = place;
    is_armed = false;
    errno = ENOMEM;
    return true;
}

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl*, bugprone-macro-parentheses) */
#define WRAP(type, name, parameters, arguments, failure)                                           \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters { return should_fail() ? failure : __real_##name arguments; }

WRAP(void *, malloc, (size_t size), (size), NULL)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), NULL)
WRAP(void *, realloc, (void *old, size_t size), (old, size), NULL)
WRAP(int, posix_memalign, (void **memory, size_t unit, size_t size), (memory, unit, size), ENOMEM)
WRAP(char *, strndup, (const char *text, size_t size), (text, size), NULL)
WRAP(FILE *, open_memstream, (char **bytes, size_t *size), (bytes, size), NULL)
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl*, bugprone-macro-parentheses) */

static const char *const SCENES[] = {
    "film: {size: 200, quality: draft}\nvolume: {depth: {0: 0.5, 1: 0.6}, emission: {csv: a.csv}}\n"
    "maps: {height: map.png, displacement: {width: 32}}\nenvironment: {map: room.hdr}\nanimation: "
    "{duration: 0.05}",
    "film: {size: 16, bloom: 1}\nsurface: {model: glass, roughness: 0.5, scratches: {count: "
    "9}}\ninner_light: true\n"
    "floor: {glow: 1, absorption: map.png}\nmaps: {height: {width: 64}, displacement: {width: "
    "32}}\n"
    "environment: {map: room.hdr}\nanimation: {duration: 0.05}",
    "film: {size: 16}\nsurface: {model: glass}\nvolume: {density: 0}\ncore: {image: map.png}\n"
    "inlay: true\nbubbles: true\nflakes: {count: 9}\nsmoke: {resolution: 16}\n"
    "environment: {map: room.hdr}\nanimation: {duration: 0.05}",
    /* Close enough for a mirror map. */
    "film: {size: 16, quality: draft}\nsurface: {model: glass}\nvolume: {density: 0}\nfloor: true\n"
    "camera: {position: [0, 1, 6], target: [0, -2, 0], fov: 1}\n"
    "environment: {map: room.hdr}\nanimation: {duration: 0.03}",
};

static marbler_status use_arrays(marbler_scene *scene, const marbler_options *options) {
    const float samples[4] = {0, 1, 1, 0};
    const marbler_format layout = {2, 2, 1, 32};
    marbler_scene *copy = NULL;
    marbler_status status = marbler_scene_offer_array(scene, "a", samples, layout, &last_error);
    for (int i = 0; !status && i < 70; i++)
        status = marbler_scene_set(scene, "marbles.0.volume.depth", "{0: 0, 1: 1}", &last_error);
    if (!status) status = marbler_scene_copy(scene, &copy, &last_error);
    marbler_scene_destroy(copy);
    return status ? status : marbler_save_pixels(samples, layout, "a.png", options, &last_error);
}

static marbler_status render_and_save(marbler_scene *scene, const marbler_options *options,
                                      bool reviews) {
    marbler_renderer *renderer = NULL;
    char *text = NULL;
    marbler_status status = marbler_renderer_create(scene, options, &renderer, &last_error);
    if (!status) status = marbler_save_frames(renderer, "#.png", NULL, NULL, NULL, &last_error);
    marbler_renderer_destroy(renderer);
    if (!reviews) return status;
    remove("sheet.png");
    if (!status)
        status =
            marbler_encode("#.png", scene, options, "sheet.json", NULL, NULL, NULL, &last_error);
    if (!status) status = marbler_describe_frame("1.png", &text, &last_error);
    if (!status)
        status = marbler_compare_images("0.png", "1.png", "heat.png", &(marbler_difference){0},
                                        &last_error);
    if (!status)
        status =
            marbler_save_contact_sheet((const char *[]){"0.png"}, 1, 0, "all.png", &last_error);
    if (!status) status = marbler_save_map(scene, "displacement", NULL, "baked.png", &last_error);
    if (!status) status = use_arrays(scene, options);
    free(text);
    return status;
}

static marbler_status do_everything(bool reviews) {
    marbler_scene *scene = NULL;
    marbler_options *options = NULL;
    marbler_status status = marbler_options_create(&options, &last_error);
    if (!status) status = marbler_options_set(options, "threads", "1", &last_error);
    if (!status) status = marbler_scene_create(&scene, &last_error);
    if (!status) status = marbler_scene_load(scene, "scene.yaml", &last_error);
    if (!status) status = render_and_save(scene, options, reviews);
    marbler_scene_destroy(scene);
    marbler_options_destroy(options);
    return status;
}

START_TEST(a_failed_allocation_is_an_error) {
    save_text("scene.yaml", SCENES[_i]);
    save_text("a.csv", "0\n1\n");
    save_png("map.png", grainy_map(8, 4, 1), 8);
    save_hdr("room.hdr", grainy_map(16, 8, 3));
    while (tried_count < MOST_PLACES) {
        is_armed = true;
        const marbler_status status = do_everything(_i == 0);
        if (is_armed) {
            is_armed = false;
            ASSERT_OK(status);
            break;
        }
        ASSERT_FAILS(status, MARBLER_NO_MEMORY, "out of memory");
        ck_assert_int_eq(glob(".*.tmp", 0, NULL, &(glob_t){0}), GLOB_NOMATCH);
    }
    ck_assert_int_gt(tried_count, 40);
}
END_TEST

TESTS({a_failed_allocation_is_an_error, COUNT(SCENES)})
