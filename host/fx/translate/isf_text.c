// Most ISF files were written in GLSL 1.20, for drivers that forgive much. This writes their text anew for
// glslang and GLSL 4.50, with each word on the line that it had.
#include "isf.h"

// Words that GLSL has reserved since 1.20. An ISF file can only be using them as names.
static const char never_keywords[] =
    "active buffer coherent common filter flat input noperspective output partition patch "
    "precise readonly resource restrict sample shared smooth subroutine superp writeonly ";
// These count as names only if the file declares them; otherwise they keep their meaning in GLSL 4.50.
static const char maybe_keywords[] =
    "atomic_uint case centroid default dmat2 dmat3 dmat4 double dvec2 dvec3 dvec4 external fixed half "
    "image1D image2D image2DRect image3D imageBuffer imageCube interface invariant layout long packed "
    "samplerBuffer short switch "
    "texelFetch texture textureGather textureGrad textureLod textureOffset textureProj uint uvec2 uvec3 uvec4 "
    "volatile ";

static bool is_declared(const token *word) {
    return is_among(word[-1].text,
                    "bool float int ivec2 ivec3 ivec4 mat2 mat3 mat4 sampler2D struct vec2 vec3 vec4 void ") ||
           is_among(word[1].text, "= ; , . ");
}

const char *isf_keywords_as_names(const isf_header *header, const token *tokens) {
    const char *keywords = never_keywords;
    for (size_t i = 0; i < header->parameter_count; i++)
        if (is_among(header->parameters[i].name, maybe_keywords))
            keywords = format("%s%s ", keywords, header->parameters[i].name);
    EACH (word, tokens)
        if (word != tokens && is_among(word->text, maybe_keywords) && is_declared(word) &&
            !is_among(word->text, keywords))
            keywords = format("%s%s ", keywords, word->text);
    return keywords;
}

const char *isf_name(const char *word, const char *keywords) {
    return is_among(word, keywords) ? format("weft_name_%s", word) : word;
}

static void add_line(builder *source, const token *first, const token *end, const char *keywords) {
    bool is_definition = token_is(first, "#") && token_is(first + 1, "define") && first + 2 < end;
    if (is_definition) // it replaces any macro of weft's
        builder_format(source, "#undef %s\n#line %u\n", isf_name(first[2].text, keywords), first->at.line);
    for (const token *next = first; next < end; next++) {
        if (next > first)
            for (unsigned line = next[-1].at.line; line < next->at.line; line++)
                builder_add(source, "\\\n");
        bool starts_value = is_definition && next == first + 3 && !token_is(next, "(");
        builder_format(source, "%s%s", next->follows_space || starts_value ? " " : "",
                       isf_name(next->text, keywords));
    }
    builder_add(source, "\n");
}

void isf_add_text(builder *source, const token *tokens, const char *keywords) {
    builder_add(source, "#line 1\n");
    unsigned line = 1;
    for (const token *first = tokens, *end; first->kind != TOKEN_END; first = end) {
        for (end = first + 1; !end->starts_line;)
            end++;
        bool is_directive = token_is(first, "#");
        if (is_directive &&
            is_among(first[1].text, "version extension ")) // GLSL 4.50 has all that they ask for
            continue;
        for (; line < first->at.line; line++)
            builder_add(source, "\n");
        add_line(source, first, end, keywords);
        line = end[-1].at.line + 1;
        if (is_directive) // a #line in a part that #if leaves out has had no effect
            builder_format(source, "#line %u\n", line);
    }
}
