/* Draws a room's panels into one row of a panorama. A panel is a rounded rectangle, whose soft
 * edge comes from its signed distance. */
#include "light/rooms.h"

#include "base/maths_simd.h"

/* Half the width of the bars between panes, and of their soft edges. */
#define BAR 0.008F
#define BAR_EDGE 0.014F

/* 0 on the bars between panes, 1 on the glass. `place` runs from -half_size to half_size. */
SIMD vfloat between_bars(vfloat place, float half_size, int panes) {
    if (panes == 1) return vsplat(1);
    const float pitch = 2 * half_size / (float)panes;
    const vfloat from_edge = place + half_size,
                 bar = vfloor(vclamp(from_edge / pitch + 0.5F, 1, (float)panes - 1)) * pitch;
    return vsmooth((vabs(from_edge - bar) - BAR) / BAR_EDGE);
}

/* Adds a panel's radiance in the direction `seen`, which is in the panel's axes. */
SIMD vvec3 add_panel(vvec3 light, const Panel *panel, vvec3 seen) {
    const float half_width = (float)panel->half_width, half_height = (float)panel->half_height,
                radius = (float)panel->corner_radius, softness = (float)panel->softness;
    const vfloat beside = vmax(vabs(seen.x) - (half_width + softness) * seen.z,
                               vabs(seen.y) - (half_height + softness) * seen.z);
    const vmask meets = vless(beside, vsplat(0));
    if (!vany(meets)) return light;

    const vfloat scale = vselect(meets, 1 / seen.z, vsplat(0)), u = seen.x * scale,
                 v = seen.y * scale;
    const vfloat across = vmax(vabs(u) - (half_width - radius), vsplat(0)),
                 up = vmax(vabs(v) - (half_height - radius), vsplat(0));
    const vfloat outside = vsqrt(across * across + up * up) - radius;
    const vfloat lit = vsmooth(0.5F - outside * (0.5F / softness)) *
                       between_bars(u, half_width, panel->columns) *
                       between_bars(v, half_height, panel->rows);
    const vvec3 color = v3_mix(v3_color(panel->bottom), v3_color(panel->top),
                               vsmooth(0.5F + v * (0.5F / half_height)));
    return v3_along(light, color, vselect(meets, lit, vsplat(0)));
}

/* A bit for each panel whose corners lie far enough out to reach a latitude. */
static unsigned panels_near(const Room *room, double latitude) {
    unsigned near = 0;
    for (size_t i = 0; i < room->panel_count; i++) {
        const Panel *panel = &room->panels[i];
        const double reach = atan(
            length_of(panel->half_width + panel->softness, panel->half_height + panel->softness));
        near |= (unsigned)(fabs(latitude - radians(panel->elevation)) < reach) << i;
    }
    return near;
}

void KERNEL(light_row)(float *restrict rgb, const RoomView *view, double latitude, Color wall) {
    const float radius = (float)cos(latitude), height = (float)sin(latitude);
    const unsigned near = panels_near(view->room, latitude);
    float planes[3][ROOM_WIDTH];
    for (int x = 0; x < ROOM_WIDTH; x += LANES) {
        const vvec3 direction = {vload(view->cosines + x) * radius, vsplat(height),
                                 vload(view->sines + x) * radius};
        vvec3 light = v3_color(wall);
        FOR_EACH_BIT(i, near)
            light =
                add_panel(light, &view->room->panels[i], v3_rotate(&view->to_panels[i], direction));
        vstore(planes[0] + x, light.x);
        vstore(planes[1] + x, light.y);
        vstore(planes[2] + x, light.z);
    }
    for (int x = 0; x < ROOM_WIDTH; x++) {
        for (int c = 0; c < 3; c++) rgb[3 * x + c] = planes[c][x];
    }
}
