// What a shader of WPF or Silverlight counts on: premultiplied colours in and out, where weft's textures have
// straight alpha, and a parameter that holds the size of a pixel. For other files, these functions do nothing.
#pragma once

#include "token.h"
#include "tree.h"

// Comes first. A lone pixel shader is a WPF shader, unless it has weft's `//@help:`.
void wpf_recognize(parsed_effect *effect, const token *tokens, const char *text);
// Whether the host has to premultiply the textures.
bool wpf_is_recognized(void);
// Wraps a look-up so that it gives the texel that a WPF shader expects.
node *wpf_texel(node *lookup);
// The same for an input.
node *wpf_input(node *value, const char *semantic);
// The function that turns the shader's result back to straight alpha, or NULL.
function *wpf_finish(void);

// Takes a global variable that would be a uniform, and gives the variable that is to be one. That is another
// for WPF's DdxUvDdyUv, which then becomes a static variable that reads TEXCOORD0.
variable *wpf_uniform(variable *global);
bool wpf_reads_coordinates(void);
