#include "isf.h"

#include "base/path.h"
#include "parameter.h"
#include "token.h"

#include <string.h>

static const char plain_vertex_shader[] = "void main() { isf_vertShaderInit(); }";

static location location_of(const char *path, const char *text, const char *spot) {
    location at = {path, 1, 1, NULL};
    location_advance(&at, text, spot - text);
    return at;
}

static cJSON *encode_formula(fx_formula formula) {
    cJSON *steps = cJSON_CreateArray();
    for (const fx_step *step = formula.steps; step != formula.steps + formula.count; step++) {
        cJSON *json = cJSON_CreateObject();
        cJSON_AddNumberToObject(json, "operation", step->operation);
        cJSON_AddNumberToObject(json, "number", step->number);
        cJSON_AddNumberToObject(json, "a", step->operands[0]);
        cJSON_AddNumberToObject(json, "b", step->operands[1]);
        cJSON_AddItemToArray(steps, json);
    }
    return steps;
}

static cJSON *encode_pass(const isf_header *header, size_t index, const isf_shader shaders[2]) {
    static const char *const choices[] = {"pixel", "vertex"}, *const edges[] = {"width", "height"};
    static size_t stages[2]; // a shader that does not ask for the pass is that of the pass before
    const isf_pass *pass = &header->passes[index];
    cJSON *json = cJSON_CreateObject(), *bindings = cJSON_AddArrayToObject(json, "bindings");
    size_t *reads = NULL;
    for (size_t k = 0; k < 2; k++) {
        if (index == 0 || shaders[k].reads_pass_index)
            stages[k] = stage_add(isf_specialize(&shaders[k], index))->index;
        cJSON_AddItemToArray(cJSON_AddArrayToObject(cJSON_AddObjectToObject(json, choices[k]), "stages"),
                             cJSON_CreateNumber((double)stages[k]));
        EACH (parameter, shaders[k].stage.parameters)
            add_once(&reads, *parameter);
        EACH (use, shaders[k].stage.samplers) {
            cJSON *bound = cJSON_CreateObject();
            cJSON_AddNumberToObject(bound, "sampler", (double)use->sampler);
            cJSON_AddNumberToObject(bound, "texture", header->parameters[use->sampler].slot);
            cJSON_AddItemToArray(bindings, bound);
            add_once(&reads, use->sampler);
        }
        cJSON_AddItemToObject(json, edges[k], encode_formula(pass->size[k]));
    }
    cJSON_AddItemToObject(json, "reads", set_encode(reads));
    if (pass->target >= 0)
        cJSON_AddNumberToObject(json, "target", pass->target);
    cJSON_AddBoolToObject(json, "persistent", pass->persistent);
    cJSON_AddBoolToObject(json, "floats", pass->floats);
    return json;
}

cJSON *isf_translate(const char *path) {
    const char *text = source_text(path, true);
    isf_header *header = isf_header_parse(allocate(sizeof(arena)), text);
    if (header->error)
        fail(location_of(path, text, header->at), "%s", header->error);
    unsigned lines[ISF_MAX_PARAMETERS];
    for (size_t i = 0; i < header->parameter_count; i++) {
        weft_parameter *parameter = &header->parameters[i];
        lines[i] = location_of(path, text, header->declared_at[i]).line;
        if (parameter->file)
            parameter->file = path_real(path_locate(path_folder(path), parameter->file));
        parameter_add(*parameter, header->initial[i]);
    }
    const char *vertex_path = format("%.*s.vs", (int)(strlen(path) - strlen(".fs")), path);
    const char *vertex_text = source_text(vertex_path, false);
    // The pixel shader comes first, so that it is blamed for what is wrong in its header.
    isf_shader shaders[2] = {isf_compile(header, lines, path, text, false)};
    shaders[1] = isf_compile(header, lines, vertex_path, vertex_text ? vertex_text : plain_vertex_shader, true);

    cJSON *json = cJSON_CreateObject(), *technique = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "help", header->help);
    cJSON_AddBoolToObject(json, "is_filter", true);
    cJSON_AddItemToArray(cJSON_AddArrayToObject(json, "techniques"), technique);
    cJSON_AddStringToObject(technique, "name", "Filter");
    cJSON *passes = cJSON_AddArrayToObject(technique, "passes");
    for (size_t i = 0; i < header->pass_count; i++)
        cJSON_AddItemToArray(passes, encode_pass(header, i, shaders));
    return json;
}
