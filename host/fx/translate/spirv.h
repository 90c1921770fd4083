// glslang's C interface cannot name an entry point, so this one call is C++.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum spirv_source { SPIRV_FROM_HLSL, SPIRV_FROM_VERTEX_GLSL, SPIRV_FROM_PIXEL_GLSL } spirv_source;

// Compiles a shader whose entry point is `main`. Gives NULL, or glslang's error log. Nothing is ever freed.
const char *spirv_compile(const char *source, spirv_source kind, const uint32_t **words, size_t *count);

#ifdef __cplusplus
}
#endif
