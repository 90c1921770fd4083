// Choosing a colour.
#include "ui/widgets.h"

#include <stdio.h>

enum { BAR_HEIGHT = 14, GAP = 9, HUE_SEGMENTS = 6 };

static float saturate(float number) {
    return fmaxf(0, fminf(number, 1));
}

// From -1 to 5, with red at 0. `high` is the largest channel, and `range` its distance from the smallest.
static float hue_in_sixths(weft_color color, float high, float range) {
    if (range <= 0)
        return 0;
    if (high == color.r)
        return (color.g - color.b) / range;
    if (high == color.g)
        return 2 + (color.b - color.r) / range;
    return 4 + (color.r - color.g) / range;
}

hsva hsva_of(weft_color color) {
    float high = fmaxf(color.r, fmaxf(color.g, color.b)),
          range = high - fminf(color.r, fminf(color.g, color.b));
    float sixths = hue_in_sixths(color, high, range);
    return (hsva){fmodf(sixths / 6 + 1, 1), high > 0 ? range / high : 0, high, color.a};
}

weft_color color_of(hsva color) {
    float channels[3];
    for (int i = 0; i < 3; i++) {
        float turn = color.hue - (float)i / 3, pure = saturate(6 * fabsf(turn - floorf(turn) - 0.5F) - 1);
        channels[i] = color.value * (1 - color.saturation * (1 - pure));
    }
    return (weft_color){channels[0], channels[1], channels[2], color.alpha};
}

const char *color_hex(weft_color color, char text[10]) {
    const float channels[] = {color.r, color.g, color.b, color.a};
    text[0] = '#';
    for (int i = 0; i < (lroundf(saturate(color.a) * 255) < 255 ? 4 : 3); i++)
        snprintf(text + 1 + 2 * i, 3, "%02x", (uint8_t)lroundf(saturate(channels[i]) * 255));
    return text;
}

// A slider: lets the pointer set `across`, and `up` unless that is NULL, from 0 to 1. Paints the knob.
static bool slide(widget_id id, rect box, float *across, float *up, weft_color color) {
    pointer_action pointer_action = ui_pointer(id, box);
    bool moves = pointer_action == PRESSED || pointer_action == DRAGGED;
    if (moves)
        *across = saturate((ui.pointer.x - box.x) / box.width);
    if (moves && up)
        *up = saturate((rect_bottom(box) - ui.pointer.y) / box.height);
    point knob = {box.x + saturate(*across) * box.width,
                  rect_bottom(box) - (up ? saturate(*up) : 0.5F) * box.height};
    paint_disc(knob, 8, faded(COLOR_BLACK, 0.5F));
    paint_disc(knob, 7, COLOR_WHITE);
    paint_disc(knob, 5, color);
    return moves;
}

bool ui_color_picker(widget_id id, rect box, hsva *color) {
    rect alphas = cut_bottom(&box, BAR_HEIGHT);
    cut_bottom(&box, GAP);
    rect hues = cut_bottom(&box, BAR_HEIGHT);
    cut_bottom(&box, GAP);
    weft_color pure = color_of((hsva){color->hue, 1, 1, 1}),
               opaque = color_of((hsva){color->hue, color->saturation, color->value, 1});
    paint_gradient(box, false, COLOR_WHITE, pure);
    paint_gradient(box, true, faded(COLOR_BLACK, 0), COLOR_BLACK);
    rect rest = hues;
    for (int i = 0; i < HUE_SEGMENTS; i++)
        paint_gradient(cut_left(&rest, hues.width / HUE_SEGMENTS), false,
                       color_of((hsva){(float)i / HUE_SEGMENTS, 1, 1, 1}),
                       color_of((hsva){(float)(i + 1) / HUE_SEGMENTS, 1, 1, 1}));
    paint_swatch(alphas, 0, faded(opaque, 0));
    paint_gradient(alphas, false, faded(opaque, 0), opaque);

    bool changed = slide(id_of(id, "shade", 0), box, &color->saturation, &color->value, opaque);
    changed |= slide(id_of(id, "hue", 0), hues, &color->hue, NULL, pure);
    changed |= slide(id_of(id, "alpha", 0), alphas, &color->alpha, NULL, opaque);
    return changed;
}
