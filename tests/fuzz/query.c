/* No query leaves a scene that names a file. libmicrohttpd does the splitting and the percent
 * signs. */
#include "fuzz.h"

#include "preview/access.h"
#include "preview/query.h"
#include "scene/model/scene.h"

FUZZ_TEXT(text) {
    listener_knows_host(&(Listener){.address = "127.0.0.1"}, text);
    const char *ending = is_one_name(text) ? picture_ending(text) : NULL;
    REQUIRE(!ending || (ending > text + 1 && *ending == '.'));
    static Query query;
    query = (Query){0};
    marbler_error error;
    for (char *value = NULL; (value = strsep(&text, "&"));) {
        const char *key = strsep(&value, "=");
        AllowedKeys allowed = {0};
        if (allow_key(&allowed, key, &error) == MARBLER_OK)
            REQUIRE(is_allowed(&allowed, key) && !is_allowed(&allowed, "scene") &&
                    !is_allowed(&allowed, "yaml"));
        if (query_add(&query, key, value ? value : "", &error)) return;
    }
    marbler_scene *scene = NULL;
    if (marbler_scene_create(&scene, &error)) return;
    if (!query_apply(&query, scene, &(Uploads){0}, &(unsigned){0}, &error))
        check_limits(scene, PICTURE_BUDGET, &error);
    REQUIRE(!scene->parents);
    REQUIRE(!marbler_scene_file(scene, 0));
    marbler_scene_destroy(scene);
}
