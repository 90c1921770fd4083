#include "graph/nan.h"

#include "graph/internal.h"

#include <math.h>
#include <string.h>

// A node may also write NaN without making it by arithmetic, so outputs this short are always searched.
enum { ALWAYS_SEARCHED = 16 };

// The first item that holds a NaN, or `count`.
static size_t find_nan(const weft_pin_type *type, const void *items, size_t count) {
    if (type == &value_type) {
        for (size_t i = 0; i < count; i++)
            if (isnan(((const double *)items)[i]))
                return i;
    } else if (type == &color_type || type == &transform_type) {
        size_t floats = type->size / sizeof(float);
        for (size_t i = 0; i < count * floats; i++)
            if (isnan(((const float *)items)[i]))
                return i / floats;
    }
    return count;
}

bool nan_is_in(weft_spread spread) {
    return find_nan(spread.type, spread.slices, spread.count) < spread.count;
}

void nan_replace(weft_spread next, weft_spread last) {
    for (size_t i = 0; i < next.count; i++) {
        void *item = (void *)weft_slice(next, i);
        if (find_nan(next.type, item, 1) == 0)
            memcpy(item,
                   i < last.count       ? weft_slice(last, i)
                   : next.type->initial ? next.type->initial
                                        : &(double){0},
                   next.slice_size);
    }
}

void nan_check_values(graph_node *node) {
    for (const graph_input *input = node->inputs; input < node->inputs + node->public.input_count; input++) {
        if (!input->holds_nan || input->source)
            continue;
        size_t repeat = 0;
        for (const graph_input *earlier = node->inputs; earlier <= input; earlier++)
            repeat += earlier->pin == input->pin && (input->pin->flags & WEFT_REPEATS);
        graph_fail(&node->public, WEFT_BAD_VALUE, "%s%s%.0zu: is not a number (NaN)", input->pin->name,
                   repeat ? " " : "", repeat);
        return;
    }
}

static void fail(const graph_output *output, size_t item) {
    graph_fail(&output->node->public, WEFT_RUNTIME, "slice %zu of %s is not a number (NaN)", item,
               output->pin->name);
}

static bool is_stored(const graph_input *input) {
    return !is_immediate(input) || !input->source->node->deferred_depth;
}

static bool has_nan_input(const graph_node *node) {
    for (const graph_input *input = node->inputs; input < node->inputs + node->public.input_count; input++)
        if (is_stored(input) && nan_is_in(input->spread->view))
            return true;
    return false;
}

void nan_check_outputs(graph_node *node, bool may_have_nan) {
    for (const graph_output *output = node->outputs; output < node->outputs + node->public.output_count;
         output++) {
        weft_spread view = output->spread.view;
        if (!output->written || (!may_have_nan && view.count > ALWAYS_SEARCHED))
            continue;
        size_t item = find_nan(view.type, view.slices, view.count);
        if (item < view.count && !has_nan_input(node))
            fail(output, item);
    }
}

static bool run_has_nan_input(const weft_run *run) {
    for (size_t i = 0; i < run->node->input_count; i++) {
        const graph_input *input = &node_of(run->node)->inputs[i];
        weft_spread view = input->spread->view;
        if (!(input->pin->flags & WEFT_WHOLE))
            view = (weft_spread){run->in[i], run->count * pin_width(input->pin), view.slice_size, view.type};
        if (nan_is_in(view))
            return true;
    }
    return false;
}

bool nan_check_run(const weft_run *run) {
    for (size_t i = 0; i < run->node->output_count; i++) {
        const graph_output *output = &node_of(run->node)->outputs[i];
        size_t width = pin_width(output->pin);
        size_t item = find_nan(output->spread.view.type, run->out[i], run->count * width);
        if (item < run->count * width && !run_has_nan_input(run)) {
            fail(output, run->first * width + item);
            return true;
        }
    }
    return false;
}
