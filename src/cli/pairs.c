/* Pairs the images of two folders by merging their sorted listings, and compares each pair. */
#include "pairs.h"

#include "base/maths.h"
#include "base/output_folder.h"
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

static Path image_in(const char *folder, const Pair *pair) {
    return path_in(path_in(folder, "/").chars, pair->name);
}

static Path heat_map_name(const Pair *pair) {
    return path_in(pair->name, text_ends_with(pair->name, ".png") ? "" : ".png");
}

/* `heat` is NULL if no heat maps are wanted. */
static marbler_status compare_each(Pairs *pairs, const char *a, const char *b,
                                   const OutputFolder *heat, marbler_error *error) {
    for (Pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
        if (pair->only_in) continue;
        const Path first = image_in(a, pair), second = image_in(b, pair),
                   map = heat ? output_folder_file(heat, heat_map_name(pair).chars) : (Path){""};
        TRY(marbler_compare_images(first.chars, second.chars, heat ? map.chars : NULL,
                                   &pair->difference, error));
    }
    return MARBLER_OK;
}

static marbler_status compare_with_heat_maps(Pairs *pairs, const char *a, const char *b,
                                             const char *heat, marbler_error *error) {
    const Pair *const end = pairs->items + pairs->count;
    Guard guard = {0};
    for (const Pair *pair = pairs->items; pair < end; pair++) {
        guard_add_input(image_in(a, pair).chars, "an image that it compares", &guard);
        guard_add_input(image_in(b, pair).chars, "an image that it compares", &guard);
    }
    OutputFolder folder;
    marbler_status status = output_folder_open(&folder, heat, "diff", ANY_JOB, &guard, error);
    for (const Pair *pair = pairs->items; status == MARBLER_OK && pair < end; pair++) {
        if (!pair->only_in) status = output_folder_claim(&folder, heat_map_name(pair).chars, error);
    }
    if (status == MARBLER_OK) status = output_folder_begin(&folder, error);
    warn_of_moved_files(&folder, "heat maps that may have been edited");
    if (status == MARBLER_OK) status = compare_each(pairs, a, b, &folder, error);
    status = output_folder_close(&folder, status, error);
    guard_free(&guard);
    return status;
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
    const marbler_status status = merge(pairs, sides, (const char *[]){a, b}, error);
    for (int i = 0; i < 2; i++) listing_free(&sides[i]);
    TRY(status);
    return heat ? compare_with_heat_maps(pairs, a, b, heat, error)
                : compare_each(pairs, a, b, NULL, error);
}

void pairs_free(Pairs *pairs) { free(pairs->items); }
