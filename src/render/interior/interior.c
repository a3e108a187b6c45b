/* Fills a marble from the tables of shapes and media. */
#include "render/interior/interior.h"

#define SHAPE(name, most_hits) DECLARE_KERNEL_DATA(ShapeKind, name##_shape);
#include "render/interior/shapes.def"
#undef SHAPE

#define MEDIUM(name) DECLARE_KERNEL_DATA(MediumKind, name##_medium);
#include "render/interior/media.def"
#undef MEDIUM

/* The baked light's grids divide by a shape's bounds, so even a flat shape has this thickness. */
#define LEAST_BOUND 1e-3F

static ShapeBounds bounds_of(const ShapeKind *kind, const void *data) {
    const ShapeBounds own = kind->bounds ? kind->bounds(data) : (ShapeBounds){1, 1};
    return (ShapeBounds){fmaxf(own.radius, LEAST_BOUND), fmaxf(own.height, LEAST_BOUND)};
}

static void add_shapes(Interior *interior, Lease *lease, const InteriorSpec *spec) {
    const Isa isa = lease->cache->context.isa;
    const ShapeKind *const kinds[SHAPE_KINDS] = {
#define SHAPE(name, most_hits) KERNEL_FOR(isa, name##_shape),
#include "render/interior/shapes.def"
#undef SHAPE
    };
    for (int row = 0; row < SHAPE_KINDS; row++) {
        const void *data = kinds[row]->acquire(lease, spec, interior);
        if (!data) continue;
        const ShapeKind *kind = kinds[row];
        interior->shapes[interior->shape_count++] =
            (Shape){kind, data, bounds_of(kind, data), interior->coarse_count};
        interior->coarse_count += kind->intersect && !kind->is_fine;
        interior->has_fine_paint |= kind->intersect && kind->is_fine;
    }
}

static void add_media(Interior *interior, Lease *lease, const InteriorSpec *spec) {
    const Isa isa = lease->cache->context.isa;
    const MediumKind *const kinds[MEDIUM_KINDS] = {
#define MEDIUM(name) KERNEL_FOR(isa, name##_medium),
#include "render/interior/media.def"
#undef MEDIUM
    };
    for (int row = 0; row < MEDIUM_KINDS; row++) {
        const void *data = kinds[row]->acquire(lease, spec, interior);
        if (data) interior->media[interior->medium_count++] = (Medium){kinds[row], data};
    }
}

Interior acquire_interior(Lease *lease, const InteriorSpec *spec) {
    Interior interior = {.media_ceiling = 2, .thinnest = INFINITY, .thinnest_flake = INFINITY};
    if (spec->optics.refracts) {
        interior.blur =
            (float)((1 - 1.0 / spec->optics.ior) * square(spec->params->surface_roughness));
        add_shapes(&interior, lease, spec);
        add_media(&interior, lease, spec);
    } else {
        acquire_cloud(lease, spec, &interior);
    }
    return interior;
}

ShapeBounds paint_bounds(const Interior *interior, bool with_fine) {
    ShapeBounds all = {0};
    for (const Shape *shape = interior->shapes; shape < interior->shapes + interior->shape_count;
         shape++) {
        if (!shape->kind->intersect || (shape->kind->is_fine && !with_fine)) continue;
        all = (ShapeBounds){fmaxf(all.radius, shape->bounds.radius),
                            fmaxf(all.height, shape->bounds.height)};
    }
    return all;
}

int cube_side(Detail detail, double samples, int most) {
    return padded_count((int)lesser(greater(2 / (detail.surface * samples), 2 * MAX_LANES), most));
}
