// The colours and type sizes of the interface.
#pragma once

#include <weft/weft.h>

#define HEX(rgb) \
    ((weft_color){((rgb) >> 16 & 255) / 255.0F, ((rgb) >> 8 & 255) / 255.0F, ((rgb)&255) / 255.0F, 1})

#define COLOR_CANVAS HEX(0x121419)
#define COLOR_GRID HEX(0x262a34)
#define COLOR_PANEL HEX(0x1a1d24)
#define COLOR_POPUP HEX(0x22262f)
#define COLOR_FIELD HEX(0x0e1014)  // behind what can be edited
#define COLOR_RAISED HEX(0x2a2f3a) // nodes and buttons
#define COLOR_HOVER HEX(0x353b49)
#define COLOR_EDGE HEX(0x2c313c)
#define COLOR_OUTLINE HEX(0x414858)
#define COLOR_TEXT HEX(0xe2e6ef)
#define COLOR_DIM HEX(0x98a0b2)
#define COLOR_FAINT HEX(0x687084)
#define COLOR_ACCENT HEX(0x74a7ff)
#define COLOR_ERROR HEX(0xff7079)
#define COLOR_ERROR_FILL HEX(0x4d2229)
#define COLOR_WHITE HEX(0xffffff)
#define COLOR_BLACK HEX(0x000000)

#define FONT_BODY ((struct font){13, false})
#define FONT_STRONG ((struct font){13, true})
#define FONT_SMALL ((struct font){11.5F, false})
#define FONT_TITLE ((struct font){15, true})

static inline weft_color faded(weft_color color, float opacity) {
    color.a *= opacity;
    return color;
}

static inline weft_color mixed(weft_color from, weft_color to, float share) {
    return (weft_color){from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
                        from.b + (to.b - from.b) * share, from.a + (to.a - from.a) * share};
}
