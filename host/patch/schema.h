// What makes JSON a patch. Loading and editing go by the same rules, so whatever is saved loads again.
#pragma once

#include "patch/json_tree.h"
#include "patch/patch.h"

// The key of a node's object for this part: "pins", "links", or NULL.
const char *schema_section(patch_part part);
// Whether this is a key of the format's structure, which no PATCH_KEY edit touches.
bool schema_reserves(patch_place place);

bool schema_check_document(const cJSON *root, json_error *error);
// Whether a place may hold this value, or nothing if it is NULL.
bool schema_allows(patch_place place, const cJSON *value);
