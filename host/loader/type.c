#include "loader/type.h"

#include "base/array.h"
#include "base/object.h"
#include "base/text.h"
#include "loader/layouts.h"

#include <stdio.h>
#include <string.h>

enum { MAX_PINS = 4096, MAX_PIN_WIDTH = 1 << 16, MAX_PIN_NAME_LENGTH = PIN_NAME_SIZE - 24 };

const weft_entry_point own_sizes = {.node_type_size = sizeof(weft_node_type), .pin_size = sizeof(weft_pin)};

static void destroy(void *object) {
    node_type *type = object;
    if (type->owns_data)
        object_release(type->public.data);
    arrfree(type->files);
    arena_free(&type->arena);
    object_release(type->owner);
}

node_type *node_type_new(const char *library) {
    node_type *type = object_new(sizeof *type, destroy);
    type->library = arena_text(&type->arena, library);
    type->public.name = ""; // one that is refused may never get another
    return type;
}

void node_type_refuse(node_type *type, problem_kind kind, const char *format, ...) {
    if (type->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    char *error = text_format_list(format, arguments);
    va_end(arguments);
    type->error = arena_text(&type->arena, error);
    type->error_kind = kind;
    free(error);
}

static const char *const *copy_entries(arena *arena, const char *const *entries) {
    if (!entries)
        return NULL;
    size_t count = 0;
    while (entries[count])
        count++;
    const char **copy = arena_allocate(arena, (count + 1) * sizeof *copy);
    for (size_t i = 0; i < count; i++)
        copy[i] = arena_text(arena, entries[i]);
    return copy;
}

static const char *pin_error(const weft_pin *pin, pin_list before) {
    if (!*pin->name || strlen(pin->name) > MAX_PIN_NAME_LENGTH)
        return "has an empty or overlong name";
    for (size_t i = 0; i < before.fixed + before.repeating; i++)
        if (text_equal(before.pins[i].name, pin->name))
            return "comes twice";
    if (before.repeating && !(pin->flags & WEFT_REPEATS))
        return "comes after one that repeats";
    if (pin->entries && !(pin->flags & WEFT_FILENAME) &&
        (!pin->entries[0] || !text_equal(pin->type, WEFT_ENUM)))
        return "has entries, so it needs the type WEFT_ENUM and at least one entry";
    return pin->width > MAX_PIN_WIDTH ? "is too wide" : NULL;
}

static pin_list copy_pins(node_type *type, const weft_pin *pins, size_t pin_size, const char *direction) {
    size_t count = 0;
    while (pins && count < MAX_PINS && ((const weft_pin *)((const char *)pins + count * pin_size))->name)
        count++;
    if (count == MAX_PINS)
        node_type_refuse(type, PROBLEM_RUNTIME, "its list of %ss has no end", direction);
    arena *arena = &type->arena;
    weft_pin *copies = arena_allocate(arena, (count + 1) * sizeof *copies);
    pin_list list = {.pins = copies};
    for (size_t i = 0; i < count && !type->error; i++) {
        weft_pin *pin = &copies[i];
        copy_sized(pin, sizeof *pin, (const char *)pins + i * pin_size, pin_size);
        pin->name = arena_text(arena, pin->name);
        pin->help = arena_text(arena, pin->help ? pin->help : "");
        pin->type = arena_text(arena, pin->type ? pin->type : WEFT_VALUE);
        pin->initial = arena_text(arena, pin->initial);
        pin->entries = copy_entries(arena, pin->entries);
        const char *error = pin_error(pin, list);
        if (error)
            node_type_refuse(type, PROBLEM_RUNTIME, "its %s \"%s\" %s", direction, pin->name, error);
        type->is_generic |= pin_is_generic(pin);
        if (pin->flags & WEFT_REPEATS)
            list.repeating++;
        else
            list.fixed++;
    }
    return list;
}

static void copy_extension(void *table, size_t size, const weft_extension *extensions, const char *name) {
    for (const weft_extension *offer = extensions; offer && offer->name; offer++)
        if (text_equal(offer->name, name) && offer->table)
            copy_sized(table, size, offer->table, *(const size_t *)offer->table);
}

void node_type_describe(node_type *type, const weft_node_type *description, const weft_entry_point *entry) {
    weft_node_type *copy = &type->public;
    copy_sized(copy, sizeof *copy, description, entry->node_type_size);
    copy->name = arena_text(&type->arena, copy->name ? copy->name : "");
    copy->help = arena_text(&type->arena, copy->help ? copy->help : "");
    copy->file = arena_text(&type->arena, copy->file);
    type->inputs = copy_pins(type, copy->inputs, entry->pin_size, "input");
    type->outputs = copy_pins(type, copy->outputs, entry->pin_size, "output");
    copy->inputs = type->inputs.pins;
    copy->outputs = type->outputs.pins;
    copy_extension(&type->sleep, sizeof type->sleep, copy->extensions, WEFT_SLEEP);
    copy->extensions = NULL; // the list need not outlive this call
    if (copy->draw && !(type->outputs.fixed && text_equal(copy->outputs[0].type, WEFT_LAYER)))
        node_type_refuse(type, PROBLEM_RUNTIME, "it has `draw`, so its first output must be a layer");
    const weft_pin *name = type->inputs.fixed > 1 ? &copy->inputs[1] : NULL;
    if ((copy->flags & (WEFT_BOX | WEFT_SENDS | WEFT_RECEIVES)) &&
        !(type->outputs.fixed && name && text_equal(name->type, WEFT_STRING) && (name->flags & WEFT_SETTING)))
        node_type_refuse(type, PROBLEM_RUNTIME,
                         "its flags call for an output, and a string setting as the second input");
    if ((copy->flags & (WEFT_COMMENT | WEFT_FRAME)) &&
        !(type->inputs.fixed && text_equal(copy->inputs[0].type, WEFT_STRING)))
        node_type_refuse(type, PROBLEM_RUNTIME, "its flags call for a string as the first input");
    bool delegates = copy->file || copy->configure || type->is_patch;
    if (!copy->kernel && !copy->update && !copy->draw && !delegates && pin_count(type->outputs, 1))
        node_type_refuse(type, PROBLEM_RUNTIME, "it has outputs, but no `kernel`, `update` or `draw`");
}

const weft_pin *pin_at(pin_list list, size_t index) {
    return &list.pins[index < list.fixed ? index : list.fixed + (index - list.fixed) % list.repeating];
}

size_t pin_repeats(pin_list list, size_t index) {
    return index < list.fixed ? 0 : (index - list.fixed) / list.repeating + 1;
}

const char *pin_name(pin_list list, size_t index, char buffer[PIN_NAME_SIZE]) {
    if (index < list.fixed)
        return list.pins[index].name;
    snprintf(buffer, PIN_NAME_SIZE, "%s %zu", pin_at(list, index)->name, pin_repeats(list, index));
    return buffer;
}

ptrdiff_t pin_find(pin_list list, const char *name) {
    for (size_t i = 0; i < list.fixed; i++)
        if (strcmp(list.pins[i].name, name) == 0)
            return i;
    for (size_t i = 0; i < list.repeating; i++) {
        const char *stem = list.pins[list.fixed + i].name;
        size_t length = strlen(stem);
        if (strncmp(name, stem, length) != 0 || name[length] != ' ' || name[length + 1] < '1' ||
            name[length + 1] > '9')
            continue;
        char *end;
        unsigned long number = strtoul(name + length + 1, &end, 10);
        if (!*end && number <= MAX_REPEATS)
            return list.fixed + (number - 1) * list.repeating + i;
    }
    return -1;
}

const char *pin_hint(pin_list list, const char *name) {
    char best[PIN_NAME_SIZE], buffer[PIN_NAME_SIZE];
    suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < pin_count(list, 9); i++) {
        const char *candidate = pin_name(list, i, buffer);
        suggestion_consider(&suggestion, candidate);
        if (suggestion.best == buffer)
            suggestion.best = memcpy(best, buffer, sizeof best);
    }
    return suggestion_hint(&suggestion);
}
