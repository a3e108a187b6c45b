/* libmarbler renders magic marbles on the CPU.
 *
 * Describe a marble in a scene, make a renderer from it, and ask the renderer for frames.
 *
 * A call that can fail returns a status and explains itself in `error`, which may be NULL.
 * The library never prints or exits. Arguments are borrowed for the call. What a `create` gives,
 * its `destroy` takes back, and every `destroy` accepts NULL. What comes back through a `char **`
 * is the caller's, to free(). One thread at a time may use an object; separate objects share
 * nothing. */
#ifndef MARBLER_MARBLER_H
#define MARBLER_MARBLER_H

/* For every program that renders. */
#include "files.h"
#include "options.h"
#include "render.h"
#include "scene.h"

/* For editors, benchmarks and tools that review pictures. */
#include "editor.h"
#include "measure.h"
#include "review.h"

/* Two of the renderer's parts that are useful alone. */
#include "grid_light.h"
#include "noise.h"

#endif
