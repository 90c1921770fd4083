// Delay: values as they were some seconds ago.
#include "animation/animation.h"

#include <stdlib.h>
#include <string.h>

enum { INPUT, TIME, INSERT, MODE, RESET, RESET_VALUE };
enum { LINEAR, STEP };

// A ring of samples. Each is a row: its time, and then `width` values.
typedef struct history {
    double *rows;
    size_t width, capacity, oldest, count;
    double changed_at; // the time of the last sample that differs from the one before
    bool is_idle;
} history;

// Index 0 is the oldest sample.
static double *row_at(const history *history, size_t index) {
    return history->rows + (history->oldest + index) % history->capacity * (1 + history->width);
}

// Moves the samples to a ring of another size, repeating or dropping values to fit. False if the node has
// failed.
static bool resize_history(weft_node *node, history *old, size_t width, size_t capacity) {
    double *rows =
        capacity <= WEFT_MAX_SLICES / (1 + width) ? malloc(capacity * (1 + width) * sizeof *rows) : NULL;
    if (!rows) {
        weft->fail(node, WEFT_RUNTIME, "Time: there is no room to keep %zu slices for so long", width);
        return false;
    }
    for (size_t index = 0; index < old->count; index++) {
        const double *from = row_at(old, index);
        double *to = rows + index * (1 + width);
        to[0] = from[0];
        for (size_t i = 0; i < width; i++)
            to[1 + i] = from[1 + i % old->width];
    }
    free(old->rows);
    *old = (history){rows, width, capacity, 0, old->count, old->changed_at, old->is_idle};
    return true;
}

static bool record(weft_node *node, history *history, weft_spread values) {
    if ((history->count == history->capacity || values.count != history->width) &&
        !resize_history(node, history, values.count, history->count + history->count / 2 + 2))
        return false;
    double *row = row_at(history, history->count++);
    row[0] = node->clock->time;
    weft->copy(row + 1, values, 0, values.count);
    if (history->count > 1 &&
        memcmp(row + 1, row_at(history, history->count - 2) + 1, values.count * sizeof *row) != 0)
        history->changed_at = row[0];
    return true;
}

static double longest_time(weft_node *node) {
    weft_spread times = weft->input(node, TIME);
    double longest = 0;
    for (size_t i = 0; i < times.count; i++)
        longest = fmax(longest, ((const double *)times.slices)[i]);
    return longest;
}

static void update(weft_node *node) {
    history *history = node->state;
    weft_spread input = weft->input(node, INPUT), reset_value = weft->input(node, RESET_VALUE);
    double now = node->clock->time, horizon = now - longest_time(node);
    bool resets = weft_is_on(first_value(node, RESET)) && reset_value.count;
    bool inserts = weft_is_on(first_value(node, INSERT));
    if (resets || !input.count)
        history->count = 0;
    if (!history->count)
        history->changed_at = -INFINITY;
    // The node has not run while it was idle, but its last sample stayed valid up to the previous frame.
    if (history->is_idle && history->count)
        row_at(history, history->count - 1)[0] = now - node->clock->delta;
    for (; history->count > 1 && row_at(history, 1)[0] <= horizon; history->count--)
        history->oldest = (history->oldest + 1) % history->capacity;
    if (input.count && (inserts || !history->count) && !record(node, history, resets ? reset_value : input))
        history->count = 0;
    history->is_idle = inserts && history->changed_at <= horizon;
    if (history->count && (resets || history->changed_at > horizon))
        weft->again(node);
    weft->generate(node, history->count ? weft->spread_max(node) : 0);
}

SLICEWISE(look_back) {
    const history *history = run->node->state;
    double then = NOW - IN(TIME);
    size_t last = 0; // the newest sample that is not later than `then`
    for (size_t high = history->count - 1; last < high;) {
        size_t middle = (last + high + 1) / 2;
        if (has_passed(then, row_at(history, middle)[0]))
            last = middle;
        else
            high = middle - 1;
    }
    const double *before = row_at(history, last), *after = row_at(history, MIN(last + 1, history->count - 1));
    size_t column = 1 + (run->first + i) % history->width;
    bool lies_between = ENTRY(MODE) == LINEAR && then > before[0] && then < after[0];
    OUT(0) = lies_between ? mix(before[column], after[column], (then - before[0]) / (after[0] - before[0]))
                          : before[column];
}

static void destroy(weft_node *node) {
    free(((history *)node->state)->rows);
}

const weft_node_type delay_type = {
    .name = "Delay (Animation)",
    .help = "Gives values as they were some time ago; a spread of times makes a trail.",
    .inputs = WEFT_PINS({"Input", "The values."}, {"Time", "How many seconds to look back.", .initial = "1"},
                        {"Insert", "Takes a sample in each frame in which it is on.", .initial = "1",
                         .flags = WEFT_WHOLE | WEFT_TOGGLE},
                        {"Mode", "Between two samples: fades, or keeps the earlier.", WEFT_ENUM,
                         .entries = WEFT_ENTRIES("Linear", "Step")},
                        {"Reset", "Replaces the past with Reset Value.", .flags = WEFT_WHOLE | WEFT_BANG},
                        {"Reset Value", "What the past is after Reset.", .flags = WEFT_WHOLE}),
    .outputs = WEFT_PINS({"Output", "The values of that time, or the oldest that it has."}),
    .update = update,
    .kernel = look_back,
    .destroy = destroy,
    .state_size = sizeof(history),
};
