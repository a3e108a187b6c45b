/* The routes that answer from memory: pictures, a scene's text and command, and the page's JSON. */
#include "preview/routes.h"

#include "base/hash.h"
#include "base/memory_file.h"
#include "base/path.h"
#include "client/renderers.h"
#include "preview/documents.h"
#include "preview/replies.h"
#include "preview/takeaway.h"
#include "preview/upload_check.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

/* Sends the text and frees it. It is NULL if memory ran out. */
static enum MHD_Result send_text(Connection *connection, const char *name, char *text) {
    const enum MHD_Result result =
        text ? send_reply(connection, &(Reply){MHD_HTTP_OK, name, text, .size = strlen(text)})
             : MHD_NO;
    free(text);
    return result;
}

static enum MHD_Result send_json(Connection *connection, json_t *json) {
    char *text = json_dumps(json, JSON_REAL_PRECISION(10));
    json_decref(json);
    return send_text(connection, ".json", text);
}

/* While a slider moves, even a small picture goes to the large lane, whose one renderer still has
 * the assets of the last position. */
marbler_status plan_job(RenderJob *job, const Query *query, const marbler_scene *scene,
                        Budget budget, marbler_error *error) {
    double still = 0;
    TRY(check_limits(scene, budget, error));
    TRY(marbler_scene_largest(scene, "animation.still", 0, &still, error));
    *job =
        (RenderJob){scene,
                    query->frame_text ? query->frame : (int)still,
                    query->ending,
                    query->has_lossy ? query->lossy : -1,
                    .lane = is_small_picture(scene) && !query->is_hurried ? LANE_SMALL : LANE_LARGE,
                    .is_hurried = query->is_hurried};
    return MARBLER_OK;
}

/* The Cache-Control header. A hurried picture may be rougher than the same query gives at rest, so
 * nobody may keep it. The editor must show a change to a file at once, but a public server need
 * not. */
static const char *caching_of(const Server *server, const RenderJob *job, const Asked *asked) {
    if (job->is_hurried) return NULL;
    if (!asked->is_fixed && !server->listener->is_public) return "private, no-cache";
    return server->listener->token ? "private, max-age=3600" : "public, max-age=3600";
}

/* A header that lists entity tags, such as If-None-Match. It may come on several lines. */
typedef struct {
    const char *header, *tag;
    bool is_strong; /* a weak tag, W/"...", does not count */
    bool is_present, has_tag;
} TagList;

static enum MHD_Result search_line(void *context, enum MHD_ValueKind kind, const char *header,
                                   const char *value) {
    (void)kind;
    TagList *list = context;
    if (!value || strcasecmp(header, list->header) != 0) return MHD_YES;
    list->is_present = true;
    list->has_tag |= strcmp(value, "*") == 0;
    for (const char *at = value; (at = strstr(at, list->tag)); at++)
        list->has_tag |= !list->is_strong || at == value || at[-1] != '/';
    return MHD_YES;
}

/* The status that a request's conditions call for, in the order of RFC 9110, section 13.2.2. */
static unsigned judge_conditions(Connection *connection, const char *tag) {
    TagList match = {"If-Match", tag, .is_strong = true},
            none_match = {"If-None-Match", .tag = tag};
    MHD_get_connection_values(connection, MHD_HEADER_KIND, search_line, &match);
    MHD_get_connection_values(connection, MHD_HEADER_KIND, search_line, &none_match);
    if (match.is_present && !match.has_tag) return MHD_HTTP_PRECONDITION_FAILED;
    return none_match.has_tag ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK;
}

marbler_status send_picture(enum MHD_Result *result, Server *server, Connection *connection,
                            RenderJob *job, const Asked *asked, marbler_error *error) {
    char tag[32], timing[64];
    const uint64_t coding = hash_at(server->listener->coding ^ hash_text(job->ending), job->lossy);
    snprintf(tag, sizeof tag, "\"%" PRIx64 "\"", hash_at(asked->tag ^ coding, job->frame));
    Reply reply = {judge_conditions(connection, tag), job->ending, "",
                   .caching = caching_of(server, job, asked), .tag = job->is_hurried ? NULL : tag};
    if (reply.code != MHD_HTTP_OK) {
        *result = reply.code == MHD_HTTP_NOT_MODIFIED
                      ? send_reply(connection, &reply)
                      : send_refusal(connection, reply.code, "the picture has another ETag");
        return MARBLER_OK;
    }

    TRY(workers_render(&server->workers, job, socket_of(connection), error));
    snprintf(timing, sizeof timing, "render;dur=%.1f", job->milliseconds);
    reply = (Reply){MHD_HTTP_OK,     job->ending, job->bytes,    job->size,
                    "Server-Timing", timing,      reply.caching, .tag = reply.tag};
    *result = send_reply(connection, &reply);
    free(job->bytes);
    return MARBLER_OK;
}

enum MHD_Result answer_picture(Server *server, Connection *connection, Request *request) {
    Asked asked = {0};
    RenderJob job;
    marbler_status status = served_ask(&server->served, &request->query, &asked, &request->error);
    if (status == MARBLER_OK)
        status = plan_job(&job, &request->query, asked.scene, PICTURE_BUDGET, &request->error);
    enum MHD_Result result = MHD_NO;
    if (status == MARBLER_OK)
        status = send_picture(&result, server, connection, &job, &asked, &request->error);
    if (status != MARBLER_OK) result = send_failure(connection, status, &request->error);
    served_give_back(&server->served, &asked);
    return result;
}

enum MHD_Result answer_yaml(Server *server, Connection *connection, Request *request) {
    Asked asked = {0};
    char *yaml = NULL;
    marbler_status status =
        served_ask_at_frame(&server->served, &request->query, &asked, &request->error);
    if (status == MARBLER_OK)
        status = takeaway_text(&yaml, asked.scene, &request->query, &request->error);
    served_give_back(&server->served, &asked);
    return status == MARBLER_OK ? send_text(connection, ".yaml", yaml)
                                : send_failure(connection, status, &request->error);
}

enum MHD_Result answer_command(Server *server, Connection *connection, Request *request) {
    Asked asked = {0};
    MemoryFile words;
    char *command = NULL;
    if (memory_file_open(&words, NULL) != MARBLER_OK) return MHD_NO;
    marbler_status status =
        served_ask_at_frame(&server->served, &request->query, &asked, &request->error);
    if (status == MARBLER_OK)
        status = takeaway_command(words.stream, asked.scene, server->served.spec, &request->query,
                                  &request->error);
    served_give_back(&server->served, &asked);
    memory_file_close(&words, &command, NULL);
    if (status == MARBLER_OK) return send_text(connection, "", command);
    free(command);
    return send_failure(connection, status, &request->error);
}

enum MHD_Result answer_progress(Server *server, Connection *connection, Request *request) {
    (void)request;
    const int done = server->progress.done, total = server->progress.total;
    return send_json(connection, json_pack("{si si}", "done", done, "total", total));
}

enum MHD_Result answer_state(Server *server, Connection *connection, Request *request) {
    Asked asked = {0};
    const marbler_status status =
        served_ask(&server->served, &request->query, &asked, &request->error);
    json_t *state = status == MARBLER_OK ? state_json(asked.scene, &request->query) : NULL;
    served_give_back(&server->served, &asked);
    return status == MARBLER_OK ? send_json(connection, state)
                                : send_failure(connection, status, &request->error);
}

enum MHD_Result answer_revision(Server *server, Connection *connection, Request *request) {
    (void)request;
    return send_json(connection, served_revision(&server->served));
}

enum MHD_Result answer_catalogue(Server *server, Connection *connection, Request *request) {
    (void)request;
    return send_json(connection, catalogue_json(server->served.spec));
}

/* An image is read before it is kept, so that one which is no use takes no other's place. The page
 * knows a file by its checksum. */
enum MHD_Result answer_upload(Server *server, Connection *connection, Request *request) {
    uint64_t id = 0, checksum = 0;
    char path[64];
    snprintf(path, sizeof path, PATH_OF_DESCRIPTOR, getpid(), request->upload);
    file_checksum(&checksum, path);
    marbler_status status = upload_check(request->upload, request->query.is_data,
                                         server->workers.allowance, &request->error);
    if (status == MARBLER_OK)
        status = served_add_upload(&server->served, request->upload, &id, &request->error);
    if (status != MARBLER_OK) return send_failure(connection, status, &request->error);
    request->upload = -1;
    return send_json(connection, json_pack("{so so}", "id", json_sprintf("%" PRIx64, id),
                                           "checksum", json_sprintf("%016" PRIx64, checksum)));
}
