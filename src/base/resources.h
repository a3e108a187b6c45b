/* The files that are built into the library: see scripts/embed. */
#pragma once

#include "base/text.h"

#include <stddef.h>

typedef struct {
    const char *name, *extension;
    size_t size;
    const char *bytes; /* and a NUL after them */
} Resource;

/* The list ends with an entry whose name is NULL. */
extern const Resource RESOURCES[];

static inline const Resource *resource_find(const char *name, const char *extension) {
    for (const Resource *resource = RESOURCES; resource->name; resource++) {
        if (text_equals(name, resource->name) && text_equals(extension, resource->extension))
            return resource;
    }
    return NULL;
}
