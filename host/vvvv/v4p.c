#include "vvvv/v4p.h"

#include "base/array.h"
#include "base/number.h"
#include "base/text.h"
#include "patch/patch.h"

#include <expat.h>
#include <math.h>
#include <string.h>

enum { UNITS_PER_PIXEL = 15, MAX_COORDINATE = 100000, MAX_PINS = 4096, MAX_NAME_LENGTH = 1024 };
enum { PATCH_DEPTH = 1, NODE_DEPTH, PIN_DEPTH, MAX_DEPTH = 256 };

typedef struct link_count {
    char *key; // a node's id
    size_t value;
} link_count;

typedef struct reader {
    XML_Parser parser;
    v4p_file *file;
    int depth;
    bool in_node, in_box, has_bounds;
    link_count *links_from, *links_to;
    const char *cause; // why the parser was stopped
} reader;

void v4p_split(v4p_pin *pin, const char *values, arena *arena) {
    size_t max_slices = 1;
    for (const char *letter = values; *letter; letter++)
        max_slices += *letter == ',';
    pin->slices = arena_allocate(arena, max_slices * sizeof *pin->slices);
    pin->count = 0;
    char *out = arena_allocate(arena, strlen(values) + 1);
    for (const char *in = values;; in++, out++) {
        pin->slices[pin->count++] = out;
        if (*in == '|') {
            // Bars quote a slice. Within them, || stands for one bar.
            for (in++; *in; in++) {
                if (*in == '|') {
                    in++;
                    if (*in != '|')
                        break;
                }
                *out++ = *in;
            }
        }
        while (*in && *in != ',')
            *out++ = *in++;
        if (!*in)
            return;
    }
}

// vvvv saves strings with control characters in base64. Each byte becomes the Latin-1 character of that number.
// A zero byte, which no string can hold, becomes U+2400.
static const char *decode_base64(const char *text, arena *arena) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    enum { SYMBOL_FOR_NULL = 0x2400 };
    builder out = {0};
    unsigned bits = 0, count = 0;
    for (; *text; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit)
            continue;
        bits = bits << 6 | (unsigned)(digit - digits);
        count += 6;
        if (count >= 8) {
            count -= 8;
            unsigned byte = bits >> count & 255;
            builder_add_character(&out, byte ? byte : SYMBOL_FOR_NULL);
        }
    }
    const char *result = out.text ? arena_text(arena, out.text) : "";
    free(out.text);
    return result;
}

static const char *find_attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (text_equal(*attributes, name))
            return attributes[1];
    return NULL;
}

static void stop(reader *reader, const char *cause) {
    reader->cause = cause;
    XML_StopParser(reader->parser, false);
}

// Copies a name to the arena. A node's name is repeated in each link from it, so its length is limited.
static const char *keep_attribute(reader *reader, const char **attributes, const char *name) {
    const char *value = find_attribute(attributes, name);
    if (value && strlen(value) > MAX_NAME_LENGTH)
        stop(reader, "a name is too long: the limit is 1024 bytes");
    return value ? arena_text(&reader->file->arena, value) : "";
}

static void read_node(reader *reader, const char **attributes) {
    if (arrlenu(reader->file->nodes) == PATCH_MAX_NODES) {
        stop(reader, "too many nodes: the limit is 1000000");
        return;
    }
    v4p_node node = {keep_attribute(reader, attributes, "id"), keep_attribute(reader, attributes, "systemname"),
                     keep_attribute(reader, attributes, "nodename"),
                     keep_attribute(reader, attributes, "filename")};
    arrput(reader->file->nodes, node);
    reader->in_node = true;
    reader->in_box = text_equal(find_attribute(attributes, "componentmode"), "InABox");
    reader->has_bounds = false;
}

static void count_link(reader *reader, link_count **counts, const char *node) {
    size_t count = shget(*counts, node) + 1;
    shput(*counts, (char *)node, count);
    if (count > MAX_PINS)
        stop(reader, "too many links to or from one node: the limit is 4096");
}

static void read_link(reader *reader, const char **attributes) {
    v4p_link link = {
        keep_attribute(reader, attributes, "srcnodeid"), keep_attribute(reader, attributes, "srcpinname"),
        keep_attribute(reader, attributes, "dstnodeid"), keep_attribute(reader, attributes, "dstpinname")};
    arrput(reader->file->links, link);
    count_link(reader, &reader->links_from, link.from);
    count_link(reader, &reader->links_to, link.to);
}

static double pixels(const char **attributes, const char *name) {
    const char *text = find_attribute(attributes, name);
    double units;
    if (!text || !number_parse(text, &units) || isnan(units))
        return 0;
    return fmax(-MAX_COORDINATE, fmin(units / UNITS_PER_PIXEL, MAX_COORDINATE));
}

// A node has bounds for each way of showing it. Those of its window say nothing of the canvas.
static void read_bounds(reader *reader, const char **attributes) {
    const char *type = find_attribute(attributes, "type");
    if (text_equal(type, "Window") || (reader->has_bounds && text_equal(type, "Box") != reader->in_box))
        return;
    reader->has_bounds = true;
    arrlast(reader->file->nodes).bounds =
        (v4p_bounds){pixels(attributes, "left"), pixels(attributes, "top"), pixels(attributes, "width"),
                     pixels(attributes, "height")};
}

static void read_pin(reader *reader, const char **attributes) {
    const char *values = find_attribute(attributes, "values");
    bool is_nil = text_equal(find_attribute(attributes, "slicecount"), "0");
    if ((!values && !is_nil) || text_equal(find_attribute(attributes, "pintype"), "Output"))
        return;
    v4p_pin pin = {keep_attribute(reader, attributes, "pinname")};
    if (!is_nil)
        v4p_split(&pin, values, &reader->file->arena);
    bool is_encoded = text_equal(find_attribute(attributes, "encoded"), "1");
    for (size_t i = 0; is_encoded && i < pin.count; i++)
        pin.slices[i] = decode_base64(pin.slices[i], &reader->file->arena);
    arrput(arrlast(reader->file->nodes).pins, pin);
    if (arrlenu(arrlast(reader->file->nodes).pins) > MAX_PINS)
        stop(reader, "too many values on one node: the limit is 4096 pins");
}

static void start_element(void *context, const char *name, const char **attributes) {
    reader *reader = context;
    int depth = ++reader->depth;
    bool is_of_node = depth == PIN_DEPTH && reader->in_node;
    if (depth == PATCH_DEPTH && !text_equal(name, "PATCH"))
        stop(reader, "this is no vvvv patch: its outermost element is not PATCH");
    else if (depth > MAX_DEPTH)
        stop(reader, "elements are nested more than 256 deep");
    else if (depth == NODE_DEPTH && text_equal(name, "NODE"))
        read_node(reader, attributes);
    else if (depth == NODE_DEPTH && text_equal(name, "LINK"))
        read_link(reader, attributes);
    else if (is_of_node && text_equal(name, "BOUNDS"))
        read_bounds(reader, attributes);
    else if (is_of_node && text_equal(name, "PIN"))
        read_pin(reader, attributes);
}

static void end_element(void *context, const char *name) {
    (void)name;
    reader *reader = context;
    if (reader->depth-- == NODE_DEPTH)
        reader->in_node = false;
}

// The version is in the name of the DTD, as in "vvvv45beta27.2.dtd". Beta numbers keep rising from one series
// (45) to the next, so the series is ignored.
static void read_doctype(void *context, const char *name, const char *system, const char *public, int subset) {
    (void)name, (void)public;
    reader *reader = context;
    // With entities and default attributes, a few lines could stand for gigabytes.
    if (subset)
        stop(reader, "the DOCTYPE has declarations of its own, which no vvvv patch has");
    const char *series = system ? strrchr(system, '/') : NULL;
    if (!series || !text_starts_with(series, "/vvvv") || !text_ends_with(series, ".dtd"))
        return;
    const char *number = series + strlen("/vvvv");
    number += strspn(number, "0123456789");
    number += strspn(number, "abcdefghijklmnopqrstuvwxyz");
    int length = (int)strlen(number) - (int)strlen(".dtd");
    reader->file->version = arena_format(&reader->file->arena, "%.*s", MAX(length, 0), number);
}

// Stands in for vvvv's DTD, without which expat would drop these entities from the values.
static int supply_dtd(XML_Parser parser, const char *entity, const char *base, const char *system,
                      const char *public) {
    (void)base, (void)system, (void)public;
    static const char dtd[] = "<!ENTITY cr '&#38;#13;'><!ENTITY lf '&#38;#10;'><!ENTITY tab '&#38;#9;'>";
    XML_Parser inner = entity ? NULL : XML_ExternalEntityParserCreate(parser, NULL, NULL);
    int status = inner ? (int)XML_Parse(inner, dtd, sizeof dtd - 1, true) : XML_STATUS_ERROR;
    XML_ParserFree(inner);
    return status;
}

v4p_file *v4p_parse(const char *text, size_t length, const char *name, problem **problems) {
    if (length > PATCH_MAX_BYTES) {
        problems_add(problems, PROBLEM_SYNTAX, NULL, "%s: too large for a patch", name);
        return NULL;
    }
    // The text has been decoded, whatever an XML declaration in it says.
    reader reader = {XML_ParserCreate("UTF-8"), NEW(v4p_file)};
    XML_Parser parser = reader.parser;
    reader.file->version = "";
    XML_SetUserData(parser, &reader);
    XML_SetElementHandler(parser, start_element, end_element);
    XML_SetStartDoctypeDeclHandler(parser, read_doctype);
    XML_SetParamEntityParsing(parser, XML_PARAM_ENTITY_PARSING_ALWAYS);
    XML_SetExternalEntityRefHandler(parser, supply_dtd);
    XML_UseForeignDTD(parser, true);
    if (XML_Parse(parser, text, (int)length, true) != XML_STATUS_OK) {
        enum XML_Error error = XML_GetErrorCode(parser);
        const char *cause = XML_ErrorString(error);
        if (error == XML_ERROR_NO_ELEMENTS)
            cause =
                reader.depth > 0 ? "the file ends before </PATCH>" : "the file is empty or ends before <PATCH>";
        problems_add(problems, PROBLEM_SYNTAX, NULL, "%s:%lu:%lu: %s", name, XML_GetCurrentLineNumber(parser),
                     XML_GetCurrentColumnNumber(parser) + 1, reader.cause ? reader.cause : cause);
        v4p_free(reader.file);
        reader.file = NULL;
    }
    XML_ParserFree(parser);
    shfree(reader.links_from);
    shfree(reader.links_to);
    return reader.file;
}

void v4p_free(v4p_file *file) {
    if (!file)
        return;
    EACH (node, file->nodes)
        arrfree(node->pins);
    arrfree(file->nodes);
    arrfree(file->links);
    arena_free(&file->arena);
    free(file);
}
