// In the GLSL, `v_SEMANTIC` carries a value from one stage to the next, and stage K's names start with "sK_".
#include "fx/linker.h"

#include "base/array.h"

#include <string.h>

// Up to this many registers of per-slice parameters go from the vertex to the pixel shader as varyings, which
// is fastest. With more, the pixel shader reads the records itself.
enum { MAX_PASSED_REGISTERS = 8 };

static const char *const colors[WEFT_MAX_TARGETS] = {"COLOR0", "COLOR1", "COLOR2", "COLOR3"};
static const char *const clip_distances[] = {"SV_CLIPDISTANCE0", "SV_CLIPDISTANCE1", "SV_CLIPDISTANCE2",
                                             "SV_CLIPDISTANCE3", "SV_CLIPDISTANCE4", "SV_CLIPDISTANCE5",
                                             "SV_CLIPDISTANCE6", "SV_CLIPDISTANCE7"};

static bool array_has(const char **list, const char *semantic) {
    EACH (item, list)
        if (text_equal(*item, semantic))
            return true;
    return false;
}

static bool list_has(const char *const *list, const char *semantic) {
    while (*list && !text_equal(*list, semantic))
        list++;
    return *list;
}

static bool is_output_of(const linker *linker, size_t first, size_t end, const char *semantic) {
    EACH_STAGE(k, first, end) {
        if (list_has(linker->key->stages[k]->outputs, semantic))
            return true;
    }
    return false;
}

static bool has_vertex_stage(const linker *linker) {
    return linker->key->stages[0] || linker->key->stages[1];
}

static size_t register_count(const weft_parameter *parameter) {
    return (size_t)parameter->rows * parameter->elements;
}

// ---- Parameters --------------------------------------------------------------------------------------------

static const weft_field *field_of(const linker *linker, size_t k, size_t parameter) {
    const link_key *key = linker->key;
    for (size_t i = 0; i < key->field_count && key->uses_fields[k]; i++)
        if (key->fields[i].kind != WEFT_FIELD_VISIBLE && key->fields[i].parameter == parameter)
            return &key->fields[i];
    return NULL;
}

void linker_declare_uniforms(linker *linker) {
    EMIT("#version 450\n"
         "layout(std140, binding = 0) uniform Uniforms {\n"
         "  uint first_slice, end_slice, copies, vertex_count;\n"
         "  vec2 pixel_size;\n"
         "  float alpha_reference, point_size;\n"
         "  vec2 point_size_range;\n");
    EACH_STAGE(k, 0, LINK_STAGES) {
        const fx_stage *stage = linker->key->stages[k];
        for (size_t i = 0; i < stage->parameter_count; i++) {
            size_t index = stage->parameters[i];
            EMIT("  vec4 s%zu_%s%zu[%zu];\n", k, field_of(linker, k, index) ? "u" : "p", index,
                 register_count(linker->key->shaders[k]->parameters[index]));
        }
    }
    EMIT("};\n");
}

// The records are a buffer texture, since software drivers read a storage buffer one lane and one float at a
// time.
void linker_declare_records(linker *linker) {
    EMIT("uint record;\n");
    if (linker->key->is_ordered)
        EMIT("layout(binding = %d) uniform usamplerBuffer order;\n", DRAW_ORDER_UNIT);
    for (int part = 0; part < WEFT_MAX_PARTS; part++) {
        unsigned texels = (linker->key->record_words[part] + 3) / 4;
        if (!texels)
            continue;
        EMIT("layout(binding = %d) uniform samplerBuffer records%d;\n", DRAW_RECORDS_UNIT + part, part);
        EMIT("float word%d(uint at) { return texelFetch(records%d, int(record * %u + at / 4))[at %% 4]; }\n",
             part, part, texels);
    }
}

// Fills the array `name` with the registers of a parameter that varies.
static void load_field(linker *linker, size_t k, const weft_field *field, const char *name) {
    const weft_parameter *parameter = linker->key->shaders[k]->parameters[field->parameter];
    unsigned at = field->offset, index = field->parameter, part = field->part;
    if (field->kind == WEFT_FIELD_PRODUCT) {
        // GLSL takes the rows for columns, which turns the order of the product round.
        EMIT("  {\n    mat4 m = mat4(");
        for (unsigned row = 0; row < 4; row++)
            EMIT("s%zu_u%u[%u]%s", k, index, MIN(row, parameter->rows - 1), row < 3 ? ", " : ")");
        for (unsigned i = 0; i < 16; i++)
            EMIT("%sword%u(%u)%s", i ? ", " : " * mat4(", part, at + i, i < 15 ? "" : ");\n");
        EMIT("%s%s", field->inverse ? "    m = inverse(m);\n" : "",
             field->transpose ? "    m = transpose(m);\n" : "");
        for (unsigned row = 0; row < parameter->rows; row++)
            EMIT("    s%zu_%s%u[%u] = m[%u];\n", k, name, index, row, row);
        EMIT("  }\n");
    } else {
        EMIT("  for (uint i = 0; i < %zu; i++) s%zu_%s%u[i] = vec4(", register_count(parameter), k, name,
             index);
        for (unsigned column = 0; column < 4; column++) {
            if (column < parameter->columns)
                EMIT("word%u(%u + i * %u)", part, at + column, parameter->columns);
            else
                EMIT("0");
            EMIT(column < 3 ? ", " : ");\n");
        }
    }
}

// What the emit_ functions write. COUNT writes nothing; WRITE_OUT and READ_IN set and read outputs and inputs.
typedef enum field_action { COUNT, DECLARE, DECLARE_OUT, DECLARE_IN, LOAD, WRITE_OUT, READ_IN } field_action;

static void emit_fields(linker *linker, size_t first, size_t end, field_action action) {
    EACH_STAGE(k, first, end) {
        const fx_stage *stage = linker->key->stages[k];
        for (size_t i = 0; i < stage->parameter_count; i++) {
            size_t index = stage->parameters[i];
            const weft_field *field = field_of(linker, k, index);
            if (!field)
                continue;
            size_t count = register_count(linker->key->shaders[k]->parameters[index]);
            switch (action) {
            case COUNT: linker->passed_registers += count; break;
            case DECLARE: EMIT("vec4 s%zu_p%zu[%zu];\n", k, index, count); break;
            case DECLARE_OUT: EMIT("flat out vec4 s%zu_f%zu[%zu];\n", k, index, count); break;
            case DECLARE_IN: EMIT("flat in vec4 s%zu_f%zu[%zu];\n", k, index, count); break;
            case LOAD: load_field(linker, k, field, "p"); break;
            case WRITE_OUT: load_field(linker, k, field, "f"); break;
            case READ_IN: EMIT("  s%zu_p%zu = s%zu_f%zu;\n", k, index, k, index); break;
            }
        }
    }
}

// ---- Stages ------------------------------------------------------------------------------------------------

void linker_define_stages(linker *linker, size_t first, size_t end) {
    static const char *const sampler_types[] = {
        [WEFT_FLAT] = "sampler2D", [WEFT_CUBE] = "samplerCube", [WEFT_VOLUME] = "sampler3D"};
    emit_fields(linker, first, end, DECLARE);
    size_t unit = 0;
    EACH_STAGE(k, 0, end) {
        const fx_stage *stage = linker->key->stages[k];
        if (k < first) {
            unit += stage->sampler_count;
            continue;
        }
        for (size_t i = 0; i < stage->sampler_count; i++)
            EMIT("layout(binding = %zu) uniform %s s%zu_s%zu;\n", unit++,
                 sampler_types[stage->samplers[i].shape], k, stage->samplers[i].sampler);
        for (const char *const *input = stage->inputs; *input; input++)
            EMIT("vec4 s%zu_in_%s;\n", k, *input);
        for (const char *const *output = stage->outputs; *output; output++)
            EMIT("vec4 s%zu_out_%s;\n", k, *output);
        const char *rest = stage->glsl;
        for (const char *mark; (mark = strchr(rest, '$')); rest = mark + 1)
            EMIT("%.*ss%zu_", (int)(mark - rest), rest, k);
        EMIT("%s\n", rest);
    }
}

void linker_assign(linker *linker, const char *semantic) {
    bool is_new = !array_has(linker->declared, semantic);
    if (is_new)
        arrput(linker->declared, semantic);
    EMIT("  %sv_%s = ", is_new ? "vec4 " : "", semantic);
}

// Makes sure that a semantic has a variable: what nothing supplies is white for a colour, else at the origin.
static void require(linker *linker, const char *semantic) {
    if (array_has(linker->declared, semantic))
        return;
    linker_assign(linker, semantic);
    EMIT(text_equal(semantic, "COLOR0") ? "vec4(1);\n" : "vec4(0, 0, 0, 1);\n");
}

static void call_stages(linker *linker, size_t first, size_t end) {
    EACH_STAGE(k, first, end) {
        const fx_stage *stage = linker->key->stages[k];
        for (const char *const *input = stage->inputs; *input; input++) {
            require(linker, *input);
            EMIT("  s%zu_in_%s = v_%s;\n", k, *input, *input);
        }
        EMIT("  s%zu_main();\n", k);
        for (const char *const *output = stage->outputs; *output; output++) {
            linker_assign(linker, *output);
            EMIT("s%zu_out_%s;\n", k, *output);
        }
    }
}

static void assign_value(linker *linker, const char *semantic, const char *value) {
    linker_assign(linker, semantic);
    EMIT("%s;\n", value);
}

// ---- The two shaders ---------------------------------------------------------------------------------------

// With Wrap0, a triangle whose coordinates lie on both sides of the seam goes through it. `high` is 1 at
// corners above a half, so that the pixel shader can tell the mean of those and of the others. If the two are
// more than a half apart, it adds 1 at the low corners.
static void emit_wrap_seams(linker *linker, field_action action) {
    static const char *const code[] = {
        [DECLARE_OUT] = "out vec4 high%1$d, high_part%1$d;\n",
        [DECLARE_IN] = "in vec4 high%1$d, high_part%1$d;\n",
        [WRITE_OUT] =
            "  high%1$d = step(0.5, v_TEXCOORD%1$d) * vec4(notEqual(%2$d & ivec4(1, 2, 4, 8), ivec4(0)));\n"
            "  high_part%1$d = high%1$d * v_TEXCOORD%1$d;\n",
        [READ_IN] = "  v_TEXCOORD%1$d += (1 - high%1$d) * vec4(greaterThan(\n"
                    "    high_part%1$d - high%1$d * v_TEXCOORD%1$d, high%1$d * (1 - high%1$d) / 2));\n"};
    for (int i = 0; i < (int)COUNT_OF(linker->key->wrapped); i++) {
        char semantic[] = "TEXCOORD0";
        semantic[strlen("TEXCOORD")] += i;
        if (linker->key->wrapped[i] && array_has(linker->varyings, semantic))
            EMIT(code[action], i, linker->key->wrapped[i]);
    }
}

// Declares or sets the targets after the first. Gives a bit for each target that is written.
static unsigned emit_targets(linker *linker, field_action action) {
    unsigned written = 1;
    for (int i = 1; i < WEFT_MAX_TARGETS; i++) {
        if (!is_output_of(linker, LINK_FIRST_PIXEL_STAGE, LINK_STAGES, colors[i]))
            continue;
        written |= 1U << i;
        if (action != COUNT)
            EMIT(action == DECLARE ? "layout(location = %1$d) out vec4 color%1$d;\n"
                                   : "  color%1$d = v_COLOR%1$d;\n",
                 i);
    }
    return written;
}

static void find_attributes(const linker *linker, const char **attributes) {
    size_t count = 0;
    EACH_STAGE(k, 0, LINK_FIRST_PIXEL_STAGE) {
        for (const char *const *input = linker->key->stages[k]->inputs; *input; input++)
            if (count < WEFT_MAX_ATTRIBUTES && !text_starts_with(*input, "SV_") &&
                !is_output_of(linker, 0, k, *input) && !list_has(attributes, *input))
                attributes[count++] = *input;
    }
}

static bool is_sprite_coordinate(const linker *linker, const char *semantic) {
    return linker->key->point_sprites && text_starts_with(semantic, "TEXCOORD");
}

static void consider_varying(linker *linker, const char *semantic) {
    bool supplied = has_vertex_stage(linker) ? is_output_of(linker, 0, LINK_FIRST_PIXEL_STAGE, semantic)
                                             : text_equal(semantic, "TEXCOORD0");
    if (supplied && !array_has(linker->varyings, semantic))
        arrput(linker->varyings, semantic);
}

static void find_varyings(linker *linker) {
    EACH_STAGE(k, LINK_FIRST_PIXEL_STAGE, LINK_STAGES) {
        for (const char *const *input = linker->key->stages[k]->inputs; *input; input++)
            if (!is_output_of(linker, LINK_FIRST_PIXEL_STAGE, k, *input))
                consider_varying(linker, *input);
    }
    if (!is_output_of(linker, LINK_FIRST_PIXEL_STAGE, LINK_STAGES, "COLOR0"))
        consider_varying(linker, "COLOR0");
    for (size_t i = 0; i < COUNT_OF(clip_distances); i++)
        consider_varying(linker, clip_distances[i]);
}

static const char *interpolation(const link_key *key, const char *semantic) {
    // Not `noperspective`, which llvmpipe gets wrong where it clips an edge that is almost upright.
    if (key->is_flat)
        return text_equal(semantic, "TEXCOORD0") ? "" : "flat ";
    return key->flat_colors && text_starts_with(semantic, "COLOR") ? "flat " : "";
}

static void declare_varyings(linker *linker, bool out) {
    const char *direction = out ? "out" : "in";
    EACH (semantic, linker->varyings) {
        EMIT("%s%s vec4 pass_%s;\n", interpolation(linker->key, *semantic), direction, *semantic);
    }
    if (linker->pixel_reads_records)
        EMIT("flat %s uint pass_record;\n", direction);
    else
        emit_fields(linker, LINK_FIRST_PIXEL_STAGE, LINK_STAGES, out ? DECLARE_OUT : DECLARE_IN);
    emit_wrap_seams(linker, out ? DECLARE_OUT : DECLARE_IN);
}

static void find_record(linker *linker) {
    const link_key *key = linker->key;
    EMIT("  bool visible = slice < end_slice;\n"
         "  record = min(slice, end_slice - 1);\n");
    if (key->is_ordered)
        EMIT("  record = texelFetch(order, int(record)).x;\n");
    for (const weft_field *field = key->fields; field < key->fields + key->field_count; field++)
        if (field->kind == WEFT_FIELD_VISIBLE)
            EMIT("  visible = visible && word%u(%u) != 0;\n", field->part, field->offset);
}

void linker_run_vertex_stages(linker *linker, const char *const *attributes) {
    find_record(linker);
    emit_fields(linker, 0, LINK_FIRST_PIXEL_STAGE, LOAD);
    assign_value(linker, "SV_VERTEXID0", "vec4(vertex, 0, 0, 1)");
    assign_value(linker, "SV_INSTANCEID0", "vec4(slice, 0, 0, 1)");
    for (size_t i = 0; attributes[i]; i++) {
        linker_assign(linker, attributes[i]);
        EMIT("mesh_%s;\n", attributes[i]);
    }
    if (!has_vertex_stage(linker)) {
        assign_value(linker, "TEXCOORD0", "vec4(vertex & 1, vertex >> 1, 0, 1)");
        assign_value(linker, "POSITION0", "v_TEXCOORD0 * vec4(2, -2, 0, 1) + vec4(-1, 1, 0, 0)");
    }
    call_stages(linker, 0, LINK_FIRST_PIXEL_STAGE);
    require(linker, "POSITION0");
}

void linker_run_pixel_stages(linker *linker) {
    call_stages(linker, LINK_FIRST_PIXEL_STAGE, LINK_STAGES);
    require(linker, "COLOR0");
    for (size_t i = 0; i < COUNT_OF(colors) && linker->key->srgb_write; i++)
        if (array_has(linker->declared, colors[i]))
            EMIT("  v_%1$s.rgb = mix(1.055 * pow(v_%1$s.rgb, vec3(1 / 2.4)) - 0.055, 12.92 * v_%1$s.rgb,\n"
                 "    lessThanEqual(v_%1$s.rgb, vec3(0.0031308)));\n",
                 colors[i]);
}

static void emit_point_size(linker *linker) {
    EMIT("  float size = %s;\n", array_has(linker->declared, "PSIZE0") ? "v_PSIZE0.x" : "point_size");
    if (array_has(linker->declared, "POINTSCALE0"))
        EMIT("  if (v_POINTSCALE0.x > 0) size *= v_POINTSCALE0.x / pixel_size.y;\n");
    EMIT("  gl_PointSize = min(max(size, point_size_range.x), point_size_range.y);\n");
}

static void write_vertex_shader(linker *linker, const char **attributes) {
    const link_key *key = linker->key;
    linker_declare_uniforms(linker);
    linker_declare_records(linker);
    for (size_t i = 0; attributes[i]; i++)
        EMIT("layout(location = %zu) in vec4 mesh_%s;\n", i, attributes[i]);
    declare_varyings(linker, true);
    linker_define_stages(linker, 0, LINK_FIRST_PIXEL_STAGE);

    // `copy` is computed in floats, as software drivers divide integers one lane at a time.
    EMIT("void main() {\n"
         "  uint copy = copies > 1 ? uint((float(gl_VertexID) + 0.5) / float(vertex_count)) : 0;\n"
         "  uint vertex = uint(gl_VertexID) - copy * vertex_count;\n"
         "  uint slice = first_slice + uint(gl_InstanceID) * copies + copy;\n");
    linker_run_vertex_stages(linker, attributes);
    EMIT("  gl_Position = visible ? v_POSITION0 : vec4(2, 2, 2, 1);\n");
    const fx_stage *last = key->stages[1] ? key->stages[1] : key->stages[0];
    if (last && last->half_pixel) // see draw_call's `is_upside_down`
        EMIT("  gl_Position.xy = gl_Position.xy * vec2(1, -1) + pixel_size * gl_Position.w;\n");
    if (key->points)
        emit_point_size(linker);
    EACH (semantic, linker->varyings)
        EMIT("  pass_%s = v_%s;\n", *semantic, *semantic);
    emit_wrap_seams(linker, WRITE_OUT);
    if (linker->pixel_reads_records)
        EMIT("  pass_record = record;\n");
    else
        emit_fields(linker, LINK_FIRST_PIXEL_STAGE, LINK_STAGES, WRITE_OUT);
    EMIT("}\n");
}

static void emit_alpha_test(linker *linker) {
    static const char *const operators[] = {
        [WEFT_LESS] = "<",    [WEFT_EQUAL] = "==",     [WEFT_LESS_EQUAL] = "<=",
        [WEFT_GREATER] = ">", [WEFT_NOT_EQUAL] = "!=", [WEFT_GREATER_EQUAL] = ">=",
    };
    size_t comparison = linker->key->alpha_comparison;
    if (comparison == WEFT_NEVER)
        EMIT("  discard;\n");
    else if (comparison < COUNT_OF(operators) && operators[comparison]) // Direct3D 9 compares in 8 bits
        EMIT("  if (!(round(clamp(color.a, 0, 1) * 255) %s round(alpha_reference * 255))) discard;\n",
             operators[comparison]);
}

static void write_pixel_shader(linker *linker) {
    linker_declare_uniforms(linker);
    if (linker->pixel_reads_records)
        linker_declare_records(linker);
    declare_varyings(linker, false);
    emit_targets(linker, DECLARE);
    EMIT("layout(location = 0) out vec4 color;\n");
    linker_define_stages(linker, LINK_FIRST_PIXEL_STAGE, LINK_STAGES);

    EMIT("void main() {\n%s", linker->pixel_reads_records ? "  record = pass_record;\n" : "");
    emit_fields(linker, LINK_FIRST_PIXEL_STAGE, LINK_STAGES, linker->pixel_reads_records ? LOAD : READ_IN);
    EACH (semantic, linker->varyings) {
        linker_assign(linker, *semantic);
        EMIT("pass_%s;\n", *semantic);
    }
    emit_wrap_seams(linker, READ_IN);
    EACH_STAGE(k, LINK_FIRST_PIXEL_STAGE, LINK_STAGES) {
        for (const char *const *input = linker->key->stages[k]->inputs; *input; input++) {
            if (is_sprite_coordinate(linker, *input))
                assign_value(linker, *input, "vec4(gl_PointCoord.x, 1 - gl_PointCoord.y, 0, 1)");
            else if (text_equal(*input, "VPOS0"))
                assign_value(linker, *input, "vec4(floor(gl_FragCoord.xy), 0, 1)");
            else if (text_equal(*input, "SV_POSITION0"))
                assign_value(linker, *input, "vec4(gl_FragCoord.xyz, 1 / gl_FragCoord.w)");
            else if (text_equal(*input, "VFACE0"))
                assign_value(linker, *input, "vec4(gl_FrontFacing ? 1 : -1)");
        }
    }
    linker_run_pixel_stages(linker);
    EMIT("  color = v_COLOR0;\n");
    emit_targets(linker, WRITE_OUT);
    emit_alpha_test(linker);
    for (size_t i = 0; i < COUNT_OF(clip_distances); i++)
        if (array_has(linker->varyings, clip_distances[i]))
            EMIT("  if (any(lessThan(pass_%s, vec4(0)))) discard;\n", clip_distances[i]);
    if (is_output_of(linker, LINK_FIRST_PIXEL_STAGE, LINK_STAGES, "DEPTH0"))
        EMIT("  gl_FragDepth = v_DEPTH0.x;\n");
    EMIT("}\n");
}

linker linker_start(const link_key *key, builder *out) {
    linker linker = {.key = key, .out = out};
    find_varyings(&linker);
    emit_fields(&linker, LINK_FIRST_PIXEL_STAGE, LINK_STAGES, COUNT);
    linker.pixel_reads_records = linker.passed_registers > MAX_PASSED_REGISTERS;
    return linker;
}

void linker_free(linker *linker) {
    arrfree(linker->declared);
    arrfree(linker->varyings);
}

static bool covers_target(const linker *linker) {
    const link_key *key = linker->key;
    EACH_STAGE(k, LINK_FIRST_PIXEL_STAGE, LINK_STAGES) {
        if (strstr(key->stages[k]->glsl, "discard"))
            return false;
    }
    return !has_vertex_stage(linker) && !key->points && !key->alpha_comparison && !key->field_count;
}

link_result fx_link(const link_key *key) {
    link_result result = {0};
    builder source = {0};
    linker linker = linker_start(key, &source);
    find_attributes(&linker, result.attributes);
    write_vertex_shader(&linker, result.attributes);
    result.vertex_source = builder_take(&source);
    result.targets = emit_targets(&linker, COUNT);
    ARRAY_CLEAR(linker.declared);
    write_pixel_shader(&linker);
    result.pixel_source = builder_take(&source);
    result.covers_target = covers_target(&linker);
    linker_free(&linker);
    return result;
}
