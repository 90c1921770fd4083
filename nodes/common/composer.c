#include "common/composer.h"

#include "common/kit.h"

#define MAX_STEPS 1e9

static void *checked(weft_node *node, void *memory) {
    ((composer_state *)node->state)->failed |= !memory;
    return memory;
}

void *scratch_array(weft_node *node, size_t count, size_t size) {
    composer_state *state = node->state;
    if (state->failed)
        return NULL;
    buffer *scratch = checked(
        node, buffer_reserve_zeroed(node, &state->scratch, (state->scratch_count + 1) * sizeof *scratch));
    if (!scratch)
        return NULL;
    buffer *array = &scratch[state->scratch_count++];
    buffer_recycle(array, count * size);
    return checked(node, buffer_reserve(node, array, count * size));
}

bool count_work(weft_node *node, size_t steps) {
    composer_state *state = node->state;
    state->steps += (double)steps;
    if (state->steps > MAX_STEPS)
        FAIL_COMPOSITION(node, "these inputs call for more than %.0f steps in one frame", MAX_STEPS);
    return !state->failed;
}

void output_expect(output_builder *out, weft_spread like, size_t count) {
    const composer_state *state = out->node->state;
    if (state->failed)
        return;
    out->slices =
        checked(out->node, weft->output(out->node, out - (output_builder *)state->outputs.bytes, count));
    out->capacity = out->slices ? count : 0;
    out->slice_size = like.slice_size;
    out->is_direct = true;
}

bool output_grow(output_builder *out, size_t count, size_t slice_size, bool holds_objects) {
    if (out->is_direct || count > WEFT_MAX_SLICES - out->count)
        FAIL_COMPOSITION(out->node, "an output would have too many slices; a pin holds at most %zu",
                         WEFT_MAX_SLICES);
    if (!composing(out->node) ||
        !checked(out->node, buffer_reserve(out->node, &out->buffer, (out->count + count) * slice_size)))
        return false;
    out->slices = out->buffer.bytes;
    out->capacity = MIN(out->buffer.capacity / slice_size, WEFT_MAX_SLICES);
    out->slice_size = slice_size;
    out->holds_objects = holds_objects;
    return true;
}

static void release_objects(const void *objects, size_t count) {
    for (size_t i = 0; i < count; i++)
        weft->release(((const void *const *)objects)[i]);
}

void release_slices(weft_spread spread) {
    if (spread.count && is_of_objects(spread))
        release_objects(spread.slices, spread.count);
}

void overwrite_slice(output_builder *out, size_t index, weft_spread from, size_t from_index) {
    if (index >= out->count)
        return;
    void *slice = out->slices + index * from.slice_size;
    if (is_of_objects(from))
        release_objects(slice, 1);
    copy_slices(slice, from, from_index, 1);
}

void put_object(output_builder *out, const void *object) {
    const void **to = checked(out->node, (void *)object) ? output_extend(out, 1, sizeof object, true) : NULL;
    if (to)
        *to = object;
    else
        weft->release(object);
}

static void deliver(output_builder *out, size_t pin) {
    size_t count = composing(out->node) ? out->count : 0, size = count * out->slice_size;
    if (out->is_direct && count)
        return;
    void *output = weft->output(out->node, pin, count);
    if (output && count)
        memcpy(output, out->slices, size);
    else if (out->holds_objects)
        release_objects(out->slices, out->count);
    buffer_recycle(&out->buffer, size);
}

void compose(weft_node *node, composition *composition) {
    composer_state *state = node->state;
    *state = (composer_state){state->outputs, state->scratch};
    output_builder *out = buffer_reserve_zeroed(node, &state->outputs, node->output_count * sizeof *out);
    if (!out)
        return;
    for (size_t pin = 0; pin < node->output_count; pin++)
        out[pin] = (output_builder){node, .buffer = out[pin].buffer};
    composition(node, out);
    for (size_t pin = 0; pin < node->output_count; pin++)
        deliver(&out[pin], pin);
}

void composer_update(weft_node *node) {
    compose(node, ((const composer *)node->data)->compose);
}

void composer_destroy(weft_node *node) {
    composer_state *state = node->state;
    for (size_t i = 0; i < state->outputs.capacity / sizeof(output_builder); i++)
        buffer_free(&((output_builder *)state->outputs.bytes)[i].buffer);
    for (size_t i = 0; i < state->scratch.capacity / sizeof(buffer); i++)
        buffer_free((buffer *)state->scratch.bytes + i);
    buffer_free(&state->outputs);
    buffer_free(&state->scratch);
}
