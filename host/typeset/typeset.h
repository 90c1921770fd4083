// Loads the module that sets text, for the editor and for plugins.
#pragma once

#include <weft/text.h>

// NULL if the module cannot be loaded. Any thread.
const weft_text *typeset_load(void);
// Why not.
const char *typeset_error(void);
