/* Offers: inputs that the calling program hands to a scene under a name. An offer is a file, which
 * the scene's text then calls by that name, or an array of samples in memory. A sealed scene can
 * name nothing else. */
#pragma once

#include "scene/model/arrays.h"

#include <stdatomic.h>

/* Neither an offer nor a list of them changes once it is made, so copies of a scene share them. */
typedef struct {
    atomic_int holds;
    const char *path; /* NULL if it is an array */
    Array array;
    char name[];
} Offer;

struct Offers {
    atomic_int holds;
    int count;
    Offer *items[]; /* oldest first */
};

/* Each accepts NULL, which is an empty list. */
void offers_hold(Offers *offers);
void offers_release(Offers *offers);
static inline int offers_count(const Offers *offers) { return offers ? offers->count : 0; }

/* A new offer, or NULL if memory runs out. With no `path`, the caller fills in its array. */
Offer *offer_create(const char *name, const char *path);

/* Gives the scene a new list, with this offer in place of an earlier one of the same name and path.
 * It takes the offer, and frees it after a failure. NULL counts as running out of memory. */
marbler_status scene_add_offer(marbler_scene *scene, Offer *offer, marbler_error *error);

/* The name that a file was last offered under, or NULL if it goes by its path. */
const char *offered_name(const marbler_scene *scene, const char *path);

/* The path of the file that was offered under a name, or NULL. Failing an exact match, the name's
 * last part is enough, because files that are uploaded with a scene have lost their folders. */
const char *offered_path(const marbler_scene *scene, const char *name);

/* Creates a default scene with the same offers as `scene`, which is sealed if that one is. */
marbler_status scene_create_beside(marbler_scene **other, const marbler_scene *scene,
                                   marbler_error *error);
