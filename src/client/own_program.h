/* Finding this program's own file, to run it again or to name it in a command. */
#pragma once

#include <errno.h>
#include <sys/auxv.h>

/* The bundle's launcher runs the dynamic loader and hands it the program. The kernel, which then
 * loaded no interpreter, takes that loader for the executable. So the launcher gives its own whole
 * path as the program's name. */
static inline const char *own_executable(void) {
    return getauxval(AT_BASE) == 0 && *program_invocation_name == '/' ? program_invocation_name
                                                                      : "/proc/self/exe";
}
