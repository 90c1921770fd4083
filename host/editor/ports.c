#include "editor/ports.h"

#include "base/array.h"
#include "patch/edit.h"

static char **ids_of(const document *document, side side) {
    return side == INPUTS ? document->input_boxes : document->output_boxes;
}

static pin_list pins_of(const document *document, side side) {
    return side == INPUTS ? document->type->inputs : document->type->outputs;
}

pin_ref *ports_list(const document *document) {
    pin_ref *ports = NULL;
    for (side side = INPUTS; side <= OUTPUTS && document->type; side++)
        for (size_t i = 0; i < pins_of(document, side).fixed; i++)
            arrput(ports, ((pin_ref){text_copy(ids_of(document, side)[i]),
                                     text_copy(pins_of(document, side).pins[i].name), side}));
    return ports;
}

// NULL if the box is no such pin any more, or its old name is still in use.
static const char *new_name_of(const document *document, pin_ref port) {
    pin_list pins = pins_of(document, port.side);
    for (size_t i = 0; i < pins.fixed; i++)
        if (text_equal(ids_of(document, port.side)[i], port.node) && pin_find(pins, port.pin) < 0)
            return pins.pins[i].name;
    return NULL;
}

static void rename_in_users(const document *document, pin_ref port, const char *name) {
    EACH (user, document->users) {
        if (!*user || (*user)->document == document)
            continue;
        (port.side == INPUTS ? edit_rename_input : edit_rename_output)((*user)->document->patch, (*user)->name,
                                                                       port.pin, name);
    }
    EACH (user, document->users)
        if (*user && (*user)->document != document)
            history_end_step(((document_state *)(*user)->document->owner)->history, "Rename Pin");
}

void ports_follow(const document *document, pin_ref *before) {
    EACH (port, before) {
        const char *name = document && document->type ? new_name_of(document, *port) : NULL;
        if (name)
            rename_in_users(document, *port, name);
        pin_ref_set(port, NULL, NULL, INPUTS);
    }
    arrfree(before);
}
