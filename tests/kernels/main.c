/* Runs each check of checks.def on every instruction set that the CPU has, and searches the sources
 * for kernels that have no check. */
#include "checks.h"

#include "base/hash.h"
#include "support/harness.h"
#include "support/picture.h"

#include <ftw.h>
#include <stdio.h>

static const struct {
    const char *kernel;
    void (*run)(Isa isa);
} CHECKS[] = {
#define CHECK(name) {#name, check_##name},
#include "checks.def"
#undef CHECK
};

static const char *const ISA_NAMES[] = {
    [ISA_BASELINE] = "baseline", [ISA_AVX2] = "avx2", [ISA_AVX512] = "avx512"};

/* What one run of a check has handed in. */
typedef struct {
    uint64_t digest; /* of the bits of every output */
    int nonzero;     /* how many of the expected values were not 0 */
    struct {
        double excess; /* its error over its tolerance */
        double got, want;
        const char *file;
        int line;
    } worst;
} Outputs;

static Outputs outputs;

void expect_same_everywhere(double got) {
    uint64_t bits = 0;
    memcpy(&bits, &got, sizeof bits);
    outputs.digest = hash_at(outputs.digest ^ bits, 1);
}

void expect_near(double got, double want, double tolerance, const char *file, int line) {
    expect_same_everywhere(got);
    outputs.nonzero += want != 0;
    const double excess = isfinite(got - want) ? fabs(got - want) / (tolerance + 1e-300) : INFINITY;
    if (excess <= outputs.worst.excess) return;
    outputs.worst.excess = excess;
    outputs.worst.got = got, outputs.worst.want = want;
    outputs.worst.file = file, outputs.worst.line = line;
}

void expect_near3(Vec3 got, Vec3 want, double tolerance, const char *file, int line) {
    expect_near(got.x, want.x, tolerance, file, line);
    expect_near(got.y, want.y, tolerance, file, line);
    expect_near(got.z, want.z, tolerance, file, line);
}

START_TEST(a_kernel_agrees_with_plain_c_and_across_instruction_sets) {
    const char *kernel = CHECKS[_i].kernel;
    uint64_t baseline = 0;
    for (Isa isa = ISA_BASELINE; isa <= ISA_AVX512; isa++) {
        if (!isa_is_supported(isa)) continue;
        outputs = (Outputs){0};
        seed_random(1);
        CHECKS[_i].run(isa);
        ck_assert_msg(outputs.nonzero > 0, "the check of %s expects nothing but zeros", kernel);
        ck_assert_msg(outputs.worst.excess <= 1, "%s on %s gives %.9g, and %s:%d expects %.9g",
                      kernel, ISA_NAMES[isa], outputs.worst.got, outputs.worst.file,
                      outputs.worst.line, outputs.worst.want);
        if (isa == ISA_BASELINE) baseline = outputs.digest;
        ck_assert_msg(outputs.digest == baseline, "%s gives other bits on %s than on the baseline",
                      kernel, ISA_NAMES[isa]);
    }
}

static int kernels_found;

static bool is_listed(const char *kernel) {
    for (int i = 0; i < COUNT(CHECKS); i++)
        if (strcmp(kernel, CHECKS[i].kernel) == 0) return true;
    return false;
}

static int search_file(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    if (type != FTW_F || strcmp(path + walk->base, "isa.h") == 0)
        return 0; /* it defines the macro */
    size_t size = 0;
    for (const char *text = read_bytes(path, &size); (text = strstr(text, "DECLARE_KERNEL("));
         text++) {
        char kernel[64] = "";
        sscanf(text, "DECLARE_KERNEL( %63[a-z0-9_]", kernel);
        ck_assert_msg(is_listed(kernel), "%s, in %s, needs a row in tests/kernels/checks.def",
                      kernel, path);
        kernels_found++;
    }
    return 0;
}

START_TEST(every_kernel_has_a_check) {
    ck_assert_int_eq(nftw(SOURCES, search_file, 16, FTW_PHYS), 0);
    ck_assert_int_gt(kernels_found, COUNT(CHECKS) / 2);
}

TESTS({a_kernel_agrees_with_plain_c_and_across_instruction_sets, COUNT(CHECKS)},
      {every_kernel_has_a_check, 1})
