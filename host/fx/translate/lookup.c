// Texture look-ups, in Direct3D 9's spelling and as methods. In their patterns, @S is the texture.
#include "fold.h"
#include "typing.h"
#include "wpf.h"

#include <string.h>

// A texture of one dimension is a flat one with a single row.
static const char *widened(int dimensions, const char *operand, const char *filler) {
    return dimensions == 1 ? format("float2(%s, %s)", operand, filler) : operand;
}

static const char *sample_pattern(const char *method, int dimensions, const char *position, const char *rest) {
    if (text_equal(method, "Grad"))
        rest = format(", %s, %s%s", widened(dimensions, "@1", "0"), widened(dimensions, "@2", "0"), rest);
    return format("@S.Sample%s(fx_state, %s%s)", method, widened(dimensions, position, "0.5"), rest);
}

static variable *variable_behind(const node *value) {
    return value->kind == NODE_ELEMENT ? variable_behind(value->parts[0]) : value->variable;
}

static node *start_lookup(location at, const data_type *texture_type, node *texture, node *sampler) {
    node *lookup =
        NODE(NODE_LOOKUP, at, float_vector(4), texture, sampler ? convert(sampler, &sampler_type) : NULL);
    lookup->shape = texture_type->shape;
    variable *named = sampler ? variable_behind(sampler) : NULL;
    if (named && texture)
        named->is_method_argument = true;
    else if (named)
        named->is_lookup_argument = true;
    return lookup;
}

// Direct3D unrolls a loop over an array of samplers. Here the index chooses among the look-ups of them all.
static node *for_any_index(node *lookup) {
    const node *sampler = lookup->parts[1];
    if (sampler->kind != NODE_ELEMENT || constant_numbers(sampler->parts[1]))
        return lookup;
    node *chosen = NULL, *array = sampler->parts[0];
    for (size_t i = 0; i < array->type->length; i++) {
        node *index = make_number(lookup->at, BASE_INT, (double)i),
             *single = allocate_copy(lookup, sizeof *lookup);
        single->parts = NULL;
        EACH (part, lookup->parts)
            node_add(single, *part == sampler ? make_element(lookup->at, array, index) : *part);
        chosen = chosen ? make_conditional(lookup->at, OPERATE(lookup->at, "==", sampler->parts[1], index),
                                           single, chosen)
                        : single;
    }
    return chosen;
}

node *make_lookup(location at, const char *name, node **arguments) {
    size_t length = text_starts_with(name, "texCUBE") ? 7 : 5, count = arrlenu(arguments);
    if (!is_among(format("%.*s", (int)length, name), "tex1D tex2D tex3D texCUBE "))
        return NULL;
    const char *kind = name + length;
    if (*kind && !is_among(kind, "proj bias lod grad "))
        return NULL;
    bool has_gradients = text_equal(kind, "grad") || (!*kind && count == 4);
    if (count != (has_gradients ? 4 : 2))
        fail(at, "'%s' takes %d arguments, not %zu", name, has_gradients ? 4 : 2, count);

    const data_type *texture_type = builtin_type(format("texture%.*s", (int)length - 3, name + 3));
    // For tex1D, Direct3D 9 reads a flat texture at (x, x).
    int dimensions = MAX(texture_type->dimensions, 2);
    const char *axes = texture_type->dimensions == 1 ? "xx" : "xyz";
    node *lookup = start_lookup(at, texture_type, NULL, arguments[0]);
    bool is_packed = *kind && !has_gradients; // the last of four numbers is a divisor, a bias or a level
    for (size_t i = 1; i < count; i++)
        node_add(lookup, is_packed ? convert(arguments[i], float_vector(4))
                                   : convert(convert(arguments[i], float_vector(texture_type->dimensions)),
                                             float_vector(dimensions)));
    const char *position = is_packed ? format("@0.%.*s", dimensions, axes) : "@0";
    if (text_equal(kind, "proj"))
        lookup->text = sample_pattern("", dimensions, format("%s / @0.w", position), "");
    else if (is_packed)
        lookup->text =
            sample_pattern(text_equal(kind, "lod") ? "Level" : "Bias", dimensions, position, ", @0.w");
    else
        lookup->text = sample_pattern(has_gradients ? "Grad" : "", dimensions, position, "");
    return wpf_texel(for_any_index(lookup));
}

static const char *offset_in_texels(node *offset, int dimensions) {
    const double *texels = constant_numbers(convert(offset, numeric_type(BASE_INT, 1, dimensions)));
    if (!texels)
        fail(offset->at, "the offset must be a constant");
    if (dimensions == 3)
        return format(", int3(%.0f, %.0f, %.0f)", texels[0], texels[1], texels[2]);
    return format(", int2(%.0f, %.0f)", texels[0], dimensions == 2 ? texels[1] : 0);
}

// What follows the position: two gradients for SampleGrad, and one number for SampleLevel and SampleBias.
static size_t extra_arguments(const char *method) {
    if (text_equal(method, "Grad"))
        return 2;
    return *method ? 1 : 0;
}

static node *make_sample(location at, node *texture, const char *method, node **arguments) {
    int dimensions = texture->type->dimensions;
    size_t extras = extra_arguments(method), count = arrlenu(arguments);
    if (count != 2 + extras && count != 3 + extras)
        fail(at, "'Sample%s' takes %zu arguments, not %zu", method, 2 + extras, count);
    node *lookup = start_lookup(at, texture->type, texture, arguments[0]);
    for (size_t i = 1; i < 2 + extras; i++)
        node_add(lookup, convert(arguments[i], float_vector(i == 2 && extras == 1 ? 1 : dimensions)));
    const char *offset = count > 2 + extras ? offset_in_texels(arguments[count - 1], dimensions) : "";
    lookup->text = sample_pattern(method, dimensions, "@0", format("%s%s", extras == 1 ? ", @1" : "", offset));
    return lookup;
}

static node *make_load(location at, node *texture, node *position) {
    node *lookup = start_lookup(at, texture->type, texture, NULL);
    node_add(lookup, convert(position, numeric_type(BASE_INT, 1, texture->type->dimensions + 1)));
    lookup->text = texture->type->dimensions == 1 ? "@S.Load(int3(@0.x, 0, @0.y))" : "@S.Load(@0)";
    return lookup;
}

// GetDimensions. Its arguments are an output for each dimension; or a mipmap level, those outputs, and one for
// the number of levels.
static node *make_size_query(location at, node *texture, node **arguments) {
    bool is_volume = texture->type->shape == WEFT_VOLUME;
    size_t edges = is_volume ? 3 : MIN(texture->type->dimensions, 2), count = arrlenu(arguments);
    bool has_level = count == edges + 2;
    if (!has_level && count != edges)
        fail(at, "'GetDimensions' takes %zu or %zu arguments, not %zu", edges, edges + 2, count);
    node *size = start_lookup(at, texture->type, texture, NULL), *all = NULL;
    node_add(size, convert(has_level ? arguments[0] : make_number(at, BASE_INT, 0), scalar_type(BASE_UINT)));
    size->text = format("{ uint x, y, z = 1, w; @S.GetDimensions(@0, x, y, %sw); return float4(x, y, z, w); }",
                        is_volume ? "z, " : "");
    for (size_t i = has_level; i < count; i++) {
        const char *part = format("%c", "xyzw"[i - has_level < edges ? i - has_level : 3]);
        node *assignment = make_assignment(at, "=", arguments[i], make_member(at, size, part));
        all = all ? NODE(NODE_SEQUENCE, at, assignment->type, all, assignment) : assignment;
    }
    return all;
}

node *make_texel(location at, node *texture, node *position) {
    size_t dimensions = texture->type->dimensions;
    node **parts = NULL, **arguments = NULL;
    arrput(parts, convert(position, numeric_type(BASE_INT, 1, dimensions)));
    arrput(parts, make_number(at, BASE_INT, 0));
    arrput(arguments, make_construct(at, numeric_type(BASE_INT, 1, dimensions + 1), parts));
    return make_method_call(at, texture, "Load", arguments);
}

node *make_method_call(location at, node *texture, const char *name, node **arguments) {
    const data_type *texel = texture->type->element ? texture->type->element : float_vector(4);
    if (texture->type->kind == TYPE_TEXTURE) {
        if (is_among(name, "Sample SampleLevel SampleBias SampleGrad "))
            return convert(wpf_texel(make_sample(at, texture, name + strlen("Sample"), arguments)), texel);
        if (text_equal(name, "Load") && arrlenu(arguments) == 1 && texture->type->shape != WEFT_CUBE)
            return convert(wpf_texel(make_load(at, texture, arguments[0])), texel);
        if (text_equal(name, "GetDimensions"))
            return make_size_query(at, texture, arguments);
    }
    fail(at, "%s has no method '%s' for these arguments", texture->type->name, name);
}
