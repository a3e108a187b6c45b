/* HTTP answers, with the headers that all of them carry. */
#pragma once

#include <marbler/marbler.h>
#include <microhttpd.h>
#include <stdio.h>

typedef struct {
    unsigned code;
    const char *name; /* whose extension gives the type */
    const char *body;
    size_t size;
    const char *header, *value; /* one more, if not NULL */
    const char *caching, *tag;  /* its Cache-Control and ETag; NULL if it may not be kept */
    FILE *file;                 /* if not NULL, all of it is the body */
} Reply;

enum MHD_Result send_reply(struct MHD_Connection *connection, const Reply *reply);

/* As plain text. */
enum MHD_Result send_refusal(struct MHD_Connection *connection, unsigned code, const char *reason);
enum MHD_Result send_failure(struct MHD_Connection *connection, marbler_status status,
                             const marbler_error *error);

int socket_of(struct MHD_Connection *connection);
