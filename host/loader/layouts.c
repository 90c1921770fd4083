#include "loader/layouts.h"

#include <weft/live.h>
#include <weft/shader.h>

static weft_layout find(uv_lib_t *library, const char *symbol, size_t first_size) {
    const weft_layout *exported;
    bool is_exported = uv_dlsym(library, symbol, (void **)&exported) == 0;
    return is_exported ? *exported : (weft_layout){first_size, first_size};
}

// Libraries of the first release export no layouts, so their structs end with the field that was the last then.
// The only one that comes in arrays, weft_field, had no padding after it.
#define FIND(library, type, field) \
    find(library, #type "_layout", offsetof(type, field) + sizeof(((type *)0)->field))

layouts layouts_read(uv_lib_t *library) {
    return (layouts){.sampler = FIND(library, weft_sampler, border),
                     .texture = FIND(library, weft_texture, mipmaps),
                     .mesh = FIND(library, weft_mesh, attributes),
                     .scene = FIND(library, weft_scene, crop),
                     .pass = FIND(library, weft_pass, starts_with_shader),
                     .window = FIND(library, weft_window, monitor),
                     .field = FIND(library, weft_field, part),
                     .draw = FIND(library, weft_draw, is_flat),
                     .plane = FIND(library, weft_plane, stride)};
}
