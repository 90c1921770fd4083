// Wraps the stages of a program in the functions that tiles.glsl calls, and does in GLSL what the GPU would do
// after the pixel shader.
#include "fx/linker.h"

#include "base/array.h"

#include <string.h>

static const char algorithm[] = {
#include "tiles.glsl.inc"
};

static bool needs_rasteriser(const linker *linker) {
    // Each of these needs the pixels around, or what only the rasteriser knows.
    static const char *const words[] = {"dFd",      "fwidth",          "textureQueryLod", "discard",
                                        "$in_VPOS", "$in_SV_POSITION", "$in_VFACE"};
    const link_key *key = linker->key;
    if (!key->stages[0] || key->stages[0]->half_pixel || key->stages[1] || key->alpha_comparison ||
        linker->passed_registers)
        return true;
    EACH (semantic, linker->varyings)
        if (text_starts_with(*semantic, "SV_CLIPDISTANCE"))
            return true;
    EACH_STAGE(k, LINK_FIRST_PIXEL_STAGE, LINK_STAGES) {
        for (size_t i = 0; i < COUNT_OF(words); i++)
            if (strstr(key->stages[k]->glsl, words[i]))
                return true;
    }
    return false;
}

static bool is_uv(const char *semantic) {
    return text_equal(semantic, "TEXCOORD0");
}

static void write_corner(linker *linker) {
    size_t flat_count = 0;
    EMIT("struct Flats {");
    EACH (semantic, linker->varyings) {
        flat_count += !is_uv(*semantic);
        if (!is_uv(*semantic))
            EMIT(" vec4 %s;", *semantic);
    }
    EMIT("%s };\n", flat_count ? "" : " float none;");
    linker_define_stages(linker, 0, LINK_FIRST_PIXEL_STAGE);
    EMIT("vec4 make_corner(uint slice, uint vertex, out vec2 uv, out Flats flats) {\n"
         "  uv = vec2(0);\n");
    linker_run_vertex_stages(linker, (const char *const[]){NULL});
    EACH (semantic, linker->varyings) {
        if (is_uv(*semantic))
            EMIT("  uv = v_TEXCOORD0.xy;\n");
        else
            EMIT("  flats.%s = v_%s;\n", *semantic, *semantic);
    }
    EMIT("  return visible ? v_POSITION0 : vec4(0);\n}\n");
    ARRAY_CLEAR(linker->declared);
}

// A compute shader has no derivatives to choose a mipmap level from. They are constant across a flat quad, so
// they are passed to textureGrad.
static void write_shading(linker *linker, const tile_style *style) {
    EMIT("vec4 slopes;\n");
    EACH_STAGE(k, LINK_FIRST_PIXEL_STAGE, LINK_STAGES) {
        if (style->needs_gradients && linker->key->uses_fields[k])
            EMIT("#define texture(picture, uv) textureGrad(picture, uv, slopes.xy, slopes.zw)\n");
        linker_define_stages(linker, k, k + 1);
        EMIT("#undef texture\n");
    }
    EMIT("vec4 shade(vec2 uv, Flats flats) {\n");
    EACH (semantic, linker->varyings) {
        linker_assign(linker, *semantic);
        if (is_uv(*semantic))
            EMIT("vec4(uv, 0, 1);\n");
        else
            EMIT("flats.%s;\n", *semantic);
    }
    linker_run_pixel_stages(linker);
    EMIT("  return v_COLOR0;\n}\n");
}

static void write_term(linker *linker, const char *color, weft_blend_factor factor) {
    static const char *const factors[] = {
        [WEFT_ONE] = "1",
        [WEFT_SOURCE_COLOR] = "source",
        [WEFT_INVERSE_SOURCE_COLOR] = "1 - source",
        [WEFT_SOURCE_ALPHA] = "source.a",
        [WEFT_INVERSE_SOURCE_ALPHA] = "1 - source.a",
        [WEFT_TARGET_ALPHA] = "target.a",
        [WEFT_INVERSE_TARGET_ALPHA] = "1 - target.a",
        [WEFT_TARGET_COLOR] = "target",
        [WEFT_INVERSE_TARGET_COLOR] = "1 - target",
        [WEFT_SOURCE_ALPHA_SATURATED] = "vec4(vec3(min(source.a, 1 - target.a)), 1)",
        [WEFT_CONSTANT] = "constant",
        [WEFT_INVERSE_CONSTANT] = "1 - constant",
    };
    if (factor == WEFT_ZERO)
        EMIT("  vec4 %s_term = vec4(0);\n", color);
    else
        EMIT("  vec4 %s_term = %s * (%s);\n", color, color, factors[factor]);
}

static void write_blending(linker *linker, const tile_style *style) {
    static const char *const operations[] = {
        [WEFT_ADD] = "source_term + target_term",
        [WEFT_SUBTRACT] = "source_term - target_term",
        [WEFT_REVERSE_SUBTRACT] = "target_term - source_term",
        [WEFT_MINIMUM] = "min(source, target)",
        [WEFT_MAXIMUM] = "max(source, target)",
    };
    static const struct {
        const char *name, *limited, *stored;
    } formats[] = {
        [WEFT_RGBA8] = {"rgba8", "clamp(x, 0, 1)", "roundEven(x * 255) * (1.0 / 255)"},
        [WEFT_RGBA16] = {"rgba16", "clamp(x, 0, 1)", "roundEven(x * 65535) * (1.0 / 65535)"},
        [WEFT_RGBA16F] = {"rgba16f", "x",
                          "vec4(unpackHalf2x16(packHalf2x16(x.rg)), unpackHalf2x16(packHalf2x16(x.ba)))"},
        [WEFT_RGBA32F] = {"rgba32f", "x", "x"},
    };
    EMIT("layout(binding = 0, %s) uniform restrict image2D picture;\n"
         "layout(location = %d) uniform vec4 blend_constant;\n"
         "vec4 limited(vec4 x) { return %s; }\n"
         "vec4 stored(vec4 x) { return %s; }\n",
         formats[style->format].name, TILE_BLEND_CONSTANT, formats[style->format].limited,
         formats[style->format].stored);
    EMIT("vec4 blend(vec4 source, vec4 target) {\n"
         "  source = limited(source);\n"
         "  vec4 constant = limited(blend_constant), result = source;\n");
    const blending *blending = &style->blending;
    for (size_t i = 0; i < 2 && blending->is_on; i++) {
        const char *channels = i ? "a" : "rgb";
        EMIT("{\n");
        write_term(linker, "source", blending->source_factors[i]);
        write_term(linker, "target", blending->target_factors[i]);
        EMIT("  result.%s = (%s).%s;\n}\n", channels, operations[blending->operations[i]], channels);
    }
    for (size_t i = 0; i < 4; i++)
        if (style->masked_channels >> i & 1)
            EMIT("  result[%zu] = target[%zu];\n", i, i);
    // Rounds to the target's format after each quad, as the GPU's blending does, so that faint quads add up the
    // same.
    EMIT("  return stored(limited(result));\n}\n");
}

static void write_step(linker *linker, const tile_style *style, tile_step step) {
    linker_declare_uniforms(linker);
    linker_declare_records(linker);
    EMIT("#define %s\n"
         "const int EDGE = %d;\n"
         "layout(location = %d) uniform vec4 viewport;\n"
         "layout(location = %d) uniform ivec4 area;\n"
         "layout(location = %d) uniform uint mask_words;\n",
         step == TILE_BIN ? "BIN" : "BLEND", TILE_EDGE, TILE_VIEWPORT, TILE_AREA, TILE_MASK_WORDS);
    write_corner(linker);
    if (step == TILE_BLEND) {
        write_shading(linker, style);
        write_blending(linker, style);
    }
    builder_add(linker->out, algorithm);
}

char *fx_link_tiles(const link_key *key, const tile_style *style, tile_step step) {
    builder source = {0};
    linker linker = linker_start(key, &source);
    if (!needs_rasteriser(&linker))
        write_step(&linker, style, step);
    linker_free(&linker);
    return source.text;
}
