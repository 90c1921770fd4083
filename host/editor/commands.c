#include "editor/commands.h"

#include "base/array.h"
#include "base/text.h"
#include "editor/files.h"

#include <stdio.h>

enum { MENU_WIDTH = 270, LIST_WIDTH = 480 };

enum needs {
    UNLOCKED = 1 << 0,
    SELECTION = 1 << 1,
    SELECTION_OR_LINK = 1 << 2,
    REPEATS = 1 << 3,
    PICTURE = 1 << 4,
    SUBPATCH = 1 << 5,
    SOURCE = 1 << 6,
    UNDO = 1 << 7,
    REDO = 1 << 8,
    // Not needs, but where the command shows.
    ON_NODE = 1 << 9,
    ON_CANVAS = 1 << 10,
    STARTS_GROUP = 1 << 11,
};

typedef struct command {
    const char *menu, *name;
    const char *keys; // separated by spaces; menus show the first
    void (*run)(editor *editor);
    unsigned needs;
} command;

static void undo(editor *editor) {
    history_undo(editor->shown->history);
    editor->problems_outdated = true;
}

static void redo(editor *editor) {
    history_redo(editor->shown->history);
    editor->problems_outdated = true;
}

static void toggle_inspector(editor *editor) {
    editor->shows_inspector ^= true;
}

static void toggle_times(editor *editor) {
    editor->shows_times ^= true;
    engine_time_nodes(editor->engine, editor->shows_times);
}

static void toggle_lock(editor *editor) {
    editor->is_locked ^= true;
    editor_notify(editor, false,
                  editor->is_locked ? "Locked: only values can be changed. Ctrl+E unlocks." : "Unlocked.");
}

static void select_none(editor *editor) {
    board_select_none(&editor->board);
    pin_ref_set(&editor->selected_link, NULL, NULL, INPUTS);
}

static void list_commands(editor *editor);

const char *const menu_names[] = {"File", "Edit", "Node", "View", "Help", NULL};

static const command commands[] = {
    {"File", "New", "Ctrl+N Ctrl+P", new_patch},
    {"File", "Open\u2026", "Ctrl+O", open_patch},
    {"File", "Open Recent\u2026", "Ctrl+Shift+O", open_recent},
    {"File", "Save", "Ctrl+S", save_shown, STARTS_GROUP},
    {"File", "Save As\u2026", "Ctrl+Shift+S", save_shown_as},
    {"File", "Save All", "Alt+S", save_all},
    {"File", "Restart", "Ctrl+R F5", restart_patch, ON_CANVAS | STARTS_GROUP},
    {"File", "New Effect\u2026", "", new_effect, UNLOCKED | STARTS_GROUP},
    {"File", "New Plugin\u2026", "", new_plugin},
    {"File", "Quit", "Ctrl+Q Ctrl+W", quit_editor, STARTS_GROUP},

    {"Edit", "Undo", "Ctrl+Z", undo, UNDO},
    {"Edit", "Redo", "Ctrl+Shift+Z Ctrl+Y", redo, REDO},
    {"Edit", "Cut", "Ctrl+X", cut_selection, UNLOCKED | SELECTION | ON_NODE | STARTS_GROUP},
    {"Edit", "Copy", "Ctrl+C", copy_selection, SELECTION | ON_NODE},
    {"Edit", "Paste", "Ctrl+V", paste_clipboard, UNLOCKED | ON_CANVAS},
    {"Edit", "Duplicate", "Ctrl+D", duplicate_selection, UNLOCKED | SELECTION | ON_NODE},
    {"Edit", "Delete", "Delete Backspace", delete_selection, UNLOCKED | SELECTION_OR_LINK | ON_NODE},
    {"Edit", "Select All", "Ctrl+A", select_all, ON_CANVAS | STARTS_GROUP},
    {"Edit", "Select None", "Escape", select_none, SELECTION_OR_LINK},
    {"Edit", "Align", "Ctrl+L", align_selection, UNLOCKED | SELECTION | ON_NODE},
    {"Edit", "Lock or Unlock", "Ctrl+E", toggle_lock, STARTS_GROUP},

    {"Node", "Add Node\u2026", "Tab", add_browsed, UNLOCKED | ON_CANVAS},
    {"Node", "Add IOBox", "B", add_box, UNLOCKED | ON_CANVAS},
    {"Node", "Add Comment", "C", add_comment, UNLOCKED | ON_CANVAS},
    {"Node", "Add Frame", "Shift+F", add_frame, UNLOCKED | ON_CANVAS | ON_NODE},
    {"Node", "Rename", "F2", ask_new_id, UNLOCKED | SELECTION | ON_NODE | STARTS_GROUP},
    {"Node", "Add Pin", "+ = Shift+=", add_pin, UNLOCKED | REPEATS | ON_NODE},
    {"Node", "Remove Pin", "-", remove_pin, UNLOCKED | REPEATS | ON_NODE},
    {"Node", "Group into Subpatch\u2026", "Ctrl+G", group_selection, UNLOCKED | SELECTION | ON_NODE},
    {"Node", "Open Subpatch or Source", "Enter", open_node, SOURCE | ON_NODE},
    {"Node", "Wake or Let Sleep", "W", toggle_wake, SELECTION | ON_NODE},
    {"Node", "Show in Window", "Alt+1", show_in_window, PICTURE | ON_NODE | STARTS_GROUP},
    {"Node", "Show in Node", "Alt+2", show_in_node, PICTURE | ON_NODE},
    {"Node", "Fullscreen", "Alt+Enter", toggle_fullscreen, PICTURE | ON_NODE},
    {"Node", "Fullscreen on Monitor\u2026", "", choose_monitor, PICTURE},

    {"View", "Fit All", "F Home", fit_all, ON_CANVAS},
    {"View", "Zoom In", "Ctrl++ Ctrl+= Ctrl+Shift+=", zoom_in},
    {"View", "Zoom Out", "Ctrl+-", zoom_out},
    {"View", "Actual Size", "Ctrl+0", zoom_to_actual},
    {"View", "Find Node\u2026", "Ctrl+F", find_node, STARTS_GROUP},
    {"View", "Problems\u2026", "F8", list_all_problems},
    {"View", "Leave Subpatch", "Alt+Up Escape", leave_subpatch, SUBPATCH | ON_CANVAS},
    {"View", "Main Patch", "Alt+R", go_to_root, SUBPATCH},
    {"View", "Inspector", "Ctrl+I", toggle_inspector, STARTS_GROUP},
    {"View", "Node Times", "Ctrl+T", toggle_times},

    {"Help", "Help on Node", "F1", open_help, SELECTION | ON_NODE},
    {"Help", "Commands\u2026", "Ctrl+K Ctrl+Shift+P", list_commands},
    {"Help", "Examples\u2026", "", open_example},
};

#define EACH_COMMAND(item) \
    for (const command *(item) = commands; (item) < commands + COUNT_OF(commands); (item)++)

static const char *deferred;

static bool can_run(editor *editor, const command *command) {
    const instance *chosen = chosen_node(editor);
    bool is_typed = chosen && instance_is_typed(chosen);
    unsigned met = (editor->is_locked ? 0 : UNLOCKED) | (chosen ? SELECTION | SELECTION_OR_LINK : 0) |
                   (editor->selected_link.node ? SELECTION_OR_LINK : 0) |
                   (is_typed && type_repeats(chosen->type) ? REPEATS : 0) |
                   (command->needs & PICTURE && chosen_picture(editor) ? PICTURE : 0) |
                   (editor->scope ? SUBPATCH : 0) |
                   (chosen && (chosen->inner || source_of(chosen)) ? SOURCE : 0) |
                   (history_undo_label(editor->shown->history) ? UNDO : 0) |
                   (history_redo_label(editor->shown->history) ? REDO : 0);
    return !(command->needs & ~met & (ON_NODE - 1));
}

static void perform(editor *editor, const command *command) {
    history_end_step(editor->shown->history, editor->step ? editor->step : "Edit");
    editor->step = command->name;
    command->run(editor);
    editor_sync(editor);
}

bool run_command(editor *editor, const char *name) {
    EACH_COMMAND(command) {
        if (text_equal(command->name, name) && can_run(editor, command)) {
            perform(editor, command);
            return true;
        }
    }
    return false;
}

void defer_command(const char *name) {
    deferred = name;
}

// ---- Keys --------------------------------------------------------------------------------------------------

static void name_keys(event event, char *text, size_t size) {
    static const struct {
        int key;
        const char *name;
    } named[] = {{GLFW_KEY_ESCAPE, "Escape"}, {GLFW_KEY_ENTER, "Enter"},
                 {GLFW_KEY_TAB, "Tab"},       {GLFW_KEY_BACKSPACE, "Backspace"},
                 {GLFW_KEY_DELETE, "Delete"}, {GLFW_KEY_HOME, "Home"},
                 {GLFW_KEY_UP, "Up"},         {GLFW_KEY_KP_ADD, "+"},
                 {GLFW_KEY_KP_SUBTRACT, "-"}};
    char key[16] = {event.key > ' ' && event.key < 127 ? (char)event.key : '?'};
    if (event.key >= GLFW_KEY_F1 && event.key <= GLFW_KEY_F12)
        snprintf(key, sizeof key, "F%d", event.key - GLFW_KEY_F1 + 1);
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (named[i].key == event.key)
            snprintf(key, sizeof key, "%s", named[i].name);
    snprintf(text, size, "%s%s%s%s", event.modifiers & GLFW_MOD_CONTROL ? "Ctrl+" : "",
             event.modifiers & GLFW_MOD_ALT ? "Alt+" : "", event.modifiers & GLFW_MOD_SHIFT ? "Shift+" : "",
             key);
}

static bool has_keys(const command *command, const char *pressed) {
    for (const char *rest = command->keys; *rest; rest += strspn(rest, " ")) {
        size_t length = strcspn(rest, " ");
        if (length == strlen(pressed) && strncmp(rest, pressed, length) == 0)
            return true;
        rest += length;
    }
    return false;
}

void run_shortcuts(editor *editor) {
    const char *name = deferred;
    deferred = NULL;
    if (name)
        run_command(editor, name);
    if (!ui_take(EVENT_KEY))
        return;
    char pressed[48];
    name_keys(ui.event, pressed, sizeof pressed);
    EACH_COMMAND(command) {
        if (has_keys(command, pressed) && can_run(editor, command)) {
            editor->key_was_command = ui.event.key < GLFW_KEY_ESCAPE && !(ui.modifiers & ~GLFW_MOD_SHIFT);
            perform(editor, command);
            return;
        }
    }
    int key = ui.event.key;
    float step = ui.modifiers & GLFW_MOD_SHIFT ? 10 : 1;
    if (key >= GLFW_KEY_RIGHT && key <= GLFW_KEY_UP && !editor->is_locked)
        nudge_selection(editor, (point){step * (float)((key == GLFW_KEY_RIGHT) - (key == GLFW_KEY_LEFT)),
                                        step * (float)((key == GLFW_KEY_DOWN) - (key == GLFW_KEY_UP))});
}

// ---- Menus -------------------------------------------------------------------------------------------------

static void pick_command(void *editor, const char *name, const char *typed) {
    (void)typed;
    run_command(editor, name);
}

static void offer(editor *editor, const command *command, const char *detail) {
    char *keys = text_format("%.*s", (int)strcspn(command->keys, " "), command->keys);
    if (command->needs & (UNDO | REDO))
        detail = (command->needs & UNDO ? history_undo_label : history_redo_label)(editor->shown->history);
    chooser_add(
        (choice){command->name, detail, keys, .value = command->name, .disabled = !can_run(editor, command)});
    free(keys);
}

static void list_commands(editor *editor) {
    chooser_open((chooser){"Search commands", .at = {rect_middle(editor->window).x - LIST_WIDTH / 2.0F, 70},
                           .width = LIST_WIDTH, .pick = pick_command, .context = editor},
                 "");
    EACH_COMMAND(command) {
        offer(editor, command, command->menu);
    }
}

void open_menu(editor *editor, const char *menu, point at) {
    chooser_open((chooser){.at = at, .width = MENU_WIDTH, .pick = pick_command, .context = editor}, NULL);
    EACH_COMMAND(command) {
        if (text_equal(command->menu, menu) && (command->needs & STARTS_GROUP))
            chooser_add((choice){0});
        if (text_equal(command->menu, menu))
            offer(editor, command, NULL);
    }
}

void open_context_menu(editor *editor, hit hit) {
    if (hit.card && !hit.card->selected)
        select_none(editor);
    if (hit.card)
        board_select(&editor->board, hit.card->instance->name, true);
    if (hit.card && hit.card->instance->inner) { // as in vvvv
        editor_enter(editor, hit.card->instance->id);
        return;
    }
    // Clear of the pointer, so that a second right click still reaches the canvas.
    chooser_open((chooser){.at = {ui.pointer.x + 6, ui.pointer.y + 2},
                           .width = MENU_WIDTH,
                           .pick = pick_command,
                           .context = editor},
                 NULL);
    const char *menu = NULL;
    // What concerns the nodes comes first.
    for (int round = 0; round < 2; round++) {
        EACH_COMMAND(command) {
            bool belongs = (command->needs & (hit.card ? ON_NODE : ON_CANVAS)) &&
                           text_equal(command->menu, "Node") == (round == 0);
            if (!belongs || !can_run(editor, command) ||
                (command->needs & PICTURE && !(hit.card && instance_picture(hit.card->instance))))
                continue;
            if (menu && !text_equal(menu, command->menu))
                chooser_add((choice){0});
            menu = command->menu;
            offer(editor, command, NULL);
        }
    }
}
