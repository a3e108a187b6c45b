#include "render/side_views.h"

#include "base/error.h"
#include "base/tasks.h"
#include "image/blur.h"
#include "light/radiance_map.h"
#include "render/march/colors.h"
#include "render/sight.h"

/* The portrait is blurred, so it needs few pixels and few steps. The means light the whole floor,
 * which would flicker if a bright fold of cloud could slip between their samples. */
enum {
    MOST_PORTRAIT_SIDE = 224,
    MOST_PORTRAIT_STEPS = 24,
    MEASURE_SIDE = 64,
    MOST_MEASURE_STEPS = 256
};

/* The mean length of a chord, in radii, in glass of a usual index. */
#define MEAN_CHORD 1.75

static Shot view_from(const Shot *shot, Vec3 position, int side, double margin, int most_steps) {
    Shot view = *shot;
    view.lens = lens_framing(fmax(vec3_length(position), MIN_CAMERA_DISTANCE), side, margin);
    view.moment.camera = rotation_towards(position);
    view.spacing = (float)(1 / view.lens.ball_radius);
    view.sheet = NULL;
    view.cloud.steps = min_int(shot->cloud.steps, most_steps);
    view.cloud.per_step = 1 / (float)view.cloud.steps;
    view.spectrum = spectrum_of(shot->cloud.ior, 0);
    view.assets.scratches = (Map){0};
    view.glass_shows_backdrop = false;
    return view;
}

/* Sums over the ball's disc, each weighed by coverage. */
typedef struct {
    double area, clear, rgb[3];
} Sums;

static Sums measure_row(const Shot *view, int y) {
    Hits hits;
    Volume volume;
    Span3 colors;
    stopwatch_start(view->stopwatches);
    trace(&hits, &volume, view, centres_of(&view->lens, (Place){0, y, MEASURE_SIDE}), WHOLE_PIXEL);
    KERNEL_FOR(view->isa, color_cloud)(&colors, &view->cloud, &volume, MEASURE_SIDE);
    Sums sums = {0};
    for (int x = 0; x < MEASURE_SIDE; x++) {
        const double area = hits.coverage[x], rgb[] = {colors.x[x], colors.y[x], colors.z[x]};
        sums.area += area;
        sums.clear += area * (1 - volume.planes[PLANE_V][x]);
        for (int c = 0; c < 3; c++) sums.rgb[c] += area * rgb[c];
    }
    return sums;
}

BallMeans measure_ball(const Shot *shot) {
    const Shot view = view_from(shot, vec3_scale(shot->lighting.key.direction, 100), MEASURE_SIDE,
                                0, MOST_MEASURE_STEPS);
    Sums rows[MEASURE_SIDE], all = {0};
    PARALLEL
    for (int y = 0; y < MEASURE_SIDE; y++) rows[y] = measure_row(&view, y);
    for (int y = 0; y < MEASURE_SIDE; y++) {
        all.area += rows[y].area;
        all.clear += rows[y].clear;
        for (int c = 0; c < 3; c++) all.rgb[c] += rows[y].rgb[c];
    }
    const bool is_glass = shot->cloud.style == STYLE_GLASS;
    BallMeans means = {0};
    for (int c = 0; c < 3; c++) {
        means.color.rgb[c] =
            (float)(all.rgb[c] / all.area * (is_glass ? 1 : 1 + shot->surface.emission));
        if (is_glass)
            means.passing.rgb[c] =
                (float)(all.clear / all.area * exp2(MEAN_CHORD * shot->cloud.tint_bits.rgb[c]));
    }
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
    const Shot view = view_from(shot, (Vec3){camera.x, -2 - camera.y, camera.z}, side, 0.03 * side,
                                MOST_PORTRAIT_STEPS);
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
