#include "models.h"

#include "harness.h"
#include "maps.h"

Model with_maps(Model model) {
    seed_random(1);
    model.height_map = wavy_map(256, 128, 1, 7, 1);
    model.displacement_map = wavy_map(150, 170, 3, 5, 0.8);
    save_png("height.png", model.height_map, 16);
    save_png("push.png", model.displacement_map, 16);
    return model;
}

const char *settings_of(const Model *model, const char *more) {
    return format(
        "maps.height=height.png maps.displacement=push.png film.size=%dx%d "
        "camera.position=%.9g,%.9g,%.9g camera.fov=%g volume.iterations=%d volume.depth=%g "
        "volume.smoothing=%g volume.displacement=%g volume.phase=%g %s",
        model->width, model->height, model->camera.x, model->camera.y, model->camera.z, model->fov,
        model->steps, model->depth, model->smoothing, model->displacement, model->scroll, more);
}
