#include "common/generator.h"

#include "common/kit.h"

#include <stdlib.h>

void generator_update(weft_node *node) {
    const generator *generator = node->data;
    generator_state *state = node->state;
    size_t bin_count = max_slices(node), total = 0;
    if (bin_count != state->bin_count) {
        free(state->ends);
        state->ends = bin_count ? malloc(bin_count * sizeof *state->ends) : NULL;
        state->bin_count = state->ends ? bin_count : 0;
    }
    if (bin_count != state->bin_count)
        weft->fail(node, WEFT_RUNTIME, "out of memory");
    weft_spread lengths = weft->input(node, generator->count_pin);
    for (size_t bin = 0; bin < state->bin_count && total <= WEFT_MAX_SLICES; bin++)
        state->ends[bin] = total +=
            generator->length ? generator->length(node, bin) : to_count(WEFT_AT(double, lengths, bin));
    weft->generate(node, total);
}

static size_t bin_of(const generator_state *state, size_t slice) {
    size_t low = 0;
    for (size_t high = state->bin_count - 1; low < high;) {
        size_t middle = (low + high) / 2;
        if (state->ends[middle] > slice)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

void generator_kernel(const weft_run *run) {
    const generator *generator = run->node->data;
    const generator_state *state = run->node->state;
    for (run_part next = {run, .bin = bin_of(state, run->first)}; next.offset < run->count; next.bin++) {
        size_t start = next.bin ? state->ends[next.bin - 1] : 0;
        next.length = state->ends[next.bin] - start;
        next.first = run->first + next.offset - start;
        next.count = MIN(next.length - next.first, run->count - next.offset);
        generator->fill(&next);
        next.offset += next.count;
    }
}

void generator_destroy(weft_node *node) {
    free(((generator_state *)node->state)->ends);
}
