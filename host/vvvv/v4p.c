#include "vvvv/v4p.h"

#include "base/array.h"
#include "base/number.h"
#include "base/text.h"
#include "patch/patch.h"

#include <expat.h>
#include <math.h>
#include <string.h>

enum { UNITS_PER_PIXEL = 15, FARTHEST = 100000, MOST_PINS = 4096, LONGEST_NAME = 1024 };
enum { PATCH_DEPTH = 1, NODE_DEPTH, PIN_DEPTH, MOST_DEPTH = 256 };

typedef struct link_count {
    char *key; // a node's id
    size_t value;
} link_count;

typedef struct reading {
    XML_Parser parser;
    v4p_file *file;
    int depth;
    bool in_node, in_box, has_bounds;
    link_count *links_from, *links_to;
    const char *cause; // why the parser was stopped
} reading;

void v4p_split(v4p_pin *pin, const char *values, arena *arena) {
    size_t most = 1;
    for (const char *letter = values; *letter; letter++)
        most += *letter == ',';
    pin->slices = arena_allocate(arena, most * sizeof *pin->slices);
    pin->count = 0;
    char *out = arena_allocate(arena, strlen(values) + 1);
    for (const char *in = values;; in++, out++) {
        pin->slices[pin->count++] = out;
        if (*in == '|') {
            // Within bars, two stand for one.
            for (in++; *in && (*in != '|' || *++in == '|');)
                *out++ = *in++;
        }
        while (*in && *in != ',')
            *out++ = *in++;
        if (!*in)
            return;
    }
}

// Strings with control characters are saved in base64. Each byte becomes the Latin-1 character of that number,
// but for zero, which no string holds: that becomes the sign for it.
static const char *decoded(const char *text, arena *arena) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    enum { SIGN_FOR_ZERO = 0x2400 };
    builder out = {0};
    unsigned bits = 0, count = 0;
    for (; *text; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit)
            continue;
        bits = bits << 6 | (unsigned)(digit - digits);
        if ((count += 6) >= 8) {
            unsigned byte = bits >> (count -= 8) & 255;
            builder_add_character(&out, byte ? byte : SIGN_FOR_ZERO);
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

static void stop(reading *reading, const char *cause) {
    reading->cause = cause;
    XML_StopParser(reading->parser, false);
}

// For names. A node's name becomes part of each link from it, so a long one would be copied without end.
static const char *keep_attribute(reading *reading, const char **attributes, const char *name) {
    const char *value = find_attribute(attributes, name);
    if (value && strlen(value) > LONGEST_NAME)
        stop(reading, "a name is too long: the limit is 1024 bytes");
    return value ? arena_text(&reading->file->arena, value) : "";
}

static void read_node(reading *reading, const char **attributes) {
    if (arrlenu(reading->file->nodes) == PATCH_MAX_NODES) {
        stop(reading, "too many nodes: the limit is 1000000");
        return;
    }
    v4p_node node = {
        keep_attribute(reading, attributes, "id"), keep_attribute(reading, attributes, "systemname"),
        keep_attribute(reading, attributes, "nodename"), keep_attribute(reading, attributes, "filename")};
    arrput(reading->file->nodes, node);
    reading->in_node = true;
    reading->in_box = text_equal(find_attribute(attributes, "componentmode"), "InABox");
    reading->has_bounds = false;
}

static void count_link(reading *reading, link_count **counts, const char *node) {
    size_t count = shget(*counts, node) + 1;
    shput(*counts, (char *)node, count);
    if (count > MOST_PINS)
        stop(reading, "too many links to or from one node: the limit is 4096");
}

static void read_link(reading *reading, const char **attributes) {
    v4p_link link = {
        keep_attribute(reading, attributes, "srcnodeid"), keep_attribute(reading, attributes, "srcpinname"),
        keep_attribute(reading, attributes, "dstnodeid"), keep_attribute(reading, attributes, "dstpinname")};
    arrput(reading->file->links, link);
    count_link(reading, &reading->links_from, link.from);
    count_link(reading, &reading->links_to, link.to);
}

static double pixels(const char **attributes, const char *name) {
    const char *text = find_attribute(attributes, name);
    double units;
    if (!text || !number_parse(text, &units) || isnan(units))
        return 0;
    return fmax(-FARTHEST, fmin(units / UNITS_PER_PIXEL, FARTHEST));
}

// A node has bounds for each way of showing it. Those of its window say nothing of the canvas.
static void read_bounds(reading *reading, const char **attributes) {
    const char *type = find_attribute(attributes, "type");
    if (text_equal(type, "Window") || (reading->has_bounds && text_equal(type, "Box") != reading->in_box))
        return;
    reading->has_bounds = true;
    arrlast(reading->file->nodes).bounds =
        (v4p_bounds){pixels(attributes, "left"), pixels(attributes, "top"), pixels(attributes, "width"),
                     pixels(attributes, "height")};
}

static void read_pin(reading *reading, const char **attributes) {
    const char *values = find_attribute(attributes, "values");
    bool is_nil = text_equal(find_attribute(attributes, "slicecount"), "0");
    if ((!values && !is_nil) || text_equal(find_attribute(attributes, "pintype"), "Output"))
        return;
    v4p_pin pin = {keep_attribute(reading, attributes, "pinname")};
    if (!is_nil)
        v4p_split(&pin, values, &reading->file->arena);
    bool is_encoded = text_equal(find_attribute(attributes, "encoded"), "1");
    for (size_t i = 0; is_encoded && i < pin.count; i++)
        pin.slices[i] = decoded(pin.slices[i], &reading->file->arena);
    arrput(arrlast(reading->file->nodes).pins, pin);
    if (arrlenu(arrlast(reading->file->nodes).pins) > MOST_PINS)
        stop(reading, "too many values on one node: the limit is 4096 pins");
}

static void start_element(void *context, const char *name, const char **attributes) {
    reading *reading = context;
    int depth = ++reading->depth;
    bool is_of_node = depth == PIN_DEPTH && reading->in_node;
    if (depth == PATCH_DEPTH && !text_equal(name, "PATCH"))
        stop(reading, "this is no vvvv patch: its outermost element is not PATCH");
    else if (depth > MOST_DEPTH)
        stop(reading, "elements are nested more than 256 deep");
    else if (depth == NODE_DEPTH && text_equal(name, "NODE"))
        read_node(reading, attributes);
    else if (depth == NODE_DEPTH && text_equal(name, "LINK"))
        read_link(reading, attributes);
    else if (is_of_node && text_equal(name, "BOUNDS"))
        read_bounds(reading, attributes);
    else if (is_of_node && text_equal(name, "PIN"))
        read_pin(reading, attributes);
}

static void end_element(void *context, const char *name) {
    (void)name;
    reading *reading = context;
    if (reading->depth-- == NODE_DEPTH)
        reading->in_node = false;
}

// The version is in the name of the DTD, as in "vvvv45beta27.2.dtd". The count goes on from series to series.
static void read_doctype(void *context, const char *name, const char *system, const char *public, int subset) {
    (void)name, (void)public;
    reading *reading = context;
    // With entities and default attributes, a few lines could stand for gigabytes.
    if (subset)
        stop(reading, "the DOCTYPE has declarations of its own, which no vvvv patch has");
    const char *series = system ? strrchr(system, '/') : NULL;
    if (!series || !text_starts_with(series, "/vvvv") || !text_ends_with(series, ".dtd"))
        return;
    const char *number = series + strlen("/vvvv");
    number += strspn(number, "0123456789");
    number += strspn(number, "abcdefghijklmnopqrstuvwxyz");
    int length = (int)strlen(number) - (int)strlen(".dtd");
    reading->file->version = arena_format(&reading->file->arena, "%.*s", MAX(length, 0), number);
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
    reading reading = {XML_ParserCreate("UTF-8"), NEW(v4p_file)};
    XML_Parser parser = reading.parser;
    reading.file->version = "";
    XML_SetUserData(parser, &reading);
    XML_SetElementHandler(parser, start_element, end_element);
    XML_SetStartDoctypeDeclHandler(parser, read_doctype);
    XML_SetParamEntityParsing(parser, XML_PARAM_ENTITY_PARSING_ALWAYS);
    XML_SetExternalEntityRefHandler(parser, supply_dtd);
    XML_UseForeignDTD(parser, true);
    if (XML_Parse(parser, text, (int)length, true) != XML_STATUS_OK) {
        enum XML_Error error = XML_GetErrorCode(parser);
        const char *cause = XML_ErrorString(error);
        if (error == XML_ERROR_NO_ELEMENTS)
            cause = reading.depth > 0 ? "the file ends before </PATCH>"
                                      : "the file is empty or ends before <PATCH>";
        problems_add(problems, PROBLEM_SYNTAX, NULL, "%s:%lu:%lu: %s", name, XML_GetCurrentLineNumber(parser),
                     XML_GetCurrentColumnNumber(parser) + 1, reading.cause ? reading.cause : cause);
        v4p_free(reading.file);
        reading.file = NULL;
    }
    XML_ParserFree(parser);
    shfree(reading.links_from);
    shfree(reading.links_to);
    return reading.file;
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
