/* Decodes a sound file: layout.h finds its recordings, and the ffmpeg program decodes each in turn.
 */
#include "scene/sound/sound.h"

#include "base/error.h"
#include "base/ffmpeg.h"
#include "scene/sound/gaps.h"
#include "scene/sound/layout.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* No playlists, which could name other files or addresses. */
#define CONTAINERS "wav,w64,aiff,caf,au,flac,wv,ogg,mp3,aac,ac3,amr,mov,matroska,avi,asf,mpegts"

/* Left to itself, ffmpeg adds surround channels up past full scale, and lowers mono by 3 dB. These
 * filters scale a downmix so that it cannot clip, and leave a lone channel as it is. pan's "<" then
 * makes each side's gains add up to 1 over the channels that there are. So a lone channel, whatever
 * its label, fills both sides, while in stereo its tiny gain is below the last of 16 bits. */
#define TO_STEREO                                                                                  \
    "aresample=rematrix_maxval=1,aformat=sample_fmts=flt:channel_layouts=mono|FL|FR|stereo,"       \
    "pan=stereo|c0<c0|c1<c1+0.000011*c0"

/* How ffmpeg is to read each kind of recording. */
static const struct {
    const char *options;
    bool is_open_ended;  /* ffmpeg takes the end of its samples for damage. */
    bool has_timestamps; /* which can leave gaps */
} READINGS[] = {
    [RECORDING_WAV] = {"-f wav -ignore_length 1", .is_open_ended = true},
    [RECORDING_MP3] = {.options = "-f mp3"},
    [RECORDING_AAC] = {.options = "-f aac"},
    [RECORDING_FLAC] = {.options = "-f flac"},
    [RECORDING_OPEN_CAF] = {"-f caf", .is_open_ended = true},
    /* By default, a gap of over ten seconds in Ogg is taken for a clock that was reset. */
    [RECORDING_OGG] = {"-f ogg -dts_delta_threshold 7200", .has_timestamps = true},
    [RECORDING_CONTAINER] = {"", .has_timestamps = true},
};

/* ffmpeg skips some damage and still exits with 0. Only these words in its messages tell. */
static const char *const SIGNS_OF_DAMAGE[] = {"Invalid data found", "CRC mismatch", "EBML number",
                                              "partial file", "exceeds containing master element"};

typedef struct {
    const char *path;
    int file;
    off_t size; /* of the file */
    SoundSink *sink;
    void *user;
    long count, wanted; /* of pairs: those that the sink has had, and the most to give it */
} Decoder;

enum { BLOCK_PAIRS = 4096 };

static bool wants_more(void *user) {
    const Decoder *decoder = user;
    return decoder->count < decoder->wanted;
}

static void deliver(Decoder *decoder, const float (*pairs)[2], long count) {
    if (count > decoder->wanted - decoder->count) count = decoder->wanted - decoder->count;
    decoder->sink(pairs, (int)count, decoder->user);
    decoder->count += count;
}

static void deliver_silence(Decoder *decoder, long count) {
    static const float SILENCE[BLOCK_PAIRS][2];
    for (; count > 0 && wants_more(decoder); count -= BLOCK_PAIRS)
        deliver(decoder, SILENCE, count < BLOCK_PAIRS ? count : BLOCK_PAIRS);
}

/* The pieces of one recording. ffmpeg reads a single piece from the file, where it can seek.
 * Several are sent to it, one after another. */
typedef struct {
    const Piece *first, *end;
} Recording;

static bool is_sent(Recording recording) { return recording.end - recording.first > 1; }

/* `output` is the rest of ffmpeg's arguments. */
static marbler_status start(Ffmpeg *ffmpeg, const Decoder *decoder, Recording recording,
                            const char *output, marbler_error *error) {
    const Piece *piece = recording.first;
    char range[96] = "", arguments[1024];
    if (piece->end - piece->begin < decoder->size)
        snprintf(range, sizeof range, "subfile,,start,%lld,end,%lld,,:", (long long)piece->begin,
                 (long long)piece->end);
    snprintf(arguments, sizeof arguments,
             "-protocol_whitelist file,subfile,pipe -format_whitelist " CONTAINERS
             " %s -i \"%s%s\" -map 0:a:0 -af '" TO_STEREO "' -ar %d %s",
             READINGS[piece->kind].options, is_sent(recording) ? "" : range,
             is_sent(recording) ? "pipe:0" : "file:$1", SOUND_RATE, output);
    return ffmpeg_start(ffmpeg, arguments, decoder->path, NULL, true, error);
}

static bool never(void *user) {
    (void)user;
    return false;
}

/* Has ffmpeg list the recording's blocks. If that fails, so will decoding, which says why. */
static marbler_status find_gaps(GapFinder *finder, const Decoder *decoder, Recording recording,
                                marbler_error *error) {
    /* The second output is empty. It makes ffmpeg count time in MPEG-TS from the first picture, as
     * it does in other containers. */
    Ffmpeg ffmpeg;
    TRY(start(&ffmpeg, decoder, recording,
              "-f framecrc pipe:1 -map 0:a:0 -map '0:v:0?' -c copy -t 0 -f null -", error));
    char bytes[4096];
    for (size_t size = 1;
         size > 0 && finder->samples + finder->silence < decoder->wanted - decoder->count;) {
        size = ffmpeg_read(&ffmpeg, bytes, sizeof bytes, NULL);
        gap_finder_read(finder, bytes, size);
    }
    ffmpeg_finish(&ffmpeg, never, NULL);
    return finder->is_out_of_memory ? NO_MEMORY(error) : MARBLER_OK;
}

/* The pieces of a recording that are still to be sent to ffmpeg. */
typedef struct {
    int file;
    const Piece *piece, *end;
    off_t sent; /* of the first */
} Unsent;

static size_t read_unsent(char *bytes, size_t room, void *user) {
    Unsent *unsent = user;
    if (unsent->piece == unsent->end) return 0;
    const off_t at = unsent->piece->begin + unsent->sent, left = unsent->piece->end - at;
    const ssize_t size = pread(unsent->file, bytes, left < (off_t)room ? (size_t)left : room, at);
    if (size <= 0) return 0;
    unsent->sent = size == left ? 0 : unsent->sent + size;
    unsent->piece += size == left;
    return (size_t)size;
}

/* Passes on the next `count` pairs of ffmpeg's output. Returns false if it ends before that. */
static bool deliver_output(Decoder *decoder, Ffmpeg *ffmpeg, FfmpegInput *input, long count) {
    float pairs[BLOCK_PAIRS][2];
    for (; count > 0 && wants_more(decoder); count -= BLOCK_PAIRS) {
        const size_t room = (size_t)(count < BLOCK_PAIRS ? count : BLOCK_PAIRS) * sizeof *pairs,
                     size = ffmpeg_read(ffmpeg, pairs, room, input);
        deliver(decoder, (const float(*)[2])pairs, (long)(size / sizeof *pairs));
        if (size < room) return false;
    }
    return true;
}

static marbler_status check_outcome(const FfmpegOutcome *outcome, marbler_error *error) {
    if (outcome->is_missing) return BAD_INPUT(error, "it needs the ffmpeg program on the PATH");
    bool is_whole = outcome->has_worked;
    for (size_t i = 0; i < LENGTH_OF(SIGNS_OF_DAMAGE); i++)
        is_whole &= !strstr(outcome->messages, SIGNS_OF_DAMAGE[i]);
    if (is_whole) return MARBLER_OK;
    return BAD_INPUT(error, "it has no sound, or is damaged or cut short: %.400s",
                     outcome->messages);
}

static marbler_status decode_with_gaps(Decoder *decoder, Recording recording,
                                       const GapFinder *found, marbler_error *error) {
    Ffmpeg ffmpeg; /* -xerror makes it fail on damage. */
    TRY(start(&ffmpeg, decoder, recording,
              READINGS[recording.first->kind].is_open_ended ? "-f f32le pipe:1"
                                                            : "-xerror -f f32le pipe:1",
              error));
    Unsent unsent = {decoder->file, recording.first, .end = recording.end};
    FfmpegInput pieces = {read_unsent, .user = &unsent};
    FfmpegInput *input = is_sent(recording) ? &pieces : NULL;
    long decoded = 0;
    for (size_t i = 0; i < found->count; decoded = found->gaps[i++].after) {
        if (deliver_output(decoder, &ffmpeg, input, found->gaps[i].after - decoded))
            deliver_silence(decoder, found->gaps[i].length);
    }
    deliver_output(decoder, &ffmpeg, input, LONG_MAX);
    const FfmpegOutcome outcome = ffmpeg_finish(&ffmpeg, wants_more, decoder);
    return wants_more(decoder) ? check_outcome(&outcome, error) : MARBLER_OK;
}

static marbler_status decode_recording(Decoder *decoder, Recording recording,
                                       marbler_error *error) {
    GapFinder finder = {0};
    marbler_status status = MARBLER_OK;
    if (READINGS[recording.first->kind].has_timestamps)
        status = find_gaps(&finder, decoder, recording, error);
    if (status == MARBLER_OK) status = decode_with_gaps(decoder, recording, &finder, error);
    free(finder.gaps);
    return status;
}

static marbler_status decode_file(Decoder *decoder, marbler_error *error) {
    struct stat file;
    if (fstat(decoder->file, &file) != 0 || !S_ISREG(file.st_mode))
        return BAD_INPUT(error, "it is not a regular file");
    decoder->size = file.st_size;
    Layout layout;
    marbler_status status = layout_read(&layout, decoder->file, file.st_size, error);
    for (size_t first = 0, end = 0;
         status == MARBLER_OK && first < layout.count && wants_more(decoder); first = end) {
        for (end = first + 1; end < layout.count && layout.pieces[end].continues;) end++;
        status = decode_recording(decoder, (Recording){layout.pieces + first, layout.pieces + end},
                                  error);
    }
    free(layout.pieces);
    if (status == MARBLER_OK && decoder->count == 0) return BAD_INPUT(error, "it has no sound");
    return status;
}

marbler_status sound_decode(const char *path, double seconds, SoundSink *sink, void *user,
                            marbler_error *error) {
    const long limit = (long)MAX_SOUND_SECONDS * SOUND_RATE;
    Decoder decoder = {path, open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK), .sink = sink,
                       .user = user,
                       .wanted = (long)fmin(ceil(seconds * SOUND_RATE), (double)limit + 1)};
    if (decoder.file < 0) return BAD_INPUT(error, "cannot open '%s': %s", path, strerror(errno));
    const marbler_status status = decode_file(&decoder, error);
    close(decoder.file);
    if (status == MARBLER_BAD_INPUT) error_prefix(error, "cannot read '%s': ", path);
    TRY(status);
    if (decoder.count > limit) return BAD_INPUT(error, "'%s' is past the limit of two hours", path);
    return MARBLER_OK;
}

static void count_pairs(const float (*pairs)[2], int count, void *sum) {
    (void)pairs;
    *(long *)sum += count;
}

marbler_status sound_length(double *seconds, const char *path, marbler_error *error) {
    long count = 0;
    TRY(sound_decode(path, INFINITY, count_pairs, &count, error));
    *seconds = (double)count / SOUND_RATE;
    return MARBLER_OK;
}
