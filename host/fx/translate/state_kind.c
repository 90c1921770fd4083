#include "state.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static const char factors[] =
    "ZERO=1 ONE SRCCOLOR INVSRCCOLOR SRCALPHA INVSRCALPHA DESTALPHA INVDESTALPHA DESTCOLOR "
    "INVDESTCOLOR SRCALPHASAT BOTHSRCALPHA BOTHINVSRCALPHA BLENDFACTOR INVBLENDFACTOR ";
static const char blends[] = "ADD=1 SUBTRACT REVSUBTRACT MIN MAX ";
static const char comparisons[] = "NEVER=1 LESS EQUAL LESSEQUAL GREATER NOTEQUAL GREATEREQUAL ALWAYS ";
static const char actions[] = "KEEP=1 ZERO REPLACE INCRSAT DECRSAT INVERT INCR DECR ";
static const char channels[] = "NONE RED GREEN BLUE=4 ALPHA=8 ALL=15 ";
static const char coordinates[] =
    "NONE U V W=4 COORD_0=1 COORD_1 COORD_2=4 COORD_3=8 COORD0=1 COORD1 COORD2=4 COORD3=8 ";
static const char filters[] = "NONE POINT LINEAR ANISOTROPIC PYRAMIDALQUAD=6 GAUSSIANQUAD ";
static const char addresses[] = "WRAP=1 MIRROR CLAMP BORDER MIRRORONCE MIRROR_ONCE=5 ";
// One digit each for minifying, magnifying and mipmaps.
static const char filter_sets[] =
    "NONE POINT=111 LINEAR=222 ANISOTROPIC=332 MIN_MAG_MIP_POINT=111 MIN_MAG_POINT_MIP_LINEAR=112 "
    "MIN_POINT_MAG_LINEAR_MIP_POINT=121 MIN_POINT_MAG_MIP_LINEAR=122 MIN_LINEAR_MAG_MIP_POINT=211 "
    "MIN_LINEAR_MAG_POINT_MIP_LINEAR=212 MIN_MAG_LINEAR_MIP_POINT=221 MIN_MAG_MIP_LINEAR=222 ";
static const char combiners[] =
    "DISABLE=1 SELECTARG1 SELECTARG2 MODULATE MODULATE2X MODULATE4X ADD ADDSIGNED ADDSIGNED2X SUBTRACT "
    "ADDSMOOTH "
    "BLENDDIFFUSEALPHA BLENDTEXTUREALPHA BLENDFACTORALPHA BLENDTEXTUREALPHAPM BLENDCURRENTALPHA PREMODULATE "
    "MODULATEALPHA_ADDCOLOR MODULATECOLOR_ADDALPHA MODULATEINVALPHA_ADDCOLOR MODULATEINVCOLOR_ADDALPHA "
    "BUMPENVMAP "
    "BUMPENVMAPLUMINANCE DOTPRODUCT3 MULTIPLYADD LERP ";
static const char arguments[] =
    "DIFFUSE CURRENT TEXTURE TFACTOR SPECULAR TEMP CONSTANT COMPLEMENT=16 ALPHAREPLICATE=32 ";
static const char generators[] = "PASSTHRU CAMERASPACENORMAL=65536 CAMERASPACEPOSITION=131072 "
                                 "CAMERASPACEREFLECTIONVECTOR=196608 SPHEREMAP=262144 ";
static const char sources[] = "MATERIAL COLOR1 COLOR2 ";
static const char fogs[] = "NONE EXP EXP2 LINEAR ";
static const char planes[] = "CLIPPLANE0=1 CLIPPLANE1 CLIPPLANE2=4 CLIPPLANE3=8 CLIPPLANE4=16 CLIPPLANE5=32 ";
static const char weights[] = "DISABLE 1WEIGHTS 2WEIGHTS 3WEIGHTS TWEENING=255 0WEIGHTS ";
static const char identity[] = "float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)";

#define RENDER(name, type, constants, mapping, field) \
    { name, STATE_##type, GROUP_RENDER, constants, MAP_##mapping, offsetof(weft_render_state, field), NULL }
#define SAMPLER(name, type, constants, mapping, field) \
    { name, STATE_##type, GROUP_SAMPLER, constants, MAP_##mapping, offsetof(weft_sampler, field), NULL }
#define FIXED(name, type, constants, initial) \
    { name, STATE_##type, GROUP_FIXED, constants, MAP_NONE, 0, initial }
#define INDEXED(name, type, constants, initial) \
    { name, STATE_##type, GROUP_INDEXED, constants, MAP_NONE, 0, initial }
#define OTHER(name, type) \
    { name, STATE_##type, GROUP_OTHER, NULL, MAP_NONE, 0, NULL }
#define UNSUPPORTED(name, group, constants, min_harmless, max_harmless, unsupported) \
    { name, STATE_FLOAT, GROUP_##group, constants, MAP_NONE, 0, NULL, unsupported, min_harmless, max_harmless }

static const char no_wrapping[] = "only TEXCOORD0 to TEXCOORD7 can wrap";

static const state_kind kinds[] = {
    RENDER("AlphaBlendEnable", INTEGER, NULL, OFF, no_blend),
    RENDER("SrcBlend", INTEGER, factors, FACTOR, source_factor),
    RENDER("DestBlend", INTEGER, factors, FACTOR, target_factor),
    RENDER("BlendOp", INTEGER, blends, CONSTANT, blend_operation),
    RENDER("SeparateAlphaBlendEnable", INTEGER, NULL, ON, separate_alpha),
    RENDER("SrcBlendAlpha", INTEGER, factors, FACTOR, source_alpha_factor),
    RENDER("DestBlendAlpha", INTEGER, factors, FACTOR, target_alpha_factor),
    RENDER("BlendOpAlpha", INTEGER, blends, CONSTANT, alpha_operation),
    RENDER("BlendFactor", COLOR, NULL, COLOR, blend_constant),
    RENDER("ColorWriteEnable", INTEGER, channels, MASKED_CHANNELS, masked_channels),
    RENDER("ColorWriteEnable1", INTEGER, channels, MASKED_CHANNELS, further_masked_channels[0]),
    RENDER("ColorWriteEnable2", INTEGER, channels, MASKED_CHANNELS, further_masked_channels[1]),
    RENDER("ColorWriteEnable3", INTEGER, channels, MASKED_CHANNELS, further_masked_channels[2]),
    RENDER("SRGBWriteEnable", INTEGER, NULL, ON, srgb_write),
    RENDER("MultiSampleAntialias", INTEGER, NULL, OFF, no_antialiasing),
    RENDER("MultiSampleMask", INTEGER, NULL, MASKED_BITS, masked_samples),
    RENDER("ZEnable", INTEGER, "USEW=2 ", OFF, no_depth_test),
    RENDER("ZWriteEnable", INTEGER, NULL, OFF, no_depth_write),
    RENDER("ZFunc", INTEGER, comparisons, CONSTANT, depth_comparison),
    RENDER("DepthBias", FLOAT, NULL, FLOAT, depth_bias),
    RENDER("SlopeScaleDepthBias", FLOAT, NULL, FLOAT, slope_depth_bias),
    RENDER("CullMode", INTEGER, "NONE=1 CW CCW ", CONSTANT, cull),
    RENDER("FillMode", INTEGER, "POINT=1 WIREFRAME SOLID ", CONSTANT, fill),
    RENDER("ShadeMode", INTEGER, "FLAT=1 GOURAUD PHONG ", FLAT, flat_colors),
    RENDER("AlphaTestEnable", INTEGER, NULL, ON, alpha_test),
    RENDER("AlphaFunc", INTEGER, comparisons, CONSTANT, alpha_comparison),
    RENDER("AlphaRef", INTEGER, NULL, FRACTION, alpha_reference),
    RENDER("PointSpriteEnable", INTEGER, NULL, ON, point_sprites),
    RENDER("PointSize", FLOAT, NULL, FLOAT, point_size),
    RENDER("PointSize_Min", FLOAT, NULL, FLOAT, least_point_size),
    RENDER("PointSize_Max", FLOAT, NULL, FLOAT, greatest_point_size),
    RENDER("Wrap0", INTEGER, coordinates, BYTE, wrapped[0]),
    RENDER("Wrap1", INTEGER, coordinates, BYTE, wrapped[1]),
    RENDER("Wrap2", INTEGER, coordinates, BYTE, wrapped[2]),
    RENDER("Wrap3", INTEGER, coordinates, BYTE, wrapped[3]),
    RENDER("Wrap4", INTEGER, coordinates, BYTE, wrapped[4]),
    RENDER("Wrap5", INTEGER, coordinates, BYTE, wrapped[5]),
    RENDER("Wrap6", INTEGER, coordinates, BYTE, wrapped[6]),
    RENDER("Wrap7", INTEGER, coordinates, BYTE, wrapped[7]),
    RENDER("StencilEnable", INTEGER, NULL, ON, stencil_test),
    RENDER("StencilFunc", INTEGER, comparisons, CONSTANT, stencil_comparison),
    RENDER("StencilRef", INTEGER, NULL, BYTE, stencil_reference),
    RENDER("StencilMask", INTEGER, NULL, MASKED_BITS, stencil_unread_bits),
    RENDER("StencilWriteMask", INTEGER, NULL, MASKED_BITS, stencil_unwritten_bits),
    RENDER("StencilFail", INTEGER, actions, CONSTANT, stencil_fail),
    RENDER("StencilZFail", INTEGER, actions, CONSTANT, stencil_depth_fail),
    RENDER("StencilPass", INTEGER, actions, CONSTANT, stencil_pass),
    RENDER("TwoSidedStencilMode", INTEGER, NULL, ON, two_sided_stencil),
    RENDER("CCW_StencilFunc", INTEGER, comparisons, CONSTANT, back_stencil_comparison),
    RENDER("CCW_StencilFail", INTEGER, actions, CONSTANT, back_stencil_fail),
    RENDER("CCW_StencilZFail", INTEGER, actions, CONSTANT, back_stencil_depth_fail),
    RENDER("CCW_StencilPass", INTEGER, actions, CONSTANT, back_stencil_pass),

    SAMPLER("Texture", TEXTURE, NULL, NONE, minify),
    SAMPLER("Filter", INTEGER, filter_sets, NONE, minify),
    SAMPLER("MinFilter", INTEGER, filters, FILTER, minify),
    SAMPLER("MagFilter", INTEGER, filters, FILTER, magnify),
    SAMPLER("MipFilter", INTEGER, filters, FILTER, mipmap),
    SAMPLER("AddressU", INTEGER, addresses, CONSTANT, address[0]),
    SAMPLER("AddressV", INTEGER, addresses, CONSTANT, address[1]),
    SAMPLER("AddressW", INTEGER, addresses, CONSTANT, address[2]),
    SAMPLER("BorderColor", COLOR, NULL, COLOR, border),
    SAMPLER("MaxAnisotropy", INTEGER, NULL, BYTE, anisotropy),
    SAMPLER("MaxMipLevel", INTEGER, NULL, BYTE, first_level),
    SAMPLER("MinLOD", INTEGER, NULL, BYTE, first_level),
    SAMPLER("MipMapLodBias", FLOAT, NULL, FLOAT, level_bias),
    SAMPLER("MipLodBias", FLOAT, NULL, FLOAT, level_bias),
    SAMPLER("SRGBTexture", INTEGER, NULL, NONE, minify),
    SAMPLER("DMapOffset", ANY, NULL, NONE, minify),

    FIXED("WorldTransform", MATRIX, NULL, "NodeTransform"),
    FIXED("ViewTransform", MATRIX, NULL, "RendererView"),
    FIXED("ProjectionTransform", MATRIX, NULL, "RendererProjection"),
    FIXED("Lighting", INTEGER, NULL, "0"),
    FIXED("Ambient", COLOR, NULL, "0"),
    FIXED("SpecularEnable", INTEGER, NULL, "0"),
    FIXED("NormalizeNormals", INTEGER, NULL, "0"),
    FIXED("LocalViewer", INTEGER, NULL, "1"),
    FIXED("ColorVertex", INTEGER, NULL, "1"),
    FIXED("MaterialAmbient", COLOR, NULL, "0"),
    FIXED("MaterialDiffuse", COLOR, NULL, "1"),
    FIXED("MaterialSpecular", COLOR, NULL, "0"),
    FIXED("MaterialEmissive", COLOR, NULL, "0"),
    FIXED("MaterialPower", FLOAT, NULL, "0"),
    FIXED("AmbientMaterialSource", INTEGER, sources, "0"),
    // Direct3D falls back on the material if a mesh has no colours, which a shader cannot tell from white.
    FIXED("DiffuseMaterialSource", INTEGER, sources, "!has_MaterialDiffuse"),
    FIXED("SpecularMaterialSource", INTEGER, sources, "0"),
    FIXED("EmissiveMaterialSource", INTEGER, sources, "0"),
    INDEXED("LightEnable", INTEGER, NULL, "0"),
    INDEXED("LightType", INTEGER, "POINT=1 SPOT DIRECTIONAL ", "3"),
    INDEXED("LightAmbient", COLOR, NULL, "0"),
    INDEXED("LightDiffuse", COLOR, NULL, "1"),
    INDEXED("LightSpecular", COLOR, NULL, "0"),
    INDEXED("LightPosition", VECTOR, NULL, "0"),
    INDEXED("LightDirection", VECTOR, NULL, "float3(0, 0, 1)"),
    INDEXED("LightRange", FLOAT, NULL, "1e18"),
    INDEXED("LightAttenuation0", FLOAT, NULL, "0"),
    INDEXED("LightAttenuation1", FLOAT, NULL, "0"),
    INDEXED("LightAttenuation2", FLOAT, NULL, "0"),
    INDEXED("LightFalloff", FLOAT, NULL, "0"),
    INDEXED("LightTheta", FLOAT, NULL, "0"),
    INDEXED("LightPhi", FLOAT, NULL, "0"),
    INDEXED("TexCoordIndex", INTEGER, generators, "index"),
    INDEXED("TextureTransform", MATRIX, NULL, identity),
    INDEXED("TextureTransformFlags", INTEGER, "DISABLE COUNT1 COUNT2 COUNT3 COUNT4 PROJECTED=256 ", "0"),
    FIXED("TextureFactor", COLOR, NULL, "1"),
    INDEXED("ColorOp", INTEGER, combiners, "index == 0 ? 4 : 1"),
    INDEXED("ColorArg0", INTEGER, arguments, "1"),
    INDEXED("ColorArg1", INTEGER, arguments, "2"),
    INDEXED("ColorArg2", INTEGER, arguments, "1"),
    INDEXED("AlphaOp", INTEGER, combiners, "index > 0 ? 1 : has_Texture || has_Sampler ? 2 : 3"),
    INDEXED("AlphaArg0", INTEGER, arguments, "1"),
    INDEXED("AlphaArg1", INTEGER, arguments, "2"),
    INDEXED("AlphaArg2", INTEGER, arguments, "1"),
    INDEXED("ResultArg", INTEGER, arguments, "1"),
    INDEXED("Constant", COLOR, NULL, "0"),
    INDEXED("BumpEnvMat00", FLOAT, NULL, "0"),
    INDEXED("BumpEnvMat01", FLOAT, NULL, "0"),
    INDEXED("BumpEnvMat10", FLOAT, NULL, "0"),
    INDEXED("BumpEnvMat11", FLOAT, NULL, "0"),
    INDEXED("BumpEnvLScale", FLOAT, NULL, "0"),
    INDEXED("BumpEnvLOffset", FLOAT, NULL, "0"),
    FIXED("FogEnable", INTEGER, NULL, "0"),
    FIXED("FogColor", COLOR, NULL, "0"),
    FIXED("FogVertexMode", INTEGER, fogs, "0"),
    FIXED("FogTableMode", INTEGER, fogs, "0"),
    FIXED("FogStart", FLOAT, NULL, "0"),
    FIXED("FogEnd", FLOAT, NULL, "1"),
    FIXED("FogDensity", FLOAT, NULL, "1"),
    FIXED("RangeFogEnable", INTEGER, NULL, "0"),
    FIXED("PointScaleEnable", INTEGER, NULL, "0"),
    FIXED("PointScale_A", FLOAT, NULL, "1"),
    FIXED("PointScale_B", FLOAT, NULL, "0"),
    FIXED("PointScale_C", FLOAT, NULL, "0"),

    UNSUPPORTED("ClipPlaneEnable", OTHER, planes, 0, 0,
                "an effect has no way to give the planes; use clip() or SV_ClipDistance"),
    UNSUPPORTED("ScissorTestEnable", OTHER, NULL, 0, 0,
                "an effect has no way to give the rectangle; use clip()"),
    UNSUPPORTED("VertexBlend", OTHER, weights, 0, 0, "blend the vertices in a vertex shader"),
    UNSUPPORTED("AntialiasedLineEnable", OTHER, NULL, 0, 0, "use the Renderer's Antialiasing"),
    UNSUPPORTED("PatchSegments", OTHER, NULL, 0, 1, "meshes are not tessellated"),
    UNSUPPORTED("Wrap8", OTHER, coordinates, 0, 0, no_wrapping),
    UNSUPPORTED("Wrap9", OTHER, coordinates, 0, 0, no_wrapping),
    UNSUPPORTED("Wrap10", OTHER, coordinates, 0, 0, no_wrapping),
    UNSUPPORTED("Wrap11", OTHER, coordinates, 0, 0, no_wrapping),
    UNSUPPORTED("Wrap12", OTHER, coordinates, 0, 0, no_wrapping),
    UNSUPPORTED("Wrap13", OTHER, coordinates, 0, 0, no_wrapping),
    UNSUPPORTED("Wrap14", OTHER, coordinates, 0, 0, no_wrapping),
    UNSUPPORTED("Wrap15", OTHER, coordinates, 0, 0, no_wrapping),
    UNSUPPORTED("MaxLOD", SAMPLER, NULL, 15, INFINITY, "choose the level with tex2Dlod or SampleLevel"),
    UNSUPPORTED("ElementIndex", SAMPLER, NULL, 0, 0, "a texture has only one element"),

    OTHER("VertexShader", SHADER),
    OTHER("PixelShader", SHADER),
    OTHER("Sampler", SAMPLER),
};

// Hints that a driver is free to ignore, and details of states that weft lacks.
static const char without_effect[] = "CLIPPING DEBUGMONITORTOKEN DITHERENABLE FVF INDEXEDVERTEXBLENDENABLE "
                                     "LASTPIXEL PATCHEDGESTYLE TWEENFACTOR ";

const state_kind *state_kind_at(size_t index) {
    return index < COUNT_OF(kinds) ? &kinds[index] : NULL;
}

const state_kind *state_kind_named(location at, const char *name) {
    suggestion suggestion = {.wanted = name};
    for (const state_kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        if (strcasecmp(kind->name, name) == 0)
            return kind;
        suggestion_consider(&suggestion, kind->name);
    }
    if (is_among(to_uppercase(name), without_effect))
        return NEW_WITH(state_kind, .name = name, .type = STATE_ANY, .group = GROUP_OTHER);
    if (strcasestr(name, "ShaderConstant"))
        fail(at, "%s sets registers for assembly language, which is not supported", name);
    fail(at, "unknown state '%s'%s", name, suggestion_hint(&suggestion));
}

typedef struct named_number {
    const char *name;
    double number;
} named_number;

static named_number *constants_of(const state_kind *kind) {
    named_number *constants = NULL;
    double number = 0;
    for (const char *word = kind->constants; word && *word; word = strchr(word, ' ') + 1) {
        int length = (int)strcspn(word, "= ");
        if (word[length] == '=')
            number = strtod(word + length + 1, NULL);
        arrput(constants, ((named_number){format("%.*s", length, word), number++}));
    }
    return constants;
}

bool state_kind_find_constant(const state_kind *kind, const char *constant, double *number) {
    const char *uppercase = to_uppercase(constant);
    *number = text_equal(uppercase, "TRUE");
    named_number *constants = constants_of(kind);
    EACH (known, constants)
        if (text_equal(known->name, uppercase)) {
            *number = known->number;
            return true;
        }
    return is_among(uppercase, "TRUE FALSE ");
}

const char *state_kind_hint(const state_kind *kind, const char *constant) {
    suggestion suggestion = {.wanted = to_uppercase(constant)};
    named_number *constants = constants_of(kind);
    EACH (known, constants)
        suggestion_consider(&suggestion, known->name);
    return suggestion_hint(&suggestion);
}

double state_kind_highest(const state_kind *kind) {
    named_number *constants = constants_of(kind);
    return constants ? arrlast(constants).number : 0;
}
