#include "parameter.h"

#include "describe.h"
#include "fold.h"
#include "state.h"

enum { MAX_REGISTERS = 1 << 17 };

static weft_parameter *parameters;
static float *initial;
static size_t texture_count;
static sampling *samplings;

void parameter_add(weft_parameter parameter, const weft_register value) {
    arrput(parameters, parameter);
    memcpy(arraddnptr(initial, 4), value, sizeof(weft_register));
    texture_count += parameter.kind == WEFT_PARAMETER_TEXTURE;
}

weft_parameter *parameter_at(size_t index) {
    return &parameters[index];
}

void parameter_is_read_by(size_t index, int sampler_register) {
    int *lowest = &parameters[index].sampler;
    *lowest = *lowest < 0 ? sampler_register : MIN(*lowest, sampler_register);
}

// One parameter for each number, vector or matrix in the type. Arrays around it make its elements.
static void add_numeric(const variable *owner, const char *name, const data_type *type, size_t elements) {
    if (type->kind == TYPE_ARRAY)
        add_numeric(owner, name, type->element, elements * type->length);
    EACH (member, type->members)
        add_numeric(*member, format("%s.%s", name, (*member)->name), (*member)->type, elements);
    if (type->kind != TYPE_NUMERIC)
        return;
    weft_parameter added = describe(owner, name);
    static const weft_parameter_kind kinds[] = {[BASE_BOOL] = WEFT_PARAMETER_BOOL,
                                                [BASE_INT] = WEFT_PARAMETER_INT,
                                                [BASE_UINT] = WEFT_PARAMETER_INT,
                                                [BASE_FLOAT] = WEFT_PARAMETER_FLOAT};
    added.kind = kinds[type->base];
    added.rows = type->rows;
    added.columns = type->columns;
    added.elements = elements;
    added.slot = arrlenu(initial) / 4;
    if (added.slot + elements * type->rows > MAX_REGISTERS)
        fail(owner->at, "the parameters take more than %d registers", MAX_REGISTERS);
    // A matrix starts as the identity, and all else as zeros.
    for (size_t i = 0; i < elements * type->rows * 4; i++)
        arrput(initial, is_matrix(type) && i % 4 == i / 4 % type->rows && i % 4 < type->columns);
    arrput(parameters, added);
}

// Lists the slots of a value whose first parameter is `index`. Gives the parameter after its last.
static size_t add_slots(number_slot **slots, const data_type *type, size_t index, size_t element) {
    size_t next = index;
    for (size_t i = 0; i < type->length; i++)
        next = add_slots(slots, type->element, index, element * type->length + i);
    EACH (member, type->members)
        next = add_slots(slots, (*member)->type, next, element);
    if (type->kind != TYPE_NUMERIC)
        return next;
    size_t first_row = parameters[index].slot + element * type->rows;
    for (size_t i = 0; i < type->size; i++)
        arrput(*slots, ((number_slot){index, (first_row + i / type->columns) * 4 + i % type->columns}));
    return index + 1;
}

static void lay_out_numbers(variable *uniform) {
    uniform->first_parameter = arrlenu(parameters);
    add_numeric(uniform, uniform->name, uniform->type, 1);
    add_slots(&uniform->slots, uniform->type, uniform->first_parameter, 0);
    const double *numbers = described_default(uniform);
    if (!numbers && uniform->initial)
        numbers = default_numbers(uniform->initial);
    for (size_t i = 0; i < arrlenu(numbers); i++)
        initial[uniform->slots[i].offset] = (float)numbers[i];
}

static bool needs_parameter(const resource *declared) {
    const variable *owner = declared->variable;
    if (innermost(owner->type)->kind == TYPE_TEXTURE)
        return true;
    return !state_value_of(declared->states, "Texture", 0) &&
           (owner->is_lookup_argument || !owner->is_method_argument);
}

static bool is_taken(const parsed_effect *effect, type_kind kind, int number) {
    EACH (uniform, effect->uniforms) {
        count_work(1 + arrlenu((*uniform)->resources));
        EACH (other, (*uniform)->resources)
            if (other->number == number && innermost((*uniform)->type)->kind == kind)
                return true;
    }
    return false;
}

static void lay_out_resource(const parsed_effect *effect, resource *declared) {
    type_kind kind = innermost(declared->variable->type)->kind;
    for (int number = 0; declared->number < 0; number++)
        if (!is_taken(effect, kind, number))
            declared->number = number;
    if (needs_parameter(declared)) {
        weft_parameter added = describe(declared->variable, declared->name);
        added.kind = WEFT_PARAMETER_TEXTURE;
        added.elements = 1;
        added.slot = texture_count++;
        declared->parameter = (int)arrlen(parameters);
        arrput(parameters, added);
    }
    const node *named = state_value_of(declared->states, "Texture", 0);
    int texture = named ? resource_of(named, NULL)->parameter : declared->parameter;
    if (kind == TYPE_SAMPLER && texture >= 0)
        parameter_is_read_by(texture, declared->number);
}

void parameters_lay_out(const parsed_effect *effect) {
    static size_t done;
    for (; done < arrlenu(effect->uniforms); done++) {
        variable *uniform = effect->uniforms[done];
        set_work_location(uniform->at);
        EACH (declared, uniform->resources)
            lay_out_resource(effect, declared);
        if (!uniform->resources)
            lay_out_numbers(uniform);
    }
}

static cJSON *encode_parameter(const weft_parameter *parameter) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", parameter->name);
    cJSON_AddStringToObject(json, "label", parameter->label);
    cJSON_AddStringToObject(json, "help", parameter->help);
    cJSON_AddStringToObject(json, "semantic", parameter->semantic);
    cJSON_AddNumberToObject(json, "kind", parameter->kind);
    cJSON_AddNumberToObject(json, "rows", parameter->rows);
    cJSON_AddNumberToObject(json, "columns", parameter->columns);
    cJSON_AddNumberToObject(json, "elements", parameter->elements);
    cJSON_AddNumberToObject(json, "slot", parameter->slot);
    cJSON_AddNumberToObject(json, "sampler", parameter->sampler);
    cJSON_AddBoolToObject(json, "is_color", parameter->is_color);
    cJSON_AddBoolToObject(json, "sets_state", parameter->sets_state);
    cJSON_AddNumberToObject(json, "minimum", parameter->minimum);
    cJSON_AddNumberToObject(json, "maximum", parameter->maximum);
    cJSON_AddNumberToObject(json, "period", parameter->period);
    cJSON_AddNumberToObject(json, "source", parameter->source);
    cJSON_AddStringToObject(json, "file", parameter->file);
    cJSON *entries = parameter->entries ? cJSON_AddArrayToObject(json, "entries") : NULL;
    for (const char *const *entry = parameter->entries; entry && *entry; entry++)
        cJSON_AddItemToArray(entries, cJSON_CreateString(*entry));
    if (parameter->entry_values)
        cJSON_AddItemToObject(json, "entry_values",
                              cJSON_CreateFloatArray(parameter->entry_values, cJSON_GetArraySize(entries)));
    return json;
}

void parameters_encode(cJSON *effect) {
    cJSON *list = cJSON_AddArrayToObject(effect, "parameters");
    EACH (parameter, parameters)
        cJSON_AddItemToArray(list, encode_parameter(parameter));
    cJSON_AddItemToObject(effect, "initial", cJSON_CreateFloatArray(initial, (int)arrlen(initial)));
    cJSON_AddNumberToObject(effect, "texture_count", (double)texture_count);
}

const resource *resource_of(const node *value, const binding *bindings) {
    double index;
    if (value->kind == NODE_ELEMENT && constant_number(value->parts[1], &index))
        return resource_of(value->parts[0], bindings) + (size_t)index * item_count(value->type);
    const variable *named = value->kind == NODE_VARIABLE ? value->variable : NULL;
    EACH (bound, bindings)
        if (bound->parameter == named)
            return bound->value;
    if (named && named->resources)
        return named->resources;
    if (!named || !named->initial)
        fail(value->at, "which %s this is must be known before the shader runs", value->type->name);
    walk_into(value->at);
    const resource *origin = resource_of(named->initial, bindings);
    walk_out();
    return origin;
}

size_t sampling_index(sampling pair) {
    EACH (known, samplings)
        if (known->texture == pair.texture && known->sampler == pair.sampler)
            return known - samplings;
    arrput(samplings, pair);
    return arrlenu(samplings) - 1;
}

sampling sampling_at(size_t index) {
    return samplings[index];
}
