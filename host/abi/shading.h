// What the ability WEFT_SHADERS lends to WEFT_LOADING.
#pragma once

#include <weft/shader.h>

// See weft_loading's `draw_is_ready`.
bool shading_is_ready(weft_node *node, const weft_draw *given, const weft_pass *given_pass);
