// The built-in functions that can be written in HLSL in terms of others. That way they inherit Direct3D 9's
// arithmetic, and the translator can fold them for constants.
#include "operation.h"

// Defined with T as a float and as each vector of floats, and B as that many booleans.
static const char for_each_width[] =
    "bool any(T x) { return dot(x != 0, (T)1) != 0; }\n"
    "bool all(T x) { return dot(x == 0, (T)1) == 0; }\n"
    "T degrees(T x) { return x * 57.29577951308232; }\n"
    "T radians(T x) { return x * 0.017453292519943295; }\n"
    "float length(T x) { return sqrt(dot(x, x)); }\n"
    "float distance(T a, T b) { return length(a - b); }\n"
    "T normalize(T x) { return x * rsqrt(dot(x, x)); }\n"
    "T reflect(T ray, T normal) { return ray - 2 * dot(ray, normal) * normal; }\n"
    "T faceforward(T normal, T ray, T facing) { return dot(ray, facing) < 0 ? normal : -normal; }\n"
    "T refract(T ray, T normal, float ratio) {\n"
    "    float cosine = dot(ray, normal), k = 1 - ratio * ratio * (1 - cosine * cosine);\n"
    "    return k < 0 ? 0 : ratio * ray - (ratio * cosine + sqrt(k)) * normal;\n"
    "}\n"
    "T smoothstep(T low, T high, T x) {\n"
    "    T t = saturate((x - low) / (high - low));\n"
    "    return t * t * (3 - 2 * t);\n"
    "}\n"
    "T rcp(T x) { return 1 / x; }\n"
    "T mad(T a, T b, T c) { return a * b + c; }\n"
    "T log10(T x) { return log2(x) * 0.3010299956639812; }\n"
    "T ldexp(T x, T exponent) { return x * exp2(exponent); }\n"
    "T frexp(T x, out T exponent) {\n"
    "    exponent = x == 0 ? 0 : floor(log2(x)) + 1;\n"
    "    return x * exp2(-exponent);\n"
    "}\n"
    "T modf(T x, out T whole) { whole = trunc(x); return x - whole; }\n"
    "void sincos(T angle, out T sine, out T cosine) { sine = sin(angle); cosine = cos(angle); }\n"
    "B isfinite(T x) { return !isinf(x) && !isnan(x); }\n";

static const char once[] = "float3 cross(float3 a, float3 b) { return a.yzx * b.zxy - a.zxy * b.yzx; }\n"
                           "float4 dst(float4 a, float4 b) { return float4(1, a.y * b.y, a.z, b.w); }\n"
                           "float4 lit(float l, float h, float m) { return float4(1, max(l, 0), l > 0 && h > 0 "
                           "? pow(h, m) : 0, 1); }\n"
                           "int4 D3DCOLORtoUBYTE4(float4 color) { return color.zyxw * 255.001953; }\n";

const char *prelude(void) {
    builder text = {0};
    for (int width = 1; width <= 4; width++)
        for (const char *letter = for_each_width; *letter; letter++)
            if (*letter == 'T' || *letter == 'B')
                builder_format(&text, "%s%d", *letter == 'T' ? "float" : "bool", width);
            else
                builder_add_bytes(&text, letter, 1);
    for (int rows = 2; rows <= 4; rows++)
        for (int columns = 2; columns <= 4; columns++)
            builder_format(&text,
                           "bool any(float%1$dx%2$d m) { return any(mul((float%1$d)1, abs(m))); }\n"
                           "bool all(float%1$dx%2$d m) { return !any(m == 0); }\n",
                           rows, columns);
    builder_add(&text, once);
    return builder_take(&text);
}
