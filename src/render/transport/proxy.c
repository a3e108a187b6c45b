/* Averages a marble into a proxy, by a grid of rays from the key light. */
#include "render/transport/scatter.h"

#include "base/tasks.h"
#include "render/camera/marble_view.h"

/* The means light the whole floor, which would flicker if a bright fold of cloud could slip between
 * their samples. So they take thousands of rays. Errors along each average out. */
static const StepBudget MEAN_BUDGET = {.steps = 64, .knots = 20};

/* The mean length of a chord, in radii, in glass of a usual index. */
#define MEAN_CHORD 1.75

/* Far enough for the key light's rays to be parallel, in radii. */
#define KEY_DISTANCE 100.0

enum { MOST_SIDE = 64 };

/* Over the marble's disc, each weighed by coverage. */
typedef struct {
    double area, transmittance[3], color[3];
} Totals;

static Totals sum_row(const Marble *marble, const MarbleLight *light, const MarbleCamera *eye,
                      int row, const Context *context) {
    const int side = (int)(2 * eye->radius);
    Span3 directions;
    for (int x = 0; x < side; x++) {
        const Vec3 ray = vec3_normalize(
            (Vec3){x + 0.5 - eye->radius, eye->radius - row - 0.5, -eye->focal_length});
        directions.x[x] = (float)ray.x;
        directions.y[x] = (float)ray.y;
        directions.z[x] = (float)ray.z;
    }
    MarbleHits hits;
    Contents contents;
    timer_start(context);
    RUN_KERNEL(context->isa, intersect_marble, &hits, eye, &directions, (PixelFilter){.width = 1},
               side);
    measure_contents(
        &contents,
        (MarbleSpan){
            marble, light, &hits, {.budget = MEAN_BUDGET}, &SKETCH_QUALITY, .context = context});

    Totals sums = {0};
    for (int x = 0; x < side; x++) {
        const Span3 *color = &contents.color, *left = &contents.transmittance;
        const double area = hits.coverage[x];
        sums.area += area;
        for (int c = 0; c < 3; c++) {
            sums.color[c] += area * (const float[]){color->x[x], color->y[x], color->z[x]}[c];
            sums.transmittance[c] += area * (const float[]){left->x[x], left->y[x], left->z[x]}[c];
        }
    }
    return sums;
}

Proxy proxy_of(const Marble *marble, const MarbleLight *light, const KeyLight *key,
               const Context *context) {
    /* A small marble among many casts little, and is averaged over fewer rays. */
    const int side =
        MAX_LANES * clamp_int(marble->detail.most_texels / 256, 1, MOST_SIDE / MAX_LANES);
    const MarbleCamera eye =
        marble_camera_framing(vec3_scale(key->direction, KEY_DISTANCE), side / 2.0);
    Totals rows[MOST_SIDE], all = {0};
    PARALLEL_IF(side == MOST_SIDE)
    for (int row = 0; row < side; row++) rows[row] = sum_row(marble, light, &eye, row, context);
    for (int row = 0; row < side; row++) {
        all.area += rows[row].area;
        for (int c = 0; c < 3; c++) {
            all.color[c] += rows[row].color[c];
            all.transmittance[c] += rows[row].transmittance[c];
        }
    }

    const Optics optics = marble->surface.optics;
    const double emission = marble->surface.classic.emission;
    Proxy proxy;
    for (int c = 0; c < 3; c++) {
        const double color = all.color[c] / all.area,
                     lit = light->brightness * (key->ambient.rgb[c] + key->direct.rgb[c]) / 2;
        proxy.color.rgb[c] = (float)(color * (1 + emission));
        proxy.radiance.rgb[c] = (float)(optics.refracts ? color : color * (emission + lit));
        proxy.transmittance.rgb[c] = (float)(optics.refracts * all.transmittance[c] / all.area *
                                             exp2(MEAN_CHORD * optics.log2_transmittance.rgb[c]));
    }
    return proxy;
}
