// Through glslang and SPIRV-Cross, to the GLSL of an fx_stage.
#pragma once

#include "report.h"

#include <spirv_cross_c.h>

// From plain HLSL. `locations` is a growing array with the location of each #line, counted from 1.
const char *glsl_translate(const char *source, const location *locations, location entry);

// Called before SPIRV-Cross writes anything. A variable that it names fx_NAME comes out as $NAME.
typedef void glsl_preparation(spvc_compiler compiler, void *context);
// From GLSL, whose lines are those of `entry`'s file. The result declares no uniform, input or output.
const char *glsl_rewrite(const char *source, bool is_vertex_stage, location entry, glsl_preparation *prepare,
                         void *context);
