/* Reads sound files, and the sound of videos, for soundtracks and for values that follow a sound.
 */
#pragma once

#include "scene/time/track.h"

enum { SOUND_RATE = 48000 }; /* samples a second, after decoding */

/* Takes the next `count` samples, each a pair of left and right. */
typedef void SoundSink(const float (*pairs)[2], int count, void *user);

/* Decodes a file to stereo, and stops after `seconds`, which may be INFINITY. Gaps and a late start
 * come as silence, so a sample's number tells its time. */
marbler_status sound_decode(const char *path, double seconds, SoundSink *sink, void *user,
                            marbler_error *error);

marbler_status sound_length(double *seconds, const char *path, marbler_error *error);

/* Makes a track, to free(), whose value follows the loudness of the sound at `source->path`. */
marbler_status track_from_sound(Track **track, const TrackSource *source, marbler_error *error);
