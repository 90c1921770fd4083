// The shaders are HLSL in which each state is a constant of its own name. Branches on those cost nothing unless
// a state depends on a parameter. Text with # in it is read once for each light or texture stage.
#include "fixed.h"

#include "fold.h"
#include "parameter.h"
#include "parser.h"
#include "state.h"
#include "typing.h"

#include <string.h>

enum { MAX_LIGHTS = 8, MAX_STAGES = 8 };

static const char fog_source[] =
    "float fog_at(int mode, float distance) {\n"
    "    float thickness = distance * FogDensity;\n"
    "    return saturate(mode == 3 ? (FogEnd - distance) / (FogEnd - FogStart)\n"
    "                              : exp(mode == 2 ? -thickness * thickness : -thickness));\n"
    "}\n"
    "void add_fog(inout float4 color, float clarity : FOG, float4 pixel : SV_Position) {\n"
    "    if (FogTableMode) clarity = fog_at(FogTableMode, pixel.w == 1 ? pixel.z : pixel.w);\n"
    "    if (FogEnable) color.rgb = lerp(FogColor.rgb, color.rgb, saturate(clarity));\n"
    "}\n";

// Lights and generated coordinates are worked out in the camera's space.
static const char vertex_source[] =
    "static float3 position, normal, to_eye, ambient, diffuse, specular;\n"
    "static float4 vertex_colors[2];\n"
    "float3 turned(float3 n, float3x3 m) {\n"
    "    float3x3 cofactors = float3x3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));\n"
    "    return mul(n, cofactors) / dot(m[0], cofactors[0]);\n"
    "}\n"
    "float4 material(int source, float4 own) {\n"
    "    return !ColorVertex || source == 0 ? own : source == 1 ? vertex_colors[0] : vertex_colors[1];\n"
    "}\n";

static const char light_source[] =
    "void light#() {\n"
    "    if (!LightEnable) return;\n"
    "    float3 axis = -normalize(mul(LightDirection, (float3x3)ViewTransform)), to_light = axis;\n"
    "    float strength = 1;\n"
    "    if (LightType != 3) {\n"
    "        to_light = mul(float4(LightPosition, 1), ViewTransform).xyz - position;\n"
    "        float d = length(to_light);\n"
    "        float weakening = LightAttenuation0 + (LightAttenuation1 + LightAttenuation2 * d) * d;\n"
    "        strength = d > LightRange ? 0 : weakening > 0 ? 1 / weakening : 1;\n"
    "        to_light /= d;\n"
    "    }\n"
    "    if (LightType == 2) {\n"
    "        float cosine = dot(to_light, axis), inner = cos(LightTheta / 2), outer = cos(LightPhi / 2);\n"
    "        strength *= cosine > inner ? 1 : cosine <= outer ? 0\n"
    "                                       : pow((cosine - outer) / (inner - outer), LightFalloff);\n"
    "    }\n"
    "    float4 terms = lit(dot(normal, to_light), dot(normal, normalize(to_light + to_eye)), MaterialPower);\n"
    "    ambient += strength * LightAmbient.rgb;\n"
    "    diffuse += strength * terms.y * LightDiffuse.rgb;\n"
    "    specular += strength * terms.z * LightSpecular.rgb;\n"
    "}\n";

// Direct3D makes (u, v, 1, 0) of two coordinates. vvvv's TEXTUREMATRIX has its translation in the last row.
static const char coordinate_source[] =
    "float4 coordinate#(float4 given) {\n"
    "    static const int source = TexCoordIndex >> 16, count = TextureTransformFlags & 7;\n"
    "    float3 mirrored = reflect(-to_eye, normal);\n"
    "    if (source == 1) given = float4(normal, 1);\n"
    "    if (source == 2) given = float4(position, 1);\n"
    "    if (source == 3) given = float4(mirrored, 1);\n"
    "    if (source == 4) given = float4(normalize(mirrored - float3(0, 0, 1)).xy / 2 + 0.5, 0, 1);\n"
    "    if (count == 0) return given;\n"
    "    if (source == 0 && !is_texture_matrix && (count < 3 || TextureTransformFlags == 259))\n"
    "        given = float4(given.xy, 1, 0);\n"
    "    float4 moved = mul(given, TextureTransform);\n"
    "    if (count < 2) moved.y = 0;\n"
    "    if (count < 4) moved.zw = float2(count == 3 ? moved.z : 0, TextureTransformFlags < 256 ? 1\n"
    "                                                               : count == 3 ? moved.z : moved.y);\n"
    "    return moved;\n"
    "}\n";

// Takes further parameters, the calls of the lights, and those of the coordinates.
static const char vertex_main[] =
    "void fixed_vertex(inout float4 place : POSITION, inout float4 color : COLOR0%s) {\n"
    "    float4 seen = mul(mul(place, WorldTransform), ViewTransform);\n"
    "    place = mul(seen, ProjectionTransform);\n"
    "    position = seen.xyz;\n"
    "    to_eye = LocalViewer ? -normalize(position) : float3(0, 0, -1);\n"
    "    %s\n"
    "    if (Lighting) {\n"
    "        vertex_colors[0] = color;\n"
    "        vertex_colors[1] = highlight;\n"
    "        %s\n"
    "        color = material(DiffuseMaterialSource, MaterialDiffuse);\n"
    "        color.rgb = color.rgb * diffuse + material(EmissiveMaterialSource, MaterialEmissive).rgb +\n"
    "                    material(AmbientMaterialSource, MaterialAmbient).rgb * (Ambient.rgb + ambient);\n"
    "        highlight.rgb = SpecularEnable * material(SpecularMaterialSource, MaterialSpecular).rgb * "
    "specular;\n"
    "    }\n"
    "    %s\n"
    "}\n";

static const char pixel_source[] =
    "static float4 diffuse, highlight, current, temporary, texel;\n"
    "static float2 bump;\n"
    "static bool4 premodulates;\n"
    "static float luminance = 1;\n"
    "float4 argument(int which, float4 constant) {\n"
    "    int source = which & 15;\n"
    "    float4 value = source == 0 ? diffuse : source == 1 ? current * (premodulates ? texel : 1) : source == "
    "2 ? texel\n"
    "                 : source == 3 ? TextureFactor : source == 4 ? highlight : source == 5 ? temporary : "
    "constant;\n"
    "    value = which & 16 ? 1 - value : value;\n"
    "    return which & 32 ? value.a : value;\n"
    "}\n";

// The combiner has its operation in place of OP.
static const char combiner_source[] = "float4 combine_OP#(float4 third, float4 a, float4 b) {\n"
                                      "    if (OP == 2 || OP == 17) return a;\n"
                                      "    if (OP == 3) return b;\n"
                                      "    if (OP >= 4 && OP <= 6) return a * b * exp2(OP - 4);\n"
                                      "    if (OP == 7) return a + b;\n"
                                      "    if (OP == 8 || OP == 9) return (a + b - 0.5) * (OP - 7);\n"
                                      "    if (OP == 10) return a - b;\n"
                                      "    if (OP == 11) return a + b - a * b;\n"
                                      "    if (OP == 12) return lerp(b, a, diffuse.a);\n"
                                      "    if (OP == 13) return lerp(b, a, texel.a);\n"
                                      "    if (OP == 14) return lerp(b, a, TextureFactor.a);\n"
                                      "    if (OP == 15) return a + b * (1 - texel.a);\n"
                                      "    if (OP == 16) return lerp(b, a, current.a);\n"
                                      "    if (OP == 18) return a + a.a * b;\n"
                                      "    if (OP == 19) return a * b + a.a;\n"
                                      "    if (OP == 20) return a + (1 - a.a) * b;\n"
                                      "    if (OP == 21) return (1 - a) * b + a.a;\n"
                                      "    if (OP == 24) return 4 * dot(a.rgb - 0.5, b.rgb - 0.5);\n"
                                      "    if (OP == 25) return third + a * b;\n"
                                      "    if (OP == 26) return lerp(b, a, third);\n"
                                      "    return current;\n"
                                      "}\n";

static const char stage_source[] =
    "static const bool is_on# = ColorOp != 1;\n"
    "void stage#(float4 at) {\n"
    "    if (TextureTransformFlags >= 256) at /= at.w;\n"
    "    at.xy += bump;\n"
    "    texel = 1;\n"
    "    if (has_Texture || has_Sampler)\n"
    "        texel = shape == 1 ? texCUBE(Stage, at) : shape == 2 ? tex3D(Stage, at) : tex2D(Stage, at);\n"
    "    texel.rgb *= luminance;\n"
    "    bump = ColorOp == 22 || ColorOp == 23\n"
    "        ? mul(texel.rg, float2x2(BumpEnvMat00, BumpEnvMat01, BumpEnvMat10, BumpEnvMat11)) : 0;\n"
    "    luminance = ColorOp == 23 ? saturate(texel.b * BumpEnvLScale + BumpEnvLOffset) : 1;\n"
    "    float4 result = combine_ColorOp#(argument(ColorArg0, Constant), argument(ColorArg1, Constant),\n"
    "                                     argument(ColorArg2, Constant));\n"
    "    if (ColorOp != 24)\n"
    "        result.a = combine_AlphaOp#(argument(AlphaArg0, Constant), argument(AlphaArg1, Constant),\n"
    "                                    argument(AlphaArg2, Constant)).a;\n"
    "    premodulates = bool4((ColorOp == 17).xxx, AlphaOp == 17);\n"
    "    if (ResultArg == 5) temporary = saturate(result); else current = saturate(result);\n"
    "}\n";

static const char pixel_main[] = "float4 fixed_pixel(float4 color : COLOR0%s) : COLOR {\n"
                                 "    current = diffuse = color;\n"
                                 "    %s\n"
                                 "    if (SpecularEnable) current.rgb += highlight.rgb;\n"
                                 "    return current;\n"
                                 "}\n";

static const char *replace(const char *text, const char *part, const char *by) {
    builder result = {0};
    for (const char *found; (found = strstr(text, part)); text = found + strlen(part))
        builder_format(&result, "%.*s%s", (int)(found - text), text, by);
    builder_add(&result, text);
    return result.text;
}

// Tokenizes built-in source. All tokens get the location `at`, so errors are reported at the technique.
static token *tokens_at(const char *source, location at) {
    token *tokens = tokenize(at.file, source);
    EACH (next, tokens)
        next->at = at;
    return tokens;
}

static void parse_source(parsed_effect *effect, const char *source, unsigned index, location at) {
    parse_file(effect, tokens_at(replace(source, "#", format("%u", index)), at));
}

// Hides any earlier constant of the name.
static void define(const char *name, node *value) {
    variable *constant = variable_new(name, value->at, value->type);
    constant->storage = STATIC;
    constant->is_const = constant->may_be_declared_again = true;
    constant->initial = value;
    declare(value->at, (symbol){name, .variable = constant});
}

// The node's transform and the Renderer's camera, for a pass that sets none of its own.
static node *hidden_matrix(parsed_effect *effect, const state_kind *kind, location at) {
    EACH (uniform, effect->uniforms)
        if ((*uniform)->name == kind->initial)
            return make_reference(at, *uniform);
    variable *matrix = variable_new(kind->initial, at, numeric_type(BASE_FLOAT, 4, 4));
    matrix->semantic = to_uppercase(replace(kind->name, "Transform", ""));
    add_uniform(effect, matrix);
    parameters_lay_out(effect);
    return make_reference(at, matrix);
}

static bool is_camera(const state_kind *kind) {
    return is_among(kind->name, "WorldTransform ViewTransform ProjectionTransform ");
}

static node *initial_value(const state_kind *kind, location at) {
    parser_start(tokens_at(kind->initial, at));
    node *value = parse_expression();
    return state_value(kind, kind->type == STATE_COLOR ? convert(value, float_vector(4)) : value);
}

// Gives each state's name its value for one light or stage.
static void define_states(const state *states, unsigned index, location at) {
    define("index", make_number(at, BASE_INT, index));
    define("has_Texture", make_number(at, BASE_BOOL, state_value_of(states, "Texture", index) != NULL));
    define("has_Sampler", make_number(at, BASE_BOOL, state_value_of(states, "Sampler", index) != NULL));
    define("has_MaterialDiffuse",
           make_number(at, BASE_BOOL, state_value_of(states, "MaterialDiffuse", 0) != NULL));
    const node *transform = state_value_of(states, "TextureTransform", index);
    bool is_vvvv =
        transform && transform->variable && text_equal(transform->variable->semantic, "TEXTUREMATRIX");
    define("is_texture_matrix", make_number(at, BASE_BOOL, is_vvvv));
    const state_kind *kind;
    for (size_t i = 0; (kind = state_kind_at(i)); i++) {
        if ((kind->group != GROUP_INDEXED && (kind->group != GROUP_FIXED || index > 0)) || is_camera(kind))
            continue;
        node *value = state_value_of(states, kind->name, index);
        define(kind->name, value ? value : initial_value(kind, at));
    }
}

static void define_camera(parsed_effect *effect, const state *states, location at) {
    const state_kind *kind;
    for (size_t i = 0; (kind = state_kind_at(i)); i++) {
        node *value = is_camera(kind) ? state_value_of(states, kind->name, 0) : NULL;
        if (is_camera(kind))
            define(kind->name, value ? value : hidden_matrix(effect, kind, at));
    }
}

// The set of the mesh's coordinates that a stage starts from. Gives whether it generates its own instead.
static bool find_coordinates(const state *states, unsigned index, unsigned *set) {
    const node *chosen = state_value_of(states, "TexCoordIndex", index);
    double number = index;
    bool is_known = !chosen || constant_number(chosen, &number);
    *set = is_known ? (unsigned)(int)number % MAX_STAGES : index;
    return !is_known || number > UINT16_MAX;
}

static bool is_wanted(const char **wanted, const char *semantic) {
    EACH (input, wanted)
        if (text_equal(*input, semantic))
            return true;
    return false;
}

static node *finish(const char *profile, const char *entry, size_t outer_scope, location at) {
    node *shader = make_compile(at, profile, &(token){.text = entry, .at = at}, NULL);
    scope_close(outer_scope);
    return shader;
}

node *fixed_vertex_shader(parsed_effect *effect, const state *states, const char **wanted, location at) {
    size_t outer = scope_open_isolated();
    define_camera(effect, states, at);
    define_states(states, 0, at);
    parse_source(effect, vertex_source, 0, at);
    parse_source(effect, fog_source, 0, at);
    builder parameters = {0}, start = {0}, lights = {0}, end = {0};
    bool needs_normal = false;
    for (unsigned i = 0; i < MAX(MAX_LIGHTS, MAX_STAGES); i++) {
        bool has_light = state_value_of(states, "LightEnable", i),
             has_stage = is_wanted(wanted, format("TEXCOORD%u", i));
        if (i > 0 && (has_light || has_stage))
            define_states(states, i, at);
        if (has_light) {
            parse_source(effect, light_source, i, at);
            builder_format(&lights, "light%u(); ", i);
        }
        unsigned set;
        needs_normal |= has_light || (has_stage && find_coordinates(states, i, &set));
        if (has_stage) {
            find_coordinates(states, i, &set);
            parse_source(effect, coordinate_source, i, at);
            builder_format(&parameters, ", float4 given%1$u : TEXCOORD%2$u, out float4 made%1$u : TEXCOORD%1$u",
                           i, set);
            builder_format(&end, "made%1$u = coordinate%1$u(given%1$u); ", i);
        }
    }
    if (needs_normal) {
        builder_add(&parameters, ", float3 facing : NORMAL");
        builder_add(&start, "normal = turned(facing, (float3x3)mul(WorldTransform, ViewTransform));"
                            "if (NormalizeNormals) normal = normalize(normal);");
    }
    if (is_wanted(wanted, "COLOR1"))
        builder_add(&parameters, ", inout float4 highlight : COLOR1");
    else
        builder_add(&start, "float4 highlight = 0;");
    if (is_wanted(wanted, "FOG0")) {
        builder_add(&parameters, ", out float clarity : FOG");
        builder_add(&end, "clarity = FogVertexMode ? fog_at(FogVertexMode, RangeFogEnable ? length(position)"
                          " : abs(position.z)) : 1;");
    }
    if (state_value_of(states, "PointScaleEnable", 0)) {
        builder_add(&parameters, ", out float point_scale : POINTSCALE");
        builder_add(&end, "float d = length(position);"
                          "point_scale = PointScaleEnable ? rsqrt(PointScale_A + (PointScale_B + PointScale_C "
                          "* d) * d) : 0;");
    }
    parse_source(effect,
                 format(vertex_main, builder_take(&parameters), builder_take(&start), builder_take(&lights),
                        builder_take(&end)),
                 0, at);
    return finish("VS_1_1", "fixed_vertex", outer, at);
}

// No texture stage state gives the texture's shape, so it comes from the texture's declaration. Failing that,
// three coordinates that are generated from a direction mean a cube map.
static weft_shape shape_of_stage(const state *states, unsigned index) {
    const node *sampler = state_value_of(states, "Sampler", index),
               *texture = state_value_of(states, "Texture", index);
    if (!texture && sampler)
        texture = state_value_of(sampler_states_of(sampler), "Texture", 0);
    if (texture && !text_equal(texture->type->name, "texture"))
        return texture->type->shape;
    const node *flags = state_value_of(states, "TextureTransformFlags", index);
    const node *source = state_value_of(states, "TexCoordIndex", index);
    double count = 0, generator = 0;
    if (!flags || !source || !constant_number(flags, &count) || !constant_number(source, &generator))
        return WEFT_FLAT;
    return count == 3 && ((int)generator >> 16) % 2 == 1 ? WEFT_CUBE : WEFT_FLAT;
}

static void define_sampler(unsigned index, location at) {
    static variable *samplers[MAX_STAGES];
    if (!samplers[index]) {
        samplers[index] = variable_new("Stage", at, &sampler_type);
        samplers[index]->may_be_declared_again = true;
        arrput(samplers[index]->resources, ((resource){"Stage", samplers[index], NULL, (int)index, -1}));
    }
    declare(at, (symbol){"Stage", .variable = samplers[index]});
}

node *fixed_pixel_shader(parsed_effect *effect, const state *states, location at) {
    size_t outer = scope_open_isolated();
    define_states(states, 0, at);
    parse_source(effect, pixel_source, 0, at);
    builder parameters = {0}, calls = {0};
    if (state_value_of(states, "SpecularEnable", 0)) {
        builder_add(&parameters, ", float4 second_color : COLOR1");
        builder_add(&calls, "highlight = second_color;");
    }
    unsigned count = 0;
    for (; count < MAX_STAGES && (count == 0 || state_value_of(states, "ColorOp", count)); count++) {
        if (count > 0)
            define_states(states, count, at);
        define("shape", make_number(at, BASE_INT, shape_of_stage(states, count)));
        define_sampler(count, at);
        parse_source(effect, replace(combiner_source, "OP", "ColorOp"), count, at);
        parse_source(effect, replace(combiner_source, "OP", "AlphaOp"), count, at);
        parse_source(effect, stage_source, count, at);
        builder_format(&parameters, ", float4 at%1$u : TEXCOORD%1$u", count);
        builder_format(&calls, "if (is_on%1$u) { stage%1$u(at%1$u); ", count);
    }
    while (count-- > 0)
        builder_add(&calls, "}");
    parse_source(effect, format(pixel_main, builder_take(&parameters), builder_take(&calls)), 0, at);
    return finish("PS_1_1", "fixed_pixel", outer, at);
}

function *fixed_fog(parsed_effect *effect, const state *states, location at) {
    const node *enabled = state_value_of(states, "FogEnable", 0);
    double is_on = 0;
    if (!enabled || (constant_number(enabled, &is_on) && is_on == 0))
        return NULL;
    size_t outer = scope_open_isolated();
    define_states(states, 0, at);
    parse_source(effect, fog_source, 0, at);
    return finish("PS_1_1", "add_fog", outer, at)->function;
}
