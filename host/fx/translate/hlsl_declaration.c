#include "hlsl.h"

#include <string.h>

// The user's name stays in it, for those who read the GLSL, but GLSL reserves double underscores.
static const char *mangled(const char *prefix, size_t id, const char *name) {
    builder text = {0};
    builder_format(&text, "%s%zu_", prefix, id);
    for (; *name && text.length < 32; name++)
        if (*name != '_')
            builder_add_bytes(&text, name, 1);
    return text.text;
}

static const char *remember(hlsl *unit, const char *key, const char *name) {
    shput(unit->names, key, name);
    return name;
}

// Adds the declaration, unless this name has been declared already.
static const char *declare_once(hlsl *unit, const char *name, const char *declaration) {
    if (!shget(unit->names, name))
        builder_format(&unit->declarations, "%s;\n", declaration);
    return remember(unit, name, name);
}

const char *hlsl_type(hlsl *unit, const data_type *type) {
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_STRUCT)
        return type->name;
    const char *key = format("%p", (const void *)type);
    if (shget(unit->names, key))
        return shget(unit->names, key);
    builder members = {0};
    EACH (member, type->members)
        builder_format(&members, " %s m%td;", hlsl_type(unit, (*member)->type), member - type->members);
    const char *element = type->element ? hlsl_type(unit, type->element) : NULL;
    const char *name = format("fx_T%td", shlen(unit->names));
    if (element)
        builder_format(&unit->declarations, "typedef %s %s[%zu];\n", element, name, type->length);
    else
        builder_format(&unit->declarations, "struct %s {%s };\n", name, builder_take(&members));
    return remember(unit, key, name);
}

const char *hlsl_helper(hlsl *unit, const data_type *result, const char *rest) {
    const char *type = hlsl_type(unit, result), *key = format("%s %s", type, rest);
    if (shget(unit->names, key))
        return shget(unit->names, key);
    const char *name = format("fx_h%td", shlen(unit->names));
    builder_format(&unit->declarations, "%s %s%s\n", type, name, rest);
    return remember(unit, key, name);
}

const char *hlsl_load(hlsl *unit, size_t parameter, const data_type *type, const char *element) {
    const char *name = format("fx_p%zu", parameter);
    declare_once(unit, name,
                 format("static float4 %s[%u]", name, parameter_at(parameter)->elements * type->rows));
    add_once(&unit->parameters, parameter);
    builder rows = {0};
    for (unsigned row = 0; row < type->rows; row++)
        builder_format(&rows, "%s%s[%s].%.*s", row ? ", " : "", name,
                       is_matrix(type) ? format("(%s) * %u + %u", element, type->rows, row) : element,
                       (int)type->columns, "xyzw");
    return format("%s(%s)", type->name, rows.text);
}

// Copies a uniform from its parameters, starting at `parameter`. Gives the parameter after its last.
static size_t copy_uniform(hlsl *unit, const char *target, const data_type *type, size_t parameter,
                           const char *element) {
    if (type->kind == TYPE_NUMERIC) {
        builder_format(&unit->setup, "%s = %s;\n", target, hlsl_load(unit, parameter, type, element));
        return parameter + 1;
    }
    EACH (member, type->members)
        parameter = copy_uniform(unit, format("%s.m%td", target, member - type->members), (*member)->type,
                                 parameter, element);
    if (type->kind == TYPE_ARRAY) {
        const char *counter = format("i%zu", unit->setup.length);
        builder_format(&unit->setup, "for (int %1$s = 0; %1$s < %2$zu; %1$s++) {\n", counter, type->length);
        parameter = copy_uniform(unit, format("%s[%s]", target, counter), type->element, parameter,
                                 format("(%s) * %zu + %s", element, type->length, counter));
        builder_add(&unit->setup, "}\n");
    }
    return parameter;
}

// Shaders may assign to their parameters, so these are static variables too.
const char *hlsl_variable(hlsl *unit, const variable *named) {

    if (named->storage == LINKED)
        return declare_once(unit, named->name, format("static float4 %s", named->name));
    const char *key = format("variable %p", (const void *)named), *name = shget(unit->names, key);
    if (name)
        return name;
    name =
        remember(unit, key, mangled(named->storage == LOCAL ? "v" : "fx_g", shlenu(unit->names), named->name));
    if (named->storage == LOCAL)
        return name;
    const char *type = hlsl_type(unit, named->type);
    const char *constant = named->storage == STATIC && named->initial ? hlsl_constant(named->initial) : NULL;
    if (constant && !named->is_written)
        return declare_once(unit, name, format("static const %s %s = %s", type, name, constant));
    declare_once(unit, name, format("static %s %s", type, name));
    if (named->storage == UNIFORM)
        copy_uniform(unit, name, named->type, named->first_parameter, "0");
    else if (named->initial)
        builder_format(&unit->setup, "%s = %s;\n", name, hlsl_expression(unit, named->initial));
    return name;
}

const char *hlsl_texture(hlsl *unit, const node *lookup) {
    sampling pair = {lookup->parts[0] ? resource_of(lookup->parts[0], unit->bindings) : NULL,
                     lookup->parts[1] ? resource_of(lookup->parts[1], unit->bindings) : NULL};
    fx_sampler_use use = {sampling_index(pair), lookup->shape};
    const char *name = format("fx_s%zu", use.sampler);
    EACH (earlier, unit->samplers) {
        if (earlier->sampler == use.sampler && earlier->shape != use.shape)
            fail(lookup->at, "one shader cannot read a sampler as two kinds of texture");
        if (earlier->sampler == use.sampler)
            return name;
    }
    arrput(unit->samplers, use);
    static const char *const types[] = {
        [WEFT_FLAT] = "Texture2D", [WEFT_CUBE] = "TextureCube", [WEFT_VOLUME] = "Texture3D"};
    declare_once(unit, "fx_state", "SamplerState fx_state");
    return declare_once(unit, name, format("%s %s", types[use.shape], name));
}

static const char *write_parameters(hlsl *unit, const function *callee) {
    builder text = {0};
    EACH (parameter, callee->parameters) {
        const variable *declared = *parameter;
        const char *direction = "";
        if (declared->is_out)
            direction = declared->is_in ? "inout " : "out ";
        if (declared->type->size)
            builder_format(&text, "%s%s%s %s", text.length ? ", " : "", direction,
                           hlsl_type(unit, declared->type), hlsl_variable(unit, declared));
    }
    return builder_take(&text);
}

const char *hlsl_function(hlsl *unit, const node *call) {
    const function *callee = call->function;
    const char *key = format("%p", (const void *)callee);
    binding *bindings = NULL, *outer = unit->bindings;
    for (size_t i = 0; i < arrlenu(call->parts); i++) {
        if (!is_resource(call->parts[i]->type))
            continue;
        binding bound = {callee->parameters[i], resource_of(call->parts[i], outer)};
        arrput(bindings, bound);
        key = format("%s %p", key, (const void *)bound.value);
    }
    const char *name = shget(unit->names, key);
    if (name && !*name)
        fail(call->at, "'%s' calls itself, which a shader cannot do", callee->name);
    if (name)
        return name;
    if (!callee->body)
        fail(call->at, "'%s' has no body", callee->name);

    remember(unit, key, "");
    name = mangled("fx_f", shlenu(unit->names), callee->name);
    builder code = {0};
    builder_format(&code, "%s %s(%s)\n", hlsl_type(unit, callee->result.type), name,
                   write_parameters(unit, callee));
    unit->bindings = bindings;
    hlsl_statement(unit, callee->body, &code);
    unit->bindings = outer;
    builder_add(&unit->declarations, code.text);
    return remember(unit, key, name);
}
