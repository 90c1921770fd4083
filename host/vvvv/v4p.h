// A vvvv patch file as it is written, with its values cut into slices. Knows no node type.
#pragma once

#include "base/memory.h"
#include "base/problem.h"

#include <stdbool.h>

// Growing arrays hold the lists. No text is NULL; what the file leaves out is empty.

typedef struct v4p_pin {
    const char *name;
    const char **slices;
    size_t count; // 0: nil
} v4p_pin;

// In pixels.
typedef struct v4p_bounds {
    double left, top, width, height;
} v4p_bounds;

typedef struct v4p_node {
    const char *id, *systemname, *nodename, *filename;
    v4p_bounds bounds; // of its box, if it is shown as one
    v4p_pin *pins;     // the inputs that have values, in the file's order
} v4p_node;

typedef struct v4p_link {
    const char *from, *output, *to, *input;
} v4p_link;

typedef struct v4p_file {
    const char *version; // of the vvvv that saved it: "27.2" for 45beta27.2
    v4p_node *nodes;
    v4p_link *links;
    arena arena;
} v4p_file;

// NULL on failure, with a problem "name:line:column: cause". The text need not end in a zero byte. Reads no
// other file, whatever the text names.
v4p_file *v4p_parse(const char *text, size_t length, const char *name, problem **problems);
void v4p_free(v4p_file *file);

// Cuts text such as `1,|a, b|,||` into the pin's slices.
void v4p_split(v4p_pin *pin, const char *values, arena *arena);
