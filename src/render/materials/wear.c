/* Places a marble's chips by its seed. Their sizes were chosen by eye. */
#include "render/materials/wear.h"

#include "base/hash.h"

Wear wear_of(const MarbleParams *params) {
    if (!params->handmade) return (Wear){0};
    const uint64_t seed = hash_text(params->seed.chars) ^ hash_text("wear");
    Wear wear = {.frost = (float)params->handmade_wear, .seed = (uint32_t)seed};
    for (int pole = -1; pole <= 1 && params->handmade_pontil > 0; pole += 2)
        wear.chips[wear.chip_count++] =
            (Chip){{0, (float)pole, 0}, (float)(0.2 * params->handmade_pontil)};

    /* Each chip starts at its own amount of wear and grows from nothing, so the key can move. */
    for (int i = 0; i < MOST_CHIPS - 2; i++) {
        const uint64_t own = hash_at(seed, i);
        const double grown = clamp(2 * params->handmade_wear - 0.25 * i, 0, 1),
                     y = 2 * hash_unit(own, 0) - 1, angle = 2 * PI * hash_unit(own, 1),
                     out = sqrt(1 - y * y);
        if (grown > 0)
            wear.chips[wear.chip_count++] =
                (Chip){float3_of((Vec3){out * cos(angle), y, out * sin(angle)}),
                       (float)(sqrt(grown) * mix(0.04, 0.13, square(hash_unit(own, 2))))};
    }
    return wear;
}
