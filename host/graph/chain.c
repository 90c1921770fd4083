#include "graph/chain.h"

#include "base/array.h"
#include "base/guard.h"
#include "base/workers.h"
#include "graph/internal.h"
#include "graph/nan.h"

#include <string.h>

// The limits of a block, for its widest pin, so that all pins of a step fit in the first-level cache.
enum { BLOCK_BYTES = 8192, BLOCK_SLICES = 512 };
// Threads take this many blocks at a time.
enum { BLOCKS_IN_BATCH = 16 };
// With fewer slices in all steps together, one thread is done before the others are awake.
enum { MIN_PARALLEL_SLICES = 1 << 14 };
enum { NO_SLOT = -1 };

// Where a pin's slices are for any block.
typedef struct operand {
    size_t unit_bytes;
    int slot;    // in each thread's scratch memory, for a link between steps; else NO_SLOT
    int readers; // of an output's slot, that have yet to be planned
    char *data;  // repeats after `period` bytes
    size_t period;
    // A block that would run past the end of `data` reads a copy of the bytes from `seam_start` on.
    size_t seam_start, seam_offset;
    size_t fetched_bytes; // by each step, of the next block
} operand;

typedef struct step {
    graph_node *node;
    weft_kernel *kernel;
    size_t unit_slices, first_operand;
    uint64_t constant; // see weft_run
} step;

// Kept between runs, so that a steady frame allocates nothing. Kernels cannot start chains, so one will do.
static struct plan {
    const chain *chain;
    step steps[CHAIN_MAX_STEPS];
    operand *operands;
    size_t *moving; // the operands that are somewhere else in each block
    int *free_slots;
    size_t slot_count, slot_bytes, block_units;
    char *memory; // the seams, then each thread's pointers and slots
    size_t capacity, seam_bytes, thread_bytes;
    atomic_size_t next_unit;
    atomic_bool has_crashed, has_found_nan;
} plan;

static _Thread_local graph_node *volatile running;

static size_t round_up_to_lines(size_t bytes) {
    return (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

static size_t unit_bytes(const step *step, const weft_pin *pin, const spread *spread) {
    return step->unit_slices * pin_width(pin) * spread->view.slice_size;
}

// The operand of the step's output that feeds an input, or NULL if the input is fed from outside.
static operand *inner_source(const graph_input *input) {
    const graph_node *source = is_immediate(input) ? input->source->node : NULL;
    if (!source || !source->deferred_depth || source->step < 0)
        return NULL;
    size_t index = source->public.input_count + (input->source - source->outputs);
    return &plan.operands[plan.steps[source->step].first_operand + index];
}

static operand plan_input(const step *step, const graph_input *input) {
    if (input->pin->flags & WEFT_WHOLE) {
        bool readable = !(plan.chain->is_stream && step == plan.steps);
        return (operand){.slot = NO_SLOT, .data = readable ? (char *)&input->spread->view : NULL, .period = 1};
    }
    const operand *source = inner_source(input);
    weft_spread view = input->spread->view;
    return (operand){.unit_bytes = unit_bytes(step, input->pin, input->spread),
                     .slot = source ? source->slot : NO_SLOT,
                     .data = (char *)view.slices,
                     .period = view.count * view.slice_size};
}

static operand plan_output(const step *step, const graph_output *output) {
    operand planned = {.unit_bytes = unit_bytes(step, output->pin, &output->spread), .slot = NO_SLOT};
    if (step == plan.steps) {
        planned.data = (char *)output->spread.view.slices;
        planned.period = plan.chain->units * planned.unit_bytes;
    } else {
        planned.slot = arrlenu(plan.free_slots) ? arrpop(plan.free_slots) : (int)plan.slot_count++;
        planned.readers = (int)arrlenu(output->links);
    }
    return planned;
}

static void plan_step(size_t index) {
    const chain *chain = plan.chain;
    graph_node *node = chain->nodes[index];
    step *step = &plan.steps[index];
    size_t input_count = node->public.input_count;
    size_t output_count = index == 0 && chain->is_stream ? 0 : node->public.output_count;
    *step = (struct step){node, index == 0 ? chain->kernel : node->type->kernel,
                          (index == 0 ? chain->count : node->count) / chain->units, arrlenu(plan.operands)};

    for (size_t i = 0; i < input_count; i++) {
        operand input = plan_input(step, &node->inputs[i]);
        arrput(plan.operands, input);
        if (i < 64 && node->inputs[i].spread->view.count == pin_width(node->inputs[i].pin))
            step->constant |= UINT64_C(1) << i;
    }
    for (size_t i = 0; i < output_count; i++)
        arrput(plan.operands, plan_output(step, &node->outputs[i]));
    // Only now, so that a kernel never writes where it reads.
    for (size_t i = 0; i < input_count; i++) {
        operand *source = inner_source(&node->inputs[i]);
        if (source && --source->readers == 0)
            arrput(plan.free_slots, source->slot);
    }
}

static bool wraps(const operand *operand) {
    return operand->slot == NO_SLOT && operand->period < plan.chain->units * operand->unit_bytes;
}

static size_t seam_size(const operand *operand) {
    return operand->period - operand->seam_start + plan.block_units * operand->unit_bytes;
}

static bool lay_out_memory(size_t thread_count) {
    size_t widest = 1;
    EACH (operand, plan.operands)
        widest = MAX(widest, operand->unit_bytes);
    plan.block_units = MIN(MIN(MAX(BLOCK_BYTES / widest, 1), BLOCK_SLICES), plan.chain->units);
    // One line more, or all slots would compete for the same sets of the cache.
    plan.slot_bytes = round_up_to_lines(plan.block_units * widest) + CACHE_LINE;
    plan.thread_bytes =
        round_up_to_lines(arrlenu(plan.operands) * sizeof(void *)) + plan.slot_count * plan.slot_bytes;
    plan.seam_bytes = 0;
    EACH (operand, plan.operands) {
        if (!wraps(operand))
            continue;
        operand->seam_start = operand->period - MIN(operand->period, plan.block_units * operand->unit_bytes);
        operand->seam_offset = plan.seam_bytes;
        plan.seam_bytes += round_up_to_lines(seam_size(operand));
    }
    size_t size = plan.seam_bytes + thread_count * plan.thread_bytes + CACHE_LINE;
    if (size > plan.capacity) {
        free(plan.memory);
        plan.memory = aligned_alloc(CACHE_LINE, size);
        plan.capacity = plan.memory ? size : 0;
    }
    return plan.memory;
}

static void fill_seams(void) {
    EACH (operand, plan.operands) {
        if (!wraps(operand))
            continue;
        char *seam = plan.memory + operand->seam_offset;
        if (operand->period) {
            copy_repeating(seam, seam_size(operand), operand->data, operand->period, operand->seam_start);
        } else { // a node asked for slices although an input is nil
            memset(seam, 0, seam_size(operand));
            operand->data = seam;
            operand->period = seam_size(operand);
        }
    }
}

static inline void *locate(const operand *operand, char *slots, size_t first_unit, size_t unit_count) {
    if (operand->slot != NO_SLOT)
        return slots + operand->slot * plan.slot_bytes;
    size_t offset = first_unit * operand->unit_bytes;
    if (offset && offset >= operand->period)
        offset %= operand->period;
    if (offset + unit_count * operand->unit_bytes <= operand->period)
        return offset ? operand->data + offset : operand->data;
    return plan.memory + operand->seam_offset + (offset - operand->seam_start);
}

// Memory is slow to deliver and the kernels are quick, so each step prefetches its part of the next block.
static inline void prefetch_part(void *const *pointers, size_t part) {
    EACH (index, plan.moving) {
        const operand *operand = &plan.operands[*index];
        const char *start = (const char *)pointers[*index] + plan.block_units * operand->unit_bytes +
                            part * operand->fetched_bytes;
        for (size_t offset = 0; offset < operand->fetched_bytes; offset += CACHE_LINE)
            __builtin_prefetch(start + offset);
    }
}

// To find the node that made a NaN, a block's steps are run once more. The last is only inspected, as it may
// have state.
typedef enum block_mode { PLAIN, TIMED, FINDING_NAN } block_mode;

static inline void run_block(void **all_pointers, char *slots, size_t first_unit, size_t unit_count,
                             block_mode mode) {
    const chain *chain = plan.chain;
    EACH (index, plan.moving)
        all_pointers[*index] = locate(&plan.operands[*index], slots, first_unit, unit_count);
    for (const step *step = plan.steps + chain->step_count; step-- > plan.steps;) {
        void **pointers = all_pointers + step->first_operand;
        bool is_last = step == plan.steps;
        if (chain->step_count > 1)
            prefetch_part(all_pointers, chain->step_count - 1 - (step - plan.steps));
        graph_node *node = step->node;
        weft_run run = {.count = unit_count * step->unit_slices,
                        .in = (const void **)pointers,
                        .out = pointers + node->public.input_count,
                        .first = first_unit * step->unit_slices,
                        .total = chain->units * step->unit_slices,
                        .node = &node->public,
                        .constant = step->constant};
        if (is_last && chain->state)
            run.state =
                (char *)chain->state + (chain->is_stream ? 0 : run.first * node->type->slice_state_size);
        uint64_t start = mode == TIMED && !is_last ? uv_hrtime() : 0;
        running = node;
        if (!(mode == FINDING_NAN && is_last))
            step->kernel(&run);
        if (mode == FINDING_NAN && !(is_last && chain->is_stream) && nan_check_run(&run))
            plan.has_found_nan = true;
        if (start) {
            uint64_t elapsed = uv_hrtime() - start;
            node->nanoseconds += elapsed;
            node->graph->inner_nanoseconds += elapsed;
        }
    }
}

static inline void run_batch(void **pointers, char *slots, size_t first, size_t end, block_mode mode) {
    for (size_t unit = first; unit < end; unit += plan.block_units)
        run_block(pointers, slots, unit, MIN(plan.block_units, end - unit), mode);
}

static void run_batches(void *argument) {
    size_t worker = *(size_t *)argument;
    void **pointers = (void **)(plan.memory + plan.seam_bytes + worker * plan.thread_bytes);
    char *slots = (char *)pointers + round_up_to_lines(arrlenu(plan.operands) * sizeof(void *));
    size_t units = plan.chain->units, batch = BLOCKS_IN_BATCH * plan.block_units;
    for (size_t i = 0; i < arrlenu(plan.operands); i++)
        pointers[i] = locate(&plan.operands[i], slots, 0, plan.block_units);
    // Only the calling thread is timed, as its time is the time that the frame waits.
    block_mode mode = worker == 0 && plan.steps[0].node->graph->timing ? TIMED : PLAIN;
    for (size_t first;
         (first = atomic_fetch_add_explicit(&plan.next_unit, batch, memory_order_relaxed)) < units;) {
        run_batch(pointers, slots, first, MIN(first + batch, units), mode);
        if (nan_take_flag() && !plan.has_found_nan) {
            run_batch(pointers, slots, first, MIN(first + batch, units), FINDING_NAN);
            nan_take_flag();
        }
    }
}

static void run_blocks(void *context, size_t worker) {
    (void)context;
    if (guard_call(run_batches, &worker))
        return;
    plan.next_unit = plan.chain->units;
    plan.has_crashed = true;
    graph_note_crash(running);
}

// Others have been told how many slices there are, so after a crash they get blank ones for this frame.
static void blank_outputs(graph_node *node) {
    for (size_t i = 0; i < node->public.output_count; i++) {
        weft_spread view = node->outputs[i].spread.view;
        if (view.count && !is_object_type(view.type))
            copy_repeating((void *)view.slices, view.count * view.slice_size,
                           view.type->initial ? view.type->initial : "",
                           view.type->initial ? view.slice_size : 1, 0);
    }
}

void chain_run(const chain *chain) {
    plan.chain = chain;
    plan.slot_count = 0;
    ARRAY_CLEAR(plan.operands);
    ARRAY_CLEAR(plan.free_slots);
    for (size_t i = chain->step_count; i-- > 0;)
        plan_step(i);

    bool is_parallel = chain->count * chain->step_count >= MIN_PARALLEL_SLICES;
    if (!lay_out_memory(is_parallel ? workers_count() : 1)) {
        graph_fail(&chain->nodes[0]->public, WEFT_RUNTIME, "out of memory");
        return;
    }
    fill_seams();
    ARRAY_CLEAR(plan.moving);
    for (size_t i = 0; i < arrlenu(plan.operands) && plan.block_units < chain->units; i++) {
        operand *operand = &plan.operands[i];
        operand->fetched_bytes = round_up_to_lines(plan.block_units * operand->unit_bytes / chain->step_count);
        if (operand->slot == NO_SLOT && plan.block_units * operand->unit_bytes % operand->period != 0)
            arrput(plan.moving, i);
    }
    atomic_store_explicit(&plan.next_unit, 0, memory_order_relaxed);
    if (is_parallel)
        workers_run(run_blocks, NULL);
    else
        run_blocks(NULL, 0);
    if (plan.has_crashed && !chain->is_stream)
        blank_outputs(chain->nodes[0]);
    plan.has_crashed = plan.has_found_nan = false;
}
