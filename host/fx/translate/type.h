// The types of HLSL. Equal types have the same address, but for textures and row matrices.
#pragma once

#include "report.h"

#include <weft/gfx.h>

typedef enum type_kind {
    TYPE_VOID,
    TYPE_NUMERIC,
    TYPE_STRUCT,
    TYPE_ARRAY,
    TYPE_SAMPLER,
    TYPE_TEXTURE,
    TYPE_STRING,
    TYPE_SHADER,
} type_kind;

enum { MAX_NUMBERS = 1 << 16, MAX_TYPE_DEPTH = 32 };

// In the order of promotion: an operation on two of these gives the later one.
typedef enum base_type { BASE_BOOL, BASE_INT, BASE_UINT, BASE_FLOAT } base_type;

typedef struct data_type {
    type_kind kind;
    unsigned depth; // of arrays and structs within each other
    const char *name;
    size_t size; // how many numbers it holds
    base_type base;
    unsigned rows, columns;          // a scalar or a vector has one row
    bool is_row_matrix;              // a vector that was declared as float1xN, so its first index picks the row
    const struct data_type *element; // of an array or a texture
    size_t length;                   // of an array; 0 until its initialiser tells
    struct variable **members;       // of a struct
    int dimensions;                  // of a texture: 1 to 3
    weft_shape shape;                // of a texture
} data_type;

extern const data_type void_type, sampler_type, string_type, shader_type;

// A matrix of one row or one column is a vector, and every matrix holds floats.
const data_type *numeric_type(base_type base, unsigned rows, unsigned columns);
const data_type *scalar_type(base_type base);
const data_type *float_vector(unsigned width);
const data_type *with_base(const data_type *type, base_type base);
// Notes that an array or a struct holds the part. Fails if that is too deep.
void type_nest(location at, data_type *whole, const data_type *part);
// Fails if it is too large.
const data_type *array_type(location at, const data_type *element, size_t length);
// NULL unless the language has a type of that name.
const data_type *builtin_type(const char *name);

bool is_scalar(const data_type *type);
bool is_matrix(const data_type *type);
// The type itself, or what its arrays hold in the end.
const data_type *innermost(const data_type *type);
// How many numbers, samplers, textures or the like it holds.
size_t item_count(const data_type *type);
// A sampler, a texture, or an array of them.
bool is_resource(const data_type *type);

// The base of a type's number `index`. Appends the way to it, such as ".m1[2][0]", to `path` if given.
base_type component_of(const data_type *type, size_t index, builder *path);
// Which number of its operand a cast puts at `index`.
size_t cast_source(const data_type *from, const data_type *to, size_t index);

// How much an implicit conversion loses, for choosing among overloads.
enum { COST_OF_RESHAPING = 1 << 8, COST_OF_TRUNCATING = 1 << 16, COST_IMPOSSIBLE = 1 << 24 };
size_t conversion_cost(const data_type *from, const data_type *to);
