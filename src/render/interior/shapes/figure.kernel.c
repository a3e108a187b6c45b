/* The figure and the drift, which are models of triangles. A ray takes the colour and the smooth
 * normal at its hit. Coverage cannot filter a mesh's edges, so a beam that has one in it is
 * divided. */
#include "image/color_map_simd.h"
#include "render/interior/shapes/triangles_simd.h"

BEGIN_RECIPES
typedef struct {
    const FigureModel *model;
    Rotation to_model; /* from the marble's axes. A model's lengths are `size` radii each */
    Float3 centre;
    float size, glow;
    Color color;
    int has_own_colors, most_hits;
} Figure;
END_RECIPES

static const AssetKind KIND = VALUE_ASSET(Figure);

static const void *acquire_figure(Lease *lease, const InteriorSpec *spec, Interior *interior) {
    static const Rotation Y_TO_Z = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
    const MarbleParams *params = spec->params;
    if (!params->figure) return NULL;
    const Rotation unmirrored = unmirroring(params->mirror);
    const Figure figure = {
        spec->images->figure,
        rotation_after(params->figure_up == FIGURE_Z_UP ? Y_TO_Z : NO_ROTATION, unmirrored),
        float3_of(rotate(unmirrored, params->figure_offset)),
        (float)params->figure_size,
        (float)params->figure_glow,
        params->figure_color.color,
        .has_own_colors = params->figure_color.is_auto,
        MOST_HITS_figure};
    note_feature(interior, 0); /* a model may have parts of any width */
    interior->has_many_edges = true;
    return lease_acquire(lease, &KIND, &figure, "figure");
}

/* The drift is put back where it was modelled. */
static const void *acquire_drift(Lease *lease, const InteriorSpec *spec, Interior *interior) {
    (void)interior;
    if (!spec->params->drift) return NULL;
    const FigureModel *model = acquire_drift_model(lease);
    const Rotation unmirrored = unmirroring(spec->params->mirror);
    const Figure drift = {model,
                          unmirrored,
                          float3_of(rotate(unmirrored, model->mesh.own_centre)),
                          (float)model->mesh.own_size,
                          .color = spec->params->drift_color,
                          .most_hits = MOST_HITS_drift};
    return lease_acquire(lease, &KIND, &drift, "drift");
}

/* What a vector of hits has of its triangles, in the model's space. */
typedef struct {
    vvec3 face_normal, normal, color;
    vfloat u, v;
    vfloat texels; /* of its texture, in one of the model's lengths */
    vfloat texture;
} Attributes;

/* Blends a triangle's corners by the barycentric coordinates of each point, in the lanes that are
 * `on_it`. */
SIMD void interpolate(Attributes *at, vmask on_it, const Mesh *mesh, const Triangle *triangle,
                      vvec3 points) {
    const Corner *corners = triangle->corners;
    const vvec3 face_normal = v3_float3(triangle->normal);
    vvec3 to_corners[3], normal = {0}, color = {0};
    vfloat areas[3], area = vsplat(1e-30F), u = vsplat(0), v = vsplat(0);
    for (int i = 0; i < 3; i++) to_corners[i] = v3_subtract(v3_float3(triangle->points[i]), points);
    for (int i = 0; i < 3; i++) {
        areas[i] =
            vabs(v3_dot(v3_cross(to_corners[(i + 1) % 3], to_corners[(i + 2) % 3]), face_normal));
        area += areas[i];
    }
    const vfloat per_area = 1 / area;
    for (int i = 0; i < 3; i++) {
        const vfloat weight = areas[i] * per_area;
        normal = v3_along(normal, v3_float3(corners[i].normal), weight);
        color = v3_along(color, v3_color(corners[i].color), weight);
        u += weight * corners[i].u, v += weight * corners[i].v;
    }
    at->face_normal = v3_select(on_it, face_normal, at->face_normal);
    at->normal = v3_select(on_it, normal, at->normal);
    at->color = v3_select(on_it, color, at->color);
    if (triangle->texture == NO_TEXTURE) return;

    const Map *map = &mesh->textures[triangle->texture];
    const float mapped_area = fabsf((corners[1].u - corners[0].u) * (corners[2].v - corners[0].v) -
                                    (corners[2].u - corners[0].u) * (corners[1].v - corners[0].v));
    const vfloat texels = vsqrt(mapped_area * (float)map->width * (float)map->height * per_area);
    at->texture = vselect(on_it, vsplat((float)triangle->texture), at->texture);
    at->u = vselect(on_it, u, at->u);
    at->v = vselect(on_it, v, at->v);
    at->texels = vselect(on_it, vmin(texels, vsplat(1e9F)), at->texels);
}

/* Multiplies each lane's colour by its texture's. `width` is the footprint's, in the model's
 * lengths. */
static void apply_textures(Attributes *at, const Mesh *mesh, vfloat width) {
    for (unsigned rest = vbits(vless(vsplat(NO_TEXTURE), at->texture)); rest;) {
        const float texture = at->texture[__builtin_ctz(rest)];
        const vmask has_it = are_equal(at->texture, vsplat(texture));
        const Texel texel =
            map_filter_color(&mesh->textures[(int)texture], (LatLong){vfract(at->u), vfract(at->v)},
                             width * at->texels, true);
        at->color = v3_select(has_it, v3_multiply(at->color, texel.color), at->color);
        rest &= ~vbits(has_it);
    }
}

/* `points` are in the model's space, and `distance` in the marble's. */
static SurfaceHit hit_on(const Figure *figure, const Beam *beam, vfloat distance, vvec3 points,
                         vfloat triangles) {
    const Mesh *mesh = &figure->model->mesh;
    const vmask meets = vless(vsplat(-1), triangles);
    Attributes at = {.texture = vsplat(NO_TEXTURE)};
    for (unsigned rest = vbits(meets); rest;) {
        const float index = triangles[__builtin_ctz(rest)];
        const vmask on_it = are_equal(triangles, vsplat(index));
        interpolate(&at, on_it, mesh, &mesh->triangles[(int)index], points);
        rest &= ~vbits(on_it);
    }

    /* Near an outline, the smooth normal may face away from the beam. So the face's tells the side.
     */
    const Rotation to_marble = rotation_inverse(figure->to_model);
    SurfaceHit hit = {vwhere(meets, distance), vwhere(meets, vsplat(1)), .glow = figure->glow};
    set_normal(&hit, beam, v3_rotate(&to_marble, at.face_normal));
    if (figure->has_own_colors && mesh->texture_count > 0) {
        const Footprint footprint = footprint_on(beam, hit.distance, hit.normal);
        apply_textures(&at, mesh, longer_of(footprint.sides[0], footprint.sides[1]) / figure->size);
    }
    hit.normal = v3_scale(v3_normalize(v3_rotate(&to_marble, at.normal)),
                          vselect(hit.is_back, vsplat(-1), vsplat(1)));
    hit.color = figure->has_own_colors ? at.color : v3_color(figure->color);
    hit.alpha = hit.coverage;
    return hit;
}

static void intersect(SurfaceHits *hits, const void *shape, const ShapeQuery *query) {
    const Figure *figure = shape;
    const Beam *beam = query->beam;
    const vvec3 from_centre = v3_subtract(beam->origin, v3_float3(figure->centre)),
                origin =
                    v3_scale(v3_rotate(&figure->to_model, from_centre), vsplat(1 / figure->size)),
                direction = v3_rotate(&figure->to_model, beam->direction);
    TriangleSearch search;
    search.wanted = query->finds_hidden ? figure->most_hits : 1;
    search.length = query->length / figure->size;
    search.reach = vsplat(0);
    if (!query->finds_hidden) {
        const vfloat width =
            beam_width(beam, vmin(vabs(v3_dot(from_centre, beam->direction)), query->length));
        search.reach =
            vwhere(vboth(query->may_divide, vless(width, vsplat(query->quality->widest_divided))),
                   width * (0.6F / figure->size));
    }
    search_triangles(&search, figure->model, origin, direction);
    hits->has_edge = veither(hits->has_edge, has_visible_contour(&search));
    for (int i = 0; i < search.wanted && vany(vless(vsplat(-1), search.triangles[i])); i++)
        surface_hits_add(hits, hit_on(figure, beam, search.distances[i] * figure->size,
                                      v3_along(origin, direction, search.distances[i]),
                                      search.triangles[i]));
}

static ShapeBounds bounds(const void *shape) {
    const Figure *figure = shape;
    if (!figure->model) return (ShapeBounds){1, 1}; /* it could not be made */
    const Vec3 half = vec3_scale(
        rotate(rotation_inverse(figure->to_model), figure->model->mesh.half_size), figure->size);
    return bounds_round_cylinder((float)length_of(fabs(half.x) + fabsf(figure->centre.x),
                                                  fabs(half.z) + fabsf(figure->centre.z)),
                                 (float)fabs(half.y) + fabsf(figure->centre.y));
}

const ShapeKind KERNEL(figure_shape) = {acquire_figure, .intersect = intersect, .bounds = bounds};
const ShapeKind KERNEL(drift_shape) = {acquire_drift, .intersect = intersect, .bounds = bounds};
