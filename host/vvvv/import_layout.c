// weft's nodes are larger than vvvv's. All positions are scaled, and a node then moves down until it is clear
// of those above it. Nothing moves sideways, as the order of a patch's pins is that of its boxes.
#include "vvvv/import_internal.h"

#include <math.h>

enum { COLUMN = 10, GAP = 10, LINK_GAP = 30 };
enum { NODE_WIDTH = 120, NODE_HEIGHT = 30, BOX_WIDTH = 90, ROW_HEIGHT = 20, MAX_ROWS = 8 };
enum { PICTURE_WIDTH = 150, PICTURE_HEIGHT = 120, LETTER_WIDTH = 7, DEFAULT_SIZE = 13, MAX_WIDTH = 4000 };

typedef struct size {
    double width, height;
} size;

static size measure_comment(const import_node *comment) {
    const cJSON *letters = patch_member(comment->pins, "Size");
    const char *text = cJSON_GetStringValue(patch_member(comment->pins, "Text"));
    double scale = cJSON_IsNumber(letters) ? letters->valuedouble / DEFAULT_SIZE : 1;
    size_t columns = 0, lines = 0;
    for (size_t length; text && *text; text += length + (text[length] == '\n'), lines++) {
        length = strcspn(text, "\n");
        columns = MAX(columns, length);
    }
    return (size){fmin((double)columns * LETTER_WIDTH * scale, MAX_WIDTH), (double)lines * ROW_HEIGHT * scale};
}

static size measure(const import_node *node) {
    const node_type *type = node->mapping->type;
    if (type && (type->public.flags & WEFT_COMMENT))
        return measure_comment(node);
    for (size_t i = 0; type && i < type->outputs.fixed; i++)
        if (text_equal(type->outputs.pins[i].type, WEFT_TEXTURE))
            return (size){PICTURE_WIDTH, PICTURE_HEIGHT};
    if (!node_is_box(node))
        return (size){NODE_WIDTH, NODE_HEIGHT};
    double rows = fmax(cJSON_GetArraySize(patch_member(node->pins, "Input")), node_number(node, "Rows", 1));
    return (size){BOX_WIDTH, fmax(1, fmin(rows, MAX_ROWS)) * ROW_HEIGHT};
}

// An extra that feeds its owner goes above it, and any other below.
static int rank(const import_node *node) {
    if (!node->owner)
        return 0;
    return node->owner->input_proxy == node ? -1 : 1;
}

static int top_down(const void *first, const void *second) {
    const import_node *a = *(import_node *const *)first, *b = *(import_node *const *)second;
    if (a->bounds.top != b->bounds.top)
        return a->bounds.top < b->bounds.top ? -1 : 1;
    return rank(a) != rank(b) ? rank(a) - rank(b) : text_compare_naturally(a->id, b->id);
}

// `skyline` holds the lowest edge so far in each column, of which the first is at `left`.
static void place(import_node *node, double *skyline, double left) {
    size size = measure(node);
    double x = round(node->bounds.left * IMPORT_SCALE), y = round(node->bounds.top * IMPORT_SCALE);
    size_t first = (size_t)((x - left) / COLUMN), end = (size_t)ceil((x + size.width - left) / COLUMN);
    for (size_t i = first; i < end; i++)
        y = fmax(y, skyline[i] + GAP);
    EACH (link, (node->owner ? node->owner : node)->input_links)
        if (link->from->bounds.top < node->bounds.top)
            y = fmax(y, link->from->bottom + LINK_GAP);
    node->bottom = ceil(y + size.height);
    for (size_t i = first; i < end; i++)
        skyline[i] = node->bottom;
    cJSON_AddItemToObject(node->json, "at", cJSON_CreateDoubleArray((double[]){x + 0.0, y + 0.0}, 2));
}

void import_layout(import *import) {
    size_t count = shlenu(import->nodes);
    import_node **order = arena_allocate(&import->arena, count * sizeof *order);
    double left = 0, right = 0;
    for (size_t i = 0; i < count; i++) {
        order[i] = import->nodes[i].value;
        left = fmin(left, floor(order[i]->bounds.left * IMPORT_SCALE));
        right = fmax(right, ceil(order[i]->bounds.left * IMPORT_SCALE));
    }
    qsort(order, count, sizeof *order, top_down);
    size_t columns = (size_t)((right + MAX_WIDTH - left) / COLUMN) + 2;
    double *skyline = arena_allocate(&import->arena, columns * sizeof *skyline);
    for (size_t i = 0; i < columns; i++)
        skyline[i] = -INFINITY;
    for (size_t i = 0; i < count; i++)
        place(order[i], skyline, left);
}
