/* Makes private temporary folders with mkdtemp(). */
#include "client/scratch.h"

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>

marbler_status make_scratch_folder(char folder[MAX_SCRATCH], marbler_error *error) {
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, MAX_SCRATCH, "%s/marbler-XXXXXX", temporary ? temporary : P_tmpdir);
    return mkdtemp(folder) ? MARBLER_OK
                           : WRITE_FAILED(error, "cannot make '%s': %s", folder, strerror(errno));
}
