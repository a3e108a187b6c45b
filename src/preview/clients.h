/* The connections of a public server, and the rules that keep slow or idle clients from holding it.
 *
 * libmicrohttpd's own timeout starts again with every byte, so a client that trickles could keep a
 * connection for ever. Here a client has a fixed time to send a whole request, and the same again
 * to take its reply. And when the server is full, a new connection replaces the one that has kept
 * it waiting longest. No rule looks at addresses, since behind a proxy they are all the same. */
#pragma once

#include <microhttpd.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct Client Client;

/* It starts as {PTHREAD_MUTEX_INITIALIZER}. */
typedef struct {
    pthread_mutex_t lock; /* guards the list, and each client in it */
    Client *first;        /* of those that have not been cut off */
    int count;
    atomic_bool is_closing; /* the server is to stop once the requests under way are answered */
} Clients;

typedef enum { CLIENT_ASKING, CLIENT_BEING_SERVED, CLIENT_READING } ClientState;

/* libmicrohttpd's callback for a connection's start and end. Its context is the Clients. */
void on_connection(void *context, struct MHD_Connection *connection, void **state,
                   enum MHD_ConnectionNotificationCode event);

/* The Clients that a connection is among, or NULL if the server is not public. */
Clients *clients_of(struct MHD_Connection *connection);

/* Notes what a connection has come to, and starts its clock again. */
void client_enter(struct MHD_Connection *connection, ClientState state);

/* Cuts off the clients whose time is up, and returns how many others there are. */
int clients_sweep(Clients *clients);
