/* Small jobs for a renderer: trying a scene, printing its warnings and counting its threads. */
#include "client/renderers.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

void print_warnings(const marbler_renderer *renderer, Warnings *printed) {
    const char *warning = NULL;
    for (size_t i = 0; (warning = marbler_renderer_warning(renderer, i)); i++) {
        int seen = 0;
        while (seen < printed->count && strcmp(printed->messages[seen], warning) != 0) seen++;
        if (seen < printed->count || seen == MAX_WARNINGS) continue;
        warnings_add(printed, "%s", warning);
        fprintf(stderr, "marbler: warning: %s\n", warning);
    }
}

marbler_status try_scene(const marbler_scene *scene, marbler_error *error) {
    marbler_scene *small = NULL;
    marbler_options *options = NULL;
    marbler_renderer *renderer = NULL;
    marbler_status status = marbler_scene_copy(scene, &small, error);
    if (status == MARBLER_OK) status = marbler_scene_set(small, "film.size", "64", error);
    if (status == MARBLER_OK) status = marbler_options_create(&options, error);
    if (status == MARBLER_OK) status = marbler_options_set(options, "threads", "1", error);
    if (status == MARBLER_OK) status = marbler_renderer_create(small, options, &renderer, error);
    if (status == MARBLER_OK) print_warnings(renderer, &(Warnings){0});
    marbler_renderer_destroy(renderer);
    marbler_options_destroy(options);
    marbler_scene_destroy(small);
    return status;
}

marbler_status create_idle_renderer(marbler_renderer **renderer, const marbler_options *options,
                                    marbler_error *error) {
    marbler_scene *scene = NULL;
    marbler_status status = marbler_scene_create_idle(&scene, error);
    if (status == MARBLER_OK) status = marbler_renderer_create(scene, options, renderer, error);
    marbler_scene_destroy(scene);
    return status;
}

void make_renderer_idle(marbler_renderer *renderer) {
    marbler_scene *scene = NULL;
    if (marbler_scene_create_idle(&scene, NULL) == MARBLER_OK)
        marbler_renderer_update(renderer, scene, NULL);
    marbler_scene_destroy(scene);
}

marbler_status count_threads(int *threads, const marbler_options *options, marbler_error *error) {
    marbler_renderer *renderer = NULL;
    TRY(create_idle_renderer(&renderer, options, error));
    *threads = marbler_renderer_report(renderer)->threads;
    marbler_renderer_destroy(renderer);
    return MARBLER_OK;
}

/* Up to this size a picture has at most 16 bands of rows to share out, and its serial set-up takes
 * longer than they do. */
bool is_small_picture(const marbler_scene *scene) {
    double width = 0, height = 0;
    marbler_scene_largest(scene, "film.size", 0, &width, NULL);
    marbler_scene_largest(scene, "film.size", 1, &height, NULL);
    return width * height <= 512 * 512;
}
