#include "abi/structs.h"

const weft_draw *copy_draw(const weft_node *node, draw_copy *copy, const weft_draw *given) {
    weft_draw *draw = &copy->draw;
    COPY_STRUCT(node, draw, draw, given);
    if (draw->sampler) {
        COPY_STRUCT(node, sampler, &copy->sampler, draw->sampler);
        draw->sampler = &copy->sampler;
    }
    size_t stride = layouts_of(node)->field.size;
    for (size_t i = 0; i < MIN(draw->field_count, COUNT_OF(copy->fields)); i++)
        COPY_STRUCT(node, field, &copy->fields[i], (const char *)draw->fields + i * stride);
    draw->fields = copy->fields;
    return draw;
}
