#include "preview/query.h"

#include "base/error.h"

#include <math.h>
#include <stdlib.h>

static bool is_choice(const marbler_param *param, const char *value) {
    for (const char *const *choice = param->choices; *choice; choice++) {
        if (strcasecmp(value, *choice) == 0) return true;
    }
    return false;
}

/* The library knows the nearest name. */
static marbler_status refuse_key(const char *key, marbler_error *error) {
    marbler_scene *scene = NULL;
    TRY(marbler_scene_create(&scene, error));
    char *value = NULL;
    marbler_scene_get(scene, key, &value, error);
    free(value);
    marbler_scene_destroy(scene);
    return MARBLER_BAD_INPUT;
}

static marbler_status add_setting(Query *query, const char *key, const char *value,
                                  marbler_error *error) {
    const marbler_param *param = param_named(key);
    const char *within = key_within_item(key);
    if (strlen(key) >= MAX_KEY) return refuse_key(key, error);
    if (within != key && strcasecmp(within, "like") == 0)
        return marbler_built_in_text(value)
                   ? spec_add(&query->spec, key, value, error)
                   : BAD_INPUT(error, "like: a request may name a built-in scene, but no file");
    if (!param) return refuse_key(within, error);
    if (param->type == MARBLER_IMAGE && !is_choice(param, value) && !upload_name(value))
        return BAD_INPUT(error, "%s: a request may name a built-in image or an upload, but no file",
                         param->key);
    /* In YAML these would open a mapping, whose keys could name a table. */
    if (param->type != MARBLER_IMAGE && param->type != MARBLER_TEXT && strpbrk(value, "{:?"))
        return BAD_INPUT(error,
                         "%s: a request takes plain values; keyframes belong in the scene's file",
                         param->key);
    return spec_add(&query->spec, within == key ? param->key : key, value, error);
}

static marbler_status read_whole(int *number, const char *key, const char *value, int most,
                                 marbler_error *error) {
    const size_t digits = strspn(value, "0123456789");
    if (digits < 1 || digits > 8 || value[digits] || strtol(value, NULL, 10) > most)
        return BAD_INPUT(error, "%s: expected a whole number from 0 to %d", key, most);
    *number = (int)strtol(value, NULL, 10);
    return MARBLER_OK;
}

marbler_status query_add(Query *query, const char *key, const char *value, marbler_error *error) {
    query->is_hurried |= strcmp(key, "hurry") == 0;
    if (strcmp(key, "token") == 0 || strcmp(key, "hurry") == 0) return MARBLER_OK;
    if (strcmp(key, "scene") == 0) {
        query->spec.name = value;
        return marbler_built_in_text(value)
                   ? MARBLER_OK
                   : BAD_INPUT(error, "scene: no built-in scene is called '%.100s'", value);
    }
    if (strcmp(key, "frame") == 0) {
        query->has_frame = true;
        return read_whole(&query->frame, key, value, 99999999, error);
    }
    if (strcmp(key, "lossy") == 0) {
        query->has_lossy = true;
        return read_whole(&query->lossy, key, value, 100, error);
    }
    char film_key[MAX_KEY];
    snprintf(film_key, sizeof film_key, "film.%s", key);
    const bool is_short =
        strcmp(key, "size") == 0 || strcmp(key, "quality") == 0 || strcmp(key, "pass") == 0;
    return add_setting(query, is_short ? film_key : key, value, error);
}

marbler_status query_resolve(Query *query, Uploads *uploads, unsigned *held, marbler_error *error) {
    for (Setting *setting = query->spec.settings;
         setting < query->spec.settings + query->spec.count; setting++) {
        const marbler_param *param = param_named(setting->key);
        const char *name =
            param && param->type == MARBLER_IMAGE ? upload_name(setting->value) : NULL;
        if (!name) continue;
        if (strchr("{\"'", *name))
            return BAD_INPUT(error, "%s: an image's name cannot start with %c", setting->key,
                             *name);
        setting->value = uploads ? upload_hold(uploads, setting->value, held) : name;
        if (!setting->value)
            return BAD_INPUT(error, "%s: the server no longer has '%.100s'; drop it again",
                             setting->key, name);
    }
    return MARBLER_OK;
}

/* In steps of the march. A filling that is off adds none. */
static marbler_status add_filling_work(double *work, const marbler_scene *scene,
                                       marbler_error *error) {
    static const struct {
        const char *filling, *factors[2];
        double steps; /* for a sample, as measured at their slowest */
    } COSTS[] = {{"vanes", {"vanes.count"}, 16},    {"bubbles", {NULL}, 500},
                 {"bubbles", {"bubbles.count"}, 8}, {"flakes", {"flakes.count", "flakes.size"}, 2},
                 {"liquid", {NULL}, 1000},          {"smoke", {"volume.iterations"}, 4}};
    for (size_t i = 0; i < sizeof COSTS / sizeof *COSTS; i++) {
        double product = 0, factor = 0;
        TRY(marbler_scene_largest(scene, COSTS[i].filling, 0, &product, error));
        for (int k = 0; k < 2 && COSTS[i].factors[k]; k++) {
            TRY(marbler_scene_largest(scene, COSTS[i].factors[k], 0, &factor, error));
            product *= factor;
        }
        *work += COSTS[i].steps * product;
    }
    return MARBLER_OK;
}

marbler_status check_limits(const marbler_scene *scene, marbler_error *error) {
    enum {
        WIDTH,
        HEIGHT,
        STEPS,
        SAMPLES,
        INSTANTS,
        SHUTTER,
        HEIGHTS,
        OFFSETS,
        HEIGHT_OCTAVES,
        OFFSET_OCTAVES,
        SCRATCHES,
        LENGTH,
        MARBLES,
        APERTURE,
        COUNT
    };
    static const struct {
        const char *key;
        int most; /* 0 if it counts only towards the work */
    } LIMITS[COUNT] = {{"film.size", MAX_SIDE},
                       {"film.size", MAX_SIDE},
                       {"volume.iterations", MAX_STEPS},
                       {"film.samples", MAX_SAMPLES},
                       {"animation.shutter_samples", MAX_SAMPLES},
                       {"animation.shutter", 0},
                       {"maps.height.width", MAX_MAP_WIDTH},
                       {"maps.displacement.width", MAX_MAP_WIDTH},
                       {"maps.height.octaves", 0},
                       {"maps.displacement.octaves", 0},
                       {"surface.scratches.count", 0},
                       {"surface.scratches.length", 0},
                       {"marbles", MAX_SERVED_MARBLES},
                       {"camera.aperture", 0}};
    double n[COUNT];
    for (int i = 0; i < COUNT; i++) {
        TRY(marbler_scene_largest(scene, LIMITS[i].key, i == HEIGHT, &n[i], error));
        if (LIMITS[i].most > 0 && n[i] > LIMITS[i].most)
            return BAD_INPUT(error, "%s: %g is past the server's limit of %d", LIMITS[i].key, n[i],
                             LIMITS[i].most);
    }
    TRY(add_filling_work(&n[STEPS], scene, error));
    char *quality = NULL;
    TRY(marbler_scene_get(scene, "film.quality", &quality, error));
    const double lens_points =
        n[APERTURE] > 0 && strcmp(quality, "exact") == 0 ? EXACT_LENS_POINTS : 1;
    free(quality);
    const double instants = n[SHUTTER] > 0 ? n[INSTANTS] : 1;
    const double march = n[WIDTH] * n[HEIGHT] * n[STEPS] *
                         fmax(fmax(n[SAMPLES], lens_points), instants) *
                         (n[MARBLES] > 1 ? NEIGHBOUR_WORK : 1);
    const double octaves = (n[HEIGHTS] * n[HEIGHTS] * n[HEIGHT_OCTAVES] +
                            3 * n[OFFSETS] * n[OFFSETS] * n[OFFSET_OCTAVES]) /
                           2;
    /* Marbles share the picture, and no map is baked much finer than its marble shows. */
    const double maps =
        (OCTAVE_WORK * octaves + SCRATCH_WORK * n[SCRATCHES] * n[LENGTH]) * fmin(n[MARBLES], 4) +
        MARBLE_WORK * (n[MARBLES] - 1) * instants;
    if (march + maps <= MAX_WORK) return MARBLER_OK;
    return BAD_INPUT(error,
                     "pixels times samples times steps, with fillings, is %.2g, and the marbles, "
                     "maps and scratches take "
                     "%.2g more, which is past the server's limit of %.2g",
                     march, maps, MAX_WORK);
}
