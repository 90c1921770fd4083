// Everything is one kind of shape: a rounded rectangle that may be turned, hollow, soft, shaded or textured.
#include "ui/paint.h"

#include "base/array.h"
#include "base/object.h"
#include "base/text.h"
#include "gfx/context.h"
#include "gfx/draw.h"
#include "gfx/pass.h"

#include "ui/glyphs.h"

// In pixels; the shader reads it as seven texels.
typedef struct shape {
    point middle, half_size;
    point direction;
    float radius, border; // a border of 0 fills it
    float softness, unused[3];
    rect texture; // in texture coordinates
    weft_color first_color, last_color;
    float limits[4];
} shape;

typedef struct placed_picture {
    shape shape;
    const weft_texture *texture;
} placed_picture;

static const char vertex_source[] = //
    "layout(std140, binding = 0) uniform Header { uint first, end, copies, corners; vec2 pixel_size; };\n"
    "layout(binding = RECORDS_UNIT) uniform samplerBuffer shapes;\n"
    "out vec4 place, color;\n" // within the shape, and in the texture
    "flat out vec4 form, limits;\n"
    "flat out float softness;\n"
    "void main() {\n"
    "    uint index = first + gl_InstanceID * copies + (gl_VertexID >> 2);\n"
    "    int at = 7 * int(min(index, end - 1));\n"
    "    vec4 box = texelFetch(shapes, at), turn = texelFetch(shapes, at + 1), area = texelFetch(shapes, at + "
    "3);\n"
    "    softness = texelFetch(shapes, at + 2).x;\n"
    "    vec2 local = (vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2 - 1) * (box.zw + softness / 2);\n"
    "    vec2 share = local / max(box.zw, 1e-3) / 2 + 0.5;\n"
    "    place = vec4(local, area.xy + share * area.zw);\n"
    "    color = mix(texelFetch(shapes, at + 4), texelFetch(shapes, at + 5), share.x);\n"
    "    form = vec4(box.zw, turn.zw);\n"
    "    limits = texelFetch(shapes, at + 6);\n"
    "    vec2 pixel = box.xy + local.x * turn.xy + local.y * vec2(-turn.y, turn.x);\n"
    "    gl_Position = index < end ? vec4((pixel * pixel_size * 2 - 1) * vec2(1, -1), 0, 1) : vec4(2, 2, 2, "
    "1);\n"
    "}\n";

static const char pixel_source[] = //
    "layout(binding = 0) uniform sampler2D picture;\n"
    "in vec4 place, color;\n"
    "flat in vec4 form, limits;\n"
    "flat in float softness;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    vec2 beyond = abs(place.xy) - form.xy + form.z;\n"
    "    float distance = length(max(beyond, 0)) + min(max(beyond.x, beyond.y), 0) - form.z;\n"
    "    distance = form.w > 0 ? abs(distance + form.w / 2) - form.w / 2 : distance;\n"
    "    float coverage = clamp(0.5 - distance / softness, 0, 1);\n"
    "    coverage = softness > 1 ? coverage * coverage : coverage;\n"
    "    vec2 within = step(limits.xy, gl_FragCoord.xy) * step(gl_FragCoord.xy, limits.zw);\n"
    // A picture is mostly shown far smaller than it is, and may lack mipmaps.
    "    vec2 pixel = vec2(dFdx(place.z), dFdy(place.w));\n"
    "    vec4 sum = vec4(0);\n"
    "    for (int i = 0; i < TAPS * TAPS; i++)\n"
    "        sum += texture(picture, place.zw + pixel * ((vec2(i % TAPS, i / TAPS) + 0.5) / TAPS - 0.5));\n"
    "    result = color * sum / (TAPS * TAPS) * vec4(1, 1, 1, coverage * within.x * within.y);\n"
    "}\n";

static unsigned shape_program, picture_program;
static weft_canvas *canvas;
static bool painting;
static float scale = 1;
static rect limits = {0, 0, INFINITY, INFINITY};
static shape *shapes;
static placed_picture *pictures;

static unsigned make_program(int taps) {
    char *start =
        text_format("#version 450\n#define RECORDS_UNIT %d\n#define TAPS %d\n", DRAW_RECORDS_UNIT, taps);
    char *vertex = text_format("%s%s", start, vertex_source), *pixel = text_format("%s%s", start, pixel_source);
    unsigned program = program_new(vertex, pixel);
    free(start);
    free(vertex);
    free(pixel);
    return program;
}

const char *paint_open(void) {
    if (!(shape_program = make_program(1)) || !(picture_program = make_program(2)))
        return gfx_error();
    return glyphs_open();
}

void paint_close(void) {
    glyphs_close();
    program_free(shape_program);
    program_free(picture_program);
    object_release(canvas);
    canvas = NULL;
    shape_program = picture_program = 0;
    arrfree(shapes);
    arrfree(pictures);
}

bool paint_begin(int width, int height, float new_scale, weft_color background) {
    scale = new_scale;
    return painting = pass_begin(&canvas, &(weft_pass){width, height, .background = background});
}

const weft_texture *paint_end(void) {
    paint_layer();
    painting = false;
    const weft_texture *picture = pass_end();
    object_release(picture); // the canvas holds it too
    return picture;
}

bool is_painting(void) {
    return painting;
}

float paint_scale(void) {
    return scale;
}

static void draw_shapes(unsigned program, const weft_records *records, size_t first, size_t count,
                        const weft_texture *texture) {
    draw_texture use = {texture, WEFT_FLAT, {.mipmap = WEFT_POINT, .level_bias = -0.5F}};

    draw(&(draw_call){program,
                      &(weft_render_state){0},
                      NULL,
                      (const char *const[]){NULL},
                      first,
                      count,
                      {{records, sizeof *shapes}},
                      .textures = &use,
                      .texture_count = 1});
}

void paint_layer(void) {
    size_t shape_count = arrlenu(shapes);
    EACH (picture, pictures)
        arrput(shapes, picture->shape);
    weft_records *records = arrlenu(shapes) ? records_new(arrlenu(shapes) * sizeof *shapes) : NULL;
    if (records) {
        memcpy(records->bytes, shapes, arrlenu(shapes) * sizeof *shapes);
        draw_shapes(shape_program, records, 0, shape_count, glyphs_atlas());
        for (size_t i = 0; i < arrlenu(pictures); i++)
            draw_shapes(picture_program, records, shape_count + i, 1, pictures[i].texture);
    }
    object_release(records);
    ARRAY_CLEAR(shapes);
    ARRAY_CLEAR(pictures);
}

rect paint_clip(rect narrower) {
    rect previous = limits;
    limits = rect_overlap(limits, narrower);
    return previous;
}

void paint_unclip(rect previous) {
    limits = previous;
}

rect paint_clip_rect(void) {
    return limits;
}

// A plain shape from a box in pixels.
static shape shape_of(rect box, float radius, weft_color color) {
    float solid = 2.0F / (float)glyphs_atlas()->width;
    return (shape){rect_middle(box),
                   {box.width / 2, box.height / 2},
                   {1, 0},
                   fminf(radius, fminf(box.width, box.height) / 2),
                   .softness = 1,
                   .texture = {solid, solid, 0, 0},
                   .first_color = color,
                   .last_color = color,
                   .limits = {limits.x * scale, limits.y * scale, rect_right(limits) * scale,
                              rect_bottom(limits) * scale}};
}

static rect snapped(rect box) {
    float x = roundf(box.x * scale), y = roundf(box.y * scale);
    return (rect){x, y, fmaxf(roundf(rect_right(box) * scale) - x, 1),
                  fmaxf(roundf(rect_bottom(box) * scale) - y, 1)};
}

static bool is_visible(rect box) {
    return painting && box.width > 0 && box.height > 0 && rects_intersect(box, limits);
}

static shape *add_box(rect box, float radius, weft_color color) {
    arrput(shapes, shape_of(snapped(box), radius * scale, color));
    return &arrlast(shapes);
}

void paint_box(rect box, float radius, weft_color color) {
    if (is_visible(box))
        add_box(box, radius, color);
}

void paint_outline(rect box, float radius, float width, weft_color color) {
    if (is_visible(box))
        add_box(box, radius, color)->border = fmaxf(roundf(width * scale - 0.01F), 1);
}

void paint_shadow(rect box, float radius, float blur, weft_color color) {
    if (is_visible(rect_inset(box, -blur, -blur)))
        add_box(box, radius + blur / 2, color)->softness = fmaxf(2 * blur * scale, 1);
}

void paint_gradient(rect box, bool downwards, weft_color from, weft_color to) {
    if (!is_visible(box))
        return;
    shape *added = add_box(box, 0, from);
    added->last_color = to;
    if (downwards) {
        added->half_size = (point){added->half_size.y, added->half_size.x};
        added->direction = (point){0, 1};
    }
}

void paint_line(point from, point to, float width, weft_color color) {
    if (!is_visible(rect_inset(rect_between(from, to), -width, -width)))
        return;
    float length = distance_between(from, to);
    point middle = {(from.x + to.x) / 2 * scale, (from.y + to.y) / 2 * scale};
    arrput(shapes, shape_of(rect_around(middle, (length + width) * scale, width * scale), INFINITY, color));
    if (length > 0)
        arrlast(shapes).direction = (point){(to.x - from.x) / length, (to.y - from.y) / length};
}

void paint_disc(point middle, float radius, weft_color color) {
    paint_line(middle, middle, 2 * radius, color);
}

void paint_texture(rect box, float radius, const weft_texture *texture) {
    if (!is_visible(box) || !texture || texture->shape != WEFT_FLAT)
        return;
    float zoom = fminf(box.width / (float)texture->width, box.height / (float)texture->height);
    rect fitted = rect_around(rect_middle(box), (float)texture->width * zoom, (float)texture->height * zoom);
    // A very thin texture, such as a color ramp, is stretched to fill the box, as it would hardly be visible
    // otherwise.
    if (fminf(fitted.width, fitted.height) < fminf(box.width, box.height) / 6)
        fitted = box;
    placed_picture placed = {shape_of(snapped(fitted), radius * scale, COLOR_WHITE), texture};
    placed.shape.texture = (rect){0, 0, 1, 1};
    arrput(pictures, placed);
}

void paint_swatch(rect box, float radius, weft_color color) {
    if (color.a < 1 && is_visible(box)) {
        paint_box(box, radius, HEX(0x50545e));
        rect inner = rect_inset(box, 1, 1);
        float side = inner.height / 2;
        for (int i = 0; (float)i * side < inner.width && side > 1; i++)
            paint_box(
                rect_overlap((rect){inner.x + (float)i * side, inner.y + (float)(i % 2) * side, side, side},
                             inner),
                0, HEX(0x8a8f9b));
    }
    paint_box(box, radius, color);
}

void paint_glyph(point pen, const weft_glyph *wanted, float pixels, weft_color color) {
    glyph glyph;
    float whole = floorf(pen.x);
    int phase = (int)((pen.x - whole) * GLYPH_PHASES) % GLYPH_PHASES;
    if (!glyph_find(wanted, pixels, phase, &glyph)) {
        paint_layer();
        glyphs_forget();
        if (!glyph_find(wanted, pixels, phase, &glyph))
            return;
    }
    if (glyph.width == 0)
        return;
    if (wanted->is_colored)
        color = (weft_color){1, 1, 1, color.a};
    float texel = 1 / (float)glyphs_atlas()->width;
    arrput(shapes,
           shape_of((rect){whole + glyph.left, pen.y + glyph.top, glyph.width, glyph.height}, 0, color));
    arrlast(shapes).texture =
        (rect){glyph.u * texel, glyph.v * texel, glyph.width * texel, glyph.height * texel};
}
