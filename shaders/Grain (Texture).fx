//@help: Adds film grain, which also hides the bands in smooth gradients.
#include ".parts/filter.fxh"
#include ".parts/random.fxh"

float Amount SLIDER("Amount", 0, 0.5, "The most that a pixel gets lighter or darker.") = 0.08;
int Seed PERIODIC("Seed", 0, 1000, 1 << 23, "Each one gives other grain; change it in every frame for film.") = 0;

float4 main(float2 uv : TEXCOORD) : COLOR
{
    float4 color = Read(uv);
    float3 random = Random(int3(uv * Size, Seed));
    return float4(max(color.rgb + (random.x - random.y) * Amount, 0), color.a);
}
