/* The answer to /SEED.png on a public server. It is /render.png, less all that a stranger should
 * not choose or learn. */
#include "preview/routes.h"

#include "base/maths.h"
#include "preview/replies.h"

#include <stdlib.h>
#include <unistd.h>

/* A 503 is held back this long. Clients that ask again at once would otherwise be refused thousands
 * of times a second, and take the cores from the pictures. */
enum { REFUSAL_MICROSECONDS = 250000 };

/* A scene that is larger than the server allows is scaled down, unless the request gave a size. */
static marbler_status fit_size(marbler_scene *scene, const Query *query, marbler_error *error) {
    for (int i = 0; i < query->spec.count; i++) {
        if (strcmp(query->spec.settings[i].key, "film.size") == 0) return MARBLER_OK;
    }
    double width = 0, height = 0;
    TRY(marbler_scene_largest(scene, "film.size", 0, &width, error));
    TRY(marbler_scene_largest(scene, "film.size", 1, &height, error));
    const double scale = MAX_PUBLIC_SIDE / greater(width, height);
    if (scale >= 1) return MARBLER_OK;
    char size[32];
    snprintf(size, sizeof size, "%.0fx%.0f", greater(width * scale, 1), greater(height * scale, 1));
    return marbler_scene_set(scene, "film.size", size, error);
}

static void look_for_path(const char *path, const char *role, void *request) {
    (void)role;
    Request *failed = request;
    if (strstr(failed->error.message, path))
        failed->status = WRITE_FAILED(&failed->error, "the server cannot use its own scene");
}

static marbler_status ask(Server *server, Request *request, const char *seed, Asked *asked,
                          RenderJob *job) {
    marbler_error *error = &request->error;
    TRY(workers_check_room(&server->workers, error));
    TRY(spec_add(&request->query.spec, "seed", seed, error));
    TRY(served_ask(&server->served, &request->query, asked, error));
    TRY(fit_size(asked->scene, &request->query, error));
    return plan_job(job, &request->query, asked->scene, PUBLIC_BUDGET, error);
}

enum MHD_Result answer_public_picture(Server *server, Connection *connection, Request *request) {
    const char *name = request->path + 1;
    char *seed = strndup(name, (size_t)(request->query.ending - name));
    if (!seed) return MHD_NO;
    Asked asked = {0};
    RenderJob job;
    enum MHD_Result result = MHD_NO;
    request->status = ask(server, request, seed, &asked, &job);
    if (request->status == MARBLER_OK)
        request->status = send_picture(&result, server, connection, &job, &asked, &request->error);
    if (request->status == MARBLER_CANCELLED) {
        client_enter(connection, CLIENT_READING); /* so that it can be cut off to make room */
        usleep(REFUSAL_MICROSECONDS);
    }
    if (request->status != MARBLER_OK) {
        /* The server's paths are no stranger's business, and nor is a fault in its files. */
        marbler_scene_list_inputs(asked.scene, look_for_path, request);
        result = send_failure(connection, request->status, &request->error);
    }
    served_give_back(&server->served, &asked);
    free(seed);
    return result;
}
