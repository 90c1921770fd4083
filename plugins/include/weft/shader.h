// Effect files, and drawing with them: the ability WEFT_SHADERS. On the engine's thread only, except `load`.
#ifndef WEFT_SHADER_H
#define WEFT_SHADER_H

#include <weft/gfx.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WEFT_SHADERS "weft.shaders"

// ---- What an effect file holds -----------------------------------------------------------------------------

// Values reach a shader in registers: one for each row of each element, filled from the left. Whole numbers
// and truth values are floats too.
typedef float weft_register[4];

typedef enum weft_parameter_kind {
    WEFT_PARAMETER_FLOAT,
    WEFT_PARAMETER_INT,
    WEFT_PARAMETER_BOOL,
    WEFT_PARAMETER_TEXTURE, // also stands for a sampler that names no texture
} weft_parameter_kind;

// Where an ISF file expects a parameter's value to come from.
typedef enum weft_parameter_source {
    WEFT_FROM_PIN, // or from what its semantic names
    WEFT_FROM_EVENT_PIN,
    WEFT_FROM_WAVE_PIN,     // a texture with a row for each channel of sound; silence is 0.5
    WEFT_FROM_SPECTRUM_PIN, // the same for its spectrum; silence is 0
    WEFT_FROM_TIME,
    WEFT_FROM_TIME_STEP,
    WEFT_FROM_FRAME,
    WEFT_FROM_DATE, // year, month, day, seconds since midnight
    WEFT_FROM_FILE,
    WEFT_FROM_PASS,
} weft_parameter_source;

typedef struct weft_parameter {
    const char *name;     // in the code; a struct's members are parameters of their own: "Light.Color"
    const char *label;    // its uiname, else its name
    const char *help;     // may be empty
    const char *semantic; // in capitals; may be empty
    weft_parameter_kind kind;
    unsigned rows, columns;
    unsigned elements; // 1 unless it is an array
    unsigned slot;     // its first register, or its index among the textures
    int sampler;       // of a texture: the lowest sampler register that reads it, or -1
    bool is_color;
    bool sets_state; // a pass or a sampler reads it, so it cannot vary within one draw
    weft_parameter_source source;
    double minimum, maximum; // equal: no range
    // The names of an int's values from 0 up, ending in NULL; NULL if they have none.
    const char *const *entries;
    const float *entry_values; // if given, what the entries stand for instead
    const char *file;          // the image of WEFT_FROM_FILE, as an absolute path
    double period; // adding this to the value, or to the move of a TEXTUREMATRIX, changes nothing; 0: unknown
} weft_parameter;

typedef struct weft_shader_pass {
    bool has_vertex_stage, has_pixel_stage;
    bool fixed_vertex_stage; // the vertex stage stands in for Direct3D's fixed functions
    const bool *reads;       // for each parameter, whether the pass uses it
    // Of an ISF file: the texture that the pass draws, or NULL; whether that lasts into the next frame; and
    // whether it holds floats.
    const weft_parameter *target;
    bool persistent, floats;
    bool half_pixel; // the vertex stage has Direct3D 9's pixel centres, half a pixel up and to the left
} weft_shader_pass;

typedef struct weft_technique {
    const char *name;
    size_t pass_count;
    const weft_shader_pass *const *passes;
} weft_technique;

// A translated effect file. An object.
typedef struct weft_shader {
    const char *error;        // "file:line:column: cause" if it could not be translated, else NULL
    const char *const *files; // all that were read or missed; ends in NULL
    const char *help;
    bool is_filter; // an ISF file or a lone pixel shader; it has one technique
    size_t parameter_count;
    const weft_parameter *const *parameters;
    size_t technique_count;
    const weft_technique *const *techniques;
    size_t register_count, texture_count;
    const weft_register *initial; // the registers as the file sets them
} weft_shader;

// A shader with values for its parameters. On a pin, it is an object that holds on to all it points to.
// Fixed, as one plugin makes it and another reads it. New values come as parameters of its shader.
typedef struct weft_effect {
    const weft_shader *shader;
    size_t technique;
    weft_register *registers;
    const weft_texture **textures; // NULL is white
} weft_effect;

// ---- Drawing -----------------------------------------------------------------------------------------------

// Memory that the GPU reads directly. An object. Any thread may fill it until it is first drawn; never read it.
typedef struct weft_records {
    void *bytes;
} weft_records;

typedef enum weft_field_kind {
    WEFT_FIELD_FLOATS, // all of the parameter's floats, with no gaps
    // A weft_transform. The parameter is that times the matrix in its own registers.
    WEFT_FIELD_PRODUCT,
    WEFT_FIELD_VISIBLE, // a float, for no parameter: the slice is left out where it is 0
} weft_field_kind;

// A parameter that each slice takes from its record.
typedef struct weft_field {
    uint16_t parameter;
    uint16_t offset; // in the record, in units of four bytes
    uint8_t kind;
    bool inverse, transpose; // of a product, in this order
    uint8_t part;            // 0: the draw's `records`; else `parts[part - 1]`
} weft_field;
WEFT_GROWS(weft_field, part);

// Records may come in parts, so that one that has not changed stays on the GPU.
#define WEFT_MAX_PARTS 8

// Fixed. More about each part would go in a second array, at the end of weft_draw.
typedef struct weft_part {
    const weft_records *records;
    size_t record_size;
} weft_part;

// The vertex or the pixel stage of one pass of an effect's technique. Fixed, like weft_part.
typedef struct weft_stage {
    const weft_effect *effect; // NULL: no stage
    size_t pass;
} weft_stage;

typedef struct weft_draw {
    // The stages of each kind run in turn. One's outputs replace the inputs of the next that have the same
    // semantic. The pass of the last pixel stage adds its render states to `state`.
    weft_stage vertex[2], pixel[2];
    weft_render_state state;
    // NULL: a slice is a quad with no attributes, whose corners have the SV_VertexID 0 to 3, row by row.
    const weft_mesh *mesh;
    size_t first, count; // slices

    // What varies from slice to slice among the parameters of the first vertex stage's effect.
    const weft_records *records;
    size_t record_size; // 4, 8 or a multiple of 16
    const weft_field *fields;
    size_t field_count;

    // If given, stands in for the states of every sampler whose file sets none.
    const weft_sampler *sampler;

    weft_part parts[WEFT_MAX_PARTS - 1];
    // If given, a uint32_t for each slice: the index of its record.
    const weft_records *order;
    // A promise that lets the host draw quads in a faster way: each is a parallelogram with one z and w, its
    // corners differ only in POSITION0.xy and TEXCOORD0.xy, and the pixel stages of the first vertex stage's
    // effect sample only at TEXCOORD0.
    bool is_flat;
} weft_draw;
WEFT_GROWS(weft_draw, is_flat);

typedef struct weft_shaders {
    size_t size;
    // A new reference to a translated file, with `error` set if that failed. A path that is not absolute is
    // one of weft's own shaders. Any thread.
    const weft_shader *(*load)(const char *path);
    // New records, or NULL with the node failed.
    weft_records *(*records)(weft_node *node, size_t size);
    // Draws in the current pass, all slices at once.
    void (*draw)(weft_node *node, const weft_draw *draw);
    // Has the driver compile what `draw` would need, and draws nothing. Needs no pass.
    void (*compile)(weft_node *node, const weft_draw *draw);
    // Sets the width or the height if the pass has a formula for it, as in an ISF file.
    void (*pass_size)(const weft_effect *effect, size_t pass, int *width, int *height);
} weft_shaders;

#ifdef __cplusplus
}
#endif
#endif
