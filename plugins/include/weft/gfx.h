// Textures, meshes, layers and passes: the ability WEFT_GFX. On the engine's thread only.
//
// Space is left-handed, clip z runs from 0 to 1, and the first row of a texture is its top, at v = 0.
// Every texture has straight alpha.
#ifndef WEFT_GFX_H
#define WEFT_GFX_H

#include <weft/weft.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WEFT_GFX "weft.gfx"

// ---- States ------------------------------------------------------------------------------------------------

// The constants have Direct3D 9's numbers, because effects may compute them. 0 is the default.

typedef enum weft_blend_factor {
    WEFT_ZERO = 1,
    WEFT_ONE,
    WEFT_SOURCE_COLOR,
    WEFT_INVERSE_SOURCE_COLOR,
    WEFT_SOURCE_ALPHA,
    WEFT_INVERSE_SOURCE_ALPHA,
    WEFT_TARGET_ALPHA,
    WEFT_INVERSE_TARGET_ALPHA,
    WEFT_TARGET_COLOR,
    WEFT_INVERSE_TARGET_COLOR,
    WEFT_SOURCE_ALPHA_SATURATED,
    WEFT_CONSTANT = 14,
    WEFT_INVERSE_CONSTANT,
} weft_blend_factor;

typedef enum weft_blend_operation {
    WEFT_ADD = 1,
    WEFT_SUBTRACT,
    WEFT_REVERSE_SUBTRACT,
    WEFT_MINIMUM,
    WEFT_MAXIMUM,
} weft_blend_operation;

typedef enum weft_comparison {
    WEFT_NEVER = 1,
    WEFT_LESS,
    WEFT_EQUAL,
    WEFT_LESS_EQUAL,
    WEFT_GREATER,
    WEFT_NOT_EQUAL,
    WEFT_GREATER_EQUAL,
    WEFT_ALWAYS,
} weft_comparison;

typedef enum weft_stencil_action {
    WEFT_KEEP = 1,
    WEFT_SET_ZERO,
    WEFT_REPLACE,
    WEFT_INCREMENT_SATURATED,
    WEFT_DECREMENT_SATURATED,
    WEFT_INVERT,
    WEFT_INCREMENT,
    WEFT_DECREMENT,
} weft_stencil_action;

typedef enum weft_cull { WEFT_CULL_NONE = 1, WEFT_CULL_CLOCKWISE, WEFT_CULL_COUNTERCLOCKWISE } weft_cull;
typedef enum weft_fill { WEFT_FILL_POINT = 1, WEFT_FILL_WIREFRAME, WEFT_FILL_SOLID } weft_fill;

// All zeros is the default: blending by alpha, a LessEqual depth test where there is a buffer, no culling.
// Fixed: new states take the place of the reserved fields, which must be zero.
typedef struct weft_render_state {
    uint8_t no_blend;
    uint8_t source_factor, target_factor, blend_operation; // default: source alpha, its inverse, add
    // Without `separate_alpha`, alpha builds up as coverage does, whatever happens to the colour.
    uint8_t separate_alpha, source_alpha_factor, target_alpha_factor, alpha_operation;
    uint8_t masked_channels; // bits from the lowest: red, green, blue, alpha
    uint8_t no_depth_test, no_depth_write, depth_comparison;
    uint8_t cull, fill;
    uint8_t alpha_test, alpha_comparison; // default: always
    uint8_t flat_colors;                  // a triangle has the COLOR outputs of its first vertex
    uint8_t point_sprites;                // TEXCOORD inputs run from 0 to 1 across a point
    uint8_t stencil_test, stencil_comparison, stencil_reference;
    uint8_t stencil_unread_bits, stencil_unwritten_bits;
    uint8_t stencil_fail, stencil_depth_fail, stencil_pass;
    // For TEXCOORD0 to 7, the components that go the short way round between 0 and 1; bits from the lowest: u,
    // v.
    uint8_t wrapped[8];
    // With `two_sided_stencil`, counterclockwise faces have these in place of the four above.
    uint8_t two_sided_stencil, back_stencil_comparison;
    uint8_t back_stencil_fail, back_stencil_depth_fail, back_stencil_pass;
    uint8_t srgb_write;    // colours go from linear light to sRGB before they are blended
    float alpha_reference; // 0 to 1
    float point_size;      // in pixels; default: 1
    float depth_bias, slope_depth_bias;
    weft_color blend_constant;
    float least_point_size, greatest_point_size; // 0: no limit
    uint8_t further_masked_channels[3];          // also masked in each target after the first
    uint8_t no_antialiasing;                     // all samples of a pixel are covered, or none
    uint8_t masked_samples; // a bit for each of eight samples of a pixel, repeated for more
    uint8_t reserved_bytes[3];
    float reserved[10];
} weft_render_state;

typedef enum weft_filter { WEFT_POINT = 1, WEFT_LINEAR, WEFT_ANISOTROPIC } weft_filter;
typedef enum weft_address {
    WEFT_WRAP = 1,
    WEFT_MIRROR,
    WEFT_CLAMP,
    WEFT_BORDER,
    WEFT_MIRROR_ONCE
} weft_address;

// All zeros is the default: linear, no mipmaps, clamped.
typedef struct weft_sampler {
    uint8_t minify, magnify, mipmap;
    uint8_t address[3];
    uint8_t anisotropy, first_level;
    float level_bias;
    weft_color border;
} weft_sampler;
WEFT_GROWS(weft_sampler, border);

// ---- Textures and meshes: objects that the host makes ------------------------------------------------------

// Four channels of uint8_t, uint16_t, half or float.
typedef enum weft_format { WEFT_RGBA8, WEFT_RGBA16, WEFT_RGBA16F, WEFT_RGBA32F } weft_format;
typedef enum weft_shape { WEFT_FLAT, WEFT_CUBE, WEFT_VOLUME } weft_shape;

typedef struct weft_texture {
    int width, height;
    int depth; // of a volume
    weft_shape shape;
    weft_format format;
    bool mipmaps;
} weft_texture;
WEFT_GROWS(weft_texture, mipmaps);

typedef enum weft_topology { WEFT_TRIANGLES, WEFT_LINES, WEFT_POINTS } weft_topology;

#define WEFT_MAX_ATTRIBUTES 16

// Fixed. More about each attribute would go in a second array, at the end of weft_mesh.
typedef struct weft_attribute {
    char semantic[24]; // in capitals and with its index: "POSITION0", "NORMAL0", "TEXCOORD1"
    size_t width;      // floats for each vertex, 1 to 4
    float *values;
} weft_attribute;

// Front faces are clockwise.
typedef struct weft_mesh {
    weft_topology topology;
    size_t vertex_count, index_count;
    uint32_t *indices;
    weft_attribute attributes[WEFT_MAX_ATTRIBUTES]; // up to the first of width 0
} weft_mesh;
WEFT_GROWS(weft_mesh, attributes);

// ---- Layers and passes -------------------------------------------------------------------------------------

// Stands for a node whose type has `draw`.
typedef struct weft_layer weft_layer;

// What a layer is drawn with.
struct weft_scene {
    weft_transform view, projection;
    int width, height; // of the viewport, which is usually the whole target
    int viewport_index, viewport_count;
    // The last two factors of `projection`, for what is drawn without the camera.
    weft_transform aspect, crop;
};
WEFT_GROWS(weft_scene, crop);

// What a node that draws keeps between frames. An object.
typedef struct weft_canvas weft_canvas;

#define WEFT_MAX_TARGETS 4

typedef struct weft_pass {
    int width, height;
    weft_format format;
    int samples; // for antialiasing; the driver's most if it has fewer
    bool depth_buffer;
    bool mipmaps;
    bool keep;   // starts from the canvas's last picture, not from the background
    bool covers; // nothing blends, so colors are stored as they are written, even where alpha is 0
    weft_color background;
    int further_targets; // for a shader's COLOR1 and up; fewer than WEFT_MAX_TARGETS
    bool red_only;       // drawing leaves the other channels as the background has them
    // The first thing drawn is by weft_shaders' `draw`, so the host need not clear what that hides.
    bool starts_with_shader;
} weft_pass;
WEFT_GROWS(weft_pass, starts_with_shader);

// What a node with a WEFT_SCREEN output requests for its window.
typedef struct weft_window {
    int width, height; // when it opens; 0: the host chooses
    bool fullscreen;
    int monitor;
} weft_window;
WEFT_GROWS(weft_window, monitor);

// A function that takes a node reports trouble by failing that node, and then returns NULL or false.
typedef struct weft_gfx {
    size_t size;

    // A new texture. `pixels` is tightly packed, row after row, then face after face.
    const weft_texture *(*texture)(weft_node *node, const weft_texture *description, const void *pixels);
    // A new reference to the texture of an image file. `pin` is the input to blame if it cannot be read.
    const weft_texture *(*image)(weft_node *node, size_t pin, const char *path);
    // Fills `pixels` with all of a flat texture. Waits for the GPU.
    void (*read)(const weft_texture *texture, weft_color *pixels);
    // A new mesh with the description's counts and attributes. Fill its arrays before it is drawn or output.
    weft_mesh *(*mesh)(weft_node *node, const weft_mesh *description);

    // Starts drawing into `*canvas`, which is NULL at first. Passes do not nest.
    bool (*begin)(weft_node *node, weft_canvas **canvas, const weft_pass *pass);
    // Draws a spread of layers, in order. From `draw`, fields of the scene that are newer than the plugin keep
    // the values that the node was drawn with.
    void (*draw_layers)(weft_spread layers, const weft_scene *scene);
    // Ends the pass and gives a new reference to its picture. Release the last picture before `begin`, by
    // asking for the output, and the same texture is used again unless another node has kept it.
    const weft_texture *(*end)(void);

    // Gives the size in pixels at which the node's picture is shown. The node runs again when that changes.
    void (*screen)(weft_node *node, const weft_window *wishes, int *width, int *height);

    // Until the pass ends, clip space fills this rectangle of pixels, and nothing is drawn outside it.
    void (*viewport)(int left, int top, int width, int height);
    // After `end`: a new reference to the picture of a target from 1 up, or NULL if the pass had no such.
    const weft_texture *(*target)(const weft_canvas *canvas, int index);
    // Whether `image` would answer at once. If not, the file is being decoded in the background, and the node
    // runs again when that is done. Without a window it is always true, so that no picture depends on timing. A
    // node also runs again when a file changes that it asked for in its last run.
    bool (*image_is_ready)(weft_node *node, const char *path);
    // The one clear texel that the host puts on a pin in place of a picture that could not be made. The caller
    // gets no reference of its own.
    const weft_texture *(*clear_texture)(weft_node *node);
    // Like `image`, for a file that may hold data. `image` gives clear texels the colour of their neighbours,
    // so that a sprite has no dark fringe; here they keep their own.
    const weft_texture *(*data_image)(weft_node *node, size_t pin, const char *path);
} weft_gfx;

#ifdef __cplusplus
}
#endif
#endif
