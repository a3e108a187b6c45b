#include <marbler/marbler.h>
#include <stdio.h>

static bool show(const marbler_progress *progress, void *stream) {
    fprintf(stream, "%d of %d: %s\n", progress->done, progress->total, progress->path);
    return true; /* false would stop the run */
}

int main(void) {
    marbler_scene *scene = NULL;
    marbler_renderer *renderer = NULL;
    marbler_error error;
    const bool failed = marbler_scene_create(&scene, &error) ||
                        marbler_scene_set(scene, "seed", "alice", &error) ||
                        marbler_scene_set(scene, "film.size", "640x360", &error) ||
                        marbler_renderer_create(scene, NULL, &renderer, &error) ||
                        marbler_save_frames(renderer, "alice/##.png", "0-9", show, stdout, &error);
    if (failed) fprintf(stderr, "%s\n", error.message);
    marbler_renderer_destroy(renderer);
    marbler_scene_destroy(scene);
    return failed;
}
