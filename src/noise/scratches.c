/* Draws scratches as a tangent-space normal map in latitude and longitude. Each is a groove
 * along a seeded arc on the sphere, and is drawn by stamping its profile at points along the
 * arc. */
#include "noise/bake.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/rotation.h"
#include "base/tasks.h"

#include <stdlib.h>

#define HALF_WIDTH 0.004 /* in radii */
#define STEEPEST 0.45

/* A groove is never drawn narrower than this many texels each side; it gets fainter instead. */
#define LEAST_TEXELS 2.0

/* An arc of a circle on the unit sphere. The circle lies at `height` along the frame's z, and
 * the arc runs from the angle `start` through `sweep` radians. */
typedef struct {
    Rotation frame;
    double height, start, sweep;
    double radius, slope;
} Groove;

static Groove groove_of(uint64_t seed, double longest) {
    const double y = 2 * hash_unit(seed, 0) - 1, turn = 2 * PI * hash_unit(seed, 1);
    const double level = sqrt(1 - y * y), height = 0.9 * hash_unit(seed, 2),
                 radius = sqrt(1 - square(height));
    return (Groove){.frame = rotation_towards((Vec3){level * cos(turn), y, level * sin(turn)}),
                    .height = height,
                    .start = 2 * PI * hash_unit(seed, 3),
                    .sweep = longest * mix(0.08, 1, pow(hash_unit(seed, 4), 3)) / radius,
                    .radius = radius,
                    .slope = STEEPEST * mix(0.15, 1, square(hash_unit(seed, 5)))};
}

/* The rows of the image that one task draws, with the cosine and the sine of each column's
 * longitude and of each row's latitude. */
typedef struct {
    Image *image;
    double (*columns)[2], (*rows)[2];
    int top, bottom;
} MapZone;

/* Writes a groove's normal into one texel. Where grooves cross, the steeper one shows. */
static void cut_texel(const MapZone *map, int x, int y, const Groove *groove, double half_width,
                      double slope) {
    Image *image = map->image;
    const Vec3 level = {map->columns[x][0], 0, map->columns[x][1]},
               along_u = {-level.z, 0, level.x};
    const Vec3 normal = vec3_along((Vec3){0, map->rows[y][1], 0}, level, map->rows[y][0]);
    const double radius = groove->radius, off = vec3_dot(normal, groove->frame.z) - groove->height;
    if (fabs(off) >= radius * half_width) return;
    const double across = off / (radius * half_width);
    const double tilt = -3.5 * slope * across * square(1 - square(across)) / radius;
    const double u = tilt * vec3_dot(groove->frame.z, along_u);
    const double v = tilt * vec3_dot(groove->frame.z, vec3_cross(along_u, normal));
    uint16_t *codes = image->codes + image_index(image, x, y, 0);
    if ((u * u + v * v) * square(32767) <= square(codes[0] - 32768.0) + square(codes[1] - 32768.0))
        return;
    codes[0] = code_of(0.5 + u / 2);
    codes[1] = code_of(0.5 + v / 2);
    codes[2] = code_of(0.5 + sqrt(1 - u * u - v * v) / 2);
}

static void cut_round(const MapZone *map, Vec3 point, const Groove *groove, double half_width,
                      double slope) {
    const Image *image = map->image;
    const double texel = 2 * PI / image->width, reach = 1.2 * half_width / texel;
    const double x = atan2(point.z, point.x) / texel + image->width / 2.0,
                 y = acos(clamp(point.y, -1, 1)) / texel;
    for (int row = max_int((int)(y - reach), map->top); row <= y + reach && row < map->bottom;
         row++) {
        const double columns = lesser(reach / map->rows[row][0], image->width / 2.0);
        for (int column = (int)floor(x - columns); column <= x + columns; column++)
            cut_texel(map, column + image->width * ((column < 0) - (column >= image->width)), row,
                      groove, half_width, slope);
    }
}

static void cut(const MapZone *map, const Groove *groove) {
    const double half_width = fmax(HALF_WIDTH, LEAST_TEXELS * 2 * PI / map->image->width);
    const double radius = groove->radius;
    const int stamps = (int)ceil(groove->sweep * radius / half_width);
    for (int i = 0; i < stamps; i++) {
        const double along = (i + 0.5) / stamps, angle = groove->start + groove->sweep * along;
        const Vec3 point = {radius * cos(angle), radius * sin(angle), groove->height};
        cut_round(map, rotate(groove->frame, point), groove, half_width,
                  groove->slope * sin(PI * along) * HALF_WIDTH / half_width);
    }
}

marbler_status draw_scratches(Image *image, const ScratchRecipe *recipe,
                              const atomic_bool *is_cancelled, marbler_error *error) {
    const int width = recipe->width, height = width / 2;
    *image = (Image){width, height, .channels = 3};
    TRY(image_make_codes(image, error));
    for (size_t i = 0; i < image_sample_count(image); i += 3) {
        image->codes[i] = image->codes[i + 1] = code_of(0.5);
        image->codes[i + 2] = code_of(1);
    }
    double(*angles)[2] = calloc(2 * (size_t)width, sizeof *angles);
    if (!angles) return NO_MEMORY(error);
    for (int i = 0; i < width + height; i++) {
        const double angle =
            i < width ? column_longitude(i, width) : row_latitude(i - width, height);
        angles[i][0] = cos(angle);
        angles[i][1] = sin(angle);
    }
    const int zones = omp_get_num_threads(); /* each zone traces every groove, so more cost more */
    PARALLEL
    for (int zone = 0; zone < zones; zone++) {
        const MapZone map = {image, angles, angles + width, height * zone / zones,
                             height * (zone + 1) / zones};
        for (int i = 0; i < recipe->count && !*is_cancelled; i++) {
            const Groove groove = groove_of(hash_at(recipe->seed, i), recipe->length);
            cut(&map, &groove);
        }
    }
    free(angles);
    return *is_cancelled ? CANCELLED(error) : MARBLER_OK;
}
