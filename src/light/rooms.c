/* Draws a built-in environment as a panorama, one row at a time. */
#include "light/rooms.h"

#include "base/error.h"
#include "base/tasks.h"
#include "image/image_file.h"
#include "light/panorama.h"

#include <assert.h>

static Color wall_at(const Room *room, double y) {
    if (room->picture) return (Color){0};
    return color_mix(room->horizon, y < 0 ? room->floor : room->ceiling,
                     smoothstep(0.05, y < 0 ? room->floor_reach : room->ceiling_reach, fabs(y)));
}

/* A room's picture keeps a radiance L as the 8-bit code for sqrt(L / (L + KNEE)). That is as fine
 * as sRGB for walls, and still has room for windows. */
#define KNEE 0.6

static marbler_status add_picture(Image *panorama, const char *name, marbler_error *error) {
    float radiances[UINT8_MAX + 1];
    for (int code = 0; code <= UINT8_MAX; code++) {
        const double share = square(lesser(code, UINT8_MAX - 0.5) / UINT8_MAX);
        radiances[code] = (float)(KNEE * share / (1 - share));
    }
    Image picture;
    TRY(image_load_resource(&picture, resource_find(name, "png"), error));
    const size_t count = image_sample_count(panorama);
    assert(image_sample_count(&picture) == count);
    for (size_t i = 0; i < count; i++) panorama->floats[i] += radiances[picture.codes[i] >> 8];
    image_free(&picture);
    return MARBLER_OK;
}

marbler_status room_create(Image *panorama, int index, Isa isa, marbler_error *error) {
    RoomView view = {.room = &ROOMS[index]};
    assert(view.room->panel_count <= MOST_PANELS);
    for (size_t i = 0; i < view.room->panel_count; i++) {
        const Panel *panel = &view.room->panels[i];
        view.to_panels[i] =
            rotation_inverse(rotation_after(rotation_about_y(radians(panel->azimuth)),
                                            rotation_about_x(-radians(panel->elevation))));
    }
    for (int x = 0; x < ROOM_WIDTH; x++) {
        view.cosines[x] = (float)cos(column_longitude(x, ROOM_WIDTH));
        view.sines[x] = (float)sin(column_longitude(x, ROOM_WIDTH));
    }
    TRY(panorama_create_unset(panorama, ROOM_WIDTH, error));
    PARALLEL
    for (int y = 0; y < panorama->height; y++) {
        const double latitude = row_latitude(y, panorama->height);
        RUN_KERNEL(isa, light_row, panorama_row(panorama, y), &view, latitude,
                   wall_at(view.room, sin(latitude)));
    }
    return view.room->picture ? add_picture(panorama, view.room->picture, error) : MARBLER_OK;
}
