/* The bundle's `marbler`: a static program that starts the real one with the bundle's own dynamic
 * loader and libraries. It needs no shell, no /proc and no file outside the bundle. It works from
 * any folder, and through a symbolic link. scripts/packages/bundle.sh lays out what it finds. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

enum { EXIT_CANNOT_RUN = 127 }; /* as a shell has it */

typedef struct {
    char chars[PATH_MAX + 32];
} BundlePath;

static BundlePath beside(const char *launcher, const char *name) {
    BundlePath path;
    snprintf(path.chars, sizeof path.chars, "%.*s/%s", (int)(strrchr(launcher, '/') - launcher),
             launcher, name);
    return path;
}

int main(int argc, char **argv) {
    char self[PATH_MAX];
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the address as a number
    if (!realpath((const char *)getauxval(AT_EXECFN), self)) {
        perror("marbler: cannot find the bundle");
        return EXIT_CANNOT_RUN;
    }
    /* The loader is called marbler, since that becomes the process's name. */
    BundlePath loader = beside(self, "lib/marbler"), libraries = beside(self, "lib"),
               program = beside(self, "lib/program");
    /* Flags, unlike LD_LIBRARY_PATH, do not reach the machine's own ffmpeg. */
    char *const first[] = {loader.chars,    "--inhibit-cache", "--library-path",
                           libraries.chars, "--argv0",         self,
                           program.chars};
    const size_t first_count = sizeof first / sizeof *first;
    char **words = calloc(first_count + (size_t)argc, sizeof *words);
    /* glibc loads its reader of UTF-16 from GCONV_PATH, for tables that spreadsheets have saved. */
    if (words && setenv("GCONV_PATH", beside(self, "lib/gconv").chars, 1) == 0) {
        memcpy(words, first, sizeof first);
        for (int i = 1; i < argc; i++) words[first_count + (size_t)i - 1] = argv[i];
        execv(loader.chars, words);
    }
    perror(loader.chars);
    free(words);
    return EXIT_CANNOT_RUN;
}
