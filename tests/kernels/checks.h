/* Checks of each kernel against plain C, after dav1d's checkasm.
 *
 * A check makes random inputs, runs its kernel for the instruction set that it is given, and hands
 * each output to EXPECT with the value that a scalar formula gives. main.c runs it once for each
 * instruction set, from the same seed, and also requires all of those outputs to agree to the bit.
 * To add a check, write the function and give it a row in checks.def. */
#pragma once

#include "base/isa.h"
#include "base/maths.h"

#define CHECK(name) void check_##name(Isa isa);
#include "checks.def"
#undef CHECK

/* How many samples a check uses. It is not a whole number of any instruction set's vectors. */
enum { SAMPLES = 101 };

void expect_near(double got, double want, double tolerance, const char *file, int line);
void expect_near3(Vec3 got, Vec3 want, double tolerance, const char *file, int line);

#define EXPECT(got, want, tolerance) expect_near(got, want, tolerance, __FILE__, __LINE__)
#define EXPECT3(got, want, tolerance) expect_near3(got, want, tolerance, __FILE__, __LINE__)

/* For an output that has no plain formula, and is only compared between instruction sets. */
void expect_same_everywhere(double got);
