// Fuzzy search.
#include "ui/popup.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

// The score of a word by where it is found.
enum {
    WHOLE = 1000,
    START = 700,
    WORD_START = 450,
    INITIALS = 330,
    IN_DETAIL = 300,
    INSIDE = 220,
    SCATTERED = 90,
    IN_HELP = 40
};

static bool starts_word(const char *text, const char *at) {
    return at == text || !isalnum((unsigned char)at[-1]) ||
           (isupper((unsigned char)*at) && !isupper((unsigned char)at[-1]));
}

static bool has_part(const char *text, const char *word, size_t length, bool at_word_start) {
    for (const char *at = text; at && *at; at++)
        if (strncasecmp(at, word, length) == 0 && (!at_word_start || starts_word(text, at)))
            return true;
    return false;
}

// With `by_words`, each letter has to start a word or follow the one before: "lsp" for "LinearSpread".
static bool has_in_order(const char *text, const char *word, size_t length, bool by_words) {
    size_t found = 0;
    bool follows = false;
    for (const char *at = text; *at && found < length; at++) {
        follows = tolower((unsigned char)*at) == tolower((unsigned char)word[found]) &&
                  (follows || starts_word(text, at) || (!by_words && found > 0));
        found += follows;
    }
    return found == length;
}

static int score_word(const choice *choice, const char *word, size_t length) {
    const char *label = choice->label;
    if (strncasecmp(label, word, length) == 0)
        return label[length] ? START : WHOLE;
    if (has_part(label, word, length, true))
        return WORD_START;
    if (has_in_order(label, word, length, true))
        return INITIALS;
    if (has_part(choice->detail, word, length, true))
        return IN_DETAIL;
    if (has_part(label, word, length, false))
        return INSIDE;
    if (length > 2 && has_in_order(label, word, length, false))
        return SCATTERED;
    return has_part(choice->help, word, length, true) ? IN_HELP : 0;
}

int match_score(const choice *choice, const char *query) {
    static const char separators[] = " ()";
    int total = 0;
    for (size_t length;; query += length) {
        query += strspn(query, separators);
        length = strcspn(query, separators);
        if (!length)
            break;
        int score = score_word(choice, query, length);
        if (score == 0)
            return 0;
        total += score;
    }
    // Among equal matches, a shorter label wins, and then a category without a variant.
    bool is_variant = choice->detail && strchr(choice->detail, ' ');
    return total == 0 ? 1 : total - (int)strnlen(choice->label, IN_HELP / 2) - is_variant;
}
