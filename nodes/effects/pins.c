// Which parameters become pins, and what those are like.
#include "effects/effects.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_SIZE = 224, NUMBER_SIZE = 24, MAX_OWN_PINS = 8 };

// The pins of a type while it is being put together.
typedef struct pin_builder {
    const effect_kind *kind;
    weft_pin *pins;
    size_t count;
    char (*names)[NAME_SIZE];
    char *initials; // where the next one goes
} pin_builder;

static bool is_matrix(const weft_parameter *parameter) {
    return parameter->kind == WEFT_PARAMETER_FLOAT && parameter->rows > 1 && parameter->columns > 1;
}

static conversion conversion_for(const weft_parameter *parameter) {
    if (is_matrix(parameter))
        return strcmp(parameter->semantic, "TEXTUREMATRIX") == 0 ? FROM_TEXTURE_TRANSFORMS : FROM_TRANSFORMS;
    if (parameter->entries)
        return FROM_ENTRIES;
    if (parameter->kind != WEFT_PARAMETER_FLOAT)
        return parameter->kind == WEFT_PARAMETER_BOOL ? FROM_TOGGLES : FROM_INTEGERS;
    return parameter->is_color && parameter->columns >= 3 ? FROM_COLORS : FROM_VALUES;
}

// The fewest digits that give the float back, so that 0.1 reads as it was written.
static int print_float(char *text, float number) {
    if (!isfinite(number))
        return sprintf(text, "\"%s\"", isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity");
    int length = 0;
    for (int digits = 6; digits <= 9 && (digits == 6 || strtof(text, NULL) != number); digits++)
        length = sprintf(text, "%.*g", digits, number);
    return length;
}

// The file's value as JSON. Colors and transforms are filled up as the identity matrix would have it.
static const char *print_initial(pin_builder *builder, const weft_shader *shader, const binding *binding) {
    const weft_parameter *parameter = binding->parameter;
    bool is_color = binding->column.conversion == FROM_COLORS, nests = is_color || is_matrix(parameter);
    size_t rows = is_matrix(parameter) ? 4 : MAX(parameter->rows, 1), columns = nests ? 4 : parameter->columns;
    char *start = builder->initials, *end = start;
    for (size_t i = 0; i < parameter->elements * rows * columns; i++) {
        size_t element = i / (rows * columns), row = i / columns % rows, column = i % columns;
        bool opens = nests && row == 0 && column == 0;
        end += sprintf(end, "%s", i == 0 ? (opens ? "[[" : "[") : opens ? "],[" : ",");
        bool given = row < parameter->rows && column < parameter->columns;
        end +=
            print_float(end, given ? shader->initial[parameter->slot + element * parameter->rows + row][column]
                                   : (float)(is_color || row == column));
    }
    builder->initials = end + sprintf(end, nests ? "]]" : "]") + 1;
    return start;
}

// The one that the file's value picks, or the first.
static const char *initial_entry(const weft_shader *shader, const weft_parameter *parameter) {
    for (size_t i = 0; parameter->entries[i]; i++)
        if ((parameter->entry_values ? parameter->entry_values[i] : (float)i) ==
            shader->initial[parameter->slot][0])
            return parameter->entries[i];
    return parameter->entries[0];
}

static bool has_pin(const weft_pin *pins, const char *name) {
    while (pins && pins->name && strcmp(pins->name, name) != 0)
        pins++;
    return pins && pins->name;
}

static const char *unique_name(pin_builder *builder, const char *label, const char *ending) {
    char *name = builder->names[builder->count];
    int length = snprintf(name, NAME_SIZE, "%.200s%s", label, ending);
    for (int number = 2; has_pin(builder->pins, name) || has_pin(builder->kind->last_inputs, name); number++)
        snprintf(name + length, NAME_SIZE - length, " %d", number);
    return name;
}

static weft_pin pin_for(pin_builder *builder, const weft_shader *shader, const binding *binding) {
    static const char *const vector_endings[] = {"", "", " XY", " XYZ", " XYZW"};
    const weft_parameter *parameter = binding->parameter;
    const char *label = *parameter->label ? parameter->label : parameter->name;
    if (parameter->kind == WEFT_PARAMETER_TEXTURE)
        return (weft_pin){unique_name(builder, label, ""), parameter->help, WEFT_TEXTURE, .flags = WEFT_WHOLE};
    if (parameter->entries)
        return (weft_pin){unique_name(builder, label, ""), parameter->help, WEFT_ENUM,
                          initial_entry(shader, parameter), parameter->entries};
    conversion conversion = binding->column.conversion;
    return (weft_pin){
        .name = unique_name(builder, label, conversion < FROM_COLORS ? vector_endings[parameter->columns] : ""),
        .help = parameter->help,
        .type = is_matrix(parameter)        ? WEFT_TRANSFORM
                : conversion == FROM_COLORS ? WEFT_COLOR
                                            : WEFT_VALUE,
        .initial = print_initial(builder, shader, binding),
        .width = binding->column.items,
        .flags = parameter->source == WEFT_FROM_EVENT_PIN ? WEFT_BANG
                 : conversion == FROM_TOGGLES             ? WEFT_TOGGLE
                 : conversion == FROM_INTEGERS            ? WEFT_INTEGER
                                                          : 0,
        .minimum = parameter->minimum,
        .maximum = parameter->maximum,
    };
}

static void add_pins(pin_builder *builder, const weft_pin *pins) {
    for (; pins && pins->name; pins++)
        builder->pins[builder->count++] = *pins;
}

// A parameter with the semantic REMAINDER shares the pin of the one before it, if they are of one type.
static bool bind_remainder(effect_file *file, size_t index) {
    const weft_parameter *parameter = file->shader->parameters[index];
    binding *before = file->binding_count ? &file->bindings[file->binding_count - 1] : NULL;
    if (strcmp(parameter->semantic, "REMAINDER") != 0 || !before || before->column.conversion != FROM_VALUES ||
        before->column.period > 0 || conversion_for(parameter) != FROM_VALUES)
        return false;
    column column = column_for(before->column.pin, FROM_REMAINDERS, parameter);
    before->has_remainder = column.items == before->column.items;
    if (before->has_remainder)
        file->bindings[file->binding_count++] = (binding){parameter, index, column};
    return before->has_remainder;
}

static void bind_parameters(pin_builder *builder, effect_file *file) {
    const weft_shader *shader = file->shader;
    for (size_t i = 0; i < shader->parameter_count; i++) {
        const weft_parameter *parameter = shader->parameters[i];
        if (semantic_of(parameter).kind != SEMANTIC_NONE || parameter->source > WEFT_FROM_SPECTRUM_PIN ||
            bind_remainder(file, i))
            continue;
        // A filter's first pin is what its sampler 0 reads.
        bool is_input =
            shader->is_filter && parameter->kind == WEFT_PARAMETER_TEXTURE && parameter->sampler == 0;
        binding *binding = &file->bindings[file->binding_count++];
        *binding = (struct binding){
            parameter, i, column_for(is_input ? 0 : builder->count, conversion_for(parameter), parameter)};
        if (is_input)
            continue;
        weft_pin pin = pin_for(builder, shader, binding);
        builder->pins[builder->count++] = pin;
    }
}

static void release_shader(void *object) {
    weft->release(((effect_file *)object)->shader);
}

void define_effect(weft_definition *file, const weft_shader *shader, const effect_kind *kind) {
    size_t max_pins = shader->parameter_count + MAX_OWN_PINS;
    effect_file *data = weft->object(sizeof *data + shader->parameter_count * sizeof(binding), release_shader);
    const char **techniques = calloc(shader->technique_count + 1, sizeof *techniques);
    char *initials = malloc((shader->register_count + 1) * 16 * NUMBER_SIZE);
    pin_builder builder = {kind, calloc(max_pins, sizeof(weft_pin)), 0, calloc(max_pins, NAME_SIZE), initials};
    if (data && techniques && initials && builder.pins && builder.names) {
        data->shader = weft->retain(shader);
        data->is_animated = is_animated(shader);
        add_pins(&builder, kind->type.inputs);
        bind_parameters(&builder, data);
        weft_pin *technique_pin = &builder.pins[builder.count];
        add_pins(&builder, kind->last_inputs);
        for (size_t i = 0; i < shader->technique_count; i++)
            techniques[i] = shader->techniques[i]->name;
        technique_pin->entries = technique_pin->type ? techniques : NULL;

        weft_node_type type = kind->type;
        type.inputs = builder.pins;
        type.help = *shader->help ? shader->help : type.help;
        type.data = data;
        weft->define(file, &type);
    }
    weft->release(data);
    free(techniques);
    free(initials);
    free(builder.pins);
    free(builder.names);
}
