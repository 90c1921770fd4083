// What runs in the editor, and since when.
#include "base/array.h"
#include "editor/commands.h"

void choose_what_runs(editor *editor) {
    runtime *runtime = editor->runtime;
    instance **outputs = project_outputs(runtime->project);
    runtime_watch_outputs(runtime, outputs);
    arrfree(outputs);
    // Boxes run even while they are out of sight, or what feeds them would stop whenever the canvas is
    // scrolled.
    for (size_t i = 0; i < shlenu(runtime->project->instances); i++) {
        const instance *instance = runtime->project->instances[i].value;
        if (instance->node && (instance->type->public.flags & WEFT_BOX))
            graph_watch(instance->node, WATCHER_VIEW, instance->parent == editor->board.parent);
    }
}

weft_clock patch_clock(editor *editor) {
    weft_clock clock = editor->clock;
    if (editor->is_starting) {
        editor->start = clock;
        editor->is_starting = editor->has_woken = false;
        clock.delta = 0;
    }
    clock.time -= editor->start.time;
    clock.frame -= editor->start.frame;
    return clock;
}

// Goes through the nodes that stand for an instance: its own, or the boxes that are a subpatch's outputs.
static graph_node *node_at(const instance *instance, size_t index) {
    if (!instance->inner)
        return index == 0 ? instance->node : NULL;
    const graph_output *output = instance_output(instance, index);
    return output ? output->node : NULL;
}

bool is_asleep(const instance *instance) {
    bool has_sleeper = false;
    const graph_node *node;
    for (size_t i = 0; (node = node_at(instance, i)); i++) {
        if (node->in_show && !node->asleep)
            return false;
        has_sleeper |= node->asleep;
    }
    return has_sleeper;
}

bool is_woken(const instance *instance) {
    const graph_node *node = node_at(instance, 0);
    return node && (node->watchers & WATCHER_USER);
}

void toggle_wake(editor *editor) {
    bool wakes = !is_woken(chosen_node(editor));
    card **cards = board_selected_cards(&editor->board);
    EACH (card, cards) {
        graph_node *node;
        for (size_t i = 0; (node = node_at((*card)->instance, i)); i++)
            graph_watch(node, WATCHER_USER, wakes);
    }
    arrfree(cards);
    editor->has_woken |= wakes;
}

void restart_patch(editor *editor) {
    cancel_gesture(editor);
    runtime_restart(editor->runtime);
    editor->is_starting = true;
}
