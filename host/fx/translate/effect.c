#include "effect.h"

#include "describe.h"
#include "parameter.h"
#include "parser.h"
#include "pass.h"
#include "state.h"
#include "wpf.h"

// A file without techniques is a filter, and its `main` a pixel shader.
static technique filter_technique(const char *path) {
    location start = {path, 1, 1, NULL};
    if (!find_functions("main"))
        fail(start, "the file has no technique, and no pixel shader called 'main'");
    state *states = NULL, **passes = NULL;
    node *shader = make_compile(start, "PS_3_0", &(token){.text = "main", .at = start}, NULL);
    arrput(states, ((state){state_kind_named(start, "PixelShader"), 0, shader}));
    arrput(passes, states);
    return (technique){"Filter", start, passes};
}

static cJSON *translate_technique(parsed_effect *effect, const technique *parsed, bool is_filter) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", parsed->name);
    cJSON *passes = cJSON_AddArrayToObject(json, "passes");
    EACH (states, parsed->passes)
        cJSON_AddItemToArray(passes, pass_translate(effect, *states, is_filter, parsed->at));
    return json;
}

cJSON *effect_translate(const char *path, const char *built_in) {
    const char *text;
    token *tokens = preprocess(path, &text);
    parsed_effect effect = {0};
    parse_file(&effect, tokenize("(built in)", built_in));
    wpf_recognize(&effect, tokens, text);
    scope_open();
    parse_file(&effect, tokens);
    parameters_lay_out(&effect);
    bool is_filter = !effect.techniques;
    if (is_filter)
        arrput(effect.techniques, filter_technique(path));

    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "help", described_help(text));
    cJSON_AddBoolToObject(json, "is_filter", is_filter);
    cJSON *techniques = cJSON_AddArrayToObject(json, "techniques");
    EACH (parsed, effect.techniques)
        cJSON_AddItemToArray(techniques, translate_technique(&effect, parsed, is_filter));
    return json;
}
