/* Cuts a video's soundtrack from the scene's sound. Each frame takes the stretch of sound that
 * plays during it, so the two stay in step for any list of frames.
 *
 * Sound can only be decoded forwards. So it is decoded once for each pass: a series of frames whose
 * times rise. Only a video that goes round a loop again has more than one. */
#include "scene/sound/sound.h"
#include "sequence/video.h"

typedef struct {
    FILE *file;
    const marbler_scene *scene;
    const int *frame, *end; /* the frame whose sound is due, and the end of the pass */
    long sample;            /* the number of the next sample to be decoded */
} Cutter;

/* The number of the sample that plays `share` of the way through a frame. */
static long sample_in(const marbler_scene *scene, int frame, int share) {
    if (scene->world.animation_loop) frame %= scene_frame_count(scene);
    return lround((frame + share) * (double)SOUND_RATE / scene->world.animation_fps);
}

static long first_sample(const Cutter *cutter, const int *frame) {
    return sample_in(cutter->scene, *frame, 0);
}

static long end_sample(const Cutter *cutter, const int *frame) {
    return sample_in(cutter->scene, *frame, 1);
}

/* Writes those of the decoded samples that fall in a frame of the pass. */
static void cut(const float (*pairs)[2], int count, void *user) {
    Cutter *cutter = user;
    for (int i = 0; i < count && cutter->frame < cutter->end; i++) {
        if (cutter->sample++ < first_sample(cutter, cutter->frame)) continue;
        for (int side = 0; side < 2; side++) {
            const int16_t code = (int16_t)lrint(INT16_MAX * greater(lesser(pairs[i][side], 1), -1));
            fwrite(&code, sizeof code, 1, cutter->file);
        }
        cutter->frame += cutter->sample >= end_sample(cutter, cutter->frame);
    }
}

/* Frames after the end of the sound are silent. */
static void finish_with_silence(Cutter *cutter) {
    static const float SILENCE[1][2] = {{0, 0}};
    while (cutter->frame < cutter->end) {
        const long first = first_sample(cutter, cutter->frame);
        if (cutter->sample < first) cutter->sample = first;
        cut(SILENCE, 1, cutter);
    }
}

marbler_status write_soundtrack(FILE *file, const Run *run, const marbler_scene *scene,
                                marbler_error *error) {
    const int *end_of_run = run->frames.numbers + run->frames.count;
    for (Cutter cutter = {file, scene, .frame = run->frames.numbers}; cutter.frame < end_of_run;) {
        const int *last = cutter.frame;
        while (last + 1 < end_of_run &&
               first_sample(&cutter, last + 1) > first_sample(&cutter, last))
            last++;
        cutter.end = last + 1;
        cutter.sample = 0;
        TRY(sound_decode(scene->world.animation_audio.path.chars,
                         (double)end_sample(&cutter, last) / SOUND_RATE, cut, &cutter, error));
        finish_with_silence(&cutter);
    }
    return MARBLER_OK;
}
