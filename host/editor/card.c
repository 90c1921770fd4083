// What a node looks like on the canvas.
#include "base/array.h"
#include "base/path.h"
#include "editor/board.h"
#include "editor/pins.h"

#include <ctype.h>

enum {
    MIN_CARD_WIDTH = 64,
    MIN_PIN_GAP = 13,
    PICTURE_WIDTH = 148,
    SCREEN_WIDTH = 260,
    MAX_BOX_WIDTH = 240,
    MAX_COMMENT_WIDTH = 900,
    MAX_CARD_EDGE = 100000
};

// The length of "LFO" in "LFO (Animation)".
static int name_length(const char *type) {
    const char *category = strstr(type, " (");
    return (int)(category ? (size_t)(category - type) : strlen(type));
}

// "LFO (Animation)" is as it is; "effects/Glow.fx" gives "Glow".
static char *plain_name(const char *type) {
    const char *backslash = strrchr(type, '\\');
    return text_ends_with(type, ")") ? text_copy(type) : path_stem(backslash ? backslash + 1 : type);
}

char *id_stem_for(const char *type) {
    char *name = plain_name(type);
    builder stem = {0};
    for (int i = 0; i < name_length(name); i++)
        if (isalnum((unsigned char)name[i]) || (unsigned char)name[i] >= 0x80)
            builder_add_bytes(&stem, &(char){(char)tolower((unsigned char)name[i])}, 1);
    free(name);
    return stem.text ? stem.text : text_copy("node");
}

bool has_own_id(const instance *instance) {
    char *stem = id_stem_for(instance_type_name(instance));
    const char *rest = text_starts_with(instance->name, stem) ? instance->name + strlen(stem) : instance->name;
    free(stem);
    return rest[strspn(rest, "0123456789 _")];
}

static const char *intern_prefix(board *board, const char *text, size_t length) {
    builder prefix = {0};
    builder_add_bytes(&prefix, text, length);
    const char *interned = board_intern(board, prefix.text);
    free(prefix.text);
    return interned;
}

static void name_card(board *board, card *card) {
    char *name = plain_name(instance_type_name(card->instance));
    int length = name_length(name);
    const char *category = name[length] ? name + length + 2 : "";
    card->title = intern_prefix(board, name, length);
    card->detail = "";
    size_t echo = strncmp(category, name, length + 1) == 0 ? length + 1 : 0; // as in "Transform (Transform 2d)"
    // A category of one word says little that the pins do not.
    if (has_own_id(card->instance))
        card->detail = card->instance->name;
    else if (card->look != LOOK_BOX && (strchr(category, ' ') || isdigit((unsigned char)*category)))
        card->detail = intern_prefix(board, category + echo, strcspn(category + echo, ")"));
    free(name);
}

static void add_pins(board *board, card *card, side side) {
    const instance *instance = card->instance;
    pin_list list = side == INPUTS ? instance->type->inputs : instance->type->outputs;
    for (size_t i = 0; i < pin_count(list, instance->repeats); i++) {
        if (pin_at(list, i)->flags & (WEFT_SETTING | WEFT_UNSEEN))
            continue;
        char buffer[PIN_NAME_SIZE];
        const char *name = pin_name(list, i, buffer);
        arrput(card->pins[side], ((card_pin){name == buffer ? board_intern(board, name) : name, i,
                                             pin_type_of(instance, side, i)}));
    }
}

// A node that only passes textures on has nothing new to show.
static bool makes_picture(const instance *instance) {
    const graph_output *picture = instance_picture(instance);
    return picture && !pin_is_generic(picture->pin);
}

// What says more of a node than its id: its name, or the text that its pins come from. Empty if it has neither.
static const char *descriptive_text(const instance *instance) {
    const node_type *type = instance->node ? instance->type : NULL;
    if (type && (type->public.flags & (WEFT_BOX | WEFT_SENDS | WEFT_RECEIVES)))
        return first_string(instance, BOX_NAME);
    for (size_t i = 0; type && i < type->inputs.fixed; i++)
        if (type->inputs.pins[i].flags & WEFT_CONFIGURES)
            return first_string(instance, i);
    return "";
}

void card_describe(board *board, card *card) {
    const instance *instance = card->instance;
    unsigned flags = instance->node ? instance->type->public.flags : 0;
    card->look = flags & WEFT_COMMENT      ? LOOK_COMMENT
                 : flags & WEFT_FRAME      ? LOOK_FRAME
                 : flags & WEFT_BOX        ? LOOK_BOX
                 : makes_picture(instance) ? LOOK_PICTURE
                                           : LOOK_NODE;
    name_card(board, card);
    if (*descriptive_text(instance))
        card->detail = board_intern(board, descriptive_text(instance));
}

void card_list_pins(board *board, card *card) {
    for (side side = INPUTS; side <= OUTPUTS; side++) {
        ARRAY_CLEAR(card->pins[side]);
        if (instance_is_typed(card->instance))
            add_pins(board, card, side);
    }
}

const char *card_text(const card *card) {
    return first_string(card->instance, 0);
}

font comment_font(const card *card) {
    const graph_input *size = instance_input(card->instance, 1);
    double points = size && size->value.view.type == &value_type && size->value.view.count
                        ? WEFT_AT(double, size->value.view, 0)
                        : 13;
    return (font){(float)fmax(6, fmin(points, 200)), points >= 16};
}

static float picture_height(const card *card, float width) {
    const weft_texture *texture = peek_description(instance_picture(card->instance));
    // Tall pictures get no more room than wide ones, so that a card does not grow over its neighbours.
    return roundf(width *
                  fmaxf(fminf(texture ? (float)texture->height / (float)texture->width : 1, 9.0F / 16), 0.25F));
}

static point box_size(const card *card) {
    graph_input *content = instance_input(card->instance, BOX_CONTENT);
    pin_values known = peek_input(content, (excerpt){MAX_BOX_ROWS});
    weft_spread values = known.head;
    if (values.type == &texture_type)
        return (point){PICTURE_WIDTH, picture_height(card, PICTURE_WIDTH)};
    size_t rows = is_shown_by_item(values.type) ? MAX(MIN(values.count, MAX_BOX_ROWS), 1) : 1;
    float width = style_of(content).flags & (WEFT_TOGGLE | WEFT_BANG) ? 22
                  : values.type == &color_type                        ? 56
                                                                      : 72;
    for (size_t i = 0; i < rows && values.type != &value_type && values.type != &color_type; i++) {
        char buffer[ITEM_SIZE];
        const char *text = is_shown_by_item(values.type) && values.count ? item_text(values, i, buffer)
                                                                         : spread_summary(known, buffer);
        width = fmaxf(width, fminf(ceilf(label_width(FONT_BOX, text)) + 16, MAX_BOX_WIDTH));
    }
    return (point){width, (float)rows * BOX_ROW + 2};
}

static point natural_size(const card *card) {
    if (card->look == LOOK_FRAME)
        return (point){320, 200};
    if (card->look == LOOK_BOX)
        return box_size(card);
    size_t pins = MAX(arrlenu(card->pins[INPUTS]), arrlenu(card->pins[OUTPUTS]));
    float text = label_width(FONT_CARD, card->title) +
                 (*card->detail ? 6 + label_width(FONT_CARD_DETAIL, card->detail) : 0);
    float width =
        ceilf(fmaxf(fmaxf(fminf(text, MAX_BOX_WIDTH) + 2 * CARD_PADDING, (float)pins * MIN_PIN_GAP + PIN_WIDTH),
                    MIN_CARD_WIDTH));
    if (card->look == LOOK_NODE)
        return (point){width, CARD_HEIGHT};
    width =
        fmaxf(width, instance_picture(card->instance)->pin->flags & WEFT_SCREEN ? SCREEN_WIDTH : PICTURE_WIDTH);
    return (point){width, CARD_HEIGHT + picture_height(card, width - 8) + 6};
}

point card_size(const card *card) {
    const cJSON *given = patch_member(card->instance->json, "size");
    const cJSON *width = cJSON_IsArray(given) ? given->child : NULL, *height = width ? width->next : NULL;
    bool is_sized =
        card->look != LOOK_NODE && width && height && cJSON_IsNumber(width) && cJSON_IsNumber(height);
    point size = is_sized ? (point){(float)fmax(22, fmin(width->valuedouble, MAX_CARD_EDGE)),
                                    (float)fmax(22, fmin(height->valuedouble, MAX_CARD_EDGE))}
                          : (point){0, 0};
    if (card->look != LOOK_COMMENT)
        return is_sized ? size : natural_size(card);
    point text = paragraph((rect){.width = is_sized ? size.x - 8 : MAX_COMMENT_WIDTH}, comment_font(card),
                           (weft_color){0}, card_text(card));
    return (point){is_sized ? size.x : fmaxf(ceilf(text.x), 40) + 10, ceilf(text.y) + 4};
}
