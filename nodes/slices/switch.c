// Choosing between spreads.
#include "slices/slices.h"

#define SWITCH_PIN(help) \
    { "Switch", help, .flags = WEFT_INTEGER }

static void put_whole(output_builder *out, weft_spread spread) {
    output_expect(out, spread, spread.count);
    put_spread(out, spread);
}

static void switch_input(weft_node *node, output_builder *out) {
    weft_spread choices = weft->input(node, 0);
    size_t branch_count = node->input_count - 1, count = choices.count;
    if (count == 1) {
        put_whole(out, weft->input(node, 1 + pick_index(WEFT_AT(double, choices, 0), branch_count)));
        return;
    }
    weft_spread *inputs = count ? scratch_array(node, branch_count, sizeof *inputs) : NULL, *chosen = NULL;
    if (!inputs)
        return;
    memset(inputs, 0, branch_count * sizeof *inputs);
    for (size_t i = 0; i < choices.count; i++) {
        size_t branch = pick_index(WEFT_AT(double, choices, i), branch_count);
        chosen = &inputs[branch];
        if (!chosen->type)
            *chosen = weft->input(node, 1 + branch);
        count = joint_count(count, chosen->count);
    }
    output_expect(out, *chosen, count);
    for (size_t i = 0; i < count; i++)
        put_slices(out, inputs[pick_index(WEFT_AT(double, choices, i), branch_count)], i, 1);
}

const weft_node_type switch_input_type = {
    .name = "Switch (Value Input)",
    .help = "Hands on one of its inputs, of any type. What feeds only the others does not run.",
    .inputs = WEFT_PINS(SWITCH_PIN("0 picks Input 1, and so on, going round. A spread picks slice by slice."),
                        {"Input", "A choice.", WEFT_ANY, .flags = WEFT_REPEATS | WEFT_LAZY}),
    .outputs = WEFT_PINS({"Output", "What is picked.", WEFT_ANY}),
    COMPOSED(switch_input),
};

static void switch_output(const weft_run *run) {
    weft_spread input = *(const weft_spread *)run->in[1];
    const double *choices = run->in[0];
    size_t branch_count = run->node->output_count, size = input.slice_size;
    for (size_t branch = 0; branch < branch_count; branch++) {
        if (input.type->initial)
            weft->copy(run->out[branch], (weft_spread){input.type->initial, 1, size, input.type}, 0,
                       run->count);
        else
            memset(run->out[branch], 0, run->count * size);
    }
    for (size_t i = 0; i < run->count; i++)
        copy_slices((char *)run->out[pick_index(choices[i], branch_count)] + i * size, input, run->first + i,
                    1);
}

static void generate_for_all_inputs(weft_node *node) {
    weft->generate(node, max_slices(node));
}

const weft_node_type switch_output_type = {
    .name = "Switch (Value Output)",
    .help = "Hands its input, of any type, on to one of its outputs.",
    .inputs = WEFT_PINS(SWITCH_PIN("0 picks Output 1, and so on, going round. A spread picks slice by slice."),
                        SPREAD_PIN("Input", "What to hand on.")),
    .outputs = WEFT_PINS({"Output", "Input where it is picked; elsewhere 0, or what an unlinked pin holds.",
                          WEFT_ANY, .flags = WEFT_REPEATS}),
    .update = generate_for_all_inputs,
    .kernel = switch_output,
};

static void avoid_nil(weft_node *node, output_builder *out) {
    bool is_nil = weft->slices(node, 0) == 0;
    put_whole(&out[0], weft->input(node, is_nil ? 1 : 0));
    put_value(&out[1], is_nil);
}

const weft_node_type avoid_nil_type = {
    .name = "AvoidNIL (Spreads)",
    .help = "Stands in for a spread of any type while it is nil.",
    .inputs = WEFT_PINS({"Input", "What may be nil.", WEFT_ANY},
                        {"Default", "What to give then.", WEFT_ANY, .flags = WEFT_LAZY}),
    .outputs = WEFT_PINS({"Output", "Input, or else Default.", WEFT_ANY},
                         {"Is NIL", "Whether Input is nil.", .flags = WEFT_TOGGLE}),
    COMPOSED(avoid_nil),
};
