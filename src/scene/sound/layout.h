/* Finds the recordings in a sound file, and checks that each is whole.
 *
 * ffmpeg expects a file to be one recording whose header is true. Speech services and recorders
 * also write headers before they know the length, join files end to end, and add tags and padding.
 * ffmpeg either drops part of such a file or reports it as it reports real damage. So Marbler walks
 * the file's structure first, and gives ffmpeg one clean recording at a time. */
#pragma once

#include <marbler/marbler.h>
#include <sys/types.h>

/* Each recording costs a run of ffmpeg. Joined WAV, MP3 or AAC files of one format count as one. */
enum { MAX_RECORDINGS = 1000, MAX_SOUND_SECONDS = 7200 };

typedef enum {
    RECORDING_WAV,       /* a header, whose length is to be ignored, and then only samples */
    RECORDING_MP3,       /* only frames */
    RECORDING_AAC,       /* only ADTS frames */
    RECORDING_FLAC,      /* as the standard has it */
    RECORDING_OPEN_CAF,  /* a CAF file that states no length */
    RECORDING_OGG,       /* one link of a chain */
    RECORDING_CONTAINER, /* any other kind, which is left to ffmpeg to recognize */
} RecordingKind;

/* A range of the file's bytes. */
typedef struct {
    off_t begin, end;
    RecordingKind kind;
    bool continues; /* the recording of the piece before; only WAV, MP3 and AAC pieces do */
} Piece;

typedef struct {
    Piece *pieces; /* in the file's order */
    size_t count;
} Layout;

/* Reads the open file, which has `size` bytes. The pieces are to free(), even after a failure. An
 * error's message says what is wrong, without the file's name. */
marbler_status layout_read(Layout *layout, int file, off_t size, marbler_error *error);
