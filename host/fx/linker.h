// What link.c shares with link_tiles.c.
#pragma once

#include "base/text.h"
#include "fx/link.h"

typedef struct linker {
    const link_key *key;
    builder *out;
    const char **declared; // the semantics that have a variable in the function being written
    const char **varyings; // those that pass from the vertex to the pixel shader
    size_t passed_registers;
    bool pixel_reads_records;
} linker;

#define EMIT(...) builder_format(linker->out, __VA_ARGS__)
#define EACH_STAGE(k, first, end) \
    for (size_t k = (first); k < (end); k++) /* NOLINT(bugprone-macro-parentheses): declares k */ \
        if (linker->key->stages[k])

// Finds the varyings. The linker writes to `out`.
linker linker_start(const link_key *key, builder *out);
void linker_free(linker *linker);

// These write at file scope.
void linker_declare_uniforms(linker *linker);
void linker_declare_records(linker *linker);
void linker_define_stages(linker *linker, size_t first, size_t end);

// These write within a function, where `v_SEMANTIC` carries a value from one stage to the next.
// Starts a statement that sets a semantic's variable.
void linker_assign(linker *linker, const char *semantic);
// Computes `visible`, `v_POSITION0` and the varyings from `slice` and `vertex`.
void linker_run_vertex_stages(linker *linker, const char *const *attributes);
// Computes `v_COLOR0` from the varyings.
void linker_run_pixel_stages(linker *linker);
