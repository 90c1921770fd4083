// The focused text field, built on stb_textedit. That library assumes left-to-right text with one glyph for
// each character, so all that depends on positions is done here, with carets.h.
#include "base/array.h"
#include "base/text.h"
#include "ui/carets.h"
#include "ui/glyphs.h"
#include "ui/widgets.h"

#include <ctype.h>

enum { PADDING = 7, KEY_FLAG = 1 << 24, SHIFT_FLAG = 1 << 25, CONTROL_FLAG = 1 << 26 };

typedef struct edit_buffer {
    unsigned *characters;
    font font;
    carets carets; // dropped whenever the characters change
} edit_buffer;

#define STB_TEXTEDIT_CHARTYPE unsigned
#include <stb_textedit.h>

static void drop_carets(edit_buffer *text) {
    free(text->carets.all);
    text->carets = (carets){0};
}

static bool insert_characters(edit_buffer *text, int at, const unsigned *added, int count) {
    if (count > 0) {
        arrinsn(text->characters, at, count);
        memcpy(text->characters + at, added, count * sizeof *added);
    }
    drop_carets(text);
    return true;
}

static void delete_characters(edit_buffer *text, int at, int count) {
    if (count > 0)
        arrdeln(text->characters, at, count);
    drop_carets(text);
}

#define STB_TEXTEDIT_STRING edit_buffer
#define STB_TEXTEDIT_STRINGLEN(text) ((int)arrlen((text)->characters))
#define STB_TEXTEDIT_LAYOUTROW(row, text, start) (*(row) = (StbTexteditRow){.num_chars = 1})
#define STB_TEXTEDIT_GETCHAR(text, index) (text)->characters[index]
#define STB_TEXTEDIT_GETWIDTH(text, start, index) 0
#define STB_TEXTEDIT_KEYTOTEXT(key) ((key) < KEY_FLAG ? (key) : -1)
#define STB_TEXTEDIT_NEWLINE '\n'
#define STB_TEXTEDIT_IS_SPACE(character) ((character) < 128 && !isalnum((int)(character)))
#define STB_TEXTEDIT_DELETECHARS delete_characters
#define STB_TEXTEDIT_INSERTCHARS insert_characters
#define STB_TEXTEDIT_K_SHIFT SHIFT_FLAG
#define STB_TEXTEDIT_K_LEFT (KEY_FLAG | GLFW_KEY_LEFT)
#define STB_TEXTEDIT_K_RIGHT (KEY_FLAG | GLFW_KEY_RIGHT)
#define STB_TEXTEDIT_K_UP (KEY_FLAG | GLFW_KEY_UP)
#define STB_TEXTEDIT_K_DOWN (KEY_FLAG | GLFW_KEY_DOWN)
#define STB_TEXTEDIT_K_PGUP (KEY_FLAG | GLFW_KEY_PAGE_UP)
#define STB_TEXTEDIT_K_PGDOWN (KEY_FLAG | GLFW_KEY_PAGE_DOWN)
#define STB_TEXTEDIT_K_LINESTART (KEY_FLAG | GLFW_KEY_HOME)
#define STB_TEXTEDIT_K_LINEEND (KEY_FLAG | GLFW_KEY_END)
#define STB_TEXTEDIT_K_TEXTSTART (CONTROL_FLAG | STB_TEXTEDIT_K_LINESTART)
#define STB_TEXTEDIT_K_TEXTEND (CONTROL_FLAG | STB_TEXTEDIT_K_LINEEND)
#define STB_TEXTEDIT_K_WORDLEFT (CONTROL_FLAG | STB_TEXTEDIT_K_LEFT)
#define STB_TEXTEDIT_K_WORDRIGHT (CONTROL_FLAG | STB_TEXTEDIT_K_RIGHT)
#define STB_TEXTEDIT_K_DELETE (KEY_FLAG | GLFW_KEY_DELETE)
#define STB_TEXTEDIT_K_BACKSPACE (KEY_FLAG | GLFW_KEY_BACKSPACE)
#define STB_TEXTEDIT_K_UNDO (CONTROL_FLAG | KEY_FLAG | GLFW_KEY_Z)
#define STB_TEXTEDIT_K_REDO (CONTROL_FLAG | KEY_FLAG | GLFW_KEY_Y)
#define STB_TEXTEDIT_IMPLEMENTATION
#include <stb_textedit.h>

static widget_id focused;
static rect focused_box;
static edit_buffer text;
static STB_TexteditState state;
static float scrolled; // to the left, so that the cursor shows
static float column;   // the x that Up and Down keep to, in ems; NaN until one is pressed
static char *encoded;

static char *encode(int start, int end) {
    builder bytes = {0};
    for (int i = start; i < end; i++)
        builder_add_character(&bytes, text.characters[i]);
    return builder_take(&bytes);
}

static carets text_carets(void) {
    if (!text.carets.all) {
        char *all = encode(0, STB_TEXTEDIT_STRINGLEN(&text));
        text.carets.all = glyphs_carets(text.font.strong, all, &text.carets.count);
        free(all);
    }
    return text.carets;
}

static void paste(const char *added, bool multiline) {
    unsigned *characters = NULL;
    while (added && *added) {
        unsigned character = next_character(&added);
        if (character != '\r' && (multiline || character != '\n' || *added))
            arrput(characters, character == '\n' && !multiline ? ' ' : character);
    }
    stb_textedit_paste(&text, &state, characters, (int)arrlen(characters));
    arrfree(characters);
}

static void select_all(void) {
    state.select_start = 0;
    state.cursor = state.select_end = STB_TEXTEDIT_STRINGLEN(&text);
}

void field_focus(widget_id id, const char *initial, bool select) {
    focused = id;
    if (!id)
        return;
    ARRAY_CLEAR(text.characters);
    drop_carets(&text);
    stb_textedit_initialize_state(&state, false);
    paste(initial, true);
    stb_textedit_initialize_state(&state, false); // or undo would empty the field
    select_all();
    state.select_start = select ? 0 : state.cursor;
    scrolled = 0;
    column = NAN;
}

widget_id field_focused(void) {
    return focused;
}

bool field_loses_focus(point at) {
    return focused && !rect_has(focused_box, at);
}

const char *field_text(void) {
    free(encoded);
    return encoded = encode(0, STB_TEXTEDIT_STRINGLEN(&text));
}

static void copy_selection(void) {
    char *selected =
        encode(MIN(state.select_start, state.select_end), MAX(state.select_start, state.select_end));
    if (*selected)
        glfwSetClipboardString(NULL, selected);
    free(selected);
}

static void move_cursor(int to, bool selects) {
    if (!STB_TEXT_HAS_SELECTION(&state))
        state.select_start = state.cursor;
    if (!selects)
        state.select_start = to;
    state.cursor = state.select_end = to;
}

// The arrows go the way that they point, in the direction of the line as a whole.
static void move_sideways(bool rightwards, int modifiers) {
    bool forwards = rightwards != caret_at(text_carets(), state.cursor)->is_right_to_left;
    bool selects = modifiers & GLFW_MOD_SHIFT;
    int key = forwards ? STB_TEXTEDIT_K_RIGHT : STB_TEXTEDIT_K_LEFT;
    if (modifiers & GLFW_MOD_CONTROL)
        stb_textedit_key(&text, &state, key | CONTROL_FLAG | (selects ? SHIFT_FLAG : 0));
    else if (STB_TEXT_HAS_SELECTION(&state) && !selects)
        stb_textedit_key(&text, &state, key); // to that end of the selection
    else
        move_cursor(caret_step(text_carets(), state.cursor, forwards ? 1 : -1), selects);
}

static void move_vertically(bool downwards, bool selects) {
    const weft_caret *from = caret_at(text_carets(), state.cursor);
    if (isnan(column))
        column = from->start;
    if (downwards || from->line > 0)
        move_cursor(caret_nearest(text_carets(), downwards ? from->line + 1 : from->line - 1, column), selects);
}

static void erase(bool forwards) {
    bool erases_one = !forwards && caret_at(text_carets(), state.cursor)->erases_one && state.cursor > 0;
    if (!STB_TEXT_HAS_SELECTION(&state))
        move_cursor(erases_one ? state.cursor - 1 : caret_step(text_carets(), state.cursor, forwards ? 1 : -1),
                    true);
    stb_textedit_cut(&text, &state);
}

static void press_key(int key, int modifiers, unsigned flags) {
    bool control = modifiers & GLFW_MOD_CONTROL;
    stb_textedit_clamp(&text, &state);
    if (key == GLFW_KEY_UP || key == GLFW_KEY_DOWN) {
        move_vertically(key == GLFW_KEY_DOWN, modifiers & GLFW_MOD_SHIFT);
        return;
    }
    column = NAN;
    if (control && key == GLFW_KEY_A)
        select_all();
    else if (control && key == GLFW_KEY_V)
        paste(glfwGetClipboardString(NULL), flags & FIELD_MULTILINE);
    else if (control && (key == GLFW_KEY_C || key == GLFW_KEY_X))
        copy_selection();
    else if (control && key == GLFW_KEY_BACKSPACE)
        stb_textedit_key(&text, &state, STB_TEXTEDIT_K_WORDLEFT | SHIFT_FLAG);
    else if (key == GLFW_KEY_BACKSPACE || key == GLFW_KEY_DELETE)
        erase(key == GLFW_KEY_DELETE);
    else if (key == GLFW_KEY_LEFT || key == GLFW_KEY_RIGHT)
        move_sideways(key == GLFW_KEY_RIGHT, modifiers);
    else if (key == GLFW_KEY_PAGE_UP || key == GLFW_KEY_PAGE_DOWN)
        move_cursor(key == GLFW_KEY_PAGE_UP ? 0 : STB_TEXTEDIT_STRINGLEN(&text), modifiers & GLFW_MOD_SHIFT);
    else if (key == GLFW_KEY_ENTER)
        stb_textedit_key(&text, &state, '\n');
    else
        stb_textedit_key(&text, &state,
                         KEY_FLAG | key | (control ? CONTROL_FLAG : 0) |
                             (modifiers & GLFW_MOD_SHIFT ? SHIFT_FLAG : 0));
    if (control && (key == GLFW_KEY_X || key == GLFW_KEY_BACKSPACE))
        stb_textedit_cut(&text, &state);
}

static field_state handle_keys(unsigned flags) {
    int key = ui.event.key, modifiers = ui.event.modifiers;
    bool breaks_line = key == GLFW_KEY_ENTER && modifiers == GLFW_MOD_SHIFT && (flags & FIELD_MULTILINE);
    bool ends = !breaks_line && (key == GLFW_KEY_ENTER || key == GLFW_KEY_ESCAPE || key == GLFW_KEY_TAB);
    bool is_vertical =
        key == GLFW_KEY_UP || key == GLFW_KEY_DOWN || key == GLFW_KEY_PAGE_UP || key == GLFW_KEY_PAGE_DOWN;
    if (ui_take(EVENT_TEXT)) {
        stb_textedit_key(&text, &state, (int)ui.event.character);
        column = NAN;
        return FIELD_CHANGED;
    }
    if ((flags & FIELD_KEEPS_FOCUS) && (ends || is_vertical || ui.event.kind == EVENT_BLUR))
        return FIELD_IDLE;
    if (ui_take(EVENT_BLUR) || (ends && ui_take(EVENT_KEY))) {
        focused = 0;
        return key == GLFW_KEY_ESCAPE ? FIELD_CANCELLED : FIELD_DONE;
    }
    if (key < 0 || !ui_take(EVENT_KEY))
        return FIELD_IDLE;
    if (!is_vertical || (flags & FIELD_MULTILINE))
        press_key(key, modifiers, flags);
    return FIELD_CHANGED;
}

// What a character covers, from the start of the text. In right-to-left text it starts at the right.
static rect box_of(int index) {
    const weft_caret *caret = caret_at(text_carets(), index);
    float height = line_height(text.font);
    return (rect){fminf(caret->start, caret->end) * text.font.size, (float)caret->line * height,
                  fabsf(caret->end - caret->start) * text.font.size, height};
}

static void paint_selection(point origin) {
    int end = MAX(state.select_start, state.select_end);
    for (int i = MIN(state.select_start, state.select_end); i < end; i++) {
        rect box = box_of(i);
        if (text.characters[i] == '\n')
            box.width = text.font.size / 4;
        paint_box((rect){origin.x + box.x, origin.y + box.y, box.width, box.height}, 0,
                  mixed(COLOR_FIELD, COLOR_ACCENT, 0.45F));
    }
}

static void paint_edited(rect inner) {
    stb_textedit_clamp(&text, &state);
    point cursor = {caret_at(text_carets(), state.cursor)->start * text.font.size, box_of(state.cursor).y};
    float height = line_height(text.font);
    scrolled = fmaxf(fminf(scrolled, cursor.x), cursor.x - inner.width + 1);
    point origin = {inner.x - scrolled, inner.y - fmaxf(cursor.y + height - inner.height - 1, 0)};
    paint_selection(origin);
    paragraph((rect){origin.x, origin.y, INFINITY, 0}, text.font, COLOR_TEXT, field_text());
    paint_box((rect){origin.x + cursor.x, origin.y + cursor.y + 1, 1.4F, height - 2}, 0, COLOR_ACCENT);
}

// `at` is from the start of the text.
static void point_at(point at, bool selects) {
    size_t line = (size_t)(at.y / line_height(text.font));
    move_cursor(caret_nearest(text_carets(), line, at.x / text.font.size), selects);
    column = NAN;
}

static weft_color outline_color(widget_id id, rect box) {
    if (focused == id)
        return COLOR_ACCENT;
    return ui_hovers(box) ? COLOR_OUTLINE : COLOR_EDGE;
}

field_state ui_field(widget_id id, rect box, font font, const char *shown, unsigned flags) {
    float margin = flags & FIELD_MULTILINE ? 4 : (box.height - line_height(font)) / 2;
    rect inner = rect_inset(box, PADDING, margin);
    pointer_action pointer_action = ui_pointer(id, box);
    bool takes_focus = pointer_action == PRESSED && focused != id;
    if (takes_focus)
        field_focus(id, shown, true);
    if (!(flags & FIELD_BARE)) {
        paint_box(box, CORNER, COLOR_FIELD);
        paint_outline(box, CORNER, 1, outline_color(id, box));
    }
    if (focused != id) {
        label(rect_inset(box, PADDING, 0), font, ALIGN_LEFT, COLOR_TEXT, shown);
        return FIELD_IDLE;
    }
    if (font.strong != text.font.strong)
        drop_carets(&text);
    text.font = font;
    focused_box = box;
    point at = {ui.pointer.x - inner.x + scrolled,
                flags & FIELD_MULTILINE ? fmaxf(ui.pointer.y - inner.y, 0) : 1};
    if (pointer_action == PRESSED && ui.event.clicks == 2)
        select_all();
    else if (pointer_action == PRESSED && !takes_focus)
        point_at(at, false);
    else if (pointer_action == DRAGGED && ui.has_dragged)
        point_at(at, true);
    if (is_painting()) {
        rect outer_clip = paint_clip(rect_inset(box, 2, 1));
        paint_edited(inner);
        paint_unclip(outer_clip);
    }
    return handle_keys(flags);
}
