// Nodes for strings. Lengths and positions count characters, not bytes.
#pragma once

#include "common/bins.h"
#include "common/text.h"

#define STRING_PIN(name, help) \
    { name, help, WEFT_STRING }
#define TEXT_PIN STRING_PIN("Input", "The text.")
#define CASE_PIN(on) \
    { "Case Sensitive", "Whether capitals and small letters differ.", .initial = #on, .flags = WEFT_TOGGLE }

// For the plugin's `load`.
const char *load_alphabets(void);
uint32_t lower_case(uint32_t character);
// As strcmp, with capitals counted as small letters.
int compare_folded(const char *a, const char *b);

enum { MAX_ENTITY_LENGTH = 8 };
// The character that HTML writes as &name; or 0 if there is none.
uint32_t named_character(const char *name);

extern const weft_node_type add_type, add_all_type, separate_type, split_type;
extern const weft_node_type caps_type, equal_type, sort_type;
extern const weft_node_type length_type, copy_type, clean_type, pad_type, repeat_type, quote_type, format_type;
extern const weft_node_type find_type, subtract_type, substitute_type, sift_type;
extern const weft_node_type as_string_type, as_value_type, format_value_type, ord_type;
extern const weft_node_type encode_html_type, encode_attribute_type, decode_html_type, encode_url_type,
    decode_url_type;
