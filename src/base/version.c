#include <marbler/marbler.h>

const char *marbler_version(void) { return MARBLER_VERSION; }
