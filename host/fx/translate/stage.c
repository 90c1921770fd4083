#include "stage.h"

#include "glsl.h"
#include "hlsl.h"
#include "parser.h"
#include "typing.h"
#include "wpf.h"

#include <ctype.h>
#include <string.h>

static stage **stages;

// The `main` that is being built.
typedef struct wrapper {
    stage made;
    bool is_vertex_stage;
    int version; // of the profile
    node *body;
} wrapper;

typedef struct semantic {
    const char *name; // NULL if there is none
    long index;
} semantic;

static semantic semantic_parse(const char *written) {
    if (!written)
        return (semantic){0};
    size_t length = strlen(written);
    if (text_ends_with(written, "_centroid")) // Direct3D 9's way to write that keyword
        length -= strlen("_centroid");
    while (length > 0 && isdigit((unsigned char)written[length - 1]))
        length--;
    builder name = {0};
    for (size_t i = 0; i < length; i++) // it follows an underscore in GLSL, which reserves two in a row
        if (written[i] != '_' || (i > 0 && written[i - 1] != '_'))
            builder_add_bytes(&name, written + i, 1);
    return (semantic){builder_take(&name), MIN(strtol(written + length, NULL, 10), INT16_MAX)};
}

// As effect.h spells it.
static const char *semantic_spell(const wrapper *wrap, semantic next, bool is_input) {
    static const char *const aliases[][2] = {{"SV_TARGET", "COLOR"},
                                             {"DIFFUSE", "COLOR"},
                                             {"SV_DEPTH", "DEPTH"},
                                             {"SV_ISFRONTFACE", "VFACE"},
                                             {"SV_POSITION", "POSITION"}};
    if (text_equal(next.name, "SPECULAR"))
        return "COLOR1";
    if (text_equal(next.name, "SV_POSITION") && is_input && !wrap->is_vertex_stage)
        return "SV_POSITION0";
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (text_equal(next.name, aliases[i][0]))
            next.name = aliases[i][1];
    return format("%s%ld", next.name, next.index);
}

static node *linked_variable(location at, const char ***list, const char *prefix, const char *name) {
    bool is_listed = false;
    count_work(arrlenu(*list) * strlen(name));
    EACH (listed, *list)
        is_listed |= text_equal(*listed, name);
    if (!is_listed)
        arrput(*list, name);
    variable *outside = variable_new(format("fx_%s_%s", prefix, name), at, float_vector(4));
    outside->storage = LINKED;
    return make_reference(at, outside);
}

static void read_input(wrapper *wrap, node *target, const char *name) {
    location at = target->at;
    node *value = wpf_input(linked_variable(at, &wrap->made.inputs, "in", name), name);
    if (target->type->base == BASE_BOOL && text_equal(name, "VFACE0"))
        value = OPERATE(at, ">", value, make_number(at, BASE_FLOAT, 0));
    else if (target->type->base != BASE_FLOAT && !wrap->is_vertex_stage) // interpolation is not exact
        value = OPERATE(at, "round", value);
    node_add(wrap->body, make_assignment(at, "=", target, value));
}

static void write_output(wrapper *wrap, node *value, const char *name) {
    location at = value->at;
    if (text_starts_with(name, "SV_CULLDISTANCE"))
        fail(at, "SV_CullDistance is not supported; use SV_ClipDistance");
    node **parts = NULL;
    arrput(parts, value);
    for (size_t i = value->type->size; i < 4; i++)
        arrput(parts, make_number(at, BASE_FLOAT, i == 3));
    value = make_construct(at, float_vector(4), parts);
    if (text_starts_with(name, "COLOR") && wrap->version < (wrap->is_vertex_stage ? 3 : 2))
        value = OPERATE(at, "saturate", value);
    node_add(wrap->body,
             make_assignment(at, "=", linked_variable(at, &wrap->made.outputs, "out", name), value));
}

// Connects each vector in a value to its semantic. Rows and elements get consecutive indices, starting from
// that of the whole value's semantic.
static void connect(wrapper *wrap, node *value, const variable *owner, semantic *next, bool is_input) {
    const data_type *type = value->type;
    if (type->kind == TYPE_STRUCT) {
        EACH (member, type->members) {
            semantic own = semantic_parse((*member)->semantic);
            connect(wrap, make_member(value->at, value, (*member)->name), *member, own.name ? &own : next,
                    is_input);
        }
    } else if (type->kind == TYPE_ARRAY || is_matrix(type)) {
        for (size_t i = 0; i < type->length + type->rows; i++)
            connect(wrap, make_element(value->at, value, make_number(value->at, BASE_INT, (double)i)), owner,
                    next, is_input);
    } else if (!next->name) {
        const char *output_example = wrap->is_vertex_stage ? "POSITION" : "COLOR";
        fail(owner->at, "'%s' needs a semantic, such as %s", owner->name,
             is_input ? "TEXCOORD0" : output_example);
    } else {
        const char *name = semantic_spell(wrap, *next, is_input);
        if (is_input)
            read_input(wrap, value, name);
        else
            write_output(wrap, value, name);
        next->index++;
    }
}

static void connect_variable(wrapper *wrap, node *value, const variable *owner, bool is_input) {
    semantic next = semantic_parse(owner->semantic);
    connect(wrap, value, owner, &next, is_input);
}

static node *add_local_like(wrapper *wrap, const variable *like) {
    return add_local(wrap->body, variable_new(like->name, like->at, like->type));
}

// A uniform argument that the pass does not give is a parameter of the effect.
static node *unbound_argument(parsed_effect *effect, const variable *argument) {
    EACH (uniform, effect->uniforms)
        if ((*uniform)->is_uniform_argument && text_equal((*uniform)->name, argument->name) &&
            (*uniform)->type == argument->type)
            return make_reference(argument->at, *uniform);
    variable *uniform = allocate_copy(argument, sizeof *argument);
    uniform->is_uniform_argument = true;
    add_uniform(effect, uniform);
    parameters_lay_out(effect);
    return make_reference(argument->at, uniform);
}

static bool is_varying(const variable *argument, bool has_spare_value) {
    if (argument->is_uniform_argument || !argument->type->size)
        return false;
    return argument->semantic || argument->is_out || innermost(argument->type)->kind == TYPE_STRUCT ||
           (!has_spare_value && argument->register_number < 0);
}

static node *add_varying(wrapper *wrap, const variable *argument) {
    node *local = add_local_like(wrap, argument);
    if (argument->is_in)
        connect_variable(wrap, local, argument, true);
    return local;
}

static void call_entry(wrapper *wrap, parsed_effect *effect, const node *shader) {
    const function *entry = shader->function;
    node *call = NEW_WITH(node, .kind = NODE_CALL, .at = entry->at, .type = entry->result.type,
                          .function = shader->function);
    size_t given = 0;
    EACH (argument, entry->parameters) {
        bool has_value = given < arrlenu(shader->parts);
        if (is_varying(*argument, has_value))
            node_add(call, add_varying(wrap, *argument));
        else if (has_value)
            node_add(call, convert(shader->parts[given++], (*argument)->type));
        else
            node_add(call, unbound_argument(effect, *argument));
    }
    if (given < arrlenu(shader->parts))
        fail(shader->at, "'%s' takes %zu uniform arguments, not %zu", entry->name, given,
             arrlenu(shader->parts));
    if (entry->result.type == &void_type) {
        node_add(wrap->body, call);
    } else {
        node *result = add_local_like(wrap, &entry->result);
        node_add(wrap->body, make_assignment(entry->at, "=", result, call));
        connect_variable(wrap, result, &entry->result, false);
    }
    for (size_t i = 0; i < arrlenu(entry->parameters); i++)
        if (entry->parameters[i]->is_out)
            connect_variable(wrap, call->parts[i], entry->parameters[i], false);
}

static void call_after(wrapper *wrap, function *after) {
    node *call = NEW_WITH(node, .kind = NODE_CALL, .at = after->at, .type = &void_type, .function = after);
    node_add(call, linked_variable(after->at, &wrap->made.outputs, "out", "COLOR0"));
    for (size_t i = 1; i < arrlenu(after->parameters); i++)
        node_add(call, add_varying(wrap, after->parameters[i]));
    node_add(wrap->body, call);
}

const stage *stage_translate(parsed_effect *effect, const node *shader, function *after) {
    wrapper wrap = {.is_vertex_stage = shader->text[0] == 'V',
                    .version = shader->text[3] - '0',
                    .body = node_new(NODE_BLOCK, shader->at, NULL)};
    if (wpf_reads_coordinates())
        arrput(wrap.made.inputs, "TEXCOORD0");
    call_entry(&wrap, effect, shader);
    if (after)
        call_after(&wrap, after);
    hlsl unit = {.is_vertex_stage = wrap.is_vertex_stage};
    stage *made = &wrap.made;
    made->source = hlsl_program(&unit, wrap.body);
    made->half_pixel = wrap.is_vertex_stage && !effect->names_modern_profile;
    EACH (earlier, stages)
        if (text_equal((*earlier)->source, made->source) && (*earlier)->half_pixel == made->half_pixel)
            return *earlier;
    made->parameters = unit.parameters;
    made->samplers = unit.samplers;
    made->glsl = glsl_translate(made->source, unit.locations, shader->function->at);
    return stage_add(*made);
}

const stage *stage_add(stage made) {
    made.index = arrlenu(stages);
    arrput(stages, allocate_copy(&made, sizeof made));
    return arrlast(stages);
}

static cJSON *encode_stage(const stage *made) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "glsl", made->glsl);
    cJSON_AddItemToObject(json, "inputs", cJSON_CreateStringArray(made->inputs, (int)arrlen(made->inputs)));
    cJSON_AddItemToObject(json, "outputs", cJSON_CreateStringArray(made->outputs, (int)arrlen(made->outputs)));
    cJSON_AddItemToObject(json, "parameters", set_encode(made->parameters));
    cJSON_AddBoolToObject(json, "half_pixel", made->half_pixel);
    cJSON *samplers = cJSON_AddArrayToObject(json, "samplers");
    EACH (use, made->samplers) {
        cJSON *item = cJSON_CreateObject();
        cJSON_AddNumberToObject(item, "sampler", (double)use->sampler);
        cJSON_AddNumberToObject(item, "shape", use->shape);
        cJSON_AddItemToArray(samplers, item);
    }
    return json;
}

cJSON *stages_encode(void) {
    cJSON *list = cJSON_CreateArray();
    EACH (made, stages)
        cJSON_AddItemToArray(list, encode_stage(*made));
    return list;
}
