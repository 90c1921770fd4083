// Moving the selection into a patch of its own. Each link that crosses its border gets a named box inside.
#include "base/array.h"
#include "base/file.h"
#include "base/path.h"
#include "editor/commands.h"
#include "editor/files.h"
#include "editor/pins.h"
#include "patch/edit.h"

enum { PORT_GAP = 70, PORT_PITCH = 150 };

typedef struct port {
    uint32_t card, pin; // the output whose slices go through it
    char *name, *box;
    bool is_output;
} port;

typedef struct grouping {
    editor *editor;
    patch *inner;
    rect bounds;
    port *ports;
    float next_x[2]; // for the next box of an input, and of an output
} grouping;

static bool has_port_named(const grouping *grouping, const char *name, bool is_output) {
    EACH (port, grouping->ports)
        if (port->is_output == is_output && text_equal(port->name, name))
            return true;
    return false;
}

static void set_link(patch *patch, const char *node, const char *input, const char *source,
                     const char *output) {
    char *link = text_format("%s.%s", source, output);
    patch_set(patch, (patch_place){PATCH_LINK, node, input}, cJSON_CreateString(link));
    free(link);
}

static const node_type *box_type_for(editor *editor, const weft_pin_type *type) {
    const char *name = type ? find_type_with(editor, WEFT_BOX, type->name) : NULL;
    return catalog_plugin_type(editor->catalog, name ? name : find_type_with(editor, WEFT_BOX, WEFT_ANY));
}

static const port *port_for(grouping *grouping, const wire *wire, const node_type *box_type, bool is_output) {
    EACH (port, grouping->ports)
        if (port->card == wire->cards[OUTPUTS] && port->pin == wire->pins[OUTPUTS])
            return port;
    const board *board = &grouping->editor->board;
    side inner_side = is_output ? OUTPUTS : INPUTS;
    const char *inner_name = wire_pin_name(board, wire, inner_side);
    char *name = text_copy(inner_name);
    for (int number = 2; has_port_named(grouping, name, is_output); number++) {
        free(name);
        name = text_format("%s %d", inner_name, number);
    }
    float x =
        fmaxf(grouping->next_x[is_output],
              pin_position(&board->cards[wire->cards[inner_side]], inner_side, wire->pins[inner_side]).x - 11);
    grouping->next_x[is_output] = x + PORT_PITCH;
    cJSON *box = cJSON_CreateObject();
    cJSON_AddStringToObject(box, "type", box_type->public.name);
    cJSON_AddItemToObject(box, "at",
                          json_of_point((point){x, is_output ? rect_bottom(grouping->bounds) + PORT_GAP - 22
                                                             : grouping->bounds.y - PORT_GAP}));
    cJSON_AddStringToObject(cJSON_AddObjectToObject(box, "pins"), box_type->public.inputs[BOX_NAME].name, name);
    port added = {wire->cards[OUTPUTS], wire->pins[OUTPUTS], name, edit_unused_id(grouping->inner, "iobox"),
                  is_output};
    patch_set(grouping->inner, (patch_place){PATCH_NODE, added.box, NULL}, box);
    arrput(grouping->ports, added);
    return &arrlast(grouping->ports);
}

// Links the inside, or with `outer_id` the outside.
static void reroute(grouping *grouping, const wire *wire, const char *outer_id) {
    editor *editor = grouping->editor;
    const board *board = &editor->board;
    const card *from = &board->cards[wire->cards[OUTPUTS]], *to = &board->cards[wire->cards[INPUTS]];
    if (from->selected == to->selected)
        return;
    const char *output = wire_pin_name(board, wire, OUTPUTS), *input = wire_pin_name(board, wire, INPUTS);
    const node_type *box_type = box_type_for(editor, from->pins[OUTPUTS][wire->pins[OUTPUTS]].type);
    const port *port = port_for(grouping, wire, box_type, from->selected);
    if (outer_id && from->selected)
        set_link(editor_patch(editor), to->instance->name, input, outer_id, port->name);
    else if (outer_id)
        set_link(editor_patch(editor), outer_id, port->name, from->instance->name, output);
    else if (from->selected)
        set_link(grouping->inner, port->box, box_type->public.inputs[BOX_CONTENT].name, from->instance->name,
                 output);
    else
        set_link(grouping->inner, to->instance->name, input, port->box, box_type->public.outputs[0].name);
}

static void replace_selection(grouping *grouping, const char *file_name) {
    editor *editor = grouping->editor;
    char *stem = id_stem_for(file_name), *id = edit_unused_id(editor_patch(editor), stem);
    cJSON *node = cJSON_CreateObject();
    cJSON_AddStringToObject(node, "type", file_name);
    cJSON_AddItemToObject(
        node, "at",
        json_of_point((point){grouping->bounds.x, rect_middle(grouping->bounds).y - CARD_HEIGHT / 2.0F}));
    patch_set(editor_patch(editor), (patch_place){PATCH_NODE, id, NULL}, node);
    EACH (card, editor->board.cards)
        EACH (wire, card->incoming)
            reroute(grouping, wire, id);
    delete_selection(editor);
    editor->step = "Group into Subpatch";
    editor_sync(editor);
    board_select(&editor->board, id, true);
    free(id);
    free(stem);
}

// The file lies beside this patch, so that the nodes' paths stay right.
static void group_as(editor *editor, const char *name) {
    char *file_name = text_format("%s%s", name, text_ends_with(name, ".json") ? "" : ".json");
    char *path = path_join(editor->board.document->folder, file_name);
    grouping grouping = {editor, selection_as_patch(editor), board_bounds(&editor->board, true),
                         .next_x = {-INFINITY, -INFINITY}};
    EACH (card, editor->board.cards)
        EACH (wire, card->incoming)
            reroute(&grouping, wire, NULL);
    bool is_no_name = !*name || strchr(name, '/');
    if (is_no_name || file_exists(path)) {
        group_selection(editor);
        editor_notify(editor, true,
                      is_no_name ? "\"%s\" will not do: it is saved beside this patch."
                                 : "There is already a %s. Choose another name.",
                      file_name);
    } else if (write_patch_file(editor, grouping.inner, path)) {
        replace_selection(&grouping, file_name);
    }
    EACH (port, grouping.ports) {
        free(port->name);
        free(port->box);
    }
    arrfree(grouping.ports);
    patch_free(grouping.inner);
    free(path);
    free(file_name);
}

void group_selection(editor *editor) {
    if (!editor->board.document->path) {
        editor_notify(editor, true, "Save this patch first: a subpatch is a file beside it.");
        return;
    }
    editor_notify(editor, false, "Name the subpatch. It is saved beside this patch.");
    point middle = rect_middle(box_on_screen(editor, board_bounds(&editor->board, true)));
    ask_text(editor, rect_around(middle, 200, 26), FONT_BODY, "part", 0, group_as);
}
