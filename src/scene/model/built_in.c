/* The built-in scenes, which the build embeds from the scenes folder. */
#include "base/host.h"
#include "base/resources.h"
#include "scene/model/scene.h"

static const Resource *built_in_at(size_t index) {
    for (const Resource *resource = RESOURCES; resource->name; resource++) {
        if (text_equals(resource->extension, "yaml") && index-- == 0) return resource;
    }
    return NULL;
}

const char *marbler_built_in_name(size_t index) {
    const Resource *resource = built_in_at(index);
    return resource ? resource->name : NULL;
}

const char *marbler_built_in_text(const char *name) {
    const Resource *resource = resource_find(name, "yaml");
    return resource ? resource->bytes : NULL;
}

const char *built_in_meant_by(const char *path) {
    const FileKind kind = host_file_status(path).kind;
    return kind == NO_FILE || kind == FOLDER ? marbler_built_in_text(path) : NULL;
}

Nearest built_in_nearest(const char *name) {
    Nearest nearest = {0};
    const char *each = NULL;
    for (size_t i = 0; (each = marbler_built_in_name(i)); i++)
        nearest_offer(&nearest, each, text_distance(name, each));
    return nearest;
}
