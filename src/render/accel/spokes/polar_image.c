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
static void tabulate(TableEntry *table, TableEntry *samples, const PolarRecipe *recipe, int first,
                     const Context *context) {
    double turns[MAX_LANES];
    for (int i = 0; i < MAX_LANES; i++)
        turns[i] = (double)(first + i) / recipe->plan->grid.spokes - 0.5;
    const Fan fan = fan_of(turns);
    RUN_KERNEL(context->isa, tabulate_fan, table, samples, recipe->plan, &recipe->field,
               &recipe->axes, &fan);
}

/* Marches one fan or, in glass, two opposite fans: refracted rays cross the axis, so each of
 * those reads the other's table. Returns false if memory runs out. */
static bool fill_fans(PolarImage *image, const PolarRecipe *recipe, int first, int fans,
                      const Context *context) {
    const SpokePlan *plan = recipe->plan;
    const size_t entries =
        (size_t)plan->entry_count + 1 + (size_t)light_entries(plan->grid.light_cells);
    TableEntry *memory = allocate(entries * (size_t)(fans + 1), sizeof *memory);
    if (!memory) return false;

    TableEntry *const tables[] = {memory, memory + entries * (size_t)(fans - 1)};
    TableEntry *samples = memory + entries * (size_t)fans;
    const int firsts[] = {first, first + plan->grid.spokes / 2};
    timer_start(context);
    for (int i = 0; i < fans; i++) tabulate(tables[i], samples, recipe, firsts[i], context);
    timer_lap(context, TIMER_TABLES);
    RUN_KERNEL(context->isa, march_fans, image->words + (ptrdiff_t)first * plan->texel_words, plan,
               tables[0], tables[1]);
    timer_lap(context, TIMER_MARCH);
    free(memory);
    return true;
}

static marbler_status make_polar_image(void *asset, const void *bytes, const Context *context,
                                       marbler_error *error) {
    PolarImage *image = asset;
    const PolarRecipe *recipe = bytes;
    const SpokePlan *plan = recipe->plan;
    const int maps = polar_map_count(plan), fans = is_refracted(plan->cloud.style) ? 2 : 1;
    *image = (PolarImage){allocate(polar_map_words(plan) * (size_t)maps, sizeof(uint16_t)), plan,
                          plan->grid, recipe->axes};
    if (!image->words) return NO_MEMORY(error);

    atomic_bool failed = false;
    PARALLEL
    for (int first = 0; first < plan->grid.spokes / fans; first += MAX_LANES) {
        if (context->is_cancelled || !fill_fans(image, recipe, first, fans, context)) failed = true;
    }
    TRY(context_check(context, error));
    if (failed) return NO_MEMORY(error);
    for (int map = 0; map < maps; map++)
        RUN_KERNEL(context->isa, finish_polar_map,
                   image->words + (size_t)map * polar_map_words(plan), plan);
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
