// Turns the translator's JSON into a shader.
#include "fx/translation.h"

#define FIELD(json, name) cJSON_GetObjectItemCaseSensitive(json, name)

// Allocates one zeroed item for each element of a JSON array, and one more to end the list.
static void *allocate_items(arena *memory, const cJSON *list, size_t item_size) {
    return arena_allocate(memory, (cJSON_GetArraySize(list) + 1) * item_size);
}

static double number(const cJSON *json, const char *name) {
    const cJSON *field = FIELD(json, name);
    return field ? field->valuedouble : 0;
}

static bool flag(const cJSON *json, const char *name) {
    return cJSON_IsTrue(FIELD(json, name));
}

static const char *text(arena *memory, const cJSON *json, const char *name) {
    return arena_text(memory, cJSON_GetStringValue(FIELD(json, name)));
}

static const char *const *decode_texts(arena *memory, const cJSON *list) {
    const char **texts = allocate_items(memory, list, sizeof *texts), **next = texts;
    const cJSON *item;
    cJSON_ArrayForEach (item, list)
        *next++ = arena_text(memory, item->valuestring);
    return texts;
}

static const float *decode_floats(arena *memory, const cJSON *list) {
    float *floats = allocate_items(memory, list, sizeof *floats), *next = floats;
    const cJSON *item;
    cJSON_ArrayForEach (item, list)
        *next++ = (float)item->valuedouble;
    return floats;
}

static fx_formula decode_formula(arena *memory, const cJSON *list) {
    fx_step *steps = allocate_items(memory, list, sizeof *steps);
    size_t count = 0;
    const cJSON *item;
    cJSON_ArrayForEach (item, list)
        steps[count++] = (fx_step){(fx_operator)number(item, "operation"),
                                   {number(item, "a"), number(item, "b"), number(item, "c")},
                                   number(item, "number")};
    return (fx_formula){steps, count};
}

static fx_settings decode_settings(arena *memory, const cJSON *list) {
    fx_setting *items = allocate_items(memory, list, sizeof *items);
    size_t count = 0;
    const cJSON *item;
    cJSON_ArrayForEach (item, list)
        items[count++] = (fx_setting){number(item, "offset"), flag(item, "is_float"),
                                      decode_formula(memory, FIELD(item, "value"))};
    return (fx_settings){items, count};
}

static const weft_parameter *decode_parameter(arena *memory, const cJSON *json) {
    weft_parameter parameter = {.name = text(memory, json, "name"),
                                .label = text(memory, json, "label"),
                                .help = text(memory, json, "help"),
                                .semantic = text(memory, json, "semantic"),
                                .kind = (weft_parameter_kind)number(json, "kind"),
                                .rows = number(json, "rows"),
                                .columns = number(json, "columns"),
                                .elements = number(json, "elements"),
                                .slot = number(json, "slot"),
                                .sampler = number(json, "sampler"),
                                .is_color = flag(json, "is_color"),
                                .sets_state = flag(json, "sets_state"),
                                .minimum = number(json, "minimum"),
                                .maximum = number(json, "maximum"),
                                .period = number(json, "period"),
                                .source = (weft_parameter_source)number(json, "source"),
                                .file = text(memory, json, "file")};
    if (FIELD(json, "entry_values"))
        parameter.entry_values = decode_floats(memory, FIELD(json, "entry_values"));
    if (FIELD(json, "entries"))
        parameter.entries = decode_texts(memory, FIELD(json, "entries"));
    return arena_copy(memory, &parameter, sizeof parameter);
}

static fx_stage decode_stage(arena *memory, const cJSON *json) {
    size_t *parameters = allocate_items(memory, FIELD(json, "parameters"), sizeof *parameters);
    fx_sampler_use *samplers = allocate_items(memory, FIELD(json, "samplers"), sizeof *samplers);
    fx_stage stage = {.glsl = text(memory, json, "glsl"),
                      .inputs = decode_texts(memory, FIELD(json, "inputs")),
                      .outputs = decode_texts(memory, FIELD(json, "outputs")),
                      .parameters = parameters,
                      .samplers = samplers,
                      .half_pixel = flag(json, "half_pixel")};
    const cJSON *item;
    cJSON_ArrayForEach (item, FIELD(json, "parameters"))
        parameters[stage.parameter_count++] = item->valueint;
    cJSON_ArrayForEach (item, FIELD(json, "samplers"))
        samplers[stage.sampler_count++] =
            (fx_sampler_use){number(item, "sampler"), (weft_shape)number(item, "shape")};
    return stage;
}

static fx_choice decode_choice(arena *memory, const cJSON *json, const fx_stage *stages) {
    fx_choice choice = {.stages = allocate_items(memory, FIELD(json, "stages"), sizeof *choice.stages),
                        .index = decode_formula(memory, FIELD(json, "index"))};
    const cJSON *item;
    cJSON_ArrayForEach (item, FIELD(json, "stages"))
        choice.stages[choice.count++] = &stages[item->valueint];
    return choice;
}

static const weft_shader_pass *decode_pass(fx_shader *shader, const cJSON *json, const fx_stage *stages) {
    arena *memory = &shader->memory;
    bool *reads = arena_allocate(memory, shader->public.parameter_count + 1);
    fx_binding *bindings = allocate_items(memory, FIELD(json, "bindings"), sizeof *bindings);
    fx_pass pass = {
        .vertex = decode_choice(memory, FIELD(json, "vertex"), stages),
        .pixel = decode_choice(memory, FIELD(json, "pixel"), stages),
        .states = decode_settings(memory, FIELD(json, "states")),
        .bindings = bindings,
        .problem = text(memory, json, "problem"),
        .size = {decode_formula(memory, FIELD(json, "width")), decode_formula(memory, FIELD(json, "height"))}};
    const cJSON *target = FIELD(json, "target");
    pass.public = (weft_shader_pass){.has_vertex_stage = pass.vertex.count > 0,
                                     .has_pixel_stage = pass.pixel.count > 0,
                                     .fixed_vertex_stage = flag(json, "fixed_vertex_stage"),
                                     .reads = reads,
                                     .target = target ? shader->public.parameters[target->valueint] : NULL,
                                     .persistent = flag(json, "persistent"),
                                     .floats = flag(json, "floats"),
                                     .half_pixel = pass.vertex.count && pass.vertex.stages[0]->half_pixel};
    const cJSON *item;
    cJSON_ArrayForEach (item, FIELD(json, "reads"))
        reads[item->valueint] = true;
    cJSON_ArrayForEach (item, FIELD(json, "bindings"))
        bindings[pass.binding_count++] = (fx_binding){
            number(item, "sampler"), number(item, "texture"), decode_settings(memory, FIELD(item, "states")),
            decode_formula(memory, FIELD(item, "linearize")), flag(item, "premultiply")};
    return arena_copy(memory, &pass, sizeof pass);
}

static const weft_technique *decode_technique(fx_shader *shader, const cJSON *json, const fx_stage *stages) {
    const weft_shader_pass **passes = allocate_items(&shader->memory, FIELD(json, "passes"), sizeof *passes);
    weft_technique technique = {.name = text(&shader->memory, json, "name"), .passes = passes};
    const cJSON *item;
    cJSON_ArrayForEach (item, FIELD(json, "passes"))
        passes[technique.pass_count++] = decode_pass(shader, item, stages);
    return arena_copy(&shader->memory, &technique, sizeof technique);
}

void fx_decode(fx_shader *shader, const cJSON *effect) {
    arena *memory = &shader->memory;
    weft_shader *public = &shader->public;
    const weft_parameter **parameters = allocate_items(memory, FIELD(effect, "parameters"), sizeof *parameters);
    const weft_technique **techniques = allocate_items(memory, FIELD(effect, "techniques"), sizeof *techniques);
    fx_stage *stages = allocate_items(memory, FIELD(effect, "stages"), sizeof *stages), *next_stage = stages;
    public->error = text(memory, effect, "error");
    public->help = public->error ? "" : text(memory, effect, "help");
    public->is_filter = flag(effect, "is_filter");
    public->texture_count = number(effect, "texture_count");
    public->parameters = parameters;
    public->techniques = techniques;
    public->initial = (const weft_register *)decode_floats(memory, FIELD(effect, "initial"));
    public->register_count = cJSON_GetArraySize(FIELD(effect, "initial")) / 4;

    const cJSON *item;
    cJSON_ArrayForEach (item, FIELD(effect, "parameters"))
        parameters[public->parameter_count++] = decode_parameter(memory, item);
    cJSON_ArrayForEach (item, FIELD(effect, "stages"))
        *next_stage++ = decode_stage(memory, item);
    cJSON_ArrayForEach (item, FIELD(effect, "techniques"))
        techniques[public->technique_count++] = decode_technique(shader, item, stages);
}
