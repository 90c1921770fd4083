//@help: Makes clouds of Perlin noise. Texture gives only the size and the format.
#include ".parts/filter.fxh"
#include ".parts/random.fxh"

// The noise repeats after so many of its largest features.
static const int Cells = 1024;

int Shape CHOICE("Shape", "Clouds, Billows, Ridges", "Plain noise, or folded into dark creases or bright ridges.") = 0;
float Frequency SLIDER("Frequency", 0, 32, "Of the largest features, in one height of the picture.") = 3;
float3 Offset PERIODIC("Offset", -10, 10, Cells, "X and Y scroll the noise, and Z makes it boil; in features.") = float3(0, 0, 0.5);
int Octaves SLIDER("Octaves", 1, 8, "Layers of detail, each twice as fine as the last.") = 4;
float Roughness SLIDER("Roughness", 0, 1, "The strength of each layer against the last.") = 0.5;
bool Colored PIN("Colored", "Gives each channel noise of its own, as Displace wants; three times the work.") = false;

float Fractal(float3 place)
{
    float sum = 0, total = 0, weight = 1;
    for (int i = 0; i < clamp(Octaves, 1, 8); i++)
    {
        float noise = Perlin(place, Cells << i), folded = saturate(2 * abs(noise));
        sum += weight * (Shape == 0 ? 0.5 + 0.75 * noise : Shape == 1 ? folded : (1 - folded) * (1 - folded));
        total += weight;
        weight *= saturate(Roughness);
        place = place * 2 + 17.3; // so that the lattices of the layers do not line up
    }
    return saturate(sum / total);
}

float4 main(float2 uv : TEXCOORD) : COLOR
{
    float3 place = float3(PlaceOf(uv) * Frequency, 0) + Offset, color = 0;
    for (int channel = 0; channel < (Colored ? 3 : 1); channel++)
        color = int3(0, 1, 2) >= channel ? Fractal(place + 41.7 * channel) : color;
    return float4(color, 1);
}
