/* Keeps an output from replacing one of a scene's own files. */
#include "base/error.h"
#include "base/guard.h"

marbler_status marbler_scene_protect(const marbler_scene *scene, const char *output,
                                     marbler_error *error) {
    NOT_NULL(error, scene, output);
    Guard guard = {0};
    marbler_scene_list_inputs(scene, guard_add_input, &guard);
    const marbler_status status = guard_check_named(&guard, output, error);
    guard_free(&guard);
    return status;
}
