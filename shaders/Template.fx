//@help: Draws a mesh with a texture and no light. Copy it to start an effect of your own.

// ---------------------------------------------------------------------------------------------------------------
// PARAMETERS
// ---------------------------------------------------------------------------------------------------------------

// WORLD is the node's Transform pin. VIEW and PROJECTION come from the Renderer that draws the node.
float4x4 World : WORLD;
float4x4 View : VIEW;
float4x4 Projection : PROJECTION;
float4x4 WorldViewProjection : WORLDVIEWPROJECTION;

// Every other parameter is a pin, named by its uiname. Try: float4 Tint : COLOR = 1;
texture Picture <string uiname = "Texture"; string uihelp = "Unlinked, it is white.";>;

sampler PictureSampler = sampler_state
{
    Texture = (Picture);
    MinFilter = Linear;
    MagFilter = Linear;
    MipFilter = Linear;
};

// TEXTUREMATRIX makes the transform act about the middle of the texture, with y up.
// The period says that the picture repeats, which lets it scroll smoothly for months.
float4x4 PictureTransform : TEXTUREMATRIX <string uiname = "Texture Transform"; string uihelp = "Moves, turns and scales the texture coordinates."; float period = 64;>;

// What the vertex shader hands to the pixel shader.
struct Varyings
{
    float4 position : POSITION;
    float2 uv : TEXCOORD0;
};

// ---------------------------------------------------------------------------------------------------------------
// VERTEX SHADER
// ---------------------------------------------------------------------------------------------------------------

Varyings Place(float4 position : POSITION, float4 uv : TEXCOORD0)
{
    Varyings result;
    result.position = mul(position, WorldViewProjection);
    result.uv = mul(uv, PictureTransform).xy;
    return result;
}

// ---------------------------------------------------------------------------------------------------------------
// PIXEL SHADER
// ---------------------------------------------------------------------------------------------------------------

float4 Shade(Varyings input) : COLOR
{
    return tex2D(PictureSampler, input.uv);
}

// ---------------------------------------------------------------------------------------------------------------
// TECHNIQUES
// ---------------------------------------------------------------------------------------------------------------

// A file that names a profile of 4_0 or later maps texels to pixels exactly. With only older ones, it gets the
// half-pixel shift of Direct3D 9.
technique TSimpleShader
{
    pass
    {
        VertexShader = compile vs_4_0 Place();
        PixelShader = compile ps_4_0 Shade();
    }
}

// The same picture, from states in place of shaders.
technique TFixedFunction
{
    pass
    {
        VertexShader = NULL;
        PixelShader = NULL;
        Lighting = false;

        WorldTransform[0] = (World);
        ViewTransform = (View);
        ProjectionTransform = (Projection);

        ColorOp[0] = SelectArg1;
        AlphaOp[0] = SelectArg1;
        Sampler[0] = (PictureSampler);
        TextureTransform[0] = (PictureTransform);
        TextureTransformFlags[0] = Count2;
    }
}
