// Batched drawing in two dimensions. Lengths are in points, which the display's scale turns into pixels.
// Outside paint_begin and paint_end, painting does nothing, so the same code can lay out and handle an event.
#pragma once

#include "ui/geometry.h"
#include "ui/theme.h"

#include <weft/gfx.h>
#include <weft/text.h>

// Needs a context. Gives NULL, or the cause of its failure.
const char *paint_open(void);
void paint_close(void);

// The size is in pixels.
bool paint_begin(int width, int height, float scale, weft_color background);
// The picture; good until the next paint_begin.
const weft_texture *paint_end(void);
bool is_painting(void);
float paint_scale(void);

// Draws all that has been painted in one call, and then the pictures on top of it, one call each.
void paint_layer(void);
// Intersects the clip rectangle with `narrower`, and returns the previous one for paint_unclip.
rect paint_clip(rect narrower);
void paint_unclip(rect previous);
rect paint_clip_rect(void);

// Edges are snapped to whole pixels.
void paint_box(rect box, float radius, weft_color color);
// Lies inside the box.
void paint_outline(rect box, float radius, float width, weft_color color);
void paint_shadow(rect box, float radius, float blur, weft_color color);
void paint_gradient(rect box, bool downwards, weft_color from, weft_color to);
// With round ends.
void paint_line(point from, point to, float width, weft_color color);
void paint_disc(point middle, float radius, weft_color color);
// As large as fits. The texture must last until the layer is drawn.
void paint_texture(rect box, float radius, const weft_texture *texture);
// A colour, over a chequerboard if it is not opaque.
void paint_swatch(rect box, float radius, weft_color color);

// For label.c: one glyph, with the pen in pixels. An emoji takes only the alpha of the colour.
void paint_glyph(point pen, const weft_glyph *wanted, float pixels, weft_color color);
