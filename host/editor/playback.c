// Waking nodes, and starting the patch again.
#include "base/array.h"
#include "editor/commands.h"

// Goes through the instances that run for one: itself, or the boxes that are a subpatch's outputs.
static const instance *runner_at(const instance *instance, size_t index) {
    if (!instance->inner)
        return index == 0 ? instance : NULL;
    const graph_output *output = instance_output(instance, index);
    return output ? output->node->owner : NULL;
}

bool is_asleep(const instance *instance) {
    bool has_sleeper = false;
    const struct instance *runner;
    for (size_t i = 0; (runner = runner_at(instance, i)); i++) {
        if (status_of(runner)->is_asleep)
            has_sleeper = true;
        else if (!instance->inner || arrlenu(runner->node->outputs->links))
            return false;
    }
    return has_sleeper;
}

bool is_woken(const instance *instance) {
    const struct instance *runner = runner_at(instance, 0);
    return runner && status_of(runner)->is_woken;
}

void toggle_wake(editor *editor) {
    bool wakes = !is_woken(chosen_node(editor));
    card **cards = board_selected_cards(&editor->board);
    EACH (card, cards) {
        const instance *runner;
        for (size_t i = 0; (runner = runner_at((*card)->instance, i)); i++)
            engine_wake(editor->engine, runner->id, wakes);
    }
    arrfree(cards);
    editor->has_woken |= wakes;
}

void restart_patch(editor *editor) {
    engine_restart(editor->engine);
    editor->has_woken = false;
}
