#include "render/spokes.h"

#include <string.h>

Fan fan_from(int first, int spokes) {
    Fan fan;
    for (int i = 0; i < MAX_LANES; i++) {
        const double azimuth = 2 * PI * (first + i) / spokes - PI;
        fan.cosines[i] = (float)cos(azimuth);
        fan.sines[i] = (float)sin(azimuth);
    }
    return fan;
}

void sheet_fill_margins(uint16_t *sheet, const SpokePlan *plan) {
    uint16_t *row = sheet;
    for (int ring = 0; ring <= plan->grid.rings; ring++, row += plan->row_words) {
        memcpy(row + plan->grid.spokes, row, 2 * sizeof *row);
    }
    memcpy(row, row - plan->row_words, (size_t)plan->row_words * sizeof *row);
}
