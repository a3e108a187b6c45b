/* Writes and reads ZIP archives with libzip. */
#pragma once

#include <marbler/marbler.h>
#include <zip.h>

/* Starts an archive that will be saved at `path`. Finish it even after a failure. */
marbler_status archive_start(zip_t **archive, const char *path, marbler_error *error);

/* `name` is what the entry is called in the archive. The file is read only when the archive is
 * finished, so it must stay until then. */
marbler_status archive_add_file(zip_t *archive, const char *name, const char *path,
                                marbler_error *error);

/* Takes the text over, and frees it. */
marbler_status archive_add_text(zip_t *archive, const char *name, char *text, marbler_error *error);

/* Saves the archive if `status` is MARBLER_OK. Otherwise it drops it, and passes the status on. */
marbler_status archive_finish(zip_t *archive, marbler_status status, marbler_error *error);

/* Opens an archive for reading. Close it with zip_discard(). */
marbler_status archive_open(zip_t **archive, const char *path, marbler_error *error);

/* Unpacks an entry into memory, to free() even after a failure. It may be as large as an upload. */
marbler_status archive_read(char **bytes, size_t *size, zip_t *archive, int entry,
                            marbler_error *error);
