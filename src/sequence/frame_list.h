#pragma once

#include <marbler/marbler.h>

/* In rising order, and each once. Release the numbers with free(), even after a failure. */
typedef struct {
    int *numbers;
    int count;
} FrameList;

/* Reads frames and ranges between commas: "3", "1-100", "1..100", and with a step "1-100x5" or
 * "1-100:5". */
marbler_status frame_list_parse(FrameList *list, const char *text, marbler_error *error);

/* Keeps every nth frame, so that each shard gets its share of an animation's slow parts. */
void frame_list_keep_shard(FrameList *list, int shard, int shards);

bool frame_list_has(const FrameList *list, int frame);
