// Which values Microsoft's compiler knows. It inlines every call and unrolls loops, so that besides constants
// it knows all that is worked out from constants alone, such as the counter of most loops.
#pragma once

#include "tree.h"

// Sets the shader that the next questions are about.
void known_within(const node *body);
// A variable that anywhere gets a value that is not known counts as unknown everywhere.
bool is_known(const node *value);
