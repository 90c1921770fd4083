#include "gfx/present.h"

#include "gfx/internal.h"

#include <math.h>

static const char vertex_source[] = //
    "#version 450\n"
    "out vec2 uv;\n"
    "void main() {\n"
    "    uv = vec2(gl_VertexID == 1 ? 2 : 0, gl_VertexID == 2 ? 2 : 0);\n"
    "    gl_Position = vec4(2 * uv.x - 1, 1 - 2 * uv.y, 0, 1);\n"
    "}\n";

// Texels are laid over black before they are mixed, or the colour of clear ones would show at edges.
#define PIXEL_SOURCE(color) \
    "#version 450\n" \
    "layout(binding = 0) uniform sampler2D picture;\n" \
    "in vec2 uv;\n" \
    "out vec4 result;\n" \
    "vec3 over_black(vec2 at) {\n" \
    "    ivec2 texel = clamp(ivec2(at), ivec2(0), textureSize(picture, 0) - 1);\n" \
    "    vec4 color = clamp(texelFetch(picture, texel, 0), 0, 1);\n" \
    "    return color.rgb * color.a;\n" \
    "}\n" \
    "vec3 bilinear(vec2 at) {\n" \
    "    vec2 corner = floor(at - 0.5), weight = at - 0.5 - corner;\n" \
    "    return mix(mix(over_black(corner), over_black(corner + vec2(1, 0)), weight.x),\n" \
    "               mix(over_black(corner + vec2(0, 1)), over_black(corner + 1), weight.x), weight.y);\n" \
    "}\n" \
    "void main() { result = vec4(" color "(uv * textureSize(picture, 0)), 1); }\n"

// For a texture at its own size, and for one that is scaled.
static const char *const pixel_sources[] = {PIXEL_SOURCE("over_black"), PIXEL_SOURCE("bilinear")};
static _Thread_local unsigned programs[2];

void present(const weft_texture *texture, int width, int height) {
    bool shown = texture && texture->shape == WEFT_FLAT;
    double scale = shown ? fmin((double)width / texture->width, (double)height / texture->height) : 0;
    int fitted_width = shown ? (int)lround(texture->width * scale) : 0;
    int fitted_height = shown ? (int)lround(texture->height * scale) : 0;
    if (fitted_width != width || fitted_height != height)
        glClearNamedFramebufferfv(0, GL_COLOR, 0, (GLfloat[]){0, 0, 0, 1});
    if (!shown)
        return;
    bool is_scaled = scale != 1;
    if (!programs[is_scaled])
        programs[is_scaled] = program_new(vertex_source, pixel_sources[is_scaled]);
    // Contexts share textures and programs, but not vertex arrays.
    GLuint vertex_array;
    glCreateVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glViewport((width - fitted_width) / 2, (height - fitted_height) / 2, fitted_width, fitted_height);
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glDisable(GL_BLEND);
    glUseProgram(programs[is_scaled]);
    glBindTextureUnit(0, texture_name(texture));
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindTextureUnit(0, 0); // a texture that is bound in any context is not freed
    glDeleteVertexArrays(1, &vertex_array);
}

void present_close(void) {
    for (size_t i = 0; i < 2; i++) {
        program_free(programs[i]);
        programs[i] = 0;
    }
}
