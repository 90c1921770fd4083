// The table that maps vvvv's names to weft's. The head of vvvv/mapping.tsv explains its rows.
#pragma once

#include "base/memory.h"
#include "base/problem.h"

#include <stdbool.h>

typedef enum v4p_verb {
    V4P_LIST,
    V4P_WORD,
    V4P_NODE,
    V4P_IN,
    V4P_OUT,
    V4P_ENTRY,
    V4P_DEFAULT,
    V4P_DROP,
    V4P_NEUTRAL,
    V4P_COUNT,
    V4P_HOLDS,
    V4P_EXTRA,
    V4P_HAND,
    V4P_SHARE,
} v4p_verb;

typedef struct v4p_rule {
    v4p_verb verb;
    const char *cells[3]; // after the verb; empty where the row has none
} v4p_rule;

typedef struct v4p_table {
    v4p_rule *rules; // a growing array
    arena arena;
} v4p_table;

// Reads the rows that apply to files of this version; an empty version means the newest. At an invalid row,
// adds a problem "name:line: cause" and gives false. The table starts as zeros, and must be freed either way.
bool v4p_table_parse(v4p_table *table, const char *text, const char *version, const char *name,
                     problem **problems);
void v4p_table_free(v4p_table *table);

// Whether a name fits a pattern, in any letter case. A pattern has `*` for any text and `{a,b}` for choices.
bool v4p_matches(const char *pattern, const char *name);
// Gives `other`, with its `*` replaced by what the pattern's first `*` matches in `name`, which must match.
const char *v4p_renamed(const char *pattern, const char *other, const char *name, arena *arena);

// The rules of all sections that fit a node's name, in the table's order, as a growing array.
const v4p_rule **v4p_rules_for(const v4p_table *table, const char *node);
// The first with this verb whose first cell fits the name, or NULL.
const v4p_rule *v4p_find_rule(const v4p_rule **rules, v4p_verb verb, const char *name);
// A node's name with the words replaced that the table lists.
const char *v4p_reworded(const v4p_table *table, const char *node, arena *arena);
