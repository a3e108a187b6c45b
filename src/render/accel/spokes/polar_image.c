/* Makes a polar image: each task tabulates the heights for one fan of spokes, and marches it. */
#include "render/accel/spokes/plan.h"

#include "base/memory.h"
#include "base/tasks.h"

#include <stdlib.h>

BEGIN_RECIPES
typedef struct {
    const SpokePlan *plan;
    CloudField field;
    Rotation axes; /* the camera's axes, in the marble's */
} PolarRecipe;
END_RECIPES

/* Fills the table of the fan that starts at spoke `first`. Spoke 0 points left, where atan2 is
 * -pi. */
static void tabulate(TableEntry *table, const PolarRecipe *recipe, int first,
                     const Context *context) {
    double turns[MAX_LANES];
    for (int i = 0; i < MAX_LANES; i++)
        turns[i] = (double)(first + i) / recipe->plan->grid.spokes - 0.5;
    const Fan fan = fan_of(turns);
    RUN_KERNEL(context->isa, tabulate_fan, table, recipe->plan, &recipe->field, &recipe->axes,
               &fan);
}

/* Marches one fan or, in glass, two opposite fans: refracted rays cross the axis, so each of
 * those reads the other's table. Returns false if memory runs out. */
static bool march_fans(PolarImage *image, const PolarRecipe *recipe, int first, int fans,
                       const Context *context) {
    const SpokePlan *plan = recipe->plan;
    const size_t entries = (size_t)plan->entry_count + 1 + LIGHT_ENTRIES;
    TableEntry *memory = allocate(entries * (size_t)fans, sizeof *memory);
    if (!memory) return false;

    TableEntry *const tables[] = {memory, memory + entries * (size_t)(fans - 1)};
    const int firsts[] = {first, first + plan->grid.spokes / 2};
    timer_start(context);
    for (int i = 0; i < fans; i++) tabulate(tables[i], recipe, firsts[i], context);
    timer_lap(context, TIMER_TABLES);
    for (int i = 0; i < fans; i++)
        RUN_KERNEL(context->isa, march_fan, image->words + firsts[i], plan, tables[i],
                   tables[1 - i]);
    timer_lap(context, TIMER_MARCH);
    free(memory);
    return true;
}

/* A bilinear read at the last spoke or ring also fetches the next. So each row ends with a copy
 * of its first spokes, and the last row is repeated. */
static void fill_margins(uint16_t *row, const SpokePlan *plan) {
    for (int ring = 0; ring <= plan->grid.rings; ring++, row += plan->row_words) {
        memset(row + plan->grid.spokes, 0,
               (size_t)(plan->row_words - plan->grid.spokes) * sizeof *row);
        memcpy(row + plan->grid.spokes, row, 2 * sizeof *row);
    }
    memcpy(row, row - plan->row_words, (size_t)plan->row_words * sizeof *row);
}

static marbler_status make_polar_image(void *asset, const void *bytes, const Context *context,
                                       marbler_error *error) {
    PolarImage *image = asset;
    const PolarRecipe *recipe = bytes;
    const SpokePlan *plan = recipe->plan;
    const int planes = plane_count(&plan->cloud), fans = is_refracted(plan->cloud.style) ? 2 : 1;
    *image = (PolarImage){allocate(plane_words(plan) * (size_t)planes, sizeof(uint16_t)), plan,
                          plan->grid, recipe->axes};
    if (!image->words) return NO_MEMORY(error);

    atomic_bool failed = false;
    PARALLEL
    for (int first = 0; first < plan->grid.spokes / fans; first += MAX_LANES) {
        if (context->is_cancelled || !march_fans(image, recipe, first, fans, context))
            failed = true;
    }
    TRY(context_check(context, error));
    if (failed) return NO_MEMORY(error);
    for (int plane = 0; plane < planes; plane++)
        fill_margins(image->words + (size_t)plane * plane_words(plan), plan);
    return MARBLER_OK;
}

static void free_polar_image(void *image) { free(((PolarImage *)image)->words); }

const PolarImage *acquire_polar_image(Lease *lease, const Cloud *cloud, const CloudField *field,
                                      Cone cone, Rotation axes, Grid grid) {
    static const AssetKind KIND = {sizeof(PolarImage), sizeof(PolarRecipe), make_polar_image,
                                   .free = free_polar_image};
    if (grid.spokes == 0) return NULL;
    const PolarRecipe recipe = {acquire_plan(lease, grid, cloud, cone, field->height->unit), *field,
                                axes};
    return lease_acquire(lease, &KIND, &recipe, "volume");
}
