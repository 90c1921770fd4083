// Shaders that stand in for Direct3D 9's fixed functions, written for the states of one pass.
#pragma once

#include "tree.h"

// Each gives a NODE_COMPILE. `wanted` is a growing array of the inputs of the pass's pixel stage.
node *fixed_vertex_shader(parsed_effect *effect, const state *states, const char **wanted, location at);
node *fixed_pixel_shader(parsed_effect *effect, const state *states, location at);
// What follows a pixel shader below version 3 to add the pass's fog, or NULL.
function *fixed_fog(parsed_effect *effect, const state *states, location at);
