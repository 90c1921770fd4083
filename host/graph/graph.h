// Nodes, their links, and running them frame by frame. For one thread only, unless weft.h says otherwise.
//
// A node is stale when one of its inputs has changed, and runs when it is both stale and needed. Nodes that
// are needed in every frame are eager, and are found by a scan in the order of the schedule. All others run
// when something asks for their outputs.
//
// The show is the sinks, the outputs, and all that feeds them. It runs in the same way whatever else is in the
// graph or is being looked at: the other nodes run after it, and read its outputs without making it run. So a
// node of the show that the show does not ask for, such as one behind a Switch, stays asleep.
#pragma once

#include "graph/spread.h"

#include <stdatomic.h>
#include <uv.h>
#include <weft/gfx.h>

typedef struct graph graph;
typedef struct graph_node graph_node;
typedef struct graph_input graph_input;

typedef struct graph_output {
    spread spread;
    graph_input **links;
    graph_node *node;
    const weft_pin *pin;
    uint8_t rough_count;    // its count of items, or 255 if there are more; 0 for one or none
    bool depends_on_links;  // the node has asked whether there are any
    bool written, reshaped; // in the run under way
} graph_output;

struct graph_input {
    graph_node *node;
    bool is_active;       // the node reads the link, so a change on it makes the node stale
    bool delayed;         // the link takes a frame
    bool closes_loop;     // while scheduling
    bool is_claimed;      // for the owner's use
    bool holds_nan;       // in `value`
    bool bypasses;        // its link stands in for one from a broken node, and may close a cycle
    const spread *spread; // what the node sees: `value`, `staged` or the source's
    graph_output *source;
    size_t link_index; // among the source's links
    const weft_pin *pin;
    uint64_t replaced; // the tick at which `spread` became another
    spread value;      // for when there is no link
    spread staged;     // the link's slices of the frame before, or with enum entries looked up
    uint64_t staged_version;
};

struct graph_node {
    weft_node public; // first, so that the two convert by a cast

    const weft_node_type *type;
    graph_input *inputs;
    graph_output *outputs;
    uint32_t rank; // its place in the schedule, after all that feed it; or NO_RANK
    uint32_t turn; // its place in the scan, which takes the show first
    bool stale;
    bool maybe_stale; // something upstream is stale; only a pull shows whether this node is
    bool eager;

    bool in_show;
    bool asleep;    // nothing asks for it; or, outside the show, all that feed it are asleep
    bool reachable; // from a sink or a watched node, over any links
    bool updating, removed;
    atomic_bool crashed;                        // it is not called again, and its outputs are nil
    bool is_relinked, is_revised, checks_sleep; // it is in the graph's list of that name
    bool lacks_root; // while scheduling: a search from it has found no root of the show
    uint8_t visit;
    atomic_bool wakes;
    uint32_t watchers; // graph_watcher bits
    uint64_t ran_at;   // the tick of the last run

    // The kernel's work. While it is deferred, the outputs have their counts but hold nothing: see kernel.h.
    size_t count;
    uint32_t deferred_depth; // 0: not deferred
    int32_t step;            // in the chain being planned, or -1
    uint64_t frame;          // of the last run
    spread slice_states;
    weft_pin_type slice_state_type;

    weft_layer *layer;
    const weft_scene *scene; // while it is being drawn
    char *problem;           // why the last run failed, or NULL
    weft_problem problem_kind;
    atomic_uint_fast64_t nanoseconds; // spent in the node while the graph is timing
    uint64_t gpu_nanoseconds;
    graph *graph;
    void *owner;
};

struct graph {
    weft_clock clock;
    bool timing;
    bool is_inert;              // it only holds a shape: its nodes have no state, and are never called
    bool (*wait_for_gpu)(void); // while timing, called after each node; false if there was nothing to wait for
    // Called for each link that is cut because it closes a cycle. Each of the nodes is fed by the next.
    void (*refuse)(graph_input *input, graph_node *const *cycle, size_t length);
    // Called before and after each callback of a node, except its kernel.
    void (*around_callback)(graph_node *node, bool is_entering);
    // Called when a run has failed, while the node's outputs can still be written.
    void (*after_failure)(graph_node *node);
    graph_node **failed; // nodes that have failed since the owner last emptied this

    // Called when a node falls asleep or wakes.
    void (*sleep_changed)(graph_node *node);
    // Called when a node recovers from a failure, or the `rough_count` of one of its outputs changes.
    void (*result_changed)(graph_node *node);

    // The schedule, by rank. A node that is removed or ranked anew leaves a NULL behind.
    graph_node **nodes;
    struct single *singles; // see single.h
    size_t capacity, node_count;
    uint8_t *due, *due_groups; // by turn, and by turn / GRAPH_GROUP: eager nodes to look at

    // What edits have left for graph_schedule.
    bool unscheduled;
    graph_node **relinked;                     // new nodes, and those with other links at their inputs
    graph_node **show_changes, **view_changes; // nodes that may now be more or less needed
    graph_node **removed;
    bool is_ordering;
    graph_node **touched; // nodes that were touched while `is_ordering`
    graph_node **revised; // while scheduling: nodes whose rank or demand is being worked out

    graph_node **sleep_checks;
    bool runs_show;   // the node that is running, or ran last, is in the show
    bool was_touched; // since the last scan
    graph_input **delayed;
    graph_node **waking; // stale in the next frame
    graph_node **marking;
    struct graph_visit *visits;
    uint64_t tick;
    unsigned nesting;
    const struct single *volatile unguarded; // whose kernel the scan is in, to be blamed for a crash
    uint64_t inner_nanoseconds;
    uv_mutex_t mutex; // for what kernels may call
};

// ---- Shape: node.c -----------------------------------------------------------------------------------------

typedef struct graph_pin {
    const weft_pin *pin;
    const weft_pin_type *type;
} graph_pin;

graph *graph_new(void);
void graph_free(graph *graph);

// The inputs start nil. The type and the pins' descriptions must outlive the node.
graph_node *graph_add(graph *graph, const weft_node_type *type, const graph_pin *inputs, size_t input_count,
                      const graph_pin *outputs, size_t output_count);
void graph_remove(graph_node *node);
// The pins are of one type. With NULL, the input goes back to its own value.
void graph_link(graph_input *input, graph_output *source);
// Takes the spread over as the input's own value.
void graph_set(graph_input *input, spread value);
// Moves the state out of a node that is about to be removed, and into a new one with the same sizes.
typedef struct graph_state {
    void *state;
    spread slice_states;
} graph_state;
graph_state graph_take_state(graph_node *node);
void graph_give_state(graph_node *node, graph_state state);

// Why a node is to run in every frame.
typedef enum graph_watcher {
    WATCHER_OUTPUT = 1 << 0, // it makes one of the patch's pictures
    WATCHER_USER = 1 << 1,   // the user has woken it, or named it on the command line
    WATCHER_VIEW = 1 << 2,   // the editor shows it; this has no effect on a node of the show
} graph_watcher;
// Adds or removes `watchers`, which may be several.
void graph_watch(graph_node *node, unsigned watchers, bool watches);

static inline size_t pin_width(const weft_pin *pin) {
    return pin->width ? pin->width : 1;
}

// The index of an enum's entry, or -1.
int pin_find_entry(const weft_pin *pin, const char *name);

// ---- Running: schedule.c, demand.c, evaluate.c -------------------------------------------------------------
// Catches up with changes of links and watchers, cutting cycles. It goes only through the nodes that follow a
// changed link, and those that lead to it. Running does this by itself.
void graph_schedule(graph *graph);
// Marks the node as stale, because something other than its inputs has changed.
void graph_touch(graph_node *node);
// Runs one frame.
void graph_run(graph *graph, weft_clock clock);
// The output as of the current frame, running what that takes.
weft_spread graph_pull(graph_output *output);
// Like graph_pull, but never runs a node of the show. If that node is asleep, the result is its last output, or
// nil.
weft_spread graph_peek(graph_output *output);
// Calls the type's `verify`, within a frame in which the node is up to date.
void graph_verify(graph_node *node);
// Calls into a node's plugin. If that crashes, so has the node, and the result is false.
bool graph_call(graph_node *node, void (*function)(void *argument), void *argument);
// The node of the innermost graph_call on this thread, or NULL.
graph_node *graph_calling_node(void);
// Switch a node off after a crash. The second takes the description from guard_describe_crash. Any thread.
void graph_switch_off(graph_node *node, const char *crash);
void graph_note_crash(graph_node *node);
// Whether another frame would run any node.
bool graph_is_busy(const graph *graph);

// ---- What nodes call, as weft.h and gfx.h describe it: calls.c ---------------------------------------------

weft_spread graph_read(weft_node *node, size_t pin);
const weft_pin *graph_describe(weft_node *node, size_t pin);
size_t graph_slices(weft_node *node, size_t pin);
size_t graph_spread_max(weft_node *node);
bool graph_changed(weft_node *node, size_t pin);
bool graph_linked(weft_node *node, size_t pin);
void *graph_write(weft_node *node, size_t pin, size_t count);
void graph_generate(weft_node *node, size_t count);
void graph_stream(weft_node *node, size_t count, weft_kernel *kernel, void *state);
void graph_again(weft_node *caller);
void graph_fail(weft_node *caller, weft_problem kind, const char *format, ...) WEFT_PRINTF(3);
void graph_draw_layers(weft_spread layers, const weft_scene *scene);
