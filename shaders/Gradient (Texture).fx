//@help: Makes a gradient between two colors. Texture gives only the size and the format.
#include ".parts/filter.fxh"

int Shape CHOICE("Shape", "Linear, Radial, Angular, Diamond", "Along a line, out from Center, round it, or out in squares.") = 0;
float4 From : COLOR PIN("From", "The color at the start.") = float4(0, 0, 0, 1);
float4 To : COLOR PIN("To", "The color at the end.") = 1;
float2 Center SLIDER("Center", -1, 1, "In heights of the picture, from its middle.") = 0;
float Angle PERIODIC("Angle", 0, 1, 1, "The direction, in cycles: 0 runs to the right, 0.25 up.") = 0.25;
float Length SLIDER("Length", 0, 2, "From start to end, in heights of the picture; for Angular, in cycles.") = 1;

float4 main(float2 uv : TEXCOORD) : COLOR
{
    float2 place = Turned(PlaceOf(uv) - Center, -Angle);
    float way = Shape == 0 ? place.x + Length / 2
              : Shape == 1 ? length(place)
              : Shape == 2 ? frac(AngleOf(place))
                           : abs(place.x) + abs(place.y);
    return Mix(From, To, saturate(way / Length));
}
