// Putting off passes in frames that nobody will see, such as those before the first that `render` saves.
//
// A deferred pass is only recorded. Most pictures are replaced in the next frame, and their recordings are then
// dropped. A picture that is kept for longer, or is read, is drawn after all, so results stay exactly the same.
#pragma once

#include <stdbool.h>

// Defers all passes from now on. A plugin that calls OpenGL itself ends that early.
void deferring_begin(void);
// Draws what is still needed. False if the driver has refused any of the deferred drawing.
bool deferring_end(void);
