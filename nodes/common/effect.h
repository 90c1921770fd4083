// Effects as objects, and the parameters in them that come from the scene.
#pragma once

#include <weft/shader.h>

// With the values that the file gives; NULL, and the node has failed, if there is no room.
weft_effect *effect_new(weft_node *node, const weft_shader *shader);
// The same for one of weft's own shader files. Also NULL, with no failure, until that is translated.
weft_effect *effect_load(weft_node *node, const char *file);
// Takes over the technique, the values and the textures of an effect of the same shader.
void effect_assign(weft_effect *effect, const weft_effect *from);
void effect_set_texture(weft_effect *effect, size_t slot, const weft_texture *texture);
// `floats` holds all of the parameter's, with no gaps.
void effect_set(weft_effect *effect, const weft_parameter *parameter, const float *floats);
// Takes as many rows and columns as the parameter has.
void effect_set_matrix(weft_effect *effect, const weft_parameter *parameter, weft_transform matrix);

// The parameter's index, or -1.
int shader_find(const weft_shader *shader, const char *name);

static inline const weft_technique *technique_of(const weft_effect *effect) {
    return effect->shader->techniques[effect->technique];
}

// What a parameter's semantic asks for.
typedef struct semantic {
    enum {
        SEMANTIC_NONE, // the parameter is a pin
        SEMANTIC_MATRIX,
        SEMANTIC_CAMERA_POSITION,
        SEMANTIC_VIEWPORT_INDEX,
        SEMANTIC_VIEWPORT_COUNT,
        SEMANTIC_TARGET_SIZE,
        SEMANTIC_INVERSE_TARGET_SIZE,
    } kind;
    bool world, view, projection, inverse, transpose; // of a matrix
} semantic;

semantic semantic_of(const weft_parameter *parameter);

// Fills in the parameters that have such semantics. Without `world`, those that include it get just the rest of
// their product, for a WEFT_FIELD_PRODUCT to complete.
void effect_set_scene(weft_effect *effect, const weft_scene *scene, const weft_transform *world);
