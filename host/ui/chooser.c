// A list to choose from, with or without a field to search it.
#include "base/array.h"
#include "base/text.h"
#include "ui/popup.h"

enum {
    PADDING = 6,
    FIELD_HEIGHT = 34,
    TITLE_HEIGHT = 28,
    HELP_HEIGHT = 62,
    SEPARATOR_HEIGHT = 9,
    MAX_ROWS = 12,
    MAX_MENU_ROWS = 24
};

typedef struct match {
    size_t index;
    int score;
    bool is_demoted;
} match;

static struct list {
    chooser setup;
    choice *choices;
    match *matches;
    bool is_filtered, has_help;
    ptrdiff_t highlighted; // among the matches, or -1
    double scrolled;
    arena texts;
} list;

static widget_id field_id(void) {
    return id_of(0, "search", 0);
}

static void drop_choices(void) {
    arrfree(list.choices);
    arrfree(list.matches);
    list.is_filtered = false;
}

void chooser_add(choice choice) {
    const char **texts[] = {&choice.label, &choice.detail, &choice.keys, &choice.help, &choice.value};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = arena_text(&list.texts, *texts[i]);
    list.has_help |= choice.help != NULL;
    arrput(list.choices, choice);
}

static int compare_matches(const void *first, const void *second) {
    const match *a = first, *b = second;
    if (a->is_demoted != b->is_demoted)
        return a->is_demoted ? 1 : -1;
    if (a->score != b->score)
        return b->score - a->score;
    return a->index < b->index ? -1 : 1;
}

static const choice *choice_at(ptrdiff_t row) {
    return row >= 0 && row < arrlen(list.matches) ? &list.choices[list.matches[row].index] : NULL;
}

static bool can_pick(ptrdiff_t row) {
    return choice_at(row) && choice_at(row)->label && !choice_at(row)->disabled;
}

// 0 hides the choice. A fallback shows once something is typed, below all matches.
static int score_of(const choice *choice, const char *query) {
    if (choice->is_fallback)
        return *query ? -1 : 0;
    return choice->label ? match_score(choice, query) : 1;
}

static void filter(void) {
    char *typed = text_copy(list.setup.prompt ? field_text() : "");
    const char *query = typed;
    if (list.setup.refill) {
        drop_choices();
        query = list.setup.refill(list.setup.context, typed);
    }
    ARRAY_CLEAR(list.matches);
    for (size_t i = 0; i < arrlenu(list.choices); i++) {
        const choice *choice = &list.choices[i];
        int score = score_of(choice, query);
        if (score)
            arrput(list.matches, ((match){i, score, choice->is_demoted || choice->is_fallback}));
    }
    if (list.matches)
        qsort(list.matches, arrlenu(list.matches), sizeof *list.matches, compare_matches);
    list.highlighted = list.setup.prompt && !list.setup.picks_typed ? 0 : -1;
    list.scrolled = 0;
    list.is_filtered = true;
    free(typed);
}

void chooser_highlight(const char *value) {
    filter();
    for (ptrdiff_t row = 0; row < arrlen(list.matches); row++)
        if (text_equal(choice_at(row)->value, value))
            list.highlighted = row;
    list.scrolled = (double)MAX(list.highlighted - MAX_ROWS / 2, 0) * ROW_HEIGHT;
}

static void pick(ptrdiff_t row) {
    chooser setup = list.setup;
    char *value = text_copy(can_pick(row) ? choice_at(row)->value : NULL),
         *typed = text_copy(setup.prompt ? field_text() : "");
    popup_close();
    setup.pick(setup.context, value, typed);
    free(value);
    free(typed);
}

static void step_highlight(int step, float visible_height) {
    ptrdiff_t count = arrlen(list.matches), row = list.highlighted < 0 && step < 0 ? 0 : list.highlighted;
    for (ptrdiff_t tried = 0; tried < count; tried++) {
        row = abs(step) > 1 ? MAX(MIN(row + step, count - 1), 0) : (row + step + count) % count;
        if (can_pick(row)) {
            list.highlighted = row;
            double top = (double)row * ROW_HEIGHT;
            list.scrolled = fmin(fmax(list.scrolled, top + ROW_HEIGHT - visible_height), top);
            return;
        }
    }
}

static void handle_keys(float visible_height) {
    static const int keys[] = {GLFW_KEY_UP, GLFW_KEY_DOWN, GLFW_KEY_PAGE_UP, GLFW_KEY_PAGE_DOWN};
    static const int steps[] = {-1, 1, -MAX_ROWS, MAX_ROWS};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (ui_take_key(keys[i], 0))
            step_highlight(steps[i], visible_height);
    ptrdiff_t likeliest = MAX(list.highlighted, 0);
    if (list.setup.picks_typed && can_pick(likeliest) && ui_take_key(GLFW_KEY_TAB, 0)) {
        field_focus(field_id(), choice_at(likeliest)->value, false);
        list.is_filtered = false;
    } else if (ui_take_key(GLFW_KEY_ENTER, 0) && (list.setup.prompt || can_pick(list.highlighted))) {
        pick(list.highlighted);
    }
}

static float row_height(const choice *choice) {
    return choice->label ? ROW_HEIGHT : SEPARATOR_HEIGHT;
}

static void paint_row(rect box, const choice *choice, bool highlighted) {
    if (!choice->label) {
        paint_box((rect){box.x + 4, rect_middle(box).y, box.width - 8, 1}, 0, COLOR_HOVER);
        return;
    }
    if (highlighted)
        paint_box(box, CORNER, mixed(COLOR_POPUP, COLOR_ACCENT, 0.24F));
    rect rest = rect_inset(box, 9, 0);
    if (choice->dot.a > 0)
        paint_disc((point){cut_left(&rest, 16).x + 4, rect_middle(rest).y}, 3.5F, choice->dot);
    if (choice->keys)
        label(cut_right(&rest, label_width(FONT_SMALL, choice->keys) + 10), FONT_SMALL, ALIGN_RIGHT,
              choice->disabled ? COLOR_FAINT : COLOR_DIM, choice->keys);
    label_run(&rest, FONT_BODY, choice->disabled ? COLOR_FAINT : COLOR_TEXT, choice->label);
    if (choice->detail)
        label(rest, FONT_SMALL, ALIGN_LEFT, highlighted ? COLOR_DIM : COLOR_FAINT, choice->detail);
}

// Gives the row that was clicked, or -1.
static ptrdiff_t run_rows(rect area, double height) {
    ui_scroll(id_of(0, "choices", 0), rect_inset(area, -PADDING / 2.0F, 0), height, &list.scrolled);
    ptrdiff_t clicked = -1;
    rect outer_clip = paint_clip(area);
    double top = area.y - list.scrolled;
    for (ptrdiff_t row = 0; row < arrlen(list.matches) && top < rect_bottom(area);
         top += row_height(choice_at(row++))) {
        rect box = {area.x, (float)top, area.width - (height > area.height ? 8.0F : 0),
                    row_height(choice_at(row))};
        if (rect_bottom(box) < area.y)
            continue;
        if (ui.event.kind == EVENT_MOVE && ui_hovers(box) && !list.setup.picks_typed)
            list.highlighted = can_pick(row) ? row : -1;
        paint_row(box, choice_at(row), row == list.highlighted || (list.setup.picks_typed && ui_hovers(box)));
        if (ui_pointer(id_of(0, "choice", row), box) == CLICKED && can_pick(row))
            clicked = row;
    }
    paint_unclip(outer_clip);
    if (!arrlen(list.matches))
        label(rect_inset((rect){area.x, area.y, area.width, ROW_HEIGHT}, 9, 0), FONT_BODY, ALIGN_LEFT,
              COLOR_FAINT, list.setup.picks_typed ? "" : "Nothing matches");
    return clicked;
}

static void paint_help(rect box) {
    const choice *choice = choice_at(list.highlighted);
    const char *help = choice ? choice->help : NULL;
    if (choice && !help && list.setup.get_help && is_painting())
        help = list.setup.get_help(list.setup.context, choice->value);
    paint_box((rect){box.x, box.y + 4, box.width, 1}, 0, COLOR_HOVER);
    box = (rect){box.x + 9, box.y + 11, box.width - 18, 3 * line_height(FONT_SMALL)};
    rect outer_clip = paint_clip(box);
    paragraph(box, FONT_SMALL, COLOR_DIM, help ? help : "");
    paint_unclip(outer_clip);
}

static rect run_list(void *context, rect window) {
    (void)context;
    if (!list.is_filtered)
        filter();
    const chooser *setup = &list.setup;
    double height = 0;
    EACH (match, list.matches)
        height += row_height(&list.choices[match->index]);
    float above = (setup->prompt ? FIELD_HEIGHT + 4.0F : 0) + (setup->title ? TITLE_HEIGHT : 0.0F),
          below = list.has_help ? HELP_HEIGHT : 0;
    float room =
        fminf((setup->prompt ? MAX_ROWS : MAX_MENU_ROWS) * ROW_HEIGHT, window.height - above - below - 40);
    float rows = fminf((float)fmax(height, ROW_HEIGHT), room);
    // Placed for its full height, so that the field stays where it is while the list shrinks.
    rect box = {setup->at.x, setup->at.y, setup->width,
                (setup->prompt ? room : rows) + above + below + 2 * PADDING};
    box = rect_kept_in(box, rect_inset(window, 6, 6));
    box.height = rows + above + below + 2 * PADDING;
    paint_popup(box);

    rect rest = rect_inset(box, PADDING, PADDING);
    if (setup->title)
        label(rect_inset(cut_top(&rest, TITLE_HEIGHT), 7, 0), FONT_STRONG, ALIGN_LEFT, COLOR_TEXT,
              setup->title);
    if (setup->prompt) {
        rect field = cut_top(&rest, FIELD_HEIGHT);
        font large = {14, false};
        list.is_filtered = ui_field(field_id(), field, large, "", FIELD_KEEPS_FOCUS) != FIELD_CHANGED;
        if (!*field_text())
            label(rect_inset(field, 10, 0), large, ALIGN_LEFT, COLOR_FAINT, setup->prompt);
        cut_top(&rest, 4);
    }
    if (list.has_help)
        paint_help(cut_bottom(&rest, HELP_HEIGHT));
    ptrdiff_t clicked = run_rows(rest, height);
    if (clicked >= 0)
        pick(clicked);
    else
        handle_keys(rows);
    return box;
}

void chooser_open(chooser chooser, const char *typed) {
    arena texts = {0};
    chooser.prompt = arena_text(&texts, chooser.prompt);
    chooser.title = arena_text(&texts, chooser.title);
    popup_open(run_list, NULL);
    if (chooser.prompt)
        field_focus(field_id(), typed ? typed : "", false);
    drop_choices();
    arena_free(&list.texts);
    list = (struct list){chooser, .has_help = chooser.get_help != NULL, .texts = texts};
}
