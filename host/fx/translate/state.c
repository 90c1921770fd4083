#include "state.h"

#include "fold.h"
#include "parameter.h"
#include "typing.h"

enum { BOTH_SOURCE_ALPHA = 12, BOTH_INVERSE_SOURCE_ALPHA };

// The numbers of a list or a vector, cut or filled up with ones.
static node *resized(node *value, unsigned width) {
    if (value->kind == NODE_LIST)
        value = make_initial(value, array_type(value->at, scalar_type(BASE_FLOAT), 0));
    if (value->type->size == 0 || value->type->size >= width || is_scalar(value->type))
        return make_cast(value->at, value, float_vector(width));
    node **parts = NULL;
    arrput(parts, value);
    for (size_t i = value->type->size; i < width; i++)
        arrput(parts, make_number(value->at, BASE_FLOAT, 1));
    return make_construct(value->at, float_vector(width), parts);
}

static node *unpacked(node *argb) {
    location at = argb->at;
    node **shifts = NULL, *full = make_number(at, BASE_UINT, UINT8_MAX);
    for (int i = 0; i < 4; i++)
        arrput(shifts, make_number(at, BASE_UINT, (int[]){16, 8, 0, 24}[i]));
    node *shifted = OPERATE(at, ">>", argb, make_construct(at, numeric_type(BASE_UINT, 1, 4), shifts));
    return OPERATE(at, "/", convert(OPERATE(at, "&", shifted, full), float_vector(4)), full);
}

node *state_value(const state_kind *kind, node *value) {
    switch (kind->type) {
    case STATE_INTEGER: return make_initial(value, scalar_type(BASE_INT));
    case STATE_FLOAT: return make_initial(value, scalar_type(BASE_FLOAT));
    case STATE_COLOR:
        return is_scalar(value->type) && value->type->base != BASE_FLOAT ? unpacked(value) : resized(value, 4);
    case STATE_VECTOR: return resized(value, 3);
    case STATE_MATRIX: return make_initial(value, numeric_type(BASE_FLOAT, 4, 4));
    case STATE_TEXTURE: return convert(value, builtin_type("texture"));
    case STATE_SAMPLER: return convert(value, &sampler_type);
    case STATE_SHADER: return convert(value, &shader_type);
    default: return value;
    }
}

const state *state_find(const state *states, const char *name, unsigned index) {
    const state *found = NULL;
    count_work(arrlenu(states) * sizeof(size_t));
    EACH (candidate, states)
        if (candidate->index == index && text_equal(candidate->kind->name, name))
            found = candidate;
    return found;
}

node *state_value_of(const state *states, const char *name, unsigned index) {
    const state *found = state_find(states, name, index);
    return found ? found->value : NULL;
}

const state *sampler_states_of(const node *sampler) {
    return sampler->kind == NODE_SAMPLER ? sampler->states : resource_of(sampler, NULL)->states;
}

const char *states_problem(const state *states) {
    EACH (next, states) {
        const state_kind *kind = next->kind;
        double number;
        if (!kind->unsupported || next != state_find(states, kind->name, next->index) ||
            (constant_number(next->value, &number) && number >= kind->min_harmless &&
             number <= kind->max_harmless))
            continue;
        location at = next->value->at;
        return format("%s:%u:%u: %s is not supported: %s", at.file, at.line, at.column, kind->name,
                      kind->unsupported);
    }
    return NULL;
}

static const term *with_number(fx_operator operation, const term *a, double b) {
    return term_of(operation, a, term_number(b), NULL);
}

// 0, which is weft's default, unless the condition holds.
static const term *only_if(const term *condition, const term *value) {
    return term_of(FX_SELECT, condition, value, term_number(0));
}

// Direct3D's BOTHSRCALPHA and BOTHINVSRCALPHA set both factors of a blend. This maps them to SRCALPHA and
// INVSRCALPHA; `assign` sets the destination's factor.
static const term *one_sided(const term *factor) {
    const term *is_both = term_of(FX_OR, with_number(FX_EQUAL, factor, BOTH_SOURCE_ALPHA),
                                  with_number(FX_EQUAL, factor, BOTH_INVERSE_SOURCE_ALPHA), NULL);
    return term_of(FX_SELECT, is_both, with_number(FX_SUBTRACT, factor, BOTH_SOURCE_ALPHA - WEFT_SOURCE_ALPHA),
                   factor);
}

static const term *mapped(const state_kind *kind, const term *value) {
    switch (kind->mapping) {
    case MAP_FACTOR: value = one_sided(value); // fall through
    case MAP_CONSTANT: return only_if(with_number(FX_LESS_EQUAL, value, state_kind_highest(kind)), value);
    case MAP_FILTER:
        if (kind->offset == offsetof(weft_sampler, mipmap))
            return with_number(FX_MIN, value, WEFT_LINEAR);
        return term_of(FX_CLAMP, value, term_number(WEFT_POINT), term_number(WEFT_ANISOTROPIC));
    case MAP_ON: return with_number(FX_NOT_EQUAL, value, 0);
    case MAP_OFF: return with_number(FX_EQUAL, value, 0);
    case MAP_FLAT: return with_number(FX_EQUAL, value, 1);
    case MAP_BYTE: return with_number(FX_BIT_AND, value, UINT8_MAX);
    case MAP_MASKED_CHANNELS: return with_number(FX_BIT_AND, with_number(FX_BIT_XOR, value, -1), 0xF);
    case MAP_MASKED_BITS: return with_number(FX_BIT_AND, with_number(FX_BIT_XOR, value, -1), UINT8_MAX);
    case MAP_FRACTION: return with_number(FX_DIVIDE, with_number(FX_BIT_AND, value, UINT8_MAX), UINT8_MAX);
    default: return value;
    }
}

// The last value for each field.
typedef struct fields {
    struct field {
        const term *value;
        bool is_float;
        location at;
    } at[MAX(sizeof(weft_render_state), sizeof(weft_sampler))];
} fields;

static void set(fields *target, const state_kind *kind, size_t component, const term *value, location at) {
    bool is_float = kind->mapping == MAP_FRACTION || kind->mapping == MAP_FLOAT || kind->mapping == MAP_COLOR;
    target->at[kind->offset + component * sizeof(float)] = (struct field){mapped(kind, value), is_float, at};
}

static void set_named(fields *target, const char *name, const term *value, location at) {
    set(target, state_kind_named(at, name), 0, value, at);
}

static bool sets_fields(const state_kind *kind) {
    return kind->mapping != MAP_NONE || text_equal(kind->name, "Filter");
}

static void assign(fields *target, const state *assigned) {
    const state_kind *kind = assigned->kind;
    if (!sets_fields(kind))
        return;
    location at = assigned->value->at;
    const term **values = required_terms(assigned->value), *first = values[0];
    if (text_equal(kind->name, "Filter")) {
        set_named(target, "MinFilter", with_number(FX_DIVIDE, first, 100), at);
        set_named(target, "MagFilter", with_number(FX_DIVIDE, with_number(FX_REMAINDER, first, 100), 10), at);
        set_named(target, "MipFilter", with_number(FX_REMAINDER, first, 10), at);
        return;
    }
    EACH (value, values)
        set(target, kind, value - values, *value, at);
    bool is_source = text_equal(kind->name, "SrcBlend") && first->operation == FX_NUMBER;
    if (is_source && (first->number == BOTH_SOURCE_ALPHA || first->number == BOTH_INVERSE_SOURCE_ALPHA))
        set_named(target, "DestBlend",
                  term_number(BOTH_SOURCE_ALPHA + BOTH_INVERSE_SOURCE_ALPHA - first->number), at);
}

static cJSON *encode(const fields *assigned, size_t **parameters) {
    cJSON *settings = cJSON_CreateArray();
    for (size_t offset = 0; offset < COUNT_OF(assigned->at); offset++) {
        const struct field *field = &assigned->at[offset];
        if (!field->value)
            continue;
        cJSON *setting = cJSON_CreateObject();
        cJSON_AddNumberToObject(setting, "offset", (double)offset);
        if (field->is_float)
            cJSON_AddTrueToObject(setting, "is_float");
        cJSON_AddItemToObject(setting, "value", term_encode(field->value, field->at, parameters));
        cJSON_AddItemToArray(settings, setting);
    }
    return settings;
}

cJSON *render_states_encode(const state *states, size_t **parameters) {
    fields assigned = {0};
    EACH (next, states)
        if (next->kind->group == GROUP_RENDER)
            assign(&assigned, next);
    return encode(&assigned, parameters);
}

cJSON *sampler_states_encode(const state *states, size_t **parameters) {
    fields assigned = {0};
    bool sets_any = false;
    EACH (next, states)
        sets_any |= sets_fields(next->kind);
    // What a file leaves out is as Direct3D 9 starts: points, no mipmaps, and wrapping.
    static const char *const starting_at_one[] = {"MinFilter", "MagFilter", "AddressU", "AddressV", "AddressW"};
    for (size_t i = 0; sets_any && i < COUNT_OF(starting_at_one); i++)
        set_named(&assigned, starting_at_one[i], term_number(1), (location){0});
    EACH (next, states)
        assign(&assigned, next);
    return encode(&assigned, parameters);
}
