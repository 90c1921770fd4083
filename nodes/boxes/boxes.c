// Nodes that structure a patch: IOBoxes, where people see and set slices; links without a line; and notes.
#include <string.h>
#include <weft/weft.h>

static void pass_on(weft_node *node) {
    weft_spread input = weft->input(node, 0);
    void *output = weft->output(node, 0, input.count);
    if (output)
        weft->copy(output, input, 0, input.count);
}

// This is a kernel so that a box between two other kernels does not break their chain.
static void pass_values_on(const weft_run *run) {
    memcpy(run->out[0], run->in[0], run->count * sizeof(double));
}

#define SETTING (WEFT_WHOLE | WEFT_SETTING)
#define BOX_INPUTS(pin_type) \
    {"Input", "What the box holds.", pin_type}, { \
        "Name", "Makes the box a pin of its patch: an output if it has a link, else an input.", WEFT_STRING, \
            .flags = SETTING \
    }
#define BOX(category, pin_type, things) \
    .name = "IOBox (" category ")", .help = "Holds " things ", or shows and hands on what its link brings.", \
    .outputs = WEFT_PINS({"Output", "The same as Input.", pin_type}), .flags = WEFT_BOX
#define PLAIN_BOX(category, pin_type, things) \
    &(const weft_node_type) { \
        BOX(category, pin_type, things), .inputs = WEFT_PINS(BOX_INPUTS(pin_type)), .update = pass_on \
    }

static const weft_node_type value_box_type = {
    BOX("Value", WEFT_VALUE, "numbers, toggles or bangs"),
    .inputs = WEFT_PINS(BOX_INPUTS(WEFT_VALUE),
                        {"Behavior", "How the editor shows and changes it; Auto follows the pin that it feeds.",
                         WEFT_ENUM, .entries = WEFT_ENTRIES("Auto", "Number", "Integer", "Toggle", "Bang"),
                         .flags = SETTING}),
    .kernel = pass_values_on,
};

static const weft_node_type send_type = {
    .name = "S (Patch)",
    .help = "Sends slices of any type to every R node of the same name, in any patch.",
    .inputs = WEFT_PINS({"Input", "What to send.", WEFT_ANY},
                        {"Send String", "The name.", WEFT_STRING, .flags = SETTING}),
    .outputs = WEFT_PINS({"Output", "The same as Input.", WEFT_ANY, .flags = WEFT_UNSEEN}),
    .update = pass_on,
    .flags = WEFT_SENDS,
};

static const weft_node_type receive_type = {
    .name = "R (Patch)",
    .help = "Receives what the S node of the same name sends.",
    .inputs = WEFT_PINS({"Default", "What it gives while nothing sends.", WEFT_ANY, .flags = WEFT_UNSEEN},
                        {"Receive String", "The name.", WEFT_STRING, .flags = SETTING}),
    .outputs = WEFT_PINS({"Output", "What is sent.", WEFT_ANY}),
    .update = pass_on,
    .flags = WEFT_RECEIVES,
};

static const weft_node_type comment_type = {
    .name = "Comment (Patch)",
    .help = "Text on the canvas.",
    .inputs = WEFT_PINS({"Text", "What it says.", WEFT_STRING, .flags = SETTING},
                        {"Size", "Of the letters.", .initial = "13", .flags = SETTING | WEFT_INTEGER,
                         .minimum = 8, .maximum = 64}),
    .flags = WEFT_COMMENT,
};

static const weft_node_type frame_type = {
    .name = "Frame (Patch)",
    .help = "A titled area on the canvas, which takes its nodes along when it is moved.",
    .inputs = WEFT_PINS({"Title", "What it says.", WEFT_STRING, .flags = SETTING},
                        {"Color", "Its tint.", WEFT_COLOR, "\"#6f86b8\"", .flags = SETTING}),
    .flags = WEFT_FRAME,
};

WEFT_PLUGIN(&value_box_type, PLAIN_BOX("String", WEFT_STRING, "text"), PLAIN_BOX("Color", WEFT_COLOR, "colors"),
            PLAIN_BOX("Enum", WEFT_ENUM, "entries of a list"),
            PLAIN_BOX("Transform", WEFT_TRANSFORM, "transforms"),
            PLAIN_BOX("Texture", WEFT_TEXTURE, "textures"), PLAIN_BOX("Mesh", WEFT_MESH, "meshes"),
            PLAIN_BOX("RenderState", WEFT_RENDER_STATE, "render states"),
            PLAIN_BOX("Effect", WEFT_EFFECT, "effects"), PLAIN_BOX("Layer", WEFT_LAYER, "layers"),
            PLAIN_BOX("Node", WEFT_ANY, "slices of any type"), &send_type, &receive_type, &comment_type,
            &frame_type);
