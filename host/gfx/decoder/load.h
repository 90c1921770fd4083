// Tells what kind of file a request holds, and opens it with libvips.
#pragma once

#include "base/helper.h"

#include <vips/vips.h>

typedef struct file_kind {
    const char *name;
    const char *loader;        // libvips's
    const char *signatures[4]; // one of which starts the file; with none, the loader is asked
    // Gives the cause if the loader would misread the file. May be NULL.
    const char *(*check)(helper_message file);
} file_kind;

// NULL if weft does not read that kind.
const file_kind *kind_of(helper_message file, const char *name);
// In words, for a file of any kind.
const char *describe_kind(helper_message file);
// Reads only the header; the pixels are decoded when they are asked for. NULL on failure.
VipsImage *load(const file_kind *kind, helper_message file);
