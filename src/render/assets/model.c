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

/* A sphere round a long, thin triangle is nearly all empty, and CAD programs make many of those. So
 * a triangle is cut across into *pieces*, and each has a leaf of the BVH. */
typedef struct {
    Float3 centre;
    float radius;
    int triangle;
} Piece;

/* A triangle, by its longest edge and its third point. */
typedef struct {
    Vec3 start, edge;
    Vec3 rise;   /* from that edge to the third point, at right angles */
    double apex; /* where on the edge that starts, from 0 to 1 */
} Sliver;

static Sliver sliver_of(const Triangle *triangle) {
    Sliver longest = {0};
    for (int i = 0; i < 3; i++) {
        const Vec3 start = vec3_of(triangle->points[i]),
                   edge = vec3_subtract(vec3_of(triangle->points[(i + 1) % 3]), start),
                   other = vec3_subtract(vec3_of(triangle->points[(i + 2) % 3]), start);
        if (vec3_dot(edge, edge) <= vec3_dot(longest.edge, longest.edge)) continue;
        const double apex = vec3_dot(other, edge) / vec3_dot(edge, edge);
        longest = (Sliver){start, edge, vec3_along(other, edge, -apex), apex};
    }
    return longest;
}

/* No piece is shorter than `least`, nor than twice the triangle's width. */
static int pieces_in(const Sliver *sliver, double least) {
    return max_int((int)(vec3_length(sliver->edge) / greater(2 * vec3_length(sliver->rise), least)),
                   1);
}

/* A whole triangle gets its smallest sphere: round its longest edge if it is obtuse, and otherwise
 * its circumsphere. A piece gets the sphere round a rectangle as wide as the triangle.
 * `centre_rise` is how far the centre lies from the longest edge, as a share of the triangle's
 * width. */
static Ball ball_round(const Sliver *sliver, int piece, int pieces) {
    const double length = vec3_length(sliver->edge), width = vec3_length(sliver->rise),
                 acuteness = square(width) - sliver->apex * (1 - sliver->apex) * square(length),
                 centre_rise =
                     pieces > 1 ? 0.5 : greater(acuteness, 0) / (2 * square(width) + 1e-30);
    return (Ball){vec3_along(vec3_along(sliver->start, sliver->edge, (piece + 0.5) / pieces),
                             sliver->rise, centre_rise),
                  length_of(length / pieces / 2, centre_rise * width) + 1e-6};
}

/* Lists the pieces, unless `pieces` is NULL, and returns their count. */
static int64_t cut_pieces(Piece *pieces, const Mesh *mesh, double least) {
    int64_t count = 0;
    for (int i = 0; i < mesh->count; i++) {
        const Sliver sliver = sliver_of(&mesh->triangles[i]);
        const int own = pieces_in(&sliver, least);
        for (int k = 0; pieces && k < own; k++) {
            const Ball ball = ball_round(&sliver, k, own);
            pieces[count + k] = (Piece){float3_of(ball.centre), (float)ball.radius, i};
        }
        count += own;
    }
    return count;
}

static Ball ball_of_piece(const void *pieces, int index) {
    const Piece *piece = (const Piece *)pieces + index;
    return (Ball){vec3_of(piece->centre), piece->radius};
}

static marbler_status bound_triangles(FigureModel *model, marbler_error *error) {
    enum { MOST_EXTRA_PIECES = 500000 };
    double least = 1.0 / 128;
    while (cut_pieces(NULL, &model->mesh, least) > model->mesh.count + MOST_EXTRA_PIECES)
        least *= 2;
    const int count = (int)cut_pieces(NULL, &model->mesh, least);
    Piece *pieces = calloc((size_t)count + 1, sizeof *pieces);
    if (!pieces) return NO_MEMORY(error);
    cut_pieces(pieces, &model->mesh, least);
    const marbler_status status = bvh_create(&model->bvh, ball_of_piece, pieces, count, error);
    for (int i = 0; status == MARBLER_OK && i < model->bvh.count; i++) {
        BvhNode *node = &model->bvh.nodes[i];
        if (node->children == 0) node->primitive = pieces[node->primitive].triangle;
    }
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
    bvh_free(&model->bvh);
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
