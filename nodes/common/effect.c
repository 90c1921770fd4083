#include "common/effect.h"

#include "common/abilities.h"
#include "common/kit.h"
#include "common/matrix.h"

#include <string.h>

static void destroy(void *object) {
    weft_effect *effect = object;
    for (size_t i = 0; i < effect->shader->texture_count; i++)
        weft->release(effect->textures[i]);
    weft->release(effect->shader);
}

weft_effect *effect_new(weft_node *node, const weft_shader *shader) {
    size_t registers_size = shader->register_count * sizeof(weft_register);
    weft_effect *effect =
        weft->object(sizeof *effect + registers_size + shader->texture_count * sizeof(void *), destroy);
    if (!effect) {
        weft->fail(node, WEFT_RUNTIME, "out of memory");
        return NULL;
    }
    effect->shader = weft->retain(shader);
    effect->registers = (weft_register *)(effect + 1);
    effect->textures = (const weft_texture **)(effect->registers + shader->register_count);
    if (registers_size)
        memcpy(effect->registers, shader->initial, registers_size);
    return effect;
}

weft_effect *effect_load(weft_node *node, const char *file) {
    const weft_shader *shader = loading->shader(node, file);
    if (!shader)
        return NULL;
    if (shader->error)
        weft->fail(node, WEFT_COMPILE, "%s", shader->error);
    weft_effect *effect = shader->error ? NULL : effect_new(node, shader);
    weft->release(shader);
    return effect;
}

void effect_assign(weft_effect *effect, const weft_effect *from) {
    effect->technique = from->technique;
    memcpy(effect->registers, from->registers, effect->shader->register_count * sizeof(weft_register));
    for (size_t i = 0; i < effect->shader->texture_count; i++)
        effect_set_texture(effect, i, from->textures[i]);
}

void effect_set_texture(weft_effect *effect, size_t slot, const weft_texture *texture) {
    weft->retain(texture);
    weft->release(effect->textures[slot]);
    effect->textures[slot] = texture;
}

void effect_set(weft_effect *effect, const weft_parameter *parameter, const float *floats) {
    for (size_t row = 0; row < (size_t)parameter->rows * parameter->elements; row++)
        memcpy(effect->registers[parameter->slot + row], floats + row * parameter->columns,
               parameter->columns * sizeof *floats);
}

void effect_set_matrix(weft_effect *effect, const weft_parameter *parameter, weft_transform matrix) {
    memcpy(effect->registers + parameter->slot, matrix.m, parameter->rows * sizeof(weft_register));
}

int shader_find(const weft_shader *shader, const char *name) {
    for (size_t i = 0; i < shader->parameter_count; i++)
        if (strcmp(shader->parameters[i]->name, name) == 0)
            return (int)i;
    return -1;
}

// Steps over a word if the text starts with it.
static bool take(const char **text, const char *word) {
    bool found = strncmp(*text, word, strlen(word)) == 0;
    *text += found ? strlen(word) : 0;
    return found;
}

semantic semantic_of(const weft_parameter *parameter) {
    static const char *const names[] = {
        [SEMANTIC_CAMERA_POSITION] = "CAMERAPOSITION",    [SEMANTIC_VIEWPORT_INDEX] = "VIEWPORTINDEX",
        [SEMANTIC_VIEWPORT_COUNT] = "VIEWPORTCOUNT",      [SEMANTIC_TARGET_SIZE] = "TARGETSIZE",
        [SEMANTIC_INVERSE_TARGET_SIZE] = "INVTARGETSIZE",
    };
    const char *rest = parameter->semantic;
    if (!*rest || parameter->kind == WEFT_PARAMETER_TEXTURE)
        return (semantic){0};
    for (size_t kind = SEMANTIC_CAMERA_POSITION; kind < COUNT_OF(names); kind++)
        if (strcmp(rest, names[kind]) == 0)
            return (semantic){.kind = kind};
    semantic matrix = {.kind = SEMANTIC_MATRIX};
    matrix.world = take(&rest, "WORLD");
    matrix.view = take(&rest, "VIEW");
    matrix.projection = take(&rest, "PROJECTION");
    matrix.inverse = take(&rest, "INVERSE");
    matrix.transpose = take(&rest, "TRANSPOSE");
    bool is_matrix = !*rest && (matrix.world || matrix.view || matrix.projection) && parameter->rows > 1;
    return is_matrix ? matrix : (semantic){0};
}

static weft_transform matrix_for(semantic wanted, const weft_scene *scene, const weft_transform *world) {
    weft_transform matrix = wanted.view ? scene->view : IDENTITY;
    if (wanted.projection)
        matrix = matrix_product(matrix, scene->projection);
    if (wanted.world && !world)
        return matrix;
    if (wanted.world)
        matrix = matrix_product(*world, matrix);
    if (wanted.inverse)
        matrix = matrix_inverse(matrix);
    return wanted.transpose ? matrix_transpose(matrix) : matrix;
}

void effect_set_scene(weft_effect *effect, const weft_scene *scene, const weft_transform *world) {
    float width = (float)scene->width, height = (float)scene->height;
    for (size_t i = 0; i < effect->shader->parameter_count; i++) {
        const weft_parameter *parameter = effect->shader->parameters[i];
        semantic wanted = semantic_of(parameter);
        if (wanted.kind == SEMANTIC_NONE)
            continue;
        float *first = effect->registers[parameter->slot];
        switch (wanted.kind) {
        case SEMANTIC_CAMERA_POSITION: glm_vec4_ucopy(matrix_inverse(scene->view).m[3], first); break;
        case SEMANTIC_VIEWPORT_INDEX: first[0] = (float)scene->viewport_index; break;
        case SEMANTIC_VIEWPORT_COUNT: first[0] = (float)scene->viewport_count; break;
        case SEMANTIC_TARGET_SIZE: glm_vec4_ucopy((vec4){width, height}, first); break;
        case SEMANTIC_INVERSE_TARGET_SIZE: glm_vec4_ucopy((vec4){1 / width, 1 / height}, first); break;
        default: effect_set_matrix(effect, parameter, matrix_for(wanted, scene, world));
        }
    }
}
