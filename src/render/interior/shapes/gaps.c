/* Tabulates the gaps between a shell's threads. */
#include "render/interior/shapes/gaps.h"

#include "base/maths.h"

/* Counts on round the axis in both directions: the thread before the first is the last, a turn
 * earlier. With no threads, two far ones stand in. */
static float thread_at(const float *threads, int count, int index) {
    if (count == 0) return index < 0 ? -2 : 2;
    return index < 0 ? threads[count - 1] - 1 : index == count ? threads[0] + 1 : threads[index];
}

Gaps gaps_between(const float *threads, int count, float width, float wander) {
    Gaps gaps = {0};
    for (int sector = 0; sector < GAP_SECTORS; sector++) {
        const float from = (float)sector / GAP_SECTORS, to = (float)(sector + 1) / GAP_SECTORS;
        double most = 0;
        for (int next = 0; next <= count; next++) {
            const float start = thread_at(threads, count, next - 1) + width + wander,
                        end = thread_at(threads, count, next) - wander;
            const double shared = lesser(end, to) - greater(start, from);
            if (shared <= most) continue;
            most = shared;
            gaps.starts[sector] = start, gaps.ends[sector] = end;
        }
    }
    return gaps;
}
