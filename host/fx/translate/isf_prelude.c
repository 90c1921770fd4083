// ISF has y running upwards, and weft's textures start with their top row. Clip space has y up in both, so
// only look-ups and gl_FragCoord are turned over. All names of weft's own start with "weft_".
#include "isf.h"

static const char common[] =
    "#version 450\n"
    "#define vv_FragNormCoord isf_FragNormCoord\n"
    "vec2 IMG_SIZE(sampler2D image) { return vec2(textureSize(image, 0)); }\n"
    // The sampler clamps too, but drivers differ in what it makes of infinity.
    "vec4 IMG_NORM_PIXEL(sampler2D image, vec2 at) {\n"
    "    return textureLod(image, clamp(vec2(at.x, 1 - at.y), 0, 1), 0);\n"
    "}\n"
    "vec4 IMG_PIXEL(sampler2D image, vec2 at) { return IMG_NORM_PIXEL(image, at / IMG_SIZE(image)); }\n"
    // Images have no mipmaps, so a bias or a level changes nothing.
    "vec4 IMG_NORM_PIXEL(sampler2D image, vec2 at, float bias) { return IMG_NORM_PIXEL(image, at); }\n"
    "vec4 IMG_PIXEL(sampler2D image, vec2 at, float bias) { return IMG_PIXEL(image, at); }\n"
    "vec4 weft_texture(sampler2D image, vec2 at) { return IMG_NORM_PIXEL(image, at); }\n"
    "vec4 weft_texture(sampler2D image, vec2 at, float bias) { return IMG_NORM_PIXEL(image, at); }\n"
    "vec4 weft_texelFetch(sampler2D image, ivec2 at, int level) {\n"
    "    return IMG_PIXEL(image, vec2(at) + 0.5);\n"
    "}\n"
    "vec4 weft_textureProj(sampler2D image, vec3 at) { return IMG_NORM_PIXEL(image, at.xy / at.z); }\n"
    "vec4 weft_textureProj(sampler2D image, vec4 at) { return IMG_NORM_PIXEL(image, at.xy / at.w); }\n"
    "vec4 weft_textureOffset(sampler2D image, vec2 at, ivec2 by) {\n"
    "    return IMG_NORM_PIXEL(image, at + by / IMG_SIZE(image));\n"
    "}\n"
    "vec4 weft_textureProj(sampler2D image, vec3 at, float bias) { return weft_textureProj(image, at); }\n"
    "vec4 weft_textureProj(sampler2D image, vec4 at, float bias) { return weft_textureProj(image, at); }\n"
    "vec4 weft_textureOffset(sampler2D image, vec2 at, ivec2 by, float bias) {\n"
    "    return weft_textureOffset(image, at, by);\n"
    "}\n"
    "vec4 weft_textureGather(sampler2D image, vec2 at) { return textureGather(image, vec2(at.x, 1 - "
    "at.y)).wzyx; }\n"
    "#define textureGather weft_textureGather\n"
    "#define textureProj weft_textureProj\n"
    "#define texture2DProj weft_textureProj\n"
    "#define textureOffset weft_textureOffset\n"
    "#define textureLodOffset(image, at, level, by) weft_textureOffset(image, at, by)\n"
    "#define textureGrad(image, at, across, up) weft_texture(image, at)\n"
    "#define texelFetchOffset(image, at, level, by) weft_texelFetch(image, (at) + (by), level)\n"
    "#define textureProjLod weft_textureProj\n"
    "#define texture2DProjLod weft_textureProj\n"
    "#define texture2DGradEXT textureGrad\n"
    "#define texture2D weft_texture\n"
    "#define texture2DLod weft_texture\n"
    "#define texture2DLodEXT weft_texture\n"
    "#define textureLod weft_texture\n"
    "#define texture2DRect IMG_PIXEL\n"
    "#define texelFetch weft_texelFetch\n";

static const char vertex_start[] =
    "in vec4 weft_corner;\n"
    "out vec4 weft_Position;\n"
    "out vec2 isf_FragNormCoord;\n"
    "vec2 weft_uv() { return vec2(int(weft_corner.x) & 1, weft_corner.x < 2); }\n"
    "#define gl_MultiTexCoord0 vec4(weft_uv(), 0, 1)\n"
    "#define gl_Vertex vec4(weft_uv() * 2 - 1, 0, 1)\n"
    "#define gl_ModelViewProjectionMatrix mat4(1)\n"
    "#define ftransform() gl_Vertex\n"
    "#define gl_Position weft_Position\n"
    "void isf_vertShaderInit() { gl_Position = gl_Vertex; isf_FragNormCoord = weft_uv(); }\n"
    "#define vv_vertShaderInit isf_vertShaderInit\n"
    "#define varying out\n";

static const char pixel_start[] =
    "in vec2 isf_FragNormCoord;\n"
    "out vec4 weft_FragData[1];\n"
    "vec4 weft_FragCoord() { return vec4(gl_FragCoord.x, RENDERSIZE.y - gl_FragCoord.y, gl_FragCoord.zw); }\n"
    "#define gl_FragCoord weft_FragCoord()\n"
    "#define gl_FragData weft_FragData\n"
    "#define gl_FragColor weft_FragData[0]\n"
    "#define gl_TexCoord vec4[](vec4(isf_FragNormCoord, 0, 1))\n"
    "#define dFdy(x) (-dFdy(x))\n"
    "#define varying in\n";

static const char common_end[] =
    "vec4 IMG_THIS_NORM_PIXEL(sampler2D image) { return IMG_NORM_PIXEL(image, isf_FragNormCoord); }\n"
    "vec4 IMG_THIS_NORM_PIXEL(sampler2D image, float bias) { return IMG_THIS_NORM_PIXEL(image); }\n"
    "#define IMG_THIS_PIXEL IMG_THIS_NORM_PIXEL\n"
    // No host sets a uniform that the header does not name, so it is a plain variable.
    "#define uniform\n";

const char *isf_type_of(const weft_parameter *parameter) {
    switch (parameter->kind) {
    case WEFT_PARAMETER_TEXTURE: return "sampler2D";
    case WEFT_PARAMETER_BOOL: return "bool";
    case WEFT_PARAMETER_INT: return "int";
    default: return parameter->columns == 1 ? "float" : format("vec%u", parameter->columns);
    }
}

static void declare(builder *source, const weft_parameter *parameter, size_t index, unsigned line,
                    const char *name) {
    builder_format(source, "#line %u\nlayout(location = %zu) uniform %s %s;\n", line, index,
                   isf_type_of(parameter), name);
    // Other hosts declare these for their own use, and files have come to count on them.
    if (parameter->kind == WEFT_PARAMETER_TEXTURE)
        builder_format(
            source,
            "#define _%1$s_imgSize IMG_SIZE(%2$s)\n#define _%1$s_imgRect vec4(0, 0, IMG_SIZE(%2$s))\n"
            "#define _%1$s_flip false\n",
            parameter->name, name);
}

const char *isf_source(const isf_header *header, const unsigned *header_lines, const token *tokens,
                       bool is_vertex_stage) {
    const char *keywords = isf_keywords_as_names(header, tokens);
    builder source = {0};
    builder_add(&source, common);
    if (!is_among("texture", keywords))
        builder_add(&source, "#define texture weft_texture\n");
    builder_format(&source, "layout(location = %d) uniform int PASSINDEX;\n", PASS_INDEX_LOCATION);
    for (size_t i = 0; i < header->parameter_count; i++)
        declare(&source, &header->parameters[i], i, header_lines[i],
                isf_name(header->parameters[i].name, keywords));
    builder_add(&source, is_vertex_stage ? vertex_start : pixel_start);
    builder_add(&source, common_end);
    isf_add_text(&source, tokens, keywords);
    return builder_take(&source);
}
