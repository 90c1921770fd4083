//@help: Moves, turns and scales a picture within its frame.
#define BEYOND Clear
#include ".parts/filter.fxh"

float2 Translate SLIDER("Translate", -1, 1, "Right and up, in heights of the picture.") = 0;
float2 TranslateRemainder : REMAINDER;
float2 Scale SLIDER("Scale", -4, 4, "About the middle; below 0 it flips.") = 0.75;
float Rotate PERIODIC("Rotate", -0.5, 0.5, 1, "In cycles, counterclockwise.") = 0;

float2 FirstHalf(float2 number) { return asfloat(asuint(number) & 0xFFFFF000); }

// The product of a large number and a step, less a multiple of 2. Halves of floats multiply without rounding.
float2 WrappedProduct(float2 large, float remainder, float2 step)
{
    float2 a = FirstHalf(large), b = FirstHalf(step);
    return 2 * (frac(a * b / 2) + frac(a * (step - b) / 2) + frac((large - a) * b / 2)) + (large - a) * (step - b) + remainder * step;
}

float2 UvStep(float2 way) { return Turned(way, -Rotate) / Scale * float2(Size.y / Size.x, -1); }

// A picture that repeats may be scrolled for weeks, further than a float can follow.
float2 FarShift()
{
    return WrappedProduct(Translate.x, TranslateRemainder.x, UvStep(float2(1, 0))) +
           WrappedProduct(Translate.y, TranslateRemainder.y, UvStep(float2(0, 1)));
}

float4 main(float2 uv : TEXCOORD) : COLOR
{
    float2 shift = UvStep(Translate);
    if (Beyond >= Repeat && any(abs(Translate) > 64))
        shift = FarShift();
    return Read(UvStep(PlaceOf(uv)) + 0.5 - shift);
}
