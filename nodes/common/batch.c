#include "common/batch.h"

#include "common/abilities.h"
#include "common/far.h"
#include "common/kit.h"
#include "common/matrix.h"

#include <string.h>

// Records are put together in the cache, as the GPU's memory takes only whole lines at speed.
enum { STAGED_WORDS = 4096 };

// The parts, and what they were written from.
typedef struct batch_records {
    weft_part parts[WEFT_MAX_PARTS];
    size_t count, column_count;
    size_t pins[BATCH_MAX_COLUMNS];
} batch_records;

column column_for(size_t pin, conversion conversion, const weft_parameter *parameter) {
    column made = {pin, conversion, parameter->elements, parameter->rows, parameter->columns, 0};
    if (conversion < FROM_COLORS)
        made = (column){pin, conversion, made.items * made.rows * made.columns, 1, 1, 0};
    made.period = parameter->period;
    return made;
}

static size_t column_words(const column *column) {
    return column->items * column->rows * column->columns;
}

static size_t part_of(size_t column) {
    return MIN(column, WEFT_MAX_PARTS - 1);
}

// One past the last column of a part.
static size_t part_end(const batch *batch, size_t part) {
    return part == WEFT_MAX_PARTS - 1 ? batch->column_count : part + 1;
}

static size_t record_words(const batch *batch, size_t part) {
    const column *last = &batch->columns[part_end(batch, part) - 1];
    size_t words = last->offset + column_words(last);
    return words <= 2 ? words : (words + 3) / 4 * 4;
}

static size_t item_size(conversion conversion) {
    switch (conversion) {
    case FROM_ENTRIES: return sizeof(weft_enum);
    case FROM_COLORS: return sizeof(weft_color);
    case FROM_TRANSFORMS:
    case FROM_TEXTURE_TRANSFORMS: return sizeof(weft_transform);
    default: return sizeof(double);
    }
}

static inline void copy_rows(const column *column, const float *from, float *to) {
    if (column->columns == 4 && column->rows == 4)
        memcpy(to, from, sizeof(weft_transform));
    else if (column->columns == 4 && column->rows == 1)
        memcpy(to, from, sizeof(weft_color));
    else
        for (size_t row = 0; row < column->rows; row++)
            memcpy(to + row * column->columns, from + row * 4, column->columns * sizeof *to);
}

static weft_transform centered_texture_transform(weft_transform transform, double period) {
    bool is_reduced = period > 0 && translates_far(&transform);
    for (int axis = 0; axis < 2 && is_reduced; axis++) {
        // What is left of the translation has to stay beyond all that the transform's scale can reach.
        double reach = fabsf(transform.m[0][axis]) + fabsf(transform.m[1][axis]);
        transform.m[3][axis] =
            (float)without_periods(precise_translation(&transform, axis), period * (1 + floor(reach / period)));
    }
    return matrix_product(matrix_product(matrix_2d(1, -1, -0.5F, 0.5F), transform),
                          matrix_2d(1, -1, 0.5F, 0.5F));
}

// Converts `count` items that lie `step` items apart to floats that lie `stride` apart.
WEFT_VECTORIZED static void convert(const column *column, const void *items, size_t step, size_t count,
                                    float *to, size_t stride) {
    const double *values = items;
    const weft_enum *entries = items;
    const weft_color *colors = items;
    const weft_transform *transforms = items;
    double period = column->period;
#define EACH_ITEM(statement) \
    for (size_t n = 0, i = 0; n < count; n++, i += step, to += stride) \
        statement; /* NOLINT(bugprone-macro-parentheses): a statement */ \
    break
    switch (column->conversion) {
    case FROM_VALUES: EACH_ITEM(*to = (float)(period > 0 ? without_periods(values[i], period) : values[i]));
    case FROM_INTEGERS:
        EACH_ITEM(*to = (float)(period > 0 ? without_periods(rint(values[i]), period) : rint(values[i])));
    case FROM_REMAINDERS: EACH_ITEM(*to = (float)(values[i] - (float)values[i]));
    case FROM_TOGGLES: EACH_ITEM(*to = weft_is_on(values[i]));
    case FROM_CYCLES: EACH_ITEM(*to = (float)(values[i] - rint(values[i])));
    case FROM_ENTRIES: EACH_ITEM(*to = (float)entries[i].index);
    case FROM_COLORS: EACH_ITEM(copy_rows(column, (const float *)&colors[i], to));
    case FROM_TRANSFORMS: EACH_ITEM(copy_rows(column, (const float *)&transforms[i], to));
    case FROM_TEXTURE_TRANSFORMS:
        EACH_ITEM(copy_rows(column, centered_texture_transform(transforms[i], period).m[0], to));
    case FROM_OWN_FLOATS: break;
    }
#undef EACH_ITEM
}

void column_apply(weft_node *node, const column *column, size_t slice, weft_effect *effect,
                  const weft_parameter *parameter) {
    weft_spread items = weft->input(node, column->pin);
    size_t word = 0;
    for (size_t i = 0; i < column->items && items.count; i++) {
        float floats[16] = {0};
        convert(column, weft_slice(items, slice * column->items + i), 1, 1, floats, 0);
        for (size_t k = 0; k < column->rows * column->columns; k++, word++)
            effect->registers[parameter->slot + word / parameter->columns][word % parameter->columns] =
                floats[k];
    }
}

void batch_start(batch *batch, size_t count) {
    batch->column_count = batch->field_count = batch->words = 0;
    batch->count = count;
}

bool batch_has_room(const batch *batch, const column *column, size_t fields) {
    return batch->column_count < BATCH_MAX_COLUMNS && batch->field_count + fields <= BATCH_MAX_FIELDS &&
           batch->words + column_words(column) <= BATCH_MAX_WORDS;
}

void batch_add_column(batch *batch, column column) {
    const struct column *previous =
        batch->column_count >= WEFT_MAX_PARTS ? &batch->columns[batch->column_count - 1] : NULL;
    column.offset = previous ? previous->offset + column_words(previous) : 0;
    batch->words += column_words(&column);
    batch->columns[batch->column_count++] = column;
}

void batch_add_field(batch *batch, weft_field field) {
    field.part = (uint8_t)part_of(batch->column_count - 1);
    field.offset += (uint16_t)batch->columns[batch->column_count - 1].offset;
    batch->fields[batch->field_count++] = field;
}

bool batch_has_changed(weft_node *node, const batch *batch, const struct batch *written) {
    bool changed =
        !batch->records || batch->count != written->count || batch->column_count != written->column_count;
    for (size_t i = 0; i < batch->column_count && !changed; i++)
        changed =
            batch->columns[i].pin != written->columns[i].pin || weft->changed(node, batch->columns[i].pin);
    return changed;
}

typedef struct writing {
    const batch *batch;
    float *parts[WEFT_MAX_PARTS]; // NULL if up to date
} writing;

// Converts `count` slices of the run, from `start` on, to records of so many words.
static void write_column(const column *column, const weft_run *run, size_t start, size_t count, float *records,
                         size_t words) {
    size_t size = item_size(column->conversion), item_words = column->rows * column->columns;
    if (column->conversion == FROM_OWN_FLOATS) {
        for (size_t i = 0; i < count; i++)
            memcpy(records + i * words + column->offset, weft_slice(column->own, run->first + start + i),
                   column->own.slice_size);
        return;
    }
    const char *items = (const char *)run->in[column->pin] + start * column->items * size;
    if (column_words(column) == words)
        convert(column, items, 1, count * column->items, records, item_words);
    else
        for (size_t i = 0; i < column->items; i++)
            convert(column, items + i * size, column->items, count, records + column->offset + i * item_words,
                    words);
}

static void write_part(const batch *batch, size_t part, const weft_run *run, float *records) {
    float staged[STAGED_WORDS];
    size_t words = record_words(batch, part), capacity = STAGED_WORDS / words;
    for (size_t done = 0; done < run->count; done += capacity) {
        size_t count = MIN(capacity, run->count - done);
        for (size_t i = part; i < part_end(batch, part); i++)
            write_column(&batch->columns[i], run, done, count, staged, words);
        memcpy(records + (run->first + done) * words, staged, count * words * sizeof *staged);
    }
}

static void write_parts(const weft_run *run) {
    const writing *writing = run->state;
    for (size_t part = 0; part < WEFT_MAX_PARTS; part++)
        if (writing->parts[part])
            write_part(writing->batch, part, run, writing->parts[part]);
}

static void release_parts(void *object) {
    for (size_t part = 0; part < WEFT_MAX_PARTS; part++)
        weft->release(((batch_records *)object)->parts[part].records);
}

static void forget_records(batch *batch) {
    weft->release(batch->records);
    batch->records = NULL;
}

static bool has_same_layout(const batch *batch, const batch_records *records) {
    bool same = records->count == batch->count && records->column_count == batch->column_count;
    for (size_t i = 0; i < batch->column_count && same; i++)
        same = records->pins[i] == batch->columns[i].pin;
    return same;
}

// Drops the parts that are out of date.
static void drop_stale_parts(weft_node *node, const batch *batch, batch_records *records) {
    bool all = !has_same_layout(batch, records);
    for (size_t i = 0; i < MAX(batch->column_count, records->column_count); i++) {
        if (all || weft->changed(node, batch->columns[i].pin)) {
            weft->release(records->parts[part_of(i)].records);
            records->parts[part_of(i)] = (weft_part){0};
        }
        records->pins[i] = batch->columns[i].pin;
    }
    records->count = batch->count;
    records->column_count = batch->column_count;
}

bool batch_write(weft_node *node, batch *batch) {
    if (batch->count == 0 || batch->column_count == 0) {
        forget_records(batch);
        return true;
    }
    if (!batch->records && !(batch->records = weft->object(sizeof *batch->records, release_parts))) {
        weft->fail(node, WEFT_RUNTIME, "out of memory");
        return false;
    }
    drop_stale_parts(node, batch, batch->records);
    writing writing = {batch};
    for (size_t i = 0; i <= part_of(batch->column_count - 1); i++) {
        weft_part *part = &batch->records->parts[i];
        if (part->records)
            continue;
        part->record_size = record_words(batch, i) * sizeof(float);
        if (!(part->records = shaders->records(node, batch->count * part->record_size))) {
            forget_records(batch);
            return false;
        }
        writing.parts[i] = part->records->bytes;
    }
    weft->stream(node, batch->count, write_parts, &writing);
    return true;
}

void batch_describe(const batch *batch, weft_draw *draw) {
    if (batch->records) {
        draw->records = batch->records->parts[0].records;
        draw->record_size = batch->records->parts[0].record_size;
        memcpy(draw->parts, batch->records->parts + 1, sizeof draw->parts);
    }
    draw->fields = batch->fields;
    draw->field_count = batch->field_count;
}

static bool same_items(weft_spread items, size_t width, size_t a, size_t b) {
    for (size_t i = 0; i < width; i++)
        if (memcmp(weft_slice(items, a * width + i), weft_slice(items, b * width + i), items.slice_size) != 0)
            return false;
    return true;
}

size_t run_end(weft_node *node, const size_t *pins, size_t pin_count, const uint32_t *order, size_t first,
               size_t count) {
    // Looking further and further ahead keeps the work in step with the run's length, whichever input ends it.
    for (size_t checked = first + 1; checked < count;) {
        size_t reach = MIN(count, first + 4 * (checked - first)), end = reach;
        bool any_varies = false;
        for (size_t i = 0; i < pin_count; i++) {
            weft_spread items = weft->input(node, pins[i]);
            size_t width = width_of(node, pins[i]);
            if (!varies(node, pins[i]))
                continue;
            any_varies = true;
            size_t next = checked;
            while (next < end &&
                   same_items(items, width, order ? order[first] : first, order ? order[next] : next))
                next++;
            end = next;
        }
        if (end < reach || !any_varies)
            return any_varies ? end : count;
        checked = reach;
    }
    return count;
}
