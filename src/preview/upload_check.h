/* Tries an upload before the server keeps it. */
#pragma once

#include "preview/limits.h"

/* Refuses a file that takes more than the allowance to read as an image or a grid. It also refuses
 * one that is neither, unless the client said that it `is_data`: a scene, a table, a sound, a font,
 * a model or an archive, which is checked when a request uses it. Such a file is still tried, since
 * a later query could name it as an image. */
marbler_status upload_check(int file, bool is_data, Allowance allowance, marbler_error *error);
