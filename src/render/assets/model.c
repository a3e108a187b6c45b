/* The recipe for a model, which is built in or read from a file. */
#include "render/assets/model.h"

#include "base/features.h"
#include "mesh/figures.h"
#include "scene/model/input_files.h"
#include "scene/model/models.h"

/* The drift is built in as those that figure.model names are. */
enum { DRIFT = FIGURE_FLOWER + 1 };

BEGIN_RECIPES
typedef struct {
    uint64_t stamp; /* of the model and of the files that it names */
    Text path;
    int keyword;
    uint16_t is_sealed, is_shape_only;
    const marbler_scene *scene; /* which locates those files. It is left out of the cache's key */
} ModelRecipe;
END_RECIPES

/* A box round a long, thin triangle may be nearly all empty, and CAD programs make many of those.
 * So a triangle is cut across into *pieces*, and each has a leaf of the tree. */

/* A triangle, by its longest edge and its third point. */
typedef struct {
    Vec3 start, edge;
    Vec3 rise; /* from that edge to the third point, at right angles */
} Sliver;

static Sliver sliver_of(const Triangle *triangle) {
    Sliver longest = {0};
    for (int i = 0; i < 3; i++) {
        const Vec3 start = vec3_of(triangle->points[i]),
                   edge = vec3_subtract(vec3_of(triangle->points[(i + 1) % 3]), start),
                   other = vec3_subtract(vec3_of(triangle->points[(i + 2) % 3]), start);
        if (vec3_dot(edge, edge) <= vec3_dot(longest.edge, longest.edge)) continue;
        const double apex = vec3_dot(other, edge) / vec3_dot(edge, edge);
        longest = (Sliver){start, edge, vec3_along(other, edge, -apex)};
    }
    return longest;
}

/* No piece is shorter than `least`, nor than twice the triangle's width. */
static int pieces_in(const Sliver *sliver, double least) {
    return max_int((int)(vec3_length(sliver->edge) / greater(2 * vec3_length(sliver->rise), least)),
                   1);
}

static Bounds3 box_round(const Float3 *points, int count) {
    Bounds3 box = NO_BOUNDS;
    for (const Float3 *at = points; at < points + count; at++) bounds_grow_to_point(&box, *at);
    return box;
}

/* A piece lies within its triangle, and within a rectangle as wide as the triangle. */
static Bounds3 box_round_piece(Bounds3 whole, const Sliver *sliver, int piece, int pieces) {
    Float3 corners[4];
    for (int i = 0; i < 4; i++) {
        const Vec3 foot = vec3_along(sliver->start, sliver->edge, (double)(piece + i % 2) / pieces);
        corners[i] = float3_of(vec3_along(foot, sliver->rise, i >= 2));
    }
    const Bounds3 rectangle = box_round(corners, 4);
    for (int axis = 0; axis < 3; axis++) {
        whole.low[axis] = (float)greater(whole.low[axis], rectangle.low[axis]);
        whole.high[axis] = (float)lesser(whole.high[axis], rectangle.high[axis]);
    }
    return whole;
}

/* Lists the pieces, unless `pieces` is NULL, and returns their count. */
static int64_t cut_pieces(BoxLeaf *pieces, const Mesh *mesh, double least) {
    int64_t count = 0;
    for (int i = 0; i < mesh->count; i++) {
        const Sliver sliver = sliver_of(&mesh->triangles[i]);
        const int own = pieces_in(&sliver, least);
        for (int k = 0; pieces && k < own; k++) {
            const Bounds3 whole = box_round(mesh->triangles[i].points, 3);
            pieces[count + k] =
                (BoxLeaf){own > 1 ? box_round_piece(whole, &sliver, k, own) : whole, i};
        }
        count += own;
    }
    return count;
}

static marbler_status bound_triangles(FigureModel *model, marbler_error *error) {
    enum { MOST_EXTRA_PIECES = 500000 };
    double least = 1.0 / 32;
    while (cut_pieces(NULL, &model->mesh, least) > model->mesh.count + MOST_EXTRA_PIECES)
        least *= 2;
    const int count = (int)cut_pieces(NULL, &model->mesh, least);
    BoxLeaf *pieces = calloc((size_t)count + 1, sizeof *pieces);
    if (!pieces) return NO_MEMORY(error);
    cut_pieces(pieces, &model->mesh, least);
    const marbler_status status = box_tree_create(&model->boxes, pieces, count, error);
    free(pieces);
    return status;
}

static marbler_status make_model(void *asset, const void *bytes, const Context *context,
                                 marbler_error *error) {
    (void)context;
    static BuildFigure *const BUILDERS[] = {[FIGURE_RABBIT] = build_rabbit,
                                            [FIGURE_FIRS] = build_firs,
                                            [FIGURE_FLOWER] = build_flower,
                                            [DRIFT] = build_drift};
    const ModelRecipe *recipe = bytes;
    FigureModel *model = asset;
    if (recipe->keyword == FROM_FILE) {
        ModelFile file = scene_model(recipe->scene, recipe->path.chars);
        file.is_shape_only = recipe->is_shape_only;
        TRY(HAS_MODELS ? model_read(&model->mesh, &file, error) : LACKS_MODELS(error));
    } else {
        TRY(BUILDERS[recipe->keyword](&model->mesh, error));
        TRY(mesh_finish(&model->mesh, error));
    }
    return bound_triangles(model, error);
}

static void free_model(void *asset) {
    FigureModel *model = asset;
    mesh_free(&model->mesh);
    box_tree_free(&model->boxes);
}

static const AssetKind KIND = {sizeof(FigureModel), offsetof(ModelRecipe, scene), make_model,
                               .free = free_model};

const FigureModel *acquire_drift_model(Lease *lease) {
    return lease_acquire(lease, &KIND, &(ModelRecipe){.keyword = DRIFT}, "drift");
}

const FigureModel *acquire_model(Lease *lease, const marbler_scene *marble) {
    if (!marble->marble.figure || marble->marble.surface_model != MODEL_GLASS) return NULL;
    const Source *source = &marble->marble.figure_model;
    ModelRecipe recipe = {.keyword = source->keyword, .scene = marble};
    if (source->keyword == FROM_FILE) {
        stpcpy(recipe.path.chars, source->path.chars);
        recipe.stamp = source->stamp;
        recipe.is_sealed = marble->is_sealed;
        recipe.is_shape_only = !marble->marble.figure_color.is_auto;
        visit_files_of_model(marble, source->path.chars, add_file_stamp, &recipe.stamp);
    }
    const Path blame = scene_blame(marble, scene_param(PARAM_figure_model));
    return lease_acquire(lease, &KIND, &recipe, blame.chars);
}
