//@help: Colors a picture by its brightness, along five colors from dark to light.
#include ".parts/filter.fxh"

float4 Colors[5] : COLOR PIN("Colors", "Five slices, from black's color to white's; each five more make another picture.") = {
    float4(0.02, 0.02, 0.10, 1), float4(0.29, 0.08, 0.42, 1), float4(0.82, 0.22, 0.36, 1),
    float4(0.99, 0.62, 0.22, 1), float4(1.00, 0.97, 0.80, 1)};
float Repeats SLIDER("Repeats", 0, 16, "How often the ramp is run through, to and fro.") = 1;
float Phase PERIODIC("Phase", 0, 1, 1, "Shifts the colors along; 1 is once there and back.") = 0;

float4 main(float2 uv : TEXCOORD) : COLOR
{
    float4 color = Read(uv), ramp = Colors[0];
    float along = 4 - abs(8 * frac(saturate(Luma(color.rgb)) * Repeats / 2 + Phase) - 4);
    [unroll] for (int i = 1; i < 5; i++)
        ramp = Mix(ramp, Colors[i], saturate(along - i + 1));
    return float4(ramp.rgb, ramp.a * color.a);
}
