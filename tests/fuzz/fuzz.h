/* What the libFuzzer targets share. */
#pragma once

#include <marbler/marbler.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) abort();                                                                 \
    } while (0)

/* Starts a target that takes its input as `text`, which it may cut up. */
#define FUZZ_TEXT(text)                                                                            \
    static void fuzz(char *(text));                                                                \
    int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {                                 \
        char *copy = strndup((const char *)data, size);                                            \
        fuzz(copy);                                                                                \
        free(copy);                                                                                \
        return 0;                                                                                  \
    }                                                                                              \
    static void fuzz(char *(text))
