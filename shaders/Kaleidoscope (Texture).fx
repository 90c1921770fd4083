//@help: Reflects one wedge of a picture all round the middle.
#define BEYOND Reflect
#include ".parts/filter.fxh"

int Segments SLIDER("Segments", 1, 24, "How many pairs of wedges make the circle.") = 6;
float Rotate PERIODIC("Rotate", 0, 1, 1, "Turns the result, in cycles.") = 0;
float Spin PERIODIC("Spin", 0, 1, 1, "Turns the wedge over the picture, in cycles, which changes the pattern.") = 0;
float2 Source SLIDER("Source", -1, 1, "Where the wedge has its tip, in heights of the picture from its middle.") = 0;
float Zoom SLIDER("Zoom", 0.1, 4, "Above 1, the pattern is larger.") = 1;

float4 main(float2 uv : TEXCOORD) : COLOR
{
    float2 place = PlaceOf(uv);
    float count = max(Segments, 1), angle = abs(frac((AngleOf(place) - Rotate) * count + 0.5) - 0.5) / count;
    return Read(UvOf(Source + Heading(angle + Spin) * length(place) / Zoom));
}
