/* One marble of a resolved scene, stored as its differences from the scene's own marble (delta
 * encoding). Most marbles differ in only a few keys, and a text or a path takes only the bytes that
 * it uses. */
#pragma once

#include "scene/model/scene.h"

typedef struct OwnKey OwnKey;

/* The `item` of a marble that is not in the `marbles` list. */
enum { UNLISTED = -1 };

typedef struct {
    const marbler_scene *scene; /* has the world's keys and the shared ones, and owns all tracks */
    int item;                   /* its place in the `marbles` list, or UNLISTED */
    int key_count;
    OwnKey *keys;                 /* one heap block, which holds their values too */
    const Trajectory *trajectory; /* from tracks.csv or the physics, or NULL if keys place it */
} CompactMarble;

/* Replaces the marble's keys with those of `whole`, a plain copy of its scene. */
marbler_status marble_compact(CompactMarble *marble, const marbler_scene *whole,
                              marbler_error *error);

/* The reverse: makes a plain copy of the scene, whose one marble is this. That copies a whole
 * scene, so it is for work that is done once, and not in each frame. */
void marble_expand(marbler_scene *whole, const CompactMarble *marble);

void marble_free(CompactMarble *marble);

/* The keyframes of one of the marble's keys, or NULL. */
const Track *marble_track(const CompactMarble *marble, ParamIndex index);

/* The field of one of the marble's keys, which holds the first value if the key has keyframes. A
 * text in it may be read only as far as its NUL. */
const void *marble_field(const CompactMarble *marble, ParamIndex index);

/* All of those fields. */
void marble_fields(MarbleParams *params, const CompactMarble *marble);
