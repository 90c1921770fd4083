// Where textures come from.
#include "textures/textures.h"

#include <stdlib.h>

// The files that are to be shown next. They stay the same until all are decoded, or with a name that changes in
// every frame none ever would be.
typedef struct awaited {
    const char **paths; // NULL for no name
    size_t count;
} awaited;

static void forget_files(weft_node *node) {
    awaited *files = node->state;
    for (size_t i = 0; i < files->count; i++)
        weft->release(files->paths[i]);
    free(files->paths);
    *files = (awaited){0};
}

static bool await_files(weft_node *node) {
    awaited *files = node->state;
    weft_spread names = weft->input(node, 0);
    if (files->paths)
        weft->again(node); // for the names that have come meanwhile
    else if ((files->paths = calloc(names.count + 1, sizeof *files->paths)))
        for (; files->count < names.count; files->count++)
            if (*WEFT_AT(char *, names, files->count))
                files->paths[files->count] = weft->locate(node, WEFT_AT(char *, names, files->count));
    bool ready = true;
    for (size_t i = 0; files->paths && i < files->count; i++)
        ready &= !files->paths[i] || gfx->image_is_ready(node, files->paths[i]);
    return ready;
}

static void load_files(weft_node *node) {
    const awaited *files = node->state;
    if (!await_files(node)) {
        output_value(node, 3, 0);
        return;
    }
    size_t count = files->count;
    const weft_texture **textures = weft->output(node, 0, count);
    double *widths = weft->output(node, 1, count), *heights = weft->output(node, 2, count);
    double *loaded = weft->output(node, 3, count);
    for (size_t i = 0; textures && widths && heights && loaded && i < count; i++) {
        const weft_texture *image = files->paths[i] ? gfx->image(node, 0, files->paths[i]) : NULL;
        widths[i] = image ? image->width : 0;
        heights[i] = image ? image->height : 0;
        loaded[i] = image != NULL;
        textures[i] = image;
    }
    forget_files(node);
}

const weft_node_type file_type = {
    .name = "FileTexture (Texture)",
    .help = "Loads an image: PNG, JPEG, WebP, AVIF, HEIC, TIFF, SVG, BMP, TGA, GIF, PSD, PNM, EXR, HDR or DDS, "
            "which may also hold a cube or a volume.",
    .inputs = WEFT_PINS(
        {"Filename", "From the patch's folder.", WEFT_STRING,
         .entries = WEFT_ENTRIES(".png", ".jpg", ".jpeg", ".webp", ".avif", ".heic", ".tif", ".tiff", ".svg",
                                 ".bmp", ".tga", ".gif", ".psd", ".ppm", ".pgm", ".exr", ".hdr", ".dds"),
         .flags = WEFT_FILENAME}),
    .outputs = WEFT_PINS({"Texture Out", "The image, with mipmaps; clear if it cannot be read.", WEFT_TEXTURE},
                         {"Original Width", "In pixels.", .flags = WEFT_INTEGER},
                         {"Original Height", "In pixels.", .flags = WEFT_INTEGER},
                         {"Up And Running", "Whether it is loaded.", .flags = WEFT_TOGGLE}),
    .update = load_files,
    .destroy = forget_files,
    .state_size = sizeof(awaited),
};

// Both kinds of DynamicTexture start with these inputs, and go on with the pixels.
enum { WIDTH, HEIGHT, DEPTH, FORMAT, MIPMAPS, APPLY, PIXELS };
enum { MAX_TEXTURES = 1 << 16 };

typedef struct dynamic {
    void *pixels; // of all its textures
    size_t size;
    bool has_floats, red_only, has_run;
} dynamic;

static weft_texture describe(weft_node *node, size_t slice) {
    int edges[DEPTH + 1];
    for (size_t pin = WIDTH; pin <= DEPTH; pin++)
        edges[pin] = MAX(to_int(WEFT_AT(double, weft->input(node, pin), slice)), 1);
    return (weft_texture){edges[WIDTH],
                          edges[HEIGHT],
                          edges[DEPTH],
                          edges[DEPTH] > 1 ? WEFT_VOLUME : WEFT_FLAT,
                          ((const dynamic *)node->state)->has_floats ? WEFT_RGBA32F : WEFT_RGBA8,
                          weft_is_on(first_value(node, MIPMAPS))};
}

// As a double, which the largest edges do not overflow.
static double count_pixels(weft_texture texture) {
    return (double)texture.width * texture.height * texture.depth;
}

static inline uint8_t to_byte(float level) {
    return (uint8_t)((level > 0 ? MIN(level, 1) : 0) * 255 + 0.5F);
}

WEFT_VECTORIZED static void write_pixels(const weft_run *run) {
    const dynamic *dynamic = run->state;
    float *floats = (float *)dynamic->pixels + (dynamic->has_floats ? 4 * run->first : 0);
    uint8_t *bytes = (uint8_t *)dynamic->pixels + 4 * run->first;
    bool from_colors = run->node->input_count == PIXELS + 1, has_floats = dynamic->has_floats,
         red_only = dynamic->red_only;
    for (size_t channel = 0; channel < 4; channel++) {
        const float *colors = run->in[PIXELS];
        const double *values = run->in[from_colors ? PIXELS : PIXELS + channel];
        for (size_t i = 0, count = run->count; i < count; i++) {
            float level = from_colors ? colors[4 * i + channel] : (float)values[i];
            level = channel && red_only ? 1 : level;
            if (has_floats)
                floats[4 * i + channel] = level;
            else
                bytes[4 * i + channel] = to_byte(level);
        }
    }
}

static size_t pixel_size(const dynamic *dynamic) {
    return dynamic->has_floats ? sizeof(weft_color) : 4;
}

// False if the node has failed.
static bool fill_pixels(weft_node *node, dynamic *dynamic, size_t count) {
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += count_pixels(describe(node, i));
    if (count > MAX_TEXTURES || total > (double)WEFT_MAX_SLICES) {
        weft->fail(node, WEFT_RUNTIME, "it makes at most %d textures, with %zu pixels in all", MAX_TEXTURES,
                   WEFT_MAX_SLICES);
        return false;
    }
    size_t size = (size_t)total * pixel_size(dynamic);
    if (size > dynamic->size) {
        free(dynamic->pixels);
        dynamic->pixels = malloc(size);
        dynamic->size = dynamic->pixels ? size : 0;
    }
    if (dynamic->pixels)
        weft->stream(node, (size_t)total, write_pixels, dynamic);
    else
        weft->fail(node, WEFT_RUNTIME, "out of memory");
    return dynamic->pixels;
}

static void make_textures(weft_node *node) {
    dynamic *dynamic = node->state;
    if (dynamic->has_run && !weft_is_on(first_value(node, APPLY)))
        return;
    dynamic->has_run = true;
    dynamic->has_floats = first_entry(node, FORMAT) > 0;
    dynamic->red_only = first_entry(node, FORMAT) > 1;
    size_t count = MAX(MAX(weft->slices(node, WIDTH), weft->slices(node, HEIGHT)), weft->slices(node, DEPTH));
    count = max_slices(node) && fill_pixels(node, dynamic, count) ? count : 0;
    const weft_texture **textures = weft->output(node, 0, count);
    const char *pixels = dynamic->pixels;
    for (size_t i = 0; textures && i < count; i++) {
        weft_texture description = describe(node, i);
        textures[i] = gfx->texture(node, &description, pixels);
        pixels += (size_t)count_pixels(description) * pixel_size(dynamic);
    }
}

static void free_pixels(weft_node *node) {
    free(((dynamic *)node->state)->pixels);
}

#define EDGE(name, help) \
    { name, help, .initial = "1", .flags = WEFT_INTEGER | WEFT_WHOLE }
// The rest of a type's description, given the inputs for the pixels.
#define DYNAMIC(...) \
    .inputs = WEFT_PINS( \
        EDGE("Width", "In pixels. Several sizes make several textures, which take the slices in turn."), \
        EDGE("Height", "In pixels."), EDGE("Depth", "Above 1, it is a volume."), \
        {"Format", "RGBA32F keeps values exactly, and beyond 0 to 1; R32F has 1 in all channels but red.", \
         WEFT_ENUM, .entries = WEFT_ENTRIES("RGBA8", "RGBA32F", "R32F"), .flags = WEFT_WHOLE}, \
        {"Mipmaps", "Keeps it smooth where it is drawn much smaller.", .flags = WEFT_TOGGLE | WEFT_WHOLE}, \
        {"Apply", "Off, the last texture stays.", .initial = "1", .flags = WEFT_TOGGLE | WEFT_WHOLE}, \
        __VA_ARGS__), \
    .outputs = WEFT_PINS({"Texture Out", \
                          "Filled row by row from the top left; the slices repeat if they are too few.", \
                          WEFT_TEXTURE}), \
    .update = make_textures, .destroy = free_pixels, .state_size = sizeof(dynamic)

const weft_node_type from_colors_type = {
    .name = "DynamicTexture (Texture Color)",
    .help = "Makes a texture from a color for each pixel.",
    DYNAMIC({"Color", "Of each pixel.", WEFT_COLOR}),
};

#define CHANNEL(name) \
    { name, "Of each pixel.", .initial = "1", .maximum = 1 }

const weft_node_type from_values_type = {
    .name = "DynamicTexture (Texture Value)",
    .help = "Makes a texture from four values for each pixel.",
    DYNAMIC(CHANNEL("Red"), CHANNEL("Green"), CHANNEL("Blue"), CHANNEL("Alpha")),
};
