// The host's side of the plugin ABI.
#pragma once

#include "graph/graph.h"
#include "loader/catalog.h"

#include <weft/opengl.h>
#include <weft/shader.h>

// A catalog of the standard plugins and shaders, those in the user's data folder, those in the given folders
// (growing arrays) and those that WEFT_PLUGIN_PATH and WEFT_PATH name.
catalog *host_open(const char **plugin_folders, const char **search_folders, problem **problems);
// Lets patches reach beyond loopback; see WEFT_NETWORK.
void host_allow_network(void);
// After the last runtime is freed.
void host_close(catalog *catalog);

// For the child process of a probe: whether the library loads. Nothing is freed.
bool host_try_library(const char *path);

// drawing.c
extern const weft_gfx host_gfx;
extern const weft_opengl host_opengl;
// Ends a pass that a node has left open, such as by crashing.
void drawing_end_open_pass(void);
// For the graph's `around_callback`: keeps a plugin's own OpenGL state from all others.
void drawing_isolate_gl_state(graph_node *node, bool is_entering);

// shading.c
extern const weft_shaders host_shaders;
void shading_close(void);
