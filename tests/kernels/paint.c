/* Checks of the kernels that carry light to the paint in a marble, against single rays that are
 * refracted by Snell's law. The marble is tinted glass round a ball of thin paint. */
#include "inputs.h"

#include "image/color_map.h"
#include "render/transport/bake/paint_solver.h"
#include "render/transport/paint_queue.h"
#include "support/harness.h"

#define IOR 1.5
#define OPACITY 0.75
#define CORE ((Ball){{0, 0, 0}, 0.4})
#define PAINT ((Vec3){1, 0.5, 0.25})

static const Marble *painted_marble(Isa isa) {
    return world_with("surface.model=glass surface.roughness=0 surface.ior=1.5 volume.density=0 "
                      "surface.tint=1,0.5,0.7 core.radius=0.4 core.height=0.4 core.stripes=1 "
                      "core.cover=1 core.opacity=0.75 core.colors=[[1,0.5,0.25]]",
                      isa)
        ->marbles;
}

static Vec3 tint_over(const Marble *marble, double length) {
    const Vec3 power = vec3_scale(vec3_of_color(marble->surface.optics.log2_transmittance), length);
    return (Vec3){exp2(power.x), exp2(power.y), exp2(power.z)};
}

/* A ray from a lamp towards +Z, once it has entered the glass. */
typedef struct {
    Vec3 entry, direction;
    double half_length, transmittance;
} InnerRay;

static InnerRay ray_entering(double x, double y) {
    const Vec3 entry = {x, y, sqrt(1 - x * x - y * y)};
    const PlainSplit split = plain_split((Vec3){0, 0, -1}, entry, 1 / IOR);
    return (InnerRay){entry, split.refracted, -vec3_dot(entry, split.refracted),
                      1 - split.reflectance};
}

/* Places are measured from the middle of the ray's chord. */
static Vec3 point_at(InnerRay ray, double place) {
    return vec3_along(ray.entry, ray.direction, ray.half_length + place);
}

/* The cross-section of a thin beam, over what it was outside. */
static double beam_area(double x, double y, double place) {
    const double step = 1e-6;
    const InnerRay ray = ray_entering(x, y);
    const Vec3 point = point_at(ray, place),
               across = vec3_subtract(point_at(ray_entering(x + step, y), place), point),
               up = vec3_subtract(point_at(ray_entering(x, y + step), place), point);
    return fabs(vec3_dot(vec3_cross(across, up), ray.direction)) / square(step);
}

enum { SIDE = 32 };

static PaintLamp empty_lamp(Rotation to_lamp) {
    PaintLamp lamp = {to_lamp, {{0.9F, 0.6F, 0.3F}}, .width = 0.9F, .depth = 0.7F};
    ASSERT_OK(voxels_create(&lamp.cells, SIDE, SIDE, SIDE, COLOR_WORDS, &last_error));
    lamp.cells.unit = 16.0F / UINT16_MAX;
    return lamp;
}

/* What the core leaves of a ray at a place. It is NAN within a cell or so of a shadow's edge, which
 * the kernel softens. */
static double past_core(InnerRay ray, double place) {
    const double nearest = vec3_length(point_at(ray, 0));
    if (fabs(nearest - CORE.radius) < 0.06) return NAN;
    if (nearest > CORE.radius) return 1;
    const double half = sqrt(square(CORE.radius) - square(nearest));
    return fabs(fabs(place) - half) < 0.05 ? NAN
                                           : pow(1 - OPACITY, (place > -half) + (place > half));
}

void check_fill_lamp_row(Isa isa) {
    enum { ROW = 19 };
    const Marble *marble = painted_marble(isa);
    PaintLamp lamp = empty_lamp(random_rotation());
    Span3 shares;
    random_span(&shares, 0.5, 1);
    RUN_KERNEL(isa, fill_lamp_row, &lamp, marble, ROW, &shares);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int column = i % SIDE, layer = i / SIDE;
        const uint16_t *cell =
            lamp.cells.words + (ptrdiff_t)((layer * SIDE + ROW) * SIDE + column) * COLOR_WORDS;
        for (int c = 0; c < 3; c++) expect_same_everywhere(cell[c]);
        const double x = lamp.width * voxel_centre(column, SIDE),
                     y = lamp.width * voxel_centre(ROW, SIDE),
                     place = -lamp.depth * voxel_centre(layer, SIDE);
        const InnerRay ray = ray_entering(x, y);
        const double gain = 1 / (square(IOR) * beam_area(x, y, place)),
                     passed = past_core(ray, place);
        if (isnan(passed) || gain > 6) continue; /* the kernel's limit at a focus */
        EXPECT3(vec3_scale((Vec3){cell[0], cell[1], cell[2]}, lamp.cells.unit),
                vec3_scale(
                    product(span_at(&shares, column), tint_over(marble, ray.half_length + place)),
                    ray.transmittance * gain * passed),
                1e-3);
    }
    voxels_free(&lamp.cells);
}

/* The way back along the lamp's ray that passes through a point, found by bisection. */
static Vec3 way_to_lamp(Vec3 point) {
    const double off_axis = hypot(point.x, point.y);
    double low = 0, high = 0.95;
    InnerRay ray;
    do {
        const double middle = (low + high) / 2;
        ray = ray_entering(point.x * middle / off_axis, point.y * middle / off_axis);
        const Vec3 level =
            vec3_along(ray.entry, ray.direction, (point.z - ray.entry.z) / ray.direction.z);
        *(hypot(level.x, level.y) < off_axis ? &low : &high) = middle;
    } while (high - low > 1e-9);
    return vec3_scale(ray.direction, -1);
}

static Vec3 vec3_of_rgb(Rgb rgb) { return (Vec3){rgb[0], rgb[1], rgb[2]}; }

static PaintLamp unshadowed_lamp(void) {
    PaintLamp lamp = empty_lamp(NO_ROTATION);
    memset(lamp.cells.words, 0xff, sizeof(uint16_t[SIDE][SIDE][SIDE][COLOR_WORDS]));
    lamp.cells.unit = 1.0F / UINT16_MAX;
    return lamp;
}

/* The volume is read 0.8 of a cell off the lit side. From there the light converges towards the
 * lamp's axis, by the inverse square of the distance. */
static Vec3 unshadowed_light(const PaintLamp *lamp, Vec3 point, Vec3 normal) {
    const Vec3 way = way_to_lamp(point);
    const double cosine = fmax(vec3_dot(normal, way), 0),
                 read_off = 0.8 * 2 * lamp->width / IOR / SIDE * cosine,
                 to_axis = hypot(point.x, point.y) / hypot(way.x, way.y);
    return vec3_scale(vec3_of_color(lamp->color), cosine * square(1 + read_off / to_axis));
}

/* One side of a hit on the core. The grid of the core's inside follows that of its outside. */
static void expect_side(const LitLineHit *lit, int side, Vec3 point, bool is_inside,
                        const LineSetup *setup) {
    const LineHit *hit = &lit->hit;
    const int cells = setup->grid_side, cell = hit->cells[side];
    const ShapeBounds bounds = setup->marble->interior.shapes->bounds;
    const Vec3 share = {point.x / bounds.radius, point.y / bounds.height, point.z / bounds.radius};
    const int x = cell % cells, y = cell / cells % cells,
              z = cell / cells / cells - is_inside * cells;
    EXPECT3(vec3_add((Vec3){x, y, z}, (Vec3){hit->blend[0], hit->blend[1], hit->blend[2]}),
            vec3_scale(vec3_add(share, grey(1)), (cells - 1) / 2.0), 2e-3);

    const Vec3 light = unshadowed_light(setup->lamps, point,
                                        vec3_scale(point, (is_inside ? -1 : 1) / CORE.radius));
    EXPECT3(vec3_of_rgb(lit->lamps[side]), vec3_scale(light, 2), 0.01);
    EXPECT3(vec3_of_rgb(lit->gridded_lamps[side]), light, 0.005);
}

/* Every other line meets the core. There are two like lamps with no shadows, and one is gridded. */
void check_trace_lines(Isa isa) {
    const Marble *marble = painted_marble(isa);
    PaintLamp lamp = unshadowed_lamp();
    const LineSetup setup = {marble, (PaintLamp[]){lamp, lamp}, (bool[]){false, true},
                             .lamp_count = 2, .grid_side = 8};
    const Rotation axes = random_rotation();
    Line lines[MAX_LANES];
    for (int i = 0; i < MAX_LANES; i++) {
        const double out = i % 2 ? random_float(0, 0.35) : random_float(0.45, 0.9);
        lines[i] = (Line){.nearest = float3_of(rotate(axes, (Vec3){out * cos(i), out * sin(i), 0})),
                          .direction = float3_of(axes.z),
                          .area = random_float(1, 2)};
    }
    LitLineHit hits[MAX_LANES * MOST_HITS];
    RUN_KERNEL(isa, trace_lines, lines, hits, 1e-3F, &setup);

    const LitLineHit *lit = hits;
    for (int i = 0; i < MAX_LANES; i++) {
        const Vec3 nearest = vec3_of(lines[i].nearest);
        const double half = sqrt(1 - vec3_dot(nearest, nearest));
        const Vec3 end = vec3_along(nearest, axes.z, half);
        EXPECT(lines[i].reflectance, plain_split(axes.z, vec3_scale(end, -1), IOR).reflectance,
               1e-4);
        EXPECT(lines[i].hit_count, i % 2 * 2, 0);
        double before = -half;
        for (int k = 0; k < i % 2 * 2; k++, lit++) {
            const LineHit *hit = &lit->hit;
            const double place =
                (2 * k - 1) * sqrt(square(CORE.radius) - vec3_dot(nearest, nearest));
            EXPECT3(vec3_of_rgb(hit->albedo), vec3_scale(PAINT, OPACITY), 1e-3);
            EXPECT3(vec3_of_rgb(hit->transmittance), grey(1 - OPACITY), 1e-3);
            EXPECT3(vec3_of_rgb(hit->clear), tint_over(marble, place - before), 0.02);
            EXPECT(hit->weight, lines[i].area, 1e-3);
            for (int side = 0; side < 2; side++)
                expect_side(lit, side, vec3_along(nearest, axes.z, place), side != k, &setup);
            before = place;
        }
        /* The kernel's last step ends 1/12 of a radius short, over which the tint takes 3%. */
        EXPECT3(vec3_of_rgb(lines[i].clear), tint_over(marble, half - before), 0.03);
    }
    voxels_free(&lamp.cells);
}

/* Rays that have come in from outside, turned round, must leave the way they came. */
void check_aim_line_ends(Isa isa) {
    const Marble marble = {.to_marble = random_rotation(), .surface.optics.ior = (float)IOR};
    const MarbleHits hits = random_hits();
    Rays rays = {.count = SAMPLES};
    for (int i = 0; i < SPAN; i++) {
        const Vec3 point = span_at(&hits.point, i),
                   inwards = plain_split(span_at(&hits.direction, i), point, 1 / IOR).refracted;
        span_set(&rays.origin, i, rotate(marble.to_marble, point));
        span_set(&rays.direction, i, rotate(marble.to_marble, vec3_scale(inwards, -1)));
    }
    RUN_KERNEL(isa, aim_line_ends, &rays, &marble);
    for (int i = 0; i < SAMPLES; i++) {
        EXPECT3(span_at(&rays.origin, i), span_at(&hits.point, i), 5e-7);
        EXPECT3(span_at(&rays.direction, i), vec3_scale(span_at(&hits.direction, i), -1), 1e-5);
    }
}

/* Glowing, translucent paint with a sheen, under one lamp. Each point has a sum of its own. */
void check_shade_paint(Isa isa) {
    /* The first of each member's floats in a PaintPoint. */
    enum { POINT = 0, NORMAL = 3, RAY = 6, ALBEDO = 12, WEIGHT = 15, GLOW_GLOSS_SUM = 18 };
    const Marble marble = {.surface.optics.ior = (float)IOR,
                           .paint = {.sheen = 0.1F, .translucency = 0.5F}};
    PaintLamp lamp = unshadowed_lamp();
    const MarbleLight light = {.paint = {.lamps = &lamp, .lamp_count = 1}};
    ExactSum sums[SAMPLES] = {0};
    PaintQueue queue = {.count = SAMPLES, .marble = &marble, .light = &light, .sums = sums};
    Vec3 wanted[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 point = vec3_scale(random_direction(), CORE.radius), normal = random_direction(),
                   ray = vec3_scale(normal, -1), weight = {0.5, 1, random_float(0, 1)};
        const float glow = random_float(0, 1), gloss = random_float(0, 1);
        const struct {
            int first;
            Vec3 value;
        } members[] = {{POINT, point},  {NORMAL, normal}, {RAY, ray},
                       {ALBEDO, PAINT}, {WEIGHT, weight}, {GLOW_GLOSS_SUM, {glow, gloss, i}}};
        for (size_t m = 0; m < LENGTH_OF(members); m++) {
            queue.floats[members[m].first][i] = (float)members[m].value.x;
            queue.floats[members[m].first + 1][i] = (float)members[m].value.y;
            queue.floats[members[m].first + 2][i] = (float)members[m].value.z;
        }
        const Vec3 front = unshadowed_light(&lamp, point, normal),
                   irradiance = blend(front, unshadowed_light(&lamp, point, ray), 0.25),
                   halfway = vec3_normalize(vec3_subtract(way_to_lamp(point), ray));
        const double sheen = 0.1 * gloss * 5 * pow(vec3_dot(normal, halfway), 32);
        wanted[i] = product(
            weight, vec3_along(product(PAINT, vec3_add(irradiance, grey(glow))), front, sheen));
    }
    RUN_KERNEL(isa, shade_paint, &queue);
    EXPECT(queue.count, 0, 0);
    for (int i = 0; i < SAMPLES; i++)
        EXPECT3(((Vec3){sums[i][0], sums[i][1], sums[i][2]}), wanted[i], 0.01);
    voxels_free(&lamp.cells);
}
