#pragma once

#include "render/film/bloom.h"
#include "render/shot.h"

/* Makes a shot's bloom. Its light is found here and again when it is painted, so that no whole
 * frame of it need be kept. Free the bloom even after a failure. */
marbler_status bloom_of_shot(Bloom *bloom, const Shot *shot, const marbler_scene *now,
                             marbler_error *error);
