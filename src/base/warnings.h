/* A list of warnings: messages about input that is allowed, but is probably not what was meant. */
#pragma once

enum { MAX_WARNINGS = 16, MAX_WARNING = 320 };

/* An empty list is {0}. */
typedef struct {
    char messages[MAX_WARNINGS][MAX_WARNING];
    int count;
} Warnings;

/* Adds a message, unless the list has it already or is full. */
__attribute__((format(printf, 2, 3))) void warnings_add(Warnings *warnings, const char *format,
                                                        ...);
