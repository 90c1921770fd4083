// What becomes of a node that fails as it runs: what it shows, and what is reported.
#pragma once

#include "runtime/runtime.h"

// For the graph's `after_failure`. A shader reads a missing texture as white, so the node passes on the picture
// that it was given, or else a clear one.
void failures_replace_pictures(graph_node *node);
// At the end of a frame: reports the failures that have not been reported lately.
void failures_report(runtime *runtime);
void failures_forget(runtime *runtime, const instance *instance);
