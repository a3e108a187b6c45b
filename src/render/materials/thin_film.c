/* Tabulates a thin film's reflectance: Airy's formula at each wavelength (Born and Wolf,
 * "Principles of Optics", 7.6.1), summed over the spectrum as the eye weighs it. */
#include "render/materials/thin_film.h"

#include "base/hash.h"
#include "base/tasks.h"

enum { COLUMNS = 48, LEAST_ROWS = 32 };

/* The spectrum is sampled from 400 to 700 nm, at even steps of frequency, since a film's fringes
 * are evenly spaced in that. */
enum { WAVELENGTHS = 48 };

/* A metal is taken to reflect as a dielectric of this index does. Its colour is applied later. */
#define METAL_IOR 5.0

/* The swirls move through this many cells of their noise for each turn of volume.speed. */
#define CELLS_A_TURN 5.0

BEGIN_RECIPES
typedef struct {
    double film_ior, under_ior;
    int64_t rows;
} TableRecipe;
END_RECIPES

/* Waves in one nanometre. */
static double wavenumber(int index) {
    return mix(1 / 700.0, 1 / 400.0, (index + 0.5) / WAVELENGTHS);
}

static double lobe(double nanometres, double peak, double below, double above) {
    return exp(-square((nanometres - peak) / (nanometres < peak ? below : above)) / 2);
}

/* The CIE 1931 observer, by Wyman, Sloan and Shirley's fit (2013), in linear sRGB. */
static Vec3 color_of_wavelength(double nm) {
    const Vec3 xyz = {1.056 * lobe(nm, 599.8, 37.9, 31.0) + 0.362 * lobe(nm, 442.0, 16.0, 26.7) -
                          0.065 * lobe(nm, 501.1, 20.4, 26.2),
                      0.821 * lobe(nm, 568.8, 46.9, 40.5) + 0.286 * lobe(nm, 530.9, 16.3, 31.1),
                      1.217 * lobe(nm, 437.0, 11.8, 36.0) + 0.681 * lobe(nm, 459.0, 26.0, 13.8)};
    return (Vec3){vec3_dot(xyz, (Vec3){3.2406, -1.5372, -0.4986}),
                  vec3_dot(xyz, (Vec3){-0.9689, 1.8758, 0.0415}),
                  vec3_dot(xyz, (Vec3){0.0557, -0.2040, 1.0570})};
}

/* What each wavelength adds to each channel. They add up to white. */
static void find_weights(Vec3 weights[WAVELENGTHS]) {
    Vec3 sum = {0};
    for (int i = 0; i < WAVELENGTHS; i++) {
        const double nanometres = 1 / wavenumber(i);
        weights[i] = vec3_scale(color_of_wavelength(nanometres), square(nanometres));
        sum = vec3_add(sum, weights[i]);
    }
    for (int i = 0; i < WAVELENGTHS; i++)
        weights[i] = (Vec3){weights[i].x / sum.x, weights[i].y / sum.y, weights[i].z / sum.z};
}

/* A layer's index of refraction, and the cosine of the ray's angle in it. */
typedef struct {
    double ior, cosine;
} Layer;

static Layer layer_of(double ior, double cos_in_air) {
    return (Layer){ior, sqrt(1 - (1 - square(cos_in_air)) / square(ior))};
}

/* Fresnel's reflected amplitude, for s- or p-polarised light. */
static double amplitude(Layer from, Layer to, bool is_p) {
    const double a = (is_p ? to.ior : from.ior) * from.cosine,
                 b = (is_p ? from.ior : to.ior) * to.cosine;
    return (a - b) / (a + b);
}

/* `cos_phase` is the cosine of the phase that one trip through the film and back adds. */
static double airy(double top, double bottom, double cos_phase) {
    const double cross = 2 * top * bottom * cos_phase;
    return (square(top) + square(bottom) + cross) / (1 + square(top * bottom) + cross);
}

static void fill_column(Map *table, int column, const TableRecipe *recipe, const Vec3 *weights) {
    const double cosine = greater(column / (COLUMNS - 1.0), 1e-3);
    const Layer air = {1, cosine}, film = layer_of(recipe->film_ior, cosine),
                under = layer_of(recipe->under_ior, cosine);
    const double tops[] = {amplitude(air, film, false), amplitude(air, film, true)},
                 bottoms[] = {amplitude(film, under, false), amplitude(film, under, true)};
    /* The phase grows by the same step in each row, so its cosine follows Chebyshev's recurrence.
     */
    double steps[WAVELENGTHS], cosines[WAVELENGTHS], before[WAVELENGTHS];
    for (int i = 0; i < WAVELENGTHS; i++) {
        before[i] = steps[i] = cos(4 * PI * film.ior * film.cosine * ROW_THICKNESS * wavenumber(i));
        cosines[i] = 1;
    }
    for (int row = 0; row < table->height; row++) {
        Vec3 sum = {0};
        for (int i = 0; i < WAVELENGTHS; i++) {
            const double now = cosines[i];
            sum = vec3_along(sum, weights[i],
                             (airy(tops[0], bottoms[0], now) + airy(tops[1], bottoms[1], now)) / 2);
            cosines[i] = 2 * steps[i] * now - before[i];
            before[i] = now;
        }
        uint16_t *texel = map_texel(table, column, row);
        texel[0] = code_of(sum.x), texel[1] = code_of(sum.y), texel[2] = code_of(sum.z);
    }
}

static marbler_status make_table(void *table, const void *bytes, const Context *context,
                                 marbler_error *error) {
    (void)context;
    const TableRecipe *recipe = bytes;
    Vec3 weights[WAVELENGTHS];
    find_weights(weights);
    TRY(map_create(table, COLUMNS, (int)recipe->rows, VECTOR_WORDS, 1, error));
    PARALLEL
    for (int column = 0; column < COLUMNS; column++) fill_column(table, column, recipe, weights);
    map_fill_border(table, POLES_CLAMP);
    return MARBLER_OK;
}

ThinFilm acquire_thin_film(Lease *lease, const MarbleParams *params, const double drift[2]) {
    static const AssetKind KIND = {sizeof(Map), sizeof(TableRecipe), make_table,
                                   .free = free_map_asset};
    if (!params->iridescence) return (ThinFilm){0};
    const double variation = params->iridescence_variation,
                 metalness = params->surface_model == MODEL_CLASSIC ? params->surface_metalness : 0,
                 under = mix(params->surface_ior, METAL_IOR, metalness),
                 moves = variation > 0 ? CELLS_A_TURN : 0;
    TableRecipe recipe = {params->iridescence_ior, under, LEAST_ROWS};
    while ((double)(recipe.rows - 1) * ROW_THICKNESS <
           params->iridescence_thickness * (1 + variation))
        recipe.rows *= 2;
    return (ThinFilm){lease_acquire(lease, &KIND, &recipe, "surface.iridescence"),
                      (float)params->iridescence_thickness,
                      (float)variation,
                      {(float)(moves * drift[0]), (float)(moves * drift[1])},
                      (float)square((under - 1) / (under + 1)),
                      (uint32_t)(hash_text(params->seed.chars) ^ hash_text("film"))};
}
