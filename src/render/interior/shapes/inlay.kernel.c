/* The inlay: a picture with alpha, or a text, in a plane across the z axis. A beam meets the plane
 * in closed form, and reads the picture's mipmap at the size of its footprint.
 *
 * This is the shortest shape, and the one to copy for a new one. */
#include "render/assets/flat_picture_simd.h"
#include "render/interior/shape_simd.h"

/* The glass is a lens, which makes the picture look up to this many times as large. */
#define MAGNIFICATION 2

BEGIN_RECIPES
typedef struct {
    FlatPicture picture;
    float z, glow;
} Inlay;
END_RECIPES

static const void *acquire(Lease *lease, const InteriorSpec *spec, Interior *interior) {
    static const AssetKind KIND = VALUE_ASSET(Inlay);
    const MarbleParams *params = spec->params;
    if (!params->inlay) return NULL;
    const Inlay inlay = {
        acquire_flat_picture(lease,
                             &(FlatPictureSpec){spec->images->inlay, params->inlay_image.keyword,
                                                &params->inlay_text, params->inlay_color,
                                                params->inlay_size, .offset = params->inlay_offset,
                                                spec->detail.surface / MAGNIFICATION, "inlay", 0}),
        (float)rotate(unmirroring(params->mirror), params->inlay_offset).z,
        (float)params->inlay_glow};
    if (!inlay.picture.map) return NULL;
    note_feature(interior, inlay.picture.thinnest);
    return lease_acquire(lease, &KIND, &inlay, "inlay");
}

static void intersect(SurfaceHits *hits, const void *shape, const ShapeQuery *query) {
    const Inlay *inlay = shape;
    const Beam *beam = query->beam;
    /* The slope is kept away from 0, for a beam that runs along the plane. */
    const vfloat slope = vflip_sign(vabs(beam->direction.z) + 1e-6F, (vuint)beam->direction.z),
                 distance = (inlay->z - beam->origin.z) / slope;
    const vmask crosses = vboth(vpositive(distance), vless(distance, query->length));
    if (!vany(crosses)) return;

    SurfaceHit hit = {vwhere(crosses, distance), .glow = inlay->glow};
    set_normal(&hit, beam, v3_splat((Vec3){0, 0, 1}));
    const Footprint footprint = footprint_on(beam, hit.distance, hit.normal);
    const Texel texel =
        flat_picture_at(&inlay->picture, beam_point(beam, hit.distance), &footprint, crosses);
    hit.color = texel_color(texel);
    hit.alpha = hit.coverage = texel.alpha;
    surface_hits_add(hits, hit);
}

static ShapeBounds bounds(const void *shape) {
    const Inlay *inlay = shape;
    const FlatPicture *picture = &inlay->picture;
    return bounds_round_cylinder(hypotf(picture->width / 2 + fabsf(picture->x), inlay->z),
                                 picture->height / 2 + fabsf(picture->y));
}

const ShapeKind KERNEL(inlay_shape) = {acquire, .intersect = intersect, .bounds = bounds};
