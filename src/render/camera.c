#include "render/camera.h"

Lens lens_of(const marbler_scene *scene) {
    const double distance = vec3_length(scene->camera_position);
    const double focal_length = scene->film_size.height / (2 * tan(radians(scene->camera_fov) / 2));
    return (Lens){.width = scene->film_size.width,
                  .height = scene->film_size.height,
                  .distance = distance,
                  .focal_length = focal_length,
                  .ball_radius = focal_length / sqrt(square(distance) - 1)};
}

Motion motion_of(const marbler_scene *scene) {
    return (Motion){.start = scene->camera_position,
                    .orbit = radians(scene->camera_orbit) / scene->animation_fps,
                    .phase = scene->volume_phase,
                    .speed = scene->volume_speed / scene->animation_fps};
}

Moment moment_of(Vec3 position, double scroll) {
    const Vec3 back = vec3_normalize(position), level = vec3_cross((Vec3){0, 1, 0}, back);
    /* Straight over a pole, the camera is turned as if it had come up from +Z. */
    const Vec3 right = vec3_length(level) > 1e-12 ? vec3_normalize(level) : (Vec3){1, 0, 0};
    return (Moment){right, vec3_cross(back, right), back, (float)fract(scroll)};
}

/* The axes turn, not the position, so that a camera over a pole orbits too. */
Moment moment_at_frame(const Motion *motion, int frame) {
    Moment moment = moment_of(motion->start, motion->phase + motion->speed * frame);
    const double angle = motion->orbit * frame;
    moment.right = vec3_turn_about_y(moment.right, angle);
    moment.up = vec3_turn_about_y(moment.up, angle);
    moment.back = vec3_turn_about_y(moment.back, angle);
    return moment;
}

double lens_incidence(const Lens *lens, double radius) {
    return asin(fmin(lens->distance * radius / hypot(radius, lens->focal_length), 1));
}
