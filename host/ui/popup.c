#include "ui/popup.h"

#include "base/memory.h"

enum { QUESTION_WIDTH = 440, MARGIN = 22, BUTTON_HEIGHT = 30, MAX_BUTTONS = 4 };

static struct {
    rect (*run)(void *context, rect window);
    void *context;
    unsigned serial;
} popup;

static struct question {
    const char *title, *text, *buttons[MAX_BUTTONS];
    int button_count;
    void (*answer)(void *context, int button);
    arena texts;
} question;

void popup_open(rect (*run)(void *context, rect window), void *context) {
    field_focus(0, NULL, false);
    popup.run = run;
    popup.context = context;
    popup.serial++;
}

void popup_close(void) {
    popup_open(NULL, NULL);
}

bool popup_is_open(void) {
    return popup.run;
}

void popup_run(rect window) {
    if (!popup.run)
        return;
    unsigned serial = popup.serial;
    rect box = popup.run(popup.context, window);
    bool pressed_outside = ui.event.kind == EVENT_PRESS && !rect_has(box, ui.pointer);
    if (serial == popup.serial && (pressed_outside || ui_take_key(GLFW_KEY_ESCAPE, 0)))
        popup_close();
    // The second click of a double one is meant for what the first was on.
    if (!(pressed_outside && ui.event.clicks == 2))
        ui.event.kind = EVENT_NONE;
}

static rect run_question(void *context, rect window) {
    float width = QUESTION_WIDTH - 2 * MARGIN;
    float text_height = paragraph((rect){.width = width}, FONT_BODY, (weft_color){0}, question.text).y;
    rect box = rect_around((point){window.width / 2, window.height * 0.42F}, QUESTION_WIDTH,
                           text_height + BUTTON_HEIGHT + 2 * MARGIN + 50);
    paint_box(window, 0, faded(COLOR_BLACK, 0.45F));
    paint_popup(box);
    rect rest = rect_inset(box, MARGIN, MARGIN), buttons = cut_bottom(&rest, BUTTON_HEIGHT);
    label(cut_top(&rest, 20), FONT_TITLE, ALIGN_LEFT, COLOR_TEXT, question.title);
    cut_top(&rest, 10);
    paragraph(rest, FONT_BODY, COLOR_DIM, question.text);

    int chosen = -1;
    if (ui_take_key(GLFW_KEY_ENTER, 0))
        chosen = 0;
    else if (ui_take_key(GLFW_KEY_ESCAPE, 0))
        chosen = question.button_count - 1;
    for (int i = 0; i < question.button_count; i++) {
        const char *text = question.buttons[i];
        rect button = cut_right(&buttons, label_width(FONT_STRONG, text) + 30);
        cut_right(&buttons, 8);
        // A button's first letter is its key.
        if (ui_button(id_of(0, "answer", i), button, i ? BUTTON_RAISED : BUTTON_MAIN, text) ||
            ui_take_key(text[0], 0))
            chosen = i;
    }
    if (chosen >= 0) {
        popup_close();
        question.answer(context, chosen);
    }
    return window; // so that no press is outside it and closes it
}

void question_open(const char *title, const char *text, const char *const *buttons,
                   void (*answer)(void *context, int button), void *context) {
    arena_free(&question.texts);
    question = (struct question){.answer = answer};
    question.title = arena_text(&question.texts, title);
    question.text = arena_text(&question.texts, text);
    for (; *buttons && question.button_count < MAX_BUTTONS; buttons++)
        question.buttons[question.button_count++] = arena_text(&question.texts, *buttons);
    popup_open(run_question, context);
}
