/* Sound, from any file that ffmpeg reads. */
#pragma once

#include "scene/time/track.h"

enum { SOUND_RATE = 48000, MAX_SOUND_SECONDS = 7200 };

/* Takes pairs of samples, in order. */
typedef void SoundSink(const float (*pairs)[2], int count, void *user);

/* Decodes up to `seconds` of it, to a left and a right. With a `band`, in hertz, the pairs are all
 * of the sound and that band of it instead. */
marbler_status sound_decode(const char *path, double seconds, const double band[2], SoundSink *sink,
                            void *user, marbler_error *error);

marbler_status sound_length(double *seconds, const char *path, marbler_error *error);

/* Makes a track, to free(), that follows its loudness. */
marbler_status track_from_sound(Track **track, const TrackSource *source, marbler_error *error);
