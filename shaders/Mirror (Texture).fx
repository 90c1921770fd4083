//@help: Reflects one side of a line onto the other.
#define BEYOND Reflect
#include ".parts/filter.fxh"

float Angle PERIODIC("Angle", 0, 1, 1, "In cycles, the side that is replaced: 0 is the right, 0.25 the top.") = 0;
float Offset SLIDER("Offset", -1, 1, "From the middle to the line, towards that side, in heights of the picture.") = 0;

float4 main(float2 uv : TEXCOORD) : COLOR
{
    float2 place = PlaceOf(uv), across = Heading(Angle);
    return Read(UvOf(place - 2 * across * max(dot(place, across) - Offset, 0)));
}
