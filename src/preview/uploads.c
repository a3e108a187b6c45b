/* Keeps the few uploads that were used last, as files in memory. */
#include "preview/uploads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#define PREFIX "upload:"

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
    snprintf(oldest->path, sizeof oldest->path, PATH_OF_DESCRIPTOR, getpid(), file);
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
