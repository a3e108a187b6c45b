/* Bakes one lamp's light inside one marble, as a deep shadow map. paint_light.h has its layout. */
#include "render/transport/bake/lamp_volumes.h"

#include "base/tasks.h"
#include "image/color_map.h"
#include "render/transport/bake/paint_solver.h"
#include "render/transport/bake/photons.h"

/* No cell of a lamp's volume has more than this many times the lamp's light. */
#define BRIGHTEST_CELL 16.0F

bool has_own_volume(const Lighting *lighting, int lamp) {
    const Lamp *lamps = lighting->lamps;
    return lamp == 0 || lamp >= lighting->found_count ||
           (lamps[lamp].radius < SHARP_LAMP &&
            color_peak(lamps[lamp].color) > color_peak(lamps->color) / 4);
}

static void fill_volume_row(const PaintLamp *volume, int row, const Bake *bake, int marble,
                            int lamp) {
    const int side = volume->cells.columns;
    const Rotation axes = lamp_axes(&bake->lighting.lamps[lamp]);
    Span3 normals, shares;
    for (int i = 0; i < side; i++) {
        const double x = volume->width * voxel_centre(i, side),
                     y = volume->width * voxel_centre(row, side);
        span3_set(&normals, i,
                  rotate(axes, vec3_normalize((Vec3){x, y, sqrt(greater(1 - x * x - y * y, 0))})));
    }
    find_illumination(&shares, &normals, side, 4 * volume->width / (float)side, bake, marble, lamp);
    RUN_KERNEL(bake->context->isa, fill_lamp_row, volume, &bake->world->marbles[marble], row,
               &shares);
}

/* A volume spans only the rays that pass through the paint, unless media dim them on their way. */
marbler_status bake_lamp_volume(PaintLamp *volume, const Bake *bake, int index, int lamp) {
    const Marble *marble = &bake->world->marbles[index];
    const Lamp *source = &bake->lighting.lamps[lamp];
    const ShapeBounds bounds = paint_bounds(&marble->interior, true);
    const float ior = marble->surface.optics.ior,
                reach = 1.05F * fmaxf(bounds.radius, bounds.height);
    *volume = (PaintLamp){rotation_inverse(rotation_after(marble->to_marble, lamp_axes(source))),
                          source->color, (float)source->radius / ior, fminf(ior * reach, 1),
                          .depth = marble->interior.medium_count > 0 ? 1 : fminf(reach, 1)};
    const bool is_sharp =
        has_own_volume(&bake->lighting, lamp) && has_coarse_paint(&marble->interior);
    const int side = is_sharp ? resolution_of(bake, index)->lamp_cells : MAX_LANES;
    TRY(voxels_create(&volume->cells, side, side, side, COLOR_WORDS, NULL));
    volume->cells.unit = BRIGHTEST_CELL / UINT16_MAX;
    PARALLEL_IF(has_few_marbles(bake) && side > MAX_LANES)
    for (int row = 0; row < side; row++) fill_volume_row(volume, row, bake, index, lamp);
    return MARBLER_OK;
}
