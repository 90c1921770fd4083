// Which values Microsoft's compiler knows at compile time. It inlines every call and unrolls loops, so besides
// constants it knows all that is computed from constants alone, such as the counter of most loops.
#pragma once

#include "tree.h"

// Sets the shader that the next calls of is_compile_time_value are about.
void compile_time_set_shader(const node *body);
// A variable that is assigned a run-time value anywhere counts as a run-time value everywhere.
bool is_compile_time_value(const node *value);
