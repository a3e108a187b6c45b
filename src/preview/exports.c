/* The routes that answer with a file. It is made in a scratch folder, which is gone before the
 * answer is sent. */
#include "preview/routes.h"

#include "base/path.h"
#include "client/scratch.h"
#include "preview/replies.h"
#include "preview/takeaway.h"
#include "preview/zip.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

static marbler_status open_archive(FILE **file, marbler_error *error) {
    *file = tmpfile();
    return *file ? MARBLER_OK
                 : WRITE_FAILED(error, "cannot make a temporary file: %s", strerror(errno));
}

static enum MHD_Result send_outcome(Connection *connection, const Request *request, FILE *file,
                                    marbler_status status) {
    const enum MHD_Result result =
        status == MARBLER_OK
            ? send_reply(connection, &(Reply){MHD_HTTP_OK, request->query.ending, .file = file})
            : send_failure(connection, status, &request->error);
    if (file) fclose(file);
    return result;
}

enum MHD_Result answer_archive(Server *server, Connection *connection, Request *request) {
    Asked asked = {0};
    FILE *file = NULL;
    marbler_error *error = &request->error;
    marbler_status status = served_ask(&server->served, &request->query, &asked, error);
    if (status == MARBLER_OK) status = open_archive(&file, error);
    if (status == MARBLER_OK) status = takeaway_archive(file, asked.scene, &request->query, error);
    served_give_back(&server->served, &asked);
    return send_outcome(connection, request, file, status);
}

static marbler_status check_export(const marbler_scene *scene, bool is_still,
                                   marbler_error *error) {
    Budget budget = {MAX_EXPORT_SIDE, 1, MAX_EXPORT_WORK};
    TRY(check_limits(scene, budget, error));
    if (is_still) return MARBLER_OK;
    marbler_scene *still = NULL;
    double seconds = 0, fps = 0;
    TRY(marbler_scene_at(scene, 0, -1, &still, error));
    marbler_scene_largest(still, "animation.duration", 0, &seconds, NULL);
    marbler_scene_largest(still, "animation.fps", 0, &fps, NULL);
    marbler_scene_destroy(still);
    if (round(seconds * fps) > MAX_EXPORT_FRAMES)
        return BAD_INPUT(error, "%.0f frames are past the server's limit of %d", seconds * fps,
                         MAX_EXPORT_FRAMES);
    budget.frames = (int)ceil(seconds * fps);
    return check_limits(scene, budget, error);
}

static const char *const SHEET_FILES[] = {"marble.json", "marble.png"};

static marbler_status pack_sheet(FILE **file, const char *folder, marbler_error *error) {
    Zip zip;
    TRY(open_archive(file, error));
    TRY(zip_start(&zip, *file, error));
    marbler_status status = MARBLER_OK;
    for (int i = 0; i < 2 && status == MARBLER_OK; i++)
        status = zip_add(&zip, SHEET_FILES[i], fopen(path_in(folder, SHEET_FILES[i]).chars, "rbe"),
                         error);
    return zip_finish(&zip, status, error);
}

static marbler_status make_export(FILE **file, Server *server, Connection *connection,
                                  const marbler_scene *scene, const char *ending,
                                  marbler_error *error) {
    const bool is_sheet = strcmp(ending, ".zip") == 0;
    TRY(check_export(scene, strcmp(ending, ".png") == 0, error));
    char scratch[MAX_SCRATCH];
    TRY(make_scratch_folder(scratch, error));
    const Path folder = path_in(scratch, "/"),
               output =
                   path_in(folder.chars, is_sheet ? *SHEET_FILES : path_in("marble", ending).chars);
    RenderJob job = {scene, .lane = LANE_EXPORT, .output = output.chars, &server->progress};
    marbler_status status = workers_render(&server->workers, &job, socket_of(connection), error);
    if (status == MARBLER_OK && is_sheet) status = pack_sheet(file, folder.chars, error);
    if (status == MARBLER_OK && !is_sheet && !(*file = fopen(output.chars, "rbe")))
        status = WRITE_FAILED(error, "cannot read the export: %s", strerror(errno));
    unlink(output.chars);
    unlink(path_in(folder.chars, SHEET_FILES[1]).chars);
    rmdir(scratch);
    return status;
}

enum MHD_Result answer_export(Server *server, Connection *connection, Request *request) {
    if (atomic_exchange(&server->is_exporting, true))
        return send_refusal(connection, MHD_HTTP_SERVICE_UNAVAILABLE,
                            "another export is under way");
    Asked asked = {0};
    FILE *file = NULL;
    marbler_status status = served_ask(&server->served, &request->query, &asked, &request->error);
    if (status == MARBLER_OK)
        status = make_export(&file, server, connection, asked.scene, request->query.ending,
                             &request->error);
    served_give_back(&server->served, &asked);
    server->progress.done = server->progress.total = 0;
    server->is_exporting = false;
    return send_outcome(connection, request, file, status);
}
