/* Turns a sound into keyframes that follow its loudness, as an envelope follower does.
 *
 * The samples lose any constant offset, pass through the band's filters, and are squared and
 * smoothed. The root of that mean square is the level. It is taken as a share of the sound's full
 * level, and then lags by the attack and the release. */
#include "base/error.h"
#include "scene/sound/biquad.h"
#include "scene/sound/full_level.h"
#include "scene/sound/sound.h"

enum { SAMPLES_A_LEVEL = SOUND_RATE / LEVELS_A_SECOND };

/* Squares go through two lags of this many seconds, which leaves a bass note 4% of ripple. */
#define SMOOTHING_SECONDS 0.008

/* What changes more slowly than this is an offset, which nobody hears. */
#define OFFSET_HERTZ 10

/* A band that holds less than this share of the whole sound's level is not raised to full. */
#define LEAST_BAND_SHARE 0.25

/* A floating-point sample past this, or one that is no number, is taken for silence. */
#define LOUDEST_SAMPLE 1000

/* Added to decaying values, so that they never become denormal numbers, which are slow. */
#define TINY 1e-30

typedef struct {
    double lags[2]; /* the second is the mean square */
    float *levels;
} Envelope;

typedef struct {
    long samples;      /* heard so far */
    double offsets[2]; /* of the left and the right */
    Biquad filters[4];
    int filter_count;
    Envelope whole, band;
    int count, room; /* of the levels in each envelope */
    bool is_out_of_memory;
} Meter;

/* Each edge of a band is two Butterworth filters, and so falls by 24 dB an octave. */
static void add_band_edge(Meter *meter, BiquadKind kind, double hertz) {
    if (hertz <= 0 || 2 * hertz >= SOUND_RATE) return;
    for (int i = 0; i < 2; i++)
        meter->filters[meter->filter_count++] = biquad_make(kind, hertz / SOUND_RATE);
}

static void smooth(Envelope *envelope, double power) {
    const double share = 1 / (SMOOTHING_SECONDS * SOUND_RATE);
    envelope->lags[0] = mix(envelope->lags[0], power + TINY, share);
    envelope->lags[1] = mix(envelope->lags[1], envelope->lags[0], share);
}

static bool resize(Envelope *envelope, int room) {
    float *larger = realloc(envelope->levels, (size_t)room * sizeof *larger);
    if (larger) envelope->levels = larger;
    return larger;
}

static void record_levels(Meter *meter) {
    if (meter->count == meter->room) {
        const int room = 2 * meter->room + 1024;
        meter->is_out_of_memory |= !resize(&meter->whole, room) || !resize(&meter->band, room);
        if (meter->is_out_of_memory) return;
        meter->room = room;
    }
    meter->whole.levels[meter->count] = (float)sqrt(meter->whole.lags[1]);
    meter->band.levels[meter->count++] = (float)sqrt(meter->band.lags[1]);
}

static void listen(const float (*pairs)[2], int count, void *user) {
    Meter *meter = user;
    for (int i = 0; i < count; i++) {
        /* An offset is a running mean. At first it is the plain mean, so that it is right at once.
         */
        const double share =
            greater(1.0 / (double)++meter->samples, 2 * PI * OFFSET_HERTZ / SOUND_RATE);
        double whole = 0, band = 0;
        for (int side = 0; side < 2; side++) {
            double sample = fabsf(pairs[i][side]) < LOUDEST_SAMPLE ? pairs[i][side] : 0;
            meter->offsets[side] = mix(meter->offsets[side], sample + TINY, share);
            sample -= meter->offsets[side];
            whole += square(sample) / 2;
            for (int k = 0; k < meter->filter_count; k++)
                sample = biquad_step(&meter->filters[k], side, sample + TINY);
            band += square(sample) / 2;
        }
        smooth(&meter->whole, whole);
        smooth(&meter->band, band);
        if (meter->samples % SAMPLES_A_LEVEL == 0) record_levels(meter);
    }
}

/* The value goes 1 - 1 / e of the way to the level in the attack's time if it is rising, and in the
 * release's if it is falling. The track goes on for ten releases after the sound, to die away. */
static marbler_status follow(Track **made, const Meter *meter, const TrackSource *source,
                             marbler_error *error) {
    const double full = fmax(fmax(full_level(meter->band.levels, meter->count), LEAST_FULL_LEVEL),
                             LEAST_BAND_SHARE * full_level(meter->whole.levels, meter->count));
    const int count = meter->count + (int)ceil(1 + 10 * source->release * LEVELS_A_SECOND);
    Track *track = calloc(1, track_size(count));
    if (!track) return NO_MEMORY(error);
    track->source = *source;
    track->count = count;
    const Vec3 range = vec3_subtract(source->to, source->from);
    double followed = 0;
    for (int i = 0; i < count; i++) {
        const double heard = i < meter->count ? fmin(meter->band.levels[i] / full, 1) : 0;
        const double lag = heard > followed ? source->attack : source->release;
        followed = mix(heard, followed, exp(-1 / (lag * LEVELS_A_SECOND + 1e-9)));
        track->keyframes[i] =
            (Keyframe){(double)i / LEVELS_A_SECOND, vec3_along(source->from, range, followed),
                       .ease = source->ease};
    }
    *made = track;
    return MARBLER_OK;
}

marbler_status track_from_sound(Track **track, const TrackSource *source, marbler_error *error) {
    Meter meter = {0};
    add_band_edge(&meter, HIGH_PASS, source->band[0]);
    add_band_edge(&meter, LOW_PASS, source->band[1]);
    marbler_status status = sound_decode(source->path.chars, INFINITY, listen, &meter, error);
    if (status == MARBLER_OK)
        status = meter.is_out_of_memory ? NO_MEMORY(error) : follow(track, &meter, source, error);
    free(meter.whole.levels);
    free(meter.band.levels);
    return status;
}
