// Reads one of an effect's files. The translator and the host's check of cached translations share this, so
// that both see the same contents.
#pragma once

#include "base/cache.h"

typedef struct fx_source {
    char *path; // where it is, or where it was expected
    char *text; // NULL if it could not be read
    size_t size;
    int error;           // for uv_strerror
    fingerprint content; // of the text, or else of the error
} fx_source;

// Finds the file also if its name has backslashes or another letter case.
fx_source fx_source_read(const char *wanted);
void fx_source_free(fx_source *source);
