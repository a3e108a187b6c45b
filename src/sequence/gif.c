/* Mends the transparent GIFs that ffmpeg writes, by patching each frame's Graphic Control Extension
 * (GIF89a) in place. ffmpeg does not dispose of a frame that has no transparent pixel, so that
 * frame would show through all later ones. */
#include "base/error.h"
#include "sequence/video.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { EXTENSION = '!', IMAGE = ',', GRAPHIC_CONTROL = 0xf9 };

/* The flags of a Graphic Control Extension. */
enum { HAS_TRANSPARENT_INDEX = 1, CLEAR_AFTERWARDS = 2 << 2 };

static long palette_bytes(int flags) { return flags & 0x80 ? 6L << (flags & 7) : 0; }

/* A frame that names a transparent index keeps it, since it may have a palette of its own. Any
 * other is given one, without which some decoders would clear it to an opaque colour. */
static void patch_graphic_control(FILE *gif, int unused_index) {
    enum { LENGTH, FLAGS, DELAY, TRANSPARENT_INDEX = DELAY + 2, BYTES };
    unsigned char control[BYTES];
    if (fread(control, BYTES, 1, gif) != 1) return;
    if (!(control[FLAGS] & HAS_TRANSPARENT_INDEX))
        control[TRANSPARENT_INDEX] = (unsigned char)unused_index;
    control[FLAGS] = CLEAR_AFTERWARDS | HAS_TRANSPARENT_INDEX;
    fseek(gif, -BYTES, SEEK_CUR);
    fwrite(control, BYTES, 1, gif);
    fflush(gif);
}

marbler_status gif_dispose_frames(const char *path, marbler_error *error) {
    FILE *gif = fopen(path, "r+be");
    if (!gif) return WRITE_FAILED(error, "cannot finish the GIF: %s", strerror(errno));
    fseek(gif, 10, SEEK_SET); /* past the signature and the size */
    const int flags = getc(gif);
    const int background = getc(gif); /* ffmpeg gives it the shared palette's transparent index. */
    fseek(gif, 1 + palette_bytes(flags), SEEK_CUR);
    for (int block = 0; (block = getc(gif)) == EXTENSION || block == IMAGE;) {
        if (block == IMAGE) {
            fseek(gif, 8, SEEK_CUR); /* its place and size */
            fseek(gif, palette_bytes(getc(gif)) + 1, SEEK_CUR);
        } else if (getc(gif) == GRAPHIC_CONTROL) {
            patch_graphic_control(gif, background);
        }
        for (int length = 0; (length = getc(gif)) > 0;) fseek(gif, length, SEEK_CUR);
    }
    const bool is_whole = !ferror(gif) && !feof(gif);
    return fclose(gif) == 0 && is_whole ? MARBLER_OK : WRITE_FAILED(error, "cannot finish the GIF");
}
