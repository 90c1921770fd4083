// Day 30 of a show is as smooth as day 0.
#include "base/memory.h"
#include "base/text.h"
#include "support/picture.h"
#include "support/slices.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A whole number of every period that the nodes have. A float counts in steps of 1/16 there.
#define MONTH 655360.0

static double difference(picture a, picture b) {
    double most = 0;
    for (int i = 0; i < 4 * a.width * a.height; i++)
        most = fmax(most, abs(a.pixels[i] - b.pixels[i]));
    return most;
}

// `pins` has one %.17g.
static picture filtered(const char *filter, const char *pins, double value) {
    char *given = text_format(pins, value);
    write_patch("'file': {'type': 'FileTexture (Texture)', 'pins': {'Filename': 'noise.png'}},"
                "'it': {'type': '%s', 'pins': {%s}, 'links': {'Texture': 'file.Texture Out'}}",
                filter, given);
    free(given);
    return RENDER("8x8");
}

static void periodic_pins_of_filters_keep_their_digits(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"Noise (Texture)", "'Offset XYZ': [0, 0, %.17g], 'Octaves': 8"},
        {"Noise (Texture)", "'Offset XYZ': [-%.17g, 0, 0], 'Colored': 1"},
        {"Gradient (Texture)", "'Angle': %.17g"},
        {"Halftone (Texture)", "'Angle': %.17g, 'Rows': 4"},
        {"Hue (Texture)", "'Hue': %.17g"},
        {"Kaleidoscope (Texture)", "'Rotate': %.17g"},
        {"Kaleidoscope (Texture)", "'Spin': -%.17g"},
        {"Mirror (Texture)", "'Angle': %.17g"},
        {"Polar (Texture)", "'Scroll XY': %.17g"},
        {"Ramp (Texture)", "'Phase': %.17g"},
        {"Transform (Texture)", "'Rotate': %.17g"},
        {"Transform (Texture)", "'Translate XY': %.17g, 'Beyond': 'Repeat', 'Scale XY': 0.5"},
    };
    write_noise("noise.png", 32, 16);
    seed_random(30);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double value = (double)random_below(16) / 16 + random_between(0.02, 0.04);
        picture first = filtered(cases[i][0], cases[i][1], value);
        assert_true(difference(first, filtered(cases[i][0], cases[i][1], MONTH + value)) <= 2);
    }
    assert_true(difference(filtered("Grain (Texture)", "'Seed': %.17g", 155520000),
                           filtered("Grain (Texture)", "'Seed': %.17g", 155520001)) > 9);
}

static void noise_has_no_seam_where_it_repeats(void **state) {
    (void)state;
    static const char pins[] = "'Offset XYZ': [%.17g, 0, 0.5]";
    write_noise("noise.png", 32, 16);
    for (int cell = 512; cell <= 2048; cell += 512)
        assert_true(difference(filtered("Noise (Texture)", pins, cell - 0.001),
                               filtered("Noise (Texture)", pins, cell + 0.001)) <= 3);
}

static rgba paint_waves(int x, int y, const void *context) {
    (void)context;
    return (rgba){127 + 127 * sin(x * M_PI / 16), 127 + 127 * sin(y * M_PI / 16), 0, 255};
}

static void a_turned_picture_scrolls_evenly(void **state) {
    (void)state;
    static const char pins[] =
        "'Translate XY': [%.17g, 0], 'Beyond': 'Repeat', 'Rotate': 0.07, 'Scale XY': 0.83";
    write_picture("noise.png", 32, 32, paint_waves, NULL);
    picture last = filtered("Transform (Texture)", pins, MONTH);
    for (int i = 1; i <= 4; i++) {
        picture next = filtered("Transform (Texture)", pins, MONTH + i * 0.02);
        // The steepest slope of the waves, times the step.
        assert_near(difference(last, next), 127 * 2 * M_PI * 0.02 / 0.83 * cos(0.07 * 2 * M_PI), 1.5);
        last = next;
    }
}

// `nodes` ends in the transform "t", and has one %.17g.
static picture scrolled(const char *nodes, const char *address, double x) {
    char *chain = text_format(nodes, x);
    write_patch("'file': {'type': 'FileTexture (Texture)', 'pins': {'Filename': 'noise.png'}}, %s,"
                "'edges': {'type': 'Address (SamplerState)', 'pins': {'Texture Address Mode U': '%s'}},"
                "'quad': {'type': 'Quad (Layer)', 'links': {'Texture': 'file.Texture Out',"
                "  'Texture Transform': 't.Transform Out', 'Sampler State': 'edges.Sampler State Out'}},"
                "'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': 'quad.Layer'}}",
                chain, address);
    free(chain);
    return RENDER("64x64");
}

#define MOVE "{'type': 'Translate (Transform)', 'pins': {'X': %.17g}"

static void a_scrolled_texture_keeps_its_digits(void **state) {
    (void)state;
    static const char *const chains[] = {
        "'t': " MOVE "}",
        "'t': {'type': 'Transform (Transform 2d)', 'pins': {'TranslateY': -%.17g, 'Rotate': 0.1, 'CenterX': "
        "0.3}}",
        "'m': " MOVE "}, 't': {'type': 'UniformScale (Transform)', 'pins': {'XYZ': 0.7},"
        "  'links': {'Transform In': 'm.Transform Out'}}",
        "'s': {'type': 'UniformScale (Transform)', 'pins': {'XYZ': 0.75}},"
        "'t': " MOVE ", 'links': {'Transform In': 's.Transform Out'}}",
        "'m': " MOVE "}, 's': {'type': 'UniformScale (Transform)', 'pins': {'XYZ': 0.75}},"
        "'t': {'type': 'Multiply (Transform)',"
        "  'links': {'Transform In 1': 'm.Transform Out', 'Transform In 2': 's.Transform Out'}}",
        "'many': {'type': 'LinearSpread (Spreads)', 'pins': {'Width': 0, 'Spread Count': 2000}},"
        "'t': " MOVE ", 'links': {'Y': 'many.Output'}}",
        "'m': " MOVE "}, 't': {'type': 'Inverse (Transform)', 'links': {'Source': 'm.Transform Out'}}",
    };
    write_noise("noise.png", 16, 16);
    seed_random(31);
    for (size_t i = 0; i < COUNT_OF(chains); i++) {
        double x = (double)random_below(16) / 16 + random_between(0.02, 0.04);
        const char *address = i % 2 ? "Wrap" : "Mirror";
        assert_true(difference(scrolled(chains[i], address, x), scrolled(chains[i], address, MONTH + x)) <= 2);
    }
    assert_true(difference(scrolled(chains[0], "Border", 2), scrolled(chains[0], "Border", MONTH)) == 0);
}

// The effect's Time starts at `start`, and grows by a second in each.
static outcome run_clock(const char *effect, double start) {
    write_text("clock.fx", effect);
    write_patch(
        "'watch': {'type': 'Stopwatch (Animation)', 'pins': {'Run': 1}},"
        "'time': {'type': 'Add (Value)', 'pins': {'Input 2': %.17g}, 'links': {'Input 1': 'watch.Output'}},"
        "'it': {'type': 'clock.fx', 'links': {'Time': 'time.Output'}},"
        "'read': {'type': 'Pipet (Texture)', 'links': {'Texture': 'it.Texture Out'}}",
        start);
    return WEFT("eval", "patch.json", "read.Color", "--frames", "13", "--size", "4x4");
}

#define SHOW_TIME "float4 main() : COLOR { return float4(frac(Time), 0, 0, 1); }"

static void a_parameter_that_outgrows_its_float_says_so(void **state) {
    (void)state;
    assert_quiet(run_clock("float Time;" SHOW_TIME, 20000));
    outcome late = run_clock("float Time;" SHOW_TIME, 4 * MONTH);
    assert_contains(late.err, "it.Time: at 2621440 a shader's float moves in steps of 0.25");
    assert_contains(late.err, "Time <float period = 1;>");
    assert_json(late.out, "{'read.Color': [[0.2509804, 0, 0, 1]]}");

    outcome cured = run_clock("float Time <float period = 1;>;" SHOW_TIME, 4 * MONTH);
    assert_quiet(cured);
    assert_json(cured.out, "{'read.Color': [[0.2, 0, 0, 1]]}");
    cured = run_clock("float Time; float Rest : REMAINDER;"
                      "float4 main() : COLOR { return float4(frac(Time) + Rest, 0, 0, 1); }",
                      4 * MONTH);
    assert_quiet(cured);
    assert_json(cured.out, "{'read.Color': [[0.2, 0, 0, 1]]}");
}

// The red of the file's picture so many seconds into the show.
static double red_at(double seconds) {
    char rate[32];
    snprintf(rate, sizeof rate, "%.17g", 1 / seconds);
    const char *out = WEFT("eval", "patch.json", "read.Color", "--frames", "2", "--fps", rate).out;
    return strtod(out + strcspn(out, "-0123456789"), NULL);
}

static void the_time_of_isf_never_jumps(void **state) {
    (void)state;
    write_text("it.fs",
               "/*{}*/ void main() { gl_FragColor = vec4(TIME < 1. ? 9. : sin(TIME * 0.37), 0, 0, 1); }");
    write_patch(
        "'it': {'type': 'it.fs', 'pins': {'Output Width': 2, 'Output Height': 2, 'Output Format': 'RGBA32F'}},"
        "'read': {'type': 'Pipet (Texture)', 'links': {'Texture': 'it.Texture Out'}}");
    static const double moments[] = {21300,           21360, 21365, 21370, 122 * 21300, 122 * 21300 + 60,
                                     122 * 21300 + 70};
    for (size_t i = 0; i < COUNT_OF(moments); i++)
        assert_near(red_at(moments[i] - 0.01), red_at(moments[i] + 0.01), 0.015);
    assert_near(red_at(21359), sin(21359 * 0.37), 0.005);
    assert_near(red_at(21362), 0.8 * sin(21362 * 0.37) + 0.2 * sin(62 * 0.37), 0.005);
    assert_near(red_at(21371), sin(71 * 0.37), 0.005);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(periodic_pins_of_filters_keep_their_digits),
        cmocka_unit_test(noise_has_no_seam_where_it_repeats),
        cmocka_unit_test(a_turned_picture_scrolls_evenly),
        cmocka_unit_test(a_scrolled_texture_keeps_its_digits),
        cmocka_unit_test(a_parameter_that_outgrows_its_float_says_so),
        cmocka_unit_test(the_time_of_isf_never_jumps),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
