// Starting points for users' own nodes. Neither replaces a file. Each gives NULL, or the cause of its failure
// for the caller to free.
#pragma once

// A copy of the Template effect.
char *scaffold_effect(const char *path);

typedef struct plugin_names {
    char source[128]; // the C file in the folder
    char type[128];   // of the node
} plugin_names;

// A folder with a C file and a CMakeLists.txt, named after it.
char *scaffold_plugin(const char *folder, plugin_names *names);
