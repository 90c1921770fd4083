// Kernels give what the plain spread rule gives, however they are blocked, fused and shared among threads.
#include "support/check.h"

#include "base/array.h"
#include "graph/graph.h"

// With widths a and b on the inputs, item k of a slice is made of items k % a and k % b.
static void mingle(const weft_run *run) {
    const size_t *widths = run->node->data;
    const double *a = run->in[0], *b = run->in[1];
    double *out = run->out[0], *index = run->out[1];
    for (size_t i = 0; i < run->count; i++) {
        for (size_t k = 0; k < widths[2]; k++)
            out[i * widths[2] + k] =
                a[i * widths[0] + k % widths[0]] * 0.75 - b[i * widths[1] + k % widths[1]] + (double)k;
        index[i] = (double)(run->first + i) / (double)run->total;
    }
}

#define MINGLER(a, b, out) \
    { \
        .inputs = WEFT_PINS({"A", .width = (a)}, {"B", .width = (b)}), \
        .outputs = WEFT_PINS({"Out", .width = (out)}, {"Index"}), .kernel = mingle, .data = (const size_t[]) { \
            a, b, out \
        } \
    }

static const weft_node_type types[] = {MINGLER(1, 1, 1), MINGLER(1, 1, 1), MINGLER(1, 1, 2), MINGLER(2, 1, 1),
                                       MINGLER(3, 2, 3)};

static graph_node *add(graph *graph, const weft_node_type *type) {
    graph_pin inputs[] = {{&type->inputs[0], &value_type}, {&type->inputs[1], &value_type}};
    graph_pin outputs[] = {{&type->outputs[0], &value_type}, {&type->outputs[1], &value_type}};
    return graph_add(graph, type, inputs, 2, outputs, 2);
}

static void set_random(graph_input *input, size_t count) {
    spread values = spread_of(&value_type);
    double *numbers = spread_reset(&values, count);
    for (size_t i = 0; i < count; i++)
        numbers[i] = random_between(-1, 1);
    graph_set(input, values);
}

// A growing array.
static double *by_rule(const graph_output *output) {
    const graph_node *node = output->node;
    const size_t *widths = node->type->data;
    double *in[2] = {0}, *result = NULL;
    size_t slices = 0;
    for (size_t pin = 0; pin < 2; pin++) {
        const graph_input *input = &node->inputs[pin];
        if (input->source)
            in[pin] = by_rule(input->source);
        for (size_t i = 0; !input->source && i < input->value.view.count; i++)
            arrput(in[pin], WEFT_AT(double, input->value.view, i));
        slices = MAX(slices, (arrlenu(in[pin]) + widths[pin] - 1) / widths[pin]);
    }
    for (size_t i = 0; in[0] && in[1] && i < slices; i++) {
        for (size_t k = 0; output == node->outputs && k < widths[2]; k++)
            arrput(result, in[0][(i * widths[0] + k % widths[0]) % arrlenu(in[0])] * 0.75 -
                               in[1][(i * widths[1] + k % widths[1]) % arrlenu(in[1])] + (double)k);
        if (output != node->outputs)
            arrput(result, (double)i / (double)slices);
    }
    arrfree(in[0]);
    arrfree(in[1]);
    return result;
}

static void check_output(graph_output *output) {
    double *expected = by_rule(output);
    weft_spread actual = graph_pull(output);
    assert_int_equal(actual.count, arrlenu(expected));
    if (expected)
        assert_memory_equal(actual.slices, expected, actual.count * sizeof *expected);
    arrfree(expected);
}

static size_t random_count(void) {
    static const size_t counts[] = {1, 1, 1, 1, 2, 3, 7, 255, 256, 257, 2048, 6000, 6000, 6000, 6001, 18000};
    return random_below(60) ? counts[random_below(COUNT_OF(counts))] : 0;
}

static void any_network_follows_the_spread_rule(void **state) {
    (void)state;
    enum { COUNT = 7 };
    seed_random(2);
    for (int network = 0; network < 120; network++) {
        graph *graph = graph_new();
        graph_node *nodes[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            nodes[i] = add(graph, &types[random_below(COUNT_OF(types))]);
            for (size_t pin = 0; pin < 2; pin++) {
                set_random(&nodes[i]->inputs[pin], random_count());
                if (i > 0 && random_below(3))
                    graph_link(&nodes[i]->inputs[pin],
                               &nodes[i - 1 - random_below(MIN(i, 3))]->outputs[!random_below(5)]);
            }
        }
        if (network % 2)
            graph_watch(nodes[COUNT - 1], WATCHER_OUTPUT, true);
        for (uint64_t frame = 0; frame < 6; frame++) {
            graph_run(graph, (weft_clock){.frame = frame});
            check_output(nodes[COUNT - 1]->outputs);
            if (random_below(3) == 0)
                check_output(&nodes[random_below(COUNT)]->outputs[random_below(2)]);
            set_random(&nodes[random_below(COUNT)]->inputs[random_below(2)], random_count());
        }
        graph_free(graph);
    }
}

static graph_node *add_chain(graph *graph, size_t length, size_t slices, graph_node **nodes) {
    for (size_t i = 0; i < length; i++) {
        nodes[i] = add(graph, &types[0]);
        set_random(&nodes[i]->inputs[0], i ? 1 : slices);
        set_random(&nodes[i]->inputs[1], 1);
        if (i > 0)
            graph_link(&nodes[i]->inputs[0], nodes[i - 1]->outputs);
    }
    return nodes[length - 1];
}

static void a_chain_stores_only_its_end_and_what_stands_still(void **state) {
    (void)state;
    graph *graph = graph_new();
    graph_node *nodes[10], *last = add_chain(graph, COUNT_OF(nodes), 100000, nodes);
    graph_run(graph, (weft_clock){.frame = 0});
    check_output(last->outputs);
    set_random(&nodes[5]->inputs[1], 1);
    graph_run(graph, (weft_clock){.frame = 1});
    check_output(last->outputs);
    for (size_t i = 0; i < COUNT_OF(nodes); i++)
        assert_int_equal(nodes[i]->outputs->spread.capacity > 0, i == 4 || i == 9);
    graph_free(graph);
}

static void a_chain_may_be_longer_than_a_program(void **state) {
    (void)state;
    graph *graph = graph_new();
    graph_node *nodes[500], *last = add_chain(graph, COUNT_OF(nodes), 5000, nodes);
    graph_run(graph, (weft_clock){0});
    check_output(last->outputs);
    graph_free(graph);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_network_follows_the_spread_rule),
        cmocka_unit_test(a_chain_stores_only_its_end_and_what_stands_still),
        cmocka_unit_test(a_chain_may_be_longer_than_a_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
