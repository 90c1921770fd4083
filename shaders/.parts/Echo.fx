//@help: One frame of feedback: a picture with the last result, moved and faded.
#include "filter.fxh"

Texture2D Last : register(t1) PIN("Last", "The result of the frame before.");
int Mode CHOICE("Mode", "Lighten, Add, Over", "How the picture joins its trail.") = 0;
float Persistence SLIDER("Persistence", 0, 1, "What is left of the trail after one frame.") = 0.95;
float Zoom SLIDER("Zoom", 0.9, 1.1, "Scales the trail.") = 1;
float Rotate PERIODIC("Rotate", -0.02, 0.02, 1, "Turns the trail, in cycles.") = 0;
float Hue PERIODIC("Hue", -0.05, 0.05, 1, "Turns the trail's colors, in cycles.") = 0;
bool Linked PIN("Linked", "Whether Texture has a picture; without one it counts as clear, not as white.") = true;

// Keeps an infinity or a NaN from staying for good.
static const float Most = 1000;

// Filters linearly between premultiplied texels. The sampler would mix in the color of clear ones, and over many
// frames that leaves a dark ring. `hidden` is a color for where the result is clear.
float4 ReadLast(float2 uv, out float3 hidden)
{
    float2 size;
    Last.GetDimensions(size.x, size.y);
    float2 place = uv * size - 0.5, first = floor(place);
    float4 sum = 0;
    hidden = 0;
    [unroll] for (int i = 0; i < 4; i++)
    {
        float2 corner = float2(i & 1, i >> 1), weights = 1 - abs(place - first - corner);
        float4 texel = Last.Load(int3(clamp(first + corner, 0, size - 1), 0));
        sum += Premultiplied(texel) * weights.x * weights.y;
        hidden = max(hidden, texel.rgb);
    }
    return sum;
}

float4 main(float2 uv : TEXCOORD) : COLOR
{
    float2 before = UvOf(Turned(PlaceOf(uv), -Rotate) / Zoom);
    float3 hidden;
    float4 color = Linked ? Read(uv) : 0, fresh = Premultiplied(color), last = ReadLast(before, hidden);
    float4 trail = float4(TurnHue(last.rgb, Hue), last.a) * saturate(Persistence) * Coverage(before);
    float4 joined = Mode == 0 ? max(fresh, trail) : fresh + trail * (Mode == 1 ? 1 : 1 - fresh.a);
    joined = joined > 0 ? min(joined, float4(Most, Most, Most, 1)) : 0;
    return Straight(joined, max(color.rgb, hidden));
}
