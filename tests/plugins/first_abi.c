// Built against the copy of the ABI 1 headers in frozen/. Neither this file nor those may change.
#include <weft/gfx.h>

enum { MAX_STRIPES = 16 };

static void twice(const weft_run *run) {
    const double *input = run->in[0];
    double *output = run->out[0];
    for (size_t i = 0; i < run->count; i++)
        output[i] = 2 * (input[2 * i] + input[2 * i + 1]);
}

static void stripes(weft_node *node) {
    const weft_gfx *gfx = weft->ability(WEFT_GFX);
    weft_spread levels = weft->input(node, 0);
    int count = levels.count < MAX_STRIPES ? (int)levels.count : MAX_STRIPES;
    weft_color pixels[MAX_STRIPES];
    for (int i = 0; i < count; i++)
        pixels[i] = (weft_color){(float)WEFT_AT(double, levels, i), 0, 0, 1};
    *(const weft_texture **)weft->output(node, 0, 1) =
        gfx->texture(node, &(weft_texture){.width = count, .height = 1, .format = WEFT_RGBA32F}, pixels);
    *(const char **)weft->output(node, 1, 1) = weft->string("%d stripes", count);
}

static const weft_node_type twice_type = {
    .name = "Twice (Old)",
    .inputs = WEFT_PINS({.name = "Input XY", .width = 2}),
    .outputs = WEFT_PINS({.name = "Output"}),
    .kernel = twice,
};

static const weft_node_type stripes_type = {
    .name = "Stripes (Old)",
    .inputs = WEFT_PINS({.name = "Level"}),
    .outputs = WEFT_PINS({.name = "Texture Out", .type = WEFT_TEXTURE}, {.name = "Label", .type = WEFT_STRING}),
    .update = stripes,
};

WEFT_PLUGIN(&twice_type, &stripes_type);
