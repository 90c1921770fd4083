// Adding nodes: the browser, and files that are dropped on the canvas.
#include "base/array.h"
#include "base/path.h"
#include "editor/editor.h"
#include "editor/pins.h"
#include "patch/edit.h"

// With more files than this on the search path, each is read only when it is highlighted.
enum { MAX_READ_FILES = 100, BROWSER_WIDTH = 380 };

static const char comment_value[] = "\ncomment", number_value[] = "\nnumber";

static struct browsing {
    point at;
    pin_ref dangling;
    char *replaced;
} browsing;

static const node_type *type_named(editor *editor, const char *name) {
    return document_find_type(editor->board.document, name, &(document *){NULL});
}

const char *find_type_with(editor *editor, unsigned flag, const char *pin_type) {
    const char **names = catalog_names(editor->catalog), *found = NULL;
    EACH (name, names) {
        const node_type *type = catalog_plugin_type(editor->catalog, *name);
        if (!found && type && (type->public.flags & flag) &&
            (!pin_type || text_equal(type->public.inputs[0].type, pin_type)))
            found = *name;
    }
    arrfree(names);
    return found;
}

const char *add_node(editor *editor, const char *type, point at) {
    char *stem = id_stem_for(type), *id = edit_unused_id(editor_patch(editor), stem);
    cJSON *node = cJSON_CreateObject();
    cJSON_AddStringToObject(node, "type", type);
    cJSON_AddItemToObject(node, "at", json_of_point(at));
    patch_set(editor_patch(editor), (patch_place){PATCH_NODE, id, NULL}, node);
    editor->step = "Add Node";
    editor_sync(editor);
    board_select_none(&editor->board);
    board_select(&editor->board, id, true);
    free(id);
    free(stem);
    return editor->board.selection[0].key;
}

// Gives the node a value for its first input.
static void add_holding(editor *editor, const char *type, size_t input, cJSON *value, point at) {
    card *added = type ? board_find(&editor->board, add_node(editor, type, at)) : NULL;
    if (added && added->instance->node)
        write_pin(added->instance, input, value);
    else
        cJSON_Delete(value);
}

static void unlink_if_missing(editor *editor, const wire *wire, side side, pin_list pins) {
    const board *board = &editor->board;
    if (pin_find(pins, wire_pin_name(board, wire, side)) < 0)
        patch_set(editor_patch(editor),
                  (patch_place){PATCH_LINK, board->cards[wire->cards[INPUTS]].instance->name,
                                wire_pin_name(board, wire, INPUTS)},
                  NULL);
}

// Values and links stay if the new type has their pins.
static void replace_node(editor *editor, const char *name, const char *type_name) {
    patch *patch = editor_patch(editor);
    const node_type *type = type_named(editor, type_name);
    card *card = board_find(&editor->board, name);
    if (!card || !type)
        return;
    EACH (wire, card->incoming)
        unlink_if_missing(editor, wire, INPUTS, type->inputs);
    EACH (wire, card->outgoing)
        unlink_if_missing(editor, *wire, OUTPUTS, type->outputs);
    cJSON *values = cJSON_Duplicate(patch_member(card->instance->json, "pins"), true), *value;
    cJSON_ArrayForEach (value, values)
        if (pin_find(type->inputs, value->string) < 0)
            patch_set(patch, (patch_place){PATCH_PIN, name, value->string}, NULL);
    cJSON_Delete(values);
    char *stem = id_stem_for(type_name), *id = has_own_id(card->instance) || text_starts_with(name, stem)
                                                   ? text_copy(name)
                                                   : edit_unused_id(patch, stem);
    patch_set(patch, (patch_place){PATCH_KEY, name, "type"}, cJSON_CreateString(type_name));
    rename_and_select(editor, name, id);
    free(id);
    free(stem);
    editor->step = "Replace Node";
}

// Puts the new node's pin where the link was dropped.
static void link_new_node(editor *editor, const char *name) {
    card *card = board_find(&editor->board, name);
    side side = !browsing.dangling.side;
    ptrdiff_t best = best_pin(editor, browsing.dangling, card->instance);
    for (size_t i = 0; i < arrlenu(card->pins[side]); i++) {
        point pin = pin_position(card, side, i);
        if (card->pins[side][i].index == best)
            patch_set(editor_patch(editor), (patch_place){PATCH_KEY, name, "at"},
                      json_of_point((point){2 * card->box.x - pin.x, 2 * card->box.y - pin.y}));
    }
    link_to_node(editor, browsing.dangling, name);
}

static void pick_type(void *context, const char *value, const char *typed) {
    editor *editor = context;
    bool is_box = value && catalog_plugin_type(editor->catalog, value) &&
                  (catalog_plugin_type(editor->catalog, value)->public.flags & WEFT_BOX);
    if (!value)
        return;
    if (text_equal(value, comment_value))
        add_holding(editor, find_type_with(editor, WEFT_COMMENT, NULL), 0, cJSON_CreateString(typed),
                    browsing.at);
    else if (text_equal(value, number_value))
        add_holding(editor, find_type_with(editor, WEFT_BOX, WEFT_VALUE), BOX_CONTENT,
                    json_of_typed_numbers(typed), browsing.at);
    else if (browsing.replaced)
        replace_node(editor, browsing.replaced, value);
    else if (is_box && browsing.dangling.node)
        add_box_for(
            editor, browsing.dangling,
            (point){browsing.at.x - 11, browsing.at.y - (browsing.dangling.side == INPUTS ? 22.0F : 0)});
    else
        add_node(editor, value, browsing.at);
    if (browsing.dangling.node && !is_box && !text_equal(value, comment_value) &&
        shlenu(editor->board.selection))
        link_new_node(editor, editor->board.selection[0].key);
}

static bool type_can_link(const node_type *type, side side, const weft_pin_type *wanted) {
    pin_list list = side == INPUTS ? type->inputs : type->outputs;
    for (const weft_pin *pin = list.pins; pin < list.pins + list.fixed + list.repeating; pin++)
        if (!(pin->flags & (WEFT_SETTING | WEFT_UNSEEN)) &&
            (pin_is_generic(pin) || text_equal(pin->type, wanted->name)))
            return true;
    return false;
}

static void offer_type(editor *editor, const char *name, const node_type *type) {
    const char *category = strstr(name, " (");
    char *title = text_format("%.*s", (int)(category - name), name),
         *detail = text_format("%.*s", (int)strlen(category) - 3, category + 2);
    const weft_pin *output = type && pin_count(type->outputs, 1) ? type->outputs.pins : NULL;
    const weft_pin_type *made = output ? catalog_pin_type(editor->catalog, output->type) : NULL;
    chooser_add((choice){title, detail, .help = type ? (type->error ? type->error : type->public.help) : NULL,
                         .value = name, .dot = made ? made->color : COLOR_OUTLINE,
                         .is_demoted = type && (type->public.flags & WEFT_LEGACY)});
    free(title);
    free(detail);
}

// vvvv's users type these.
static const char *expand_symbol(const char *typed) {
    static const char *const symbols[][2] = {
        {"+", "Add Value"}, {"-", "Subtract Value"}, {"*", "Multiply Value"}, {"/", "Divide Value"},
        {"=", "EQ Value"},  {">", "GT Value"},       {"<", "LT Value"},       {"%", "Mod Value"}};
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        if (text_equal(typed, symbols[i][0]))
            return symbols[i][1];
    return typed;
}

// The effects and subpatches that the patch has by their paths.
static void offer_used_files(editor *editor, const weft_pin_type *wanted) {
    struct {
        const char *key;
        bool value;
    } *seen = NULL;
    EACH (card, editor->board.cards) {
        const instance *user = card->instance;
        const char *name = instance_type_name(user);
        if (!instance_is_typed(user) || !catalog_is_file(editor->catalog, name) || shgeti(seen, name) >= 0)
            continue;
        shput(seen, name, true);
        if (!wanted || type_can_link(user->type, !browsing.dangling.side, wanted))
            chooser_add((choice){card->title, name, .help = user->type->public.help, .value = name,
                                 .dot = COLOR_OUTLINE});
    }
    shfree(seen);
}

static const char *offer_types(void *context, const char *typed) {
    editor *editor = context;
    size_t index, file_count = 0;
    const instance *far = pin_ref_find(editor, browsing.dangling, &index);
    const weft_pin_type *wanted = far ? pin_type_of(far, browsing.dangling.side, index) : NULL;
    cJSON *numbers = strpbrk(typed, "0123456789") && !browsing.replaced ? json_of_typed_numbers(typed) : NULL;
    if (numbers)
        chooser_add((choice){typed, "IOBox", .help = "A box that holds this.", .value = number_value,
                             .dot = value_type.color});
    cJSON_Delete(numbers);

    const char **names = catalog_names(editor->catalog);
    EACH (name, names)
        file_count += !catalog_plugin_type(editor->catalog, *name);
    EACH (name, names) {
        const node_type *type = file_count <= MAX_READ_FILES || catalog_plugin_type(editor->catalog, *name)
                                    ? type_named(editor, *name)
                                    : NULL;
        if (!wanted || !type || type_can_link(type, !browsing.dangling.side, wanted))
            offer_type(editor, *name, type);
    }
    arrfree(names);
    offer_used_files(editor, wanted);
    if (!far && !browsing.replaced)
        chooser_add((choice){typed, "Comment", .help = "Writes this on the canvas.", .value = comment_value,
                             .dot = COLOR_OUTLINE, .is_fallback = true});
    return expand_symbol(typed);
}

static const char *help_of_type(void *context, const char *name) {
    const node_type *type = type_named(context, name);
    return !type ? NULL : type->error ? type->error : type->public.help;
}

void browse_nodes(editor *editor, point at, pin_ref dangling, const char *replaced) {
    browsing.at = at;
    pin_ref_set(&browsing.dangling, dangling.node, dangling.pin, dangling.side);
    free(browsing.replaced);
    browsing.replaced = text_copy(replaced);
    point corner = to_screen(editor, at);
    chooser_open((chooser){replaced        ? "Replace with\u2026"
                           : dangling.node ? "Link to a new node\u2026"
                                           : "Search nodes, or type a number or a comment",
                           .at = {corner.x - 14, corner.y - 22}, .width = BROWSER_WIDTH, .pick = pick_type,
                           .refill = offer_types, .get_help = help_of_type, .context = editor},
                 "");
}

// A type with an input for names of files with this ending.
static const char *find_reader(editor *editor, const char *path, size_t *input) {
    const char **names = catalog_names(editor->catalog), *found = NULL;
    EACH (name, names) {
        const node_type *type = catalog_plugin_type(editor->catalog, *name);
        for (size_t i = 0; type && i < type->inputs.fixed; i++) {
            const weft_pin *pin = &type->inputs.pins[i];
            for (const char *const *ending = pin->entries;
                 !found && (pin->flags & WEFT_FILENAME) && ending && *ending; ending++) {
                found = text_ends_with(path, *ending) ? *name : NULL;
                *input = i;
            }
        }
    }
    arrfree(names);
    return found;
}

void drop_file(editor *editor, const char *path, point at) {
    const document *document = editor->board.document;
    // Until the patch has a folder of its own, only the whole path will do.
    char *name = document->path ? path_relative(path, document->folder) : path_real(path);
    size_t input = 0;
    const char *reader = find_reader(editor, path, &input);
    for (card *in_the_way;
         (in_the_way = hit_test(editor, to_screen(editor, (point){at.x + 12, at.y + 12})).card) &&
         in_the_way->look != LOOK_FRAME;)
        at.x = rect_right(in_the_way->box) + 20;
    if (catalog_is_file(editor->catalog, path))
        add_node(editor, name, at);
    else if (reader)
        add_holding(editor, reader, input, cJSON_CreateString(name), at);
    else
        editor_notify(editor, true, "No node reads files such as %s.", path_name(path));
    free(name);
}
