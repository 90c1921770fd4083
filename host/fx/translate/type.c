#include "tree.h"

#include <string.h>
#include <strings.h>

const data_type void_type = {.kind = TYPE_VOID, .name = "void"};
const data_type sampler_type = {.kind = TYPE_SAMPLER, .name = "sampler"};
const data_type string_type = {.kind = TYPE_STRING, .name = "string"};
const data_type shader_type = {.kind = TYPE_SHADER, .name = "shader"};

const data_type *numeric_type(base_type base, unsigned rows, unsigned columns) {
    static const char *const names[] = {"bool", "int", "uint", "float"};
    static data_type types[COUNT_OF(names)][4][4];
    if (rows > 1 && columns == 1)
        return numeric_type(base, 1, rows);
    base = rows > 1 ? BASE_FLOAT : base;
    data_type *type = &types[base][rows - 1][columns - 1];
    if (!type->name) {
        const char *shape = "";
        if (rows > 1)
            shape = format("%ux%u", rows, columns);
        else if (columns > 1)
            shape = format("%u", columns);
        *type = (data_type){.kind = TYPE_NUMERIC,
                            .name = format("%s%s", names[base], shape),
                            .size = rows * columns,
                            .base = base,
                            .rows = rows,
                            .columns = columns};
    }
    return type;
}

const data_type *scalar_type(base_type base) {
    return numeric_type(base, 1, 1);
}

const data_type *float_vector(unsigned width) {
    return numeric_type(BASE_FLOAT, 1, width);
}

const data_type *with_base(const data_type *type, base_type base) {
    return numeric_type(base, type->rows, type->columns);
}

void type_nest(location at, data_type *whole, const data_type *part) {
    whole->depth = MAX(whole->depth, part->depth + 1);
    if (whole->depth > MAX_TYPE_DEPTH)
        fail(at, "arrays and structs are nested more than %d deep", MAX_TYPE_DEPTH);
}

size_t item_count(const data_type *type) {
    return type->kind == TYPE_ARRAY ? type->length * item_count(type->element) : MAX(type->size, 1);
}

const data_type *array_type(location at, const data_type *element, size_t length) {
    static data_type **known;
    if (length * item_count(element) > MAX_NUMBERS)
        fail(at, "an array holds from 1 to %d numbers", MAX_NUMBERS);
    count_work(arrlenu(known));
    EACH (array, known)
        if ((*array)->element == element && (*array)->length == length)
            return *array;
    arrput(known, NEW_WITH(data_type, .kind = TYPE_ARRAY, .name = format("%s[%zu]", element->name, length),
                           .size = element->size * length, .element = element, .length = length));
    type_nest(at, arrlast(known), element);
    return arrlast(known);
}

static const data_type *declared_matrix(base_type base, unsigned rows, unsigned columns) {
    static data_type row_matrices[BASE_FLOAT + 1][4];
    if (rows > 1)
        return numeric_type(base, rows, columns);
    data_type *type = &row_matrices[base][columns - 1];
    *type = *numeric_type(base, 1, columns);
    type->is_row_matrix = true;
    return type;
}

static bool is_dimension(char digit) {
    return digit >= '1' && digit <= '4';
}

static const data_type *builtin_numeric(const char *name) {
    static const struct {
        const char *name;
        base_type base;
    } bases[] = {{"float", BASE_FLOAT},      {"half", BASE_FLOAT},       {"double", BASE_FLOAT},
                 {"min16float", BASE_FLOAT}, {"min10float", BASE_FLOAT}, {"int", BASE_INT},
                 {"min16int", BASE_INT},     {"uint", BASE_UINT},        {"dword", BASE_UINT},
                 {"min16uint", BASE_UINT},   {"bool", BASE_BOOL}};
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        if (!text_starts_with(name, bases[i].name))
            continue;
        const char *shape = name + strlen(bases[i].name);
        if (!shape[0])
            return scalar_type(bases[i].base);
        if (is_dimension(shape[0]) && !shape[1])
            return numeric_type(bases[i].base, 1, shape[0] - '0');
        if (is_dimension(shape[0]) && shape[1] == 'x' && is_dimension(shape[2]) && !shape[3])
            return declared_matrix(bases[i].base, shape[0] - '0', shape[2] - '0');
    }
    return NULL;
}

const data_type *builtin_type(const char *name) {
    static const data_type textures[] = {
        {.kind = TYPE_TEXTURE, .name = "texture", .dimensions = 2},
        {.kind = TYPE_TEXTURE, .name = "Texture1D", .dimensions = 1},
        {.kind = TYPE_TEXTURE, .name = "Texture2D", .dimensions = 2},
        {.kind = TYPE_TEXTURE, .name = "Texture3D", .dimensions = 3, .shape = WEFT_VOLUME},
        {.kind = TYPE_TEXTURE, .name = "TextureCube", .dimensions = 3, .shape = WEFT_CUBE},
    };
    // Direct3D 9 knows the names of its objects in any letter case.
    for (size_t i = 0; i < COUNT_OF(textures); i++)
        if (strcasecmp(name, textures[i].name) == 0)
            return &textures[i];
    const char *uppercase = to_uppercase(name);
    if (is_among(uppercase, "SAMPLER SAMPLER1D SAMPLER2D SAMPLER3D SAMPLERCUBE SAMPLERSTATE "))
        return &sampler_type;
    if (is_among(uppercase, "VERTEXSHADER PIXELSHADER "))
        return &shader_type;
    if (text_equal(uppercase, "STRING"))
        return &string_type;
    if (text_equal(uppercase, "VECTOR"))
        return float_vector(4);
    if (text_equal(uppercase, "MATRIX"))
        return numeric_type(BASE_FLOAT, 4, 4);
    if (is_among(name, "FLOAT DWORD "))
        return scalar_type(*name == 'F' ? BASE_FLOAT : BASE_UINT);
    return text_equal(name, "void") ? &void_type : builtin_numeric(name);
}

bool is_scalar(const data_type *type) {
    return type->kind == TYPE_NUMERIC && type->size == 1;
}

bool is_matrix(const data_type *type) {
    return type->rows > 1;
}

const data_type *innermost(const data_type *type) {
    return type->kind == TYPE_ARRAY ? innermost(type->element) : type;
}

bool is_resource(const data_type *type) {
    return innermost(type)->kind == TYPE_SAMPLER || innermost(type)->kind == TYPE_TEXTURE;
}

base_type component_of(const data_type *type, size_t index, builder *path) {
    if (type->kind == TYPE_STRUCT) {
        size_t member = 0;
        while (index >= type->members[member]->type->size)
            index -= type->members[member++]->type->size;
        if (path)
            builder_format(path, ".m%zu", member);
        return component_of(type->members[member]->type, index, path);
    }
    if (is_scalar(type))
        return type->base;
    const data_type *part = type->kind == TYPE_ARRAY
                                ? type->element
                                : numeric_type(type->base, 1, is_matrix(type) ? type->columns : 1);
    if (path)
        builder_format(path, "[%zu]", index / part->size);
    return component_of(part, index % part->size, path);
}

size_t cast_source(const data_type *from, const data_type *to, size_t index) {
    if (is_matrix(from) && is_matrix(to))
        return index / to->columns * from->columns + index % to->columns;
    return from->size == 1 ? 0 : index;
}

static size_t base_conversion_cost(base_type from, base_type to) {
    if (from == to)
        return 0;
    if (from == BASE_FLOAT)
        return 3;
    return to == BASE_BOOL ? 2 : 1;
}

size_t conversion_cost(const data_type *from, const data_type *to) {
    if (from == to || (from->kind == TYPE_TEXTURE && to->kind == TYPE_TEXTURE))
        return 0;
    if (!from->size || !to->size)
        return COST_IMPOSSIBLE;
    if (from->kind != TYPE_NUMERIC || to->kind != TYPE_NUMERIC)
        return from->size == to->size || is_scalar(from) ? COST_OF_TRUNCATING : COST_IMPOSSIBLE;
    size_t cost = base_conversion_cost(from->base, to->base);
    if (from->rows == to->rows && from->columns == to->columns)
        return cost;
    if (from->size == 1 || (from->size == to->size && is_matrix(from) != is_matrix(to)))
        return cost + COST_OF_RESHAPING;
    bool fits = from->rows >= to->rows && from->columns >= to->columns;
    return fits ? cost + COST_OF_TRUNCATING + (from->size - to->size) * 4 : COST_IMPOSSIBLE;
}
