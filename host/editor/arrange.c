// Commands on the selection.
#include "base/array.h"
#include "editor/commands.h"
#include "editor/pins.h"
#include "patch/edit.h"

enum { DUPLICATE_OFFSET = 30, FRAME_MARGIN = 24, ALIGNED_GAP = 12 };

instance *chosen_node(editor *editor) {
    board *board = &editor->board;
    card *last =
        shlenu(board->selection) ? board_find(board, board->selection[shlenu(board->selection) - 1].key) : NULL;
    return last ? last->instance : NULL;
}

static void place(editor *editor, const card *card, point at) {
    patch_set(editor_patch(editor), (patch_place){PATCH_KEY, card->instance->name, "at"}, json_of_point(at));
}

patch *selection_as_patch(editor *editor) {
    const char **names = board_selected_names(&editor->board);
    char *text = edit_copy(editor_patch(editor), names, arrlenu(names));
    problem *problems = NULL;
    patch *copied = patch_parse(text, strlen(text), "selection", &problems);
    EACH (name, names) {
        rect box = board_find(&editor->board, *name)->box;
        patch_set(copied, (patch_place){PATCH_KEY, *name, "at"}, json_of_point((point){box.x, box.y}));
    }
    problems_free(&problems);
    free(text);
    arrfree(names);
    return copied;
}

void copy_selection(editor *editor) {
    patch *copied = selection_as_patch(editor);
    char *text = patch_print(copied);
    glfwSetClipboardString(NULL, text);
    free(text);
    patch_free(copied);
}

void cut_selection(editor *editor) {
    copy_selection(editor);
    delete_selection(editor);
}

// Frees the patch.
static void add_nodes_of(editor *editor, patch *copied, point offset) {
    char **ids = edit_paste(editor_patch(editor), copied, roundf(offset.x), roundf(offset.y));
    editor_sync(editor);
    board_select_none(&editor->board);
    EACH (id, ids) {
        board_select(&editor->board, *id, true);
        free(*id);
    }
    arrfree(ids);
    patch_free(copied);
}

static point top_left_of(const patch *copied) {
    point corner = {INFINITY, INFINITY};
    for (size_t i = 0; i < patch_node_count(copied); i++) {
        const cJSON *at = patch_member(patch_node_at(copied, i).json, "at");
        // fminf ignores the NaN of a missing number.
        corner.x = fminf(corner.x, (float)cJSON_GetNumberValue(cJSON_GetArrayItem(at, 0)));
        corner.y = fminf(corner.y, (float)cJSON_GetNumberValue(cJSON_GetArrayItem(at, 1)));
    }
    return isfinite(corner.x) && isfinite(corner.y) ? corner : (point){0, 0};
}

void paste_clipboard(editor *editor) {
    const char *text = glfwGetClipboardString(NULL);
    problem *problems = NULL;
    patch *copied = text ? patch_parse(text, strlen(text), "clipboard", &problems) : NULL;
    if (copied) {
        point corner = top_left_of(copied), at = position_for_new(editor);
        add_nodes_of(editor, copied, (point){at.x - corner.x, at.y - corner.y});
    } else {
        editor_notify(editor, true, "The clipboard holds no patch. %s", problems ? problems->message : "");
    }
    problems_free(&problems);
}

void duplicate_selection(editor *editor) {
    add_nodes_of(editor, selection_as_patch(editor), (point){DUPLICATE_OFFSET, DUPLICATE_OFFSET});
}

void delete_selection(editor *editor) {
    pin_ref *link = &editor->selected_link;
    if (link->node)
        patch_set(editor_patch(editor), (patch_place){PATCH_LINK, link->node, link->pin}, NULL);
    pin_ref_set(link, NULL, NULL, INPUTS);
    const char **names = board_selected_names(&editor->board);
    const char **downstream = board_downstream(&editor->board, names, arrlenu(names));
    edit_remove_nodes(editor_patch(editor), names, arrlenu(names), downstream);
    arrfree(downstream);
    arrfree(names);
}

void select_all(editor *editor) {
    EACH (card, editor->board.cards)
        board_select(&editor->board, card->instance->name, true);
}

static int leftmost_first(const void *a, const void *b) {
    return (*(card *const *)a)->box.x < (*(card *const *)b)->box.x ? -1 : 1;
}

static int highest_first(const void *a, const void *b) {
    return (*(card *const *)a)->box.y < (*(card *const *)b)->box.y ? -1 : 1;
}

// Into a row or a column, whichever they are nearer to, and clear of each other.
void align_selection(editor *editor) {
    card **cards = board_selected_cards(&editor->board);
    if (!cards)
        return;
    rect corners = {cards[0]->box.x, cards[0]->box.y, 0, 0};
    EACH (card, cards)
        corners = rect_union(corners, (rect){(*card)->box.x, (*card)->box.y, 0, 0});
    bool is_row = corners.width > corners.height;
    qsort(cards, arrlenu(cards), sizeof *cards, is_row ? leftmost_first : highest_first);
    float free_from = -INFINITY;
    EACH (card, cards) {
        rect box = (*card)->box;
        point at =
            is_row ? (point){fmaxf(box.x, free_from), corners.y} : (point){corners.x, fmaxf(box.y, free_from)};
        free_from = (is_row ? at.x + box.width : at.y + box.height) + ALIGNED_GAP;
        place(editor, *card, at);
    }
    arrfree(cards);
}

void nudge_selection(editor *editor, point by) {
    card **cards = board_selected_cards(&editor->board);
    editor->step = "Move";
    EACH (card, cards)
        place(editor, *card, (point){(*card)->box.x + by.x, (*card)->box.y + by.y});
    arrfree(cards);
}

bool rename_and_select(editor *editor, const char *name, const char *new_name) {
    const char **downstream = board_downstream(&editor->board, &name, 1);
    bool is_renamed = edit_rename(editor_patch(editor), name, new_name, downstream);
    arrfree(downstream);
    if (is_renamed)
        board_select(&editor->board, new_name, true);
    return is_renamed;
}

void rename_node(editor *editor, const char *id) {
    const instance *chosen = chosen_node(editor);
    if (!chosen || text_equal(chosen->name, id))
        return;
    editor->step = "Rename";
    if (!rename_and_select(editor, chosen->name, id))
        editor_notify(editor, true, "An id must be free, not empty, and have no dot.");
}

void ask_new_id(editor *editor) {
    instance *chosen = chosen_node(editor);
    const card *card = board_find(&editor->board, chosen->name);
    rect box = box_on_screen(editor, card->box);
    // A named box shows its Name in place of its id.
    if (card->look == LOOK_BOX && *first_string(chosen, BOX_NAME))
        edit_value(editor, chosen, BOX_NAME, 0, box);
    else
        ask_text(editor, box, FONT_BODY, chosen->name, 0, rename_node);
}

void add_pin(editor *editor) {
    write_repeats(chosen_node(editor), chosen_node(editor)->repeats + 1);
}

void remove_pin(editor *editor) {
    write_repeats(chosen_node(editor), MAX(chosen_node(editor)->repeats - 1, 1));
}

void add_browsed(editor *editor) {
    browse_nodes(editor, position_for_new(editor), (pin_ref){0}, NULL);
}

static card *add_with_flag(editor *editor, unsigned flag, const char *pin_type, point at) {
    const char *type = find_type_with(editor, flag, pin_type);
    return type ? board_find(&editor->board, add_node(editor, type, at)) : NULL;
}

void add_box(editor *editor) {
    add_with_flag(editor, WEFT_BOX, WEFT_VALUE, position_for_new(editor));
}

// Its text is asked for at once.
static void add_note(editor *editor, unsigned flag, rect area, const char *text) {
    card *added = add_with_flag(editor, flag, NULL, (point){area.x, area.y});
    if (!added)
        return;
    write_pin(added->instance, 0, cJSON_CreateString(text));
    if (area.width > 0)
        patch_set(editor_patch(editor), (patch_place){PATCH_KEY, added->instance->name, "size"},
                  json_of_point((point){area.width, area.height}));
    editor_sync(editor);
    edit_value(editor, chosen_node(editor), 0, 0, box_on_screen(editor, (rect){area.x, area.y, 0, 0}));
}

void add_comment(editor *editor) {
    point at = position_for_new(editor);
    add_note(editor, WEFT_COMMENT, (rect){at.x, at.y, 0, 0}, "Comment");
}

void add_frame(editor *editor) {
    rect around = board_bounds(&editor->board, true);
    point at = position_for_new(editor);
    rect area = rect_inset(around, -FRAME_MARGIN, -FRAME_MARGIN);
    cut_top(&area, -FRAME_TITLE / 2.0F);
    add_note(editor, WEFT_FRAME, around.width > 0 ? area : (rect){at.x, at.y, 0, 0}, "Frame");
}
