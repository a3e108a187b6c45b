/* Draws the built-in surfaces from noise, a row at a time. Every constant was chosen by eye, for a
 * repeat of about 6 cm: the default floor.image_size under a marble of 16 mm.
 *
 * Each surface is two functions. The first gives fields that change slowly along a row, and is
 * called only at KNOTS points of the row. The second makes a texel's albedo from those fields,
 * interpolated, and from the few noises that need every texel. */
#include "noise/surfaces.h"

#include "noise/tiling_noise_simd.h"
#include "scene/model/scene.h"

enum { KNOTS = LEAST_SURFACE_SIDE, FIELDS = 4 };

typedef struct {
    vfloat of[FIELDS];
} Fields;

/* The contrast that is left of a pattern with so many cells, when `side` texels average it. */
SIMD float resolved(float cells, float side) { return side < 2 * cells ? side / (2 * cells) : 1; }

SIMD vvec3 between(Color dark, Color light, vfloat share) {
    return v3_mix(v3_color(dark), v3_color(light), share);
}

/* ---- Wood: a flat-sawn board of oak, with its grain along the rows ---- */

enum { WOOD_AGE, WOOD_TONE, WOOD_PORES, WOOD_DRIFT };

SIMD Fields wood_fields(TilePoint at, float side) {
    enum { RINGS = 23 };
    const vfloat drift = 0.022F * tiling_fractal(at, (Lattice){2, 2, 1}, 2, 0.3F);
    const TilePoint along = {at.u, at.v + drift};
    /* Where the sine undoes the slope, the saw ran along a ring, and the grain opens in arches. */
    const vfloat age = RINGS * along.v + 2.9F * vsin_turns(along.v + 0.08F) +
                       1.5F * tiling_relief(along, (Lattice){2, 4, 2}).height +
                       0.5F * tiling_value(along, (Lattice){1, 16, 3}) +
                       0.07F * tiling_value(along, (Lattice){32, 512, 4});
    const vfloat tone = 0.2F * tiling_fractal(along, (Lattice){2, 16, 5}, 3, 0.8F) +
                        0.15F * resolved(512, side) * tiling_value(along, (Lattice){16, 512, 6});
    return (Fields){{age, tone, tiling_value(along, (Lattice){32, 256, 7}), drift}};
}

SIMD vvec3 wood_albedo(TilePoint at, const Fields *fields, float side) {
    const TilePoint along = {at.u, at.v + fields->of[WOOD_DRIFT]};
    const vfloat season = vfract(fields->of[WOOD_AGE]),
                 fibres = resolved(1024, side) * tiling_value(along, (Lattice){256, 2048, 8}),
                 vessels = tiling_value(along, (Lattice){128, 1024, 9});
    /* A ring darkens through the year and ends sharply. Open pores crowd into its dark part. */
    const vfloat late = season * season * vsmooth((1 - season) * 9);
    const vfloat pores =
        vsaturate(1.5F * vessels + 0.5F * fields->of[WOOD_PORES] + 1.3F * late - 0.95F);
    const vvec3 wood = between((Color){{0.13F, 0.068F, 0.036F}}, (Color){{0.44F, 0.275F, 0.155F}},
                               0.74F - 0.6F * late + fields->of[WOOD_TONE] + 0.17F * fibres);
    /* Pores that are too small to draw still darken the wood by their mean. */
    return v3_scale(wood, 1 - 0.55F * vmix(vsplat(0.08F), pores, vsplat(resolved(512, side))));
}

/* ---- Slate: split along its layers, which end in low ragged steps ---- */

enum { SLATE_DEPTH, SLATE_STEPS, SLATE_TONE, SLATE_RUST };

SIMD Fields slate_fields(TilePoint at, float side) {
    (void)side;
    const TilePoint bedding = {at.u, at.v - at.u};
    return (Fields){{3.2F * tiling_fractal(bedding, (Lattice){2, 4, 11}, 5, 0.52F),
                     tiling_relief(at, (Lattice){8, 8, 12}).height,
                     tiling_fractal(bedding, (Lattice){8, 16, 13}, 3, 0.9F),
                     tiling_relief(at, (Lattice){8, 8, 14}).height}};
}

SIMD vvec3 slate_albedo(TilePoint at, const Fields *fields, float side) {
    const TileRelief ripples = tiling_relief(turned(at, 2, 1), (Lattice){32, 64, 15}),
                     grit = tiling_relief(turned(at, 1, 1), (Lattice){256, 256, 16});
    const vfloat dust = resolved(1024, side) * tiling_value(at, (Lattice){1024, 1024, 17});
    const vfloat layer = vfract(fields->of[SLATE_DEPTH] + 0.06F * ripples.height +
                                0.025F * grit.height),
                 step = vsaturate(0.5F + 1.6F * fields->of[SLATE_STEPS]);
    /* A step has a pale broken lip, and a shadow at its foot. */
    const vfloat lip = vsquare(vsaturate(layer * 5 - 4)),
                 shadow = vsquare(vsaturate(1 - layer * 6)),
                 edge = (0.55F * lip - 0.45F * shadow + 0.16F * (layer - 0.5F)) *
                        vsaturate((0.5F - vabs(layer - 0.5F)) * (side / 40));
    const vfloat shade = 1 + step * edge + 0.17F * fields->of[SLATE_TONE] + 0.045F * ripples.slope +
                         0.06F * resolved(362, side) * grit.slope + 0.16F * dust +
                         4 * vmax(dust - 0.82F, vsplat(0));
    return v3_scale(between((Color){{0.082F, 0.093F, 0.108F}}, (Color){{0.108F, 0.104F, 0.098F}},
                            vsaturate(0.3F + 0.35F * fields->of[SLATE_RUST])),
                    shade);
}

/* ---- Cloth: unbleached linen in a plain weave ---- */

enum { CLOTH_SHIFT_U, CLOTH_SHIFT_V, CLOTH_TONE, THREADS = 128 };

SIMD Fields cloth_fields(TilePoint at, float side) {
    (void)side;
    return (Fields){{0.0028F * tiling_fractal(at, (Lattice){8, 4, 21}, 3, 0.5F),
                     0.0036F * tiling_fractal(at, (Lattice){4, 8, 22}, 3, 0.5F),
                     tiling_relief(at, (Lattice){16, 16, 23}).height}};
}

typedef struct {
    vfloat cover, height, shade;
} Thread;

/* The thread that runs across the tile through a point. `rise` is 1 where it passes over another
 * and -1 where it passes under. It swells into slubs, which are paler. */
SIMD Thread thread_at(TilePoint at, vfloat rise, uint32_t seed) {
    const vfloat slub = tiling_strands(at, (Lattice){16, THREADS, seed}),
                 from_axis = (vfract(at.v * THREADS) - 0.5F) * (2.3F - 0.35F * slub),
                 body = vmax(1 - from_axis * from_axis, vsplat(0));
    return (Thread){vsaturate(3 * body), 0.6F * body + rise,
                    (0.62F + 0.38F * body) * (0.86F + 0.16F * rise) * (1 + 0.2F * slub)};
}

SIMD vvec3 cloth_albedo(TilePoint at, const Fields *fields, float side) {
    const TilePoint weft = {at.u + fields->of[CLOTH_SHIFT_U], at.v + fields->of[CLOTH_SHIFT_V]},
                    warp = {weft.v, weft.u};
    const vfloat x = weft.u * THREADS, y = weft.v * THREADS;
    const vuint parity = (vuint)(vtruncate(vfloor(x)) + vtruncate(vfloor(y))) << 31;
    const Thread across = thread_at(weft, vflip_sign(4 * vfract(x) * (1 - vfract(x)), parity), 24),
                 down = thread_at(warp, vflip_sign(4 * vfract(y) * (vfract(y) - 1), parity), 25);
    const vfloat on_top = vsaturate(0.5F + 2 * (across.height - down.height)),
                 share = across.cover * vmix(1 - down.cover, vsplat(1), on_top);
    /* The fibres wind round whichever thread shows. */
    const vmask is_weft = vless(vsplat(0.5F), share);
    const vfloat along = vselect(is_weft, weft.u, weft.v), aside = vselect(is_weft, weft.v, weft.u),
                 fibres = tiling_value((TilePoint){along, aside + 0.25F * along},
                                       (Lattice){256, 1024, 26});
    const vfloat woven = vmix(vmix(vsplat(0.25F), down.shade, down.cover), across.shade, share),
                 even = 0.5F * (across.shade + down.shade) + 0.09F;
    const vfloat shade =
        vmix(even, woven, vsplat(resolved(4 * THREADS, side))) *
        (1 + 0.22F * resolved(1024, side) * fibres + 0.04F * fields->of[CLOTH_TONE]);
    return between((Color){{0.03F, 0.01F, -0.02F}}, (Color){{0.6F, 0.53F, 0.43F}}, shade);
}

/* ---- Paper: cold-pressed cotton rag, with a tooth and a few stray fibres ---- */

enum { PAPER_PULP, PAPER_CURL_U, PAPER_CURL_V, PAPER_FIBRES };

SIMD Fields paper_fields(TilePoint at, float side) {
    (void)side;
    return (Fields){{tiling_fractal(at, (Lattice){16, 16, 31}, 3, 0.9F),
                     0.012F * tiling_relief(at, (Lattice){32, 32, 32}).height,
                     0.012F * tiling_relief(at, (Lattice){32, 32, 33}).height,
                     tiling_value(at, (Lattice){64, 64, 34})}};
}

SIMD vvec3 paper_albedo(TilePoint at, const Fields *fields, float side) {
    const TilePoint curled = {at.u + fields->of[PAPER_CURL_U], at.v + fields->of[PAPER_CURL_V]};
    const TileRelief tooth = tiling_relief(turned(at, 1, 1), (Lattice){64, 64, 35}),
                     felt = tiling_relief(turned(at, 2, -1), (Lattice){128, 128, 36});
    const vfloat fuzz = resolved(1024, side) * tiling_value(curled, (Lattice){512, 1024, 37});
    /* A fibre is a short piece of one contour of a noise. */
    const vfloat fibre =
        vsaturate(1 - vabs(fields->of[PAPER_CURL_U] + fields->of[PAPER_CURL_V]) * (side / 2)) *
        vsaturate(5 * fields->of[PAPER_FIBRES] - 3) * resolved(1024, side);
    const vfloat shade = 0.05F * tooth.slope + 0.06F * resolved(286, side) * felt.slope +
                         0.08F * fuzz + 0.025F * fields->of[PAPER_PULP] - 0.25F * fibre;
    return between((Color){{0.66F, 0.635F, 0.58F}}, (Color){{1.26F, 1.25F, 1.2F}}, shade);
}

/* ---- A row ---- */

SIMD Fields fields_of(int keyword, TilePoint at, float side) {
    switch (keyword) {
    case FLOOR_WOOD: return wood_fields(at, side);
    case FLOOR_SLATE: return slate_fields(at, side);
    case FLOOR_CLOTH: return cloth_fields(at, side);
    default: return paper_fields(at, side);
    }
}

SIMD vvec3 albedo_of(int keyword, TilePoint at, const Fields *fields, float side) {
    switch (keyword) {
    case FLOOR_WOOD: return wood_albedo(at, fields, side);
    case FLOOR_SLATE: return slate_albedo(at, fields, side);
    case FLOOR_CLOTH: return cloth_albedo(at, fields, side);
    default: return paper_albedo(at, fields, side);
    }
}

/* Each texel is written as four words, and the next texel overwrites the spare one. The last one
 * spills into the map's border. */
SIMD void store_texels(uint16_t *words, vvec3 albedo) {
    const vvec3 color = v3_saturate(albedo);
    vuint halves[2];
    vinterleave(halves, (vuint)vto_unorm16(color.x) | (vuint)vto_unorm16(color.y) << 16,
                (vuint)vto_unorm16(color.z));
    for (size_t lane = 0; lane < LANES; lane++)
        memcpy(words + VECTOR_WORDS * lane, (const char *)halves + 8 * lane, 8);
}

void KERNEL(draw_surface_row)(const Map *map, int keyword, int y) {
    const int width = map->width;
    const float side = (float)width;
    const vfloat v = vsplat(((float)y + 0.5F) / side);
    float knots[FIELDS][KNOTS + 2 * LANES] = {0};
    for (int i = 0; i < KNOTS; i += LANES) {
        const Fields fields =
            fields_of(keyword, (TilePoint){vto_float(vcount_from(i)) / (float)KNOTS, v}, side);
        for (int f = 0; f < FIELDS; f++) vstore(knots[f] + i, fields.of[f]);
    }
    for (int f = 0; f < FIELDS; f++) knots[f][KNOTS] = knots[f][0];

    uint16_t *row = map_texel(map, 0, y);
    for (int x = 0; x < width; x += LANES) {
        const vfloat u = (vto_float(vcount_from(x)) + 0.5F) * (1 / side), knot = u * (float)KNOTS;
        const vint before = vtruncate(knot), order = before - before[0];
        Fields fields;
        for (int f = 0; f < FIELDS; f++)
            fields.of[f] = vmix(vpermute(vload(knots[f] + before[0]), order),
                                vpermute(vload(knots[f] + before[0] + 1), order), vfract(knot));
        store_texels(row + (ptrdiff_t)VECTOR_WORDS * x,
                     albedo_of(keyword, (TilePoint){u, v}, &fields, side));
    }
}
