/* Checks uploads, and keeps the few that were used last as files in memory. */
#include "preview/uploads.h"

#include "client/child.h"
#include "client/renderers.h"
#include "preview/footprint.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#define PREFIX "upload:"
#define PATH_OF_FILE "/proc/%d/fd/%d" /* not "self", since ffmpeg opens it too */

static marbler_status read_as_image(int file, marbler_error *error) {
    char text[128] = "";
    const bool is_grid = pread(file, text, 6, 0) > 0 && strcmp(text, "\x93NUMPY") == 0;
    snprintf(text, sizeof text, "{film.pass: volume, %s: " PATH_OF_FILE "}",
             is_grid ? "surface.model: glass, smoke.grid" : "maps.height", getpid(), file);
    marbler_scene *scene = NULL;
    marbler_status status = marbler_scene_create(&scene, error);
    if (status == MARBLER_OK) status = marbler_scene_parse(scene, text, error);
    if (status == MARBLER_OK) status = try_scene(scene, NULL, error);
    marbler_scene_destroy(scene);
    const char *reason = status == MARBLER_BAD_INPUT ? strstr(error->message, "': ") : NULL;
    if (!reason) return status;
    snprintf(text, sizeof text, "%s", reason + strlen("': "));
    return BAD_INPUT(error, "cannot read the upload: %s", text);
}

typedef struct {
    int file;
    Allowance allowance;
    marbler_status status;
    marbler_error error;
} Check;

static void check_within_allowance(void *data) {
    Check *check = data;
    limit_growth(check->allowance.mib);
    alarm((unsigned)ceil(check->allowance.seconds));
    check->status = read_as_image(check->file, &check->error);
}

/* A small file can unpack to gigabytes, and a decoder cannot be cancelled. So the first reading is
 * done by a child process, which the kernel holds to the allowance. */
marbler_status upload_check(int file, Allowance allowance, marbler_error *error) {
    Check check = {file, .allowance = allowance};
    if (!run_in_child(check_within_allowance, &check, sizeof check) ||
        check.status == MARBLER_NO_MEMORY)
        return BAD_INPUT(error,
                         "cannot read the upload within the server's limit of %g s and %g MiB; "
                         "send a smaller image",
                         allowance.seconds, allowance.mib);
    return check.status == MARBLER_OK ? MARBLER_OK
                                      : FAIL(check.status, error, "%s", check.error.message);
}

uint64_t uploads_add(Uploads *uploads, int file) {
    Upload *oldest = NULL;
    for (Upload *each = uploads->items; each < uploads->items + MAX_UPLOADS; each++) {
        if (each->holders == 0 && (!oldest || each->last_use < oldest->last_use)) oldest = each;
    }
    if (!oldest) return 0;
    if (oldest->id) close(oldest->file);
    *oldest = (Upload){.last_use = ++uploads->clock, .file = file};
    /* Random, so that a page which outlives one server cannot get another's image. */
    if (getrandom(&oldest->id, sizeof oldest->id, 0) < 0 || !oldest->id)
        oldest->id = uploads->clock;
    snprintf(oldest->path, sizeof oldest->path, PATH_OF_FILE, getpid(), file);
    return oldest->id;
}

void uploads_free(Uploads *uploads) {
    for (int i = 0; i < MAX_UPLOADS; i++) {
        if (uploads->items[i].id) close(uploads->items[i].file);
    }
}

const char *upload_name(const char *value) {
    const char *colon =
        strncmp(value, PREFIX, strlen(PREFIX)) == 0 ? strchr(value + strlen(PREFIX), ':') : NULL;
    return colon && colon[1] ? colon + 1 : NULL;
}

const char *upload_hold(Uploads *uploads, const char *value, unsigned *held) {
    const uint64_t id = strtoull(value + strlen(PREFIX), NULL, 16);
    for (Upload *each = uploads->items; id && each < uploads->items + MAX_UPLOADS; each++) {
        if (each->id != id) continue;
        each->last_use = ++uploads->clock;
        const unsigned bit = 1U << (each - uploads->items);
        each->holders += !(*held & bit);
        *held |= bit;
        return each->path;
    }
    return NULL;
}

void uploads_let_go(Uploads *uploads, unsigned held) {
    for (int i = 0; i < MAX_UPLOADS; i++) uploads->items[i].holders -= (int)(held >> i & 1);
}
