// The pictures that a patch is there to show. The editor, `play` and `render` all take them from here.
#pragma once

#include "runtime/runtime.h"

// Whether the patch gives the node a window.
bool output_has_window(const instance *instance);

// A growing array of the outputs, in the order of their ids. They are the nodes that have a window, along with
// unused Renderers that are set to fill a monitor. If no node has a window, they are the Renderers whose
// texture nothing uses, or failing those, all nodes with such a texture. A node that has a window but cannot
// run stays an output, though it may have no picture.
instance **outputs_find(runtime *runtime);

// Has these nodes make their pictures in every frame, in place of those that did so before.
void outputs_watch(runtime *runtime, instance **outputs);

// Within a frame: the node's first texture, or NULL. `instance` may be NULL.
const weft_texture *output_texture(const instance *instance);
