/* Chooses the backdrop's colours from the scene, and adds the backdrop to the pixels that see
 * it. */
#include "render/world/backdrop.h"

/* A colour's hue at a given brightness. A `saturation` of 0 gives grey, and 1 keeps the colour's
 * own. */
static Color with_hue_of(Color color, double brightness, double saturation) {
    const float peak = color_peak(color);
    Color result;
    for (int c = 0; c < 3; c++) {
        result.rgb[c] =
            (float)(brightness * mix(1, peak > 0 ? color.rgb[c] / peak : 1, saturation));
    }
    return result;
}

Color backdrop_color(const WorldParams *params, const MarbleParams *first) {
    if (!params->background_color.is_auto) return params->background_color.color;
    if (first->palette.count > 0 && first->volume_palette == PALETTE_SEED)
        return with_hue_of(first->palette.colors[0], 0.22, 0.965);
    Color both;
    for (int c = 0; c < 3; c++) {
        both.rgb[c] = first->volume_color_a.rgb[c] + first->volume_color_b.rgb[c];
    }
    return with_hue_of(both, 0.22, 0.965);
}

static Color edge_of(const WorldParams *params, Color centre) {
    if (!params->background_edge_color.is_auto) return params->background_edge_color.color;
    return with_hue_of(centre, 0.04 * color_peak(centre), 0.7);
}

/* Rounds a colour to an exact sRGB code. One between two codes would be dithered, and a flat
 * background should be flat. */
static Color nearest_code(Color color, double top_code) {
    for (int c = 0; c < 3; c++) {
        const double code = round(linear_to_srgb(color.rgb[c]) * top_code);
        color.rgb[c] = (float)srgb_to_linear(code / top_code);
    }
    return color;
}

static Color root_of(Color color) {
    return (Color){{sqrtf(color.rgb[0]), sqrtf(color.rgb[1]), sqrtf(color.rgb[2])}};
}

Backdrop acquire_backdrop(Lease *lease, const WorldParams *params, const MarbleParams *first,
                          const Image *plate) {
    const AutoColor matte = params->background_color;
    if (plate)
        return (Backdrop){.plate = acquire_plate(lease, plate, params->film_size,
                                                 matte.is_auto ? (Color){{1, 1, 1}} : matte.color)};
    Color centre = backdrop_color(params, first), edge = edge_of(params, centre);
    if (params->background_type == BACKGROUND_COLOR) {
        centre = edge = nearest_code(centre, params->film_bit_depth == BIT_DEPTH_8 ? 255 : 65535);
    }
    if (params->background_type == BACKGROUND_TRANSPARENT) centre = edge = (Color){{1, 1, 1}};
    return (Backdrop){root_of(centre), root_of(edge), NULL};
}

/* A plate is read pixel for pixel, so that it comes out as it went in. */
void add_visible_backdrop(Channels *sums, const Backdrop *backdrop, const View *view,
                          const Pixels *pixels, Isa isa) {
    if (!backdrop->plate) {
        RUN_KERNEL(isa, fill_with_gradient, sums, backdrop, view, pixels);
        return;
    }
    const Image *image = &backdrop->plate->pixels;
    for (int i = 0; i < pixels->count; i++) {
        const float *rgb =
            image->floats + image_index(image, clamp_int((int)pixels->x[i], 0, image->width - 1),
                                        clamp_int((int)pixels->y[i], 0, image->height - 1), 0);
        sums->backdrop.x[i] += sums->open[i] * rgb[0];
        sums->backdrop.y[i] += sums->open[i] * rgb[1];
        sums->backdrop.z[i] += sums->open[i] * rgb[2];
    }
}
