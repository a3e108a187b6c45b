/* What rays see once they have left a marble: other marbles, and then the stage. */
#pragma once

#include "render/world.h"

/* A ray is followed into this many marbles after the first. Any further one is a blot of its mean
 * colour, and so is one that is met by a faint ray, or is smaller than the ray is wide. */
enum { MOST_NEIGHBOURS = 3 };

/* Of the march through a marble that is seen in another, by how much it shows. */
typedef struct {
    Pace strong, faint;
} Paces;

/* The tracer of the rays that leave one marble. */
typedef struct {
    Tracer tracer;
    const World *world;
    const View *view; /* whose frame the backdrop fills */
    int marble;
    int depth;           /* how many marbles its rays have met before this one */
    bool hides_backdrop; /* as the ray that came here did */
    Paces paces;
} Departure;

Departure departure_from(const World *world, int marble, const View *view, const Context *context);

/* Adds their light, and takes what they hide from each ray's weight. Origins are in the world. */
void meet_neighbours(Channels *sums, Rays *rays, const Departure *departure);

/* The nearest marble on each ray's way. */
typedef struct {
    float marble[SPAN];   /* -1 if there is none */
    float distance[SPAN]; /* on the way in, only marbles beyond this count */
    float coverage[SPAN]; /* of the ray's width */
    float width[SPAN];
    int count; /* of the vectors in which some ray meets one */
} Encounters;

/* A ray with no more weight than `least` meets none. */
DECLARE_KERNEL(find_neighbours, Encounters *encounters, const Rays *rays, const World *world,
               int from, float least);

/* Completes hits whose points are as yet the rays' origins in the world, and whose spacing is the
 * rays' width there. */
DECLARE_KERNEL(meet_neighbour, Hits *hits, const Ball *ball);

/* From a marble's own lengths. */
DECLARE_KERNEL(place_rays, Rays *rays, const Ball *ball);
