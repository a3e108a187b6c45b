#include "pairs.h"

#include "base/maths.h"
#include "base/path.h"
#include "base/text.h"
#include "status.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct {
    struct dirent **entries;
    int count, next;
} Listing;

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static int is_image(const struct dirent *entry) {
    static const char *const ENDINGS[] = {".png", ".jpg",  ".jpeg", ".webp",
                                          ".tif", ".tiff", ".hdr",  ".exr"};
    for (size_t i = 0; *entry->d_name != '.' && i < LENGTH_OF(ENDINGS); i++) {
        if (text_ends_with(entry->d_name, ENDINGS[i])) return true;
    }
    return false;
}

static marbler_status list(Listing *listing, const char *folder, marbler_error *error) {
    listing->count = scandir(folder, &listing->entries, is_image, versionsort);
    return listing->count >= 0 ? MARBLER_OK
                               : BAD_INPUT(error, "cannot read '%s': %s", folder, strerror(errno));
}

static void listing_free(Listing *listing) {
    for (int i = 0; i < listing->count; i++) free(listing->entries[i]);
    free(listing->entries);
}

static const char *next_name(const Listing *listing) {
    return listing->next < listing->count ? listing->entries[listing->next]->d_name : NULL;
}

static marbler_status merge(Pairs *pairs, Listing sides[2], const char *const folders[2],
                            marbler_error *error) {
    for (int i = 0; i < 2; i++) TRY(list(&sides[i], folders[i], error));
    pairs->items = calloc((size_t)sides[0].count + (size_t)sides[1].count + 1, sizeof(Pair));
    if (!pairs->items) return NO_MEMORY(error);
    for (const char *a = NULL, *b = NULL;
         a = next_name(&sides[0]), b = next_name(&sides[1]), a || b;) {
        const int order = a && b ? strverscmp(a, b) : !a - !b;
        Pair *pair = &pairs->items[pairs->count++];
        snprintf(pair->name, sizeof pair->name, "%s", order <= 0 ? a : b);
        pair->only_in = order == 0 ? NULL : folders[order > 0];
        sides[0].next += order <= 0;
        sides[1].next += order >= 0;
    }
    return MARBLER_OK;
}

static marbler_status compare_in(Pair *pair, const char *a, const char *b, const char *heat,
                                 marbler_error *error) {
    char first[PATH_MAX], second[PATH_MAX], map[PATH_MAX];
    snprintf(first, sizeof first, "%s/%s", a, pair->name);
    snprintf(second, sizeof second, "%s/%s", b, pair->name);
    if (heat)
        snprintf(map, sizeof map, "%s/%s%s", heat, pair->name,
                 text_ends_with(pair->name, ".png") ? "" : ".png");
    return marbler_compare_images(first, second, heat ? map : NULL, &pair->difference, error);
}

marbler_status pairs_compare(Pairs *pairs, const char *a, const char *b, const char *heat,
                             marbler_error *error) {
    *pairs = (Pairs){.are_folders = is_folder(a) || is_folder(b)};
    if (!pairs->are_folders) {
        pairs->items = calloc((size_t)++pairs->count, sizeof(Pair));
        if (!pairs->items) return NO_MEMORY(error);
        snprintf(pairs->items->name, sizeof pairs->items->name, "%s", path_name(b));
        return marbler_compare_images(a, b, heat, &pairs->items->difference, error);
    }
    Listing sides[2] = {0};
    marbler_status status = merge(pairs, sides, (const char *[]){a, b}, error);
    for (int i = 0; i < 2; i++) listing_free(&sides[i]);
    for (int i = 0; status == MARBLER_OK && i < pairs->count; i++) {
        if (!pairs->items[i].only_in) status = compare_in(&pairs->items[i], a, b, heat, error);
    }
    return status;
}

void pairs_free(Pairs *pairs) { free(pairs->items); }
