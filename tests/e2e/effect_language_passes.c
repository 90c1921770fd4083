// Passes: their states, their samplers and Direct3D 9's fixed functions, against colours worked out here.
#include "base/memory.h"
#include "base/text.h"
#include "support/picture.h"

#include <math.h>
#include <stdlib.h>

// The quad fills a picture of 8 by 8 at a depth of 0.5, and faces the camera.
static const char common[] =
    "float4x4 Cover = {2.5, 0, 0, 0,  0, 2.5, 0, 0,  0, 0, 1, 0,  0, 0, 0.5, 1};\n"
    "texture Tex;\n"
    "sampler Samp = sampler_state { Texture = <Tex>; };\n"
    "void place(inout float4 p : POSITION, inout float2 uv : TEXCOORD0) { p = mul(p, Cover); }\n"
    "float4 paint(uniform float4 color) : COLOR { return color; }\n"
    "#define PAINT(r, g, b, a) VertexShader = compile vs_2_0 place(); "
    "PixelShader = compile ps_2_0 paint(float4(r, g, b, a) / 255);\n"
    "#define FIXED WorldTransform[0] = <Cover>;\n";

static rgba paint_texel(int x, int y, const void *context) {
    (void)context;
    return (rgba){40 + 50 * x, 200 - 50 * y, 100, 255};
}

// The background is (100, 60, 20), and Tex has a texture of 4 by 4.
static void write_scene(const char *declarations, const char *passes, const char *pins) {
    char *source = text_format("%s%s\ntechnique T { pass { %s } }\n", common, declarations, passes);
    write_text("passes.fx", source);
    free(source);
    write_picture("texels.png", 4, 4, paint_texel, NULL);
    write_patch("'image': {'type': 'FileTexture (Texture)', 'pins': {'Filename': 'texels.png'}},"
                "'fx': {'type': 'passes.fx', 'pins': {%s}, 'links': {'Tex': 'image.Texture Out'}},"
                "'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': 'fx.Layer'},"
                "           'pins': {'Background Color': '#643c14', 'Depth Buffer': true}}",
                pins);
}

static rgba middle_of(const char *declarations, const char *passes, const char *pins) {
    write_scene(declarations, passes, pins);
    return pixel_at(RENDER("8x8"), 4, 4);
}

#define assert_middle(declarations, passes, red, green, blue) \
    assert_color(middle_of(declarations, passes, ""), red, green, blue, 255, 1.5)

static void render_states_act(void **state) {
    (void)state;
    assert_middle("", "PAINT(10, 20, 30, 255) SrcBlend = One; DestBlend = ONE;", 110, 80, 50);
    assert_middle("", "PAINT(10, 20, 30, 255) SrcBlend = One; DestBlend = One; BlendOp = RevSubtract;", 90, 40,
                  0);
    assert_middle(
        "", "PAINT(200, 200, 200, 255) SrcBlend = BlendFactor; DestBlend = Zero; BlendFactor = 0xFF8040FF;",
        100, 50, 200);
    assert_middle("", "PAINT(1, 2, 3, 255) ColorWriteEnable = RED | BLUE;", 1, 60, 3);
    assert_middle("", "PAINT(1, 2, 3, 255) CullMode = CW;", 100, 60, 20);
    assert_middle("", "PAINT(1, 2, 3, 255) CullMode = CCW;", 1, 2, 3);
    assert_middle("", "PAINT(1, 2, 3, 100) AlphaTestEnable = true; AlphaFunc = Greater; AlphaRef = 128;", 100,
                  60, 20);
    assert_middle("", "PAINT(1, 2, 3, 255) } pass { PAINT(9, 9, 9, 255) ZFunc = Less;", 1, 2, 3);
}

static double to_linear(double byte) {
    return 255 * pow((byte / 255 + 0.055) / 1.055, 2.4);
}

#define READ "VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 read();"

static void srgb_is_converted_both_ways(void **state) {
    (void)state;
    // Half way between two texels, which are mixed in linear light.
    static const char reading[] =
        "bool Decodes = true;\n"
        "sampler Light = sampler_state { Texture = <Tex>; Filter = Linear; SRGBTexture = <Decodes>; };\n"
        "float4 read() : COLOR { return tex2D(Light, float2(0, 0.125)); }\n";
    assert_middle(reading, READ, (to_linear(40) + to_linear(190)) / 2, to_linear(200), to_linear(100));
    assert_color(middle_of(reading, READ, "'Decodes': false"), 115, 200, 100, 255, 1.5);
    assert_middle("", "PAINT(55.04, 0.5, 255, 255) SRGBWriteEnable = true;", 128, 6.5, 255);
    assert_middle("float4 read() : COLOR { return tex2D(Samp, 0.125); }",
                  READ "SRGBTexture[0] = true; SRGBWriteEnable = true;", 40, 200, 100);
}

static void tex1d_reads_the_diagonal(void **state) {
    (void)state;
    assert_middle("float4 read() : COLOR { return tex1D(Samp, 0.875); }", READ, 190, 50, 100);
    assert_middle("float4 read() : COLOR { return tex1Dlod(Samp, float4(0.125, 0.9, 0, 0)); }", READ, 40, 200,
                  100);
    assert_middle("float4 read() : COLOR { return tex1Dproj(Samp, float4(0.75, 0, 0, 2)); }", READ, 90, 150,
                  100);
}

static void only_a_sampler_in_use_needs_its_texture(void **state) {
    (void)state;
    assert_middle("sampler A = sampler_state { Texture = <Lost>; }, B = sampler_state { Texture = Lost; };",
                  "PAINT(1, 2, 3, 255)", 1, 2, 3);
    write_scene(
        "sampler A = sampler_state { Texture = (Texx); }; float4 read() : COLOR { return tex2D(A, 0); }", READ,
        "");
    assert_problem("compile", "unknown name 'Texx'; did you mean \"Tex\"?");
}

// The first pass marks the stencil buffer, and the second paints where that is 1.
#define MARK(shader, states) \
    "PAINT(0, 0, 0, 0) VertexShader = compile vs_2_0 " shader \
    "(); StencilEnable = true; StencilRef = 1;" states \
    "} pass { PAINT(1, 2, 3, 255) TwoSidedStencilMode = false; StencilFunc = Equal;"

static void each_side_has_its_stencil_states(void **state) {
    (void)state;
    static const char turned[] = "void turn(inout float4 p : POSITION) { p = mul(p, Cover); p.x = -p.x; }";
    assert_middle(turned, MARK("turn", "TwoSidedStencilMode = true; CCW_StencilPass = Replace;"), 1, 2, 3);
    assert_middle(turned, MARK("place", "TwoSidedStencilMode = true; CCW_StencilPass = Replace;"), 100, 60, 20);
    assert_middle(turned, MARK("turn", "TwoSidedStencilMode = true; StencilPass = Replace;"), 100, 60, 20);
    assert_middle(turned, MARK("turn", "StencilPass = Replace;"), 1, 2, 3);
    assert_middle(turned,
                  MARK("turn", "TwoSidedStencilMode = true; CCW_StencilFunc = Never; CCW_StencilFail = Incr;"),
                  1, 2, 3);
}

static void a_state_that_cannot_work_is_a_problem(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"ClipPlaneEnable = ClipPlane0 | ClipPlane2;", "ClipPlaneEnable is not supported"},
        {"ScissorTestEnable = true;", "ScissorTestEnable is not supported"},
        {"VertexBlend = 1Weights;", "VertexBlend is not supported"},
        {"Wrap9 = U;", "Wrap9 is not supported"},
        {"MaxLOD[0] = 2;", "MaxLOD is not supported"},
        {"} } technique Other { pass { PatchSegments = 4;", "passes.fx:9:"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_scene("", cases[i][0], "");
        assert_problem("compile", cases[i][1]);
    }
    assert_middle("",
                  "PAINT(1, 2, 3, 255) ClipPlaneEnable = 0; ScissorTestEnable = false; VertexBlend = Disable;",
                  1, 2, 3);
}

static void premodulate_brings_in_the_next_texture(void **state) {
    (void)state;
    assert_middle("",
                  "FIXED TextureFactor = 0xFF8080FF; ColorOp[0] = Premodulate; ColorArg1[0] = TFactor;"
                  "Texture[1] = <Tex>; TexCoordIndex[1] = 0; MagFilter[1] = Point; ColorOp[1] = SelectArg1; "
                  "ColorArg1[1] = Current;",
                  70, 50, 100);
}

static void a_pass_keeps_the_states_of_the_one_before(void **state) {
    (void)state;
    assert_middle("",
                  "PAINT(10, 0, 0, 255) DestBlend = One; } pass { PixelShader = compile ps_2_0 paint(float4(0, "
                  "0.2, 0, 1));",
                  110, 111, 20);
}

static void parameters_set_states_and_choose_shaders(void **state) {
    (void)state;
    const char *declarations = "bool Adds; int Which; int Order[3] = {1, 1, 0};\n"
                               "PixelShader Shaders[] = {compile ps_2_0 paint(float4(0.2, 0, 0, 1)), compile "
                               "ps_2_0 paint(float4(0, 0.2, 0, 1))};";
    const char *pass = "FIXED PixelShader = (Shaders[Order[Which]]); DestBlend = (Adds ? 2 : 1);";
    assert_color(middle_of(declarations, pass, ""), 0, 51, 0, 255, 1);
    assert_color(middle_of(declarations, pass, "'Adds': 1, 'Which': 2"), 151, 60, 20, 255, 1);
}

#define LOOK_UP(declarations, expression, red, green, blue) \
    assert_middle(declarations " float4 look() : COLOR { return " expression "; }", \
                  "FIXED PixelShader = compile ps_3_0 look();", red, green, blue)
#define SAMPLER(states) "sampler S = sampler_state { Texture = (Tex); " states " };"

static void samplers_filter_and_address(void **state) {
    (void)state;
    LOOK_UP(SAMPLER("MagFilter = Point;"), "tex2D(S, float2(1.3, 0.1))", 90, 200, 100);
    LOOK_UP(SAMPLER("MagFilter = Linear; MinFilter = Linear;"), "tex2D(S, float2(0.25, 0.5))", 65, 125, 100);
    LOOK_UP(SAMPLER("AddressU = Mirror; AddressV = Clamp;"), "tex2Dlod(S, float4(1.3, 7, 0, 0))", 140, 50, 100);
    LOOK_UP(SAMPLER("AddressU = Border; BorderColor = float4(1, 0, 0.2, 1);"), "tex2D(S, 2)", 255, 0, 51);
    LOOK_UP(SAMPLER("Filter = MIN_MAG_MIP_POINT;"), "tex2Dproj(S, float4(1.2, 0.6, 0, 2))", 140, 150, 100);
    LOOK_UP("float4 at(sampler2D s, float u) { return tex2Dgrad(s, u, 0, 0); }", "at(Samp, 0.875)", 190, 50,
            100);
    LOOK_UP("sampler A[2] = {sampler_state { Texture = <Tex>; AddressU = Clamp; }, sampler_state { Texture = "
            "<Tex>; "
            "AddressU = Wrap; }}; int Second = 1;",
            "tex2D(A[Second], float2(1.1, 0.1))", 40, 200, 100);
    LOOK_UP("SamplerState S { Filter = MIN_MAG_MIP_LINEAR; };", "Tex.Sample(S, float2(0.25, 0.5))", 65, 125,
            100);
    LOOK_UP("float4 last() { uint w, h; Tex.GetDimensions(w, h); return (Tex.Load(int3(w - 1, h - 2, 0)) + "
            "Tex[uint2(w - 1, h - 2)]) / 2; }",
            "last()", 190, 100, 100);
}

#define LIGHT \
    "FIXED Lighting = true; NormalizeNormals = true; LightEnable[1] = true; " \
    "LightDiffuse[1] = {1, 0.5, 0.25, 1}; MaterialDiffuse = {0.8, 0.8, 0.8, 1}; "

static void fixed_lights_follow_the_equations(void **state) {
    (void)state;
    assert_middle("", "FIXED", 255, 255, 255);
    double sun = 0.8 * 0.8 * 255;
    assert_middle("", LIGHT "LightType[1] = Directional; LightDirection[1] = float3(3, 0, 4);", sun, sun / 2,
                  sun / 4);
    assert_middle("",
                  LIGHT
                  "LightDirection[1] = {0, 0, -1}; Ambient = {0.2, 0, 0, 0}; LightAmbient[1] = {0, 0.4, 0, 0};"
                  "MaterialAmbient = {1, 0.5, 1, 1}; MaterialEmissive = {0, 0, 0.4, 0};",
                  51, 51, 102);

    // Each corner is as far from a lamp on the axis as the others.
    double distance = sqrt(2 * 1.25 * 1.25 + 4), cosine = 2 / distance;
    double lamp = 0.8 * cosine / (0.5 + 0.25 * distance) * 255;
#define LAMP LIGHT "LightPosition[1] = {0, 0, -1.5}; LightAttenuation0[1] = 0.5; LightAttenuation1[1] = 0.25; "
    assert_middle("", LAMP "LightType[1] = Point;", lamp, lamp / 2, lamp / 4);
    assert_middle("", LAMP "LightType[1] = Point; LightRange[1] = 2;", 0, 0, 0);
    double spot = lamp * (cosine - cos(1)) / (cos(0.25) - cos(1));
    assert_middle("", LAMP "LightType[1] = Spot; LightTheta[1] = 0.5; LightPhi[1] = 2; LightFalloff[1] = 1;",
                  spot, spot / 2, spot / 4);

    double shine = pow(1.8 / hypot(0.6, 1.8), 10) * 255;
    assert_middle(
        "",
        LIGHT "LightDirection[1] = {3, 0, 4}; SpecularEnable = true; LocalViewer = false; MaterialPower = 10;"
              "LightSpecular[1] = {0, 0, 1, 1}; MaterialSpecular = {1, 1, 1, 1};",
        sun, sun / 2, sun / 4 + shine);
}

// Every pixel reads the texel (190, 150, 100).
#define STAGE \
    "FIXED Sampler[0] = (Samp); TextureTransformFlags[0] = Count2; TextureFactor = 0x80336699; " \
    "TextureTransform[0] = {0, 0, 0, 0,  0, 0, 0, 0,  0.875, 0.375, 0, 0,  0, 0, 0, 1}; "

static void fixed_texture_stages_combine(void **state) {
    (void)state;
    assert_middle("", STAGE, 190, 150, 100);
    assert_middle("", STAGE "ColorOp[0] = Modulate2x; ColorArg2[0] = TFactor;", 76, 120, 120);
    assert_middle("", STAGE "ColorOp[0] = SelectArg1; ColorArg1[0] = Texture | Complement;", 65, 105, 155);
    assert_middle("", STAGE "ColorOp[1] = Subtract; ColorArg1[1] = Current; ColorArg2[1] = TFactor;", 139, 48,
                  0);
    assert_middle("", STAGE "ColorOp[0] = BlendFactorAlpha; ColorArg2[0] = Diffuse;", 222.4, 202.3, 177.2);
    assert_middle("", STAGE "AlphaOp[0] = SelectArg1; AlphaArg1[0] = TFactor;", 145.2, 105.2, 60.2);
}

static void fog_blends_by_distance(void **state) {
    (void)state;
#define FOG "FogEnable = true; FogColor = 0x0000FF; FogStart = 0; FogEnd = 2; "
    assert_middle("", "FIXED " FOG "FogVertexMode = Linear;", 191, 191, 255);
    assert_middle("", "PAINT(200, 0, 0, 255) " FOG "FogTableMode = Exp;", 200 * exp(-0.5), 0,
                  255 * (1 - exp(-0.5)));
}

static void colours_between_stages_saturate_below_version_3(void **state) {
    (void)state;
    const char *shaders =
        "void v(inout float4 p : POSITION, out float4 c : COLOR) { p = mul(p, Cover); c = 2; }\n"
        "float4 p(float4 c : COLOR0) : COLOR { clip(c.r - 0.5); return float4(c.rgb / 5, 1); }";
    assert_middle(shaders, "VertexShader = compile vs_2_0 v(); PixelShader = compile ps_2_0 p();", 51, 51, 51);
    assert_middle(shaders, "VertexShader = compile vs_3_0 v(); PixelShader = compile ps_3_0 p();", 102, 102,
                  102);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(render_states_act),
        cmocka_unit_test(srgb_is_converted_both_ways),
        cmocka_unit_test(tex1d_reads_the_diagonal),
        cmocka_unit_test(only_a_sampler_in_use_needs_its_texture),
        cmocka_unit_test(each_side_has_its_stencil_states),
        cmocka_unit_test(a_state_that_cannot_work_is_a_problem),
        cmocka_unit_test(premodulate_brings_in_the_next_texture),
        cmocka_unit_test(a_pass_keeps_the_states_of_the_one_before),
        cmocka_unit_test(parameters_set_states_and_choose_shaders),
        cmocka_unit_test(samplers_filter_and_address),
        cmocka_unit_test(fixed_lights_follow_the_equations),
        cmocka_unit_test(fixed_texture_stages_combine),
        cmocka_unit_test(fog_blends_by_distance),
        cmocka_unit_test(colours_between_stages_saturate_below_version_3),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
