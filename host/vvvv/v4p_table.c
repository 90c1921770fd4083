#include "vvvv/v4p_table.h"

#include "base/array.h"
#include "base/text.h"

#include <string.h>
#include <strings.h>

static const struct {
    const char *name;
    size_t min_cells, max_cells;
} verbs[] = {
    [V4P_LIST] = {"list", 2, 2},       [V4P_WORD] = {"word", 2, 2},   [V4P_NODE] = {"node", 1, 2},
    [V4P_IN] = {"in", 2, 2},           [V4P_OUT] = {"out", 2, 2},     [V4P_ENTRY] = {"entry", 3, 3},
    [V4P_DEFAULT] = {"default", 2, 2}, [V4P_DROP] = {"drop", 1, 1},   [V4P_NEUTRAL] = {"neutral", 2, 2},
    [V4P_COUNT] = {"count", 1, 1},     [V4P_HOLDS] = {"holds", 1, 1}, [V4P_EXTRA] = {"extra", 2, 3},
    [V4P_HAND] = {"hand", 3, 3},       [V4P_SHARE] = {"share", 2, 2},
};

static bool starts_section(v4p_verb verb) {
    return verb == V4P_LIST || verb == V4P_WORD || verb == V4P_NODE;
}

// The text with `length` bytes at `part` exchanged.
static const char *spliced(const char *text, const char *part, size_t length, const char *other, arena *arena) {
    return arena_format(arena, "%.*s%s%s", (int)(part - text), text, other, part + length);
}

static const char *expand_lists(v4p_table *table, const char *cell) {
    for (size_t i = 0; i < arrlenu(table->rules) && strchr(cell, '$'); i++) {
        const v4p_rule *list = &table->rules[i];
        const char *use = list->verb == V4P_LIST ? strstr(cell, list->cells[0]) : NULL;
        if (use)
            cell = spliced(cell, use, strlen(list->cells[0]), list->cells[1], &table->arena);
    }
    return cell;
}

// Gives the cause if the row is invalid. `*before` is set if the row applies only to versions before that one.
static const char *read_row(v4p_table *table, char *row, v4p_rule *rule, const char **before) {
    const char *verb = strtok_r(row, "\t", &row);
    *rule = (v4p_rule){0, {"", "", ""}};
    while (!text_equal(verb, verbs[rule->verb].name))
        if (++rule->verb == COUNT_OF(verbs))
            return "the row starts with an unknown word";
    size_t count = 0;
    for (const char *cell; (cell = strtok_r(NULL, "\t", &row));) {
        if (text_starts_with(cell, "before "))
            *before = cell + strlen("before ");
        else if (count == verbs[rule->verb].max_cells)
            return "the row has too many cells";
        else
            rule->cells[count++] = expand_lists(table, cell);
    }
    return count < verbs[rule->verb].min_cells ? "the row has too few cells; tabs set them apart" : NULL;
}

bool v4p_table_parse(v4p_table *table, const char *text, const char *version, const char *name,
                     problem **problems) {
    bool section_applies = true;
    char *rest = arena_text(&table->arena, text);
    for (size_t line = 1; rest; line++) {
        char *row = strsep(&rest, "\n");
        row[strcspn(row, "\r")] = '\0';
        row += strspn(row, "\t ");
        if (!*row || *row == '#')
            continue;
        v4p_rule rule;
        const char *before = NULL, *cause = read_row(table, row, &rule, &before);
        if (cause) {
            problems_add(problems, PROBLEM_SYNTAX, NULL, "%s:%zu: %s", name, line, cause);
            return false;
        }
        bool applies = !before || (*version && text_compare_naturally(version, before) < 0);
        if (starts_section(rule.verb))
            section_applies = applies;
        if (applies && section_applies)
            arrput(table->rules, rule);
    }
    return true;
}

void v4p_table_free(v4p_table *table) {
    arrfree(table->rules);
    arena_free(&table->arena);
}

bool v4p_matches(const char *pattern, const char *name) {
    size_t plain = strcspn(pattern, "*{");
    if (strncasecmp(pattern, name, plain) != 0)
        return false;
    pattern += plain;
    name += plain;
    if (*pattern == '*') {
        while (!v4p_matches(pattern + 1, name))
            if (!*name++)
                return false;
        return true;
    }
    const char *end = *pattern ? strchr(pattern, '}') : NULL;
    for (size_t length; end && pattern++ < end; pattern += length) {
        length = strcspn(pattern, ",}");
        if (strncasecmp(pattern, name, length) == 0 && v4p_matches(end + 1, name + length))
            return true;
    }
    return !end && !*name;
}

const char *v4p_renamed(const char *pattern, const char *other, const char *name, arena *arena) {
    const char *star = strchr(pattern, '*'), *other_star = strchr(other, '*');
    if (!star || !other_star)
        return other;
    char *prefix = arena_format(arena, "%.*s", (int)(star - pattern), pattern), *rest = arena_text(arena, name);
    // The prefix and the star each match as little of the name as they can.
    size_t start = 0, end;
    for (; name[start]; rest[start] = name[start], start++) {
        rest[start] = '\0';
        if (v4p_matches(prefix, rest))
            break;
    }
    for (end = start; name[end] && !v4p_matches(star + 1, name + end);)
        end++;
    return spliced(other, other_star, 1, arena_format(arena, "%.*s", (int)(end - start), name + start), arena);
}

const v4p_rule **v4p_rules_for(const v4p_table *table, const char *node) {
    const v4p_rule **rules = NULL;
    bool matches = false;
    EACH (rule, table->rules) {
        if (starts_section(rule->verb))
            matches = rule->verb == V4P_NODE && v4p_matches(rule->cells[0], node);
        if (matches)
            arrput(rules, rule);
    }
    return rules;
}

const v4p_rule *v4p_find_rule(const v4p_rule **rules, v4p_verb verb, const char *name) {
    EACH (rule, rules)
        if ((*rule)->verb == verb && v4p_matches((*rule)->cells[0], name))
            return *rule;
    return NULL;
}

const char *v4p_reworded(const v4p_table *table, const char *node, arena *arena) {
    EACH (rule, table->rules) {
        const char *word = rule->verb == V4P_WORD ? strcasestr(node, rule->cells[0]) : NULL;
        size_t length = strlen(rule->cells[0]);
        if (word && (word == node || word[-1] == '(') && (word[length] == ' ' || word[length] == ')'))
            node = spliced(node, word, length, rule->cells[1], arena);
    }
    return node;
}
