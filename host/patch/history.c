// A step stores the values that its places had before it. Restoring them is recorded like any other edit, which
// gives the inverse step, so undo and redo share one function.
#include "patch/history.h"

#include "base/array.h"
#include "patch/json.h"

static const char UNLABELLED[] = "Edit";

typedef struct change {
    patch_part part;
    char *id, *key;
    cJSON *value;
} change;

typedef struct step {
    change *changes;
    char *label;
    size_t state; // the history's state after this step is applied
} step;

struct history {
    patch *patch;
    step *undo, *redo;
    change *open;
    struct {
        char *key;
        bool value;
    } * recorded; // the places in `open`
    // Each step that is ended leads to a state with a new number.
    size_t state, saved_state, last_state;
};

static patch_place place_of(const change *change) {
    return (patch_place){change->part, change->id, change->key};
}

// Records only the first old value of each place. That is enough even if the step also replaces a whole node:
// changes are reverted newest first, so the node's first value overrides whatever came after it.
static void record(void *context, patch_place place, const cJSON *before, const cJSON *after) {
    (void)after;
    history *history = context;
    if (!history->recorded)
        sh_new_arena(history->recorded);
    char *name = text_format("%d%s.%s", place.part, place.id ? place.id : "", place.key ? place.key : "");
    if (shgeti(history->recorded, name) < 0) {
        shput(history->recorded, name, true);
        change first = {place.part, text_copy(place.id), text_copy(place.key), cJSON_Duplicate(before, true)};
        arrput(history->open, first);
    }
    free(name);
}

static change *take_open(history *history) {
    change *changes = history->open;
    history->open = NULL;
    shfree(history->recorded);
    return changes;
}

static void free_changes(change *changes) {
    EACH (change, changes) {
        free(change->id);
        free(change->key);
        cJSON_Delete(change->value);
    }
    arrfree(changes);
}

static void free_steps(step **steps) {
    EACH (step, *steps) {
        free_changes(step->changes);
        free(step->label);
    }
    arrfree(*steps);
}

// Restores the old values, frees `changes`, and returns the changes that would undo this.
static change *revert(history *history, change *changes) {
    for (size_t i = arrlenu(changes); i-- > 0;) {
        patch_set(history->patch, place_of(&changes[i]), changes[i].value);
        changes[i].value = NULL;
    }
    free_changes(changes);
    return take_open(history);
}

static bool open_step_has_effect(const history *history) {
    for (size_t i = 0; i < arrlenu(history->open); i++)
        if (!json_equal(history->open[i].value, patch_get(history->patch, place_of(&history->open[i]))))
            return true;
    return false;
}

history *history_new(patch *patch) {
    history *made = NEW(history);
    made->patch = patch;
    patch_listen(patch, record, made);
    return made;
}

void history_free(history *history) {
    if (!history)
        return;
    patch_unlisten(history->patch, record, history);
    free_changes(take_open(history));
    free_steps(&history->undo);
    free_steps(&history->redo);
    free(history);
}

void history_end_step(history *history, const char *label) {
    if (!open_step_has_effect(history)) {
        free_changes(take_open(history));
        return;
    }
    step ended = {take_open(history), text_copy(label), history->state};
    arrput(history->undo, ended);
    history->state = ++history->last_state;
    free_steps(&history->redo);
}

void history_cancel_step(history *history) {
    free_changes(revert(history, take_open(history)));
}

static bool apply_step(history *history, step **from, step **to) {
    history_end_step(history, UNLABELLED);
    if (arrlenu(*from) == 0)
        return false;
    step taken = arrpop(*from);
    step inverse = {revert(history, taken.changes), taken.label, history->state};
    arrput(*to, inverse);
    history->state = taken.state;
    return true;
}

bool history_undo(history *history) {
    return apply_step(history, &history->undo, &history->redo);
}

bool history_redo(history *history) {
    return apply_step(history, &history->redo, &history->undo);
}

static const char *last_label(const step *steps) {
    return arrlenu(steps) > 0 ? arrlast(steps).label : NULL;
}

const char *history_undo_label(const history *history) {
    return open_step_has_effect(history) ? UNLABELLED : last_label(history->undo);
}

const char *history_redo_label(const history *history) {
    return open_step_has_effect(history) ? NULL : last_label(history->redo);
}

void history_mark_saved(history *history) {
    history_end_step(history, UNLABELLED);
    history->saved_state = history->state;
}

bool history_is_saved(const history *history) {
    return history->state == history->saved_state && !open_step_has_effect(history);
}
