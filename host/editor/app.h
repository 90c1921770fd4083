// The editor in its window.
#pragma once

#include "editor/editor.h"

// Runs until the user quits, or for so many frames if that is not 0. The display is open. Without a path, shows
// the welcome patch. Adds to `problems` if it cannot start.
void app_run(engine *engine, const char *path, extent size, uint64_t frames, problem **problems);
