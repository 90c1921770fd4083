//@help: Turns colors round the color wheel, and sets their saturation and brightness.
#include ".parts/filter.fxh"

float Hue PERIODIC("Hue", -0.5, 0.5, 1, "In cycles: a third takes red to green.") = 0.25;
float Saturation SLIDER("Saturation", 0, 3, "0 is gray, and 1 changes nothing.") = 1;
float Brightness SLIDER("Brightness", 0, 4, "Multiplies the color.") = 1;

float4 main(float2 uv : TEXCOORD) : COLOR
{
    float4 color = Read(uv);
    float3 turned = TurnHue(color.rgb, Hue);
    return float4(max(lerp(Luma(turned), turned, Saturation), 0) * Brightness, color.a);
}
