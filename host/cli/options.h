// The command line.
#pragma once

#include "runtime/runtime.h"

enum { STATUS_DONE, STATUS_PROBLEMS, STATUS_USAGE };

typedef enum option_group {
    TAKES_FRAMES = 1 << 0, // --frames, --fps and --size
    TAKES_SET = 1 << 1,
    TAKES_OUTPUT = 1 << 2,
    TAKES_NODE = 1 << 3,
    TAKES_JSON = 1 << 4,
    TAKES_KEEP_GOING = 1 << 5,
    TAKES_NO_RUN = 1 << 6,
    TAKES_REFERENCE = 1 << 7,
    TAKES_SHOW = 1 << 8, // --fullscreen, --keep-alive and their like
} option_group;

typedef struct options {
    char **command_line;    // all of argv, ending in NULL
    const char **arguments; // the other lists are growing arrays
    const char **plugin_folders, **search_folders, **settings;
    const char *output, *node;
    uint64_t first_frame, end_frame; // an end of 0: not given
    double fps;                      // 0: not given
    extent size;                     // zero: not given
    double patience;                 // 0: not given
    int *monitors;
    bool json, reference, keep_going, no_run, allow_network, help, fullscreen, hide_cursor, keep_alive;
} options;

// Reads what follows the command's name, which is `arguments[0]`. Says what is wrong if it gives false.
bool options_read(options *options, int count, char **arguments, unsigned groups);
void options_free(options *options);
void options_print_help(unsigned groups);

// Says what is wrong with the command line, and gives STATUS_USAGE.
__attribute__((format(printf, 1, 2))) int usage_error(const char *format, ...);
