#include "image/png_strip.h"

#include "base/simd.h"

typedef uint8_t vbyte __attribute__((vector_size(sizeof(vfloat))));

void KERNEL(subtract_bytes)(uint8_t *difference, const uint8_t *a, const uint8_t *b, size_t count) {
    size_t i = 0;
    for (vbyte x, y; i + sizeof x <= count; i += sizeof x) {
        memcpy(&x, a + i, sizeof x);
        memcpy(&y, b + i, sizeof y);
        x -= y;
        memcpy(difference + i, &x, sizeof x);
    }
    for (; i < count; i++) difference[i] = (uint8_t)(a[i] - b[i]);
}
