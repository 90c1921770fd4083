#include "gfx/census.h"

#include "base/memory.h"
#include "gfx/internal.h"
#include "gfx/planes.h"

// Drivers hand out small numbers, so after this many unused ones in a row there are no more.
enum { MAX_NAME_GAP = 4096 };

size_t gfx_count_objects(void) {
    if (!gfx_is_open())
        return 0;
    samplers_trim(true);
    textures_trim(true);
    buffers_trim(true);
    planes_trim();
    const PFNGLISBUFFERPROC kinds[] = {glIsBuffer,      glIsTexture,      glIsProgram,
                                       glIsShader,      glIsSampler,      glIsQuery,
                                       glIsFramebuffer, glIsRenderbuffer, glIsVertexArray};
    size_t count = 0;
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        for (GLuint name = 1, last = 0; name - last <= MAX_NAME_GAP; name++) {
            bool exists = kinds[kind](name);
            count += exists;
            last = exists ? name : last;
        }
    }
    return count;
}
