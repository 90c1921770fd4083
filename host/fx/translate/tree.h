// An effect as the parser understands it. Every expression has its type, and every conversion is spelt out.
#pragma once

#include "fx/formula.h"
#include "type.h"

typedef struct node node;

typedef enum storage {
    LOCAL,
    STATIC,
    UNIFORM,
    LINKED, // an input or an output of a stage, which the linker declares
} storage;

typedef struct annotation {
    const char *name;
    const node *value;
} annotation;

// An assignment in a pass or a sampler.
typedef struct state {
    const struct state_kind *kind;
    unsigned index;
    node *value;                         // NULL for the HLSL value NULL
    const struct token *unknown_texture; // if that is what it names; the value is then NULL
} state;

// A sampler or a texture.
typedef struct resource {
    const char *name;
    const struct variable *variable;
    state *states;
    int number;    // of its register, or -1
    int parameter; // the texture's, or that of a sampler which names no texture; else -1
} resource;

// Also a function's parameter and a struct's member.
typedef struct variable {
    const char *name;
    location at;

    const data_type *type;
    storage storage;
    node *initial;
    const char *semantic; // in capitals, or NULL
    int register_number;  // or -1
    annotation *annotations;
    const char *comment;
    bool is_const, is_in, is_out, is_uniform_argument, may_be_declared_again;
    bool is_written;
    bool is_method_argument; // a sampler that a texture's method takes
    bool is_lookup_argument; // a sampler that tex2D or its like takes
    resource *resources;     // one for each element

    // Of a uniform, once it is laid out.
    size_t first_parameter;
    struct number_slot *slots; // one for each of its numbers
} variable;

typedef struct function {
    const char *name;
    location at;
    variable result; // its type and semantic
    variable **parameters;
    node *body; // NULL while it is only declared
} function;

typedef enum node_kind {
    NODE_NUMBER,
    NODE_STRING,
    NODE_VARIABLE,
    NODE_MEMBER,    // parts[0] . index
    NODE_ELEMENT,   // parts[0] [ parts[1] ]
    NODE_SWIZZLE,   // the `swizzle_indices` among the numbers of parts[0]
    NODE_CAST,      // parts[0] as another type
    NODE_CONSTRUCT, // the numbers of all parts in a row
    NODE_LIST,      // braces, before they meet a type
    NODE_OPERATION, // an operator or a built-in function
    NODE_LOOKUP,    // parts: the texture or NULL, the sampler or NULL, the operands of the pattern in `text`
    NODE_CALL,
    NODE_CONDITIONAL, // parts[0] ? parts[1] : parts[2], with a scalar condition
    NODE_ASSIGN,      // parts[0] text parts[1]
    NODE_INCREMENT,   // ++ or --, as the pattern in `text` has it
    NODE_SEQUENCE,    // parts[0], parts[1]
    NODE_COMPILE,     // `function` for the profile in `text`, with its uniform arguments
    NODE_SAMPLER,     // a sampler_state

    // Statements have no type. An expression is a statement too.
    NODE_BLOCK,
    NODE_DECLARE,
    NODE_IF,     // condition, then, else or NULL
    NODE_FOR,    // condition or NULL, step or NULL, body
    NODE_DO,     // body, condition
    NODE_SWITCH, // selector, body
    NODE_CASE,   // value, or NULL for the default
    NODE_JUMP,   // the keyword in `text`, and a value to return or NULL
} node_kind;

struct node {
    node_kind kind;
    location at;
    const data_type *type;
    node **parts;
    unsigned height;
    double number;
    const char *text;
    size_t index;
    uint8_t swizzle_indices[4];
    weft_shape shape;
    variable *variable;
    function *function;
    const struct operation *operation;
    state *states;
};

typedef struct technique {
    const char *name;
    location at;
    state **passes;
} technique;

typedef struct parsed_effect {
    variable **uniforms;
    technique *techniques;
    bool names_modern_profile; // one above 3_0
} parsed_effect;
