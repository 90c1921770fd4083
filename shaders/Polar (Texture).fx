//@help: Bends a picture round the middle, into a disc or an endless tunnel.
#define BEYOND Reflect
#include ".parts/filter.fxh"

int Mode CHOICE("Mode", "Disc, Tunnel", "Disc has the picture's top in the middle. Tunnel repeats it inwards, ever smaller.") = 1;
float2 Repeats SLIDER("Repeats", 0, 16, "Copies around and outwards. With Reflect, an even number around leaves no seam.") = float2(4, 1);
float2 Scroll PERIODIC("Scroll", 0, 2, 64, "Around and outwards, in copies.") = 0;

float4 main(float2 uv : TEXCOORD) : COLOR
{
    float2 place = PlaceOf(uv);
    float radius = max(2 * length(place), 1e-5);
    return Read(float2(frac(AngleOf(place)), Mode == 1 ? 1 + log(radius) : radius) * Repeats - Scroll);
}
