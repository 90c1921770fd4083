// Further contexts that share with the windows' own. GLFW makes contexts only on the main thread.
#pragma once

#include "gfx/context.h"

// They will share with the one that is current now.
const gfx_platform *glx_platform(void);
