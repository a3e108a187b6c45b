/* The inlay: a picture with alpha, in the plane z = 0. A beam meets the plane in closed form,
 * and reads the picture's mipmap at the size of its footprint.
 *
 * This is the shortest shape, and the one to copy for a new one. */
#include "image/color_map_simd.h"
#include "render/interior/shape_simd.h"

/* The glass is a lens, which makes the picture look up to this many times as large. */
#define MAGNIFICATION 2

BEGIN_RECIPES
typedef struct {
    const Map *image;
    float width, height;
    double glow;
} Inlay;
END_RECIPES

static const void *acquire(Lease *lease, const InteriorSpec *spec, Interior *interior) {
    static const AssetKind KIND = VALUE_ASSET(Inlay);
    const MarbleParams *params = spec->params;
    if (!params->inlay) return NULL;
    const Image *image = spec->images->inlay;
    const double aspect = image ? (double)image->width / image->height : 1;
    const Inlay inlay = {acquire_inlay_picture(lease, image, params->inlay_image.keyword,
                                               spec->detail.surface / MAGNIFICATION / 2),
                         (float)(params->inlay_size * fmin(aspect, 1)),
                         (float)(params->inlay_size / fmax(aspect, 1)), params->inlay_glow};
    note_feature(interior, 0); /* a picture may have lines of any width */
    return lease_acquire(lease, &KIND, &inlay, "inlay");
}

static void intersect(SurfaceHits *hits, const void *shape, const ShapeQuery *query) {
    const Inlay *inlay = shape;
    const Beam *beam = query->beam;
    /* The slope is kept away from 0, for a beam that runs along the plane. */
    const vfloat slope = vflip_sign(vabs(beam->direction.z) + 1e-6F, (vuint)beam->direction.z),
                 distance = -beam->origin.z / slope;
    const vmask crosses = vboth(vpositive(distance), vless(distance, query->length));
    if (!vany(crosses)) return;

    SurfaceHit hit = {vwhere(crosses, distance), .glow = (float)inlay->glow};
    set_normal(&hit, beam, v3_splat((Vec3){0, 0, 1}));
    const vvec3 point = beam_point(beam, hit.distance);
    const Footprint footprint = footprint_on(beam, hit.distance, hit.normal);
    const vfloat u = point.x / inlay->width, v = point.y / inlay->height,
                 du = change_over(&footprint, v3_splat((Vec3){1 / inlay->width, 0, 0})),
                 dv = change_over(&footprint, v3_splat((Vec3){0, 1 / inlay->height, 0}));
    /* The picture's edges are box filtered. du and dv are the footprint's size in u and v. */
    hit.coverage =
        vwhere(crosses, share_above(0.5F - vabs(u), du) * share_above(0.5F - vabs(v), dv));
    if (!vany(vpositive(hit.coverage))) return;

    const Map *image = inlay->image;
    const Texel texel =
        map_filter_color(image, (LatLong){0.5F + u, 0.5F - v},
                         vmax(du * (float)image->width, dv * (float)image->height), true);
    /* The map's colours are premultiplied by alpha, and a hit's are not. */
    hit.color = v3_scale(texel.color, 1 / (texel.alpha + 1e-9F));
    hit.alpha = hit.coverage *= texel.alpha;
    surface_hits_add(hits, hit);
}

/* The ellipsoid passes through the picture's corners. */
static ShapeBounds bounds(const void *shape) {
    const Inlay *inlay = shape;
    return (ShapeBounds){fminf(inlay->width * (float)M_SQRT1_2, 1),
                         fminf(inlay->height * (float)M_SQRT1_2, 1)};
}

const ShapeKind KERNEL(inlay_shape) = {acquire, .intersect = intersect, .bounds = bounds};
