/* The page's files, and the built-in scenes' pictures: see scripts/embed. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *name, *extension;
    size_t size;
    const char *bytes;
} PageFile;

/* It ends with one that has no name. */
extern const PageFile PAGE_FILES[];
