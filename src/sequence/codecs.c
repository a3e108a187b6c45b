#include "sequence/codecs.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* Tags alone would not do: ffmpeg converts by BT.601 unless it is told otherwise. */
#define TO_BT709(pixels)                                                                           \
    "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,format=" pixels  \
    ",setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv "                  \
    "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv"

typedef struct {
    const char *ending;
    const char *opaque, *transparent; /* the filters, and the words after them */
    const char *codec;
    double least_fps, most_fps;
} Codec;

#define PALETTE "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=5"

/* GIF counts in hundredths of a second, and browsers stretch a delay of one to ten. They do the
 * same to WebP. Plain libwebp would leave ghosts of earlier frames where a later one is
 * transparent. */
static const Codec CODECS[] = {
    {".mp4", TO_BT709("yuv420p"), "format=gbrap,premultiply=inplace=1," TO_BT709("yuv420p"),
     "-c:v libx264 -crf 16 -movflags +faststart -f mp4", 0.001, 1000},
    {".webm", TO_BT709("yuv420p"), TO_BT709("yuva420p"),
     "-c:v libvpx-vp9 -crf 18 -b:v 0 -cpu-used 3 -row-mt 1 -auto-alt-ref 0 -f webm", 0.001, 1000},
    {".mov", TO_BT709("yuv444p10le"), TO_BT709("yuva444p10le"),
     "-c:v prores_ks -profile:v 4444 -vendor apl0 -movflags +write_colr -f mov", 0.001, 1000},
    {".gif", PALETTE, PALETTE, "-loop 0 -f gif", 0.002, 50},
    {".apng", "null", "null", "-c:v apng -pred mixed -plays 0 -f apng", 0.001, 1000},
    {".webp", "format=bgra", "format=bgra",
     "-c:v libwebp_anim -lossless 1 -quality 30 -compression_level 2 -loop 0 -f webp", 0.001, 90},
};

static const Codec *codec_for(const char *name) {
    for (size_t i = 0; i < LENGTH_OF(CODECS); i++) {
        if (text_ends_with(name, CODECS[i].ending)) return &CODECS[i];
    }
    return NULL;
}

bool is_video(const char *name) { return codec_for(name); }

static const char *pixel_format(marbler_format format) {
    if (format.channels == 1) return "gray16";
    if (format.channels == 3) return format.bit_depth == 8 ? "rgb24" : "rgb48";
    return format.bit_depth == 8 ? "rgba" : "rgba64";
}

/* The H.264 that players take has even sides, so an odd one repeats its last pixels. */
static void even_out(char filter[128], const Video *video) {
    const int right = video->format.width % 2, bottom = video->format.height % 2;
    *filter = '\0';
    if (!text_ends_with(video->name, ".mp4") || right + bottom == 0) return;
    snprintf(filter, 128, "format=%s,pad=iw+%d:ih+%d,fillborders=right=%d:bottom=%d:mode=smear,",
             video->format.channels == 4 ? "gbrap" : "gbrp", right, bottom, right, bottom);
}

/* Delays are rounded so that the errors cancel, and ffmpeg has no later frame to time the
 * last by. */
static void time_last_frame(char flag[64], const Video *video) {
    const double delay =
        round(100 * video->frames / video->fps) - round(100 * (video->frames - 1) / video->fps);
    *flag = '\0';
    if (text_ends_with(video->name, ".gif")) snprintf(flag, 64, "-final_delay %d", (int)delay);
}

marbler_status command_for(Command *command, const Video *video, const char *path,
                           marbler_error *error) {
    const Codec *codec = codec_for(video->name);
    if (video->fps < codec->least_fps || video->fps > codec->most_fps) {
        return BAD_INPUT(error,
                         "animation.fps: a %s file plays right at %g to %g frames a second, not %g",
                         codec->ending, codec->least_fps, codec->most_fps, video->fps);
    }
    char fps[MAX_NAME], evening[128], last_delay[64], *rest = NULL;
    text_write_number(fps, video->fps, false);
    even_out(evening, video);
    time_last_frame(last_delay, video);
    snprintf(
        command->words, sizeof command->words,
        "ffmpeg -nostdin -loglevel error -xerror -y -f rawvideo -pixel_format %s -video_size %dx%d "
        "-framerate %s -i pipe:0 -filter_complex %s%s %s %s",
        pixel_format(video->format), video->format.width, video->format.height, fps, evening,
        video->format.channels == 4 ? codec->transparent : codec->opaque, codec->codec, last_delay);
    char **argument = command->arguments;
    for (*argument = strtok_r(command->words, " ", &rest); *argument;)
        *++argument = strtok_r(NULL, " ", &rest);
    /* Without the protocol, "-x.mp4" would be a flag and "tcp:x.mp4" an address. */
    snprintf(command->output, sizeof command->output, "file:%s", path);
    argument[0] = command->output;
    argument[1] = NULL;
    return MARBLER_OK;
}
