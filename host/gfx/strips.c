#include "base/memory.h"
#include "gfx/internal.h"

// About a millisecond of each kind of driver's time.
enum { PIXELS_IN_SOFTWARE_STRIP = 1 << 16, PIXELS_IN_STRIP = 1 << 19 };

int strip_height(int width, int height) {
    int pixels = gfx.is_software ? PIXELS_IN_SOFTWARE_STRIP : PIXELS_IN_STRIP;
    return gfx.is_worker ? MIN(MAX(pixels / width, 1), height) : height;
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
