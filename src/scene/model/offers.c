/* A scene's list of offers. It is copied on each change, and its items are reference counted. */
#include "scene/model/offers.h"

#include "base/error.h"

#include <string.h>

static void offer_free(Offer *offer) {
    free(offer->array.canvas.pixels);
    free(offer);
}

void offers_hold(Offers *offers) {
    if (offers) offers->holds++;
}

void offers_release(Offers *offers) {
    if (!offers || --offers->holds > 0) return;
    for (int i = 0; i < offers->count; i++) {
        if (--offers->items[i]->holds == 0) offer_free(offers->items[i]);
    }
    free(offers);
}

/* The path is kept in the same block, after the name. */
Offer *offer_create(const char *name, const char *path) {
    Offer *offer = calloc(1, sizeof *offer + strlen(name) + 1 + (path ? strlen(path) + 1 : 0));
    if (!offer) return NULL;
    char *after_name = stpcpy(offer->name, name) + 1;
    if (path) offer->path = memcpy(after_name, path, strlen(path) + 1);
    return offer;
}

/* Two files may share a name, as uploads from different folders do, so the paths count too. */
static bool replaces(const Offer *newer, const Offer *older) {
    return strcmp(newer->name, older->name) == 0 &&
           (newer->path && older->path ? strcmp(newer->path, older->path) == 0
                                       : newer->path == older->path);
}

marbler_status scene_add_offer(marbler_scene *scene, Offer *offer, marbler_error *error) {
    if (!offer) return NO_MEMORY(error);
    const int count = offers_count(scene->offers);
    Offers *offers = calloc(1, sizeof *offers + ((size_t)count + 1) * sizeof(Offer *));
    if (!offers) {
        offer_free(offer);
        return NO_MEMORY(error);
    }
    for (int i = 0; i < count; i++) {
        Offer *older = scene->offers->items[i];
        if (!replaces(offer, older)) offers->items[offers->count++] = older;
    }
    offers->items[offers->count++] = offer;
    for (int i = 0; i < offers->count; i++) offers->items[i]->holds++;
    offers_hold(offers);
    offers_release(scene->offers);
    scene->offers = offers;
    return MARBLER_OK;
}

marbler_status marbler_scene_offer_file(marbler_scene *scene, const char *name, const char *path,
                                        marbler_error *error) {
    NOT_NULL(error, scene, name, path);
    if (strlen(name) >= MAX_TEXT || strlen(path) >= MAX_TEXT)
        return BAD_INPUT(error, "the path is past the limit of %d bytes", MAX_TEXT - 1);
    return scene_add_offer(scene, offer_create(name, path), error);
}

void marbler_scene_seal(marbler_scene *scene) {
    if (scene) scene->is_sealed = true;
}

const char *offered_name(const marbler_scene *scene, const char *path) {
    for (int i = offers_count(scene->offers); i-- > 0;) {
        const Offer *offer = scene->offers->items[i];
        if (offer->path && strcmp(offer->path, path) == 0)
            return strcmp(offer->name, path) != 0 ? offer->name : NULL;
    }
    return NULL;
}

const char *offered_path(const marbler_scene *scene, const char *name) {
    const char *namesake = NULL;
    for (int i = offers_count(scene->offers); i-- > 0;) {
        const Offer *offer = scene->offers->items[i];
        if (!offer->path) continue;
        if (strcmp(offer->name, name) == 0) return offer->path;
        if (!namesake && strcmp(path_name(offer->name), path_name(name)) == 0)
            namesake = offer->path;
    }
    return namesake;
}

marbler_status scene_create_beside(marbler_scene **other, const marbler_scene *scene,
                                   marbler_error *error) {
    TRY(marbler_scene_create(other, error));
    offers_hold(scene->offers);
    (*other)->offers = scene->offers;
    (*other)->is_sealed = scene->is_sealed;
    return MARBLER_OK;
}
