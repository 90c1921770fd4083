// Contexts that need no display.
#pragma once

#include "gfx/context.h"

// Its first context is on a GPU if there is one, and else on Mesa's software renderer.
extern const gfx_platform egl_platform;
