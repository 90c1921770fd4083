#include "fx/isf_header.h"

#include "base/number.h"
#include "base/text.h"

#include <cJSON.h>
#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// In any letter case, as files in the wild have them.
#define FIELD(json, name) cJSON_GetObjectItem(json, name)

enum { MAX_ENTRIES = 1024 };

static const char spaces[] = " \t\r\n";

static const struct {
    const char *name;
    weft_parameter prototype;
} input_types[] = {
    {"float", {.columns = 1}},
    {"point2D", {.columns = 2}},
    {"color", {.columns = 4, .is_color = true}},
    {"long", {.kind = WEFT_PARAMETER_INT, .columns = 1}},
    {"bool", {.kind = WEFT_PARAMETER_BOOL, .columns = 1}},
    {"event", {.kind = WEFT_PARAMETER_BOOL, .columns = 1, .source = WEFT_FROM_EVENT_PIN}},
    {"image", {.kind = WEFT_PARAMETER_TEXTURE}},
    {"audio", {.kind = WEFT_PARAMETER_TEXTURE, .source = WEFT_FROM_WAVE_PIN}},
    {"audioFFT", {.kind = WEFT_PARAMETER_TEXTURE, .source = WEFT_FROM_SPECTRUM_PIN}},
};

static const weft_parameter standard[ISF_FIRST_DECLARED] = {
    [ISF_RENDERSIZE] = {"RENDERSIZE", .semantic = "TARGETSIZE", .columns = 2},
    [ISF_TIME] = {"TIME", .columns = 1, .source = WEFT_FROM_TIME},
    [ISF_TIMEDELTA] = {"TIMEDELTA", .columns = 1, .source = WEFT_FROM_TIME_STEP},
    [ISF_FRAMEINDEX] = {"FRAMEINDEX", .kind = WEFT_PARAMETER_INT, .columns = 1, .source = WEFT_FROM_FRAME},
    [ISF_DATE] = {"DATE", .columns = 4, .source = WEFT_FROM_DATE},
};

typedef struct reader {
    arena *memory;
    isf_header *header;
    const char *start; // of the JSON
} reader;

// cJSON keeps no source positions, so this finds the first occurrence of the text in quotes.
static const char *locate(const reader *reader, const char *text) {
    const char *found = text ? strstr(reader->start, arena_format(reader->memory, "\"%s\"", text)) : NULL;
    return found ? found : reader->start;
}

// Notes an error near some quoted text, and gives false.
#define REFUSE(near, ...) \
    (reader->header->at = locate(reader, near), \
     reader->header->error = arena_format(reader->memory, __VA_ARGS__), false)

static const char *text_of(const reader *reader, const cJSON *json, const char *name) {
    return arena_text(reader->memory, cJSON_GetStringValue(FIELD(json, name)));
}

// Also accepts booleans, and numbers or booleans in quotes.
static double number_of(const cJSON *json) {
    double number = cJSON_IsNumber(json) ? json->valuedouble : cJSON_IsTrue(json);
    if (cJSON_IsString(json) && !number_parse(json->valuestring, &number))
        number = text_equal(json->valuestring, "true");
    return isnan(number) ? 0 : fmin(fmax(number, -FLT_MAX), FLT_MAX);
}

static double component_of(const cJSON *json, unsigned index) {
    return number_of(cJSON_IsArray(json) ? cJSON_GetArrayItem(json, (int)index) : json);
}

static bool is_name(const char *text) {
    const char *end = text;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    return end > text && !*end && !isdigit((unsigned char)*text);
}

int isf_header_find(const isf_header *header, const char *name, size_t length) {
    for (size_t i = 0; i < header->parameter_count; i++)
        if (strlen(header->parameters[i].name) == length &&
            memcmp(header->parameters[i].name, name, length) == 0)
            return (int)i;
    return -1;
}

static bool add_parameter(const reader *reader, weft_parameter added) {
    isf_header *header = reader->header;
    if (!is_name(added.name))
        return REFUSE(added.name, "\"%s\" cannot be the name of a variable", added.name);
    if (isf_header_find(header, added.name, strlen(added.name)) >= 0)
        return REFUSE(added.name, "the name \"%s\" is taken", added.name);
    if (header->parameter_count == ISF_MAX_PARAMETERS)
        return REFUSE(added.name, "a file has at most %d inputs, images and buffers",
                      ISF_MAX_PARAMETERS - ISF_FIRST_DECLARED);
    bool is_texture = added.kind == WEFT_PARAMETER_TEXTURE;
    added.label = added.label && *added.label ? added.label : added.name;
    added.help = added.help ? added.help : "";
    added.semantic = added.semantic ? added.semantic : "";
    added.rows = !is_texture;
    added.elements = 1;
    added.slot = is_texture ? header->texture_count++ : header->parameter_count;
    bool is_filtered = is_texture && added.source == WEFT_FROM_PIN && text_equal(added.name, "inputImage");
    added.sampler = is_filtered ? 0 : -1;
    header->declared_at[header->parameter_count] = locate(reader, added.name);
    header->parameters[header->parameter_count++] = added;
    return true;
}

static bool is_repeated(const char **entries, int index) {
    for (int earlier = 0; earlier < index; earlier++)
        if (text_equal(entries[earlier], entries[index]))
            return true;
    return false;
}

// Labels may be missing or come twice, and a patch must be able to tell the entries apart.
static void read_entries(const reader *reader, const cJSON *input, weft_parameter *menu) {
    const cJSON *values = FIELD(input, "VALUES"), *labels = FIELD(input, "LABELS");
    bool has_values = cJSON_GetArraySize(values);
    int count = MIN(cJSON_GetArraySize(has_values ? values : labels), MAX_ENTRIES);
    if (count == 0)
        return;
    const char **entries = arena_allocate(reader->memory, (count + 1) * sizeof *entries);
    float *numbers = arena_allocate(reader->memory, count * sizeof *numbers);
    for (int i = 0; i < count; i++) {
        numbers[i] = has_values ? (float)trunc(component_of(values, i)) : (float)i;
        const char *label = cJSON_GetStringValue(cJSON_GetArrayItem(labels, i));
        entries[i] = label && *label ? arena_format(reader->memory, "%s", label)
                                     : arena_format(reader->memory, "%.0f", numbers[i]);
        while (is_repeated(entries, i))
            entries[i] = arena_format(reader->memory, "%s %d", entries[i], i + 1);
    }
    menu->entries = entries;
    menu->entry_values = numbers;
}

static void read_range(const cJSON *input, weft_parameter *parameter) {
    double low = INFINITY, high = -INFINITY;
    for (unsigned i = 0; i < parameter->columns && FIELD(input, "MAX"); i++) {
        low = fmin(low, component_of(FIELD(input, "MIN"), i));
        high = fmax(high, component_of(FIELD(input, "MAX"), i));
    }
    if (low < high && parameter->kind != WEFT_PARAMETER_BOOL) {
        parameter->minimum = low;
        parameter->maximum = high;
    }
}

static void read_default(const cJSON *given, const weft_parameter *parameter, float *initial) {
    for (unsigned i = 0; i < parameter->columns; i++)
        initial[i] = (float)component_of(given, i);
    bool has_range = parameter->minimum < parameter->maximum;
    for (unsigned i = 0; i < parameter->columns && !given && has_range; i++)
        initial[i] = (float)fmin(fmax(0, parameter->minimum), parameter->maximum);
    if (parameter->is_color && cJSON_GetArraySize(given) < 4)
        initial[3] = 1;
    if (parameter->kind == WEFT_PARAMETER_BOOL)
        initial[0] = initial[0] != 0 && parameter->source != WEFT_FROM_EVENT_PIN;
}

static bool read_input(const reader *reader, const cJSON *input) {
    const char *name = text_of(reader, input, "NAME"), *type = text_of(reader, input, "TYPE");
    if (!name || !type)
        return REFUSE(name ? name : "INPUTS", "an input needs a NAME and a TYPE");
    suggestion suggestion = {.wanted = type};
    size_t kind = 0;
    for (; kind < COUNT_OF(input_types) && !text_equal(type, input_types[kind].name); kind++)
        suggestion_consider(&suggestion, input_types[kind].name);
    if (kind == COUNT_OF(input_types))
        return REFUSE(type, "\"%s\" is no type of input%s", type, suggestion_hint(&suggestion));
    weft_parameter parameter = input_types[kind].prototype;
    parameter.name = name;
    parameter.label = text_of(reader, input, "LABEL");
    parameter.help = text_of(reader, input, "DESCRIPTION");
    read_range(input, &parameter);
    if (parameter.kind == WEFT_PARAMETER_INT)
        read_entries(reader, input, &parameter);
    if (!add_parameter(reader, parameter))
        return false;
    read_default(FIELD(input, "DEFAULT"), &parameter,
                 reader->header->initial[reader->header->parameter_count - 1]);
    return true;
}

// ISF 1 lists images in an array, with a NAME in each.
static bool read_import(const reader *reader, const cJSON *image) {
    const char *name =
        image->string ? arena_text(reader->memory, image->string) : text_of(reader, image, "NAME");
    const char *path = text_of(reader, image, "PATH");
    if (!name || !path)
        return REFUSE(name ? name : "IMPORTED", "an imported image needs a name, and one file as its PATH");
    return add_parameter(
        reader, (weft_parameter){name, .kind = WEFT_PARAMETER_TEXTURE, .source = WEFT_FROM_FILE, .file = path});
}

static bool read_size(const reader *reader, const cJSON *json, fx_formula *size) {
    if (!cJSON_IsString(json) && !cJSON_IsNumber(json))
        return true;
    const char *text =
        json->valuestring ? json->valuestring : number_format(number_of(json), (char[NUMBER_SIZE]){0});
    const char *error = isf_size_parse(reader->memory, reader->header, text, size);
    return !error || REFUSE(text, "%s", error);
}

static bool read_buffer(const reader *reader, const cJSON *json, isf_pass *pass) {
    pass->persistent |= number_of(FIELD(json, "PERSISTENT")) > 0;
    pass->floats |= number_of(FIELD(json, "FLOAT")) > 0;
    return read_size(reader, FIELD(json, "WIDTH"), &pass->size[0]) &&
           read_size(reader, FIELD(json, "HEIGHT"), &pass->size[1]);
}

static bool find_target(const reader *reader, const char *name, isf_pass *pass) {
    const isf_header *header = reader->header;
    pass->target = isf_header_find(header, name, strlen(name));
    if (pass->target >= 0 && header->parameters[pass->target].source == WEFT_FROM_PASS)
        return true;
    pass->target = (int)header->parameter_count;
    return add_parameter(reader,
                         (weft_parameter){name, .kind = WEFT_PARAMETER_TEXTURE, .source = WEFT_FROM_PASS});
}

// ISF 1 lists the `persistent` buffers apart: as an array of names, or as an object that describes each.
static bool read_pass(const reader *reader, const cJSON *json, const cJSON *persistent) {
    isf_header *header = reader->header;
    if (header->pass_count == ISF_MAX_PASSES)
        return REFUSE("PASSES", "a file has at most %d passes", ISF_MAX_PASSES);
    isf_pass *pass = &header->passes[header->pass_count++];
    const char *target = text_of(reader, json, "TARGET");
    pass->target = -1;
    if (target && *target && !find_target(reader, target, pass))
        return false;
    const cJSON *buffer;
    cJSON_ArrayForEach (buffer, persistent) {
        if (!target || !text_equal(buffer->string ? buffer->string : buffer->valuestring, target))
            continue;
        pass->persistent = true;
        return read_buffer(reader, buffer, pass) && read_buffer(reader, json, pass);
    }
    return read_buffer(reader, json, pass);
}

static bool read_all(const reader *reader, const cJSON *json) {
    const char *help = text_of(reader, json, "DESCRIPTION");
    reader->header->help = help ? help : "";
    for (size_t i = 0; i < COUNT_OF(standard); i++)
        add_parameter(reader, standard[i]);
    const cJSON *item, *inputs = FIELD(json, "INPUTS"), *images = FIELD(json, "IMPORTED"),
                       *passes = FIELD(json, "PASSES");
    cJSON_ArrayForEach (item, inputs)
        if (!read_input(reader, item))
            return false;
    cJSON_ArrayForEach (item, images)
        if (!read_import(reader, item))
            return false;
    cJSON_ArrayForEach (item, passes)
        if (!read_pass(reader, item, FIELD(json, "PERSISTENT_BUFFERS")))
            return false;
    return reader->header->pass_count || read_pass(reader, NULL, NULL);
}

// Apple's JSON reader, which most files were written against, lets a list end in a comma.
static void drop_trailing_commas(char *json) {
    for (bool is_quoted = false; *json; json++) {
        if (*json == '\\' && json[1])
            json++;
        else if (*json == '"')
            is_quoted = !is_quoted;
        else if (*json == ',' && !is_quoted && strspn(json + 1 + strspn(json + 1, spaces), "]}"))
            *json = ' ';
    }
}

isf_header *isf_header_parse(arena *memory, const char *text) {
    isf_header *header = arena_allocate(memory, sizeof *header);
    const char *start = strstr(text, "/*");
    while (start && start[2 + strspn(start + 2, spaces)] != '{')
        start = strstr(start + 2, "/*");
    const char *end = start ? strstr(start + 2, "*/") : NULL;
    if (!end) {
        header->at = text;
        header->error = "an ISF file starts with a comment that holds a JSON object, such as /*{}*/";
        return header;
    }
    start += 2;
    char *copy = arena_format(memory, "%.*s", (int)(end - start), start);
    drop_trailing_commas(copy);
    const char *rest = copy;
    cJSON *json = cJSON_ParseWithOpts(copy, &rest, false);
    if (json) {
        read_all(&(reader){memory, header, start}, json);
    } else {
        header->at = start + (rest - copy);
        header->error = "the JSON at the top of the file has a mistake here";
    }
    cJSON_Delete(json);
    return header;
}
