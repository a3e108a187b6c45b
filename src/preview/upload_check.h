/* Tries an upload before the server keeps it. */
#pragma once

#include "preview/limits.h"

/* Refuses a file that is no image or grid, or that takes more than the allowance to read. */
marbler_status upload_check(int file, Allowance allowance, marbler_error *error);
