// The runtime's side of the output windows.
#pragma once

#include "display/screens.h"
#include "runtime/runtime.h"

// Before a frame: tells the nodes their windows' sizes. The first window's also goes for nodes that have none.
void windows_measure(runtime *runtime, screens *screens);
// Within a frame: hands the windows the pictures that have changed.
void windows_show(runtime *runtime, screens *screens);
