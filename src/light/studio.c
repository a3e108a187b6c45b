/* Glass reflects a twenty-fifth of the light, so only bright, crisp shapes show in it. They stand
 * all round the room, and an orbiting camera always has some behind it and some on the rim. */
#include "light/studio.h"

#include "base/color.h"
#include "base/error.h"
#include "base/tasks.h"
#include "light/panorama.h"

enum { WIDTH = 1024 };

/* A flat, glowing rectangle that faces the marble from a distance of 1. */
typedef struct {
    double azimuth, elevation; /* degrees: from +Z towards +X, and above the horizon */
    double half_width, half_height, corner_radius;
    double softness;   /* half the width of its edge */
    int columns, rows; /* of panes */
    Color top, bottom; /* radiance */
} Panel;

/* clang-format off */
static const Panel PANELS[] = {
    /* where     half size     corner  edge   panes  top               bottom */
    /* Daylight, from two windows. */
    { -66,  32,  0.33,  0.46,  0.020, 0.006,  2, 3,  {{22, 25, 32}},   {{0.9F, 1.1F, 1.7F}}},
    { 125,  40,  0.34,  0.28,  0.020, 0.006,  3, 2,  {{10, 12, 15}},   {{0.8F, 0.9F, 1.2F}}},
    /* Soft boxes: one overhead, and two tall strips that draw the rim. */
    {  20,  84,  0.42,  0.20,  0.100, 0.015,  1, 1,  {{6, 6, 6.4F}},   {{0.9F, 0.9F, 1.0F}}},
    { 108, -24,  0.075, 0.62,  0.075, 0.012,  1, 1,  {{20, 15, 10}},   {{0.2F, 0.1F, 0.05F}}},
    {-142, -20,  0.045, 0.55,  0.045, 0.012,  1, 1,  {{9, 11, 15}},    {{0.1F, 0.1F, 0.2F}}},
    /* A pool of light on the floor, so that the cloud shows in the lower half too. */
    {   0, -90,  0.80,  0.80,  0.800, 0.700,  1, 1,  {{0.7F, 0.5F, 0.5F}}, {{0.7F, 0.5F, 0.5F}}},
    /* Small lamps, for glints. */
    {  44,  30,  0.024, 0.024, 0.024, 0.010,  1, 1,  {{190, 150, 105}}, {{190, 150, 105}}},
    {  54,  24,  0.014, 0.014, 0.014, 0.010,  1, 1,  {{140, 110, 75}},  {{140, 110, 75}}},
    {-150,  48,  0.024, 0.024, 0.024, 0.010,  1, 1,  {{170, 140, 110}}, {{170, 140, 110}}},
};
/* clang-format on */

/* A panel's axes. */
typedef struct {
    Vec3 ahead, right, up;
} Facing;

static Facing facing_of(const Panel *panel) {
    const double turn = radians(panel->azimuth), lift = radians(panel->elevation);
    const Vec3 ahead = vec3_turn_about_y((Vec3){0, sin(lift), cos(lift)}, turn);
    const Vec3 right = vec3_turn_about_y((Vec3){1, 0, 0}, turn);
    return (Facing){ahead, right, vec3_cross(ahead, right)};
}

/* 0 on the bars between panes, 1 on the glass. `place` runs from -half_size to half_size. */
static double between_bars(double place, double half_size, int panes) {
    const double pitch = 2 * half_size / panes, from_edge = place + half_size;
    if (panes == 1) return 1;
    const double bar = clamp(round(from_edge / pitch), 1, panes - 1) * pitch;
    return smoothstep(0.008, 0.022, fabs(from_edge - bar));
}

static void add_panel(float *rgb, const Panel *panel, const Facing *facing, Vec3 direction) {
    const double ahead = vec3_dot(direction, facing->ahead);
    const double x = vec3_dot(direction, facing->right), y = vec3_dot(direction, facing->up);
    if (fabs(x) >= (panel->half_width + panel->softness) * ahead ||
        fabs(y) >= (panel->half_height + panel->softness) * ahead) {
        return;
    }
    const double u = x / ahead, v = y / ahead, radius = panel->corner_radius;
    const double outside = hypot(fmax(fabs(u) - panel->half_width + radius, 0),
                                 fmax(fabs(v) - panel->half_height + radius, 0)) -
                           radius;
    const double lit = smoothstep(panel->softness, -panel->softness, outside) *
                       between_bars(u, panel->half_width, panel->columns) *
                       between_bars(v, panel->half_height, panel->rows);
    const double height = smoothstep(-panel->half_height, panel->half_height, v);
    for (int c = 0; c < 3; c++) {
        rgb[c] += (float)(lit * mix(panel->bottom.rgb[c], panel->top.rgb[c], height));
    }
}

/* The walls, floor and ceiling, by the sine of the elevation. */
static Color room_at(double y) {
    static const Color FLOOR = {{0.10F, 0.06F, 0.05F}}, WALL = {{0.26F, 0.21F, 0.21F}},
                       CEILING = {{0.10F, 0.11F, 0.14F}};
    const double floor = smoothstep(-0.1, -0.7, y), ceiling = smoothstep(0.1, 1, y);
    Color color;
    for (int c = 0; c < 3; c++) {
        color.rgb[c] = (float)mix(mix(WALL.rgb[c], FLOOR.rgb[c], floor), CEILING.rgb[c], ceiling);
    }
    return color;
}

marbler_status studio_create(Image *panorama, marbler_error *error) {
    TRY(panorama_create(panorama, WIDTH, error));
    Facing facings[LENGTH_OF(PANELS)];
    for (size_t i = 0; i < LENGTH_OF(PANELS); i++) facings[i] = facing_of(&PANELS[i]);
    Vec3 horizon[WIDTH];
    for (int x = 0; x < WIDTH; x++) {
        horizon[x] = (Vec3){cos(column_longitude(x, WIDTH)), 0, sin(column_longitude(x, WIDTH))};
    }
    PARALLEL
    for (int y = 0; y < panorama->height; y++) {
        const double latitude = row_latitude(y, panorama->height);
        const double height = sin(latitude), radius = cos(latitude);
        const Color room = room_at(height);
        float *rgb = panorama_row(panorama, y);
        for (int x = 0; x < WIDTH; x++, rgb += 3) {
            const Vec3 direction = {horizon[x].x * radius, height, horizon[x].z * radius};
            for (int c = 0; c < 3; c++) rgb[c] = room.rgb[c];
            for (size_t i = 0; i < LENGTH_OF(PANELS); i++) {
                add_panel(rgb, &PANELS[i], &facings[i], direction);
            }
        }
    }
    return MARBLER_OK;
}
