/* Each connection has a thread, but only the studio's own renders. Orders wait for it here. */
#pragma once

#include "preview/studio.h"

#include <pthread.h>

typedef struct Ticket Ticket;

typedef struct {
    Studio *studio;
    pthread_t thread;
    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    Ticket *first, *current;
    int waiting;
    bool is_closed;
} Queue;

marbler_status queue_start(Queue *queue, Studio *studio, marbler_error *error);

/* Drops every order, and waits for the studio's thread. */
void queue_stop(Queue *queue);

/* Waits for the order's answer. If its client hangs up on `socket`, the order is stale, and is
 * dropped or cancelled. False if that happened, or if the queue was full. */
bool queue_submit(Queue *queue, Order *order, int socket);
