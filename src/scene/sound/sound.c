#include "scene/sound/sound.h"

#include "base/error.h"
#include "base/ffmpeg.h"

#include <stdio.h>
#include <unistd.h>

/* Each edge of a band falls by 24 dB an octave. */
static void write_filter(char *filter, size_t room, const double band[2]) {
    const int low = max_int((int)band[0], 1), high = max_int((int)band[1], 2);
    snprintf(filter, room,
             "-af 'aformat=sample_fmts=flt:sample_rates=%d:channel_layouts=mono,asplit[all][b];"
             "[b]highpass=%d,highpass=%d,lowpass=%d,lowpass=%d[band];[all][band]join'",
             SOUND_RATE, low, low, high, high);
}

/* No playlists, which could name other files or addresses. */
#define CONTAINERS "wav,w64,aiff,caf,au,flac,wv,ogg,mp3,aac,ac3,amr,mov,matroska,avi,asf,mpegts"

marbler_status sound_decode(const char *path, double seconds, const double band[2], SoundSink *sink,
                            void *user, marbler_error *error) {
    if (access(path, R_OK) != 0)
        return BAD_INPUT(error, "cannot open '%s': %s", path, strerror(errno));
    char filter[256] = "", arguments[640];
    if (band && band[1] > 0) write_filter(filter, sizeof filter, band);
    snprintf(arguments, sizeof arguments,
             "-xerror -protocol_whitelist file -format_whitelist " CONTAINERS
             " -i \"file:$1\" -map 0:a:0 -t %d %s -ac 2 -ar %d -f "
             "f32le pipe:1",
             (int)lesser(seconds, MAX_SOUND_SECONDS) + 1, filter, SOUND_RATE);
    Ffmpeg ffmpeg;
    TRY(ffmpeg_start(&ffmpeg, arguments, path, NULL, true, error));
    float pairs[4096][2];
    double count = 0;
    size_t held = 0;
    for (ssize_t size = 0;
         (size = read(ffmpeg.pipe, (char *)pairs + held, sizeof pairs - held)) != 0;) {
        if (size < 0 && errno != EINTR) break;
        held += size > 0 ? (size_t)size : 0;
        const size_t whole = held / sizeof *pairs;
        sink((const float(*)[2])pairs, (int)whole, user);
        count += (double)whole;
        held %= sizeof *pairs;
        memmove(pairs, pairs + whole, held);
    }
    const Outcome outcome = ffmpeg_finish(&ffmpeg, NULL, NULL);
    if (outcome.is_missing)
        return BAD_INPUT(error, "reading '%s' needs the ffmpeg program on the PATH", path);
    if (count > (double)MAX_SOUND_SECONDS * SOUND_RATE)
        return BAD_INPUT(error, "'%s' is past the limit of two hours", path);
    if (outcome.has_worked && count > 0) return MARBLER_OK;
    return BAD_INPUT(error, "cannot read '%s': it has no sound, or is damaged or cut short: %.400s",
                     path, outcome.said);
}

static void count_pairs(const float (*pairs)[2], int count, void *sum) {
    (void)pairs;
    *(long *)sum += count;
}

marbler_status sound_length(double *seconds, const char *path, marbler_error *error) {
    long count = 0;
    TRY(sound_decode(path, INFINITY, NULL, count_pairs, &count, error));
    *seconds = (double)count / SOUND_RATE;
    return MARBLER_OK;
}
