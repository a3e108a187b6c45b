/* Tells a user what a file really is, when it is no image that Marbler reads. */
#pragma once

#include <marbler/marbler.h>
#include <stddef.h>

/* How much of a file's start is enough to know it by. */
enum { FILE_HEAD_SIZE = 1024 };

/* Always fails. The message names the file's kind if its first bytes are well known, with a command
 * that converts it if there is one. */
marbler_status refuse_as_image(const void *head, size_t size, marbler_error *error);
