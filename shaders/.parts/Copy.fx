//@help: The shader inside Resample (Texture).

sampler Picture : register(s0);

float4 main(float2 uv : TEXCOORD0) : COLOR
{
    return tex2D(Picture, uv);
}
