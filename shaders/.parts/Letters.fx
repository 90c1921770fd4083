// The shaders inside Text (Layer). The atlas holds the distance to each letter's outline, so the edge is found
// anew for every size on the screen. Emoji are pictures in an atlas of their own.

float4 TopLeft : RECORD;
float4 Right : RECORD;
float4 Down : RECORD;
// Left, top, width and height in the atlas. The width is 0 for a solid box, and negative for an emoji.
float4 Source : RECORD;
float4 Color : RECORD;

float4x4 Camera : VIEWPROJECTION;
float2 AtlasSize;
texture Atlas;
sampler AtlasSampler = sampler_state
{
    Texture = (Atlas);
    MinFilter = Linear;
    MagFilter = Linear;
    AddressU = Clamp;
    AddressV = Clamp;
};

float2 EmojiAtlasSize;
texture EmojiAtlas; // multiplied by alpha
sampler EmojiSampler = sampler_state
{
    Texture = (EmojiAtlas);
    MinFilter = Linear;
    MagFilter = Linear;
    MipFilter = Linear;
    MipMapLodBias = -0.5;
    AddressU = Clamp;
    AddressV = Clamp;
};

// The distances in texels that red and green reach, outside at 0 and inside at 1.
static const float2 Reach = float2(1.5, 8);

struct Corner
{
    float4 position : POSITION;
    float4 color : COLOR0;
    float3 texel : TEXCOORD0; // z is 0 for a letter, 1 for a solid box and -1 for an emoji
};

Corner MakeCorner(uint index : SV_VertexID)
{
    float2 corner = float2(index & 1, (index >> 1) & 1);
    Corner result;
    result.position = mul(TopLeft + corner.x * Right + corner.y * Down, Camera);
    result.color = Color;
    result.texel = float3(Source.xy + corner * abs(Source.zw), Source.z < 0 ? -1 : Source.z == 0);
    return result;
}

float Coverage(float3 texel)
{
    float2 across = ddx(texel.xy), down = ddy(texel.xy);
    float texelsInPixel = clamp(sqrt((dot(across, across) + dot(down, down)) / 2), 1e-4, 2 * Reach.y - 2);
    float2 distances = (2 * tex2D(AtlasSampler, texel.xy / AtlasSize).rg - 1) * Reach;
    float inside = texelsInPixel < 0.5 ? distances.x : distances.y;
    return saturate(max(0.5 + inside / texelsInPixel, texel.z));
}

float4 Covered(float4 color, float coverage)
{
    clip(coverage - 0.004);
    return float4(color.rgb, color.a * coverage);
}

float4 Paint(float4 color : COLOR0, float3 texel : TEXCOORD0) : COLOR
{
    return Covered(color, Coverage(texel));
}

float4 PaintWithEmoji(float4 color : COLOR0, float3 texel : TEXCOORD0) : COLOR
{
    float4 emoji = tex2D(EmojiSampler, texel.xy / EmojiAtlasSize);
    float coverage = Coverage(texel);
    bool isEmoji = texel.z < -0.5;
    return Covered(isEmoji ? float4(emoji.rgb / max(emoji.a, 1e-4), color.a) : color, isEmoji ? emoji.a : coverage);
}

// Most texts have no emoji, and are spared the second lookup.
technique Letters { pass { VertexShader = compile vs_4_0 MakeCorner(); PixelShader = compile ps_4_0 Paint(); } }
technique WithEmoji { pass { VertexShader = compile vs_4_0 MakeCorner(); PixelShader = compile ps_4_0 PaintWithEmoji(); } }
