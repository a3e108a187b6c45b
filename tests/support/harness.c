#include "harness.h"

#include <ftw.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

marbler_error last_error;

static char root[] = "/tmp/marbler-test-XXXXXX";
static uint64_t random_state;

const char *format(const char *pattern, ...) {
    static char buffers[8][4096];
    static int turn;
    char *buffer = buffers[turn++ % COUNT(buffers)];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(buffer, sizeof *buffers, pattern, arguments);
    va_end(arguments);
    return buffer;
}

double random_between(double low, double high) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(random_state >> 11) * 0x1p-53;
}

void seed_random(int seed) {
    random_state = (uint64_t)seed * 0x9e3779b97f4a7c15U;
    for (int i = 0; i < 4; i++) random_between(0, 1);
}

static void enter_empty_folder(void) {
    char folder[64];
    snprintf(folder, sizeof folder, "%s/XXXXXX", root);
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

int run_tests(const char *name, const Entry *entries, int count) {
    if (!mkdtemp(root)) return EXIT_FAILURE;
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, 0);
    tcase_add_checked_fixture(tests, enter_empty_folder, NULL);
    for (int i = 0; i < count; i++)
        tcase_add_loop_test(tests, entries[i].test, 0, entries[i].times);
    Suite *suite = suite_create(name);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
