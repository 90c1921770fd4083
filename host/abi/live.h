// The ability WEFT_LIVE and the extension WEFT_SLEEP.
#pragma once

#include "abi/services.h"

#include <weft/live.h>

extern const weft_live host_live;

// The instance is new, or may have another type.
void live_note_change(services *services, instance *instance);
// See the functions of the same names in services.h.
void live_release_node(instance *instance);
void live_forget(services *services, instance *instance);
void live_free(services *services);

// Has the nodes run that have been woken.
void live_begin_frame(services *services);
// Tells nodes that they have fallen asleep or woken, and passes on the values that they keep.
void live_end_frame(services *services);
