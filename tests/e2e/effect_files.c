// Effect files as they come from other programs: their line ends, their dialects of GLSL and their names.
#include "base/memory.h"
#include "base/text.h"
#include "support/picture.h"

#include <stdlib.h>

static void assert_paints_ochre(const char *path) {
    write_patch("'it': {'type': '%s'}", path);
    assert_color(pixel_at(RENDER("2x2", "--node", "it"), 0, 0), 204, 153, 51, 255, 0);
}

static void write_with_line_ends(const char *path, const char *text, const char *line_end) {
    builder changed = {0};
    for (; *text; text++)
        builder_format(&changed, "%s", *text == '\n' ? line_end : (char[]){*text, '\0'});
    write_text(path, changed.text);
    free(changed.text);
}

static void any_line_end_will_do(void **state) {
    (void)state;
    static const char *const line_ends[] = {"\r", "\r\n"};
    for (size_t i = 0; i < COUNT_OF(line_ends); i++) {
        write_with_line_ends("it.fxh", "// Green.\n#define GREEN \\\n 0.6\n", line_ends[i]);
        write_with_line_ends(
            "it.fx",
            "//@help: Paints.\n#include \"it.fxh\"\n/// <defaultValue>0.8</defaultValue>\nfloat Red;\n"
            "float4 main() : COLOR { // Ochre.\nreturn float4(Red, GREEN, 0.2, 1); }\n",
            line_ends[i]);
        assert_paints_ochre("it.fx");
        assert_contains(WEFT("describe", "it.fx", "--json").out, "\"Paints.\"");
        write_with_line_ends("it.fs",
                             "/*{\n}*/\n// Green.\n#define GREEN \\\n 0.6\nvoid main() { // Ochre.\n"
                             "gl_FragColor = vec4(0.8, GREEN, 0.2, 1); }\n",
                             line_ends[i]);
        assert_paints_ochre("it.fs");
    }
}

// The code is to define `vec3 paint()`.
static void write_isf(const char *code) {
    char *text = text_format("/*{\"INPUTS\": [{\"NAME\": \"image2D\", \"TYPE\": \"image\"}]}*/\n%s\n"
                             "void main() { gl_FragColor = vec4(paint(), 1); }\n",
                             code);
    write_text("it.fs", text);
    free(text);
}

static void isf_files_may_use_the_words_of_later_glsl(void **state) {
    (void)state;
    static const char *const codes[] = {
        "#define RED.8\n#define GREEN-.6\n#define BLUE(x)x\nvec3 paint() { return vec3(RED, -(GREEN), "
        "BLUE(.2)); }",
        "#ifndef flat\n#define flat .8\n#endif\n#define textureLod(a) a\n#define texture2D .2\n#define uint "
        "float\n"
        "vec3 paint() { uint g = textureLod(.6); return vec3(flat, g, texture2D); }",
        "float uint(float layout) { return layout; }\nvec3 paint() { float a, uvec2 = .6, double = .2; return "
        "vec3(uint(.8), uvec2, double); }",
        "vec3 paint() { uint n = 4u; switch (n) { case 4u: return vec3(n, uvec2(3, 1)) / 5.; default: return "
        "vec3(0); } }",
        "vec3 texture(vec3 c) { return c; }\nfloat round(float x) { return x; }\nvec3 paint() { return "
        "texture(vec3(round(.8), .6, .2)); }",
        "#define texture texture2D\nvec3 paint() { return vec3(.8, .6, .2) * texture(image2D, vec2(0) * "
        "_image2D_imgSize).r; }",
        "vec3 paint() { vec2 at = vec2(0); return vec3(.8, .6, .2) * (IMG_NORM_PIXEL(image2D, at, -9.) * "
        "IMG_PIXEL(image2D, at, 1.) *"
        "IMG_THIS_PIXEL(image2D, 2.) * texture2DProj(image2D, vec3(1), 1.) * textureOffset(image2D, at, "
        "ivec2(1), 1.)).r; }"};
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        write_isf(codes[i]);
        assert_paints_ochre("it.fs");
    }
}

static void an_error_in_isf_keeps_its_line_and_its_words(void **state) {
    (void)state;
    write_isf("#version 120\n#if 0\n#define A 1\n#endif\n#define B 1 + \\\n 2\nfloat c = /*\n*/ 1.;\n\nvec3 "
              "paint() { return sample; }");
    assert_contains(WEFT("check", "it.fs").err, "it.fs:11:1: 'sample' : undeclared");
}

static void an_unknown_ending_is_named(void **state) {
    (void)state;
    write_text("glow.hlsl", "float4 main() : COLOR { return 1; }");
    check_problem("glow.hlsl", "syntax", "glow.hlsl: weft does not know the ending \".hlsl\"", __FILE__,
                  __LINE__);
    assert_contains(WEFT("render", "glow.hlsl", "-o", "glow.png").err, ".fx");
    write_text("glow", "float4 main() : COLOR { return 1; }");
    assert_contains(WEFT("check", "glow").err, "the name has no ending");
    write_patch("'it': {'type': 'glow.hlsl'}");
    assert_contains(WEFT("check", "patch.json").err, "does not know the ending \".hlsl\"");
    write_text("patch.bak", "{\"weft\": 1, \"nodes\": {}}");
    assert_int_equal(WEFT("check", "patch.bak").status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_line_end_will_do),
        cmocka_unit_test(isf_files_may_use_the_words_of_later_glsl),
        cmocka_unit_test(an_error_in_isf_keeps_its_line_and_its_words),
        cmocka_unit_test(an_unknown_ending_is_named),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
