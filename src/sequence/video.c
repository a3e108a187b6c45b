/* Saves a run's frames as a video, by piping their raw pixels to ffmpeg. Under a limit on its size,
 * the video is encoded several times, at the qualities that fitting.h chooses. */
#include "sequence/video.h"

#include "base/error.h"
#include "base/ffmpeg.h"
#include "base/text.h"
#include "base/whole_file.h"
#include "sequence/fitting.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A player that ignores alpha shows the colour that lies under it. So in WebM that fades to black
 * as alpha falls below one part in this many, which darkens a true composite by 4% at most. */
#define SHOWN_WITHOUT_ALPHA 6

/* Between attempts to fit a size, raw frames are kept in a file if they take no more bytes than
 * this. Otherwise each attempt renders them again. */
#define MOST_SPOOLED 2e9

typedef struct {
    Run *run;
    const FrameSource *source;
    Video video;
    WholeFile side;  /* ffmpeg's second input: a GIF's palette, or the soundtrack */
    WholeFile spool; /* raw frames for later attempts; its stream is NULL if they are not kept */
    int spooled;     /* how many frames the spool holds */
    WholeFile best;  /* the best video that has fitted; its stream is NULL until there is one */
    marbler_status status;
    marbler_error *error;
} Encoding;

static void fade_under_alpha(Canvas *canvas) {
    const size_t count = (size_t)canvas->format.width * (size_t)canvas->format.height;
    uint8_t *bytes = canvas->pixels;
    uint16_t *words = (void *)bytes;
    for (size_t i = 0; i < 4 * count; i++) {
        if (i % 4 == 3) continue;
        if (canvas->format.bit_depth == 8)
            bytes[i] = (uint8_t)(bytes[i] * min_int(SHOWN_WITHOUT_ALPHA * bytes[i | 3], UINT8_MAX) /
                                 UINT8_MAX);
        else
            words[i] =
                (uint16_t)(words[i] *
                           (unsigned)min_int(SHOWN_WITHOUT_ALPHA * words[i | 3], UINT16_MAX) /
                           UINT16_MAX);
    }
}

static marbler_status draw(Canvas *canvas, size_t size, Encoding *encoding, int index,
                           marbler_error *error) {
    const FrameSource *source = encoding->source;
    FILE *spool = encoding->spool.stream;
    if (index < encoding->spooled &&
        pread(fileno(spool), canvas->pixels, size, (off_t)size * index) == (ssize_t)size)
        return MARBLER_OK;
    TRY(source->draw(canvas, source->user, encoding->run->frames.numbers[index], error));
    if (canvas->format.channels == 4 && text_ends_with(encoding->video.name, ".webm"))
        fade_under_alpha(canvas);
    if (spool && index == encoding->spooled)
        encoding->spooled +=
            pwrite(fileno(spool), canvas->pixels, size, (off_t)size * index) == (ssize_t)size;
    return MARBLER_OK;
}

/* Sends every frame to ffmpeg. Progress counts a frame only the first time that it goes into a
 * video, and not when it goes into a palette or a later attempt. */
static marbler_status feed(Encoding *encoding, int pipe, bool is_video, marbler_error *error) {
    Run *run = encoding->run;
    Canvas canvas;
    marbler_status status = canvas_create(&canvas, encoding->source->format, error);
    const size_t size = row_bytes(canvas.format) * (size_t)canvas.format.height;
    for (int i = 0; status == MARBLER_OK && i < run->frames.count; i++) {
        const bool is_new = is_video && run->done == i;
        status = draw(&canvas, size, encoding, i, error);
        if (status == MARBLER_OK)
            status = run_write(run, pipe, (const char *)canvas.pixels, size, error);
        if (status == MARBLER_OK)
            status = run_report(run, is_new ? MARBLER_PASSED : MARBLER_WAITING, run->output,
                                is_new ? run->frames.numbers[i] : -1, error);
    }
    free(canvas.pixels);
    return status;
}

/* Whether to keep waiting for ffmpeg. After a broken pipe it is about to exit with the reason, so
 * it is not killed for that. */
static bool goes_on(void *user) {
    Encoding *encoding = user;
    if (encoding->status != MARBLER_OK && encoding->status != MARBLER_WRITE_FAILED) return false;
    if (run_report(encoding->run, MARBLER_WAITING, encoding->run->output, -1, encoding->error) !=
        MARBLER_OK)
        encoding->status = MARBLER_CANCELLED;
    return true;
}

static double size_of(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 ? (double)file.st_size : 0;
}

static marbler_status encode(Encoding *encoding, Arguments arguments, const char *path,
                             marbler_error *error) {
    const char *side = encoding->side.temporary;
    Ffmpeg ffmpeg;
    TRY(ffmpeg_start(&ffmpeg, arguments.text, path, side, false, error));
    encoding->status = feed(encoding, ffmpeg.pipe, path != side, error);
    const FfmpegOutcome outcome = ffmpeg_finish(&ffmpeg, goes_on, encoding);
    if (encoding->status != MARBLER_OK && encoding->status != MARBLER_WRITE_FAILED)
        return encoding->status;
    if (outcome.is_missing)
        return WRITE_FAILED(error,
                            "videos need the ffmpeg program on the PATH; install it (%.640s)",
                            outcome.messages);
    /* ffmpeg exits with 0 even if the disk fills as it ends a file. Only its message tells. */
    if (encoding->status == MARBLER_OK && outcome.has_worked &&
        !strstr(outcome.messages, "Error ") && size_of(path) > 0)
        return MARBLER_OK;
    return WRITE_FAILED(error, "cannot write '%s': ffmpeg failed: %.640s", encoding->run->output,
                        *outcome.messages ? outcome.messages
                                          : "it made no whole video, and gave no reason");
}

/* A GIF's palette comes from all frames. They are drawn twice, so that none has to be kept. */
static marbler_status make_video(Encoding *encoding, const char *path, marbler_error *error) {
    const Video *video = &encoding->video;
    const bool is_gif = text_ends_with(video->name, ".gif");
    if (is_gif) TRY(encode(encoding, palette_arguments(video), encoding->side.temporary, error));
    TRY(encode(encoding, video_arguments(video), path, error));
    return is_gif && video->format.channels == 4 ? gif_dispose_frames(path, error) : MARBLER_OK;
}

static void discard(WholeFile *file) {
    if (file->stream) whole_file_close(file, MARBLER_CANCELLED, NULL);
    file->stream = NULL;
}

static marbler_status attempt(double *bytes, int quality, void *user, marbler_error *error) {
    Encoding *encoding = user;
    const double most = encoding->run->options->max_bytes;
    WholeFile file;
    TRY(whole_file_open(&file, encoding->run->output, error));
    encoding->video.quality = quality > 100 ? NO_QUALITY : quality;
    const marbler_status status = make_video(encoding, file.temporary, error);
    *bytes = size_of(file.temporary);
    const bool is_kept = status == MARBLER_OK && (most == 0 || *bytes <= most);
    discard(is_kept ? &encoding->best : &file);
    if (is_kept) encoding->best = file;
    return status;
}

static marbler_status encode_to_fit(Encoding *encoding, marbler_error *error) {
    const Run *run = encoding->run;
    const Video video = encoding->video;
    if (video.has_sound || text_ends_with(video.name, ".gif"))
        TRY(whole_file_open(&encoding->side, run->output, error));
    if (video.has_sound) {
        TRY(write_soundtrack(encoding->side.stream, run, encoding->source->scene, error));
        if (fflush(encoding->side.stream) != 0 || ferror(encoding->side.stream))
            return CANNOT_WRITE(run->output, error);
    }
    double bytes = 0;
    if (run->options->max_bytes == 0 || !can_be_lossy(video.name)) {
        TRY(attempt(&bytes, video.quality, encoding, error));
        return check_bytes(bytes, run->options->max_bytes, error);
    }

    if ((double)row_bytes(video.format) * video.format.height * video.frames <= MOST_SPOOLED)
        TRY(whole_file_open(&encoding->spool, run->output, error));
    /* WebP starts from 101, which attempt() takes for the codec's default: lossless. */
    const int best =
        video.quality != NO_QUALITY ? video.quality : 100 + text_ends_with(video.name, ".webp");
    return fit_quality(&(Fitting){attempt, encoding, run->options->max_bytes, 0.9}, best, error);
}

marbler_status save_video(Run *run, const FrameSource *source, marbler_error *error) {
    const WorldParams *world = &source->scene->world;
    const Video video = {run->output,
                         source->format,
                         world->animation_fps,
                         run->frames.count,
                         run->options->lossy,
                         world->animation_audio.keyword == FROM_FILE && holds_sound(run->output)};
    TRY(video_check(&video, error));
    Encoding encoding = {run, source, video, .error = error};
    marbler_status status = encode_to_fit(&encoding, error);
    discard(&encoding.side);
    discard(&encoding.spool);
    if (encoding.best.stream) status = whole_file_close(&encoding.best, status, error);
    TRY(status);
    return run_report(run, MARBLER_SAVED, run->output, -1, error);
}
