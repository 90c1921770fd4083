// Trying a library in a child process before it is trusted. Any thread.
#pragma once

typedef struct probe_result {
    // What to load: a private copy, so that rebuilding the library cannot pull it from under the running code,
    // and so that each build has a name that the system has not seen. Both are for the caller to free.
    char *file;
    char *error; // instead, if it crashes, hangs or exits on loading
} probe_result;

// The result is remembered for as long as the file stays as it is.
probe_result probe_library(const char *path);

// The command line that makes the program try a file, and what it prints if it survives that.
#define PROBE_COMMAND "--probe"
#define PROBE_LOADED "\nweft: loaded\n"
#define PROBE_REFUSED "\nweft: refused\n"
