// Techniques, and the states of passes and samplers.
#include "fold.h"
#include "parser.h"
#include "state.h"
#include "typing.h"

#include <ctype.h>
#include <string.h>

static const state_kind *reading; // the state whose value is being read
static bool variables_come_first; // within brackets, a variable hides a constant of its name
static bool saw_modern_profile;

node *state_constant(const token *name) {
    double number;
    if (!reading || (variables_come_first && find_variable(name->text)) ||
        !state_kind_find_constant(reading, name->text, &number))
        return NULL;
    return make_number(name->at, BASE_INT, number);
}

node *make_compile(location at, const char *profile, const token *entry, node **arguments) {
    node *shader = node_of(NODE_COMPILE, at, &shader_type, arrlenu(arguments), arguments);
    function **overloads = find_functions(entry->text);
    if (!overloads)
        fail_unknown(entry, "function");
    shader->function = arrlast(overloads);
    shader->text = profile;
    return shader;
}

// For the message about a profile that is not supported, from its first letter.
static const char *profile_kind(char letter) {
    switch (letter) {
    case 'C': return "compute";
    case 'G': return "geometry";
    default: return "such";
    }
}

node *parse_compile(location at, bool in_brackets) {
    const state_kind *outer = reading;
    reading = NULL;
    if (in_brackets)
        expect("(");
    const token *profile = expect_name();
    const char *name = to_uppercase(profile->text);
    if (strlen(name) < 4 || name[1] != 'S' || name[2] != '_' || !isdigit((unsigned char)name[3]))
        fail(profile->at, "'%s' is not a profile such as vs_3_0 or ps_3_0", profile->text);
    if (*name != 'V' && *name != 'P')
        fail(profile->at, "%s shaders are not supported, only vertex and pixel shaders", profile_kind(*name));
    saw_modern_profile |= name[3] > '3';
    if (in_brackets)
        expect(",");
    const token *entry = expect_name();
    expect("(");
    node *shader = make_compile(at, name, entry, parse_arguments());
    if (in_brackets)
        expect(")");
    reading = outer;
    return shader;
}

// A word, which may be in brackets.
static const token *take_lone_value(bool in_brackets) {
    const token *word = peek(in_brackets);
    for (int i = 0; i < (in_brackets ? 3 : 1); i++)
        take();
    return word;
}

static node *parse_state_value(const state_kind *kind) {
    if (kind->type == STATE_ANY) {
        while (!next_is(";") && !next_is("}") && peek(0)->kind != TOKEN_END)
            take();
        return NULL;
    }
    bool is_object = kind->type == STATE_TEXTURE || kind->type == STATE_SAMPLER || kind->type == STATE_SHADER;
    bool in_brackets = next_is("(") || next_is("<");
    if (is_object && is_among(to_uppercase(peek(in_brackets)->text), "NULL 0 ")) {
        take_lone_value(in_brackets);
        return NULL;
    }
    const state_kind *outer = reading;
    reading = kind;
    variables_come_first = in_brackets;
    const token *first = peek(0);
    if (first->kind == TOKEN_WORD && kind->constants && !token_is(peek(1), "(") && !state_constant(first) &&
        !find_variable(first->text))
        fail(first->at, "%s cannot be '%s'%s", kind->name, first->text, state_kind_hint(kind, first->text));
    node *value = take_if("<") ? parse_operand() : parse_initializer();
    if (token_is(first, "<"))
        expect(">");
    reading = outer;
    return state_value(kind, value);
}

// As in SetPixelShader(CompileShader(ps_4_0, Main())).
static void parse_setter(const token *name, state **states) {
    bool is_known = is_among(name->text, "SetVertexShader SetPixelShader ");
    if (!is_known && !strstr(name->text, "Shader"))
        fail(name->at, "%s needs Direct3D 10 or later and is not supported", name->text);
    const state_kind *kind = state_kind_named(name->at, is_known ? name->text + strlen("Set") : "PixelShader");
    state parsed = {kind, 0, parse_state_value(kind)};
    if (is_known)
        arrput(*states, parsed);
    else if (parsed.value)
        fail(name->at, "only vertex and pixel shaders are supported");
    expect(")");
}

static void parse_state(state **states, bool in_sampler) {
    const token *name = expect_name();
    if (take_if("(")) {
        parse_setter(name, states);
        return;
    }
    state parsed = {.kind = state_kind_named(name->at, name->text)};
    if (in_sampler && parsed.kind->group != GROUP_SAMPLER)
        fail(name->at, "%s is not a state of a sampler", parsed.kind->name);
    if (take_if("[")) {
        double index = required_number(parse_expression());
        if (index < 0 || index > UINT8_MAX)
            fail(name->at, "%s has no index %g", parsed.kind->name, index);
        parsed.index = (unsigned)index;
        expect("]");
    }
    expect("=");
    // Microsoft's compiler does not look at the states of a sampler until a technique needs them.
    bool in_brackets = next_is("(") || next_is("<");
    const token *value = peek(in_brackets);
    if (in_sampler && parsed.kind->type == STATE_TEXTURE && value->kind == TOKEN_WORD &&
        !find_variable(value->text) && !text_equal(to_uppercase(value->text), "NULL"))
        parsed.unknown_texture = take_lone_value(in_brackets);
    else
        parsed.value = parse_state_value(parsed.kind);
    arrput(*states, parsed);
}

static void parse_states(state **states, bool in_sampler) {
    for (expect("{"); !take_if("}");) {
        if (take_if(";"))
            continue;
        parse_state(states, in_sampler);
        if (!next_is("}"))
            expect(";");
    }
}

node *parse_sampler_state(location at) {
    node *sampler = node_new(NODE_SAMPLER, at, &sampler_type);
    parse_states(&sampler->states, true);
    return sampler;
}

void parse_technique(parsed_effect *effect) {
    technique parsed = {.at = peek(0)->at};
    parsed.name =
        peek(0)->kind == TOKEN_WORD ? take()->text : format("Technique%zu", arrlenu(effect->techniques));
    parse_annotations();
    for (expect("{"); !take_if("}");) {
        if (take_if(";"))
            continue;
        if (!take_keyword("pass"))
            fail_expected("'pass'");
        if (peek(0)->kind == TOKEN_WORD)
            take();
        parse_annotations();
        // Direct3D 9 restores no state between the passes of a technique.
        state *states = NULL, *before = parsed.passes ? arrlast(parsed.passes) : NULL;
        EACH (kept, before)
            if (kept == state_find(before, kept->kind->name, kept->index))
                arrput(states, *kept);
        parse_states(&states, false);
        arrput(parsed.passes, states);
    }
    effect->names_modern_profile = saw_modern_profile;
    arrput(effect->techniques, parsed);
}
