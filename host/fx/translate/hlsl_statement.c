#include "compile_time.h"
#include "fold.h"
#include "hlsl.h"

static const char *optional(hlsl *unit, const node *value) {
    return value ? hlsl_expression(unit, value) : "";
}

static void write_declaration(hlsl *unit, const variable *local, builder *code) {
    const char *constant =
        local->initial && local->type->kind != TYPE_NUMERIC ? hlsl_constant(local->initial) : NULL;
    const char *initial = constant ? constant : optional(unit, local->initial);
    builder_format(code, "%s %s%s%s;\n", hlsl_type(unit, local->type), hlsl_variable(unit, local),
                   local->initial ? " = " : "", initial);
}

// A branch that is never taken is left out, and with it the parameters that only it reads.
static void write_if(hlsl *unit, node *const *parts, builder *code) {
    double condition;
    if (constant_number(parts[0], &condition)) {
        if (parts[condition != 0 ? 1 : 2])
            hlsl_statement(unit, parts[condition != 0 ? 1 : 2], code);
        return;
    }
    builder_format(code, "if (%s)\n", hlsl_expression(unit, parts[0]));
    hlsl_statement(unit, parts[1], code);
    if (parts[2]) {
        builder_add(code, "else\n");
        hlsl_statement(unit, parts[2], code);
    }
}

void hlsl_statement(hlsl *unit, const node *statement, builder *code) {
    node *const *parts = statement->parts;
    walk_into(statement->at);
    arrput(unit->locations, statement->at);
    builder_format(code, "#line %zu\n", arrlenu(unit->locations));
    switch (statement->kind) {
    case NODE_BLOCK:
        builder_add(code, "{\n");
        EACH (inner, parts)
            hlsl_statement(unit, *inner, code);
        builder_add(code, "}\n");
        break;
    case NODE_DECLARE: write_declaration(unit, statement->variable, code); break;
    case NODE_IF: write_if(unit, parts, code); break;
    case NODE_FOR:
        builder_format(code, "for (; %s; %s)\n", optional(unit, parts[0]), optional(unit, parts[1]));
        hlsl_statement(unit, parts[2], code);
        break;
    case NODE_DO:
        builder_add(code, "do\n");
        hlsl_statement(unit, parts[0], code);
        builder_format(code, "while (%s);\n", hlsl_expression(unit, parts[1]));
        break;
    case NODE_SWITCH:
        builder_format(code, "switch (%s)\n", hlsl_expression(unit, parts[0]));
        hlsl_statement(unit, parts[1], code);
        break;
    case NODE_CASE:
        builder_format(code, "%s %s:\n", parts[0] ? "case" : "default", optional(unit, parts[0]));
        break;
    case NODE_JUMP:
        if (unit->is_vertex_stage && text_equal(statement->text, "discard"))
            fail(statement->at, "'discard' only works in a pixel shader");
        builder_format(code, "%s %s;\n", statement->text, optional(unit, parts[0]));
        break;
    default: // without brackets, glslang takes a leading constructor for a declaration
        builder_format(code, "(%s);\n", hlsl_expression(unit, statement));
    }
    walk_out();
}

const char *hlsl_program(hlsl *unit, const node *body) {
    builder code = {0};
    compile_time_set_shader(body);
    hlsl_statement(unit, body, &code);
    return format("%svoid main() {\n%s%s}\n", builder_take(&unit->declarations), builder_take(&unit->setup),
                  code.text);
}
