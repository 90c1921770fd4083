// Lone pixel shaders get what WPF would give them: premultiplied colours, and the size of a pixel.
#include "base/text.h"
#include "support/picture.h"

#include <stdlib.h>

#define IMAGE "'image': {'type': 'FileTexture (Texture)', 'pins': {'Filename': 'in.png'}},"
#define INVERSE "float4(c.a - c.rgb, c.a)"

// `result` is an expression over `uv` and its texel `c`.
static void write_shader(const char *start, const char *result) {
    char *source =
        text_format("%s\nsampler2D input : register(s0);\nfloat4 main(float2 uv : TEXCOORD) : COLOR {\n"
                    "    float4 c = tex2D(input, uv); return %s; }\n",
                    start, result);
    write_text("it.fx", source);
    free(source);
}

static picture filter_image(const char *start, const char *result) {
    write_shader(start, result);
    write_patch(IMAGE "'fx': {'type': 'it.fx', 'links': {'Texture': 'image.Texture Out'}}");
    return RENDER("8x8", "--node", "fx");
}

static rgba paint_random(int x, int y, const void *context) {
    (void)x, (void)y, (void)context;
    return (rgba){(double)random_below(256), (double)random_below(256), (double)random_below(256),
                  (double)(1 + random_below(255))};
}

static rgba paint_inverse(int x, int y, const void *original) {
    rgba color = pixel_at(*(const picture *)original, x, y);
    return (rgba){255 - color.r, 255 - color.g, 255 - color.b, color.a};
}

static void colors_are_premultiplied_unless_the_file_is_wefts_own(void **state) {
    (void)state;
    seed_random(3);
    picture original = write_picture("in.png", 8, 8, paint_random, NULL);
    assert_picture(filter_image("", "c"), paint_picture, &original, 1);
    assert_picture(filter_image("", INVERSE), paint_inverse, &original, 1);
    assert_picture(filter_image("/// <description>Inverts.</description>", INVERSE), paint_inverse, &original,
                   1);
    assert_picture(filter_image("//@help: Inverts.", "float4(1 - c.rgb, c.a)"), paint_inverse, &original, 0);
}

static rgba paint_faded(int x, int y, const void *original) {
    rgba color = pixel_at(*(const picture *)original, x, y);
    color.a *= 0.4;
    return color;
}

static void fading_an_opaque_picture_keeps_its_colors(void **state) {
    (void)state;
    picture original = write_noise("in.png", 8, 8);
    assert_picture(filter_image("", "c * 0.4"), paint_faded, &original, 0.5);
}

// Opaque red, faint blue and clear green.
static rgba paint_three(int x, int y, const void *context) {
    (void)y, (void)context;
    return (rgba[]){{255, 0, 0, 255}, {0, 0, 255, 51}, {0, 255, 0, 0}}[x];
}

static void texels_are_premultiplied_before_they_are_mixed(void **state) {
    (void)state;
    write_picture("in.png", 3, 1, paint_three, NULL);
    assert_color(pixel_at(filter_image("", "float4(tex2D(input, 1.0 / 3).rgb, 1)"), 0, 0), 127.5, 0, 25.5, 255,
                 1);
    assert_color(pixel_at(filter_image("", "float4(c.rgb, c.a == 0)"), 2, 0), 0, 0, 0, 255, 0);
}

// Else the picture would get a dark fringe when it is scaled.
static void a_clear_pixel_keeps_its_color(void **state) {
    (void)state;
    write_picture("in.png", 3, 1, paint_three, NULL);
    filter_image("", "c");
    write_text("show.fx", "//@help: Shows.\nsampler s; float4 main(float2 uv : TEXCOORD) : COLOR { return "
                          "float4(tex2D(s, uv).rgb, 1); }");
    write_patch(IMAGE "'fx': {'type': 'it.fx', 'links': {'Texture': 'image.Texture Out'}},"
                      "'show': {'type': 'show.fx', 'links': {'Texture': 'fx.Texture Out'}}");
    assert_color(pixel_at(RENDER("3x1", "--node", "show"), 2, 0), 0, 255, 0, 255, 8);
}

static void a_picture_that_changes_is_premultiplied_anew(void **state) {
    (void)state;
    write_shader("", INVERSE);
    write_text("fade.fx",
               "//@help: Fades in.\nfloat Time; float4 main() : COLOR { return float4(0.2, 0.2, 0.2, Time); }");
    write_patch(
        "'clock': {'type': 'LFO (Animation)'}, 'fade': {'type': 'fade.fx', 'links': {'Time': 'clock.Output'}},"
        "'fx': {'type': 'it.fx', 'links': {'Texture': 'fade.Texture Out'}}");
    assert_color(pixel_at(RENDER("2x2", "--node", "fx", "--frames", "4", "--fps", "5"), 0, 0), 204, 204, 204,
                 153, 1);
}

static void a_renderer_that_draws_holes_is_not_taken_for_opaque(void **state) {
    (void)state;
    write_shader("", INVERSE);
    write_text("hole.fx",
               "float4 PS() : COLOR { return float4(0.2, 0.2, 0.2, 0.4); }\n"
               "technique T { pass { PixelShader = compile ps_2_0 PS(); AlphaBlendEnable = false; } }");
    write_patch("'hole': {'type': 'hole.fx'}, 'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': "
                "'hole.Layer'}},"
                "'fx': {'type': 'it.fx', 'links': {'Texture': 'screen.Texture Out'}}");
    assert_color(pixel_at(RENDER("8x8", "--node", "fx"), 4, 4), 204, 204, 204, 102, 1);
}

static void the_steps_from_pixel_to_pixel_are_filled_in(void **state) {
    (void)state;
    picture original = write_noise("in.png", 5, 3);
    assert_color(pixel_at(filter_image("float4 DdxUvDdyUv : register(c3);",
                                       "float4(DdxUvDdyUv.xw, length(DdxUvDdyUv.yz), 1)"),
                          1, 1),
                 51, 85, 0, 255, 0.5);
    rgba next = pixel_at(original, 2, 2);
    picture shifted = filter_image("float4 ddxDdy : register(c0);", "tex2D(input, uv + ddxDdy.xy + ddxDdy.zw)");
    assert_color(pixel_at(shifted, 1, 1), next.r, next.g, next.b, 255, 1);
}

static void a_sampler_may_name_a_texture_that_is_not_there(void **state) {
    (void)state;
    picture original = write_noise("in.png", 8, 8);
    write_text("it.fx", "sampler scene : register(s0) = sampler_state { Texture = <SceneMap>; };\n"
                        "float4 main(float2 uv : TEXCOORD) : COLOR { return tex2D(scene, uv); }");
    write_patch(IMAGE "'fx': {'type': 'it.fx', 'links': {'Texture': 'image.Texture Out'}}");
    assert_picture(RENDER("8x8", "--node", "fx"), paint_picture, &original, 0);
}

static rgba paint_tinted_inverse(int x, int y, const void *original) {
    rgba color = paint_inverse(x, y, original);
    return blend_over((rgba){color.r, color.g * 0.5, color.b, color.a * 0.8}, (rgba){64, 96, 128, 255});
}

static void a_sprite_gets_its_color_premultiplied_too(void **state) {
    (void)state;
    seed_random(4);
    picture original = write_picture("in.png", 8, 8, paint_random, NULL);
    write_text("it.fx", "sampler s; float4 main(float4 tint : COLOR, float2 uv : TEXCOORD) : COLOR {\n"
                        "    float4 c = tex2D(s, uv); return " INVERSE " * tint; }");
    write_patch(IMAGE "'fx': {'type': 'it.fx'}, 'sprites': {'type': 'SpriteBatch (Layer)', 'pins': {'Color': "
                      "[1, 0.5, 1, 0.8]},"
                      "  'links': {'Texture': 'image.Texture Out', 'Effect': 'fx.Effect'}},"
                      "'screen': {'type': 'Renderer (Layer)', 'pins': {'Background Color': '#406080'}, "
                      "'links': {'Layers': 'sprites.Layer'}}");
    for (int tiled = 0; tiled < 2; tiled++) {
        setenv("WEFT_SPRITES", tiled ? "tiles" : "raster", 1);
        assert_picture(RENDER("8x8"), paint_tinted_inverse, &original, 2);
    }
    unsetenv("WEFT_SPRITES");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colors_are_premultiplied_unless_the_file_is_wefts_own),
        cmocka_unit_test(fading_an_opaque_picture_keeps_its_colors),
        cmocka_unit_test(texels_are_premultiplied_before_they_are_mixed),
        cmocka_unit_test(a_clear_pixel_keeps_its_color),
        cmocka_unit_test(a_picture_that_changes_is_premultiplied_anew),
        cmocka_unit_test(a_renderer_that_draws_holes_is_not_taken_for_opaque),
        cmocka_unit_test(the_steps_from_pixel_to_pixel_are_filled_in),
        cmocka_unit_test(a_sampler_may_name_a_texture_that_is_not_there),
        cmocka_unit_test(a_sprite_gets_its_color_premultiplied_too),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
