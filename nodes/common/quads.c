#include "common/quads.h"

#include "common/abilities.h"
#include "common/effect.h"

#include <string.h>

// As a record is large, fewer than a pin has slices.
enum { MAX_QUADS = 1 << 23 };

static bool load(weft_node *node, quads *quads, const char *file) {
    if (!(quads->effect = effect_load(node, file)))
        return false;
    const weft_shader *shader = quads->effect->shader;
    for (size_t i = 0; i < shader->parameter_count && quads->field_count < MAX_QUAD_FIELDS; i++) {
        if (strcmp(shader->parameters[i]->semantic, "RECORD") == 0) {
            quads->fields[quads->field_count] = (weft_field){i, 4 * quads->field_count};
            quads->field_count++;
        }
    }
    return true;
}

void *quads_reset(weft_node *node, quads *quads, const char *file, size_t count) {
    weft->release(quads->records);
    quads->records = NULL;
    if (count > MAX_QUADS)
        weft->fail(node, WEFT_RUNTIME, "it has %zu pieces to draw, and takes at most %d", count, MAX_QUADS);
    else if (count && (quads->effect || load(node, quads, file)))
        quads->records = shaders->records(node, count * quads->field_count * sizeof(weft_register));
    quads->count = quads->records ? count : 0;
    return quads->records ? quads->records->bytes : NULL;
}

void quads_draw(weft_node *node, quads *quads, const weft_scene *scene, size_t state_pin) {
    weft_spread states = weft->input(node, state_pin);
    if (!quads->count || !states.count)
        return;
    weft_scene seen = scene_within(scene, quads->space);
    effect_set_scene(quads->effect, &seen, &IDENTITY);
    shaders->draw(node, &(weft_draw){.vertex = {{quads->effect}},
                                     .pixel = {{quads->effect}},
                                     .state = WEFT_AT(weft_render_state, states, 0),
                                     .count = quads->count,
                                     .records = quads->records,
                                     .record_size = quads->field_count * sizeof(weft_register),
                                     .fields = quads->fields,
                                     .field_count = quads->field_count});
}

void quads_free(quads *quads) {
    weft->release(quads->effect);
    weft->release(quads->records);
}
