/* Recognizes each recording in a file by its signature, and hands it to its format's walker. */
#include "base/error.h"
#include "scene/sound/scanner.h"

/* Bytes after the last recording that are too few to be sound, such as a line's end. */
enum { MOST_STRAY_BYTES = 127 };

static Walker *walker_for(Scanner *scanner, off_t at) {
    if (matches(scanner, at, WAV_SIGNATURE)) return walk_wav;
    if (matches(scanner, at, "OggS")) return walk_ogg;
    if (matches(scanner, at, MATROSKA_SIGNATURE)) return walk_matroska;
    if (matches(scanner, at, "????ftyp")) return walk_mp4;
    if (matches(scanner, at, "FORM????AIF")) return walk_aiff;
    if (matches(scanner, at, "caff")) return walk_caf;
    if (starts_flac(scanner, at)) return walk_flac;
    return starts_frames(scanner, at) ? walk_frames : NULL;
}

bool starts_recording(Scanner *scanner, off_t at) { return walker_for(scanner, at); }

/* MP4 starts with zeros of its own, so filler is skipped only where no recording starts. */
static off_t skip_to_recording(Scanner *scanner, off_t at) {
    return starts_recording(scanner, at) ? at : skip_filler(scanner, at);
}

static marbler_status walk_recordings(Scanner *scanner, marbler_error *error) {
    off_t at = skip_to_recording(scanner, 0);
    if (!starts_recording(scanner, at)) {
        add_piece(scanner, (Piece){0, scanner->size, .kind = RECORDING_CONTAINER});
        return MARBLER_OK;
    }
    for (Walker *walk = NULL; (walk = walker_for(scanner, at));) {
        TRY(walk(scanner, &at, error));
        at = skip_to_recording(scanner, at);
    }
    return scanner->size - at <= MOST_STRAY_BYTES ? MARBLER_OK : DAMAGED_AT(error, at);
}

marbler_status layout_read(Layout *layout, int file, off_t size, marbler_error *error) {
    *layout = (Layout){0};
    Scanner scanner = {.file = file, .size = size, .layout = layout};
    TRY(walk_recordings(&scanner, error));
    if (scanner.is_out_of_memory) return NO_MEMORY(error);
    size_t recordings = 0;
    for (size_t i = 0; i < layout->count; i++) recordings += !layout->pieces[i].continues;
    if (recordings <= MAX_RECORDINGS) return MARBLER_OK;
    return BAD_INPUT(error, "it joins %zu recordings, past the limit of %d", recordings,
                     MAX_RECORDINGS);
}
