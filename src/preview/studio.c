#include "preview/studio.h"

#include "client/clock.h"
#include "client/escape.h"
#include "client/failure.h"
#include "preview/documents.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

static struct stat file_of(const Recipe *recipe) {
    struct stat file;
    return recipe->name && stat(recipe->name, &file) == 0 ? file : (struct stat){0};
}

/* Only a renderer opens a scene's files, so making one is the test of the scene. */
static marbler_status load(Studio *studio, const marbler_options *options, marbler_error *error) {
    marbler_scene *scene = NULL, *small = NULL;
    marbler_status status = recipe_cook(studio->recipe, &scene, error);
    if (status == MARBLER_OK) status = marbler_scene_copy(scene, &small, error);
    if (status == MARBLER_OK) status = marbler_scene_set(small, "film.size", "512", error);
    if (status == MARBLER_OK)
        status = studio->renderer
                     ? marbler_renderer_update(studio->renderer, small, error)
                     : marbler_renderer_create(small, options, &studio->renderer, error);
    marbler_scene_destroy(small);
    marbler_scene_destroy(status == MARBLER_OK ? studio->scene : scene);
    if (status == MARBLER_OK) studio->scene = scene;
    return status;
}

marbler_status studio_create(Studio *studio, const Recipe *recipe, const marbler_options *options,
                             marbler_error *error) {
    /* A page that outlives one server sees the next as a change. */
    *studio = (Studio){recipe, .file = file_of(recipe), .revision = time(NULL) * 1000};
    return load(studio, options, error);
}

void studio_free(Studio *studio) {
    marbler_renderer_destroy(studio->renderer);
    marbler_scene_destroy(studio->scene);
    uploads_free(&studio->uploads);
}

/* Looking at each request, and not watching, leaves the server idle when nobody asks. */
static void reload_if_saved(Studio *studio) {
    const struct stat now = file_of(studio->recipe), before = studio->file;
    if (now.st_ino == before.st_ino && now.st_size == before.st_size &&
        now.st_mtim.tv_sec == before.st_mtim.tv_sec &&
        now.st_mtim.tv_nsec == before.st_mtim.tv_nsec)
        return;
    studio->file = now;
    studio->revision++;
    *studio->mistake.message = '\0';
    load(studio, NULL, &studio->mistake);
}

/* A built-in scene is loaded from its text, since its name could also be a file's. */
static marbler_status scene_for(Studio *studio, Order *order, marbler_scene **scene) {
    const Recipe *recipe = &order->query.recipe;
    TRY(query_resolve(&order->query, order->want == WANTS_PICTURE ? &studio->uploads : NULL,
                      &order->error));
    TRY(recipe->name ? marbler_scene_create(scene, &order->error)
                     : marbler_scene_copy(studio->scene, scene, &order->error));
    if (recipe->name)
        TRY(marbler_scene_parse(*scene, marbler_built_in_text(recipe->name), &order->error));
    return recipe_apply(recipe, *scene, &order->error);
}

static marbler_status render(Studio *studio, Order *order, const marbler_scene *scene) {
    double frame = order->query.frame;
    if (!order->query.has_frame)
        TRY(scene_number(scene, "animation.still", 0, &frame, &order->error));
    TRY(check_limits(scene, &order->error));
    TRY((order->query.is_hurried ? marbler_renderer_nudge : marbler_renderer_update)(
        studio->renderer, scene, &order->error));
    return marbler_render_png(studio->renderer, (int)frame, &order->body, &order->size,
                              &order->error);
}

static marbler_status write_text(FILE *file, Studio *studio, Order *order,
                                 const marbler_scene *scene) {
    if (order->want == WANTS_STATE)
        return write_state(file, scene, studio->recipe, &order->query.recipe, &order->error);
    if (order->want == WANTS_UPLOAD) {
        fprintf(file, "{\"id\": \"%" PRIx64 "\"}\n", uploads_add(&studio->uploads, order->upload));
        order->upload = -1;
        return MARBLER_OK;
    }
    fprintf(file, "{\"revision\": %ld, \"mistake\": ", studio->revision);
    put_json(file, studio->mistake.message);
    fputs("}\n", file);
    return MARBLER_OK;
}

static marbler_status answer(Studio *studio, Order *order, marbler_scene **scene) {
    TRY(scene_for(studio, order, scene));
    if (order->want == WANTS_PICTURE) return render(studio, order, *scene);
    if (order->want == WANTS_YAML) {
        TRY(marbler_scene_text(*scene, true, &order->body, &order->error));
        order->size = strlen(order->body);
        return MARBLER_OK;
    }
    FILE *file = open_memstream(&order->body, &order->size);
    if (!file) return no_memory(&order->error);
    const marbler_status status = write_text(file, studio, order, *scene);
    return fclose(file) == 0 ? status : no_memory(&order->error);
}

void studio_answer(Studio *studio, Order *order) {
    const double start = seconds_now();
    reload_if_saved(studio);
    marbler_scene *scene = NULL;
    order->status = answer(studio, order, &scene);
    marbler_scene_destroy(scene);
    order->milliseconds = 1000 * (seconds_now() - start);
}
