// Shared by the importer's files. Lists are growing arrays, and texts belong to the import's arena.
// An "extra" is a node that the importer adds because weft needs two nodes for one of vvvv's.
#pragma once

#include "base/array.h"
#include "base/text.h"
#include "vvvv/import.h"
#include "vvvv/v4p.h"
#include "vvvv/v4p_table.h"

// The weft type and the table's rules for all vvvv nodes of one name and file.
typedef struct type_mapping {
    const char *name; // as the document has it
    const char *vvvv_name;
    node_type *type; // a reference; NULL if its pins are not known
    const v4p_rule **rules;
    bool is_same_file; // the type comes from the very file that vvvv would open, so it has the same pins
} type_mapping;

typedef struct import_node import_node;

typedef struct input_link {
    import_node *from;
    const char *output, *input; // as vvvv calls them
} input_link;

// A node of the document that is being built.
struct import_node {
    const char *id;
    const type_mapping *mapping;
    cJSON *json, *pins, *links;
    v4p_bounds bounds;
    v4p_pin *values;             // the file's, less the stale ones, and then the table's defaults
    input_link *input_links;     // one for each linked input
    size_t output_link_count;    // links that start at it
    const char **linked_outputs; // the output of each such link, as the file names it
    import_node *owner;          // of an extra: the node that it was added for
    bool is_upstream_of_shared;  // a link from the shared output would close a cycle
    bool is_linked;              // an extra that only got values is left out
    import_node **extras;
    import_node *input_proxy;  // of a box: an extra that takes the box's input link
    import_node *output_proxy; // of a box: an extra where the box's output links start
    double bottom;             // for the layout
};

typedef struct import {
    catalog *catalog;
    const char *folder;
    bool pins_only;       // of a subpatch; the files that it uses are then not opened
    size_t inlined_bytes; // of boxes' values that have been converted for the pins that they feed
    v4p_table table;
    struct {
        char *key;
        type_mapping *value;
    } * mappings;
    struct {
        char *key;
        const char *value;
    } * names; // of the catalog's types, by their lower case
    struct {
        char *key;
        import_node *value;
    } * nodes; // by id
    arena arena;
} import;

// ---- import.c ----------------------------------------------------------------------------------------------

// As much of the patch as it takes to know its pins; NULL if it cannot be read.
patch *import_pins_only(catalog *catalog, const char *path);
// Adds an extra for `owner`, or returns the one that already has this role and type.
import_node *import_extra(import *import, import_node *owner, const char *role, const char *type);

// The link to one of vvvv's pins, or NULL.
input_link *node_link(const import_node *node, const char *input);
// Sets a member, which it takes over, or with NULL removes it.
void import_put(cJSON *object, const char *key, cJSON *value);
void import_link(import *import, import_node *to, const char *input, import_node *from, const char *output);

// ---- import_types.c ----------------------------------------------------------------------------------------

const type_mapping *import_mapping(import *import, const v4p_node *node);
// The mapping for one of weft's own type names. It has no rules.
const type_mapping *import_weft_mapping(import *import, const char *type);

static inline bool node_is_box(const import_node *node) {
    return node->mapping->type && (node->mapping->type->public.flags & WEFT_BOX);
}

// ---- import_moves.c ----------------------------------------------------------------------------------------

// Both move vvvv's values and links between nodes, before any of them is converted.
void import_share(import *import);
void import_move_upstream(import *import, import_node *node);

// ---- import_values.c ---------------------------------------------------------------------------------------

// The value of one of vvvv's pins, or NULL.
const v4p_pin *node_value(const import_node *node, const char *pin);
// Its first slice, or empty text.
const char *node_text(const import_node *node, const char *pin);
double node_number(const import_node *node, const char *pin, double otherwise);
// Whether every slice is one of those in a table's cell.
bool import_is_among(import *import, const v4p_pin *value, const char *cell);
// Converts a value to JSON for `pin`, which is NULL if weft has no such pin. NULL if there is nothing to keep.
cJSON *import_value(import *import, const import_node *node, const v4p_pin *value, const weft_pin *pin);

// ---- import_pins.c -----------------------------------------------------------------------------------------

// Whether this vvvv input is the one that the box passes on to its output.
bool is_box_content(const import_node *box, const char *input);
// Each is called for all nodes before the next.
void import_values(import *import, import_node *node);
void import_links(import *import, import_node *node);

// ---- import_boxes.c ----------------------------------------------------------------------------------------

// Runs between import_values and import_links. Turns unlinked string boxes into comments, and converts the
// IOBox settings that need more than a new name.
void import_box(import *import, import_node *node);

// ---- import_layout.c ---------------------------------------------------------------------------------------

enum { IMPORT_SCALE = 2 };

// Gives each node its "at".
void import_layout(import *import);
