// The state of one command: its options, the plugins, the patch that it runs, and the problems so far.
#pragma once

#include "base/text.h"
#include "cli/options.h"

typedef struct session {
    const options *options;
    catalog *catalog;
    runtime *runtime;
    problem *problems;
    size_t reported_count; // how many of `problems` have been printed
    bool had_problems;     // before the list was last cleared
} session;

// Loads the plugins.
void session_start(session *session, const options *options);
// Reads a patch, applies --set and makes a runtime for it. A file that is a node type gives a patch of that one
// node. False if there is no patch to run.
bool session_load(session *session, const char *path);
// What session_load does after reading: applies --set, and lists the patch's problems.
void session_prepare_patch(session *session);
void session_unload(session *session);

// Prints the problems that are new, and gives whether there have been any at all.
bool session_report(session *session);
// Like session_report, but also empties the list, so that it cannot grow in a show that runs for weeks.
void session_report_and_clear(session *session);
// Prints the remaining problems, frees the session, and gives the exit status.
int session_end(session *session);

// The clock of a frame when there is no window.
weft_clock session_clock(const session *session, uint64_t frame);
uint64_t session_end_frame(const session *session);

// A pin that the command line names.
typedef struct named_pin {
    graph_output *output; // an input's source, if it has one
    graph_input *input;
} named_pin;

// Finds "ID.PIN" and has it run in every frame; or adds a problem.
bool session_watch_pin(session *session, const char *name, named_pin *pin);
// Call this between runtime_begin_frame and runtime_end_frame.
weft_spread named_pin_read(named_pin pin);
// The node of that id; or NULL, and a problem is added.
instance *session_find_node(session *session, const char *id);
// Makes the patch's output nodes, or else the one that `--node` names, run in every frame. Gives them as a
// growing array.
instance **session_watch_outputs(session *session);

// Prints and frees the text, with a line break. A failure to write is a problem.
void session_print(session *session, builder *text);
