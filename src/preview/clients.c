/* Keeps the list of a public server's connections, and cuts off those that hold it up. */
#include "preview/clients.h"

#include "client/clock.h"
#include "preview/limits.h"
#include "preview/replies.h"

#include <stdlib.h>
#include <sys/socket.h>

/* While the server closes, a request that is on its way has this long to arrive. */
#define CLOSING_SECONDS 1.0

struct Client {
    Clients *all;
    Client *next;
    int socket;
    ClientState state;
    double since;
};

static Client *client_of(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

Clients *clients_of(struct MHD_Connection *connection) {
    const Client *client = client_of(connection);
    return client ? client->all : NULL;
}

/* Takes a client off the list. Its own thread then finds the socket shut, and ends. */
static void cut_off(Clients *clients, Client **link) {
    shutdown((*link)->socket, SHUT_RDWR);
    *link = (*link)->next;
    clients->count--;
}

static void make_room(Clients *clients) {
    Client **slowest = NULL;
    for (Client **link = &clients->first; *link; link = &(*link)->next) {
        if ((*link)->state != CLIENT_BEING_SERVED &&
            (!slowest || (*link)->since < (*slowest)->since))
            slowest = link;
    }
    if (slowest) cut_off(clients, slowest);
}

/* NULL if memory runs out, and then the connection is shut. */
static Client *add_client(Clients *clients, int socket) {
    Client *client = malloc(sizeof *client);
    if (!client) {
        shutdown(socket, SHUT_RDWR);
        return NULL;
    }
    if (clients->count >= MAX_PUBLIC_CONNECTIONS) make_room(clients);
    *client = (Client){clients, clients->first, socket, CLIENT_ASKING, seconds_now()};
    clients->first = client;
    clients->count++;
    return client;
}

static void remove_client(Clients *clients, Client *client) {
    Client **link = &clients->first;
    while (*link && *link != client) link = &(*link)->next;
    if (*link) {
        *link = client->next;
        clients->count--;
    }
    free(client);
}

/* libmicrohttpd closes a socket only after this has seen its end, so no listed socket is stale. */
void on_connection(void *context, struct MHD_Connection *connection, void **state,
                   enum MHD_ConnectionNotificationCode event) {
    Clients *clients = context;
    pthread_mutex_lock(&clients->lock);
    if (event == MHD_CONNECTION_NOTIFY_STARTED)
        *state = add_client(clients, socket_of(connection));
    else
        remove_client(clients, *state);
    pthread_mutex_unlock(&clients->lock);
}

void client_enter(struct MHD_Connection *connection, ClientState state) {
    Client *client = client_of(connection);
    if (!client) return;
    pthread_mutex_lock(&client->all->lock);
    client->state = state;
    client->since = seconds_now();
    pthread_mutex_unlock(&client->all->lock);
}

static bool is_overdue(const Client *client, double now) {
    const bool is_unwanted = client->all->is_closing && client->state == CLIENT_ASKING;
    return client->state != CLIENT_BEING_SERVED &&
           now - client->since > (is_unwanted ? CLOSING_SECONDS : CLIENT_SECONDS);
}

int clients_sweep(Clients *clients) {
    pthread_mutex_lock(&clients->lock);
    const double now = seconds_now();
    for (Client **link = &clients->first; *link;) {
        if (is_overdue(*link, now))
            cut_off(clients, link);
        else
            link = &(*link)->next;
    }
    const int count = clients->count;
    pthread_mutex_unlock(&clients->lock);
    return count;
}
