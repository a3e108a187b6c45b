/* Videos are made by the ffmpeg program, from raw frames on its standard input. */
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

bool is_video(const char *name);

bool holds_sound(const char *name);
bool can_be_lossy(const char *name);

/* Refuses a size, a rate or a quality that the codec cannot hold. */
marbler_status video_check(const Video *video, marbler_error *error);

/* In the shell's words, as ffmpeg_start() takes them. The output is $1. A GIF's palette, or else
 * the sound, is read from $2. */
typedef struct {
    char text[1024];
} Arguments;

Arguments video_arguments(const Video *video);
Arguments palette_arguments(const Video *video);

/* Makes every frame of a transparent GIF vanish before the next is drawn. */
marbler_status gif_dispose_frames(const char *path, marbler_error *error);

/* Writes the sound of the run's frames, one after another, as 16-bit stereo. */
marbler_status write_soundtrack(FILE *file, const Run *run, const marbler_scene *scene,
                                marbler_error *error);
