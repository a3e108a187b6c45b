/* What one request may ask for. docs/preview.md states these. */
#pragma once

enum {
    MAX_SIDE = 2048,
    MAX_STEPS = 512,
    MAX_SAMPLES = 16,
    MAX_MAP_WIDTH = 4096,
    MAX_UPLOAD_BYTES = 64 << 20,
    MAX_UPLOADS = 8,  /* kept; the one that was used longest ago makes room */
    MAX_ARRIVING = 2, /* uploads at once */
    MAX_WAITING = 16,
    MAX_CONNECTIONS = 64,
};

/* Pixels times samples times steps. */
#define MAX_WORK 4e9
