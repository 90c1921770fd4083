// When nodes run: only if needed, only after a change, and at most once a frame.
#include "support/check.h"

#include "base/array.h"
#include "graph/graph.h"

static graph *test_graph;
static size_t refused_length;

static size_t *runs_of(graph_node *node) {
    return node->public.state;
}

static double first(weft_node *node, size_t pin) {
    weft_spread values = graph_read(node, pin);
    return values.count ? WEFT_AT(double, values, 0) : 0;
}

static void give(weft_node *node, double value) {
    ++*(size_t *)node->state;
    *(double *)graph_write(node, 0, 1) = value;
}

static void sum(weft_node *node) {
    give(node, first(node, 0) + first(node, 1));
}

static void subtract(const weft_run *run) {
    ++*(size_t *)run->node->state;
    *(double *)run->out[0] = *(const double *)run->in[0] - *(const double *)run->in[1];
}

static void choose(weft_node *node) {
    give(node, first(node, first(node, 0) == 0 ? 1 : 2));
}

static void tell_frame(weft_node *node) {
    give(node, (double)node->clock->frame);
}

// What it gives depends on the frames in which it has run.
static void accumulate(weft_node *node) {
    give(node, first(node, 0) + (double)*(size_t *)node->state);
}

static void echo(weft_node *node) {
    give(node, first(node, 0));
}

static const weft_pin *const one_output = WEFT_PINS({"Out"});
static const weft_node_type sum_type = {
    .inputs = WEFT_PINS({"A"}, {"B"}), .update = sum, .state_size = sizeof(size_t)};
static const weft_node_type kernel_type = {
    .inputs = WEFT_PINS({"A"}, {"B"}), .kernel = subtract, .state_size = sizeof(size_t)};
static const weft_node_type switch_type = {
    .inputs = WEFT_PINS({"Which"}, {"A", .flags = WEFT_LAZY}, {"B", .flags = WEFT_LAZY}),
    .update = choose,
    .state_size = sizeof(size_t)};
static const weft_node_type frame_type = {
    .update = tell_frame, .flags = WEFT_ANIMATED, .state_size = sizeof(size_t)};
static const weft_node_type memory_type = {
    .inputs = WEFT_PINS({"In"}), .update = accumulate, .flags = WEFT_ANIMATED, .state_size = sizeof(size_t)};
static const weft_node_type delay_type = {
    .inputs = WEFT_PINS({"In", .flags = WEFT_DELAYED}), .update = echo, .state_size = sizeof(size_t)};
static const weft_node_type loop_type = {
    .inputs = WEFT_PINS({"In", .flags = WEFT_LOOPS}), .update = echo, .state_size = sizeof(size_t)};

static void set(graph_node *node, size_t pin, double value) {
    spread values = spread_of(&value_type);
    *(double *)spread_reset(&values, 1) = value;
    graph_set(&node->inputs[pin], values);
}

static graph_node *add(const weft_node_type *type) {
    graph_pin inputs[3] = {{0}};
    size_t count = 0;
    for (; type->inputs && type->inputs[count].name; count++)
        inputs[count] = (graph_pin){&type->inputs[count], &value_type};
    graph_node *node = graph_add(test_graph, type, inputs, count, &(graph_pin){one_output, &value_type}, 1);
    for (size_t pin = 0; pin < count; pin++)
        set(node, pin, 0);
    return node;
}

static graph_node *feed(graph_node *from, graph_node *to, size_t pin) {
    graph_link(&to->inputs[pin], from->outputs);
    return to;
}

static uint64_t next_frame;

static double step(graph_node *watched) {
    graph_run(test_graph, (weft_clock){.frame = next_frame++});
    return WEFT_AT(double, graph_pull(watched->outputs), 0);
}

static void note_refusal(graph_input *input, graph_node *const *cycle, size_t length) {
    (void)input, (void)cycle;
    refused_length = length;
}

static int start(void **state) {
    (void)state;
    test_graph = graph_new();
    test_graph->refuse = note_refusal;
    next_frame = refused_length = 0;
    return 0;
}

static int stop(void **state) {
    (void)state;
    graph_free(test_graph);
    return 0;
}

static void only_needed_and_changed_nodes_run(void **state) {
    (void)state;
    graph_node *still = add(&sum_type), *moving = add(&frame_type), *unneeded = feed(moving, add(&sum_type), 0);
    graph_node *total = feed(still, feed(moving, add(&sum_type), 0), 1);
    set(still, 0, 100);
    graph_watch(total, WATCHER_OUTPUT, true);
    for (int frame = 0; frame < 3; frame++)
        assert_true(step(total) == 100 + frame);
    assert_int_equal(*runs_of(still), 1);
    assert_int_equal(*runs_of(total), 3);
    assert_int_equal(*runs_of(unneeded), 0);
}

static void a_change_dies_out_where_the_result_is_the_same(void **state) {
    (void)state;
    graph_node *head = add(&sum_type), *tail = feed(head, add(&sum_type), 0);
    graph_watch(tail, WATCHER_OUTPUT, true);
    step(tail);
    set(head, 0, 1);
    set(head, 1, -1);
    step(tail);
    assert_int_equal(*runs_of(head), 2);
    assert_int_equal(*runs_of(tail), 1);
    assert_false(graph_is_busy(test_graph));
}

static void a_switch_runs_only_the_branch_that_it_picks(void **state) {
    (void)state;
    graph_node *left = feed(add(&frame_type), add(&sum_type), 0),
               *right = feed(add(&frame_type), add(&sum_type), 0);
    set(right, 1, 100);
    graph_node *chooser = feed(left, feed(right, add(&switch_type), 2), 1);
    graph_watch(chooser, WATCHER_OUTPUT, true);
    assert_true(step(chooser) == 0);
    assert_true(step(chooser) == 1);
    assert_int_equal(*runs_of(right), 0);
    set(chooser, 0, 1);
    assert_true(step(chooser) == 102);
    assert_true(step(chooser) == 103);
    assert_int_equal(*runs_of(left), 2);
}

static void a_branch_sleeps_under_a_view_until_the_user_wakes_it(void **state) {
    (void)state;
    graph_node *branch = add(&frame_type), *box = feed(branch, add(&sum_type), 0);
    graph_node *chooser = feed(branch, add(&switch_type), 2), *spare = add(&frame_type);
    graph_watch(chooser, WATCHER_OUTPUT, true);
    graph_watch(branch, WATCHER_VIEW, true);
    graph_watch(box, WATCHER_VIEW, true);
    graph_watch(spare, WATCHER_VIEW, true);
    for (int frame = 0; frame < 3; frame++) {
        step(chooser);
        graph_peek(branch->outputs);
    }
    assert_true(branch->asleep && box->asleep && !chooser->asleep && !spare->asleep);
    assert_int_equal(*runs_of(branch), 0);
    assert_int_equal(*runs_of(spare), 3);

    graph_watch(box, WATCHER_USER, true);
    assert_true(step(box) == 3);
    assert_true(!branch->asleep && !box->asleep);
}

static void a_delayed_link_carries_the_frame_before(void **state) {
    (void)state;
    graph_node *first_delay = add(&delay_type), *counter = feed(first_delay, add(&sum_type), 0);
    set(counter, 1, 1);
    graph_node *second_delay = feed(feed(counter, first_delay, 0), add(&delay_type), 0);
    graph_watch(second_delay, WATCHER_OUTPUT, true);
    const double expected[] = {0, 0, 1, 2, 3};
    for (size_t frame = 0; frame < COUNT_OF(expected); frame++)
        assert_true(step(second_delay) == expected[frame]);
    assert_int_equal(refused_length, 0);
}

static void a_link_that_may_loop_is_delayed_only_in_a_cycle(void **state) {
    (void)state;
    graph_node *counter = add(&sum_type), *looping = feed(counter, add(&loop_type), 0);
    set(counter, 1, 1);
    graph_watch(looping, WATCHER_OUTPUT, true);
    assert_true(step(looping) == 1);
    feed(looping, counter, 0);
    double before = step(looping);
    assert_true(step(looping) == before + 1);
    assert_true(step(looping) == before + 2);
    assert_int_equal(refused_length, 0);
}

static void a_cycle_is_cut(void **state) {
    (void)state;
    graph_node *a = add(&sum_type), *b = feed(a, add(&sum_type), 0), *c = feed(b, add(&sum_type), 0);
    feed(c, a, 0);
    graph_schedule(test_graph);
    assert_int_equal(refused_length, 3);
    assert_int_equal(!a->inputs[0].source + !b->inputs[0].source + !c->inputs[0].source, 1);
}

static void a_long_chain_needs_no_stack(void **state) {
    (void)state;
    enum { LENGTH = 200000 };
    graph_node *last = add(&frame_type);
    for (int i = 0; i < LENGTH; i++)
        set(last = feed(last, add(&sum_type), 0), 1, 1);
    assert_true(step(last) == LENGTH);
    graph_watch(last, WATCHER_OUTPUT, true);
    assert_true(step(last) == LENGTH + 1);
}

static double input_by_rule(const graph_input *input);

static double value_by_rule(const graph_node *node) {
    if (node->type == &frame_type)
        return (double)(next_frame - 1);
    if (node->type == &switch_type)
        return input_by_rule(&node->inputs[input_by_rule(&node->inputs[0]) == 0 ? 1 : 2]);
    return input_by_rule(&node->inputs[0]) +
           (node->type == &kernel_type ? -1 : 1) * input_by_rule(&node->inputs[1]);
}

static double input_by_rule(const graph_input *input) {
    return input->source ? value_by_rule(input->source->node) : WEFT_AT(double, input->value.view, 0);
}

static void edit_at_random(graph_node **nodes, size_t count) {
    static const weft_node_type *const types[] = {&sum_type,    &kernel_type, &kernel_type, &kernel_type,
                                                  &switch_type, &switch_type, &frame_type};
    size_t index = random_below(count), choice = random_below(10);
    if (!nodes[index] || choice == 0) {
        if (nodes[index])
            graph_remove(nodes[index]);
        nodes[index] = add(types[random_below(COUNT_OF(types))]);
    }
    graph_node *node = nodes[index], *source = index ? nodes[random_below(index)] : NULL;
    size_t pin = random_below(MAX(node->public.input_count, 1));
    if (choice == 1)
        graph_watch(node, WATCHER_OUTPUT, !node->watchers);
    else if (choice < 6 && pin < node->public.input_count)
        graph_link(&node->inputs[pin], source && choice > 2 ? source->outputs : NULL);
    else if (pin < node->public.input_count)
        set(node, pin, (double)random_below(3));
}

static bool taps_show(const graph_node *node) {
    for (size_t i = 0; !node->in_show && i < node->public.input_count; i++) {
        const graph_output *source = node->inputs[i].source;
        if (source && (source->node->in_show || taps_show(source->node)))
            return true;
    }
    return false;
}

static void any_edits_give_what_the_plain_rule_gives(void **state) {
    (void)state;
    enum { COUNT = 14 };
    graph_node *nodes[COUNT] = {0};
    seed_random(1);
    for (int round = 0; round < 60000; round++) {
        for (size_t edits = random_below(3) ? 0 : random_below(4); edits > 0; edits--)
            edit_at_random(nodes, COUNT);
        size_t before[COUNT];
        for (size_t i = 0; i < COUNT; i++)
            before[i] = nodes[i] ? *runs_of(nodes[i]) : 0;
        graph_run(test_graph, (weft_clock){.frame = next_frame++});
        for (size_t i = 0; i < COUNT; i++) {
            if (nodes[i] && nodes[i]->watchers)
                assert_true(WEFT_AT(double, nodes[i]->outputs->spread.view, 0) == value_by_rule(nodes[i]));
            if (nodes[i] && random_below(8) == 0 && !taps_show(nodes[i]))
                assert_true(WEFT_AT(double, graph_pull(nodes[i]->outputs), 0) == value_by_rule(nodes[i]));
        }
        for (size_t i = 0; i < COUNT; i++)
            assert_true(!nodes[i] || *runs_of(nodes[i]) - before[i] <= 1);
    }
}

// What the schedule should have found for a node, worked out from scratch.
typedef struct demand {
    bool in_show, reachable, eager;
} demand;

static void demand_by_rule(const graph_node *node, demand wanted, demand *found) {
    demand *known = &found[node->rank];
    if ((known->in_show && !wanted.in_show) || (known->reachable && (known->eager || !wanted.eager)))
        return;
    *known = wanted;
    for (const graph_input *input = node->inputs; input < node->inputs + node->public.input_count; input++) {
        bool eager = input->delayed || (wanted.eager && !(input->pin->flags & WEFT_LAZY));
        if (input->source)
            demand_by_rule(input->source->node, (demand){wanted.in_show, true, eager}, found);
    }
}

static bool sleeps_by_rule(const graph_node *node) {
    size_t awake = 0, sources = 0;
    EACH (link, node->outputs->links)
        awake += node->in_show && (*link)->is_active && (*link)->node->in_show && !(*link)->node->asleep;
    for (size_t i = 0; !node->in_show && i < node->public.input_count; i++) {
        bool counts = node->inputs[i].source && !node->inputs[i].delayed;
        sources += counts;
        awake += counts && !node->inputs[i].source->node->asleep;
    }
    return awake == 0 && (node->in_show ? !node->eager : sources > 0);
}

static void check_schedule(graph_node **nodes, size_t count) {
    demand *found = memory_zeroed(arrlenu(test_graph->nodes), sizeof *found);
    for (size_t i = 0; i < count; i++)
        if (nodes[i]->watchers & WATCHER_OUTPUT)
            demand_by_rule(nodes[i], (demand){true, true, true}, found);
    for (size_t i = 0; i < count; i++)
        if (nodes[i]->watchers)
            demand_by_rule(nodes[i], (demand){false, true, true}, found);
    size_t delayed_count = 0;
    for (size_t i = 0; i < count; i++) {
        const graph_node *node = nodes[i];
        assert_ptr_equal(test_graph->nodes[node->rank], node);
        assert_memory_equal(&found[node->rank], &((demand){node->in_show, node->reachable, node->eager}),
                            sizeof(demand));
        assert_int_equal(node->asleep, sleeps_by_rule(node));
        assert_false(node->eager && (node->stale || node->maybe_stale));
        for (const graph_input *input = node->inputs; input < node->inputs + node->public.input_count;
             input++) {
            assert_true(!input->source || input->delayed || input->source->node->rank < node->rank);
            delayed_count += input->delayed;
        }
    }
    assert_int_equal(delayed_count, arrlenu(test_graph->delayed));
    free(found);
}

// Here links go in any direction, so cycles come and go.
static void any_edits_leave_the_schedule_as_if_it_were_new(void **state) {
    (void)state;
    static const weft_node_type *const types[] = {&sum_type,   &kernel_type, &switch_type, &switch_type,
                                                  &frame_type, &delay_type,  &loop_type};
    enum { COUNT = 16 };
    graph_node *nodes[COUNT];
    seed_random(2);
    for (size_t i = 0; i < COUNT; i++)
        nodes[i] = add(&sum_type);
    for (int round = 0; round < 40000; round++) {
        for (size_t edits = random_below(4); edits > 0; edits--) {
            size_t index = random_below(COUNT), choice = random_below(16);
            graph_node *node = nodes[index];
            size_t pin = random_below(MAX(node->public.input_count, 1));
            if (choice == 0) {
                graph_remove(node);
                nodes[index] = add(types[random_below(COUNT_OF(types))]);
            } else if (choice < 3) {
                graph_watch(node, choice == 1 ? WATCHER_OUTPUT : WATCHER_VIEW, random_below(4) == 0);
            } else if (pin < node->public.input_count) {
                graph_link(&node->inputs[pin], choice < 6 ? NULL : nodes[random_below(COUNT)]->outputs);
            }
        }
        graph_run(test_graph, (weft_clock){.frame = next_frame++});
        check_schedule(nodes, COUNT);
    }
}

enum { NETWORK_SIZE = 12, NETWORK_FRAMES = 10 };

// Plays a random network with switches, memories and loops, and notes how often each node of the show has run
// and what the output gave. With `looks`, random nodes are watched and peeked at as the editor would.
static void play_network(uint64_t seed, bool looks, double *record) {
    static const weft_node_type *const types[] = {&sum_type,   &kernel_type, &switch_type, &switch_type,
                                                  &frame_type, &memory_type, &delay_type};
    start(NULL);
    seed_random(seed);
    graph_node *nodes[NETWORK_SIZE];
    for (size_t i = 0; i < NETWORK_SIZE; i++)
        nodes[i] = add(types[random_below(COUNT_OF(types))]);
    for (size_t i = 1; i < NETWORK_SIZE; i++)
        for (size_t pin = 0; pin < nodes[i]->public.input_count; pin++)
            feed(nodes[random_below(nodes[i]->type == &delay_type ? NETWORK_SIZE : i)], nodes[i], pin);
    graph_node *output = nodes[NETWORK_SIZE / 2 + random_below(NETWORK_SIZE / 2)];
    graph_watch(output, WATCHER_OUTPUT, true);
    for (int frame = 0; frame < NETWORK_FRAMES; frame++) {
        if (looks)
            graph_watch(nodes[random_below(NETWORK_SIZE)], WATCHER_VIEW, random_below(2));
        *record++ = step(output);
        for (int peeks = 0; looks && peeks < 3; peeks++)
            graph_peek(nodes[random_below(NETWORK_SIZE)]->outputs);
    }
    for (size_t i = 0; i < NETWORK_SIZE; i++)
        *record++ = nodes[i]->in_show ? (double)*runs_of(nodes[i]) : 0;
    stop(NULL);
}

static void looking_changes_nothing(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 5000; seed++) {
        double unseen[NETWORK_FRAMES + NETWORK_SIZE], seen[NETWORK_FRAMES + NETWORK_SIZE];
        play_network(seed, false, unseen);
        play_network(seed, true, seen);
        assert_memory_equal(seen, unseen, sizeof seen);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(only_needed_and_changed_nodes_run),
        TEST(a_change_dies_out_where_the_result_is_the_same),
        TEST(a_switch_runs_only_the_branch_that_it_picks),
        TEST(a_branch_sleeps_under_a_view_until_the_user_wakes_it),
        TEST(a_delayed_link_carries_the_frame_before),
        TEST(a_link_that_may_loop_is_delayed_only_in_a_cycle),
        TEST(a_cycle_is_cut),
        TEST(a_long_chain_needs_no_stack),
        TEST(any_edits_give_what_the_plain_rule_gives),
        TEST(any_edits_leave_the_schedule_as_if_it_were_new),
        cmocka_unit_test(looking_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
