#include "strings/nodes.h"

static const weft_node_type *const node_types[] = {
    &add_type,          &add_all_type,    &separate_type,    &split_type,
    &caps_type,         &equal_type,      &sort_type,        &length_type,
    &copy_type,         &clean_type,      &pad_type,         &repeat_type,
    &quote_type,        &format_type,     &find_type,        &subtract_type,
    &substitute_type,   &sift_type,       &as_string_type,   &as_value_type,
    &format_value_type, &ord_type,        &encode_html_type, &encode_attribute_type,
    &decode_html_type,  &encode_url_type, &decode_url_type,  NULL};
static const weft_plugin plugin = {.node_types = node_types, .load = load_alphabets};
WEFT_ENTRY(plugin);
