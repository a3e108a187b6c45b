/* The served scene and its renderer. One thread uses it, an order at a time. */
#pragma once

#include "preview/order.h"

#include <sys/stat.h>

typedef struct {
    const Recipe *recipe;
    marbler_scene *scene; /* the last that loaded */
    struct stat file;     /* as it was when it was last tried */
    long revision;
    marbler_error mistake; /* in the file as it stands, or empty */
    marbler_renderer *renderer;
    Uploads uploads;
} Studio;

/* Free it even after a failure. */
marbler_status studio_create(Studio *studio, const Recipe *recipe, const marbler_options *options,
                             marbler_error *error);
void studio_free(Studio *studio);

void studio_answer(Studio *studio, Order *order);
