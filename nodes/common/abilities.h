// The host's abilities for nodes that draw.
#pragma once

#include <weft/loading.h>

extern const weft_gfx *gfx;
extern const weft_shaders *shaders;
extern const weft_loading *loading;

// The entries for weft_format, in its order.
#define FORMAT_NAMES "RGBA8", "RGBA16", "RGBA16F", "RGBA32F"
// The last two again, with red alone.
#define RED_FORMAT_NAMES "R16F", "R32F"

// For a plugin's `load`.
const char *find_abilities(void);

// For a plugin that draws and has only node types.
#define DRAWING_PLUGIN(...) \
    static const weft_node_type *const node_types[] = {__VA_ARGS__, NULL}; \
    static const weft_plugin plugin = {.node_types = node_types, .load = find_abilities}; \
    WEFT_ENTRY(plugin)
