// HLSL as Direct3D 9 understands it: what shaders compute on the driver, against values worked out here.
#include "base/memory.h"
#include "base/text.h"
#include "support/picture.h"

#include <math.h>
#include <stdlib.h>

// `code` is the body of a function that returns a float4.
typedef struct example {
    const char *code;
    double expected[4];
} example;

// V(x) is x, in a way that no compiler can work out. Column n of the picture shows example n, one component in
// each row, as a fixed-point number of three bytes.
static const char harness[] =
    "float one = 1;\n"
    "#define V(x) ((x) * one)\n"
    "%s\n%s\n"
    "float4 corner(float4 p : POSITION) : POSITION { return float4(p.xy * 4, 0, 1); }\n"
    "float4 show(float2 pixel : VPOS) : COLOR {\n"
    "    float4 result = 0;\n%s\n"
    "    float fixed = floor((result[pixel.y] + 512) * 16384);\n"
    "    return float4(floor(fixed / float3(65536, 256, 1)) %% 256 / 255, 1);\n"
    "}\n"
    "technique T { pass { VertexShader = compile vs_3_0 corner(); PixelShader = compile ps_3_0 show(); } }\n";

static void check_examples(const char *declarations, const example *examples, size_t count) {
    builder functions = {0}, calls = {0};
    for (size_t i = 0; i < count; i++) {
        builder_format(&functions, "float4 example%zu() { %s }\n", i, examples[i].code);
        builder_format(&calls, "if (pixel.x == %zu) result = example%zu();\n", i, i);
    }
    char *source = text_format(harness, declarations, functions.text, calls.text);
    char *size = text_format("%zux4", count);
    write_text("examples.fx", source);
    write_patch("'fx': {'type': 'examples.fx'},"
                "'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': 'fx.Layer'}}");
    picture shown = RENDER(size);
    free(size);
    free(source);
    free(calls.text);
    free(functions.text);
    size_t wrong = 0;
    for (size_t i = 0; i < count * 4; i++) {
        rgba bytes = pixel_at(shown, (int)i / 4, (int)i % 4);
        double actual = (bytes.r * 65536 + bytes.g * 256 + bytes.b) / 16384 - 512;
        double expected = examples[i / 4].expected[i % 4];
        if (fabs(actual - expected) <= 1e-3 * fmax(1, fabs(expected)))
            continue;
        print_error("%s\n  gives %g in component %zu, not %g\n", examples[i / 4].code, actual, i % 4, expected);
        wrong++;
    }
    assert_int_equal(wrong, 0);
}

#define CHECK(declarations, ...) \
    check_examples(declarations, (example[]){__VA_ARGS__}, COUNT_OF(((example[]){__VA_ARGS__})))

static void arithmetic_is_that_of_direct3d_9(void **state) {
    (void)state;
    CHECK("", {"return lit(V(0.5), V(0.8), V(3));", {1, 0.5, 0.512, 1}},
          {"return lit(V(-0.5), V(0.8), V(3));", {1, 0, 0, 1}},
          {"return lit(V(0.5), V(-0.8), V(2));", {1, 0.5, 0, 1}},
          {"return fmod(V(float4(-0.75, 0.75, -0.75, 7)), V(float4(0.5, -0.5, -0.5, 3)));",
           {-0.25, 0.25, -0.25, 1}},
          {"float x = V(-0.75); x %= 0.5; return float4(x, V(-5.5) % V(2), (int)V(-7) % 3, 7 % (int)V(-3));",
           {-0.25, -1.5, -1, 1}},
          {"return float4(pow(V(-4), V(0.5)), sqrt(V(-9)), rsqrt(V(-4)), log(V(-2)));", {2, 3, 0.5, log(2)}},
          {"return float4(pow(V(-2), 2), pow(V(-2), 3), pow(V(-2), V(3)), pow(V(0), V(0)));", {4, -8, 8, 1}},
          {"return float4(log2(V(-8)), log10(V(-100)), pow(V(0), V(2)), acos(V(1.001)));", {3, 2, 0, 0}},
          {"return float4(normalize(V((float3)0)), normalize(V(-3)));", {0, 0, 0, -1}},
          {"return round(V(float4(0.5, 2.5, -0.5, -1.5)));", {1, 3, 0, -1}},
          {"float a; float2 b[2]; int c; float2x2 m; b[1].x += 1; return float4(a, b[1].x, c, m._22);",
           {0, 1, 0, 0}},
          {"return (float4)(V(float2x2(1, 2, 3, 4)) * float2x2(5, 6, 7, 8));", {5, 12, 21, 32}},
          {"int i = V(10), j = V(3); i *= 0.55; j += -0.5; return float4(i, j, i / 2, -i / 2);", {5, 2, 2, -2}},
          {"return ldexp(V(3), V(float4(0.5, -1.5, 2, 0)));", {3 * sqrt(2), 3 / sqrt(8), 12, 3}},
          {"float z = V(0); return z * float4(1 / z, rsqrt(z), log(z), exp(V(1000))) + 1;", {1, 1, 1, 1}},
          {"float z = V(0); return float4(z / z, z * pow(z, V(-1)), saturate(1 / z), atan2(z, z));",
           {0, 0, 1, 0}},
          {"return float4(smoothstep(V(1), V(0), 0.25), clamp(V(5), 3, 1), 1 / 2, sign(V(-3)));",
           {0.84375, 1, 0, -1}});
}

static void powers_that_the_compiler_knows_keep_their_sign(void **state) {
    (void)state;
    CHECK("static float five = 5; float folded = pow(-2, -3); float raise(float x, float e) { return pow(x, "
          "e); }\n"
          "float raise_any(float x, float e) { return pow(x, e); } void get(out float e) { e = V(3); }\n",
          {"return pow(V(-2), float4(-1, -2, 9, 0.5));", {-0.5, 0.25, -512, sqrt(2)}},
          {"float x = V(-2), e = 2; e++; return float4(pow(x, e), pow(x, five), raise(x, 3), 64 * folded);",
           {-8, -32, -8, -8}},
          {"float4 r; for (int i = 0; i < 4; i++) r[i] = pow(V(-3), i); return r;", {1, -3, 9, -27}},
          {"float x = V(-2), e = 1, f, sum = 0; if (x < 0) e = 3; get(f); for (int i = 1; i < V(3); i++) sum "
           "+= pow(x, i);"
           "return float4(pow(x, e), pow(x, f), raise_any(x, V(3)), sum);",
           {8, 8, 8, 6}},
          {"if (V(1) > 0) { float e = 1; e += 2; return pow(V(-2), e); } return 0;", {-8, -8, -8, -8}});
}

static void a_variable_set_on_some_paths_has_the_value_of_one(void **state) {
    (void)state;
    CHECK(
        "#define NO (V(0) > 1)\n#define YES (V(2) > 1)\n"
        "struct pair { float a, b; }; static float calls; float count() { return ++calls; }\n"
        "void maybe(out float v) { if (NO) v = 6; }\n",
        {"float a, b, c, d; if (NO) a = 1; if (YES); else b = 2; if (YES) c = 3; maybe(d); return float4(a, b, "
         "c, d);",
         {1, 2, 3, 6}},
        {"float a, b, c; if (NO) a = 1; else if (NO) a = 2; if (NO) b = 3; if (NO) b = 4; if (NO) { if (NO) c "
         "= 5; }"
         "return float4(a, b, c, 0);",
         {2, 3, 5, 0}},
        {"float4 v; v.w = 4; pair p; if (NO) v.xy = float2(1, 2); if (NO) p.a = 7; if (NO) p.b = 8; v.z = p.a "
         "+ p.b; return v;",
         {1, 2, 15, 4}},
        // Nothing else comes of a branch that is not taken.
        {"float a, b = 1, c[2] = {5, 6}; if (NO) { b = 9; c[V(1)] = 0; float t = count(); a = b + t; } return "
         "float4(a, b, c[1], calls);",
         {10, 1, 6, 0}},
        {"float a; if (NO) { a = 1; clip(-1); } if (NO) { a = 2; return 9; } return 3 + 0 * a;", {3, 3, 3, 3}},
        {"float least = 2, at, last; for (int i = 3; i < 6; i++) { if (V(i) < least) { least = i; at = i; } if "
         "(V(i) < 5) last = i; }"
         "return float4(least, at, last, 0);",
         {2, 3, 4, 0}},
        {"float sum; if (NO) sum += 5; if (YES) sum += 2; return sum;", {2, 2, 2, 2}});
}

// Each statement assigns a number of its own, so the result tells which one counted.
static void random_branches_keep_what_the_taken_path_sets(void **state) {
    (void)state;
    seed_random(8);
    example examples[12];
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        builder code = {0};
        builder_add(&code, "float4 v; v.w = 0;");
        double taken[4] = {0}, first[4] = {0};
        for (int step = 1; step <= 6; step++) {
            size_t target = step <= 3 ? (size_t)step - 1 : random_below(3), holds = random_below(2);
            builder_format(&code, "if (V(%zu) > 0) { v[%zu] = %d; v.w += %d; }", holds, target, step, step);
            first[target] = first[target] ? first[target] : step;
            taken[target] = holds ? step : taken[target];
            taken[3] += holds ? step : 0;
        }
        builder_add(&code, "return v;");
        examples[i].code = code.text;
        for (size_t k = 0; k < 4; k++)
            examples[i].expected[k] = taken[k] ? taken[k] : first[k];
    }
    check_examples("", examples, COUNT_OF(examples));
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        free((char *)examples[i].code);
}

static void what_direct3d_9_accepts_is_accepted(void **state) {
    (void)state;
    CHECK("float twice(float);\nfloat twice(float x) { return 2 * x; }\n"
          "static float2 taps[4] = {1, 2, 3, 4, 5, 6, 7, 8};\n"
          "sampler1D ramp;\n"
          "float gain = 2;\n"
          "float doubled = gain * 2;\n"
          "struct pair { float2 a; int b; };\n",
          {"return twice(V(float3(2, 5, 7)));", {4, 4, 4, 4}}, {"return min(V(3), 1.#INF);", {3, 3, 3, 3}},
          {"float2 a[2] = {V(1), 2, float2(3, 4)}; return float4(a[1], taps[V(2)]);", {3, 4, 5, 6}},
          {"return float4(any(V(2)), any(V(0)), all(V(float2(1, 0))), all(V(float2x2(1, 2, 3, 4))));",
           {1, 0, 0, 1}},
          {"float1 x = V(3); x.x += 1; return float4(x.x, x.rr, 2.5.x);", {4, 4, 4, 2.5}},
          {"return tex1D(ramp, V(0.3)) * 2;", {2, 2, 2, 2}},
          {"float line = V(1), point = 2, triangle = 3, precise = 4, Buffer = 5, sample = 6, input = 7;"
           "return float4(line + point, triangle + precise, Buffer + sample, input);",
           {3, 7, 11, 7}},
          {"float2x2 m = V(float2x2(1, 2, 3, 4)); return float4(m._11_22, m._m10_m01);", {1, 4, 3, 2}},
          {"float2x2 m = 0; m._11_22 = V(float2(5, 6)); m._21 = 7; m._m00_m01 += 1; return (float4)m;",
           {6, 1, 7, 6}},
          {"bool b = V(1) > 0; return float4(-b, b + b, !b, b * 0.5);", {-1, 2, 0, 0.5}},
          {"float2(V(1), 2); return 1;", {1, 1, 1, 1}},
          {"if (V(float2(0, 1))) return 1; return 2;", {2, 2, 2, 2}},
          {"float s = 0; for (int i = 0; i < V(3); i++) s += i; float t = i; for (int i = 5; i < 7; i++); "
           "return float4(s, t, i, 0);",
           {3, 3, 7, 0}},
          {"gain += 1; return float4(gain, doubled, 0, 0);", {3, 4, 0, 0}},
          {"pair p = (pair)V(2.5), q = {1, 2, 3}; return float4(p.a.y, p.b, q.a.y, q.b);", {2.5, 2, 2, 3}},
          {"return V(float4(1, -1, 0, 2)) > 0 && true ? float4(1, 2, 3, 4) : 9;", {1, 9, 9, 4}},
          {"float3 a = V(float4(1, 2, 3, 4)) + float3(1, 1, 1); float b = a; return float4(a, b);",
           {2, 3, 4, 2}});
}

static void matrices_multiply_row_by_column(void **state) {
    (void)state;
    CHECK(
        "float4x4 M = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};\n"
        "column_major float2x3 N = {1, 2, 3, 4, 5, 6};\n"
        "float3x3 unset;\n",
        {"return mul(float4(1, 0, 0, 1), M);", {14, 16, 18, 20}},
        {"return mul(M, float4(1, 0, 0, 1));", {5, 13, 21, 29}},
        {"return mul(float3(1, 1, 0), M);", {6, 8, 10, 12}},
        {"return float4(mul(float3(0, 0, 1), (float3x3)M), M[3][1]);", {9, 10, 11, 14}},
        {"return float4(mul(float2(1, 2), N), mul(N, float3(1, 1, 1)).y);", {9, 12, 15, 15}},
        {"return (float4)mul(N, transpose(N));", {14, 32, 32, 77}},
        {"return float4(unset[1], determinant((float2x2)M));", {0, 1, 0, -4}},
        {"float1x3 r = M[1]; float3x1 c = M[0]; r[0][2] = 9; return float4(r._12, c._31, c[1][0], mul(r, c));",
         {6, 3, 2, 44}},
        {"return lerp(M, -M, 0.25)[V(1)] + abs(-M / 2)[0];", {3, 4, 5, 6}});
}

static void statements_and_functions_work(void **state) {
    (void)state;
    CHECK(
        "struct light { float3 color; float2 cone[2]; bool on; };\n"
        "light lights[2] = {1, 2, 3, 4, 5, 6, 7, true, 8, 9, 10, 11, 12, 13, 14, false};\n"
        "int counts[] = {3, 5, 7};\n"
        "typedef float2 two[2];\n"
        "static int calls;\n"
        "float later(float x, float y = 10);\n"
        "float pick(float x) { return 1; } float pick(float3 x) { return 3; } float pick(int x) { return 0; }\n"
        "void split(float4 v, out float2 low, inout float2 high) { low = v.xy; high += v.zw; }\n"
        "void half_done(out float2 v) { v.x = 1; }\n"
        "float total(int values[3]) { return values[0] + values[1] + values[2]; }\n"
        "float count() { return ++calls; }\n"
        "float later(float x, float y) { return x + y; }\n",
        {"light l = lights[V(1)]; return float4(l.color.z, l.cone[1].x, l.on, lights[0].on);", {10, 13, 0, 1}},
        {"return float4(counts[V(2)], total(counts), later(V(1)), later(1, 2));", {7, 15, 11, 3}},
        {"return float4(pick(V(1)), pick(V((float3)1)), pick(2), pick((float4)1));", {1, 3, 0, 3}},
        {"float4 v = 1; split(V(float4(1, 2, 3, 4)), v.wz, v.xy); return v;", {4, 5, 2, 1}},
        {"float4 v = 9; float2 w; float3 h = 1; split(V(float4(1, 2, 3, 4)), w, h); half_done(v.xy);"
         "return float4(h, v.x + v.y);",
         {4, 5, 1, 1}},
        {"two t = {1, 2, 3, 4}; int i = V(0); t[i++].y *= 5; return float4(t[0], i, t[i].x);", {1, 10, 1, 3}},
        {"float r = 0; switch ((int)V(2)) { case 1: r = 1; break; case 2: case 3: r = 2; break; default: r = "
         "9; }"
         "int n = 0; do n += 2; while (n < V(5)); float s = 0;"
         "[loop] for (int i = 0, j = 9; ; i++, j--) { if (i == 1) continue; if (i > V(3)) break; s += j; }"
         "while (true) { count(); if (calls >= V(3)) break; } return float4(r, n, s, calls);",
         {2, 6, 22, 3}},
        {"float2 v; float w; sincos(V(1), v.y, v.x); float f = modf(V(-2.25), w); return float4(v, f, w);",
         {cos(1), sin(1), -0.25, -2}},
        {"uint u = V(13); return float4(u >> 1 & 3, u % 4 | 8, asfloat(asuint(V(1.5))), 0x10 + 010);",
         {2, 9, 1.5, 24}},
        {"return float4(cross(V(float3(1, 0, 0)), float3(0, 1, 0)).z, distance(V(float4(3, 4, 9, 9)), "
         "float2(0, 0)),"
         "reflect(V(float2(1, -1)), float2(0, 1)));",
         {1, 5, 1, 1}},
        {"const float w[3] = {0.5, 0.25, 4}; float4 v = 0; v[V(2)] = w[V(1)]; return v;", {0, 0, 0.25, 0}});
}

// Writes a random expression and gives its value. It keeps clear of jumps, which rounding could tip.
static double random_expression(builder *code, int depth) {
    static const char *const forms[][3] = {
        {"(", " + ", ")"},   {"(", " - ", ")"},   {"(sin(", ") * ", ")"},         {"(", " / (2 + abs(", ")))"},
        {"min(", ", ", ")"}, {"max(", ", ", ")"}, {"length(float2(", ", ", "))"}, {"lerp(", ", ", ", 0.25)"},
    };
    if (depth == 0) {
        double number = (double)random_below(65) / 8 - 4;
        builder_format(code, random_below(2) ? "V(%.3f)" : "%.3f", number);
        return number;
    }
    size_t form = random_below(COUNT_OF(forms));
    builder_add(code, forms[form][0]);
    double a = random_expression(code, depth - 1);
    builder_add(code, forms[form][1]);
    double b = random_expression(code, depth - 1);
    builder_add(code, forms[form][2]);
    return (double[]){a + b,      a - b,      sin(a) * b,  a / (2 + fabs(b)),
                      fmin(a, b), fmax(a, b), hypot(a, b), a + (b - a) / 4}[form];
}

static void random_expressions_agree_with_c(void **state) {
    (void)state;
    seed_random(5);
    example examples[16];
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        builder code = {0};
        for (int j = 0; j < 4; j++) {
            builder_add(&code, j ? ", " : "return float4(");
            examples[i].expected[j] = random_expression(&code, 3);
        }
        builder_add(&code, ");");
        examples[i].code = code.text;
    }
    check_examples("", examples, COUNT_OF(examples));
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        free((char *)examples[i].code);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_that_of_direct3d_9),
        cmocka_unit_test(powers_that_the_compiler_knows_keep_their_sign),
        cmocka_unit_test(a_variable_set_on_some_paths_has_the_value_of_one),
        cmocka_unit_test(random_branches_keep_what_the_taken_path_sets),
        cmocka_unit_test(what_direct3d_9_accepts_is_accepted),
        cmocka_unit_test(matrices_multiply_row_by_column),
        cmocka_unit_test(statements_and_functions_work),
        cmocka_unit_test(random_expressions_agree_with_c),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
