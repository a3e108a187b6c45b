/* The parts of saving a video, which the ffmpeg program encodes from raw frames on its standard
 * input. video.c runs it, codecs.c chooses its arguments, and soundtrack.c and gif.c add what it
 * lacks. */
#pragma once

#include "sequence/outputs.h"

typedef struct {
    const char *name; /* whose ending chooses the codec */
    marbler_format format;
    double fps;
    int frames;
    int quality; /* from 0 to 100, or NO_QUALITY for the codec's usual one */
    bool has_sound;
} Video;

/* These go by the ending of a file's name. The last two need the name of a video. */
bool is_video(const char *name);
bool holds_sound(const char *name);
bool can_be_lossy(const char *name);

/* Refuses a size, a rate or a quality that the codec cannot hold. */
marbler_status video_check(const Video *video, marbler_error *error);

/* ffmpeg's arguments, as ffmpeg_start() takes them. $1 is the output. $2 is the second input, which
 * is a GIF's palette or the soundtrack. */
typedef struct {
    char text[1024];
} Arguments;

Arguments video_arguments(const Video *video);

/* For a GIF's first pass, which writes its palette. */
Arguments palette_arguments(const Video *video);

/* Makes every frame of a transparent GIF vanish before the next is drawn. */
marbler_status gif_dispose_frames(const char *path, marbler_error *error);

/* Writes the sound of the run's frames, one after another, as 16-bit stereo. */
marbler_status write_soundtrack(FILE *file, const Run *run, const marbler_scene *scene,
                                marbler_error *error);
