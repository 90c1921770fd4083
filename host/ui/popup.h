// The one popup that may be open: a list to choose from, a question, or anything that its owner runs itself.
// While it is open, it alone gets events. Its callbacks are called after it has closed, so they may open
// another.
#pragma once

#include "ui/widgets.h"

typedef struct choice {
    const char *label;  // NULL: a line between groups
    const char *detail; // dim, after the label
    const char *keys;   // dim, at the right
    const char *help;   // under the list while it is highlighted
    const char *value;
    weft_color dot;
    bool disabled;
    bool is_demoted;  // comes after the other matches, however well it matches
    bool is_fallback; // comes last, whatever is typed
} choice;

typedef struct chooser {
    const char *prompt; // NULL: a menu, with no field to search in
    const char *title;
    point at;
    float width;
    // `value` is NULL if nothing matched what was typed.
    void (*pick)(void *context, const char *value, const char *typed);
    // Optional: fills the list anew for what has been typed, and gives the part of that to search for.
    const char *(*refill)(void *context, const char *typed);
    // Optional: help that is costly to get.
    const char *(*get_help)(void *context, const char *value);
    void *context;
    bool picks_typed; // nothing is highlighted until an arrow key is pressed; Tab completes
} chooser;

// Texts are copied. Add the choices after opening it.
void chooser_open(chooser chooser, const char *typed);
void chooser_add(choice choice);
void chooser_highlight(const char *value);

// The first button is the main one and the last is that of Escape. `buttons` ends in NULL.
void question_open(const char *title, const char *text, const char *const *buttons,
                   void (*answer)(void *context, int button), void *context);

// `run` lays out, handles and paints within `window`, and gives its box. A press outside that closes the popup.
void popup_open(rect (*run)(void *context, rect window), void *context);
void popup_close(void);
bool popup_is_open(void);
void popup_run(rect window);

// How well a choice matches the words that were typed; 0 if one of them does not. In match.c.
int match_score(const choice *choice, const char *query);
