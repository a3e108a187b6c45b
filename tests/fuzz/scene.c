/* A scene that loads can be saved, and loads again the same. Its first line is also tried as a
 * --set. */
#include "fuzz.h"

FUZZ_TEXT(text) {
    marbler_scene *scene = NULL, *again = NULL;
    REQUIRE(!marbler_scene_create(&scene, NULL) && !marbler_scene_create(&again, NULL));
    marbler_error error;
    bool has_changed = !marbler_scene_parse(scene, text, &error);
    char *value = strsep(&text, "\n");
    const char *key = strsep(&value, "=");
    has_changed |= value && !marbler_scene_set(scene, key, value, &error);
    char *saved = NULL, *saved_again = NULL;
    if (has_changed) {
        REQUIRE(!marbler_scene_text(scene, true, &saved, NULL));
        /* A path that is not UTF-8 has no spelling in YAML. */
        REQUIRE(strstr(saved, "\\ufffd") || (!marbler_scene_parse(again, saved, NULL) &&
                                             !marbler_scene_text(again, true, &saved_again, NULL) &&
                                             strcmp(saved, saved_again) == 0));
    }
    free(saved);
    free(saved_again);
    marbler_scene_destroy(scene);
    marbler_scene_destroy(again);
}
