// Blur, Glow and Feedback, which are patches of several passes, against values worked out here.
#include "base/memory.h"
#include "support/picture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SIZE = 192, EDGE = 91 };

static picture apply(const char *effect, const char *pins, const char *frames) {
    write_patch("'a': {'type': 'FileTexture (Texture)', 'pins': {'Filename': 'a.png'}},"
                "'fx': {'type': '%s (Texture)', 'pins': {%s}, 'links': {'Texture': 'a.Texture Out'}}",
                effect, pins);
    return RENDER("8x8", "--node", "fx", "--frames", frames);
}

// Orange in the top left corner, and elsewhere the colour in `context`.
static rgba paint_corner(int x, int y, const void *context) {
    return x < EDGE && y < EDGE ? (rgba){240, 120, 0, 255} : *(const rgba *)context;
}

// How much of the corner a Gaussian blur brings to a pixel.
static double corner_share(int x, int y, double deviation) {
    return erfc((x + 0.5 - EDGE) / deviation / M_SQRT2) * erfc((y + 0.5 - EDGE) / deviation / M_SQRT2) / 4;
}

static rgba paint_blurred(int x, int y, const void *deviation) {
    double share = corner_share(x, y, *(const double *)deviation);
    return (rgba){240 * share, 120 * share, 0, 255};
}

static void blur_is_gaussian_at_every_radius(void **state) {
    (void)state;
    static const double deviations[] = {0.001, 2, 2.9, 3.1, 7, 16, 30};
    write_picture("a.png", SIZE, SIZE, paint_corner, &(rgba){0, 0, 0, 255});
    for (size_t i = 0; i < COUNT_OF(deviations); i++) {
        char pins[32];
        snprintf(pins, sizeof pins, "'Radius': %g", 2 * deviations[i] / SIZE);
        assert_picture(apply("Blur", pins, "1"), paint_blurred, &deviations[i], 5);
    }
}

static void blur_takes_no_color_from_clear_pixels(void **state) {
    (void)state;
    write_picture("a.png", SIZE, SIZE, paint_corner, &(rgba){0, 0, 200, 0});
    picture blurred = apply("Blur", "'Radius': 0.125", "1");
    for (int x = EDGE - 24; x < EDGE + 24; x++)
        assert_color(pixel_at(blurred, x, 9), 240, 120, 0, 255 * corner_share(x, 9, 12), 4);
}

static void any_radius_gives_a_picture(void **state) {
    (void)state;
    static const char *const radii[] = {"'Radius': -1", "'Radius': 1e30", "'Radius': 'NaN'"};
    write_picture("a.png", 40, 30, paint_corner, &(rgba){0});
    for (size_t i = 0; i < COUNT_OF(radii); i++)
        assert_color(pixel_at(apply("Blur", radii[i], "1"), 20, 20), 240, 120, 0, 255, 1);
    assert_non_null(strstr(WEFT("describe", "Blur (Texture)", "--json").out, "0.25"));
}

// Half of the orange lies above the threshold, and none of the gray.
static rgba paint_glowing(int x, int y, const void *context) {
    rgba color = paint_corner(x, y, context);
    double halo = (corner_share(x, y, 6) + corner_share(x, y, 24)) / 2 * 0.5 * 0.8;
    return (rgba){fmin(color.r + 240 * halo, 255), color.g + 120 * halo, color.b, 255};
}

static void glow_adds_two_halos_of_what_is_bright(void **state) {
    (void)state;
    static const char pins[] = "'Radius': 0.0625, 'Threshold': 0.470588, 'Amount': 0.8";
    rgba gray = {60, 60, 60, 255};
    write_picture("a.png", SIZE, SIZE, paint_corner, &gray);
    assert_picture(apply("Glow", pins, "1"), paint_glowing, &gray, 3);
    write_picture("a.png", SIZE, SIZE, paint_corner, &(rgba){0, 0, 200, 0});
    double halo = 0.2 * (corner_share(EDGE + 4, 9, 6) + corner_share(EDGE + 4, 9, 24));
    assert_color(pixel_at(apply("Glow", pins, "1"), EDGE + 4, 9), 240, 120, 0, 255 * halo, 2);
}

static void feedback_turns_and_fades_its_trail(void **state) {
    (void)state;
    static const char turning[] = "'Persistence': 0.5, 'Zoom': 1, 'Rotate': 0.25, 'Hue': 0.33333333";
    write_picture("a.png", SIZE, SIZE, paint_corner, &(rgba){0, 0, 0, 255});
    picture third = apply("Feedback", turning, "3");
    assert_color(pixel_at(third, 40, 40), 240, 120, 0, 255, 1);
    assert_color(pixel_at(third, 40, 150), 0, 120, 60, 255, 1);
    assert_color(pixel_at(third, 150, 150), 30, 0, 60, 255, 1);
    assert_color(pixel_at(third, 150, 40), 0, 0, 0, 255, 1);
    assert_color(pixel_at(apply("Feedback", "'Mode': 'Add', 'Persistence': 0.5, 'Zoom': 1", "3"), 40, 40), 255,
                 210, 0, 255, 1);
    assert_color(pixel_at(apply("Feedback", "'Mode': 'Add', 'Reset': 1", "3"), 40, 40), 240, 120, 0, 255, 1);

    write_picture("a.png", SIZE, SIZE, paint_corner, &(rgba){0, 0, 200, 0});
    picture shrunk = apply("Feedback", "'Mode': 'Over', 'Persistence': 0.5, 'Zoom': 0.5", "2");
    assert_color(pixel_at(shrunk, EDGE + 1, EDGE + 1), 240, 120, 0, 127.5, 1);
    assert_float_equal(pixel_at(shrunk, EDGE + 4, EDGE + 1).a, 0, 0);
}

static void the_trail_of_a_white_shape_is_white_wherever_it_shows(void **state) {
    (void)state;
    write_patch("'disc': {'type': 'Segment (Layer)', 'pins': {'Inner Radius': 0.7}},"
                "'scene': {'type': 'Renderer (Layer)', 'pins': {'Background Color': '#00000000'},"
                "  'links': {'Layers': 'disc.Layer'}},"
                "'fx': {'type': 'Feedback (Texture)', 'pins': {'Mode': 'Over', 'Zoom': 1.07, 'Rotate': -0.02},"
                "  'links': {'Texture': 'scene.Texture Out'}}");
    picture trail = RENDER("64x64", "--node", "fx", "--frames", "8");
    assert_true(pixel_at(trail, 54, 32).a > 20);
    for (int i = 0; i < 64 * 64; i++)
        assert_color(blend_over(pixel_at(trail, i % 64, i / 64), (rgba){255, 255, 255, 255}), 255, 255, 255,
                     255, 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blur_is_gaussian_at_every_radius),
        cmocka_unit_test(blur_takes_no_color_from_clear_pixels),
        cmocka_unit_test(any_radius_gives_a_picture),
        cmocka_unit_test(glow_adds_two_halos_of_what_is_bright),
        cmocka_unit_test(feedback_turns_and_fades_its_trail),
        cmocka_unit_test(the_trail_of_a_white_shape_is_white_wherever_it_shows),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
