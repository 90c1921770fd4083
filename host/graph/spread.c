#include "graph/spread.h"

#include "base/memory.h"
#include "base/object.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>
#include <weft/gfx.h>

static const weft_color white = {1, 1, 1, 1};
static const weft_enum no_entry = {"", 0};
static const weft_transform identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

const weft_pin_type value_type = {WEFT_VALUE, sizeof(double), NULL, {0.62F, 0.68F, 0.76F, 1}};
const weft_pin_type string_type = {WEFT_STRING, 0, NULL, {0.55F, 0.82F, 0.50F, 1}};
const weft_pin_type color_type = {WEFT_COLOR, sizeof white, &white, {0.96F, 0.52F, 0.72F, 1}};
const weft_pin_type enum_type = {WEFT_ENUM, sizeof no_entry, &no_entry, {0.80F, 0.76F, 0.50F, 1}};
const weft_pin_type transform_type = {WEFT_TRANSFORM, sizeof identity, &identity, {0.40F, 0.66F, 1.00F, 1}};
const weft_pin_type render_state_type = {
    WEFT_RENDER_STATE, sizeof(weft_render_state), NULL, {0.72F, 0.58F, 0.48F, 1}};
const weft_pin_type texture_type = {WEFT_TEXTURE, 0, NULL, {1.00F, 0.66F, 0.30F, 1}};
const weft_pin_type mesh_type = {WEFT_MESH, 0, NULL, {0.30F, 0.84F, 0.78F, 1}};
const weft_pin_type effect_type = {WEFT_EFFECT, 0, NULL, {0.98F, 0.86F, 0.36F, 1}};
const weft_pin_type layer_type = {WEFT_LAYER, 0, NULL, {0.70F, 0.56F, 1.00F, 1}};

// A buffer is given back when it is this many times too large, unless it is small anyway.
enum { MAX_OVERSIZE_FACTOR = 8, SMALL_BYTES = 1 << 16 };

spread spread_of(const weft_pin_type *type) {
    return (spread){.view = {.slice_size = is_object_type(type) ? sizeof(void *) : type->size, .type = type}};
}

static void release_items(spread *spread) {
    if (is_object_type(spread->view.type))
        for (size_t i = 0; i < spread->view.count; i++)
            object_release(((void *const *)spread->view.slices)[i]);
    spread->view.count = 0;
}

void spread_free(spread *spread) {
    release_items(spread);
    free((void *)spread->view.slices);
    spread->view.slices = NULL;
    spread->capacity = 0;
}

void *spread_reset(spread *spread, size_t count) {
    release_items(spread);
    size_t size = spread->view.slice_size;
    bool grows = count > spread->capacity;
    if (grows || !spread->view.slices ||
        (count < spread->capacity / MAX_OVERSIZE_FACTOR && spread->capacity * size > SMALL_BYTES)) {
        // A spread that has grown once is likely to grow again.
        size_t capacity = MAX(grows && spread->capacity ? count + count / 4 : count, 1);
        spread_free(spread);
        spread->view.slices = memory_try(capacity * size);
        if (!spread->view.slices)
            return NULL;
        spread->capacity = capacity;
    }
    spread->view.count = count;
    void *items = (void *)spread->view.slices;
    return is_object_type(spread->view.type) ? memset(items, 0, count * size) : items;
}

bool spread_assign(spread *spread, weft_spread from) {
    void *items = spread_reset(spread, from.count);
    if (items)
        spread_copy(items, from, 0, from.count);
    return items;
}

static const char *empty;

static void make_empty_string(void) {
    empty = object_new(1, NULL);
}

void spread_fill_null_strings(spread *spread) {
    static uv_once_t once = UV_ONCE_INIT;
    if (spread->view.type != &string_type)
        return;
    uv_once(&once, make_empty_string);
    const char **strings = (const char **)spread->view.slices;
    for (size_t i = 0; i < spread->view.count; i++)
        if (!strings[i])
            strings[i] = object_retain(empty);
}

void copy_repeating(void *to, size_t size, const void *source, size_t period, size_t offset) {
    char *bytes = to;
    offset %= period;
    size_t head = MIN(size, period - offset), done = MIN(size, period);
    memcpy(bytes, (const char *)source + offset, head);
    memcpy(bytes + head, source, done - head);
    for (; done < size; done *= 2)
        memcpy(bytes + done, bytes, MIN(done, size - done));
}

void spread_copy(void *to, weft_spread from, size_t first, size_t count) {
    if (count == 0 || from.count == 0)
        return;
    size_t size = from.slice_size;
    copy_repeating(to, count * size, from.slices, from.count * size, first % from.count * size);
    if (is_object_type(from.type))
        for (size_t i = 0; i < count; i++)
            object_retain(((void **)to)[i]);
}
