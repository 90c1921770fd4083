// A texture has no seam at the edge of a shape, and still wraps where it is scrolled, repeated or goes round.
#include "base/memory.h"
#include "support/picture.h"

// Red is on the right half of the texture, and green on the lower half. Each texel covers 16 pixels.
static picture draw(const char *shape, const char *pins, const char *links, const char *moves) {
    write_patch("'colors': {'type': 'DynamicTexture (Texture Color)',"
                "  'pins': {'Width': 2, 'Height': 2, 'Color': ['#000000', '#ff0000', '#00ff00', '#ffff00']}},"
                "'full': {'type': 'UniformScale (Transform)', 'pins': {'XYZ': 2}},"
                "'move': {'type': 'Transform (Transform 2d)', 'pins': {%s}},"
                "'filter': {'type': 'Filter (SamplerState)'}, 'wrap': {'type': 'Address (SamplerState)'},"
                "'ball': {'type': 'Sphere (Geometry)'},"
                "'shape': {'type': '%s', 'pins': {%s}, 'links': {'Texture': 'colors.Texture Out',"
                "  'Transform': 'full.Transform Out', 'Texture Transform': 'move.Transform Out'%s}},"
                "'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': 'shape.Layer'}}",
                moves, shape, pins, links);
    return RENDER("32x32");
}

static void expect_pure_corners(picture drawn) {
    assert_color(pixel_at(drawn, 0, 0), 0, 0, 0, 255, 0);
    assert_color(pixel_at(drawn, 31, 31), 255, 255, 0, 255, 0);
}

static void flat_shapes_have_no_seam(void **state) {
    (void)state;
    expect_pure_corners(draw("Quad (Layer)", "", "", ""));
    expect_pure_corners(draw("Quad (Layer)", "", ", 'Sampler State': 'filter.Sampler State Out'", ""));
    expect_pure_corners(draw("Quad (Layer)", "'Texture Coord Mapping': 'FrontProjected_XY'", "", ""));
    expect_pure_corners(draw("Quad (Layer)", "", "", "'Rotate': 0.5, 'ScaleX': -0.9, 'ScaleY': -1"));
    expect_pure_corners(draw("Grid (Layer)", "'Resolution X': 5", "", ""));
    expect_pure_corners(draw("Pillow (Layer)", "'Fade Amount': 0", "", ""));
    expect_pure_corners(draw("DrawFixed (Effect)", "", "", ""));
    expect_pure_corners(draw("Constant (Effect)", "", "", ""));
}

static void sprites_have_no_seam(void **state) {
    (void)state;
    write_patch("'colors': {'type': 'DynamicTexture (Texture Color)',"
                "  'pins': {'Width': 2, 'Height': 2, 'Color': ['#000000', '#ff0000', '#00ff00', '#ffff00']}},"
                "'sprite': {'type': 'SpriteBatch (Layer)', 'pins': {'Scale XY': 16},"
                "  'links': {'Texture': 'colors.Texture Out'}},"
                "'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': 'sprite.Layer'}}");
    expect_pure_corners(RENDER("32x32"));
}

// A pixel beside the place where two texels meet has this much of the other.
static const double BLEND = 255 * 7.5 / 16;

static void a_texture_wraps_on_the_axis_that_needs_it(void **state) {
    (void)state;
    picture scrolled = draw("Quad (Layer)", "", "", "'TranslateX': 0.5");
    assert_color(pixel_at(scrolled, 16, 0), BLEND, 0, 0, 255, 1);
    assert_color(pixel_at(scrolled, 24, 31), 255.0 / 32, 255, 0, 255, 1);
    assert_picture(draw("Constant (Effect)", "", "", "'TranslateX': 0.5"), paint_picture, &scrolled, 1);
    picture repeated = draw("Quad (Layer)", "", "", "'ScaleY': 2");
    assert_color(pixel_at(repeated, 0, 4), 0, 255 * 15.0 / 16, 0, 255, 1);
    picture told = draw("Quad (Layer)", "", ", 'Sampler State': 'wrap.Sampler State Out'", "");
    assert_color(pixel_at(told, 0, 0), BLEND, BLEND, 0, 255, 1);
}

static void a_ring_wraps_only_if_it_is_closed(void **state) {
    (void)state;
    picture whole = draw("Segment (Layer)", "'Resolution': 65", "", "");
    assert_true(pixel_at(whole, 30, 15).r > 100 && pixel_at(whole, 30, 15).g == 255);
    picture half = draw("Segment (Layer)", "'Resolution': 65, 'Cycles': 0.5", "", "");
    assert_color(pixel_at(half, 30, 15), 0, 255, 0, 255, 0);

    picture told =
        draw("DrawFixed (Effect)", "", ", 'Mesh': 'ball.Mesh', 'Sampler State': 'wrap.Sampler State Out'", "");
    picture ball = draw("DrawFixed (Effect)", "", ", 'Mesh': 'ball.Mesh'", "");
    for (int x = 0; x < 32; x++)
        assert_float_equal(pixel_at(ball, x, 16).r, pixel_at(told, x, 16).r, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_shapes_have_no_seam),
        cmocka_unit_test(sprites_have_no_seam),
        cmocka_unit_test(a_texture_wraps_on_the_axis_that_needs_it),
        cmocka_unit_test(a_ring_wraps_only_if_it_is_closed),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
