// Textures from spreads, and back.
#include "support/picture.h"

// Around a node 't' with a Texture Out.
static void write_texture(const char *nodes, const char *points) {
    write_patch("%s, 'info': {'type': 'Info (Texture)', 'links': {'Texture': 't.Texture Out'}},"
                "'n': {'type': 'Pipet (Texture)', 'pins': {%s}, 'links': {'Texture': 't.Texture Out'}}",
                nodes, points);
}

static void pixels_run_row_by_row_and_repeat(void **state) {
    (void)state;
    write_texture("'t': {'type': 'DynamicTexture (Texture Color)', 'pins': {'Width': 2, 'Height': 2, 'Color': "
                  "['#ff0000', '#00ff00', '#0000ff33']}}",
                  "'X': [0.25, 1, -5, 'Infinity'], 'Y': [0.25, 'NaN', 0.5, 1]");
    assert_pin("n.Color", 1, "[[1,0,0,1], [0,1,0,1], [0,0,1,0.2], [1,0,0,1]]");
    assert_pin("info.Format", 1, "['RGBA8']");
#define LEVELS \
    "'t': {'type': 'DynamicTexture (Texture Value)', 'pins': {'Width': 3, 'Red': [-2, 0.2, 7], 'Green': [0, " \
    "1], "
    write_texture(LEVELS "'Blue': 'NaN'}}", "'X': [0, 0.5, 1]");
    assert_pin("n.Color", 1, "[[0,0,0,1], [0.2,1,0,1], [1,0,0,1]]");
    write_texture(LEVELS "'Format': 'RGBA32F'}}", "'X': [0, 0.5, 1]");
    assert_pin("n.Color", 1, "[[-2,0,1,1], [0.2,1,1,1], [7,0,1,1]]");
    write_texture(LEVELS "'Alpha': []}}", "");
    assert_pin("n.Color", 1, "[]");
}

static void several_sizes_make_several_textures(void **state) {
    (void)state;
    write_texture(
        "'t': {'type': 'DynamicTexture (Texture Value)', 'pins': {'Width': [2, -1], 'Red': [0, 0.2, 0.4]}}",
        "'X': [0, 0, 1]");
    assert_pin("info.Width", 1, "[2, 1]");
    assert_pin("n.Color", 1, "[[0,1,1,1], [0.4,1,1,1], [0.2,1,1,1]]");
    write_texture("'t': {'type': 'DynamicTexture (Texture Color)', 'pins': {'Depth': 3}}", "");
    assert_pin("info.Depth", 1, "[3]");
    assert_pin("info.Type", 1, "['Volume Texture']");
    assert_problem("bad-value", "volume");
    write_patch("'t': {'type': 'DynamicTexture (Texture Color)', 'pins': {'Width': 1e30, 'Height': 1e30, "
                "'Depth': 1e30}}");
    assert_problem("runtime", "pixels in all");
    assert_node("Info (Texture)", "", "Width", "[0]");
}

static void changes_reach_the_pipet_unless_they_are_held(void **state) {
    (void)state;
#define FADING(pins) \
    "'time': {'type': 'LFO (Animation)'}, 't': {'type': 'DynamicTexture (Texture Value)', 'pins': {" pins \
    "}, 'links': {'Red': 'time.Output'}}"
    write_texture(FADING(""), "");
    assert_pin("n.Color", 13, "[[0.2, 1, 1, 1]]");
    write_texture(FADING("'Apply': 0"), "");
    assert_pin("n.Color", 13, "[[0, 1, 1, 1]]");
}

static void resampling_changes_size_and_format(void **state) {
    (void)state;
    write_texture("'pair': {'type': 'DynamicTexture (Texture Value)', 'pins': {'Width': 2, 'Height': 3, 'Red': "
                  "[0, 4], 'Format': 'RGBA32F'}},"
                  "'t': {'type': 'Resample (Texture)', 'pins': {'Width': [4, 0], 'Format': ['Same', 'RGBA8']}, "
                  "'links': {'Source': 'pair.Texture Out'}}",
                  "'X': [0.3, 0.9]");
    assert_pin("info.Width", 1, "[4, 2]");
    assert_pin("info.Height", 1, "[3, 3]");
    assert_pin("info.Format", 1, "['RGBA32F', 'RGBA8']");
    assert_pin("n.Color", 1, "[[1,1,1,1], [1,1,1,1]]");
    assert_json(WEFT("eval", "patch.json", "n.Color", "--set", "n.X=0.6").out,
                "{'n.Color': [[3,1,1,1], [1,1,1,1]]}");
}

static void files_tell_their_size(void **state) {
    (void)state;
    write_noise("noise.png", 5, 3);
    assert_node("FileTexture (Texture)", "'Filename': ['noise.png', '']", "Original Width", "[5, 0]");
    assert_pin("n.Original Height", 1, "[3, 0]");
    assert_pin("n.Up And Running", 1, "[1, 0]");
}

static rgba render_despite_problems(void) {
    WEFT("render", "patch.json", "-o", "out.png", "--size", "8x8", "--keep-going");
    return pixel_at(read_picture("out.png"), 4, 4);
}

static void a_file_that_cannot_be_read_is_clear(void **state) {
    (void)state;
    write_text("damaged.png", "no picture");
    static const char *const names[] = {"absent.png", "damaged.png", ""};
    for (size_t i = 0; i < 3; i++) {
        write_patch("'t': {'type': 'FileTexture (Texture)', 'pins': {'Filename': '%s'}},"
                    "'quad': {'type': 'Quad (Layer)', 'links': {'Texture': 't.Texture Out'}},"
                    "'out': {'type': 'Renderer (Layer)', 'pins': {'Background Color': '#336699'}, 'links': "
                    "{'Layers': 'quad.Layer'}}",
                    names[i]);
        if (*names[i])
            assert_color(render_despite_problems(), 0x33, 0x66, 0x99, 255, 0);
        else
            assert_color(render_despite_problems(), 255, 255, 255, 255, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_run_row_by_row_and_repeat),
        cmocka_unit_test(several_sizes_make_several_textures),
        cmocka_unit_test(changes_reach_the_pipet_unless_they_are_held),
        cmocka_unit_test(resampling_changes_size_and_format),
        cmocka_unit_test(files_tell_their_size),
        cmocka_unit_test(a_file_that_cannot_be_read_is_clear),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
