/* The bytes are tried as a sound file's structure, and as ffmpeg's listing of a sound's blocks. */
#include "fuzz.h"

#include "scene/sound/gaps.h"
#include "scene/sound/layout.h"

#include <sys/mman.h>
#include <unistd.h>

static void try_layout(const uint8_t *data, size_t size) {
    const int file = memfd_create("sound", 0);
    REQUIRE(write(file, data, size) == (ssize_t)size);
    Layout layout;
    marbler_error error;
    if (layout_read(&layout, file, (off_t)size, &error) == MARBLER_OK) {
        for (size_t i = 0; i < layout.count; i++) {
            const Piece *piece = &layout.pieces[i];
            REQUIRE(piece->begin >= (i > 0 ? piece[-1].end : 0));
            REQUIRE(piece->begin <= piece->end && piece->end <= (off_t)size);
            REQUIRE(!piece->continues || (i > 0 && piece[-1].kind == piece->kind));
        }
    }
    free(layout.pieces);
    close(file);
}

static void try_listing(const uint8_t *data, size_t size) {
    GapFinder finder = {0};
    gap_finder_read(&finder, (const char *)data, size);
    for (size_t i = 0; i < finder.count; i++)
        REQUIRE(finder.gaps[i].length > 0 &&
                finder.gaps[i].after >= (i > 0 ? finder.gaps[i - 1].after : 0));
    free(finder.gaps);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_layout(data, size);
    try_listing(data, size);
    return 0;
}
