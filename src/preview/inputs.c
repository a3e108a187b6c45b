/* The routes that hand the page a file which it cannot get by itself: the scene's soundtrack, to
 * play, and the entries of an archive that it has uploaded. */
#include "preview/routes.h"

#include "client/reports.h"
#include "preview/archive.h"
#include "preview/replies.h"

#include <stdlib.h>

/* Only a file that the scene reads is opened, whatever the key's text is. */
static marbler_status open_soundtrack(FILE **file, const marbler_scene *scene, const Query *query,
                                      marbler_error *error) {
    char *value = NULL;
    TRY(marbler_scene_get(scene, "animation.audio", &value, error));
    const NamedFile *upload = query_file_called(query, value);
    const char *wanted = upload ? upload->path : value, *path = NULL;
    for (size_t i = 0; (path = marbler_scene_file(scene, i)) && strcmp(path, wanted) != 0;) i++;
    free(value);
    *file = path ? fopen(path, "rbe") : NULL;
    return *file ? MARBLER_OK : BAD_INPUT(error, "the scene has no soundtrack");
}

enum MHD_Result answer_soundtrack(Server *server, Connection *connection, Request *request) {
    Asked asked = {0};
    FILE *file = NULL;
    marbler_status status = served_ask(&server->served, &request->query, &asked, &request->error);
    if (status == MARBLER_OK)
        status = open_soundtrack(&file, asked.scene, &request->query, &request->error);
    served_give_back(&server->served, &asked);
    if (status != MARBLER_OK) return send_failure(connection, status, &request->error);
    const enum MHD_Result result =
        send_reply(connection, &(Reply){MHD_HTTP_OK, ".bin", .file = file});
    fclose(file);
    return result;
}

/* Makes a reply's body, to free() even after a failure. */
typedef marbler_status ReadArchive(char **bytes, size_t *size, zip_t *archive, int entry,
                                   marbler_error *error);

static enum MHD_Result send_from_archive(Server *server, Connection *connection, Request *request,
                                         ReadArchive *read_body) {
    Asked asked = {0};
    Query *query = &request->query;
    marbler_error *error = &request->error;
    zip_t *archive = NULL;
    char *bytes = NULL;
    size_t size = 0;
    marbler_status status = served_ask(&server->served, query, &asked, error);
    if (status == MARBLER_OK)
        status = query->file_count == 1 ? archive_open(&archive, query->files->path, error)
                                        : BAD_INPUT(error, "file: expected one upload");
    if (status == MARBLER_OK) status = read_body(&bytes, &size, archive, query->item, error);
    if (archive) zip_discard(archive);
    served_give_back(&server->served, &asked);
    const enum MHD_Result result =
        status == MARBLER_OK
            ? send_reply(connection, &(Reply){MHD_HTTP_OK, query->ending, bytes, .size = size})
            : send_failure(connection, status, error);
    free(bytes);
    return result;
}

static marbler_status list_names(char **bytes, size_t *size, zip_t *archive, int entry,
                                 marbler_error *error) {
    (void)entry;
    const zip_int64_t count = zip_get_num_entries(archive, 0);
    if (count > MAX_ARCHIVE_ENTRIES)
        return BAD_INPUT(error, "an archive has at most %d entries", MAX_ARCHIVE_ENTRIES);
    json_t *names = json_array();
    for (zip_int64_t i = 0; i < count; i++) {
        const char *name = zip_get_name(archive, (zip_uint64_t)i, 0);
        json_array_append_new(names, json_text(name ? name : ""));
    }
    *bytes = json_dumps(names, 0);
    json_decref(names);
    if (!*bytes) return NO_MEMORY(error);
    *size = strlen(*bytes);
    return MARBLER_OK;
}

enum MHD_Result answer_entries(Server *server, Connection *connection, Request *request) {
    return send_from_archive(server, connection, request, list_names);
}

enum MHD_Result answer_entry(Server *server, Connection *connection, Request *request) {
    return send_from_archive(server, connection, request, archive_read);
}
