// Turns the states of a pass into its stages, its settings and the bindings of its samplers.
#pragma once

#include "tree.h"

// A filter's pass gets no vertex stage.
cJSON *pass_translate(parsed_effect *effect, const state *states, bool is_filter, location at);
