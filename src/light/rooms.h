/* The built-in environments: glowing panels, in front of a wall that changes colour with height or
 * of a panorama that was path traced beforehand. */
#pragma once

#include "base/color.h"
#include "base/isa.h"
#include "base/rotation.h"
#include "image/image.h"

/* A flat, glowing rectangle that faces the marble from a distance of 1. */
typedef struct {
    double azimuth, elevation; /* degrees: from +Z towards +X, and above the horizon */
    double half_width, half_height, corner_radius;
    double softness;   /* half the width of its edge */
    int columns, rows; /* of panes */
    Color top, bottom; /* radiance */
} Panel;

typedef struct {
    Color floor, horizon, ceiling;
    double floor_reach, ceiling_reach; /* the sines of the latitudes where each is fully reached */
    const Panel *panels;
    size_t panel_count;
    const char *picture; /* the built-in PNG that takes the wall's place, or NULL */
} Room;

/* In the order of the keywords of environment.map. */
extern const Room ROOMS[];

marbler_status room_create(Image *panorama, int index, Isa isa, marbler_error *error);

enum { ROOM_WIDTH = 1024, MOST_PANELS = 16 };

typedef struct {
    const Room *room;
    Rotation to_panels[MOST_PANELS];              /* each has its z pointing at the panel */
    float cosines[ROOM_WIDTH], sines[ROOM_WIDTH]; /* of each column's longitude */
} RoomView;

DECLARE_KERNEL(light_row, float *rgb, const RoomView *view, double latitude, Color wall);
