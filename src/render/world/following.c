/* camera.follow: where the camera looks, so that it keeps up with a marble and does not shake.
 *
 * The marble's path is averaged over a window that is centred on the moment. So the camera does not
 * lag, and a frame needs no earlier frame. The samples lie at fixed times, and only their weights
 * slide, which makes the result smooth however the marble jumps. */
#include "render/world/motion.h"

#include "scene/model/timeline.h"

enum { SAMPLES_A_WINDOW = 48 };

Vec3 followed_centre(const CompactMarble *marble, double seconds) {
    const double window = marble->scene->world.camera_follow_smoothing,
                 loop = loop_seconds(marble->scene);
    if (window < 1e-6) return ball_at(marble, seconds).centre;
    /* A loop has a whole number of samples, so that its seam is as smooth as the rest. */
    const double usual = window / SAMPLES_A_WINDOW,
                 spacing = loop > usual ? loop / ceil(loop / usual) : usual,
                 first = ceil((seconds - window / 2) / spacing);
    Vec3 sum = {0, 0, 0};
    double total = 0;
    for (int i = 0; i <= 2 * SAMPLES_A_WINDOW; i++) {
        const double time = (first + i) * spacing, bell = 1 - square(2 * (time - seconds) / window),
                     weight = bell * bell * bell;
        if (weight <= 0) continue;
        sum = vec3_along(sum, ball_at(marble, loop > 0 ? loop * fract(time / loop) : time).centre,
                         weight);
        total += weight;
    }
    return total > 0 ? vec3_scale(sum, 1 / total) : ball_at(marble, seconds).centre;
}
