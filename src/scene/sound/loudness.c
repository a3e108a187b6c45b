/* Loudness is the root of the mean square, as a share of the loudest that the sound gets. */
#include "scene/sound/sound.h"

#include "base/error.h"

enum { LEVELS_A_SECOND = 100, HOP = SOUND_RATE / LEVELS_A_SECOND };

/* Squares go through two lags of this many seconds, which leaves a bass note 4% of ripple. */
#define SMOOTHING 0.008

/* Nothing quieter than -50 dB is raised to full, nor a band that holds under a quarter of the
 * sound. */
#define LEAST_PEAK 0.003
#define LEAST_BAND 0.25

typedef struct {
    Track *track; /* each keyframe's x is a mean square for now */
    int room;
    bool has_band, has_failed;
    double lags[2][2]; /* of all the sound, and of what is followed */
    double peaks[2];
    int samples; /* since the last keyframe */
} Meter;

static void add_level(Meter *meter, double level) {
    if (meter->track->count == meter->room) {
        Track *larger = realloc(meter->track, track_size(2 * meter->room));
        meter->has_failed |= !larger;
        if (!larger) return;
        meter->track = larger;
        meter->room *= 2;
    }
    Track *track = meter->track;
    track->keyframes[track->count] = (Keyframe){
        (double)track->count / LEVELS_A_SECOND, {level, 0, 0}, .ease = track->source.ease};
    track->count++;
}

static void listen(const float (*pairs)[2], int count, void *user) {
    Meter *meter = user;
    for (int i = 0; i < count; i++) {
        const double left = square(pairs[i][0]), right = square(pairs[i][1]),
                     both = (left + right) / 2;
        const double powers[] = {meter->has_band ? left : both, meter->has_band ? right : both};
        for (int k = 0; k < 2; k++) {
            double *lags = meter->lags[k];
            lags[0] = mix(lags[0], (powers[k] < 1e6 ? powers[k] : 0) + 1e-30,
                          1 / (SMOOTHING * SOUND_RATE));
            lags[1] = mix(lags[1], lags[0], 1 / (SMOOTHING * SOUND_RATE));
            meter->peaks[k] = greater(meter->peaks[k], lags[1]);
        }
        meter->samples = (meter->samples + 1) % HOP;
        if (meter->samples == 0) add_level(meter, meter->lags[1][1]);
    }
}

/* The level goes 1 - 1 / e of the way in an attack's time, or a release's. */
static void follow(Track *track, double peak) {
    const TrackSource *source = &track->source;
    double level = 0;
    for (Keyframe *each = track->keyframes; each < track->keyframes + track->count; each++) {
        const double heard = sqrt(each->value.x) / peak,
                     lag = heard > level ? source->attack : source->release;
        level = mix(heard, level, exp(-1 / (lag * LEVELS_A_SECOND + 1e-9)));
        each->value = vec3_along(source->from, vec3_subtract(source->to, source->from), level);
    }
}

marbler_status track_from_sound(Track **track, const TrackSource *source, marbler_error *error) {
    Meter meter = {calloc(1, track_size(1024)), 1024, .has_band = source->band[1] > 0};
    if (!meter.track) return NO_MEMORY(error);
    meter.track->source = *source;
    marbler_status status =
        sound_decode(source->path.chars, INFINITY, source->band, listen, &meter, error);
    for (int i = 0; i < 1 + 10 * source->release * LEVELS_A_SECOND; i++) add_level(&meter, 0);
    if (status == MARBLER_OK && meter.has_failed) status = NO_MEMORY(error);
    if (status != MARBLER_OK) {
        free(meter.track);
        return status;
    }
    follow(meter.track,
           fmax(fmax(sqrt(meter.peaks[1]), LEAST_BAND * sqrt(meter.peaks[0])), LEAST_PEAK));
    *track = meter.track;
    return MARBLER_OK;
}
