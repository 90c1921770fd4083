// Render and sampler states. Each node changes its part of the state that comes in.
#include "common/kit.h"
#include "common/sampler.h"

#include <string.h>
#include <weft/gfx.h>

// One slice of a kernel's inputs.
typedef struct slice {
    const weft_run *run;
    size_t index;
} slice;

static double value(slice slice, size_t pin) {
    return ((const double *)slice.run->in[pin])[slice.index];
}

static bool is_on(slice slice, size_t pin) {
    return weft_is_on(value(slice, pin));
}

static uint8_t byte(slice slice, size_t pin) {
    return (uint8_t)MIN(to_count(value(slice, pin)), UINT8_MAX);
}

static uint8_t entry(slice slice, size_t pin) {
    return (uint8_t)((const weft_enum *)slice.run->in[pin])[slice.index].index;
}

// For an enum pin whose entries are in the order of the constants in gfx.h, which start at 1.
static uint8_t gfx_constant(slice slice, size_t pin) {
    return entry(slice, pin) + 1;
}

// A type's `data`: changes one of the two kinds of state.
typedef struct change {
    void (*render)(weft_render_state *state, slice slice);
    void (*sampler)(weft_sampler *state, slice slice);
} change;

static void change_states(const weft_run *run) {
    const change *change = run->node->data;
    memcpy(run->out[0], run->in[0],
           run->count * (change->render ? sizeof(weft_render_state) : sizeof(weft_sampler)));
    for (size_t i = 0; i < run->count; i++) {
        if (change->render)
            change->render((weft_render_state *)run->out[0] + i, (slice){run, i});
        else
            change->sampler((weft_sampler *)run->out[0] + i, (slice){run, i});
    }
}

// The rest of a type's description: its function, and the inputs that follow the state.
#define RENDER(function, ...) \
    .inputs = WEFT_PINS({"Render State In", "The state to start from.", WEFT_RENDER_STATE}, __VA_ARGS__), \
    .outputs = WEFT_PINS({"Render State Out", "For a layer's Render State.", WEFT_RENDER_STATE}), \
    .kernel = change_states, .data = &(const change) { \
        .render = (function) \
    }
#define SAMPLER(function, ...) \
    .inputs = WEFT_PINS({"Sampler State In", "The state to start from.", SAMPLER_STATE}, __VA_ARGS__), \
    .outputs = WEFT_PINS({"Sampler State Out", "For a shape's Sampler State.", SAMPLER_STATE}), \
    .kernel = change_states, .data = &(const change) { \
        .sampler = (function) \
    }

#define COMPARISONS \
    WEFT_ENTRIES("Never", "Less", "Equal", "LessEqual", "Greater", "NotEqual", "GreaterEqual", "Always")

static void blend(weft_render_state *state, slice slice) {
    static const struct {
        uint8_t source, target;
    } modes[] = {
        {WEFT_SOURCE_ALPHA, WEFT_INVERSE_SOURCE_ALPHA},
        {WEFT_SOURCE_ALPHA, WEFT_ONE},
        {WEFT_TARGET_COLOR, WEFT_ZERO},
        {WEFT_SOURCE_COLOR, WEFT_ONE},
        {WEFT_SOURCE_COLOR, WEFT_INVERSE_SOURCE_COLOR},
        {WEFT_ONE, WEFT_INVERSE_SOURCE_ALPHA},
        {WEFT_ONE, WEFT_ZERO},
    };
    state->source_factor = modes[entry(slice, 1)].source;
    state->target_factor = modes[entry(slice, 1)].target;
    state->no_blend = state->source_factor == WEFT_ONE && state->target_factor == WEFT_ZERO;
    state->blend_operation = WEFT_ADD;
}

static const weft_node_type blend_type = {
    .name = "Blend (RenderState)",
    .help = "Sets how a layer mixes with what is behind it.",
    RENDER(blend,
           {"Draw Mode", "Premultiplied is for shaders that multiply by alpha themselves; Opaque does not mix.",
            WEFT_ENUM,
            .entries = WEFT_ENTRIES("Blend", "Add", "Multiply", "ColorAsAlphaAdd", "ColorAsAlphaBlend",
                                    "Premultiplied", "Opaque")}),
};

static void blend_by_factors(weft_render_state *state, slice slice) {
    state->no_blend = !is_on(slice, 1);
    state->source_factor = gfx_constant(slice, 2);
    state->target_factor = gfx_constant(slice, 3);
    state->blend_operation = gfx_constant(slice, 4);
}

#define FACTORS \
    WEFT_ENTRIES("Zero", "One", "SrcColor", "InvSrcColor", "SrcAlpha", "InvSrcAlpha", "DestAlpha", \
                 "InvDestAlpha", "DestColor", "InvDestColor", "SrcAlphaSat")

static const weft_node_type advanced_blend_type = {
    .name = "Blend (RenderState Advanced)",
    .help = "Mixes a layer with what is behind it by a factor for each.",
    RENDER(
        blend_by_factors,
        {"Alpha Blending", "Off, the layer replaces what is behind it.", .initial = "1", .flags = WEFT_TOGGLE},
        {"Source Blend Mode", "What the layer's color is multiplied by.", WEFT_ENUM, "SrcAlpha", FACTORS},
        {"Destination Blend Mode", "What the color behind is multiplied by.", WEFT_ENUM, "InvSrcAlpha",
         FACTORS},
        {"Blend Operation", "How the two are joined; Min and Max ignore the factors.", WEFT_ENUM,
         .entries = WEFT_ENTRIES("Add", "Subtract", "RevSubtract", "Min", "Max")}),
};

static void fill(weft_render_state *state, slice slice) {
    state->fill = gfx_constant(slice, 1);
    state->point_size = (float)value(slice, 2);
}

static const weft_node_type fill_type = {
    .name = "Fill (RenderState)",
    .help = "Draws the corners, the edges or the whole of each triangle.",
    RENDER(fill,
           {"Fill Mode", "Which of them.", WEFT_ENUM, "Solid", WEFT_ENTRIES("Point", "WireFrame", "Solid")},
           {"Point Size", "In pixels.", .initial = "1", .minimum = 1, .maximum = 32}),
};

static void cull(weft_render_state *state, slice slice) {
    state->cull = gfx_constant(slice, 1);
}

static const weft_node_type cull_type = {
    .name = "Cull (RenderState)",
    .help = "Leaves out the triangles that face one way.",
    RENDER(cull,
           {"Culling", "The fronts of shapes are clockwise on screen, so Counterclockwise hides the backs.",
            WEFT_ENUM, .entries = WEFT_ENTRIES("None", "Clockwise", "Counterclockwise")}),
};

static void test_depth(weft_render_state *state, slice slice) {
    state->no_depth_write = !is_on(slice, 1);
    state->depth_comparison = gfx_constant(slice, 2);
    state->depth_bias = (float)value(slice, 3);
}

static const weft_node_type depth_type = {
    .name = "ZWriteEnable (RenderState)",
    .help = "Sets how a layer uses the Renderer's Depth Buffer.",
    RENDER(test_depth,
           {"ZWrite Enable", "Off, the layer hides nothing that is drawn after it.", .initial = "1",
            .flags = WEFT_TOGGLE},
           {"Compare Function", "How a pixel's depth must compare with the buffer's to be drawn.", WEFT_ENUM,
            "LessEqual", COMPARISONS},
           {"Depth Bias", "Is added to the depth, which runs from 0 to 1."}),
};

static void test_alpha(weft_render_state *state, slice slice) {
    state->alpha_test = is_on(slice, 1);
    state->alpha_comparison = gfx_constant(slice, 2);
    state->alpha_reference = (float)value(slice, 3);
}

static const weft_node_type alpha_test_type = {
    .name = "AlphaTest (RenderState)",
    .help = "Leaves out pixels by their alpha, so that clear parts hide nothing.",
    RENDER(test_alpha, {"Alpha Test", "Off, all pixels are drawn.", .initial = "1", .flags = WEFT_TOGGLE},
           {"Compare Function", "How a pixel's alpha must compare with the reference to be drawn.", WEFT_ENUM,
            "Greater", COMPARISONS},
           {"Alpha Reference Value", "From 0 to 1.", .maximum = 1}),
};

static void mask_channels(weft_render_state *state, slice slice) {
    state->masked_channels = 0;
    for (size_t channel = 0; channel < 4; channel++)
        state->masked_channels |= !is_on(slice, 1 + channel) << channel;
}

#define CHANNEL(name) \
    { \
        "Enable " name, "Off, the picture keeps what it has in this channel.", .initial = "1", \
                                                                               .flags = WEFT_TOGGLE \
    }

static const weft_node_type channel_type = {
    .name = "ColorChannel (RenderState)",
    .help = "Draws into only some channels of the picture.",
    RENDER(mask_channels, CHANNEL("Red"), CHANNEL("Green"), CHANNEL("Blue"), CHANNEL("Alpha")),
};

static void shade(weft_render_state *state, slice slice) {
    state->flat_colors = entry(slice, 1) == 0;
}

static const weft_node_type shade_type = {
    .name = "Shade (RenderState)",
    .help = "Sets how the colors of a triangle's corners spread over it.",
    RENDER(shade, {"Shading", "Flat takes the first corner's, and Gouraud blends them.", WEFT_ENUM, "Gouraud",
                   WEFT_ENTRIES("Flat", "Gouraud")}),
};

static void test_stencil(weft_render_state *state, slice slice) {
    state->stencil_test = is_on(slice, 1);
    state->stencil_comparison = gfx_constant(slice, 2);
    state->stencil_reference = byte(slice, 3);
    state->stencil_pass = gfx_constant(slice, 4);
    state->stencil_fail = gfx_constant(slice, 5);
    state->stencil_depth_fail = gfx_constant(slice, 6);
}

#define STENCIL_ACTIONS \
    WEFT_ENUM, \
        .entries = WEFT_ENTRIES("Keep", "Zero", "Replace", "IncrSat", "DecrSat", "Invert", "Incr", "Decr")

static const weft_node_type stencil_type = {
    .name = "Stencil (RenderState)",
    .help = "Marks pixels, or draws only where they are marked. The Renderer needs its Depth Buffer.",
    RENDER(test_stencil,
           {"Enabled", "Off, the marks are neither read nor changed.", .initial = "1", .flags = WEFT_TOGGLE},
           {"Compare Function", "How the reference must compare with a pixel's mark for it to be drawn.",
            WEFT_ENUM, "Always", COMPARISONS},
           {"Reference Value", "From 0 to 255. Marks start each frame at 0.", .flags = WEFT_INTEGER,
            .maximum = 255},
           {"Stencil Pass Function", "What becomes of the mark where the layer is drawn.", STENCIL_ACTIONS},
           {"Stencil Fail Function", "What becomes of it where the comparison fails.", STENCIL_ACTIONS},
           {"Depth Fail Function", "What becomes of it where the layer is hidden.", STENCIL_ACTIONS}),
};

static void filter(weft_sampler *state, slice slice) {
    state->minify = gfx_constant(slice, 1);
    state->magnify = gfx_constant(slice, 2);
    state->mipmap = entry(slice, 3);
    state->level_bias = (float)value(slice, 4);
}

#define FILTERS WEFT_ENUM, "Linear", WEFT_ENTRIES("Point", "Linear", "Anisotropic")

static const weft_node_type filter_type = {
    .name = "Filter (SamplerState)",
    .help = "Sets how a texture is read between its texels.",
    SAMPLER(filter,
            {"Minification Filter", "Where it is drawn smaller; Anisotropic stays sharp at a slant.", FILTERS},
            {"Magnification Filter", "Where it is drawn larger; Point shows square texels.", FILTERS},
            {"MipMap Filter", "Between its smaller copies; None does not use them.", WEFT_ENUM, "Linear",
             WEFT_ENTRIES("None", "Point", "Linear")},
            {"MipMap LOD Bias", "Above 0 takes smaller copies, which blurs.", .minimum = -4, .maximum = 8}),
};

static void address(weft_sampler *state, slice slice) {
    state->address[0] = gfx_constant(slice, 1);
    state->address[1] = gfx_constant(slice, 2);
    state->border = ((const weft_color *)slice.run->in[3])[slice.index];
}

#define ADDRESSES WEFT_ENUM, .entries = WEFT_ENTRIES("Wrap", "Mirror", "Clamp", "Border", "MirrorOnce")

static const weft_node_type address_type = {
    .name = "Address (SamplerState)",
    .help = "Sets what lies beyond the edges of a texture.",
    SAMPLER(address, {"Texture Address Mode U", "To the left and right.", ADDRESSES},
            {"Texture Address Mode V", "Above and below.", ADDRESSES},
            {"Border Color", "For the mode Border.", WEFT_COLOR, "[0, 0, 0, 0]"}),
};

static const weft_pin_type sampler_state = {
    .name = SAMPLER_STATE,
    .size = sizeof(weft_sampler),
    .initial =
        &(const weft_sampler){
            WEFT_LINEAR, WEFT_LINEAR, WEFT_LINEAR, {ADDRESS_AS_NEEDED, ADDRESS_AS_NEEDED, WEFT_WRAP}},
    .color = {0.62F, 0.72F, 0.55F, 1},
};

static const weft_plugin plugin = {
    .node_types = (const weft_node_type *const[]){&blend_type, &advanced_blend_type, &fill_type, &cull_type,
                                                  &depth_type, &alpha_test_type, &channel_type, &shade_type,
                                                  &stencil_type, &filter_type, &address_type, NULL},
    .pin_types = (const weft_pin_type *const[]){&sampler_state, NULL},
};
WEFT_ENTRY(plugin);
