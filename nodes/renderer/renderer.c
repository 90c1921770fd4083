// The Renderer, which turns layers into a picture, and the Group, which puts them in order.
#include "common/abilities.h"
#include "common/kit.h"
#include "common/matrix.h"

enum {
    LAYERS,
    BACKGROUND,
    VIEW,
    PROJECTION,
    ASPECT_RATIO,
    FIT,
    WIDTH,
    HEIGHT,
    CLEAR,
    DEPTH_BUFFER,
    ANTIALIASING,
    FORMAT,
    MIPMAPS,
    FULLSCREEN,
    MONITOR,
    CROP,
    VIEWPORT,
    TRANSFORMATIONS_INDEX,
    TARGETS,
    ENABLED
};
enum { TEXTURE_OUT, ACTUAL_WIDTH, ACTUAL_HEIGHT };
enum { R16F_ENTRY = WEFT_RGBA32F + 1, R32F_ENTRY }; // of Format, after those that are a weft_format
enum { STRETCH, FIT_IN, FIT_OUT, FIT_WIDTH, FIT_HEIGHT };
enum { DEFAULT_SAMPLES = 4, MAX_SCENES = 1024, MAX_VIEWPORT_OFFSET = 64 };

typedef struct renderer {
    weft_canvas *canvas;
    // The last complete pictures, while new ones may turn out to lack a layer whose shaders are being compiled.
    const weft_texture *held[WEFT_MAX_TARGETS];
} renderer;

static weft_pass read_pass(weft_node *node) {
    int width = to_int(first_value(node, WIDTH)), height = to_int(first_value(node, HEIGHT));
    int samples = to_int(first_value(node, ANTIALIASING)), format = first_entry(node, FORMAT);
    weft_spread background = weft->input(node, BACKGROUND);
    weft_pass pass = {.format = format,
                      .samples = samples == 1 ? DEFAULT_SAMPLES : samples,
                      .depth_buffer = weft_is_on(first_value(node, DEPTH_BUFFER)),
                      .mipmaps = weft_is_on(first_value(node, MIPMAPS)),
                      .keep = !weft_is_on(first_value(node, CLEAR)),
                      .background =
                          background.count ? WEFT_AT(weft_color, background, 0) : (weft_color){0, 0, 0, 1}};
    pass.further_targets = MIN(MAX(to_int(first_value(node, TARGETS)), 1), WEFT_MAX_TARGETS) - 1;
    if (format == R16F_ENTRY || format == R32F_ENTRY) {
        pass.format = format == R16F_ENTRY ? WEFT_RGBA16F : WEFT_RGBA32F;
        pass.red_only = true;
        pass.background = (weft_color){pass.background.r, 1, 1, 1};
    }
    weft_window wanted_mode = {width, height, weft_is_on(first_value(node, FULLSCREEN)),
                               to_int(first_value(node, MONITOR))};
    gfx->screen(node, &wanted_mode, &pass.width, &pass.height);
    pass.width = width ? width : pass.width;
    pass.height = height ? height : pass.height;
    return pass;
}

// What keeps squares square in a picture of this size.
static weft_transform fit_transform(int fit, float width, float height) {
    float unit = fit == FIT_IN      ? MIN(width, height)
                 : fit == FIT_OUT   ? MAX(width, height)
                 : fit == FIT_WIDTH ? width
                                    : height;
    return fit == STRETCH ? IDENTITY : matrix_2d(unit / width, unit / height, 0, 0);
}

// The pixel at which a place from -1 to 1 lies along an edge.
static int to_pixel(float place, int edge) {
    return to_int(fmin(fmax((place + 1) / 2, -MAX_VIEWPORT_OFFSET), MAX_VIEWPORT_OFFSET) * edge);
}

// Has drawing go to where the transform takes the whole picture, and gives the scene that size.
static void enter_viewport(weft_transform placement, const weft_pass *pass, weft_scene *scene) {
    float x = placement.m[3][0], y = -placement.m[3][1];
    float reach_x = fabsf(placement.m[0][0]), reach_y = fabsf(placement.m[1][1]);
    int left = to_pixel(x - reach_x, pass->width), top = to_pixel(y - reach_y, pass->height);
    scene->width = to_pixel(x + reach_x, pass->width) - left;
    scene->height = to_pixel(y + reach_y, pass->height) - top;
    gfx->viewport(left, top, scene->width, scene->height);
}

static size_t count_scenes(weft_node *node) {
    static const size_t pins[] = {VIEWPORT, TRANSFORMATIONS_INDEX, VIEW, PROJECTION, ASPECT_RATIO, CROP};
    bool picks = to_integer(first_value(node, TRANSFORMATIONS_INDEX)) >= 0;
    size_t count = 1;
    for (size_t i = 0; i < COUNT_OF(pins) && count; i++) {
        size_t slices = weft->slices(node, pins[i]);
        bool counts = !picks || pins[i] == VIEWPORT || pins[i] == TRANSFORMATIONS_INDEX;
        count = slices == 0 ? 0 : counts ? MAX(count, slices) : count;
    }
    if (count <= MAX_SCENES)
        return count;
    weft->fail(node, WEFT_RUNTIME, "its transforms have %zu slices, and it draws at most %d views", count,
               MAX_SCENES);
    return 0;
}

// False if a layer that was there before is not ready.
static bool draw_scenes(weft_node *node, const weft_pass *pass, weft_spread layers) {
    bool is_complete = true;
    int count = (int)count_scenes(node);
    for (int i = 0; i < count; i++) {
        int64_t picked = to_integer(WEFT_AT(double, weft->input(node, TRANSFORMATIONS_INDEX), i));
        size_t slice = picked < 0 ? i : picked;
        weft_scene scene = {transform_at(node, VIEW, slice), .viewport_index = i, .viewport_count = count,
                            .crop = matrix_inverse(transform_at(node, CROP, slice))};
        enter_viewport(transform_at(node, VIEWPORT, i), pass, &scene);
        if (scene.width <= 0 || scene.height <= 0)
            continue;
        scene.aspect =
            matrix_product(matrix_inverse(transform_at(node, ASPECT_RATIO, slice)),
                           fit_transform(first_entry(node, FIT), (float)scene.width, (float)scene.height));
        scene.projection =
            matrix_product(transform_at(node, PROJECTION, slice), matrix_product(scene.aspect, scene.crop));
        is_complete &= loading->draw_ready_layers(node, layers, &scene);
    }
    return is_complete;
}

static void output_size(weft_node *node, weft_pass pass) {
    output_value(node, ACTUAL_WIDTH, pass.width);
    output_value(node, ACTUAL_HEIGHT, pass.height);
}

// So that an aspect ratio is right from the first frame.
static void output_initial_size(weft_node *node) {
    output_size(node, read_pass(node));
}

static void hold_pictures(renderer *renderer) {
    for (int i = 0; i < WEFT_MAX_TARGETS; i++)
        renderer->held[i] = gfx->target(renderer->canvas, i);
}

static void release_held(renderer *renderer) {
    for (int i = 0; i < WEFT_MAX_TARGETS; i++) {
        weft->release(renderer->held[i]);
        renderer->held[i] = NULL;
    }
}

// A pass whose background is not opaque ends with a shader of the host's, even if nothing is drawn.
static bool can_begin(weft_node *node, const weft_pass *pass) {
    return pass->background.a >= 1 || loading->draw_is_ready(node, &(weft_draw){.count = 1}, pass);
}

// False if the node has failed.
static bool draw_pass(weft_node *node, const weft_pass *pass, weft_spread layers) {
    renderer *renderer = node->state;
    if (!gfx->begin(node, &renderer->canvas, pass))
        return false;
    if (draw_scenes(node, pass, layers))
        release_held(renderer);
    weft->release(gfx->end());
    return true;
}

static void render(weft_node *node) {
    renderer *renderer = node->state;
    bool enabled = weft_is_on(first_value(node, ENABLED));
    if (!enabled && renderer->canvas)
        return;
    // Asking for the layers runs all that feeds them, other Renderers too, so it comes before the pass.
    weft_spread layers = enabled ? weft->input(node, LAYERS) : (weft_spread){0};
    weft_pass pass = read_pass(node);
    output_size(node, pass);
    const weft_texture **picture = weft->output(node, TEXTURE_OUT, 1 + pass.further_targets);
    // Without clearing, what was drawn before stays in any case.
    if (!renderer->held[0] && !pass.keep && loading->can_skip(node))
        hold_pictures(renderer);
    if (!picture || (can_begin(node, &pass) && !draw_pass(node, &pass, layers)))
        return;
    for (int i = 0; i <= pass.further_targets; i++) {
        picture[i] = renderer->held[i] ? weft->retain(renderer->held[i]) : gfx->target(renderer->canvas, i);
        if (!picture[i])
            picture[i] = weft->retain(gfx->clear_texture(node));
    }
    // Without clearing, each frame adds to the last, even if nothing has changed.
    if (pass.keep)
        weft->again(node);
}

static void destroy_renderer(weft_node *node) {
    renderer *renderer = node->state;
    release_held(renderer);
    weft->release(renderer->canvas);
}

static const weft_node_type renderer_type = {
    .name = "Renderer (Layer)",
    .help = "Draws layers through its camera: to a window, or to a texture if another node uses that.",
    .inputs = WEFT_PINS(
        {"Layers", "What to draw, first slice first.", WEFT_LAYER, .flags = WEFT_LAZY},
        {"Background Color", "With an alpha below 1, the picture is clear where nothing is drawn.", WEFT_COLOR,
         "[0, 0, 0, 1]"},
        {"View", "From the world to the camera: every effect's VIEW.", WEFT_TRANSFORM},
        {"Projection", "From the camera to the picture: every effect's PROJECTION.", WEFT_TRANSFORM},
        {"Aspect Ratio", "Its inverse is applied after Projection.", WEFT_TRANSFORM},
        {"Fit",
         "Keeps squares square: -1 to 1 spans the shorter side (FitIn), the longer, the width or the height.",
         WEFT_ENUM, .entries = WEFT_ENTRIES("Stretch", "FitIn", "FitOut", "FitWidth", "FitHeight")},
        {"Width", "In pixels; 0 takes the window's, or --size.", .flags = WEFT_INTEGER},
        {"Height", "In pixels; 0 takes the window's, or --size.", .flags = WEFT_INTEGER},
        {"Clear", "Off, each frame is drawn over the one before.", .initial = "1", .flags = WEFT_TOGGLE},
        {"Depth Buffer", "Lets near things hide far ones, in whatever order they are drawn.",
         .flags = WEFT_TOGGLE},
        {"Antialiasing", "Samples in each pixel, up to the driver's most; 0 is off, and 1 stands for 4.",
         .flags = WEFT_INTEGER, .maximum = 16},
        {"Format",
         "The float formats hold values beyond 0 to 1. Those with R alone have 1 in the other channels.",
         WEFT_ENUM, .entries = WEFT_ENTRIES(FORMAT_NAMES, RED_FORMAT_NAMES)},
        {"Mipmaps", "Keeps the texture smooth where it is drawn much smaller.", .flags = WEFT_TOGGLE},
        {"Fullscreen", "Has the window fill a monitor.", .flags = WEFT_TOGGLE},
        {"Monitor", "The one to fill; 0 is the main one.", .flags = WEFT_INTEGER},
        {"Crop", "Where this takes the square from -1 to 1 is the part of the scene that is shown.",
         WEFT_TRANSFORM},
        {"Viewport", "Moves and scales the area that is drawn into; the layers are drawn once for each slice.",
         WEFT_TRANSFORM},
        {"Transformations Index",
         "Which slice of View, Projection, Aspect Ratio and Crop each viewport takes; -1 is its own.",
         .initial = "-1", .flags = WEFT_INTEGER},
        {"Targets", "How many pictures: one for each of an effect's outputs COLOR0 to COLOR3.", .initial = "1",
         .flags = WEFT_INTEGER, .minimum = 1, .maximum = WEFT_MAX_TARGETS},
        {"Enabled", "Off, the last picture stays, and the layers are not worked out.", .initial = "1",
         .flags = WEFT_TOGGLE}),
    .outputs = WEFT_PINS({"Texture Out", "The picture of each target; a window shows the first.", WEFT_TEXTURE,
                          .flags = WEFT_SCREEN},
                         {"Actual Width", "In pixels.", .flags = WEFT_INTEGER | WEFT_LOOPS},
                         {"Actual Height", "In pixels.", .flags = WEFT_INTEGER | WEFT_LOOPS}),
    .update = render,
    .foresee = output_initial_size,
    .destroy = destroy_renderer,
    .state_size = sizeof(renderer),
};

enum { GROUP_ENABLED, GROUP_FIRST_LAYER };

#define GROUP_INPUTS \
    {"Enabled", "Off, the layers are neither worked out nor drawn.", .initial = "1", .flags = WEFT_TOGGLE}, { \
        "Layer", "A layer to draw.", WEFT_LAYER, .flags = WEFT_REPEATS | WEFT_LAZY \
    }

// Asking for the layers is what makes them run.
static void update_group(weft_node *node) {
    if (weft_is_on(first_value(node, GROUP_ENABLED)))
        for (size_t pin = GROUP_FIRST_LAYER; pin < node->input_count; pin++)
            weft->input(node, pin);
}

static void draw_group(weft_node *node, const weft_scene *scene) {
    if (weft_is_on(first_value(node, GROUP_ENABLED)))
        for (size_t pin = GROUP_FIRST_LAYER; pin < node->input_count; pin++)
            gfx->draw_layers(weft->input(node, pin), scene);
}

static const weft_node_type group_type = {
    .name = "Group (Layer)",
    .help = "Draws layers one over the other, Layer 1 first.",
    .inputs = WEFT_PINS(GROUP_INPUTS),
    .outputs = WEFT_PINS({"Layer", "All of them.", WEFT_LAYER}),
    .update = update_group,
    .draw = draw_group,
};

enum { PRIORITY_STRIDE = 2 }; // each layer is followed by its priority

// Whether the layer on one pin is drawn before that on another. Equal ones keep their order.
static bool precedes(weft_node *node, size_t pin, size_t other) {
    double priority = first_value(node, pin + 1), others = first_value(node, other + 1);
    if (isnan(priority) != isnan(others))
        return isnan(others);
    return priority < others || (!(priority > others) && pin < other);
}

static void draw_by_priority(weft_node *node, const weft_scene *scene) {
    // Each round finds the first layer after the last one drawn. Pin 0 is no layer.
    for (size_t last = 0, next; weft_is_on(first_value(node, GROUP_ENABLED)); last = next) {
        next = 0;
        for (size_t pin = GROUP_FIRST_LAYER; pin < node->input_count; pin += PRIORITY_STRIDE)
            if ((!last || precedes(node, last, pin)) && (!next || precedes(node, pin, next)))
                next = pin;
        if (!next)
            return;
        gfx->draw_layers(weft->input(node, next), scene);
    }
}

static const weft_node_type priority_group_type = {
    .name = "Group (Layer Priority)",
    .help = "Draws layers one over the other, the lowest priority first.",
    .inputs =
        WEFT_PINS(GROUP_INPUTS, {"Priority", "A higher one is drawn later, so on top.", .flags = WEFT_REPEATS}),
    .outputs = WEFT_PINS({"Layer", "All of them.", WEFT_LAYER}),
    .update = update_group,
    .draw = draw_by_priority,
};

DRAWING_PLUGIN(&renderer_type, &group_type, &priority_group_type);
