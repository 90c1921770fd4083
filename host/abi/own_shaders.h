// weft's own shader files, by name. Each is translated once.
#pragma once

#include <weft/shader.h>

// A new reference. Any thread.
const weft_shader *own_shaders_get(const char *name);
// See weft_loading's `shader`.
const weft_shader *own_shaders_try(weft_node *node, const char *name);
void own_shaders_close(void);
