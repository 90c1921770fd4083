// Several targets, cubes and volumes, seams, point sprites, and textures in vertex shaders.
#include "base/file.h"
#include "base/text.h"
#include "support/picture.h"

#include <math.h>
#include <stdlib.h>

#define PASS(states) \
    "technique T { pass { VertexShader = compile vs_4_0 VS(); PixelShader = compile ps_4_0 PS(); " states " }" \
    " }"
#define COVER "void VS(inout float4 p : POSITION, inout float2 uv : TEXCOORD0) { p.xy *= 2; }\n"
#define WHITE "float4 PS() : COLOR { return 1; }\n"

static void write_textured_patch(const char *image) {
    write_patch("'image': {'type': 'FileTexture (Texture)', 'pins': {'Filename': '%s'}},"
                "'fx': {'type': 'it.fx', 'links': {'S': 'image.Texture Out'}},"
                "'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': 'fx.Layer'}}",
                image);
}

static void each_color_output_has_its_target(void **state) {
    (void)state;
    write_text("it.fx", COVER
               "void PS(out float4 a : COLOR0, out float4 b : COLOR1, out float4 d : SV_Target3) {\n"
               "    a = float4(1, 0, 0, 1); b = float4(0, 1, 0, 1); d = float4(1, 1, 0, 1); }\n" PASS(""));
    static const char *const variants[][2] = {{"'Background Color': [0, 0, 1, 1]", "[0, 0, 1, 1]"},
                                              {"'Antialiasing': 4", "[0, 0, 0, 1]"},
                                              {"'Background Color': [0, 0, 0, 0]", "[0, 0, 0, 0]"}};
    for (size_t i = 0; i < 3; i++) {
        write_patch(
            "'fx': {'type': 'it.fx'}, 'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': 'fx.Layer'},"
            "  'pins': {'Targets': 9, 'Width': 4, 'Height': 4, %s}},"
            "'read': {'type': 'Pipet (Texture)', 'links': {'Texture': 'screen.Texture Out'}}",
            variants[i][0]);
        char *expected = text_format("[[1, 0, 0, 1], [0, 1, 0, 1], %s, [1, 1, 0, 1]]", variants[i][1]);
        assert_pin("read.Color", 1, expected);
        free(expected);
    }
}

static void each_target_has_its_write_mask(void **state) {
    (void)state;
    write_text("it.fx", COVER "void PS(out float4 a : COLOR0, out float4 b : COLOR1, out float4 c : COLOR2) { "
                              "a = b = c = 1; }\n" PASS("ColorWriteEnable = Red; ColorWriteEnable1 = Green;"));
    write_patch(
        "'fx': {'type': 'it.fx'}, 'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': 'fx.Layer'},"
        "  'pins': {'Targets': 3, 'Width': 4, 'Height': 4}},"
        "'read': {'type': 'Pipet (Texture)', 'links': {'Texture': 'screen.Texture Out'}}");
    assert_pin("read.Color", 1, "[[1, 0, 0, 1], [0, 1, 0, 1], [1, 1, 1, 1]]");
    write_patch("'mask': {'type': 'ColorChannel (RenderState)', 'pins': {'Enable Green': 0}},"
                "'fx': {'type': 'it.fx', 'links': {'Render State': 'mask.Render State Out'}},"
                "'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': 'fx.Layer'}, 'pins': {'Targets': "
                "3, 'Width': 4, 'Height': 4}},"
                "'read': {'type': 'Pipet (Texture)', 'links': {'Texture': 'screen.Texture Out'}}");
    assert_pin("read.Color", 1, "[[1, 0, 0, 1], [0, 1, 0, 1], [1, 0, 1, 1]]");
}

static void write_plain_patch(const char *pins) {
    write_patch("'fx': {'type': 'it.fx'},"
                "'screen': {'type': 'Renderer (Layer)', 'pins': {%s}, 'links': {'Layers': 'fx.Layer'}}",
                pins);
}

static rgba paint_top_right(int x, int y, const void *context) {
    (void)context;
    double level = x >= 2 && y < 5 ? 255 : 0;
    return (rgba){level, level, level, 255};
}

static void clip_distances_cut_a_shape(void **state) {
    (void)state;
    write_text("it.fx", "void VS(inout float4 p : POSITION, out float2 d : SV_ClipDistance) { p.xy *= 2; d = "
                        "p.xy + float2(0.5, 0.25); }\n" WHITE PASS(""));
    write_plain_patch("");
    assert_picture(RENDER("8x8"), paint_top_right, NULL, 0);
}

static void samples_can_be_masked(void **state) {
    (void)state;
    write_plain_patch("'Antialiasing': 4");
    write_text("it.fx", COVER WHITE PASS("MultiSampleMask = 0x55555555;"));
    assert_color(pixel_at(RENDER("4x4"), 1, 2), 128, 128, 128, 255, 1);
    // The quad's left edge covers three quarters of a pixel.
    write_text("it.fx", "void VS(inout float4 p : POSITION) { p.x += 0.125; }\n" WHITE PASS(""));
    assert_color(pixel_at(RENDER("4x4"), 1, 2), 191, 191, 191, 255, 1);
    write_text("it.fx", "void VS(inout float4 p : POSITION) { p.x += 0.125; }\n" WHITE PASS(
                            "MultiSampleAntialias = false;"));
    assert_color(pixel_at(RENDER("4x4"), 1, 2), 255, 255, 255, 255, 0);
}

// The edge, in pixels, of the points that fixed functions draw at a quad's corners, each 1 from the camera.
static double point_edge(const char *states) {
    char *source = text_format("float4x4 Away = {1, 0, 0, 0,  0, 1, 0, 0,  0, 0, 1, 0,  0, 0, 0.70710678, 1};\n"
                               "technique T { pass { WorldTransform[0] = <Away>; FillMode = Point; %s } }",
                               states);
    write_text("it.fx", source);
    free(source);
    write_plain_patch("");
    picture shown = RENDER("32x32");
    double lit = 0;
    for (int i = 0; i < 32 * 32; i++)
        lit += pixel_at(shown, i % 32, i / 32).r / 255;
    return sqrt(lit / 4);
}

static void points_are_scaled_and_limited(void **state) {
    (void)state;
    assert_float_equal(point_edge("PointSize = 9; PointSize_Max = 5;"), 5, 0.01);
    assert_float_equal(point_edge("PointSize = 1; PointSize_Min = 3;"), 3, 0.01);
    // 32 * 0.875 / sqrt(1 + 6 + 9)
    assert_float_equal(
        point_edge("PointSize = 0.875; PointScaleEnable = true; PointScale_B = 6; PointScale_C = 9;"), 7, 0.01);
}

// Pixels of one byte of luminance.
static void write_dds(uint32_t edge, uint32_t depth, uint32_t caps, const uint8_t *pixels, size_t count) {
    uint32_t header[32] = {0x20534444, 124, 0, edge, edge, 0, depth, [20] = 0x20000, 0, 8, 0xFF, [28] = caps};
    builder file = {0};
    builder_add_bytes(&file, (const char *)header, sizeof header);
    builder_add_bytes(&file, (const char *)pixels, count);
    assert_int_equal(file_write("it.dds", file.text, file.length), 0);
    free(file.text);
}

static void dds_files_give_cubes_and_volumes(void **state) {
    (void)state;
    write_textured_patch("it.dds");
    write_dds(1, 0, 0xFE00, (uint8_t[]){10, 20, 30, 40, 50, 60}, 6);
    write_text("it.fx",
               COVER "sampler S = sampler_state { Filter = Point; };\n"
                     "float4 PS() : COLOR { return float4(texCUBE(S, float3(-1, 0, 0)).r,\n"
                     "    texCUBE(S, float3(0, 1, 0)).g, texCUBE(S, float3(0, 0, -1)).ba); }\n" PASS(""));
    assert_color(pixel_at(RENDER("2x2"), 0, 0), 20, 30, 60, 255, 0);
    write_dds(2, 2, 0x200000, (uint8_t[]){10, 20, 30, 40, 50, 60, 70, 80}, 8);
    write_text("it.fx", COVER "sampler S; float4 PS(float2 uv : TEXCOORD0) : COLOR {\n"
                              "    return tex3Dlod(S, float4(uv, 0.5, 0)); }\n" PASS(""));
    assert_color(pixel_at(RENDER("2x2"), 1, 0), 40, 40, 40, 255, 1);
}

static rgba paint_seam(int x, int y, const void *context) {
    (void)context;
    return (rgba){fmod(0.9 + 0.2 * (x + 0.5) / 8, 1) * 255, (0.9 - 0.8 * (y + 0.5) / 8) * 255,
                  (0.3 + 0.4 * (x + 0.5) / 8) * 255, 255};
}

static void wrapped_coordinates_take_the_short_way(void **state) {
    (void)state;
    write_text("it.fx", "void VS(inout float4 p : POSITION, inout float3 uv : TEXCOORD0) {\n"
                        "    p.xy *= 2; uv = lerp(float3(0.9, 0.9, 0.3), float3(0.1, 0.1, 0.7), uv.xyx); }\n"
                        "float4 PS(float3 uv : TEXCOORD0) : COLOR { return float4(frac(uv), 1); }\n" PASS(
                            "Wrap0 = U | W;"));
    write_plain_patch("");
    assert_picture(RENDER("8x8"), paint_seam, NULL, 0.6);
}

static void point_sprites_show_their_texture_upright(void **state) {
    (void)state;
    picture noise = write_noise("noise.png", 4, 4);
    write_text("it.fx", "sampler S; void VS(inout float4 p : POSITION, out float size : PSIZE) { size = 4; }\n"
                        "float4 PS(float2 uv : TEXCOORD0) : COLOR { return tex2D(S, uv); }\n" PASS(
                            "FillMode = Point; PointSpriteEnable = true;"));
    write_textured_patch("noise.png");
    // The quad's four corners tile the picture.
    assert_picture(RENDER("8x8"), paint_picture, &noise, 1);
}

static void direct3d_9_pixel_centres_lose_no_row(void **state) {
    (void)state;
    picture noise = write_noise("noise.png", 4, 4);
    write_text("it.fx",
               COVER "sampler S; float4 PS(float2 uv : TEXCOORD0) : COLOR { return tex2D(S, uv + 0.125); }\n"
                     "technique T { pass { VertexShader = compile vs_3_0 VS(); PixelShader = compile ps_3_0 "
                     "PS(); CullMode = CCW; } }");
    write_textured_patch("noise.png");
    assert_picture(RENDER("4x4"), paint_picture, &noise, 0);
    write_text("it.fx", "sampler S; float4 PS(float2 uv : TEXCOORD0) : COLOR { return tex2D(S, uv); }\n"
                        "void VS(inout float4 p : POSITION, out float size : PSIZE) { p.xy += float2(-0.125, "
                        "0.125); size = 4; }\n"
                        "technique T { pass { VertexShader = compile vs_3_0 VS(); PixelShader = compile ps_3_0 "
                        "PS(); FillMode = Point; PointSpriteEnable = true; } }");
    assert_picture(RENDER("8x8"), paint_picture, &noise, 1);
}

static void a_vertex_shader_reads_a_texture(void **state) {
    (void)state;
    picture noise = write_noise("noise.png", 2, 2);
    write_text("it.fx",
               "sampler S; void VS(inout float4 p : POSITION, float2 uv : TEXCOORD0, out float4 c : COLOR) {\n"
               "    c = tex2Dlod(S, float4(uv, 0, 0)); }\n"
               "float4 PS(float4 c : COLOR) : COLOR { return c; }\n" PASS("FillMode = Point;"));
    write_textured_patch("noise.png");
    assert_picture(RENDER("2x2"), paint_picture, &noise, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_color_output_has_its_target),
        cmocka_unit_test(each_target_has_its_write_mask),
        cmocka_unit_test(clip_distances_cut_a_shape),
        cmocka_unit_test(samples_can_be_masked),
        cmocka_unit_test(points_are_scaled_and_limited),
        cmocka_unit_test(dds_files_give_cubes_and_volumes),
        cmocka_unit_test(wrapped_coordinates_take_the_short_way),
        cmocka_unit_test(point_sprites_show_their_texture_upright),
        cmocka_unit_test(direct3d_9_pixel_centres_lose_no_row),
        cmocka_unit_test(a_vertex_shader_reads_a_texture),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
