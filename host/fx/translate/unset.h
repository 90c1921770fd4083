// Variables that are set on only some paths. Microsoft's compiler takes the value that such a variable has on
// the other paths to be whatever suits it, and drops the condition: after `float v; if (c) v = x;`, v is x.
// Shaders have come to count on that.
#pragma once

#include "tree.h"

// Rewrites each branch that is the first to set such a variable, so that it also runs when it is not taken. All
// else that it changes is then put back.
void unset_resolve(function *owner);
