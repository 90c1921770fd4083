// What the files of the import share. Lists are growing arrays, and texts belong to the import's arena.
#pragma once

#include "base/array.h"
#include "base/text.h"
#include "vvvv/import.h"
#include "vvvv/v4p.h"
#include "vvvv/v4p_table.h"

// What becomes of all nodes of one name and file.
typedef struct counterpart {
    const char *name; // as the document has it
    const char *vvvv_name;
    node_type *type; // a reference; NULL if its pins are not known
    const v4p_rule **rules;
    bool is_same_file; // as vvvv would open, so it has the same pins
} counterpart;

typedef struct draft draft;

typedef struct draft_link {
    draft *from;
    const char *output, *input; // as vvvv calls them
} draft_link;

// A node of the document in the making.
struct draft {
    const char *id;
    const counterpart *counterpart;
    cJSON *json, *pins, *links;
    v4p_bounds bounds;
    v4p_pin *values;   // the file's, less the stale ones, and then the table's defaults
    draft_link *feeds; // one for each linked input
    size_t uses;       // links that start at it
    const char **used; // the output of each, as the file has them
    draft *owner;      // of an extra: the node that it was added for
    bool feeds_sharer;
    bool is_linked; // an extra that only got values is left out
    draft **extras;
    draft *inlet, *outlet; // of a box: an extra that takes its link in its place, or gives its output
    double bottom;         // for the layout
};

typedef struct import {
    catalog *catalog;
    const char *folder;
    bool pins_only; // of a subpatch; the files that it uses are then not opened
    size_t carried; // bytes of boxes' values that have been taken along links
    v4p_table table;
    struct {
        char *key;
        counterpart *value;
    } * counterparts;
    struct {
        char *key;
        const char *value;
    } * names; // of the catalog's types, by their lower case
    struct {
        char *key;
        draft *value;
    } * drafts; // by id
    arena arena;
} import;

// ---- import.c ----------------------------------------------------------------------------------------------

// As much of the patch as it takes to know its pins; NULL if it cannot be read.
patch *import_pins_only(catalog *catalog, const char *path);
// A node of weft's that does part of the work of one of vvvv's. Asking again gives the same one.
draft *import_extra(import *import, draft *owner, const char *role, const char *type);

// The link to one of vvvv's pins, or NULL.
draft_link *draft_feed(const draft *draft, const char *input);
// Sets a member, which it takes over, or with NULL removes it.
void import_put(cJSON *object, const char *key, cJSON *value);
void import_link(import *import, draft *to, const char *input, draft *from, const char *output);

// ---- import_types.c ----------------------------------------------------------------------------------------

const counterpart *import_counterpart(import *import, const v4p_node *node);
// For a name of weft's own.
const counterpart *import_own_counterpart(import *import, const char *type);

static inline bool draft_is_box(const draft *draft) {
    return draft->counterpart->type && (draft->counterpart->type->public.flags & WEFT_BOX);
}

// ---- import_moves.c ----------------------------------------------------------------------------------------

// Both rearrange vvvv's values and links, before any of them is converted.
void import_share(import *import);
void import_hand_up(import *import, draft *node);

// ---- import_values.c ---------------------------------------------------------------------------------------

// The value of one of vvvv's pins, or NULL.
const v4p_pin *draft_value(const draft *draft, const char *pin);
// Its first slice, or empty text.
const char *draft_text(const draft *draft, const char *pin);
double draft_number(const draft *draft, const char *pin, double otherwise);
// Whether every slice is one of those in a table's cell.
bool import_is_among(import *import, const v4p_pin *value, const char *cell);
// The JSON for a value on a node's pin, which is NULL if weft lacks it. NULL if there is nothing to keep.
cJSON *import_value(import *import, const draft *draft, const v4p_pin *value, const weft_pin *pin);

// ---- import_pins.c -----------------------------------------------------------------------------------------

// Whether one of vvvv's inputs is the one that a box hands on.
bool draft_is_content(const draft *box, const char *input);
// Each is called for all nodes before the next.
void import_values(import *import, draft *draft);
void import_links(import *import, draft *draft);

// ---- import_boxes.c ----------------------------------------------------------------------------------------

// Between values and links: makes comments, and sees to the settings of IOBoxes that are more than a name.
void import_box(import *import, draft *draft);

// ---- import_layout.c ---------------------------------------------------------------------------------------

enum { IMPORT_SCALE = 2 };

// Gives each node its "at".
void import_layout(import *import);
