#include "glsl.h"

#include "spirv.h"

#include <ctype.h>
#include <string.h>

static const char word_letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

// glslang writes "ERROR: 0:line: cause". Gives the line, or 0, and the cause.
static size_t parse_error_log(const char *log, const char **cause) {
    const char *error = strstr(log, "ERROR: ");
    char *rest = (char *)(error ? error + strlen("ERROR: ") : log);
    size_t line = text_starts_with(rest, "0:") ? strtoul(rest + 2, &rest, 10) : 0;
    rest += strspn(rest, ": ");
    rest += text_starts_with(rest, "'' :") ? strspn(rest, "': ") : 0;
    size_t length = strcspn(rest, "\n");
    while (length && rest[length - 1] == ' ')
        length--;
    *cause = format("%.*s", (int)length, rest);
    return line;
}

static void on_cross_error(void *entry, const char *cause) {
    fail(*(const location *)entry, "cannot translate this shader: %s", cause);
}

// OpenGL has a texture and its sampler in one. Each such pair gets the texture's name.
static void combine_samplers(spvc_compiler compiler, void *context) {
    (void)context;
    spvc_variable_id unused;
    spvc_compiler_build_dummy_sampler_for_combined_images(compiler, &unused);
    spvc_compiler_build_combined_image_samplers(compiler);
    const spvc_combined_image_sampler *pairs = NULL;
    size_t count = 0;
    spvc_compiler_get_combined_image_samplers(compiler, &pairs, &count);
    for (size_t i = 0; i < count; i++)
        spvc_compiler_set_name(compiler, pairs[i].combined_id,
                               spvc_compiler_get_name(compiler, pairs[i].image_id));
}

static const char *cross_compile(const uint32_t *words, size_t count, location entry, glsl_preparation *prepare,
                                 void *argument) {
    spvc_context context;
    spvc_parsed_ir module;
    spvc_compiler compiler;
    spvc_compiler_options options;
    const char *glsl = "";
    spvc_context_create(&context);
    spvc_context_set_error_callback(context, on_cross_error, &entry);
    spvc_context_parse_spirv(context, words, count, &module);
    spvc_context_create_compiler(context, SPVC_BACKEND_GLSL, module, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                 &compiler);
    spvc_compiler_create_compiler_options(compiler, &options);
    spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_GLSL_VERSION, 450);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_FORCE_ZERO_INITIALIZED_VARIABLES, true);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_RELAX_NAN_CHECKS, true);
    spvc_compiler_install_compiler_options(compiler, options);
    prepare(compiler, argument);
    spvc_compiler_compile(compiler, &glsl);
    glsl = format("%s", glsl);
    spvc_context_destroy(context);
    return glsl;
}

static bool is_for_the_linker(const char *line) {
    return *line == '#' || text_starts_with(line, "layout(") || text_starts_with(line, "uniform ") ||
           text_starts_with(line, "in ") || text_starts_with(line, "out ") ||
           text_starts_with(line, "invariant ") || text_starts_with(line, "vec4 fx_p") ||
           text_starts_with(line, "vec4 fx_in_") || text_starts_with(line, "vec4 fx_out_");
}

// Besides weft's own names at file scope, there are SPIRV-Cross's, such as _27 and spvInverse.
static void add_word(builder *text, const char *word, int length) {
    if (text_starts_with(word, "fx_s")) // a second pair with the same texture has a suffix
        builder_format(text, "$s%ld", strtol(word + strlen("fx_s"), NULL, 10));
    else if (text_starts_with(word, "fx_"))
        builder_format(text, "$%.*s", length - 3, word + 3);
    else if (*word == '_')
        builder_format(text, "$t%.*s", length, word);
    else if (text_starts_with(word, "spv") || text_starts_with(word, "main("))
        builder_format(text, "$%.*s", length, word);
    else
        builder_add_bytes(text, word, length);
}

static const char *for_linker(const char *glsl) {
    builder text = {0};
    for (const char *line = glsl, *end; *line; line = end) {
        end = line + strcspn(line, "\n");
        end += *end == '\n';
        if (*line == '\n' || is_for_the_linker(line))
            continue;
        for (const char *next = line; next < end;) {
            size_t length = MAX(strspn(next, word_letters), 1);
            add_word(&text, next, (int)length);
            next += length;
        }
    }
    return builder_take(&text);
}

const char *glsl_translate(const char *source, const location *locations, location entry) {
    const uint32_t *words;
    size_t count;
    const char *cause, *log = spirv_compile(source, SPIRV_FROM_HLSL, &words, &count);
    if (log) {
        size_t line = parse_error_log(log, &cause);
        fail(line >= 1 && line <= arrlenu(locations) ? locations[line - 1] : entry, "%s", cause);
    }
    return for_linker(cross_compile(words, count, entry, combine_samplers, NULL));
}

static const char *without(const char *text, const char *part) {
    for (const char *found; (found = strstr(text, part));)
        text = format("%.*s%s", (int)(found - text), text, found + strlen(part));
    return text;
}

const char *glsl_rewrite(const char *source, bool is_vertex_stage, location entry, glsl_preparation *prepare,
                         void *context) {
    const uint32_t *words;
    size_t count;
    const char *cause,
        *log = spirv_compile(source, is_vertex_stage ? SPIRV_FROM_VERTEX_GLSL : SPIRV_FROM_PIXEL_GLSL, &words,
                             &count);
    if (log) {
        size_t line = parse_error_log(log, &cause);
        entry.line = MAX(line, 1);
        cause = without(without(cause, "weft_name_"), "weft_"); // weft has put these before the file's words
        fail(entry, "%s", cause);
    }
    return for_linker(cross_compile(words, count, entry, prepare, context));
}
