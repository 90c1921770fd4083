// The shaders inside Quad (Layer) and the other unlit shapes. A parameter takes the pin that its uiname names.

float4x4 WorldViewProjection : WORLDVIEWPROJECTION;

texture Picture <string uiname = "Texture";>;
sampler PictureSampler = sampler_state { Texture = (Picture); };
float4x4 PictureTransform <string uiname = "Texture Transform"; float period = 64;>;
float IsProjected <string uiname = "Texture Coord Mapping";>;
float4 Tint <string uiname = "Color";> = 1;

float InnerRadius <string uiname = "Inner Radius";>;
float Cycles <string uiname = "Cycles";>;
float CyclesAround <string uiname = "Cycles U";>;
float CyclesDown <string uiname = "Cycles V";>;
float4 FadeColor <string uiname = "Fade Color";>;
float FadeAmount <string uiname = "Fade Amount";>;
bool IsRound <string uiname = "Round Edges";>;

struct Vertex
{
    float4 position : POSITION;
    float4 color : COLOR0;
    float2 uv : TEXCOORD0;
};

Vertex Place(float4 position, float2 uv, float4 color)
{
    Vertex result;
    result.position = mul(position, WorldViewProjection);
    result.color = color * Tint;
    result.uv = mul(float4(IsProjected ? position.xy * float2(1, -1) + 0.5 : uv, 0, 1), PictureTransform).xy;
    return result;
}

// Whole turns are taken off first, so that a shape closes without a crack.
float2 Direction(float cycles)
{
    float angle = frac(cycles) * 6.283185307;
    return float2(cos(angle), sin(angle));
}

Vertex PlaceMesh(Vertex input)
{
    return Place(input.position, input.uv, input.color);
}

// The round shapes are bent from a grid here, so slices of different shapes still take one call.
Vertex PlaceSegment(float2 uv : TEXCOORD0)
{
    return Place(float4(Direction(uv.x * Cycles) * lerp(InnerRadius, 1, uv.y) / 2, 0, 1), uv, 1);
}

Vertex PlaceSphere(float2 uv : TEXCOORD0)
{
    float2 around = Direction(uv.x * CyclesAround), down = Direction(uv.y * CyclesDown);
    return Place(float4(float3(-down.y * around.y, down.x, down.y * around.x) / 2, 1), uv, 1);
}

float4 Paint(float4 color : COLOR0, float2 uv : TEXCOORD0) : COLOR
{
    return tex2D(PictureSampler, uv) * color;
}

Vertex PlacePillow(Vertex input, out float2 place : TEXCOORD1, out float4 fadeColor : TEXCOORD2,
                   out float2 fade : TEXCOORD3)
{
    place = input.position.xy * 2;
    fadeColor = FadeColor;
    fade = float2(clamp(FadeAmount, 1e-5, 1), IsRound);
    return PlaceMesh(input);
}

float4 PaintPillow(float4 color : COLOR0, float2 uv : TEXCOORD0, float2 place : TEXCOORD1,
                   float4 fadeColor : TEXCOORD2, float2 fade : TEXCOORD3) : COLOR
{
    float2 intoRim = saturate(1 - (1 - abs(place)) / fade.x);
    float faded = fade.y > 0.5 ? length(intoRim) : max(intoRim.x, intoRim.y);
    return Paint(lerp(color, fadeColor, saturate(faded)), uv);
}

technique Mesh { pass { VertexShader = compile vs_4_0 PlaceMesh(); PixelShader = compile ps_4_0 Paint(); } }
technique Segment { pass { VertexShader = compile vs_4_0 PlaceSegment(); PixelShader = compile ps_4_0 Paint(); } }
technique Sphere { pass { VertexShader = compile vs_4_0 PlaceSphere(); PixelShader = compile ps_4_0 Paint(); } }
technique Pillow { pass { VertexShader = compile vs_4_0 PlacePillow(); PixelShader = compile ps_4_0 PaintPillow(); } }
