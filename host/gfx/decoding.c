#include "gfx/decoding.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

const char *decoding_fail(const char *format, ...) {
    static _Thread_local char cause[400];
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    snprintf(cause, sizeof cause, "%s", text);
    free(text);
    return cause;
}

const char *decoding_check_size(int width, int height, int longest_edge) {
    if (width <= longest_edge && height <= longest_edge)
        return NULL;
    return decoding_fail("it is %d by %d pixels, and this graphics driver takes at most %d", width, height,
                         longest_edge);
}
