/* Chooses ffmpeg's arguments for each kind of video, from a table of codecs and their limits. */
#include "base/error.h"
#include "base/maths.h"
#include "base/text.h"
#include "scene/sound/sound.h"
#include "sequence/fitting.h"
#include "sequence/video.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Converts RGB to YUV by BT.709's matrix. A tag alone would not do, since ffmpeg would use
 * BT.601's. */
#define TO_BT709(pixels)                                                                           \
    "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,format=" pixels  \
    ",setparams=colorspace=bt709:range=tv"
#define IN_BT709 " -colorspace bt709 -color_range tv"
#define TO_PALETTE "paletteuse=dither=bayer:bayer_scale=5"

#define OUTPUT "\"file:$1\""

/* The quality of H.264, VP9 and their sound when the user gives none. */
enum { USUAL_QUALITY = 85 };

typedef struct {
    const char *ending;
    const char *opaque, *transparent; /* the filters for frames without alpha, and with it */
    const char *encoder, *sound_encoder;
    double least_fps, most_fps;
    int longest_side;
} Codec;

/* Browsers show a GIF or WebP frame for 100 ms if it asks for 10 ms or less, which limits their
 * rates. WebP uses libwebp_anim, since the plain encoder leaves ghosts of earlier frames where a
 * later one is transparent. */
static const Codec CODECS[] = {
    {".mp4", TO_BT709("yuv420p"), "format=gbrap,premultiply=inplace=1," TO_BT709("yuv420p"),
     "-c:v libx264 -movflags +faststart -f mp4" IN_BT709, "aac", 0.001, 1000, 16384},
    {".webm", TO_BT709("yuv420p"), TO_BT709("yuva420p"),
     "-c:v libvpx-vp9 -b:v 0 -cpu-used 3 -row-mt 1 -auto-alt-ref 0 -f webm" IN_BT709, "libopus",
     0.001, 1000, 65535},
    {".mov", TO_BT709("yuv444p10le"), TO_BT709("yuva444p10le"),
     "-c:v prores_ks -profile:v 4444 -vendor apl0 -movflags +write_colr -f mov" IN_BT709,
     "pcm_s16le", 0.001, 1000, 65534},
    {".gif", TO_PALETTE, TO_PALETTE,
     "-f rawvideo -pixel_format bgra -video_size 16x16 -i \"file:$2\" -loop 0 -f gif", NULL, 0.002,
     50, 65535},
    {".apng", "null", "null", "-c:v apng -pred mixed -plays 0 -f apng", NULL, 0.001, 1000, INT_MAX},
    {".webp", "format=bgra", "format=bgra", "-c:v libwebp_anim -loop 0 -f webp", NULL, 0.001, 90,
     16383},
};

static const Codec *codec_for(const char *name) {
    for (size_t i = 0; i < LENGTH_OF(CODECS); i++) {
        if (text_ends_with(name, CODECS[i].ending)) return &CODECS[i];
    }
    return NULL;
}

bool is_video(const char *name) { return codec_for(name); }

bool holds_sound(const char *name) { return codec_for(name)->sound_encoder; }

bool can_be_lossy(const char *name) { return !text_ends_with(name, ".apng"); }

static const char *pixel_format(marbler_format format) {
    if (format.channels == 1) return "gray16";
    if (format.channels == 3) return format.bit_depth == 8 ? "rgb24" : "rgb48";
    return format.bit_depth == 8 ? "rgba" : "rgba64";
}

marbler_status video_check(const Video *video, marbler_error *error) {
    const Codec *codec = codec_for(video->name);
    const int width = video->format.width, height = video->format.height;
    if (video->quality != NO_QUALITY && !can_be_lossy(video->name))
        return refuse_lossy(video->name, error);
    if (video->fps < codec->least_fps || video->fps > codec->most_fps)
        return BAD_INPUT(error,
                         "animation.fps: a %s file plays right at %g to %g frames a second, not %g",
                         codec->ending, codec->least_fps, codec->most_fps, video->fps);
    if (max_int(width, height) > codec->longest_side)
        return BAD_INPUT(error, "film.size: a %s file has at most %d pixels a side, not %dx%d",
                         codec->ending, codec->longest_side, width, height);
    /* This is the limit of ffmpeg's av_image_check_size(), with room for rows to be aligned. */
    if ((width + 192L) * (height + 192L) > INT_MAX / 8)
        return BAD_INPUT(error, "film.size: %dx%d is past ffmpeg's limit of about 262 megapixels",
                         width, height);
    return MARBLER_OK;
}

/* 23.976, 23.98, 29.97 and their kin are short for N * 1000 / 1001. Far outside the usual rates,
 * two decimals no longer tell that from a whole number. */
static void write_rate(char rate[MAX_NAME], double fps) {
    const double whole = round(fps * 1.001);
    text_write_number(rate, fps, false);
    if (whole >= 12 && whole <= 240 && fabs(fps - whole / 1.001) < 0.005)
        snprintf(rate, MAX_NAME, "%.0f/1001", 1000 * whole);
}

__attribute__((format(printf, 2, 3))) static void append(Arguments *arguments, const char *format,
                                                         ...) {
    const size_t length = strlen(arguments->text);
    va_list values;
    va_start(values, format);
    vsnprintf(arguments->text + length, sizeof arguments->text - length, format, values);
    va_end(values);
}

static Arguments input_arguments(const Video *video) {
    Arguments arguments = {"-xerror -y -f rawvideo"};
    char rate[MAX_NAME];
    write_rate(rate, video->fps);
    append(&arguments, " -pixel_format %s -video_size %dx%d -framerate %s -i pipe:0",
           pixel_format(video->format), video->format.width, video->format.height, rate);
    return arguments;
}

Arguments palette_arguments(const Video *video) {
    Arguments arguments = input_arguments(video);
    const int colors =
        video->quality == NO_QUALITY ? 256 : (int)round(8 * exp2(video->quality / 20.0));
    append(&arguments, " -vf palettegen=max_colors=%d -pix_fmt bgra -f rawvideo " OUTPUT, colors);
    return arguments;
}

static void append_quality(Arguments *arguments, const Video *video) {
    const bool is_given = video->quality != NO_QUALITY;
    const int quality = is_given ? video->quality : USUAL_QUALITY;
    if (text_ends_with(video->name, ".mp4")) append(arguments, " -crf %.0f", 51 - 0.41 * quality);
    if (text_ends_with(video->name, ".webm")) append(arguments, " -crf %.0f", 63 - 0.53 * quality);
    if (text_ends_with(video->name, ".mov") && is_given)
        append(arguments, " -qscale:v %.0f", 32 - 0.31 * quality);
    if (text_ends_with(video->name, ".webp"))
        append(arguments, " -lossless %d -quality %d -compression_level %d", !is_given,
               is_given ? quality : 30, is_given ? 4 : 2);
    if (video->has_sound)
        append(arguments, " -c:a %s -b:a %dk", codec_for(video->name)->sound_encoder,
               24 + quality * quality / 50);
}

Arguments video_arguments(const Video *video) {
    const Codec *codec = codec_for(video->name);
    const bool has_alpha = video->format.channels == 4;
    const int right = video->format.width % 2, bottom = video->format.height % 2;
    const char *transfer = video->format.channels == 1 ? "linear" : "iec61966-2-1"; /* sRGB's */
    Arguments arguments = input_arguments(video);
    if (video->has_sound) append(&arguments, " -f s16le -ar %d -ac 2 -i \"file:$2\"", SOUND_RATE);
    append(&arguments, " %s", codec->encoder);
    append_quality(&arguments, video);
    append(&arguments, " -color_primaries bt709 -color_trc %s -filter_complex ", transfer);
    /* The H.264 that players take has even sides, so an odd one repeats its last pixels. */
    if (text_ends_with(video->name, ".mp4") && right + bottom > 0)
        append(&arguments, "format=%s,pad=iw+%d:ih+%d,fillborders=right=%d:bottom=%d:mode=smear,",
               has_alpha ? "gbrap" : "gbrp", right, bottom, right, bottom);
    append(&arguments, "%s,setparams=color_primaries=bt709:color_trc=%s",
           has_alpha ? codec->transparent : codec->opaque, transfer);
    /* ffmpeg takes a GIF frame's delay from the next frame's time, in hundredths of a second, so
     * the last delay has to be given. -gifflags 0 stores whole frames in place of changes to the
     * one before, which cannot make a pixel clear again. */
    if (text_ends_with(video->name, ".gif"))
        append(&arguments, " -final_delay %.0f%s",
               round(100 * video->frames / video->fps) -
                   round(100 * (video->frames - 1) / video->fps),
               has_alpha ? " -gifflags 0" : "");
    append(&arguments, " " OUTPUT);
    return arguments;
}
