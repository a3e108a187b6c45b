/* What one request may ask for. check_limits() estimates its work, to refuse at once what is
 * plainly too much. No estimate is sure, so the workers also hold each request to an Allowance of
 * real time and memory. docs/preview.md states all these limits. */
#pragma once

#include <marbler/marbler.h>

enum {
    MAX_SIDE = 2048,
    MAX_STEPS = 512,
    MAX_SAMPLES = 16,
    MAX_MAP_WIDTH = 4096,
    MAX_SERVED_MARBLES = 250,
    MAX_UPLOAD_BYTES = 64 << 20,
    MAX_UPLOADS = 8,          /* kept; the one that was used longest ago makes room */
    MAX_ARRIVING = 2,         /* uploads at once */
    MAX_ARCHIVE_ENTRIES = 32, /* of an archive that is dropped on the page */
    MAX_EXPORT_SIDE = 8192,
    MAX_EXPORT_FRAMES = 1800,
    MAX_WAITING = 128,
    MAX_CONNECTIONS = 256,
};

/* A public server has these too. */
enum {
    MAX_PUBLIC_SIDE = 512,
    MAX_PUBLIC_CONNECTIONS = 1024,
    CLIENT_SECONDS = 10,      /* to send a request, and again to read the reply */
    PUBLIC_WAIT_SECONDS = 10, /* for a worker */
};

/* In steps of the march: pixels times samples times steps, and what the maps take to make. */
#define MAX_WORK 4e9
#define MAX_EXPORT_WORK 2e12

/* Measured in those steps: an octave of noise in a texel, and a scratch one radius long. */
#define OCTAVE_WORK 2
#define SCRATCH_WORK 7e5

/* What it takes to set one more marble up, and how much more a ray does among several. */
#define MARBLE_WORK 4e6
#define NEIGHBOUR_WORK 2

#define EXACT_LENS_POINTS 100

typedef struct {
    double seconds; /* that one picture may take, once a worker has started on it */
    double mib;     /* that all the workers together may use for pictures; 0 means the usual */
    double wait;    /* seconds that a picture may wait for a worker; 0 means no limit */
} Allowance;

enum {
    USUAL_SECONDS = 15,
    USUAL_MIB = 256,
    USUAL_MIB_A_THREAD = 64, /* more, since each thread renders small pictures of its own */
    EXPORT_TIME_FACTOR = 240,
    EXPORT_MEMORY_FACTOR = 8,
};

typedef struct {
    int side, frames;
    double work;
} Budget;

#define PICTURE_BUDGET ((Budget){MAX_SIDE, 1, MAX_WORK})
#define PUBLIC_BUDGET ((Budget){MAX_PUBLIC_SIDE, 1, MAX_WORK})

/* Refuses a scene whose tables and sounds take more than the allowance to read. Call it before
 * anything else that resolves the scene, check_limits() included. */
marbler_status check_reading(const marbler_scene *scene, Allowance allowance, marbler_error *error);

/* Refuses a scene that is too much work, at any of its keyframes. */
marbler_status check_limits(const marbler_scene *scene, Budget budget, marbler_error *error);
