#include "ui/carets.h"

#include "base/array.h"

#include <math.h>

const weft_caret *caret_at(carets carets, int index) {
    return &carets.all[MIN((size_t)index, carets.count - 1)];
}

int caret_step(carets carets, int index, int step) {
    for (int next = index + step; next >= 0 && next < (int)carets.count; next += step)
        if (carets.all[next].is_stop)
            return next;
    return index;
}

// Where two directions meet, several carets share one place. So this first finds the letter under the click,
// and then the nearer of its two edges.
int caret_nearest(carets carets, size_t line, float x) {
    int nearest = (int)carets.count - 1;
    float least = INFINITY;
    line = MIN(line, carets.all[nearest].line);
    for (int index = 0; index < (int)carets.count; index++) {
        if (carets.all[index].line != line || !carets.all[index].is_stop)
            continue;
        int next = caret_step(carets, index, 1);
        if (carets.all[next].line != line)
            next = index;
        float start = carets.all[index].start, end = next > index ? carets.all[next - 1].end : start;
        float distance = fmaxf(fminf(start, end) - x, x - fmaxf(start, end));
        if (distance < least) {
            least = distance;
            nearest = fabsf(x - start) <= fabsf(x - end) ? index : next;
        }
    }
    return nearest;
}
