// What stands in for the pictures of a node that is broken. A shader reads a missing texture as white, so such
// a node hands on the picture that it was given, or else a clear one.
#pragma once

#include "runtime/runtime.h"

// One clear texel, which the runtime holds. NULL without a graphics driver.
const weft_texture *bypass_clear_texture(runtime *runtime);

// For a node that has no type: the output whose texture it hands on, or NULL.
graph_output *bypass_source(const instance *instance);
// For an input whose link is broken: makes a texture clear and a mesh nil. Other types keep their own value.
void bypass_blank(graph_input *input);
// Before the first frame. Textures are not blanked until then, as the first one starts the graphics driver,
// which has to know whether there will be windows.
void bypass_begin(runtime *runtime);
// For a node whose run has just failed: rewrites its texture outputs.
void bypass_failed_node(graph_node *node);
