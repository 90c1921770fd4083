//@help: Prints a picture in dots of one ink, which grow where it is dark.
#include ".parts/filter.fxh"

float Rows SLIDER("Rows", 4, 200, "Dots in one height of the picture.") = 48;
float Angle PERIODIC("Angle", 0, 0.25, 1, "Of the rows, in cycles.") = 0.125;
float4 Ink : COLOR PIN("Ink", "What black becomes.") = float4(0.07, 0.08, 0.16, 1);
float4 Paper : COLOR PIN("Paper", "What white becomes.") = float4(0.97, 0.94, 0.87, 1);

float4 main(float2 uv : TEXCOORD) : COLOR
{
    float4 color = Read(uv);
    float2 waves = cos(Turned(PlaceOf(uv), -Angle) * Rows * Turn);
    float screen = 0.5 + (waves.x + waves.y) / 4, pixel = 2 * abs(Rows) / Size.y;
    float4 print = Mix(Ink, Paper, saturate((Luma(color.rgb) * (1 + pixel) - screen) / pixel));
    return float4(print.rgb, print.a * color.a);
}
