#include "abi/structs.h"

const weft_draw *copy_draw(const weft_node *node, draw_copy *copy, const weft_draw *given) {
    weft_draw *draw = &copy->draw;
    COPY_STRUCT(node, draw, draw, given);
    if (draw->sampler) {
        COPY_STRUCT(node, sampler, &copy->sampler, draw->sampler);
        draw->sampler = &copy->sampler;
    }
    weft_layout field = layouts_of(node)->field;
    for (size_t i = 0; i < MIN(draw->field_count, COUNT_OF(copy->fields)); i++)
        copy_sized(&copy->fields[i], sizeof *copy->fields, (const char *)draw->fields + i * field.size,
                   field.used);
    draw->fields = copy->fields;
    return draw;
}
