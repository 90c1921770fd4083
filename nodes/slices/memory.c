// Nodes that remember spreads. They run whether or not anything uses their outputs.
#include "slices/frame_list.h"
#include "slices/slices.h"

typedef struct memory {
    frame_list list;
    size_t repeats; // of a queue: how many frames at its front are copies of the present input
    size_t written; // of a ring: the index of the frame last written, plus 1
    buffer phases;  // of a buffer: a double for each index, which stays until that is next set
} memory;

static void destroy_memory(weft_node *node) {
    buffer_free(&((memory *)node->state)->phases);
    frame_list_destroy(node);
}

#define WITH_MEMORY(composition) \
    .data = &(const composer){composition}, .update = composer_update, .destroy = destroy_memory, \
    .state_size = sizeof(memory), .flags = WEFT_SINK
#define KEPT_PIN \
    { \
        "Input", "What to keep. Its link may close a cycle, and then brings the frame before.", WEFT_ANY, \
            .flags = WEFT_LOOPS \
    }
#define FRAME_COUNT_PIN(help) \
    { "Frame Count", help, .initial = "1", .flags = WEFT_INTEGER }
#define RESET_PIN(help) \
    { "Reset", help, .flags = WEFT_BANG }
#define KEPT_OUTPUTS(help) \
    {"Output", help, WEFT_ANY}, { \
        "Output Bin Size", "How many slices each frame has.", .flags = WEFT_INTEGER \
    }

enum { INPUT, INSERT, FRAME_COUNT, RESET };

static bool first_is_on(weft_node *node, size_t pin) {
    return weft_is_on(first_value(node, pin));
}

static void keep_input(weft_node *node, size_t index) {
    weft_spread input = weft->input(node, INPUT);
    frame_list_set(node, index, input, (bin){0, input.count});
}

static bool has_controls(weft_node *node) {
    return weft->slices(node, INSERT) && weft->slices(node, FRAME_COUNT) && weft->slices(node, RESET);
}

static void queue(weft_node *node, output_builder *out) {
    memory *memory = node->state;
    if (weft->changed(node, INPUT))
        memory->repeats = 0;
    if (!has_controls(node))
        return;
    int64_t wanted = to_integer(first_value(node, FRAME_COUNT));
    size_t limit = wanted < 0 ? SIZE_MAX : (size_t)wanted;
    bool inserts = first_is_on(node, INSERT) && limit > 0, resets = first_is_on(node, RESET);
    size_t kept = resets ? 0 : MIN(memory->list.count, limit - inserts);
    memory->repeats = MIN(memory->repeats, kept) + inserts;
    if (!frame_list_resize(node, kept + inserts))
        return;
    if (inserts) {
        frame_list_move(node, kept, 0);
        keep_input(node, 0);
    }
    // Once it is full of one and the same spread, inserting changes nothing.
    if (inserts && !resets && memory->repeats < limit)
        weft->again(node);
    put_frames(&out[0], &out[1]);
}

const weft_node_type queue_type = {
    .name = "Queue (Spreads)",
    .help = "Keeps the latest spreads of any type, for trails, histories and feedback.",
    .inputs =
        WEFT_PINS(KEPT_PIN, {"Insert", "Adds Input in each frame in which it is on.", .flags = WEFT_TOGGLE},
                  FRAME_COUNT_PIN("How many spreads to keep; -1 is all."), RESET_PIN("Forgets all.")),
    .outputs = WEFT_PINS(KEPT_OUTPUTS("The spreads, newest first.")),
    WITH_MEMORY(queue),
};

static double phase_of(size_t index, size_t count) {
    return count > 1 ? (double)index / (double)(count - 1) : 0;
}

static void ring_buffer(weft_node *node, output_builder *out) {
    memory *memory = node->state;
    if (!has_controls(node))
        return;
    if (first_is_on(node, RESET)) {
        memory->written = 0;
        frame_list_resize(node, 0);
    }
    size_t count = to_count(first_value(node, FRAME_COUNT));
    if (!frame_list_resize(node, count) || !count)
        return;
    if (first_is_on(node, INSERT)) {
        size_t next = memory->written < count ? memory->written : 0;
        keep_input(node, next);
        memory->written = next + 1;
        weft->again(node);
    }
    size_t current = MIN(MAX(memory->written, 1), count) - 1;
    put_frames(&out[0], &out[1]);
    put_value(&out[2], count > 1 ? phase_of(current, count) : 1);
    put_value(&out[3], (double)current);
}

const weft_node_type ring_buffer_type = {
    .name = "RingBuffer (Spreads)",
    .help = "Writes spreads of any type to one place after the other, and starts again at the end.",
    .inputs =
        WEFT_PINS(KEPT_PIN, {"Set", "Writes Input in each frame in which it is on.", .flags = WEFT_TOGGLE},
                  FRAME_COUNT_PIN("How many places there are."), RESET_PIN("Forgets all.")),
    .outputs = WEFT_PINS(KEPT_OUTPUTS("The spreads, by their place."),
                         {"Phase", "The place last written, from 0 to 1."},
                         {"Current Frame", "The index of that place.", .flags = WEFT_INTEGER}),
    WITH_MEMORY(ring_buffer),
};

static void set_from_bin(weft_node *node, size_t index, const bins *bins, size_t bin_index) {
    bin bin = bin_at(bins, bin_index);
    if (count_work(node, bin.count))
        frame_list_set(node, index, bins->spread, bin);
}

static void indexed_buffer(weft_node *node, output_builder *out) {
    enum { INPUT_BIN_SIZE = 1, INDEX, SET, PLACE_COUNT, DEFAULT, DEFAULT_BIN_SIZE, REFILL };
    bins inputs = cut_input(node, INPUT, INPUT_BIN_SIZE), defaults = cut_input(node, DEFAULT, DEFAULT_BIN_SIZE);
    weft_spread indices = weft->input(node, INDEX), sets = weft->input(node, SET);
    size_t count = to_count(first_value(node, PLACE_COUNT));
    size_t filled = first_is_on(node, REFILL) ? 0 : ((frame_list *)node->state)->count;
    bool is_controlled =
        indices.count && sets.count && weft->slices(node, PLACE_COUNT) && weft->slices(node, REFILL);
    if (!is_controlled || !frame_list_resize(node, count))
        return;
    for (; filled < count && composing(node); filled++)
        set_from_bin(node, filled, &defaults, filled);
    if (filled < count)
        frame_list_resize(node, 0);
    size_t total = count ? joint_count(inputs.count, joint_count(indices.count, sets.count)) : 0;
    double *phases = buffer_reserve_zeroed(node, &((memory *)node->state)->phases, total * sizeof *phases);
    for (size_t i = 0; phases && i < total && composing(node); i++) {
        size_t index = pick_index(WEFT_AT(double, indices, i), count);
        if (weft_is_on(WEFT_AT(double, sets, i))) {
            set_from_bin(node, index, &inputs, i);
            phases[i] = phase_of(index, count);
        }
        put_value(&out[2], phases[i]);
    }
    put_frames(&out[0], &out[1]);
}

const weft_node_type buffer_type = {
    .name = "Buffer (Spreads)",
    .help = "Keeps spreads of any type in numbered places.",
    .inputs = WEFT_PINS(KEPT_PIN, BIN_SIZE_PIN("Input Bin Size", -1), INDEX_PIN("The place for each bin."),
                        {"Set", "Writes that bin while it is on.", .flags = WEFT_TOGGLE},
                        FRAME_COUNT_PIN("How many places there are."),
                        SPREAD_PIN("Default", "What the places hold at first, a bin each."),
                        BIN_SIZE_PIN("Default Bin Size", -1), RESET_PIN("Fills all places with Default.")),
    .outputs = WEFT_PINS(KEPT_OUTPUTS("The spreads, by their place."),
                         {"Phase", "For each index, the place that it last wrote, from 0 to 1."}),
    WITH_MEMORY(indexed_buffer),
};

enum { STORE_BIN_SIZE = 1, STORE_INDEX, STORE_SET, STORE_REMOVE, STORE_INSERT, STORE_FLUSH, STORE_CLEAR };

// Applies slice `i` of the edit pins. Returns true after Remove or Insert, which act again in the next frame if
// they stay on.
static bool edit_store(weft_node *node, const bins *inputs, size_t i) {
    const frame_list *list = node->state;
    double index = WEFT_AT(double, weft->input(node, STORE_INDEX), i);
    bool sets = weft_is_on(WEFT_AT(double, weft->input(node, STORE_SET), i)) && list->count;
    bool removes = weft_is_on(WEFT_AT(double, weft->input(node, STORE_REMOVE), i)) && list->count;
    bool inserts = weft_is_on(WEFT_AT(double, weft->input(node, STORE_INSERT), i)) && inputs->spread.count;
    if (sets && inputs->spread.count)
        set_from_bin(node, pick_index(index, list->count), inputs, i);
    if (removes) {
        size_t place = pick_index(index, list->count);
        count_work(node, list->count - place);
        frame_list_move(node, place, list->count - 1);
        frame_list_resize(node, list->count - 1);
    }
    if (inserts && frame_list_resize(node, list->count + 1)) {
        size_t place = pick_index(index, list->count);
        count_work(node, list->count - place);
        frame_list_move(node, list->count - 1, place);
        set_from_bin(node, place, inputs, i);
    }
    return removes || inserts;
}

static void store(weft_node *node, output_builder *out) {
    bins inputs = cut_input(node, INPUT, STORE_BIN_SIZE);
    if (first_is_on(node, STORE_CLEAR))
        frame_list_resize(node, 0);
    size_t flushed = inputs.spread.count ? inputs.count : 0;
    if (first_is_on(node, STORE_FLUSH) && frame_list_resize(node, flushed))
        for (size_t i = 0; i < flushed; i++)
            set_from_bin(node, i, &inputs, i);
    bool has_edits =
        weft->slices(node, STORE_SET) && weft->slices(node, STORE_REMOVE) && weft->slices(node, STORE_INSERT);
    for (size_t i = 0; has_edits && i < weft->slices(node, STORE_INDEX) && composing(node); i++)
        if (edit_store(node, &inputs, i))
            weft->again(node);
    put_frames(&out[0], &out[1]);
}

const weft_node_type store_type = {
    .name = "Store (Spreads)",
    .help = "Keeps a list of any type, in which bins can be set, removed and inserted.",
    .inputs = WEFT_PINS(KEPT_PIN, BIN_SIZE_PIN("Bin Size", 1),
                        INDEX_PIN("The place in the list for each bin of Input; -1 is the end."),
                        {"Set", "Replaces the bin at that place.", .flags = WEFT_BANG},
                        {"Remove", "Removes the bin at that place.", .flags = WEFT_BANG},
                        {"Insert", "Adds a bin at that place.", .flags = WEFT_BANG},
                        {"Flush", "Replaces the whole list with Input.", .flags = WEFT_BANG},
                        {"Clear", "Empties the list.", .flags = WEFT_BANG}),
    .outputs = WEFT_PINS({"Output", "The list.", WEFT_ANY}, BIN_SIZE_OUTPUT("Output Bin Size")),
    WITH_MEMORY(store),
};
