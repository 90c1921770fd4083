// `weft play --keep-alive`: one process plays, and another starts it again if it crashes or stops making
// frames.
#pragma once

#include "cli/options.h"

// Whether this process is the player of a supervisor.
bool is_supervised(void);
// These tell the supervisor that a frame is done, and that the player is ending on purpose. The first gives
// false if the supervisor has gone. Without a supervisor they do nothing.
bool supervisor_note_frame(void);
void supervisor_note_end(void);

// Runs the same command line as a player until that ends on purpose or a signal comes. Gives the exit status.
int supervisor_run(const options *options);
