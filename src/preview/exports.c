/* The routes that answer with a file to download: a scene's archive, or an export. The file is made
 * in a scratch folder and opened, and the folder is removed before the answer is sent. */
#include "preview/routes.h"

#include "base/maths.h"
#include "base/path.h"
#include "client/scratch.h"
#include "preview/archive.h"
#include "preview/replies.h"
#include "preview/takeaway.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

/* What a sprite sheet's archive holds. The first is the output's name, which implies the second. */
static const char *const SHEET_FILES[] = {"marble.json", "marble.png"};

typedef struct {
    Server *server;
    Connection *connection;
    const Query *query;
    marbler_scene *scene;
    Path folder; /* the scratch folder, ending in a slash */
    Path path;   /* of the file to send, in that folder */
} Download;

/* Saves the file at the download's path. */
typedef marbler_status MakeDownload(const Download *download, marbler_error *error);

static marbler_status make_and_open(FILE **file, Download *download, MakeDownload *make,
                                    marbler_error *error) {
    char scratch[MAX_SCRATCH];
    TRY(make_scratch_folder(scratch, error));
    download->folder = path_in(scratch, "/");
    download->path =
        path_in(download->folder.chars, path_in("marble", download->query->ending).chars);
    marbler_status status = make(download, error);
    if (status == MARBLER_OK && !(*file = fopen(download->path.chars, "rbe")))
        status = WRITE_FAILED(error, "cannot read the export: %s", strerror(errno));
    unlink(download->path.chars);
    for (size_t i = 0; i < LENGTH_OF(SHEET_FILES); i++)
        unlink(path_in(download->folder.chars, SHEET_FILES[i]).chars);
    rmdir(scratch);
    return status;
}

static enum MHD_Result send_download(Server *server, Connection *connection, Request *request,
                                     MakeDownload *make) {
    Asked asked = {0};
    FILE *file = NULL;
    marbler_error *error = &request->error;
    marbler_status status = served_ask_at_frame(&server->served, &request->query, &asked, error);
    Download download = {server, connection, &request->query, .scene = asked.scene};
    if (status == MARBLER_OK) status = make_and_open(&file, &download, make, error);
    served_give_back(&server->served, &asked);
    if (status != MARBLER_OK) return send_failure(connection, status, error);
    const enum MHD_Result result =
        send_reply(connection, &(Reply){MHD_HTTP_OK, request->query.ending, .file = file});
    fclose(file);
    return result;
}

static marbler_status make_scene_archive(const Download *download, marbler_error *error) {
    return takeaway_archive(download->path.chars, download->scene, download->query, error);
}

enum MHD_Result answer_archive(Server *server, Connection *connection, Request *request) {
    return send_download(server, connection, request, make_scene_archive);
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

static marbler_status pack_sheet(const Download *download, marbler_error *error) {
    zip_t *archive = NULL;
    marbler_status status = archive_start(&archive, download->path.chars, error);
    for (size_t i = 0; i < LENGTH_OF(SHEET_FILES) && status == MARBLER_OK; i++)
        status = archive_add_file(archive, SHEET_FILES[i],
                                  path_in(download->folder.chars, SHEET_FILES[i]).chars, error);
    return archive_finish(archive, status, error);
}

static marbler_status make_export(const Download *download, marbler_error *error) {
    Server *server = download->server;
    const char *ending = download->query->ending;
    const bool is_sheet = strcmp(ending, ".zip") == 0;
    TRY(check_export(download->scene, strcmp(ending, ".png") == 0, error));
    const Path output = is_sheet ? path_in(download->folder.chars, *SHEET_FILES) : download->path;
    RenderJob job = {download->scene, .lane = LANE_EXPORT, .output = output.chars,
                     &server->progress};
    TRY(workers_render(&server->workers, &job, socket_of(download->connection), error));
    return is_sheet ? pack_sheet(download, error) : MARBLER_OK;
}

enum MHD_Result answer_export(Server *server, Connection *connection, Request *request) {
    if (atomic_exchange(&server->is_exporting, true))
        return send_refusal(connection, MHD_HTTP_SERVICE_UNAVAILABLE,
                            "another export is under way");
    const enum MHD_Result result = send_download(server, connection, request, make_export);
    server->progress.done = server->progress.total = 0;
    server->is_exporting = false;
    return result;
}
