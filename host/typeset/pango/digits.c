#include "typeset/pango/digits.h"

// A glyph, and how far it is from there to the next glyph or to the end of the line.
typedef struct step {
    const weft_glyph *glyph;
    float width;
} step;

// Two neighbours in a pattern, of which one or both are zeros. All patterns that have them share this.
typedef struct pair {
    step first;
    const weft_glyph *second; // NULL at the end of a line
    step steps[10][10];       // by the digits in their places, or 0 for what is no digit; no glyph until learnt
} pair;

// One glyph of a pattern.
typedef struct digit_slot {
    pair *pair;   // that starts with it; NULL if no digit is near
    int digit_at; // in the text; -1 if it is no digit
} digit_slot;

static unsigned hash_pair(const void *key) {
    const pair *pair = key;
    return g_direct_hash(pair->first.glyph) * 31 + g_direct_hash(pair->second);
}

static gboolean are_equal(const void *first, const void *second) {
    const pair *a = first, *b = second;
    return a->first.glyph == b->first.glyph && a->first.width == b->first.width && a->second == b->second;
}

void digits_open(digit_store *store) {
    store->pairs = g_hash_table_new_full(hash_pair, are_equal, g_free, NULL);
}

void digits_close(digit_store *store) {
    g_hash_table_unref(store->pairs);
}

static bool is_ascii(char byte) {
    return (unsigned char)byte < 0x80;
}

// Beyond ASCII, a neighbour may be a mark that combines with the digit.
static bool is_replaced(const char *text, size_t length, size_t at) {
    return g_ascii_isdigit(text[at]) && (at == 0 || is_ascii(text[at - 1])) &&
           (at + 1 == length || is_ascii(text[at + 1]));
}

bool digits_to_zeros(const char *text, size_t length, char *zeroed) {
    bool has_digits = false;
    for (size_t i = 0; i < length; i++) {
        bool is_digit = is_replaced(text, length, i);
        zeroed[i] = is_digit ? '0' : text[i];
        has_digits |= is_digit;
    }
    return has_digits;
}

static step step_at(const weft_text_line *line, size_t i) {
    float next = i + 1 < line->glyph_count ? line->glyphs[i + 1].x : line->width;
    return (step){line->glyphs[i].glyph, next - line->glyphs[i].x};
}

static int digit_in(const digit_slot *slot, const char *text) {
    return slot->digit_at < 0 ? 0 : text[slot->digit_at] - '0';
}

// What is known of the step from a slot that has a pair, with the digits of this text.
static step *known_step(const digit_slot *slot, const char *text) {
    return &slot->pair->steps[digit_in(slot, text)][slot->pair->second ? digit_in(slot + 1, text) : 0];
}

// Changes a line of the pattern into that of the text, with its glyphs in `glyphs`.
static bool fill_in_line(weft_text_line *line, const digit_slot *slots, const char *text,
                         weft_placed_glyph *glyphs) {
    if (!line->glyph_count)
        return true;
    float x = line->glyphs[0].x;
    for (size_t i = 0; i < line->glyph_count; i++) {
        step step = slots[i].pair ? *known_step(&slots[i], text) : step_at(line, i);
        if (!step.glyph)
            return false;
        glyphs[i] = (weft_placed_glyph){step.glyph, x, line->glyphs[i].y};
        x += step.width;
    }
    line->glyphs = glyphs;
    line->width = x;
    return true;
}

const weft_text_layout *digits_fill_in(digit_store *store, const layout *pattern, const char *text) {
    if (!pattern->slots)
        return NULL;
    store->layout = (weft_text_layout){store->lines, pattern->public.line_count, pattern->public.glyph_count};
    for (size_t i = 0; i < pattern->public.line_count; i++) {
        weft_text_line *line = &store->lines[i];
        *line = pattern->public.lines[i];
        size_t first = line->glyphs - pattern->glyphs;
        if (!fill_in_line(line, pattern->slots + first, text, store->glyphs + first))
            return NULL;
        store->layout.width = MAX(store->layout.width, line->width);
    }
    return &store->layout;
}

// Whether each replaced digit has one glyph to itself, which moves nothing but its neighbours. A tab's width
// depends on all that is before it.
static bool can_be_pattern(const layout *pattern, const char *text, size_t length) {
    if (pattern->public.glyph_count > MAX_LABEL_LENGTH || memchr(text, '\t', length) || !pattern->is_verbatim)
        return false;
    int glyph_counts[MAX_LABEL_LENGTH] = {0};
    for (size_t i = 0; i < pattern->public.glyph_count; i++)
        glyph_counts[pattern->offsets[i]]++;
    for (size_t at = 0; at < length; at++)
        if (is_replaced(text, length, at) && glyph_counts[at] != 1)
            return false;
    return true;
}

static pair *find_pair(digit_store *store, step first, const weft_glyph *second) {
    pair wanted = {first, second}, *found = g_hash_table_lookup(store->pairs, &wanted);
    if (!found) {
        found = g_memdup2(&wanted, sizeof wanted);
        g_hash_table_add(store->pairs, found);
    }
    return found;
}

static digit_slot *new_slots(digit_store *store, const layout *pattern, const char *text, size_t length) {
    digit_slot *slots = g_new0(digit_slot, MAX(pattern->public.glyph_count, 1)), *slot = slots;
    for (size_t i = 0; i < pattern->public.glyph_count; i++)
        slots[i].digit_at = is_replaced(text, length, pattern->offsets[i]) ? pattern->offsets[i] : -1;
    for (size_t row = 0; row < pattern->public.line_count; row++) {
        const weft_text_line *line = &pattern->public.lines[row];
        for (size_t i = 0; i < line->glyph_count; i++, slot++) {
            bool is_last = i + 1 == line->glyph_count;
            if (slot->digit_at >= 0 || (!is_last && slot[1].digit_at >= 0))
                slot->pair = find_pair(store, step_at(line, i), is_last ? NULL : line->glyphs[i + 1].glyph);
        }
    }
    return slots;
}

static bool differs_only_in_digits(const layout *pattern, const layout *exact) {
    if (pattern->public.glyph_count != exact->public.glyph_count)
        return false;
    for (size_t i = 0; i < pattern->public.glyph_count; i++) {
        bool is_digit = pattern->slots[i].digit_at >= 0;
        if (pattern->offsets[i] != exact->offsets[i] || pattern->glyphs[i].y != exact->glyphs[i].y ||
            (!is_digit && pattern->glyphs[i].glyph != exact->glyphs[i].glyph))
            return false;
    }
    return true;
}

void digits_learn(digit_store *store, layout *pattern, const layout *exact, const char *text, size_t length) {
    if (!pattern->slots && can_be_pattern(pattern, text, length))
        pattern->slots = new_slots(store, pattern, text, length);
    if (!pattern->slots || !differs_only_in_digits(pattern, exact))
        return;
    const digit_slot *slot = pattern->slots;
    for (size_t row = 0; row < exact->public.line_count; row++) {
        const weft_text_line *line = &exact->public.lines[row];
        for (size_t i = 0; i < line->glyph_count; i++, slot++)
            if (slot->pair)
                *known_step(slot, text) = step_at(line, i);
    }
}
