// Types, variables and functions, and the top level of a file.
#include "fold.h"
#include "parser.h"
#include "typing.h"
#include "unset.h"
#include "wpf.h"

#include <ctype.h>
#include <string.h>

variable *variable_new(const char *name, location at, const data_type *type) {

    return NEW_WITH(variable, .name = name, .at = at, .type = type, .register_number = -1);
}

static bool at_modifier(void) {
    // The words in the second list can also be names, as Direct3D 9 does not reserve them.
    return is_among(peek(0)->text, "static const uniform extern shared volatile inline in out inout row_major "
                                   "column_major unsigned ") ||
           (is_among(peek(0)->text,
                     "precise linear centroid nointerpolation noperspective sample snorm unorm ") &&
            peek(1)->kind == TOKEN_WORD);
}

bool at_declaration(void) {
    return at_modifier() || next_is("struct") || next_is("typedef") ||
           (peek(0)->kind == TOKEN_WORD && find_type(peek(0)->text) && !token_is(peek(1), "("));
}

// The tokenizer joins a closing > and the = of an initialiser into >=, so this splits them again.
static void expect_closing_angle(void) {
    if (next_is(">="))
        peek(0)->text = "=";
    else
        expect(">");
}

static const data_type *expect_type(void) {
    const data_type *type = parse_type();
    const char *name = peek(0)->text;
    if (!type &&
        (strstr(name, "Buffer") || strstr(name, "Stream") || text_starts_with(name, "RWTexture") ||
         is_among(name, "BlendState DepthStencilState RasterizerState SamplerComparisonState Texture2DArray "
                        "Texture2DMS GeometryShader ComputeShader ")))
        fail(peek(0)->at, "%s needs Direct3D 10 or later and is not supported", name);
    if (!type && peek(0)->kind == TOKEN_WORD)
        fail_unknown(peek(0), "type");
    if (!type)
        fail_expected("a type");
    return type;
}

// Parses the modifiers and the type that start a declaration, into a variable with no name.
static variable parse_specifiers(void) {
    variable model = {.comment = peek(0)->comment};
    bool is_unsigned = false;
    while (at_modifier()) {
        const token *word = take();
        if (token_is(word, "static"))
            model.storage = STATIC;
        model.is_const |= token_is(word, "const");
        model.is_uniform_argument |= token_is(word, "uniform");
        model.is_in |= is_among(word->text, "in inout ");
        model.is_out |= is_among(word->text, "out inout ");
        is_unsigned |= token_is(word, "unsigned");
    }
    model.type = expect_type();
    if (is_unsigned && model.type->kind == TYPE_NUMERIC)
        model.type = with_base(model.type, BASE_UINT);
    model.is_const |= take_if("const");
    return model;
}

const data_type *parse_dimensions(const data_type *element) {
    if (!take_if("["))
        return element;
    descend();
    location at = peek(0)->at;
    bool is_open = next_is("]");
    double length = is_open ? 0 : required_number(parse_expression());
    expect("]");
    element = parse_dimensions(element);
    if (!is_open && (length < 1 || length > MAX_NUMBERS))
        fail(at, "an array holds from 1 to %d numbers", MAX_NUMBERS);
    if (element->kind == TYPE_ARRAY && !element->length)
        fail(at, "only the first length of an array can be left out");
    ascend();
    return array_type(at, element, (size_t)length);
}

static void parse_semantics(variable *declared) {
    while (take_if(":")) {
        const char *name = to_uppercase(expect_name()->text);
        if (!is_among(name, "REGISTER PACKOFFSET ")) {
            declared->semantic = name;
            continue;
        }
        for (expect("("); !take_if(")");) {
            if (peek(0)->kind == TOKEN_END || next_is(";"))
                fail_expected("')'");
            const char *word = take()->text;
            if (isalpha((unsigned char)word[0]) && isdigit((unsigned char)word[1]))
                declared->register_number = (int)MIN(strtol(word + 1, NULL, 10), INT16_MAX);
        }
    }
}

annotation *parse_annotations(void) {
    annotation *annotations = NULL;
    if (!take_if("<"))
        return NULL;
    while (!next_is(">") && !next_is(">=")) {
        if (take_if(";"))
            continue;
        const data_type *type = parse_specifiers().type;
        do {
            annotation note = {.name = to_uppercase(expect_name()->text)};
            parse_dimensions(type);
            expect("=");
            note.value = parse_initializer();
            arrput(annotations, note);
        } while (take_if(","));
        expect(";");
    }
    expect_closing_angle();
    return annotations;
}

static variable *variable_like(const variable *model, const char *name, location at, const data_type *type) {
    variable *declared = variable_new(name, at, type);
    declared->storage = model->storage;
    declared->comment = model->comment;
    declared->is_const = model->is_const;
    declared->is_in = model->is_in;
    declared->is_out = model->is_out;
    declared->is_uniform_argument = model->is_uniform_argument;
    return declared;
}

static variable *parse_declarator(const variable *model) {
    const token *name = expect_name();
    variable *declared = variable_like(model, name->text, name->at, parse_dimensions(model->type));
    if (model->type == &void_type)
        fail(name->at, "the variable '%s' cannot be void", name->text);
    parse_semantics(declared);
    declared->annotations = parse_annotations();
    parse_semantics(declared);
    if (declared->type == &sampler_type && (next_is("{") || (token_is(peek(1), "{") && take_if("="))))
        declared->initial = parse_sampler_state(name->at);
    else if (take_if("="))
        declared->initial = make_initial(parse_initializer(), declared->type);
    if (declared->type->kind == TYPE_ARRAY && !declared->type->length) {
        if (!declared->initial)
            fail(name->at, "the array '%s' needs a length", name->text);
        declared->type = declared->initial->type;
    }
    return declared;
}

static const data_type *parse_struct(void) {
    descend();
    const token *name = next_is("{") ? NULL : expect_name();
    if (name && !next_is("{") && find_type(name->text)) {
        ascend();
        return find_type(name->text);
    }
    data_type *type = NEW_WITH(data_type, .kind = TYPE_STRUCT, .name = name ? name->text : "struct");
    for (expect("{"); !take_if("}"); expect(";")) {
        variable model = parse_specifiers();
        do {
            variable *member = parse_declarator(&model);
            if (!member->type->size)
                fail(member->at, "a struct can only hold numbers, not %s", member->type->name);
            type->size += member->type->size;
            if (type->size > MAX_NUMBERS)
                fail(member->at, "a struct holds at most %d numbers", MAX_NUMBERS);
            type_nest(member->at, type, member->type);
            arrput(type->members, member);
        } while (take_if(","));
    }
    if (name)
        declare(name->at, (symbol){name->text, .type = type});
    ascend();
    return type;
}

static unsigned parse_width(void) {
    expect(",");
    const node *width = parse_operand();
    double number = required_number(width);
    if (number < 1 || number > 4)
        fail(width->at, "a vector or a matrix is from 1 to 4 wide");
    return (unsigned)number;
}

// As in vector<float, 3>, matrix<float, 3, 3> and Texture2D<float4>.
static const data_type *parse_type_arguments(const data_type *general) {
    descend();
    location at = peek(0)->at;
    const data_type *element = parse_specifiers().type;
    if (element->kind != TYPE_NUMERIC)
        fail(at, "expected a type of number, not %s", element->name);
    data_type *special = allocate_copy(general, sizeof *general);
    special->element = element;
    const data_type *type = special;
    if (general->kind == TYPE_NUMERIC) {
        unsigned rows = is_matrix(general) ? parse_width() : 1;
        type = numeric_type(element->base, rows, parse_width());
    }
    expect(">");
    ascend();
    return type;
}

const data_type *parse_type(void) {
    if (take_if("struct"))
        return parse_struct();
    const data_type *type = peek(0)->kind == TOKEN_WORD ? find_type(peek(0)->text) : NULL;
    // A variable may be called Texture or Sampler, and hides only that spelling of the type.
    if (!type && peek(1)->kind == TOKEN_WORD)
        type = builtin_type(peek(0)->text);
    if (!type)
        return NULL;
    bool is_general = is_among(take()->text, "vector matrix ") || type->kind == TYPE_TEXTURE;
    return is_general && take_if("<") ? parse_type_arguments(type) : type;
}

static void parse_typedef(void) {
    const data_type *type = parse_specifiers().type;
    do {
        const token *name = expect_name();
        declare(name->at, (symbol){name->text, .type = parse_dimensions(type)});
    } while (take_if(","));
    expect(";");
}

// Declares each, and gives them as a growing array.
static variable **parse_variables(const variable *model, bool are_loop_counters) {
    variable **variables = NULL;
    if (model->type->kind == TYPE_STRUCT && take_if(";"))
        return NULL;
    do {
        variable *declared = parse_declarator(model);
        declared->may_be_declared_again = are_loop_counters;
        declare(declared->at, (symbol){declared->name, .variable = declared});
        arrput(variables, declared);
    } while (take_if(","));
    expect(";");
    return variables;
}

void parse_locals(node *block, bool are_loop_counters) {
    if (take_if("typedef")) {
        parse_typedef();
        return;
    }
    variable model = parse_specifiers(), **locals = parse_variables(&model, are_loop_counters);
    EACH (local, locals)
        if ((*local)->storage == LOCAL && (*local)->type->size)
            add_local(block, *local);
}

static variable **parse_parameters(void) {
    variable **parameters = NULL;
    expect("(");
    if (token_is(peek(1), ")"))
        take_if("void");
    if (take_if(")"))
        return NULL;
    do {
        variable model = parse_specifiers();
        model.is_in |= !model.is_out;
        // A prototype need not name them.
        bool is_bare = next_is(",") || next_is(")");
        variable *parameter =
            is_bare ? variable_like(&model, format("unnamed%zu", arrlenu(parameters)), peek(0)->at, model.type)
                    : parse_declarator(&model);
        arrput(parameters, parameter);
    } while (take_if(","));
    expect(")");
    return parameters;
}

static bool have_same_parameters(const function *a, const function *b) {
    bool same = arrlenu(a->parameters) == arrlenu(b->parameters);
    for (size_t i = 0; same && i < arrlenu(a->parameters); i++)
        same = a->parameters[i]->type == b->parameters[i]->type;
    return same;
}

// If the function has a prototype, completes and returns that. Otherwise declares it.
static function *merge_with_prototype(function *parsed) {
    function **overloads = find_functions(parsed->name);
    EACH (earlier, overloads) {
        if (!have_same_parameters(*earlier, parsed) || ((*earlier)->body && next_is("{")))
            continue;
        if ((*earlier)->body)
            return parsed;
        for (size_t i = 0; i < arrlenu(parsed->parameters); i++)
            if (!parsed->parameters[i]->initial)
                parsed->parameters[i]->initial = (*earlier)->parameters[i]->initial;
        **earlier = *parsed;
        return *earlier;
    }
    declare(parsed->at, (symbol){parsed->name, .function = parsed});
    return parsed;
}

static void parse_function(const data_type *result) {
    const token *name = expect_name();
    function *parsed = NEW_WITH(function, .name = name->text, .at = name->at, .parameters = parse_parameters(),
                                .result = {.name = name->text, .at = name->at, .type = result});
    parse_semantics(&parsed->result);
    parsed = merge_with_prototype(parsed);
    if (take_if(";"))
        return;
    if (!next_is("{"))
        fail_expected("'{'");
    size_t outer = scope_open();
    EACH (parameter, parsed->parameters)
        declare((*parameter)->at, (symbol){(*parameter)->name, .variable = *parameter});
    parsed->body = parse_body(parsed);
    unset_resolve(parsed);
    scope_close(outer);
}

static void add_resources(variable *declared, const char *name, const data_type *type, const node *initial) {
    for (size_t i = 0; i < type->length; i++)
        add_resources(declared, format("%s[%zu]", name, i), type->element,
                      initial && initial->kind == NODE_LIST ? initial->parts[i] : NULL);
    if (type->kind == TYPE_ARRAY)
        return;
    int number =
        declared->register_number < 0 ? -1 : declared->register_number + (int)arrlen(declared->resources);
    arrput(declared->resources, ((resource){name, declared, initial ? initial->states : NULL, number, -1}));
}

void add_uniform(parsed_effect *effect, variable *uniform) {
    uniform->storage = UNIFORM;
    if (is_resource(uniform->type))
        add_resources(uniform, uniform->name, uniform->type, uniform->initial);
    arrput(effect->uniforms, uniform);
}

static void add_global(parsed_effect *effect, variable *global) {
    const node *initial = global->initial;
    // A value that depends on parameters is worked out in the shader, and is no parameter itself.
    bool is_derived = initial && global->type->size && !initial_numbers(initial);
    bool is_alias = initial && initial->kind == NODE_VARIABLE;
    bool is_static = global->storage == STATIC || is_derived || !global->type->size;
    if (is_resource(global->type) ? is_alias : is_static)
        global->storage = STATIC;
    else
        add_uniform(effect, wpf_uniform(global));
}

static void parse_global(parsed_effect *effect) {
    skip_attributes();
    if (take_if(";"))
        return;
    if (take_keyword("technique") || take_keyword("technique10") || take_keyword("technique11")) {
        parse_technique(effect);
    } else if (take_if("typedef")) {
        parse_typedef();
    } else if (take_if("cbuffer") || take_if("tbuffer")) {
        descend();
        parse_semantics(variable_new(expect_name()->text, peek(0)->at, &void_type));
        for (expect("{"); !take_if("}");)
            parse_global(effect);
        ascend();
    } else {
        variable model = parse_specifiers();
        if (token_is(peek(1), "(")) {
            parse_function(model.type);
            return;
        }
        variable **globals = parse_variables(&model, false);
        EACH (global, globals)
            add_global(effect, *global);
    }
}

void parse_file(parsed_effect *effect, token *tokens) {
    parser_start(tokens);
    while (peek(0)->kind != TOKEN_END)
        parse_global(effect);
}
