/* Checks of the kernels that march the cloud, ray by ray and by spokes, against the sums of the
 * reference model, and of those that spread the inner light through it. */
#include "inputs.h"

#include "render/accel/spokes/plan.h"
#include "render/accel/spokes/probes.h"
#include "render/camera/marble_view.h"
#include "render/interior/cloud/inner_light.h"
#include "render/interior/cloud/march.h"
#include "support/models.h"

#define EYE ((Vec3){1, 2, 2})

/* With so many steps, each is one point of the cloud. Fewer would be blended in glass. */
enum { STEPS = 75 };

/* Tables aim at the height map to 1e-4 of a radian, and its slope reaches 4. */
#define AIMING_ERROR 4e-4

static const Cone CONE = {.distance = 3, .slope = 0.35};
static const Grid GRID = {.spokes = 512, .rings = 101, .angles = 150, .slices = 12};

/* One cloud, as the reference model and as the product hold it. */
typedef struct {
    Model model;
    const Cloud *cloud;
    const CloudField *field;
    Lease *lease;
} Subject;

static Subject subject_with(const char *settings, Isa isa) {
    const Model model = with_maps((Model){.width = 64,
                                          .height = 64,
                                          .camera = {1, 2, 2},
                                          .fov = 45,
                                          .steps = STEPS,
                                          .depth = 0.6,
                                          .smoothing = 0.4,
                                          .displacement = 0.1,
                                          .scroll = 0.3});
    const World *world = world_with(settings_of(&model, settings), isa);
    const CloudVolume *volume = world->marbles->interior.cloud;
    return (Subject){model, &volume->cloud, &volume->field, world->leases};
}

/* V of a straight ray. */
static double plain_volume(const Model *model, Vec3 entry, Vec3 ray) {
    double sum = 0;
    for (int i = 0; i < model->steps; i++) {
        const double progress = (double)i / model->steps;
        sum += reference_fill(model, vector_of(vec3_along(entry, ray, model->depth * progress)),
                              1 - progress);
    }
    return sum / model->steps;
}

/* How far a point of a glass marble is in cloud. */
static double plain_fill(const Model *model, Vec3 point) {
    return reference_fill(model, vector_of(point), 1 - (1 - vec3_length(point)) / model->depth);
}

/* The opacity of the first chord through glass of index 1.5, in cloud of density 2. */
static double plain_opacity(const Model *model, Vec3 entry, Vec3 ray) {
    const Vec3 bent = plain_split(ray, entry, 1 / 1.5).refracted;
    const double step = -2 * vec3_dot(entry, bent) / model->steps;
    double depth = 0;
    for (int i = 0; i < model->steps; i++)
        depth += 2 * step * plain_fill(model, vec3_along(entry, bent, (i + 0.5) * step));
    return 1 - exp(-depth);
}

void check_march_cloud(Isa isa) {
    for (int is_glass = 0; is_glass < 2; is_glass++) {
        const Subject subject = subject_with(
            is_glass ? "surface.model=glass surface.roughness=0 volume.density=2" : "", isa);
        const MarbleHits hits = random_hits();
        const Rotation to_marble = random_rotation();
        CloudIntegral integral;
        RUN_KERNEL(isa, march_cloud, &integral, subject.cloud, subject.field, &to_marble, &hits);
        for (int i = 0; i < SAMPLES; i++) {
            const Vec3 entry = rotate(to_marble, span_at(&hits.point, i)),
                       ray = rotate(to_marble, span_at(&hits.direction, i));
            EXPECT(integral.opacity[0][i],
                   (is_glass ? plain_opacity : plain_volume)(&subject.model, entry, ray), 1e-4);
        }
    }
}

void check_color_cloud_integral(Isa isa) {
    const Subject subject = subject_with("volume.color_a=0.1,0.5,0.2 volume.color_b=3,0,1", isa);
    CloudIntegral integral;
    random_floats(integral.opacity[0], SPAN, 0, 1);
    RUN_KERNEL(isa, color_cloud_integral, &integral, subject.cloud, SAMPLES);
    for (int i = 0; i < SAMPLES; i++)
        EXPECT3(span_at(&integral.color, i),
                blend((Vec3){0.1, 0.5, 0.2}, (Vec3){3, 0, 1}, integral.opacity[0][i]), 1e-6);
}

/* Near the axis, the kernel estimates a cell's mean from eight points, and this check from eight
 * others. Further out it takes only three, which have no plain statement. */
void check_fill_layer(Isa isa) {
    enum { LAYER = 34 };
    const Subject subject = subject_with("surface.model=glass surface.roughness=0", isa);
    float fills[LIGHT_SIDE][LIGHT_SIDE];
    RUN_KERNEL(isa, fill_layer, *fills, subject.cloud, subject.field, LAYER);
    for (int y = 0; y < LIGHT_SIDE; y++) {
        for (int x = 0; x < LIGHT_SIDE; x++) {
            expect_same_everywhere(fills[y][x]);
            if (length_of((double)y - LIGHT_MIDDLE, LAYER - LIGHT_MIDDLE) > 0.55 * CELLS_A_RADIUS)
                continue;
            double mean = 0;
            for (int k = 0; k < 8; k++) {
                const Vec3 eighth = {k & 1, k >> 1 & 1, k >> 2},
                           cell = vec3_along((Vec3){x, y, LAYER}, eighth, 0.5);
                mean += plain_fill(&subject.model,
                                   vec3_scale(vec3_subtract(cell, grey(LIGHT_MIDDLE + 0.25)),
                                              1 / CELLS_A_RADIUS)) /
                        8;
            }
            EXPECT(fills[y][x], mean, 0.05);
        }
    }
}

static bool is_on_face(int cell) {
    for (int axis = 0; axis < 3; axis++, cell /= LIGHT_SIDE)
        if (cell % LIGHT_SIDE == 0 || cell % LIGHT_SIDE == LIGHT_SIDE - 1) return true;
    return false;
}

/* The levels solve the eikonal equation: the upwind gradient is as long as the absorption. */
void check_sweep_light(Isa isa) {
    enum { SOURCE = 20 * LAYER_CELLS + 30 * LIGHT_SIDE + 13 };
    static float levels[LIGHT_CELLS], absorption[LIGHT_CELLS];
    for (int i = 0; i < LIGHT_CELLS; i++) {
        levels[i] = i == SOURCE ? 1 : 0;
        absorption[i] = is_on_face(i) ? 2 : random_float(0.005, 0.015);
    }
    RUN_KERNEL(isa, sweep_light, levels, absorption);
    for (int i = 0; i < LIGHT_CELLS; i++) {
        if (i == SOURCE || is_on_face(i)) {
            EXPECT(levels[i], i == SOURCE, 0);
            continue;
        }
        double squares = 0;
        for (int stride = 1; stride < LIGHT_CELLS; stride *= LIGHT_SIDE)
            squares += square(fmax(fmaxf(levels[i - stride], levels[i + stride]) - levels[i], 0));
        EXPECT(sqrt(squares), absorption[i], 4e-4);
    }
}

/* ---- Spokes ---- */

/* A point of the plane of the spoke that is `turns` round the eye's axis. */
static Vec3 on_spoke(PlanePoint point, double turns) {
    return rotate(rotation_towards(EYE), (Vec3){point.radial * cos(2 * PI * turns),
                                                point.radial * sin(2 * PI * turns), point.axial});
}

static double volume_on_spoke(const Model *model, double ring, double turns) {
    const RingRay ray = ring_ray(CONE, ring);
    return plain_volume(model, on_spoke(ray.entry, turns), on_spoke(ray.direction, turns));
}

static void random_shares(double shares[MAX_LANES]) {
    for (int i = 0; i < MAX_LANES; i++) shares[i] = random_float(0, 1);
}

void check_plan_steps(Isa isa) {
    enum { RINGS = 11 };
    const Subject subject = subject_with("", isa);
    double rings[MAX_LANES];
    random_shares(rings);
    const RingRays rays = ring_rays(CONE, rings);
    PlannedStep steps[RINGS][STEPS];
    RUN_KERNEL(isa, plan_steps, *steps, subject.cloud, &rays, RINGS);
    for (int ring = 0; ring < RINGS; ring++) {
        const RingRay ray = ring_ray(CONE, rings[ring]);
        for (int i = 0; i < STEPS; i++) {
            const double gone = subject.model.depth * i / STEPS;
            EXPECT(steps[ring][i].radial, ray.entry.radial + gone * ray.direction.radial, 5e-7);
            EXPECT(steps[ring][i].axial, ray.entry.axial + gone * ray.direction.axial, 5e-7);
            EXPECT(steps[ring][i].cutoff, 1 - (double)i / STEPS, 5e-7);
        }
    }
}

static double read_tap(const TableEntry *table, const Tap *tap, int spoke) {
    double sum = 0;
    for (int side = 0; side < 2; side++) {
        const TableEntry *pair = table + tap->words[side] / MAX_LANES;
        for (int k = 0; k < 2; k++)
            sum += pair[k].spokes[spoke] * (tap->weights[side][k] / 65536.0);
    }
    return sum;
}

/* The mean square error of the heights that a plan's steps read from a table. */
static double error_of_steps(const TableEntry *table, const SpokePlan *plan, const Model *model,
                             const double turns[MAX_LANES]) {
    double sum = 0;
    int count = 0;
    for (int i = 0; i < (plan->grid.rings + 1) * STEPS; i += 7, count++) {
        const int spoke = i % MAX_LANES;
        const Vec3 point =
            on_spoke((PlanePoint){plan->steps[i].radial, plan->steps[i].axial}, turns[spoke]);
        sum += square(read_tap(table, &plan->taps[i], spoke) * plan->height_unit -
                      reference_height(model, vector_of(point)));
    }
    return sum / count;
}

/* The samples are the heights at the entries. Sharpening them halves the square error between
 * entries. */
void check_tabulate_fan(Isa isa) {
    const Subject subject = subject_with("", isa);
    const Grid coarse = {.spokes = 96, .rings = 101, .angles = 32, .slices = 4};
    const SpokePlan *plan =
        acquire_plan(subject.lease, coarse, subject.cloud, CONE, subject.field->height->unit);
    double turns[MAX_LANES];
    random_shares(turns);
    const Fan fan = fan_of(turns);
    const Rotation axes = rotation_towards(EYE);
    TableEntry *table = calloc((size_t)plan->entry_count + 1, sizeof *table),
               *samples = calloc((size_t)plan->entry_count + 1, sizeof *samples);
    RUN_KERNEL(isa, tabulate_fan, table, samples, plan, subject.field, &axes, &fan);
    for (const Column *column = plan->columns; column < plan->columns + plan->column_count;
         column++) {
        for (int slice = 0; slice < column->slices; slice++) {
            const double inset = column->first_inset + (double)slice * column->inset_step,
                         radius = subject.model.displacement * (1 / inset - 1);
            for (int k = 0; k < MAX_LANES; k++) {
                const Vec3 point = on_spoke(
                    (PlanePoint){radius * column->radial, radius * column->axial}, turns[k]);
                expect_same_everywhere(table[column->first_entry + slice].spokes[k]);
                EXPECT(samples[column->first_entry + slice].spokes[k] * (double)plan->height_unit,
                       reference_height(&subject.model, vector_of(point)), AIMING_ERROR);
            }
        }
    }
    EXPECT(error_of_steps(table, plan, &subject.model, turns), 0,
           error_of_steps(samples, plan, &subject.model, turns) / 2);
    free(table);
    free(samples);
}

/* This runs march_fans for every fan. */
static const PolarImage *polar_image_of(const Subject *subject) {
    return acquire_polar_image(subject->lease, subject->cloud, subject->field, CONE,
                               rotation_towards(EYE), GRID);
}

static double polar_value(const PolarImage *image, int ring, int spoke) {
    return image->words[ring * image->plan->row_words + spoke % GRID.spokes] / 65535.0;
}

/* The tolerance is the error of interpolating in GRID. */
void check_march_fans(Isa isa) {
    const Subject subject = subject_with("", isa);
    const PolarImage *image = polar_image_of(&subject);
    for (int ring = 0; ring <= GRID.rings; ring++) {
        for (int spoke = ring % 37; spoke < GRID.spokes; spoke += 37) {
            double plain[3];
            for (int k = 0; k < 3; k++)
                plain[k] = volume_on_spoke(&subject.model, cone_ring(CONE, 1) * ring / GRID.rings,
                                           (spoke + k - 1.0) / GRID.spokes - 0.5);
            EXPECT(polar_value(image, ring, spoke),
                   plain[1] + SHARPENING * (2 * plain[1] - plain[0] - plain[2]), 1e-3);
        }
    }
}

/* The spokes wrap round, in texels of one word and of four, and a sharpened word stays in range. */
void check_finish_polar_map(Isa isa) {
    enum { SPOKES = 32, RINGS = 2, ROW = 4 * SPOKES + 2 * MAX_LANES };
    for (int texel = 1; texel <= 4; texel += 3) {
        const int length = SPOKES * texel;
        const SpokePlan plan = {{.spokes = SPOKES, .rings = RINGS},
                                .texel_words = texel,
                                .row_words = length + 2 * MAX_LANES};
        uint16_t before[(RINGS + 2) * ROW], after[(RINGS + 2) * ROW];
        for (size_t i = 0; i < LENGTH_OF(before); i++)
            after[i] = before[i] = (uint16_t)random_float(0, UINT16_MAX);
        RUN_KERNEL(isa, finish_polar_map, after, &plan);
        for (int ring = 0; ring <= RINGS + 1; ring++) {
            const uint16_t *row = before + (ptrdiff_t)min_int(ring, RINGS) * plan.row_words;
            for (int i = 0; i < length + texel; i++) {
                const double own = row[i % length], bend = 2 * own - row[(i + texel) % length] -
                                                           row[(i + length - texel) % length];
                EXPECT(after[ring * plan.row_words + i],
                       clamp(own + SHARPENING * bend, 0, UINT16_MAX), 2);
            }
        }
    }
}

/* A hit reads the image bilinearly, at its own ring and spoke. */
void check_read_polar_image(Isa isa) {
    const Subject subject = subject_with("", isa);
    const MarbleCamera eye = marble_camera_framing(EYE, 500);
    Span3 directions;
    for (int i = 0; i < SPAN; i++) {
        const double slope = random_float(0, CONE.slope);
        span_set(&directions, i, vec3_normalize((Vec3){slope * cos(i), slope * sin(i), -1}));
    }
    MarbleHits hits;
    RUN_KERNEL(isa, intersect_marble, &hits, &eye, &directions, (PixelFilter){.width = 1}, SAMPLES);
    CloudIntegral integral;
    const PolarImage *image = polar_image_of(&subject);
    RUN_KERNEL(isa, read_polar_image, &integral, image, &eye.axes, &hits);
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 ray = span_at(&directions, i);
        const double ring = GRID.rings *
                            cone_ring(CONE, hypot(ray.x, ray.y) / -ray.z / CONE.slope) /
                            cone_ring(CONE, 1),
                     spoke = GRID.spokes * (atan2(ray.y, ray.x) / (2 * PI) + 0.5);
        double rows[2];
        for (int k = 0; k < 2; k++)
            rows[k] = mix(polar_value(image, (int)ring + k, (int)spoke),
                          polar_value(image, (int)ring + k, (int)spoke + 1), fract(spoke));
        EXPECT(integral.opacity[0][i], mix(rows[0], rows[1], fract(ring)), 1e-4);
    }
}

void check_march_probes(Isa isa) {
    const Subject subject = subject_with("", isa);
    static GridRecipe recipe;
    static Probes probes = {.recipe = &recipe};
    recipe.field = *subject.field;
    probes.cloud = *subject.cloud;
    probes.axes = rotation_towards(EYE);
    double rings[MAX_LANES], turns[MAX_LANES];
    random_shares(rings);
    random_shares(turns);
    const RingRays rays = ring_rays(CONE, rings);
    const Fan fan = fan_of(turns);
    const Coarseness fine_tables[] = {
        {.angle_step = 0}, {.angle_step = 1e-3F}, {.inset_step = 1e-3F}};
    for (size_t k = 0; k < LENGTH_OF(fine_tables); k++) {
        ProbePlanes marched;
        RUN_KERNEL(isa, march_probes, &marched, &probes, &rays, &fan, fine_tables[k]);
        for (int i = 0; i < MAX_LANES; i++)
            EXPECT(marched.planes[PLANE_V][i], volume_on_spoke(&subject.model, rings[i], turns[i]),
                   AIMING_ERROR);
    }
}

/* A red cloud leaves the most room for the light behind it in green and blue. */
static void check_light_behind_probes(Isa isa) {
    const Subject subject = subject_with("surface.model=glass", isa);
    static const GridRecipe RECIPE = {.gain = 1, .behind = 1.5, .tonemap = TONEMAP_NONE};
    static Probes probes = {.recipe = &RECIPE};
    probes.cloud = *subject.cloud;
    ProbePlanes marched = {0};
    for (int i = 0; i < MAX_LANES; i++) {
        marched.planes[PLANE_V][i] = random_float(0, 1);
        marched.planes[PLANE_COLOR][i] = random_float(0, 1) / probes.cloud.scale;
    }
    ProbeResult seen;
    RUN_KERNEL(isa, display_probes, &seen, &probes, &marched);
    for (int i = 0; i < MAX_LANES; i++) {
        const double behind = fmin(RECIPE.behind * (1 - marched.planes[PLANE_V][i]), 1);
        for (int c = 0; c < 3; c++) {
            const double own = marched.planes[PLANE_COLOR + c][i] * probes.cloud.scale;
            EXPECT(seen.values[3 + c][i],
                   (reference_srgb(own + behind * (1 - own)) - reference_srgb(own)) / sqrt(3),
                   1e-3);
        }
    }
}

/* Each of three colours has a third of the square error. With a gain of 0, the other values
 * share that of V. */
void check_display_probes(Isa isa) {
    const Subject subject = subject_with(
        "volume.color_a=black volume.color_b=white volume.multiplier_a=1 volume.multiplier_b=1",
        isa);
    static GridRecipe recipe = {.veil = 0.1, .tonemap = TONEMAP_NONE};
    static Probes probes = {.recipe = &recipe};
    probes.cloud = *subject.cloud;
    ProbePlanes marched = {0};
    for (int i = 0; i < MAX_LANES; i++) marched.planes[PLANE_V][i] = random_float(0, 1);
    for (int is_data = 0; is_data < 2; is_data++) {
        recipe.gain = is_data ? 0 : 0.7;
        ProbeResult seen;
        RUN_KERNEL(isa, display_probes, &seen, &probes, &marched);
        for (int i = 0; i < MAX_LANES; i++) {
            const double v = marched.planes[PLANE_V][i];
            for (int c = 0; c < 3; c++)
                EXPECT(seen.values[c][i], reference_srgb(recipe.veil + recipe.gain * v) / sqrt(3),
                       5e-4);
            for (int c = 3; c < PROBE_VALUES; c++)
                EXPECT(seen.values[c][i], is_data ? v / sqrt(3) : 0, 1e-6);
        }
    }
    check_light_behind_probes(isa);
}
