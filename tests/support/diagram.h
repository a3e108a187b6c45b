/* Scenes that show a marble as a diagram would, and ways to measure them. */
#pragma once

#include "harness.h"
#include "maps.h"

#include <math.h>
#include <string.h>

/* Seen head on from far away, so that a radius is 50 pixels. The marble's centre is at (50, 50). */
#define HEAD_ON                                                                                    \
    "camera.position=0,0,100 camera.fov=1.1459 camera.orbit=0 film.size=100x100 "                  \
    "film.tonemap=none film.bit_depth=16 background.type=color background.color=black "

/* In white light, which save_white_room() makes, a matt colour shows as itself. */
#define IN_WHITE HEAD_ON "environment.map=white.hdr "
#define BLACK_BALL IN_WHITE "volume.color_b=black surface.ior=1 "
#define AIR_BALL "surface.model=glass surface.roughness=0 surface.ior=1 volume.density=0 "

static inline void save_white_room(void) { save_hdr("white.hdr", flat_map(8, 4, 3, 1)); }

/* Where one channel's light is, in pixels. */
typedef struct {
    double area, x, y;            /* its sum, and its centroid */
    int left, right, top, bottom; /* of the pixels that have more than half of the most */
} Ink;

static inline Ink ink_of(Picture picture, int channel) {
    Ink ink = {.left = picture.width, .top = picture.height};
    double most = 0;
    for (int i = 0; i < picture.width * picture.height; i++)
        most = fmax(most, light_of(picture.values[i * picture.channels + channel]));
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++) {
            const double light = light_of(pixel(picture, x, y)[channel]);
            ink.area += light, ink.x += light * (x + 0.5), ink.y += light * (y + 0.5);
            if (light <= most / 2) continue;
            ink.left = (int)fmin(ink.left, x), ink.right = (int)fmax(ink.right, x + 1);
            ink.top = (int)fmin(ink.top, y), ink.bottom = (int)fmax(ink.bottom, y + 1);
        }
    }
    ink.x /= ink.area, ink.y /= ink.area;
    return ink;
}

/* Makes a renderer and one frame, which must fail with some words in its message. It frees the
 * scene. */
static inline void assert_refused(marbler_scene *scene, const char *words) {
    marbler_renderer *renderer = NULL;
    static unsigned char pixels[8 * 8 * 8];
    ASSERT_OK(marbler_scene_set(scene, "film.size", "8", &last_error));
    marbler_status status = marbler_renderer_create(scene, NULL, &renderer, &last_error);
    if (status == MARBLER_OK) status = marbler_render(renderer, 0, pixels, 64, &last_error);
    ASSERT_FAILS(status, MARBLER_BAD_INPUT, words);
    marbler_renderer_destroy(renderer);
    marbler_scene_destroy(scene);
}
