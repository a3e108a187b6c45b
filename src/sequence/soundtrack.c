#include "scene/sound/sound.h"
#include "sequence/video.h"

/* Each frame has its own stretch of the sound, so any list of them stays in step. The frames of one
 * pass are those that rise, which in a loop is one time round it. */
typedef struct {
    FILE *file;
    const marbler_scene *scene;
    const int *next, *end; /* of the run's frames */
    long sample;           /* the next that is decoded */
} Cutter;

static long start_of(const Cutter *cutter, int frame, int after) {
    const marbler_scene *scene = cutter->scene;
    if (scene->world.animation_loop) frame %= scene_frame_count(scene);
    return lround((frame + after) * (double)SOUND_RATE / scene->world.animation_fps);
}

static void cut(const float (*pairs)[2], int count, void *user) {
    Cutter *cutter = user;
    for (int i = 0; i < count && cutter->next < cutter->end; i++) {
        if (cutter->sample++ < start_of(cutter, *cutter->next, 0)) continue;
        for (int side = 0; side < 2; side++) {
            const int16_t code = (int16_t)lrint(INT16_MAX * greater(lesser(pairs[i][side], 1), -1));
            fwrite(&code, sizeof code, 1, cutter->file);
        }
        cutter->next += cutter->sample >= start_of(cutter, *cutter->next, 1);
    }
}

marbler_status write_soundtrack(FILE *file, const Run *run, const marbler_scene *scene,
                                marbler_error *error) {
    static const float SILENCE[1][2] = {{0, 0}};
    const int *last = run->frames.numbers + run->frames.count;
    for (Cutter cutter = {file, scene, .next = run->frames.numbers}; cutter.next < last;) {
        cutter.sample = 0;
        for (cutter.end = cutter.next + 1;
             cutter.end < last &&
             start_of(&cutter, *cutter.end, 0) > start_of(&cutter, cutter.end[-1], 0);)
            cutter.end++;
        TRY(sound_decode(scene->world.animation_audio.path.chars,
                         (double)start_of(&cutter, cutter.end[-1], 1) / SOUND_RATE, NULL, cut,
                         &cutter, error));
        while (cutter.next < cutter.end) {
            const long start = start_of(&cutter, *cutter.next, 0);
            if (cutter.sample < start) cutter.sample = start;
            cut(SILENCE, 1, &cutter);
        }
    }
    return MARBLER_OK;
}
