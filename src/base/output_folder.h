/* A folder that a command fills with files under names of its own choosing, as a sweep or an export
 * does. The folder may also hold the user's files, the run's inputs and an earlier run's output.
 *
 * To tell them apart, each run leaves a hidden manifest, such as ".marbler-sweep.json", with a
 * checksum of every file that it wrote. A file that the next run finds is then treated like this:
 *
 *   an input of the run                        stays; the run is refused if it needs the name
 *   not in the manifest                        the same
 *   in the manifest of a different job         is moved to the subfolder "earlier-1", or "-2"...
 *   of the same job, and unchanged             is replaced, if the run needs the name
 *   of the same job, but edited or unchecked   is moved there too, if the run needs the name
 *
 * A run opens the folder, claims every name, begins, writes its files, and closes. */
#pragma once

#include "base/guard.h"
#include "base/path.h"

/* The job of a command whose runs may all replace one another's files. */
enum { ANY_JOB = 0 };

typedef struct {
    Path path; /* ends in a slash */
    Path manifest;
    const Guard *guard;
    uint64_t job;
    bool is_same_job; /* as the one in the manifest */
    bool has_begun;
    /* Names are stored as hashes, so they may be any bytes, and a manifest can name no path. */
    json_t *found;   /* from a name to its file's checksum, or to null if that is not known */
    json_t *next;    /* the same, for the manifest that this run saves */
    json_t *claimed; /* the set of names that this run writes */
    Path earlier;    /* the subfolder that files were moved to, or empty if none were */
} OutputFolder;

/* Reads the manifest of `command`, and changes nothing. Two runs with the same `job` number may
 * replace each other's files. Close the folder even after a failure. */
marbler_status output_folder_open(OutputFolder *folder, const char *path, const char *command,
                                  uint64_t job, const Guard *guard, marbler_error *error);

Path output_folder_file(const OutputFolder *folder, const char *name);

/* Counts a file as an earlier run's on other evidence than the manifest, which a copy of the folder
 * may lack. Without a checksum the file can be moved, but is never replaced. */
marbler_status output_folder_adopt(OutputFolder *folder, const char *name, marbler_error *error);

/* Says that the run will write this name, and fails if a file is in the way. It changes no file. */
marbler_status output_folder_claim(OutputFolder *folder, const char *name, marbler_error *error);

/* Makes the folder, and moves earlier files aside. The claimed names may be written after this. */
marbler_status output_folder_begin(OutputFolder *folder, marbler_error *error);

/* Stores the checksums of what was written, and passes the run's `status` on. */
marbler_status output_folder_close(OutputFolder *folder, marbler_status status,
                                   marbler_error *error);
