/* Every test program lists its tests in TESTS(...), and each test runs in an empty folder. */
#pragma once

#include <check.h>
#include <marbler/marbler.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* A test, and how many times it runs with `_i` counting up. */
typedef struct {
    const TTest *test;
    int times;
} Entry;

int run_tests(const char *name, const Entry *entries, int count);

#define TESTS(...)                                                                                 \
    int main(void) {                                                                               \
        const Entry entries[] = {__VA_ARGS__};                                                     \
        return run_tests(__FILE__, entries, COUNT(entries));                                       \
    }

/* The calls under test name this for their errors. */
extern marbler_error last_error;

#define ASSERT_OK(call) ck_assert_msg((call) == MARBLER_OK, "%s: %s", #call, last_error.message)

#define ASSERT_FAILS(call, status, words)                                                          \
    do {                                                                                           \
        ck_assert_int_eq(call, status);                                                            \
        ck_assert_msg(strstr(last_error.message, words), "'%s' does not say '%s'",                 \
                      last_error.message, words);                                                  \
    } while (0)

/* printf into one of a few buffers that are used in turn. */
__attribute__((format(printf, 1, 2))) const char *format(const char *pattern, ...);

/* The same numbers from 0 to 1 on every run. */
void seed_random(int seed);
double random_between(double low, double high);
