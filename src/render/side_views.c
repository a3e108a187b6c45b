#include "render/side_views.h"

#include "base/error.h"
#include "base/tasks.h"
#include "image/blur.h"
#include "light/radiance_map.h"
#include "render/sight.h"

/* These views are blurred or averaged, so they need few pixels and few steps. */
enum { MEASURE_SIDE = 32, MOST_PORTRAIT_SIDE = 224, MOST_STEPS = 24 };

/* The mean length of a chord, in radii, in glass of a usual index. */
#define MEAN_CHORD 1.75

static Shot view_from(const Shot *shot, Vec3 position, int side, double margin) {
    Shot view = *shot;
    view.lens = lens_framing(fmax(vec3_length(position), MIN_CAMERA_DISTANCE), side, margin);
    view.moment.camera = rotation_towards(position);
    view.spacing = (float)(1 / view.lens.ball_radius);
    view.sheet = NULL;
    view.cloud.steps = min_int(shot->cloud.steps, MOST_STEPS);
    view.cloud.per_step = 1 / (float)view.cloud.steps;
    view.spectrum = spectrum_of(shot->cloud.ior, 0);
    view.assets.scratches = (Map){0};
    view.glass_shows_backdrop = false;
    return view;
}

BallMeans measure_ball(const Shot *shot) {
    const Shot view =
        view_from(shot, vec3_scale(shot->lighting.key.direction, 100), MEASURE_SIDE, 0);
    Color color = {0};
    double area = 0, clear = 0;
    stopwatch_start(shot->stopwatches);
    for (int y = 0; y < MEASURE_SIDE; y++) {
        Hits hits;
        Volume volume;
        Span3 colors;
        trace(&hits, &volume, &view, centres_of(&view.lens, (Place){0, y, MEASURE_SIDE}),
              WHOLE_PIXEL);
        KERNEL_FOR(shot->isa, color_cloud)(&colors, &view.cloud, &volume, MEASURE_SIDE);
        for (int x = 0; x < MEASURE_SIDE; x++) {
            area += hits.coverage[x];
            clear += hits.coverage[x] * (1 - volume.planes[PLANE_V][x]);
            if (area > 0)
                color = color_mix(color, (Color){{colors.x[x], colors.y[x], colors.z[x]}},
                                  hits.coverage[x] / area);
        }
    }
    if (shot->cloud.style != STYLE_GLASS)
        return (BallMeans){.color = color_scale(color, 1 + shot->surface.emission)};
    BallMeans means = {.color = color};
    for (int c = 0; c < 3; c++)
        means.passing.rgb[c] =
            (float)(clear / area * exp2(MEAN_CHORD * shot->cloud.tint_bits.rgb[c]));
    return means;
}

/* A ray that misses is moved to the rim, so the ball's edge runs out to fill the picture. */
static void draw_row(Image *image, const Shot *view, int y) {
    stopwatch_start(view->stopwatches);
    for (int x = 0; x < image->width; x += SPAN) {
        const Place place = {x, y, min_int(SPAN, image->width - x)};
        Layer layer = {0};
        Hits hits;
        see_ball(&layer, &hits, view, centres_of(&view->lens, place), WHOLE_PIXEL);
        for (int i = 0; i < place.count; i++) {
            float *rgb = image->floats + image_index(image, x + i, y, 0);
            rgb[0] = layer.light.x[i];
            rgb[1] = layer.light.y[i];
            rgb[2] = layer.light.z[i];
        }
    }
}

marbler_status take_portrait(Portrait *portrait, const Shot *shot, marbler_error *error) {
    const Vec3 camera = vec3_scale(shot->moment.camera.z, shot->lens.distance);
    const int side = (int)clamp(0.7 * shot->lens.ball_radius, 24, MOST_PORTRAIT_SIDE);
    const Shot view = view_from(shot, (Vec3){camera.x, -2 - camera.y, camera.z}, side, 0.03 * side);
    Image image = {side, side, .channels = 3};
    TRY(image_make_floats(&image, error));
    PARALLEL
    for (int y = 0; y < side; y++) draw_row(&image, &view, y);
    *portrait = (Portrait){.lens = view.lens, .to_camera = rotation_inverse(view.moment.camera)};
    marbler_status status = image_blur(&image, 0.007 * side, 0.012 * side, error);
    if (status == MARBLER_OK)
        status = radiance_map_create(&portrait->map, &image, POLES_CLAMP, error);
    image_free(&image);
    return status;
}
