/* Sweeps light along the lines. See paint_solver.h. */
#include "render/transport/bake/paint_solver.h"

#include "base/memory.h"
#include "render/transport/bake/beams.h"
#include "render/transport/bake/lamp_volumes.h"

/* How wide a ray from a line's end is: by its cone, and by a fan that blurs the horizon. */
#define RAY_FOOTPRINT 0.4F
#define RAY_SPREAD 0.2F

/* Reflection keeps a line's distance from the centre, so lines are put in rings by that distance.
 * The light that one is given by reflection is taken to be the mean of what arrives in its ring. */
enum { RINGS = 16 };

enum { SWEEPS_A_RUN = 4 };

struct PaintSolver {
    Line *lines;
    LineHit *hits;
    int line_count, hit_count, hit_room;

    int side, cell_count;
    float *weights;             /* of the hits in each cell */
    Rgb *lamps, *gridded_lamps; /* the lamps' irradiance: of all, and of those with no volume */
    Rgb *swept;                 /* all other irradiance */
    Rgb *total;                 /* their sum, as each side sends it out */
    bool has_run;
};

static void drop_gridded_volumes(PaintLight *light, const bool *are_gridded) {
    int kept = 0;
    for (int i = 0; i < light->lamp_count; i++) {
        if (are_gridded[i]) {
            voxels_free(&light->lamps[i].cells);
        } else {
            light->lamps[kept++] = light->lamps[i];
        }
    }
    light->lamp_count = kept;
}

void paint_light_free(PaintLight *light) {
    for (int i = 0; i < light->lamp_count; i++) voxels_free(&light->lamps[i].cells);
    free(light->lamps);
    voxels_free(&light->grids);
}

/* ---- The grids ---- */

static inline Rgb read_cells(const Rgb *grid, int side, const LineHit *hit, int face) {
    const Rgb *cell = grid + hit->cells[face];
    Rgb layers[2];
    for (int z = 0; z < 2; z++, cell += (ptrdiff_t)side * side) {
        const Rgb low = cell[0] + (cell[1] - cell[0]) * hit->blend[0],
                  high = cell[side] + (cell[side + 1] - cell[side]) * hit->blend[0];
        layers[z] = low + (high - low) * hit->blend[1];
    }
    return layers[0] + (layers[1] - layers[0]) * hit->blend[2];
}

static inline void add_to_cells(Rgb *grid, int side, const LineHit *hit, int face, Rgb value) {
    Rgb *cell = grid + hit->cells[face];
    const Rgb all = value * hit->weight, deeper = all * hit->blend[2],
              layers[] = {all - deeper, deeper};
    for (int z = 0; z < 2; z++, cell += (ptrdiff_t)side * side) {
        const Rgb high = layers[z] * hit->blend[1], low = layers[z] - high,
                  low_right = low * hit->blend[0], high_right = high * hit->blend[0];
        cell[0] += low - low_right;
        cell[1] += low_right;
        cell[side] += high - high_right;
        cell[side + 1] += high_right;
    }
}

/* Turns weighted sums into means. A cell that few hits or none are near takes after the whole. */
static void normalise(Rgb *grid, const PaintSolver *solver) {
    Rgb sum = {0};
    float weight = 1e-20F;
    for (int i = 0; i < solver->cell_count; i++) sum += grid[i], weight += solver->weights[i];
    const float prior = 1e-3F * weight / (float)solver->cell_count;
    const Rgb mean = sum * (prior / weight);
    for (int i = 0; i < solver->cell_count; i++)
        grid[i] = (grid[i] + mean) * (1 / (solver->weights[i] + prior));
}

/* Adds some of the lamps to the swept light, and lets translucent paint pass it from side to side.
 */
static void sum_sides(PaintSolver *solver, const Rgb *lamps, float translucency) {
    const int each = solver->side * solver->side * solver->side;
    for (int first = 0; first < solver->cell_count; first += 2 * each) {
        for (int i = first; i < first + each; i++) {
            const Rgb front = solver->swept[i] + lamps[i],
                      back = solver->swept[i + each] + lamps[i + each],
                      passed = (back - front) * (translucency / 2);
            solver->total[i] = front + passed;
            solver->total[i + each] = back - passed;
        }
    }
}

static marbler_status create_grids(PaintSolver *solver) {
    const size_t count = (size_t)solver->cell_count;
    solver->weights = calloc(count, sizeof(float));
    solver->lamps = allocate(4 * count, sizeof(Rgb));
    if (!solver->weights || !solver->lamps) return MARBLER_NO_MEMORY;
    memset(solver->lamps, 0, 4 * count * sizeof(Rgb));
    solver->gridded_lamps = solver->lamps + count;
    solver->swept = solver->lamps + 2 * count;
    solver->total = solver->lamps + 3 * count;
    return MARBLER_OK;
}

/* The spare channel of the lamps' grid adds up the weights. */
static void add_lamps(PaintSolver *solver, const LitLineHit *lit) {
    for (int face = 0; face < 2; face++) {
        add_to_cells(solver->lamps, solver->side, &lit->hit, face,
                     lit->lamps[face] + (Rgb){0, 0, 0, 1});
        add_to_cells(solver->gridded_lamps, solver->side, &lit->hit, face,
                     lit->gridded_lamps[face]);
    }
}

static void finish_lamps(PaintSolver *solver) {
    for (int i = 0; i < solver->cell_count; i++) solver->weights[i] = solver->lamps[i][3];
    normalise(solver->lamps, solver);
    normalise(solver->gridded_lamps, solver);
}

static void pack_grids(Voxels *grids, const PaintSolver *solver) {
    float peak = 1e-20F;
    for (int i = 0; i < solver->cell_count; i++) {
        for (int c = 0; c < 3; c++) peak = (float)greater(peak, solver->total[i][c]);
    }
    grids->unit = peak / UINT16_MAX;
    for (int i = 0; i < solver->cell_count; i++) {
        for (int c = 0; c < 3; c++)
            grids->words[VECTOR_WORDS * i + c] =
                (uint16_t)(greater(solver->total[i][c], 0) / grids->unit + 0.25);
    }
}

/* ---- The lines ---- */

static marbler_status set_room(PaintSolver *solver, int room) {
    LineHit *hits = realloc(solver->hits, (size_t)room * sizeof *hits);
    if (hits) solver->hits = hits, solver->hit_room = room;
    return hits ? MARBLER_OK : MARBLER_NO_MEMORY;
}

static marbler_status keep_hits(PaintSolver *solver, const LitLineHit *hits, int count) {
    const int needed = solver->hit_count + count;
    if (needed > solver->hit_room) TRY(set_room(solver, 2 * max_int(needed, solver->line_count)));
    for (const LitLineHit *lit = hits; lit < hits + count; lit++) {
        add_lamps(solver, lit);
        solver->hits[solver->hit_count++] = lit->hit;
    }
    return MARBLER_OK;
}

/* A bundle's lines fill the ellipse that the paint's bounds project to. */
static marbler_status trace_bundle(PaintSolver *solver, Line *lines, int count, Vec3 direction,
                                   const LineSetup *setup, Isa isa) {
    const ShapeBounds bounds = paint_bounds(&setup->marble->interior, false);
    const Rotation axes = rotation_towards(direction);
    const double across = lesser(1.04 * bounds.radius, 0.999),
                 up =
                     lesser(1.04 * length_of(bounds.height * axes.y.y, bounds.radius * direction.y),
                            0.999);
    Spiral spiral = spiral_from(0, count);
    for (int i = 0; i < count; i++) {
        const DiscPoint at = spiral_next(&spiral);
        lines[i] =
            (Line){.nearest = float3_of(rotate(axes, (Vec3){at.x * across, at.y * up, 0})),
                   .direction = float3_of(direction),
                   .area = (float)(across * up),
                   .ring = min_int((int)(length_of(at.x * across, at.y * up) * RINGS), RINGS - 1)};
    }
    for (Line *first = lines; first < lines + count; first += MAX_LANES) {
        LitLineHit hits[MAX_LANES * MOST_HITS];
        RUN_KERNEL(isa, trace_lines, first, hits,
                   (float)(spiral_spacing(count) * sqrt(across * up)), setup);
        int found = 0;
        for (int i = 0; i < MAX_LANES; i++) found += first[i].hit_count;
        TRY(keep_hits(solver, hits, found));
    }
    return MARBLER_OK;
}

/* The bundles' directions lie on a spiral over a hemisphere, since each serves both ways. */
static marbler_status trace_bundles(PaintSolver *solver, const LineSetup *setup,
                                    const BakeResolution *resolution, Isa isa) {
    const int bundles = resolution->paint_bundles, each = resolution->paint_lines;
    solver->lines = allocate((size_t)bundles * (size_t)each, sizeof(Line));
    if (!solver->lines) return MARBLER_NO_MEMORY;
    solver->line_count = bundles * each;
    TRY(create_grids(solver));
    for (int i = 0; i < bundles; i++) {
        const double y = (i + 0.5) / bundles, angle = 2 * PI * i * GOLDEN_FRACTION + 0.3,
                     out = sqrt(1 - y * y);
        TRY(trace_bundle(solver, solver->lines + (ptrdiff_t)i * each, each,
                         (Vec3){out * cos(angle), y, out * sin(angle)}, setup, isa));
    }
    finish_lamps(solver);
    /* Every marble of a crowd keeps its hits until the bake ends, so none keeps spare room. */
    return set_room(solver, solver->hit_count + 1);
}

marbler_status paint_solver_create(PaintSolver **solver, PaintLight *light, const Bake *bake,
                                   int index) {
    const Marble *marble = &bake->world->marbles[index];
    const BakeResolution *resolution = resolution_of(bake, index);
    bool are_gridded[MAX_LAMPS_OF_WORLD] = {0};
    light->lamps = calloc((size_t)bake->lighting.count + 1, sizeof(PaintLamp));
    if (!light->lamps) return MARBLER_NO_MEMORY;
    for (int lamp = 0; lamp < bake->lighting.count; lamp++) {
        are_gridded[light->lamp_count] = !has_own_volume(&bake->lighting, lamp);
        if (has_coarse_paint(&marble->interior) || !are_gridded[light->lamp_count])
            TRY(bake_lamp_volume(&light->lamps[light->lamp_count++], bake, index, lamp));
    }
    if (!has_coarse_paint(&marble->interior)) return MARBLER_OK;

    const int side = resolution->paint_cells, layers = 2 * marble->interior.coarse_count * side;
    *solver = calloc(1, sizeof **solver);
    if (!*solver) return MARBLER_NO_MEMORY;
    (*solver)->side = side;
    (*solver)->cell_count = side * side * layers;
    TRY(trace_bundles(*solver,
                      &(LineSetup){marble, light->lamps, are_gridded, light->lamp_count, side},
                      resolution, bake->context->isa));
    drop_gridded_volumes(light, are_gridded);
    return voxels_create(&light->grids, side, side, layers, VECTOR_WORDS, NULL);
}

void paint_solver_free(PaintSolver *solver) {
    if (!solver) return;
    free(solver->lines);
    free(solver->hits);
    free(solver->weights);
    free(solver->lamps);
    free(solver);
}

/* ---- The light from outside ---- */

typedef struct {
    Rays rays;
    Rgb *results[SPAN];
    Rgb sum; /* of all that has been gathered, and in the spare channel how many rays that is */
} EndRays;

static void trace_ends(EndRays *ends, const Bake *bake, int marble) {
    Rays *rays = &ends->rays;
    const int count = rays->count;
    for (int i = 0; i < padded_count(count); i++) {
        span3_copy(&rays->origin, i, &rays->origin, min_int(i, count - 1));
        span3_copy(&rays->direction, i, &rays->direction, min_int(i, count - 1));
        span3_set(&rays->throughput, i, (Vec3){1, 1, 1});
        rays->footprint[i] = RAY_FOOTPRINT;
    }
    RUN_KERNEL(bake->context->isa, aim_line_ends, rays, &bake->world->marbles[marble]);
    Channels seen = {0};
    const TraceContext trace = bake_trace(bake, marble);
    trace.sink.accept(&seen, rays, &trace.sink);
    for (int i = 0; i < count; i++) {
        *ends->results[i] = rgb_of(span3_color(&seen.light, i));
        ends->sum += *ends->results[i] + (Rgb){0, 0, 0, 1};
    }
    rays->count = 0;
}

/* Finds what each end of each line that meets paint sees of the world. Returns the mean of that. */
static Rgb gather_outside(PaintSolver *solver, const Bake *bake, int marble) {
    EndRays ends = {.rays = {.spread = RAY_SPREAD, .environment = &bake->lighting.rest}};
    for (Line *line = solver->lines; line < solver->lines + solver->line_count; line++) {
        if (line->hit_count == 0 || line->reflectance > 0.999F) continue;
        const Vec3 nearest = vec3_of(line->nearest);
        const double half_length = sqrt(1 - vec3_dot(nearest, nearest));
        for (int end = 0; end < 2; end++) {
            const Vec3 outward = vec3_scale(vec3_of(line->direction), 2 * end - 1);
            span3_set(&ends.rays.origin, ends.rays.count,
                      vec3_along(nearest, outward, half_length));
            span3_set(&ends.rays.direction, ends.rays.count, outward);
            ends.results[ends.rays.count++] = &line->outside[end];
        }
        if (ends.rays.count == SPAN) trace_ends(&ends, bake, marble);
    }
    if (ends.rays.count > 0) trace_ends(&ends, bake, marble);
    return ends.sum / (ends.sum[3] + 1e-9F);
}

/* ---- Sweeping ---- */

/* The radiance that each side of a hit sends out, in one sweep. */
typedef struct {
    Rgb sides[2];
} HitRadiance;

/* Sets each hit's radiance, and finds the light that the glass reflects into each ring's lines.
 *
 * What arrives at the ends of a ring's lines is R = S + T (F R + (1 - F) O) on average. S is the
 * paint's own light, T the transmittance of a whole line, F the reflectance and O the light
 * outside. A little of O stands in where that has no solution, as for trapped light that meets
 * nothing. */
static void find_reflected(Rgb reflected[RINGS], HitRadiance *sent, const PaintSolver *solver,
                           Rgb outside) {
    const float prior = 0.005F;
    Rgb sources[RINGS] = {0}, kept[RINGS] = {0};
    float areas[RINGS] = {0};
    const LineHit *hit = solver->hits;
    for (const Line *line = solver->lines; line < solver->lines + solver->line_count; line++) {
        Rgb forwards = {0}, backwards = {0}, through = {1, 1, 1, 0};
        for (const LineHit *end = hit + line->hit_count; hit < end; hit++, sent++) {
            for (int face = 0; face < 2; face++)
                sent->sides[face] =
                    hit->albedo * read_cells(solver->total, solver->side, hit, face);
            through *= hit->clear;
            backwards += through * sent->sides[0];
            forwards = forwards * hit->clear * hit->transmittance + sent->sides[1];
            through *= hit->transmittance;
        }
        through *= line->clear;
        const int ring = line->ring;
        sources[ring] += ((forwards * line->clear + backwards) * 0.5F +
                          through * outside * (1 - line->reflectance)) *
                         line->area;
        kept[ring] += through * (line->reflectance * line->area);
        areas[ring] += line->area;
    }
    for (int ring = 0; ring < RINGS; ring++) {
        const float slack = prior * areas[ring] + 1e-12F;
        reflected[ring] = (sources[ring] + outside * slack) / (areas[ring] + slack - kept[ring]);
    }
}

static void sweep(PaintSolver *solver, HitRadiance *sent, Rgb outside) {
    Rgb reflected[RINGS];
    find_reflected(reflected, sent, solver, outside);
    memset(solver->swept, 0, (size_t)solver->cell_count * sizeof(Rgb));
    const LineHit *hits = solver->hits;
    for (const Line *line = solver->lines; line < solver->lines + solver->line_count;
         hits += line++->hit_count) {
        const Rgb inside = reflected[line->ring] * line->reflectance;
        Rgb radiance = inside + line->outside[0] * (1 - line->reflectance);
        for (const LineHit *hit = hits; hit < hits + line->hit_count; hit++) {
            radiance *= hit->clear;
            add_to_cells(solver->swept, solver->side, hit, 0, radiance);
            radiance = radiance * hit->transmittance + sent[hit - solver->hits].sides[1];
        }
        radiance = (inside + line->outside[1] * (1 - line->reflectance)) * line->clear;
        for (const LineHit *hit = hits + line->hit_count; hit-- > hits;) {
            add_to_cells(solver->swept, solver->side, hit, 1, radiance);
            radiance =
                (radiance * hit->transmittance + sent[hit - solver->hits].sides[0]) * hit->clear;
        }
    }
    normalise(solver->swept, solver);
}

/* The first guess is that paint gets the mean of the light outside, as it would if it were white.
 */
marbler_status paint_solver_run(PaintSolver *solver, PaintLight *light, const Bake *bake,
                                int marble) {
    const float translucency = bake->world->marbles[marble].paint.translucency;
    HitRadiance *sent = allocate((size_t)solver->hit_room, sizeof *sent);
    if (!sent) return MARBLER_NO_MEMORY;
    const Rgb outside = gather_outside(solver, bake, marble);
    for (int i = 0; !solver->has_run && i < solver->cell_count; i++) solver->swept[i] = outside;
    solver->has_run = true;
    for (int i = 0; i < SWEEPS_A_RUN; i++) {
        sum_sides(solver, solver->lamps, translucency);
        sweep(solver, sent, outside);
    }
    sum_sides(solver, solver->gridded_lamps, translucency);
    pack_grids(&light->grids, solver);
    free(sent);
    return MARBLER_OK;
}
