// The driver never sees a file's own text. glslang checks it, and SPIRV-Cross writes it anew: in one dialect,
// with each variable starting at zero, and with plain variables for its uniforms and varyings.
#include "glsl.h"
#include "isf.h"

#include <string.h>

enum { MAX_IMAGES = 24, MAX_VARYINGS = 28 };

typedef struct compilation {
    const isf_header *header;
    location at;
    bool is_vertex_stage;
    spvc_compiler compiler;
    builder declarations;
    isf_shader shader;
} compilation;

// The two stages agree on a number for each name.
static const char **varyings;

static size_t varying_number(const char *name) {
    EACH (known, varyings)
        if (text_equal(*known, name))
            return known - varyings;
    arrput(varyings, format("%s", name));
    return arrlenu(varyings) - 1;
}

// `glsl` has lost the declarations of its uniforms, so it names only those that it reads.
static void connect_uniforms(compilation *unit, const char *glsl) {
    isf_shader *shader = &unit->shader;
    shader->reads_pass_index = strstr(glsl, format("$u%d_", PASS_INDEX_LOCATION));
    for (size_t i = 0; i < unit->header->parameter_count; i++) {
        if (!strstr(glsl, format("$u%zu_", i)))
            continue;
        const char *type = isf_type_of(&unit->header->parameters[i]);
        builder_format(&unit->declarations, "%s $u%zu_;\n", type, i);
        builder_format(&shader->start, "$u%zu_ = %s($p%zu[0]);\n", i, type, i);
        arrput(shader->stage.parameters, i);
    }
}

static void connect_image(compilation *unit, const spvc_reflected_resource *image) {
    size_t index = spvc_compiler_get_decoration(unit->compiler, image->id, SpvDecorationLocation);
    spvc_compiler_set_name(unit->compiler, image->id, format("fx_s%zu", index));
    arrput(unit->shader.stage.samplers, ((fx_sampler_use){index, WEFT_FLAT}));
    if (arrlenu(unit->shader.stage.samplers) > MAX_IMAGES)
        fail(unit->at, "a shader reads at most %d images", MAX_IMAGES);
}

// Passes one vector, of `width` floats, from or to a semantic.
static void connect_vector(compilation *unit, const char *vector, unsigned width, const char *semantic,
                           bool is_output) {
    stage *made = &unit->shader.stage;
    if (is_output) {
        builder_format(&unit->shader.end, "$out_%s.%.*s = %s;\n", semantic, width, "xyzw", vector);
        arrput(made->outputs, semantic);
    } else {
        builder_format(&unit->shader.start, "%s = $in_%s.%.*s;\n", vector, semantic, width, "xyzw");
        arrput(made->inputs, semantic);
    }
    if (arrlenu(made->inputs) + arrlenu(made->outputs) > MAX_VARYINGS + 2)
        fail(unit->at, "at most %d vectors can pass from the vertex to the pixel shader", MAX_VARYINGS);
}

// NULL for a varying of the file's own.
static const char *fixed_semantic(const compilation *unit, const char *name, bool is_output) {
    if (!unit->is_vertex_stage && is_output)
        return "COLOR0";
    if (unit->is_vertex_stage && !is_output)
        return text_equal(name, "weft_corner") ? "SV_VERTEXID0" : NULL;
    return text_equal(name, "weft_Position") ? "POSITION0" : NULL;
}

static const char *float_type_name(unsigned columns, unsigned width) {
    if (columns > 1)
        return format("mat%ux%u", columns, width);
    return width > 1 ? format("vec%u", width) : "float";
}

static void connect_varying(compilation *unit, const spvc_reflected_resource *varying, bool is_output) {
    spvc_type type = spvc_compiler_get_type_handle(unit->compiler, varying->type_id);
    unsigned width = spvc_type_get_vector_size(type), columns = spvc_type_get_columns(type);
    unsigned dimensions = spvc_type_get_num_array_dimensions(type);
    unsigned length = dimensions ? spvc_type_get_array_dimension(type, 0) : 1;
    if (spvc_type_get_basetype(type) != SPVC_BASETYPE_FP32 || dimensions > 1)
        fail(unit->at, "'%s' must be a float, a vector, a matrix or an array of those", varying->name);
    const char *fixed = fixed_semantic(unit, varying->name, is_output);
    if (fixed && arrlenu(unit->shader.stage.outputs) + length * columns > 1 && !unit->is_vertex_stage)
        fail(unit->at, "the pixel shader can have only one output");
    if (!fixed && unit->is_vertex_stage && !is_output)
        fail(unit->at, "nothing supplies the attribute '%s'", varying->name);
    size_t number = varying_number(varying->name);
    spvc_compiler_set_name(unit->compiler, varying->id, format("fx_v%zu", number));
    builder_format(&unit->declarations, "%s $v%zu%s;\n", float_type_name(columns, width), number,
                   dimensions ? format("[%u]", length) : "");
    for (unsigned i = 0; i < length * columns; i++) {
        const char *vector = format("$v%zu%s%s", number, dimensions ? format("[%u]", i / columns) : "",
                                    columns > 1 ? format("[%u]", i % columns) : "");
        if (is_output)
            builder_format(&unit->shader.start, "%s.%.*s = vec4(0).%.*s;\n", vector, width, "xyzw", width,
                           "xyzw");
        connect_vector(unit, vector, width, fixed ? fixed : format("VARYING%zu_%u", number, i), is_output);
    }
}

static void connect_input(compilation *unit, const spvc_reflected_resource *input) {
    connect_varying(unit, input, false);
}

static void connect_output(compilation *unit, const spvc_reflected_resource *output) {
    connect_varying(unit, output, true);
}

static void connect_interface(spvc_compiler compiler, void *context) {
    static const struct {
        spvc_resource_type kind;
        void (*connect)(compilation *unit, const spvc_reflected_resource *resource);
    } kinds[] = {{SPVC_RESOURCE_TYPE_SAMPLED_IMAGE, connect_image},
                 {SPVC_RESOURCE_TYPE_STAGE_INPUT, connect_input},
                 {SPVC_RESOURCE_TYPE_STAGE_OUTPUT, connect_output}};
    compilation *unit = context;
    unit->compiler = compiler;
    spvc_set used;
    spvc_resources resources;
    spvc_compiler_get_active_interface_variables(compiler, &used);
    spvc_compiler_set_enabled_interface_variables(compiler, used);
    spvc_compiler_create_shader_resources_for_active_variables(compiler, &resources, used);
    // Without their names, the file's functions and variables get numbers, which cannot clash with the
    // linker's.
    for (unsigned id = 1; id < spvc_compiler_get_current_id_bound(compiler); id++)
        spvc_compiler_set_name(
            compiler, id,
            spvc_compiler_has_decoration(compiler, id, SpvDecorationLocation)
                ? format("fx_u%u_", spvc_compiler_get_decoration(compiler, id, SpvDecorationLocation))
                : "");
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        const spvc_reflected_resource *list = NULL;
        size_t count = 0;
        spvc_resources_get_resource_list_for_type(resources, kinds[k].kind, &list, &count);
        for (size_t i = 0; i < count; i++)
            kinds[k].connect(unit, &list[i]);
    }
}

// Redefines pow, sqrt, asin and acos for all arguments. GLSL leaves them undefined outside their domains, where
// drivers differ, and a NaN would stay in a persistent buffer forever.
static const char *with_safe_math(const char *glsl) {
    static const char *const types[] = {"float", "vec2", "vec3", "vec4"};
    // The power adds 1 to the base where y is 0, so that 0 to the 0 is 1, and keeps the sign where y is odd.
    static const char *const functions[][3] = {
        {"pow", ", T y",
         "pow(abs(x) + (1 - abs(sign(y))), y) * (1 + 2 * min(sign(x), 0) * step(abs(mod(y, 2) - 1), T(0)))"},
        {"sqrt", "", "sqrt(max(x, 0))"},
        {"asin", "", "asin(clamp(x, -1, 1))"},
        {"acos", "", "acos(clamp(x, -1, 1))"}};
    builder before = {0}, after = {0};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        const char *name = functions[i][0];
        if (!strstr(glsl, format("%s(", name)))
            continue;
        for (size_t k = 0; k < COUNT_OF(types); k++)
            builder_format(&before, "#define T %s\nT $%s(T x%s) { return %s; }\n#undef T\n", types[k], name,
                           functions[i][1], functions[i][2]);
        builder_format(&before, "#define %s $%s\n", name, name);
        builder_format(&after, "#undef %s\n", name);
    }
    return format("%s%s%s", builder_take(&before), glsl, builder_take(&after));
}

isf_shader isf_compile(const isf_header *header, const unsigned *header_lines, const char *path,
                       const char *text, bool is_vertex_stage) {
    compilation unit = {header, {path, 1, 1, NULL}, is_vertex_stage};
    builder_add(&unit.shader.start, "");
    builder_add(&unit.shader.end, "");
    const char *glsl = glsl_rewrite(isf_source(header, header_lines, tokenize(path, text), is_vertex_stage),
                                    is_vertex_stage, unit.at, connect_interface, &unit);
    connect_uniforms(&unit, glsl);
    glsl = with_safe_math(glsl);
    const char *entry = strstr(glsl, "void $main()");
    unit.shader.stage.glsl = format("%s%.*svoid $body()%s", builder_take(&unit.declarations),
                                    (int)(entry - glsl), glsl, entry + strlen("void $main()"));
    EACH (output, unit.shader.stage.outputs)
        if (text_equal(*output, "POSITION0")) // OpenGL's depth starts at -1, and weft's at 0
            builder_add(&unit.shader.end, "$out_POSITION0.z = ($out_POSITION0.z + $out_POSITION0.w) / 2;\n");
    return unit.shader;
}

stage isf_specialize(const isf_shader *shader, size_t pass) {
    stage made = shader->stage;
    made.glsl = format("const int $u%d_ = %zu;\n%s\nvoid $main() {\n%s$body();\n%s}\n", PASS_INDEX_LOCATION,
                       pass, made.glsl, shader->start.text, shader->end.text);
    return made;
}
