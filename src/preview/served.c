/* Reloads the served scene when its files change, and makes each request's scene from a copy of it.
 */
#include "preview/served.h"

#include "base/hash.h"
#include "base/path.h"
#include "client/renderers.h"
#include "client/reports.h"
#include "preview/scene_files.h"

#include <time.h>

static uint64_t scene_stamp(const Served *served) {
    return served->spec->name ? file_stamp(served->spec->name) : 0;
}

/* A stamp is taken before its files are read, so that no save goes unseen. */
static marbler_status load(Served *served, marbler_error *error) {
    if (served->tried != served->scene) marbler_scene_destroy(served->tried);
    served->scene_stamp = scene_stamp(served);
    const marbler_status status = spec_load(served->spec, &served->tried, error);
    served->inputs_stamp = marbler_scene_stamp(served->tried);
    served->is_unread = status != MARBLER_OK;
    TRY(status);
    TRY(marbler_scene_keep_sounds(served->tried, error));
    TRY(try_scene(served->tried, error));
    marbler_scene_destroy(served->scene);
    served->scene = served->tried;
    return MARBLER_OK;
}

marbler_status served_create(Served *served, const SceneSpec *spec, marbler_error *error) {
    /* The revision starts from the time, so a page that outlives one server sees the next as a
     * change. */
    *served = (Served){spec, .lock = PTHREAD_MUTEX_INITIALIZER, .revision = time(NULL) * 1000};
    return load(served, error);
}

void served_free(Served *served) {
    if (served->tried != served->scene) marbler_scene_destroy(served->tried);
    marbler_scene_destroy(served->scene);
    uploads_free(&served->uploads);
}

/* The files are checked at each request, and not watched, so the server is idle when nobody asks.
 */
static void lock_and_reload(Served *served) {
    pthread_mutex_lock(&served->lock);
    const bool has_changed = scene_stamp(served) != served->scene_stamp ||
                             marbler_scene_stamp(served->tried) != served->inputs_stamp;
    if (!has_changed && !served->is_unread) return;
    const marbler_error before = served->mistake;
    *served->mistake.message = '\0';
    load(served, &served->mistake);
    const bool is_news = strcmp(before.message, served->mistake.message) != 0;
    served->revision += has_changed || is_news;
    if (is_news && *served->mistake.message)
        fprintf(stderr, "marbler: warning: still serving the last good scene: %s\n",
                served->mistake.message);
}

/* A query may name the files that the served scene reads, as the page does when it edits that
 * scene. */
static marbler_status offer_own_file(const char *path, void *scene, marbler_error *error) {
    return marbler_scene_offer_file(scene, path, path, error);
}

/* A built-in scene is loaded from its text, since its name could also be a file's. */
static marbler_status ask(Served *served, Query *query, Asked *asked, marbler_error *error) {
    const SceneSpec *spec = &query->spec;
    uint64_t base = spec->name ? 0
                               : spec_hash(served->scene_stamp, served->spec) +
                                     hash_text(served->mistake.message);
    for (int i = 0; i < query->sent_count; i++) base = hash_mix(base) ^ hash_text(query->sent[i]);
    if (query->yaml) base = hash_mix(base) ^ hash_text(query->yaml);
    base = hash_mix(base ^ hash_text(marbler_version())) ^ hash_text(marbler_revision());
    asked->tag = spec_hash(base, spec);
    TRY(spec->name ? marbler_scene_create(&asked->scene, error)
                   : marbler_scene_copy(served->scene, &asked->scene, error));
    if (spec->name)
        TRY(marbler_scene_parse(asked->scene, marbler_built_in_text(spec->name), error));
    if (!spec->name || query->yaml)
        TRY(use_scene_files(served->scene, offer_own_file, asked->scene, error));
    TRY(query_apply(query, asked->scene, &served->uploads, &asked->held, error));
    asked->tag ^= marbler_scene_stamp(asked->scene);
    asked->is_fixed = (spec->name || !served->scene_stamp) && !marbler_scene_file(asked->scene, 0);
    return MARBLER_OK;
}

marbler_status served_ask(Served *served, Query *query, Asked *asked, marbler_error *error) {
    lock_and_reload(served);
    const marbler_status status = ask(served, query, asked, error);
    pthread_mutex_unlock(&served->lock);
    return status == MARBLER_OK ? check_reading(asked->scene, served->allowance, error) : status;
}

marbler_status served_ask_at_frame(Served *served, Query *query, Asked *asked,
                                   marbler_error *error) {
    if (query->frame_text) TRY(spec_add(&query->spec, "animation.still", query->frame_text, error));
    return served_ask(served, query, asked, error);
}

void served_give_back(Served *served, Asked *asked) {
    marbler_scene_destroy(asked->scene);
    pthread_mutex_lock(&served->lock);
    uploads_let_go(&served->uploads, asked->held);
    pthread_mutex_unlock(&served->lock);
}

json_t *served_revision(Served *served) {
    lock_and_reload(served);
    json_t *json = json_pack("{sI so}", "revision", (json_int_t)served->revision, "mistake",
                             json_text(served->mistake.message));
    pthread_mutex_unlock(&served->lock);
    return json;
}

marbler_status served_add_upload(Served *served, int file, uint64_t *id, marbler_error *error) {
    pthread_mutex_lock(&served->lock);
    *id = uploads_add(&served->uploads, file);
    pthread_mutex_unlock(&served->lock);
    return *id ? MARBLER_OK : FAIL(MARBLER_CANCELLED, error, "every upload is in use");
}
