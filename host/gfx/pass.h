// Drawing into a canvas; see weft_gfx's `begin` and `end`.
#pragma once

#include <weft/gfx.h>

bool pass_begin(weft_canvas **canvas, const weft_pass *pass);
void pass_set_viewport(int left, int top, int width, int height);
// NULL if no pass has begun.
const weft_texture *pass_end(void);
const weft_texture *pass_picture(const weft_canvas *canvas, int index);
// Of the pass that has begun, or NULL.
const weft_pass *pass_description(void);
// What follows is drawn only into the targets whose bits are set.
void pass_choose_targets(unsigned targets);
