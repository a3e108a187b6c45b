/* The scenes that are known by name. */
#pragma once

#include "base/resources.h"

#include <marbler/marbler.h>

/* A built-in scene's text, unless there is no such scene, or a file has that name too. */
const char *built_in_meant_by(const char *path);

Nearest built_in_nearest(const char *name);
