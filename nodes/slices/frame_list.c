#include "slices/frame_list.h"

enum { MAX_FRAMES = 1 << 22 };

static void clear_frame(frame_list *list, frame *frame) {
    release_slices(frame->spread);
    list->slice_count -= frame->spread.count;
    frame->spread.count = 0;
}

bool frame_list_resize(weft_node *node, size_t count) {
    frame_list *list = node->state;
    if (count > MAX_FRAMES) {
        FAIL_COMPOSITION(node, "it keeps at most %d frames", MAX_FRAMES);
        return false;
    }
    frame *frames = buffer_reserve_zeroed(node, &list->frames, count * sizeof *frames);
    if (!frames)
        return false;
    for (size_t i = count; i < list->count; i++) {
        clear_frame(list, &frames[i]);
        // A full queue drops one frame and adds one in each run, so one spare buffer is kept.
        if (i > count)
            buffer_free(&frames[i].buffer);
    }
    list->count = count;
    return true;
}

void frame_list_set(weft_node *node, size_t index, weft_spread from, bin part) {
    frame_list *list = node->state;
    frame *frame = &frames_of(node)[index];
    clear_frame(list, frame);
    if (!from.count || !part.count)
        return;
    if (part.count > WEFT_MAX_SLICES - list->slice_count) {
        FAIL_COMPOSITION(node, "it keeps at most %zu slices", WEFT_MAX_SLICES);
        return;
    }
    buffer_recycle(&frame->buffer, part.count * from.slice_size);
    void *slices = buffer_reserve(node, &frame->buffer, part.count * from.slice_size);
    if (!slices)
        return;
    weft->copy(slices, from, part.first, part.count);
    frame->spread = (weft_spread){slices, part.count, from.slice_size, from.type};
    list->slice_count += part.count;
}

void frame_list_move(weft_node *node, size_t from, size_t to) {
    frame *frames = frames_of(node), moved = frames[from];
    if (from < to)
        memmove(frames + from, frames + from + 1, (to - from) * sizeof *frames);
    else
        memmove(frames + to + 1, frames + to, (from - to) * sizeof *frames);
    frames[to] = moved;
}

void put_frames(output_builder *slices, output_builder *sizes) {
    const frame_list *list = slices->node->state;
    const frame *frames = list->frames.bytes;
    for (size_t i = 0; i < list->count; i++) {
        if (frames[i].spread.count && !slices->is_direct)
            output_expect(slices, frames[i].spread, list->slice_count);
        put_spread(slices, frames[i].spread);
        put_value(sizes, (double)frames[i].spread.count);
    }
}

void frame_list_destroy(weft_node *node) {
    frame_list *list = node->state;
    for (size_t i = 0; i < list->frames.capacity / sizeof(frame); i++) {
        clear_frame(list, &frames_of(node)[i]);
        buffer_free(&frames_of(node)[i].buffer);
    }
    buffer_free(&list->frames);
    composer_destroy(node);
}
