// Writes the code that one shader uses as plain HLSL in which every conversion is explicit, so that glslang's
// own rules for them do not matter.
//
// Names at file scope start with "fx_". Each function is written once for every set of samplers that it is
// called with, so each look-up knows its sampler and its shape.
#pragma once

#include "fx/effect.h"
#include "parameter.h"

typedef struct hlsl_name {
    char *key;
    const char *value;
} hlsl_name;

// Starts as zeros.
typedef struct hlsl {
    bool is_vertex_stage;
    builder declarations;
    builder setup;       // statements that give the static variables their values
    hlsl_name *names;    // of all that is declared so far
    binding *bindings;   // in the function that is being written
    location *locations; // for each number in a #line
    size_t *parameters;
    fx_sampler_use *samplers;
} hlsl;

// ---- hlsl_expression.c

const char *hlsl_expression(hlsl *unit, const node *value);
// A constant as an initialiser, or NULL.
const char *hlsl_constant(const node *value);

// ---- hlsl_declaration.c. Each gives a name, and declares it the first time.

const char *hlsl_type(hlsl *unit, const data_type *type);
const char *hlsl_variable(hlsl *unit, const variable *named);
const char *hlsl_function(hlsl *unit, const node *call);
// `rest` is all from the opening bracket on.
const char *hlsl_helper(hlsl *unit, const data_type *result, const char *rest);
const char *hlsl_texture(hlsl *unit, const node *lookup);
// One element of a parameter, straight from its registers.
const char *hlsl_load(hlsl *unit, size_t parameter, const data_type *type, const char *element);

// ---- hlsl_statement.c

void hlsl_statement(hlsl *unit, const node *statement, builder *code);
// The whole text, with `body` as its `main`.
const char *hlsl_program(hlsl *unit, const node *body);
