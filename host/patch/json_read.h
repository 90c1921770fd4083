// json_parse for a format with rules of its own, whose errors get a line and column too.
#pragma once

#include "base/problem.h"
#include "patch/json_syntax.h"
#include "patch/json_tree.h"

// `check` is called instead of json_check, so it must reject duplicate keys itself.
cJSON *json_read(json_text text, bool (*check)(const cJSON *root, json_error *error), const char *name,
                 problem **problems);
