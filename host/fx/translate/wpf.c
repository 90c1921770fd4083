#include "wpf.h"

#include "parser.h"
#include "typing.h"

#include <string.h>

// Black in a clear pixel would make a dark fringe when the picture is scaled, so such a pixel gets the colour
// of the last texel. For that the host leaves a trace of alpha in clear texels (see gfx/converted.h), which
// the shader must not see.
static const char source[] = //
    "static float4 weft_last_texel = 0;\n"
    "float4 weft_texel(float4 texel) {\n"
    "    weft_last_texel = texel;\n"
    "    return texel.a > 0 && texel.a < 0.0005 ? 0 : texel;\n"
    "}\n"
    "float4 weft_premultiply(float4 color) { return float4(color.rgb * color.a, color.a); }\n"
    "void weft_straighten(inout float4 color) {\n"
    "    float4 source = dot(abs(color), 1) > 0 ? color : weft_last_texel;\n"
    "    color.rgb = source.rgb * (source.a > 0 ? 1 / min(source.a, 1) : 1);\n"
    "}\n"
    "float4 weft_pixel_steps(float4 given, float2 uv) { return any(given) ? given : float4(ddx(uv), ddy(uv)); "
    "}\n";

static bool is_wpf, reads_coordinates;

static bool has_technique(const token *tokens) {
    EACH (word, tokens)
        if (word->kind == TOKEN_WORD &&
            is_among(to_uppercase(word->text), "TECHNIQUE TECHNIQUE10 TECHNIQUE11 ") &&
            (token_is(word + 1, "{") || token_is(word + 1, "<") || word[1].kind == TOKEN_WORD))
            return true;
    return false;
}

void wpf_recognize(parsed_effect *effect, const token *tokens, const char *text) {
    is_wpf = !strcasestr(text, "//@help:") && !has_technique(tokens);
    if (is_wpf)
        parse_file(effect, tokenize("(built in)", source));
}

bool wpf_is_recognized(void) {
    return is_wpf;
}

// `second` is NULL for a function of one argument.
static node *call(const char *name, node *first, node *second) {
    node **arguments = NULL;
    arrput(arguments, first);
    if (second)
        arrput(arguments, second);
    return make_call(first->at, name, find_functions(name), arguments);
}

node *wpf_texel(node *lookup) {
    return is_wpf ? call("weft_texel", lookup, NULL) : lookup;
}

node *wpf_input(node *value, const char *semantic) {
    return is_wpf && text_equal(semantic, "COLOR0") ? call("weft_premultiply", value, NULL) : value;
}

function *wpf_finish(void) {
    return is_wpf ? find_functions("weft_straighten")[0] : NULL;
}

// WPF picks the register in C#, so only the name tells: DdxUvDdyUv, ddxDdy and their like.
variable *wpf_uniform(variable *global) {
    if (!is_wpf || global->type != float_vector(4) || !strcasestr(global->name, "ddx") ||
        !strcasestr(global->name, "ddy"))
        return global;
    location at = global->at;
    variable *given = variable_new(global->name, at, global->type);
    given->comment = "<summary>Left at 0, this is the change in uv from one pixel to the next.</summary>";
    given->annotations = global->annotations;
    variable *uv = variable_new("fx_in_TEXCOORD0", at, float_vector(4));
    uv->storage = LINKED;
    global->storage = STATIC;
    global->initial = call("weft_pixel_steps", make_reference(at, given), make_reference(at, uv));
    reads_coordinates = true;
    return given;
}

bool wpf_reads_coordinates(void) {
    return reads_coordinates;
}
