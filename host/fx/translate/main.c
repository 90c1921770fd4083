// weft-fx FILE: translates one effect and prints the result, as fx/translation.h describes it.
#include "base/child.h"
#include "effect.h"
#include "isf.h"
#include "operation.h"
#include "parameter.h"

#include <stdio.h>

void report_line(const cJSON *line) {
    puts(cJSON_PrintUnformatted(line));
    fflush(stdout);
}

void report_end(const cJSON *line) {
    report_line(line);
    _Exit(0);
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("usage: weft-fx FILE\n", stderr);
        return 2;
    }
    child_limit_self(2UL << 30, 60);
    const char *path = arguments[1];
    cJSON *json = text_ends_with(path, ".fs") ? isf_translate(path) : effect_translate(path, prelude());
    cJSON_AddItemToObject(json, "stages", stages_encode());
    parameters_encode(json);
    report_end(json);
}
