/* What is probably not what was meant, though it is no error. */
#pragma once

enum { MAX_WARNINGS = 16, MAX_WARNING = 320 };

/* It starts as {0}. */
typedef struct {
    char messages[MAX_WARNINGS][MAX_WARNING];
    int count;
} Warnings;

/* A repeat is dropped, and so is any past the most. */
__attribute__((format(printf, 2, 3))) void warnings_add(Warnings *warnings, const char *format,
                                                        ...);
