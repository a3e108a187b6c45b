/* What a seed picks, and that its text is not stored. */
#include "base/hash.h"
#include "scene/resolve/resolve.h"
#include "support/harness.h"
#include "support/picture.h"

#include <stdlib.h>

#define SMALL "film.size=48x32 camera.position=0,2,6 camera.fov=40 maps.height.width=64"
#define TOYS "toybox: true\nsurface.model: glass\nvolume.density: 0\n"

static marbler_scene *parsed(const char *yaml) {
    marbler_scene *scene = scene_with(SMALL);
    ASSERT_OK(marbler_scene_parse(scene, yaml, &last_error));
    return scene;
}

/* Saves frame 0 as "a.png", and destroys the scene. */
static Picture saved_picture(marbler_scene *scene) {
    marbler_renderer *renderer = NULL;
    ASSERT_OK(marbler_renderer_create(scene, NULL, &renderer, &last_error));
    ASSERT_OK(marbler_save_frames(renderer, "a.png", "0", NULL, NULL, &last_error));
    marbler_renderer_destroy(renderer);
    marbler_scene_destroy(scene);
    return read_png("a.png");
}

static marbler_scene *from_text(char *yaml) {
    marbler_scene *scene = scene_with("");
    ASSERT_OK(marbler_scene_parse(scene, yaml, &last_error));
    free(yaml);
    return scene;
}

static char *stored_text(void) {
    char *yaml = NULL;
    ASSERT_OK(marbler_describe_frame("a.png", &yaml, &last_error));
    return yaml;
}

static const char *const PRIVATE[] = {
    "seed: private@example.com",
    "{extends: toybox, seed: private, film.size: 32}",
    "{seed: private, scatter: {count: 4, size: 0.8}, volume.palette: seed}",
    "{seed: private, floor: {glow: 2, absorption: {pattern: wood}}, surface.scratches: generated}",
    "marbles: [{seed: private}, {like: lutz, seed: private too, marble.position: [2, 0, 0]}]",
    "marbles: [{like: other.yaml}]",
    "{extends: other.yaml, marbles: [{}]}"};

START_TEST(a_frame_keeps_its_marbles_and_not_their_seeds) {
    save_text("other.yaml", "seed: private");
    const Picture first = saved_picture(parsed(PRIVATE[_i]));
    char *yaml = stored_text();
    ck_assert_ptr_null(strstr(yaml, "private"));
    ck_assert_double_eq(largest_difference(first, saved_picture(from_text(yaml))), 0);
}
END_TEST

/* These look like hidden seeds, and are not. */
static const char *const LOOKALIKES[] = {"marbler-seed:", "marbler-seed:0123456789abcde",
                                         "marbler-seed:0123456789ABCDEF", "0123456789abcdef"};

START_TEST(only_a_whole_hidden_seed_stands_for_a_hash) {
    uint64_t plain = 0;
    for (const char *at = LOOKALIKES[_i]; *at; at++) plain = hash_at(plain, (unsigned char)*at);
    ck_assert(hash_text(LOOKALIKES[_i]) == plain);
    ck_assert(hash_text("marbler-seed:0123456789abcdef") == 0x0123456789abcdefU);
}
END_TEST

/* The last marble of a scene, which this destroys. */
static MarbleParams last_marble(marbler_scene *scene) {
    Resolved resolved;
    ASSERT_OK(scene_resolve(&resolved, scene, &(Warnings){0}, &last_error));
    MarbleParams marble;
    marble_fields(&marble, &resolved.marbles[resolved.count - 1]);
    resolved_free(&resolved);
    marbler_scene_destroy(scene);
    return marble;
}

/* A seed whose toy leans, and has flakes and a twisted core. */
static int flaky_seed(const char *scene) {
    for (int seed = 0; seed < 200; seed++) {
        const MarbleParams toy = last_marble(parsed(format("%sseed: %d", scene, seed)));
        if (toy.flakes && toy.tilt != 0 && toy.core_twist != 0) return seed;
    }
    ck_abort_msg("no toy has flakes");
    return 0;
}

#define DEFAULTS "marble.tilt: 0, flakes: false, core.twist: 0"

/* Each is a scene with nothing set, and the way that the defaults are then set in it. */
static const char *const WAYS[][2] = {
    {TOYS, "{" DEFAULTS "}"},
    {TOYS, "extends: defaults.yaml"},
    {TOYS "marbles: [{}]\n", "{" DEFAULTS "}"},
    {TOYS "marbles: [{}]\n", "marbles: [{" DEFAULTS "}]"},
    {TOYS "marbles: [{}]\n", "marbles: [{like: toy.yaml}]"},
    {"surface.model: glass\nmarbles: [{toybox: true}]\n", "{" DEFAULTS "}"},
    {TOYS "scatter.count: 2\n", "{" DEFAULTS "}"}};

enum { AS_IT_IS, THROUGH_CHANGES, THROUGH_ALL_KEYS, THROUGH_A_FRAME, ROUTE_COUNT };

static marbler_scene *sent(marbler_scene *scene, int route) {
    if (route == AS_IT_IS) return scene;
    if (route == THROUGH_A_FRAME) {
        saved_picture(scene);
        return from_text(stored_text());
    }
    char *yaml = NULL;
    ASSERT_OK(marbler_scene_text(scene, route == THROUGH_CHANGES, &yaml, &last_error));
    marbler_scene_destroy(scene);
    return from_text(yaml);
}

START_TEST(a_key_set_to_its_default_is_not_picked) {
    const char *const *way = WAYS[_i / ROUTE_COUNT];
    const int seed = flaky_seed(way[0]), route = _i % ROUTE_COUNT;
    save_text("defaults.yaml", "{" DEFAULTS "}");
    save_text("toy.yaml", format(TOYS "seed: %d\nextends: defaults.yaml", seed));
    const MarbleParams toy = last_marble(parsed(format("%sseed: %d", way[0], seed)));

    const MarbleParams unset = last_marble(sent(parsed(format("%sseed: %d", way[0], seed)), route));
    ck_assert(unset.flakes && unset.tilt == toy.tilt && unset.core_twist == toy.core_twist);

    marbler_scene *scene = parsed(format("%sseed: %d", way[0], seed));
    ASSERT_OK(marbler_scene_parse(scene, way[1], &last_error));
    const MarbleParams set = last_marble(sent(scene, route));
    ck_assert(!set.flakes && set.tilt == 0 && set.core_twist == 0);
    ck_assert(set.turn == toy.turn && set.core_radius == toy.core_radius);
}
END_TEST

START_TEST(a_single_setting_counts_too) {
    const char *toy = format("toybox=true surface.model=glass seed=%d", flaky_seed(TOYS));
    const MarbleParams set = last_marble(scene_with(format("%s marble.tilt=0 flakes=false", toy)));
    ck_assert(!set.flakes && set.tilt == 0 && set.core);
    ck_assert_double_ne(last_marble(scene_with("scatter=true")).tilt, 0);
    ck_assert_double_eq(last_marble(scene_with("scatter=true marble.tilt=0")).tilt, 0);
}
END_TEST

TESTS({a_frame_keeps_its_marbles_and_not_their_seeds, COUNT(PRIVATE)},
      {only_a_whole_hidden_seed_stands_for_a_hash, COUNT(LOOKALIKES)},
      {a_key_set_to_its_default_is_not_picked, ROUTE_COUNT *COUNT(WAYS)},
      {a_single_setting_counts_too, 1})
