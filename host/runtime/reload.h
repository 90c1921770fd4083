// While patches play: loads anew the plugins and the effect files that change, with no frame waiting for it.
#pragma once

#include "runtime/runtime.h"

// Watches what the runtime has come to use since the last call. Quick if that is nothing.
void reload_follow(runtime *runtime);
void reload_stop(runtime *runtime);
// Whether a worker thread may be looking types up.
bool reload_is_busy(const runtime *runtime);
