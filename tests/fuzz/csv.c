#include "fuzz.h"

#include "scene/model/scene.h"
#include "scene/tables/csv.h"

FUZZ_TEXT(text) {
    const TrackSource source = {
        .column = {"2"}, .ease = EASE_SPRING, .is_mapped = true, .to = {1, 1, 1}};
    Track *track = NULL;
    marbler_error error;
    if (track_from_csv(&track, &source, text, scene_param(PARAM_volume_depth), 30, &(Warnings){0},
                       &error))
        return;
    track_finish(track);
    REQUIRE(isfinite(track_value(track, 0.5, (Loop){0}).x) &&
            isfinite(track_area(track, 1.9, (Loop){.seconds = 2})));
    free(track);
}
