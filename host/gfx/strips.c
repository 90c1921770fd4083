#include "base/memory.h"
#include "gfx/internal.h"

// About a millisecond of a software driver's time.
enum { PIXELS_IN_STRIP = 1 << 16 };

int strip_height(int width, int height) {
    return gfx.is_worker && gfx.is_software ? MIN(MAX(PIXELS_IN_STRIP / width, 1), height) : height;
}

bool next_strip(int *top, int width, int height) {
    int rows = strip_height(width, height);
    bool has_more = *top < height;
    if (rows < height && has_more) {
        glFinish();
        glEnable(GL_SCISSOR_TEST);
        glScissor(0, *top, width, rows);
    } else if (rows < height) {
        glDisable(GL_SCISSOR_TEST);
    }
    *top += rows;
    return has_more;
}
