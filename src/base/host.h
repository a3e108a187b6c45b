/* All that the library's core asks of the machine it runs on.
 *
 * The *core* is the layers from base to render, less the files that Meson lists as
 * `native_sources`. It opens no file and starts no process, except through these functions and
 * those of scene/sound/sound.h. base/host_linux.c implements them for the native library, and
 * wasm/host.c for WebAssembly, where there are no files. */
#pragma once

#include <marbler/marbler.h>
#include <stdio.h>

typedef enum { NO_FILE, REGULAR_FILE, FOLDER, SPECIAL_FILE /* a pipe or a device */ } FileKind;

typedef struct {
    FileKind kind;
    uint64_t device, inode; /* together, they tell one file from all others */
    uint64_t stamp;         /* changes when the file is saved */
} FileStatus;

/* Describes what a path leads to, through any links. It is all zeros if that is nothing. */
FileStatus host_file_status(const char *path);

/* Opens a file for reading. The caller closes it with fclose(). */
marbler_status host_open(FILE **file, const char *path, marbler_error *error);

/* Says that the build lacks a library, and what the user can do. `feature` is Meson's option. */
void host_explain_lack(marbler_error *error, const char *feature, const char *library);

/* How many threads to use when the user has not said. */
int default_thread_count(void);

/* Says whether a stretch of memory would gain from huge pages. It is only advice. */
void host_advise_huge_pages(void *memory, size_t size, bool are_wanted);

/* Gives the system back the gaps that many small frees have left, which no large block can reuse.
 */
void release_freed_memory(void);
