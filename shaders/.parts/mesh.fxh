// What the effects that draw meshes share: a texture, a color and the vertex shader.
#include "pins.fxh"

float4x4 World : WORLD;
float4x4 NormalsToWorld : WORLDINVERSETRANSPOSE;
float4x4 ViewProjection : VIEWPROJECTION;
float3 Eye : CAMERAPOSITION;

float4 Color : COLOR PIN("Color", "Of the surface; multiplies the texture.") = 1;
texture Picture PIN("Texture", "Unlinked, it is white.");
float4x4 PictureTransform : TEXTUREMATRIX PERIODIC("Texture Transform", 0, 0, 64, "Moves, turns and scales the texture coordinates.");

// With no states of its own, it has mipmaps and wraps where it has to.
sampler PictureSampler = sampler_state { Texture = (Picture); };

// In the world's space.
struct Surface
{
    float4 projected : POSITION;
    float2 uv : TEXCOORD0;
    float3 position : TEXCOORD1;
    float3 normal : TEXCOORD2;
};

Surface Place(float4 position : POSITION, float3 normal : NORMAL, float4 uv : TEXCOORD0)
{
    Surface surface;
    position = mul(position, World);
    surface.projected = mul(position, ViewProjection);
    surface.uv = mul(uv, PictureTransform).xy;
    surface.position = position.xyz / position.w;
    surface.normal = mul(normal, (float3x3)NormalsToWorld);
    return surface;
}

float4 ColorOf(Surface surface) { return tex2D(PictureSampler, surface.uv) * Color; }

// Without a perspective, all lines of sight are parallel.
float3 TowardsEye(Surface surface)
{
    bool parallel = !any(ViewProjection._14_24_34);
    return normalize(parallel ? -ViewProjection._13_23_33 : Eye - surface.position);
}

#define TECHNIQUE(name, shade) \
    technique name { pass { VertexShader = compile vs_4_0 Place(); PixelShader = compile ps_4_0 shade(); } }
