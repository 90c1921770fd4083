// ISF, the Interactive Shader Format: a GLSL pixel shader under a JSON header, and maybe a vertex shader.
#pragma once

#include "fx/isf_header.h"
#include "stage.h"
#include "token.h"

// isf.c
cJSON *isf_translate(const char *path);

// isf_stage.c
typedef struct isf_shader {
    stage stage;        // its `glsl` lacks `$main`
    builder start, end; // what `$main` does before and after the file's own
    bool reads_pass_index;
} isf_shader;

// `text` is that of the file at `path`. An error about a name from the header is reported at that name's line
// in `header_lines`.
isf_shader isf_compile(const isf_header *header, const unsigned *header_lines, const char *path,
                       const char *text, bool is_vertex_stage);
// The shader for one pass. PASSINDEX is a constant in it, so the driver drops the code of the other passes.
stage isf_specialize(const isf_shader *shader, size_t pass);

// isf_prelude.c
// The file's text, after all that ISF declares for it.
const char *isf_source(const isf_header *header, const unsigned *header_lines, const token *tokens,
                       bool is_vertex_stage);
const char *isf_type_of(const weft_parameter *parameter);
// The uniform of parameter N has the location N, and PASSINDEX this one.
enum { PASS_INDEX_LOCATION = ISF_MAX_PARAMETERS };

// isf_text.c
// The words of GLSL 4.50 that the file uses as names of its own, as a list for `is_among`.
const char *isf_keywords_as_names(const isf_header *header, const token *tokens);
// What a word becomes, given that list.
const char *isf_name(const char *word, const char *keywords);
void isf_add_text(builder *source, const token *tokens, const char *keywords);
