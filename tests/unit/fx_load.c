// Loading effects: files, bad input, the cache and the child process.
#include "fx_samples.h"

#include "base/child.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

static const char *error_of(const weft_shader *shader) {
    return shader->error ? shader->error : "no error";
}

static void errors_name_the_place_and_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"float Size;\nfloat f() {\n  return Sise; }",
         "e.fx:3:10: unknown name 'Sise'; did you mean \"Size\"?"},
        {"float a = 1\nfloat b;", "e.fx:1:11: expected ';' after '1'"},
        {"flaot4 a;", "e.fx:1:1: unknown type 'flaot4'"},
        {"float3 a = float2(1, 2);", "e.fx:1:12: cannot convert float2 to float3"},
        {"float f(float2 v) { return v.z; }", "e.fx:1:30: float2 has no member 'z'"},
        {"float f() { return sin(1, 2); }", "e.fx:1:20: 'sin' takes 1 argument, not 2"},
        {"#define BAD (1 + oops)\nfloat a = BAD;", "e.fx:2:11: unknown name 'oops'"},
        {"#define BAD (1 + oops)\nfloat a = BAD;", "(in a macro, at e.fx:1:18)"},
        {"\n#include \"gone.fxh\"", "e.fx:2:2: cannot find the included file \"gone.fxh\""},
        {"#include \"e.fx\"", "does e.fx include itself?"},
        {"#define A(x) x x x x x x x x\nA(A(A(A(A(A(A(A(A(1)))))))))", "takes too much work"},
        {"#if 1\n", "e.fx:1:2: this #if has no #endif"},
        {"/* open", "e.fx:1:1: this comment has no end"},
        {"", "e.fx:1:1: the file has no technique"},
        {"float a[1 << 30];", "an array holds from 1 to"},
        {"sampler s[65536][65536];", "an array holds from 1 to"},
        {"float a[65536], b[] = {a, a};", "an array holds from 1 to"},
        {"float4 main(float2 uv) : COLOR { return 0; }", "e.fx:1:20: 'uv' needs a semantic"},
        {"float4 main() : COLOR { return main(); }", "'main' calls itself"},
        {"float4 v() : POSITION { return fwidth(1); } technique { pass { VertexShader = compile vs_3_0 v(); } "
         "}",
         "e.fx:1:32: 'fwidth' only works in a pixel shader"},
        {"[numthreads(1, 1, 1)] void main() {}", "compute shaders are not supported"},
        {"[maxvertexcount(3)] void main() {}", "geometry shaders are not supported"},
        {"technique T { pass { PixelShader = asm { ps_1_1 }; } }", "assembly language"},
        {"technique T { pass { CulMode = CW; } }", "unknown state 'CulMode'; did you mean \"CullMode\"?"},
        {"technique T { pass { SrcBlend = SrcAlfa; } }", "e.fx:1:33: SrcBlend cannot be 'SrcAlfa'"},
        {PIXEL_SHADER "technique T { pass { VertexShader = compile ps_2_0 main(); } }",
         "expected a vertex shader"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(error_of(load_text(cases[i][0])), cases[i][1]);
        assert_string_equal(current->files[0], "e.fx");
    }
    assert_contains(error_of(load_file("absent.fx")), "absent.fx:1:1: cannot read the file");
    assert_string_equal(current->files[0], "absent.fx");
    file_write("e.fx", "\x89PNG\0\0\1", 7);
    assert_contains(error_of(load_file("e.fx")), "binary file");
}

static void deep_nesting_is_refused(void **state) {
    (void)state;
    static const char *const pieces[] = {"(", "-", "{", "1 + ", "1 ? 1 : "};
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        builder text = {0};
        builder_add(&text, "float a = ");
        for (int depth = 0; depth < 20000; depth++)
            builder_format(&text, "%s ", pieces[i]);
        assert_contains(error_of(load_text(text.text)), " too ");
        free(text.text);
    }
}

// `link` is repeated, with its own number for @ and that of the one before for $.
static const char *error_of_chain(const char *start, const char *link, int count, const char *end) {
    builder text = {0};
    builder_add(&text, start);
    for (int i = 1; i <= count; i++)
        for (const char *letter = link; *letter; letter++)
            if (*letter == '@' || *letter == '$')
                builder_format(&text, "%d", i - (*letter == '$'));
            else
                builder_add_bytes(&text, letter, 1);
    builder_add(&text, end);
    load_text(text.text);
    free(text.text);
    return error_of(current);
}

#define RETURNING(value) "float4 main(float4 v : TEXCOORD) : COLOR { return " value "; }"

static void long_chains_of_definitions_are_refused(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"float f0() { return 1; }", "float f@() { return f$(); }", RETURNING("f3000()"), "each other"},
        {"void f() { const int a0 = 1;", "const int a@ = a$;", "float b[a3000]; }", "each other"},
        {"sampler s0;", "sampler s@ = s$;", RETURNING("tex2D(s3000, v)"), "each other"},
        {"typedef float t0;", "typedef t$ t@[1];", "", "nested more than 32 deep"},
        {"struct t0 { float m; };", "struct t@ { t$ m; };", "", "nested more than 32 deep"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(error_of_chain(cases[i][0], cases[i][1], 3000, cases[i][2]), cases[i][3]);
}

static void short_files_that_ask_for_endless_work_are_refused(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"#define M(x) x x x x x x x x\n", "M(", "))))))))))))))"},
        {"float f0() { return 1; }", "float f@() { return f$() + f$() + f$() + f$(); }", "float a = f14();"},
        {"sampler s[8]; float4 main(float4 v : TEXCOORD) : COLOR { return ", "tex2D(s[",
         "v.x], v)], v)], v)], v)], v)], v)], v)], v)], v)], v)], v)], v)], v)], v); }"},
        {"sampler s[65536];", "", PIXEL_SHADER},
        {"float4 main(float a[65536] : TEXCOORD) : COLOR { return 1; }", "", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(error_of_chain(cases[i][0], cases[i][1], 14, cases[i][2]), "takes too much work");
}

static void the_largest_array_can_be_written_out(void **state) {
    (void)state;
    assert_string_equal(error_of_chain("float a[] = {", "@, ", 1 << 16, "};" RETURNING("a[1]")), "no error");
}

static void files_from_windows_are_read(void **state) {
    (void)state;
    write_text("parts/first.fxh", "\xEF\xBB\xBF#pragma once\r\n#include \"WIDE.fxh\"\r\n");
    file_write("parts/wide.fxh", "\xFF\xFEi\0n\0t\0 \0W\0;\0", 14);
    translate("#include \"Parts\\First.fxh\"\n#include <parts/first.fxh>\n"
              "float G <string uiname = \"Gr\xFCn\";>;" PIXEL_SHADER);
    assert_int_equal(parameter("W")->kind, WEFT_PARAMETER_INT);
    assert_string_equal(parameter("G")->label, "Grün");
    write_text("parts/wide.fxh", "\n  oops;");
    assert_contains(error_of(load_file("e.fx")), "parts/wide.fxh:2:3: ");
    assert_string_equal(current->files[2], "parts/wide.fxh");
}

// Grows with each child process that ends.
static long page_faults_of_children(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_minflt;
}

static void damage(const char *path, void *context) {
    char *text = read_text(path);
    text[random_below(strlen(text))] ^= 1;
    write_text(path, text);
    free(text);
    ++*(int *)context;
}

static void the_cache_follows_every_file(void **state) {
    (void)state;
    assert_non_null(load_text("#include \"later.fxh\"\n" PIXEL_SHADER)->error);
    assert_string_equal(current->files[1], "later.fxh");
    write_text("LATER.fxh", "float A = 1;");
    assert_null(load_file("e.fx")->error);
    write_text("LATER.fxh", "float A = 2;");
    load_file("e.fx");
    assert_initial("A", 2);

    long before = page_faults_of_children();
    write_text("LATER.fxh", "float A = 2;");
    load_file("e.fx");
    assert_initial("A", 2);
    assert_int_equal(page_faults_of_children(), before);

    char *folder = path_in_user_folder(USER_CACHE, "effects");
    int damaged = 0;
    file_walk(folder, 0, damage, &damaged);
    free(folder);
    assert_true(damaged > 0);
    load_file("e.fx");
    assert_initial("A", 2);
    assert_true(page_faults_of_children() > before);
}

static void an_unwritable_cache_is_harmless(void **state) {
    (void)state;
    char *usual = text_copy(getenv("XDG_CACHE_HOME")), *blocked = path_real("blocked");
    write_text(blocked, "a file, not a folder");
    setenv("XDG_CACHE_HOME", blocked, true);
    translate("float A = 3;" PIXEL_SHADER);
    assert_initial("A", 3);
    setenv("XDG_CACHE_HOME", usual, true);
    free(blocked);
    free(usual);
}

// Whatever one piece is replaced by, the answer is a shader or an error with a place, not a crash.
static void typos_never_crash_the_translator(void **state) {
    (void)state;
    static const char *const pieces[] = {"struct",      "S",         "{",         "float2",  "a",
                                         ":",           "TEXCOORD0", ";",         "}",       ";",
                                         "float4x4",    "M",         ";",         "texture", "T",
                                         ";",           "sampler",   "s",         "=",       "sampler_state",
                                         "{",           "Texture",   "=",         "<",       "T",
                                         ">",           ";",         "}",         ";",       "float4",
                                         "p",           "(",         "S",         "i",       ")",
                                         ":",           "COLOR",     "{",         "for",     "(",
                                         "int",         "n",         "=",         "0",       ";",
                                         "n",           "<",         "2",         ";",       "n",
                                         "++",          ")",         "i",         ".",       "a",
                                         "*=",          "M",         "[",         "n",       "]",
                                         ";",           "return",    "tex2D",     "(",       "s",
                                         ",",           "i",         ".",         "a",       ")",
                                         ";",           "}",         "technique", "{",       "pass",
                                         "{",           "ZEnable",   "=",         "0",       ";",
                                         "PixelShader", "=",         "compile",   "ps_2_0",  "p",
                                         "(",           ")",         ";",         "}",       "}"};
    seed_random(3);
    for (int round = 0; round < 100; round++) {
        builder text = {0};
        size_t wrong = round ? random_below(COUNT_OF(pieces)) : SIZE_MAX;
        for (size_t i = 0; i < COUNT_OF(pieces); i++)
            builder_format(&text, "%s\n", pieces[i == wrong ? random_below(COUNT_OF(pieces)) : i]);
        const char *error = load_text(text.text)->error;
        assert_true(!error || (round > 0 && text_starts_with(error, "e.fx:") && !strstr(error, "translator")));
        free(text.text);
    }
}

static void a_child_is_heard_and_held_to_its_time(void **state) {
    (void)state;
    child_result run = child_run((const char *[]){"head", "-c", "300000", "/dev/zero", NULL}, 60000);
    assert_true(run.size == 300000 && run.status == 0 && !run.timed_out);
    free(run.output);
    run = child_run((const char *[]){"sleep", "600", NULL}, 10);
    assert_true(run.timed_out && run.signal == SIGKILL);
    free(run.output);
    run = child_run((const char *[]){"./no-such-program", NULL}, 60000);
    assert_true(run.error < 0);
    free(run.output);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_name_the_place_and_the_cause),
        cmocka_unit_test(deep_nesting_is_refused),
        cmocka_unit_test(long_chains_of_definitions_are_refused),
        cmocka_unit_test(short_files_that_ask_for_endless_work_are_refused),
        cmocka_unit_test(the_largest_array_can_be_written_out),
        cmocka_unit_test(files_from_windows_are_read),
        cmocka_unit_test(the_cache_follows_every_file),
        cmocka_unit_test(an_unwritable_cache_is_harmless),
        cmocka_unit_test(typos_never_crash_the_translator),
        cmocka_unit_test(a_child_is_heard_and_held_to_its_time),
    };
    int failures = cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
    object_release(current);
    return failures;
}
