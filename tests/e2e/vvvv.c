// vvvv's patches in weft's commands.
#include "support/picture.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define PIN(name, values) "<PIN pinname='" name "' values='" values "'/>"
#define AT(left, top) "<BOUNDS type='Node' left='" #left "' top='" #top "' width='900'/>"
#define NODE(id, name, inside) "<NODE id='" #id "' systemname='" name "'>" inside "</NODE>\n"
#define FILE_NODE(id, file, inside) "<NODE id='" #id "' nodename='" file "'>" inside "</NODE>\n"
#define LINK(from, output, to, input) \
    "<LINK srcnodeid='" #from "' srcpinname='" output "' dstnodeid='" #to "' dstpinname='" input "'/>\n"
#define VALUE_BOX(id, inside) NODE(id, "IOBox (Value Advanced)", inside)
#define NAMED(name) PIN("Descriptive Name", name)
#define Y_IN "Y Input Value"
#define Y_OUT "Y Output Value"

static void write_version(const char *path, const char *version, const char *elements) {
    char *text =
        text_format("<!DOCTYPE PATCH SYSTEM 'http://vvvv.org/versions/vvvv%s.dtd'>\n<PATCH>\n%s</PATCH>",
                    version, elements);
    write_text(path, text);
    free(text);
}

static void write_v4p(const char *path, const char *elements) {
    write_version(path, "50beta38", elements);
}

#define assert_eval(expected, ...) \
    do { \
        outcome run = WEFT("eval", __VA_ARGS__); \
        assert_string_equal(run.err, ""); \
        assert_json(run.out, expected); \
    } while (0)

#define assert_converts(nodes) \
    do { \
        assert_int_equal(WEFT("fmt", "p.v4p", "-o", "p.json").status, 0); \
        char *text = read_text("p.json"); \
        assert_json(text, "{'weft': 1, 'nodes': {" nodes "}}"); \
        free(text); \
    } while (0)

// clang-format off

static void names_counts_and_values_carry_over(void **state) {
    (void)state;
    write_v4p("p.v4p",
        LINK(1, Y_OUT, 2, "Input 3") LINK(9, "Gone", 2, "Input 1")
        NODE(1, "IOBOX (VALUE ADVANCED)", PIN(Y_IN, "1E-001,20") PIN("Units", "||") PIN("X Input Value", "5"))
        FILE_NODE(2, "+ (Value)", PIN("Input Count", "3.00000") PIN("Input 1", "1") PIN("Input 3", "999")
                                  PIN("Input 4", "999") PIN("Output", "999") PIN("Evaluate", "1"))
        NODE(3, "IOBox (Color)", NAMED("tint 1.0") PIN("Color Input", "|1.0,0.5,0,1|"))
        NODE(4, "IOBox (String)", NAMED("Words") PIN("Input String", "12,||"))
        VALUE_BOX(5, NAMED("Words") "<PIN pinname='" Y_IN "' slicecount='0' values='3'/>")
        VALUE_BOX(6, PIN(Y_IN, "+INF")) LINK(1, "X Output Value", 7, Y_IN) VALUE_BOX(7, ""));
    assert_eval("{'Add_2.Output': [1.1, 21], 'tint_1_0.Output': [[1, 0.5, 0, 1]], 'Words.Output': ['12', ''],"
                "'Words_5.Output': [], 'IOBox_6.Output': ['Infinity'], 'IOBox_7.Output': [5]}",
                "p.v4p", "Add_2.Output", "tint_1_0.Output", "Words.Output", "Words_5.Output", "IOBox_6.Output",
                "IOBox_7.Output");
    assert_eval("{'Add_2.Output': [3]}", "p.v4p", "Add_2.Output", "--set", "IOBox_1.Input=2");
}

static void fmt_converts_and_never_writes_a_v4p(void **state) {
    (void)state;
    write_v4p("p.v4p",
        VALUE_BOX(1, AT(150, 300) NAMED("Go") PIN("Value Type", "Boolean") PIN("Slider Behavior", "Bang"))
        NODE(2, "LFO (Animation)", AT(150, 450) PIN("Period", "1")) LINK(1, Y_OUT, 2, "Reset")
        NODE(3, "IOBox (String)", AT(3000, 0) PIN("Size", "16") PIN("Input String", "|one two three four&cr;&lf;five|")));
    char *before = read_text("p.v4p");
    assert_converts("'Comment_3': {'type': 'Comment (Patch)', 'at': [400, 0],"
                    "              'pins': {'Size': 26, 'Text': 'one two\\nthree four\\nfive'}, 'links': {}},"
                    "'Go': {'type': 'IOBox (Value)', 'at': [20, 40], 'pins': {'Behavior': 'Bang', 'Name': 'Go'},"
                    "       'links': {}},"
                    "'LFO_2': {'type': 'LFO (Animation)', 'at': [20, 90], 'pins': {}, 'links': {'Reset': 'Go.Output'}}");
    assert_int_equal(WEFT("fmt", "p.v4p").status, 2);
    assert_contains(WEFT("fmt", "p.json", "-o", "p.v4p").err, "never writes a .v4p");
    assert_made(read_text("p.v4p"), before);
    free(before);
}

static void what_weft_lacks_stays_and_is_listed(void **state) {
    (void)state;
    write_v4p("p.v4p", VALUE_BOX(1, "") LINK(1, Y_OUT, 2, "Speed")
        NODE(2, "Loom (EX9 Steam)", AT(3000, 0) PIN("Warp", "1,2") PIN("Yarn", "wool") PIN("Mesh", "||")));
    check_problem("p.v4p", "missing-node", "Loom_2: there is no node type \"Loom (EX9 Steam)\"", __FILE__, __LINE__);
    assert_converts("'IOBox_1': {'type': 'IOBox (Value)', 'at': [0, 0], 'pins': {}, 'links': {}},"
                    "'Loom_2': {'type': 'Loom (EX9 Steam)', 'at': [400, 0], 'pins': {'Warp': [1, 2], 'Yarn': 'wool'},"
                    "           'links': {'Speed': 'IOBox_1.Output'}}");
    write_v4p("p.v4p", NODE(1, "LFO (Animation)", PIN("Evaluate", "1,0")));
    check_problem("p.v4p", "missing-pin", "LFO_1.Evaluate", __FILE__, __LINE__);
    write_v4p("p.v4p", FILE_NODE(1, "parts\\gone.v4p", ""));
    check_problem("p.v4p", "missing-file", "parts/gone.v4p", __FILE__, __LINE__);
    write_text("p.v4p", "<PATCH>\n<NODE id=1>");
    check_problem("p.v4p", "syntax", "p.v4p:2:10: not well-formed", __FILE__, __LINE__);
    write_v4p("p.v4p", FILE_NODE(1, "p.v4p", ""));
    check_problem("p.v4p", "runtime", "contains itself", __FILE__, __LINE__);
}

// A link that weft cannot follow goes only if it carries a value that changes nothing, and always will.
static void a_pin_that_matters_is_never_ignored(void **state) {
    (void)state;
    write_v4p("part.v4p", VALUE_BOX(1, NAMED("On") PIN(Y_IN, "1")) NODE(2, "LFO (Animation)", "")
                          LINK(1, Y_OUT, 2, "Evaluate"));
    assert_int_equal(WEFT("check", "part.v4p").status, 0);
    write_v4p("p.v4p", FILE_NODE(1, "part.v4p", PIN("On", "0")));
    check_problem("p.v4p", "missing-pin", "part_1.On", __FILE__, __LINE__);
    write_v4p("p.v4p", VALUE_BOX(1, PIN(Y_IN, "0")) NODE(2, "LFO (Animation)", "") LINK(1, Y_OUT, 2, "Evaluate"));
    check_problem("p.v4p", "missing-pin", "LFO_2.Evaluate", __FILE__, __LINE__);
}

static void write_scaler(const char *path, const char *factor) {
    char *elements = text_format(
        VALUE_BOX(1, NAMED("Position") PIN("Vector Size", "2")) NODE(2, "Multiply (Value)", PIN("Input 2", "%s"))
        VALUE_BOX(3, NAMED("Out")) NODE(4, "IOBox (String)", NAMED("Label"))
        LINK(1, Y_OUT, 2, "Input 1") LINK(2, "Output", 3, Y_IN), factor);
    write_v4p(path, elements);
    free(elements);
}

static void modules_are_found_beside_the_patch_and_on_the_path(void **state) {
    (void)state;
    write_scaler("show/parts/near.v4p", "2");
    write_scaler("library/a/Far (Test).v4p", "-1");
    write_scaler("library/moved/Far (Test).v4p", "3");
    write_scaler("library/Add (Value).v4p", "-1");
    write_v4p("show/p.v4p",
        FILE_NODE(1, "Parts\\NEAR.v4p", PIN("PositionXY", "1,2") PIN("Label", "7"))
        FILE_NODE(2, ":MODULES:\\moved\\Far (Test).v4p", "") LINK(1, "OutXY", 2, "Position")
        "<NODE id='3' systemname='Add (Value)' filename='%VVVV%\\lib\\Add (Value).v4p'/>" LINK(2, "Out", 3, "Input 1"));
    assert_eval("{'Add_3.Output': [6, 12], 'NEAR_1.Label': ['7']}", "show/p.v4p", "Add_3.Output", "NEAR_1.Label",
                "--path", "library");
    assert_int_equal(WEFT("fmt", "show/p.v4p", "-o", "p.json", "--path", "library").status, 0);
    assert_eval("{'Add_3.Output': [6, 12]}", "p.json", "Add_3.Output");
    check_problem("show/p.v4p", "missing-node", "Far (Test)", __FILE__, __LINE__);
}

static void old_files_keep_old_defaults(void **state) {
    (void)state;
    static const char change[] = NODE(1, "Change (Animation)", "");
    write_version("p.v4p", "40beta23", change);
    assert_eval("{'Change_1.OnChange': [1]}", "p.v4p", "Change_1.OnChange");
    write_version("p.v4p", "45beta24", change);
    assert_eval("{'Change_1.OnChange': [0]}", "p.v4p", "Change_1.OnChange");
}

static void copies_for_other_types_keep_their_type(void **state) {
    (void)state;
    write_v4p("p.v4p",
        NODE(1, "S (Color)", PIN("Input Value", "|0,1,0,1|")) NODE(2, "R (Color)", PIN("ReceiveString", "tint"))
        NODE(3, "IOBox (String)", PIN("Input String", "tint")) LINK(3, "Output String", 1, "Send String")
        NODE(4, "S+H (String)", PIN("Input", "1.50") PIN("Set", "1")));
    assert_eval("{'R_2.Output': [[0, 1, 0, 1]], 'S+H_4.Output': ['1.50']}", "p.v4p", "R_2.Output", "S+H_4.Output");
}

static void a_box_may_fix_its_slice_count(void **state) {
    (void)state;
    write_v4p("p.v4p",
        VALUE_BOX(1, PIN(Y_IN, "1,2") PIN("SliceCount Mode", "ColsRowsPages") PIN("Rows", "3"))
        VALUE_BOX(2, NAMED("Out") PIN("SliceCount Mode", "ColsRowsPages") PIN("Rows", "2") PIN("Columns", "2"))
        LINK(1, Y_OUT, 2, Y_IN));
    assert_eval("{'Out.Output': [1, 2, 1, 1]}", "p.v4p", "Out.Output");
}

static void an_effect_draws_in_a_renderer(void **state) {
    (void)state;
    write_text("effects/Fill.fx",
        "float4 tint : COLOR <string uiname = \"Main_Tint\";>;\n"
        "float4 vs(float4 at : POSITION) : POSITION { return at; }\n"
        "float4 ps() : COLOR { return tint; }\n"
        "technique Plain { pass { VertexShader = compile vs_2_0 vs(); PixelShader = compile ps_2_0 ps(); } }\n");
    write_version("p.v4p", "40beta17",
        NODE(1, "Grid (EX9.Geometry)", "") LINK(1, "Mesh", 2, "Mesh")
        FILE_NODE(2, ":EFFECTS:\\Fill.fx", PIN("Main Tint", "|1,0,0,1|") PIN("Technique", "| Plain|") PIN("Transform", "||"))
        NODE(3, "Renderer (EX9)", PIN("Background Color", "|0,0,1,1|") PIN("Windowed Depthbuffer Format", "D24X8")
                                  PIN("Backbuffer Width", "8") PIN("Fullscreen Dimensions", "|1024 x 768|"))
        LINK(2, "Layer", 3, "Layers"));
    assert_string_equal(WEFT("render", "p.v4p", "-o", "p.png", "--size", "16x16", "--path", "effects").err, "");
    picture shown = read_picture("p.png");
    assert_int_equal(shown.width, 8);
    assert_color(pixel_at(shown, 4, 8), 255, 0, 0, 255, 0);
    assert_color(pixel_at(shown, 0, 0), 0, 0, 255, 255, 0);
}

static void a_renderer_draws_at_the_size_of_its_one_texture(void **state) {
    (void)state;
    write_v4p("p.v4p", NODE(1, "Renderer (EX9)", PIN("Backbuffer Height", "3")) LINK(1, "EX9 Out", 2, "Source")
        NODE(2, "DX9Texture (EX9.Texture)", PIN("Height", "0")) VALUE_BOX(3, PIN(Y_IN, "5")) LINK(3, Y_OUT, 2, "Width")
        NODE(4, "IOBox (Enumerations)", PIN("Input Enum", "A16B16G16R16F")) LINK(4, "Output Enum", 2, "Format"));
    assert_eval("{'Renderer_1.Texture Out': [{'width': 5, 'height': 3}], 'Renderer_1.Format': ['RGBA16F']}", "p.v4p",
                "Renderer_1.Texture Out", "Renderer_1.Format");
}

static void a_global_state_reaches_the_layers_of_its_patch(void **state) {
    (void)state;
#define GLOBAL NODE(1, "Blend (EX9.RenderState)", PIN("Draw Mode", "Add")) NODE(2, "GlobalRenderState (EX9)", "") \
    LINK(1, "Render State Out", 2, "Render State")
    write_v4p("p.v4p", GLOBAL NODE(3, "Quad (DX9)", PIN("Color", "|1,0,0,1|")) LINK(3, "Layer", 4, "Layers")
                       NODE(4, "Renderer (EX9)", PIN("Background Color", "|0,0,1,1|")));
    assert_string_equal(WEFT("render", "p.v4p", "-o", "p.png", "--size", "8x8").err, "");
    assert_color(pixel_at(read_picture("p.png"), 4, 4), 255, 0, 255, 255, 0);
    write_v4p("part.v4p", "");
    write_v4p("p.v4p", GLOBAL FILE_NODE(3, "part.v4p", ""));
    check_problem("p.v4p", "missing-node", "GlobalRenderState (EX9)", __FILE__, __LINE__);
}

static void a_module_knows_its_use_and_vvvvs_folder(void **state) {
    (void)state;
    write_text("vvvv/lib/assets/a.txt", "");
    write_v4p("vvvv/lib/nodes/part.v4p", NODE(1, "Self (VVVV)", "") NODE(2, "SystemFolder (File)", "")
        NODE(3, "Add (String)", PIN("Input 2", "lib\\Assets")) LINK(2, "Output", 3, "Input 1")
        NODE(4, "Dir (File)", "") LINK(3, "Output", 4, "Directory"));
    write_v4p("vvvv/demos/p.v4p",
              FILE_NODE(1, "%VVVV%\\lib\\nodes\\part.v4p", "") FILE_NODE(2, "..\\lib\\nodes\\part.v4p", ""));
    assert_eval("{'part_2.Self_1.Instance Index': [1], 'part_2.Self_1.Instance Count': [2],"
                "'part_1.Dir_4.Short Filenames': ['a.txt']}", "vvvv/demos/p.v4p", "part_2.Self_1.Instance Index",
                "part_2.Self_1.Instance Count", "part_1.Dir_4.Short Filenames");
}

static void a_large_box_is_not_copied_to_all_its_links(void **state) {
    (void)state;
    builder elements = {0};
    builder_format(&elements, NODE(box, "IOBox (Enumerations)", PIN("Input Enum", "x%0100000d")), 0);
    for (int i = 0; i < 200; i++)
        builder_format(&elements, NODE(%d, "LFO (Animation)", "") LINK(box, "Output Enum", %d, "Period"), i, i);
    write_v4p("p.v4p", elements.text);
    free(elements.text);
    assert_int_equal(WEFT("fmt", "p.v4p", "-o", "p.json").status, 0);
    char *text = read_text("p.json");
    assert_in_range(strlen(text), 100000, 2 << 20);
    free(text);
}

// clang-format on

static void defaults_are_those_of_vvvv(void **state) {
    (void)state;
    write_v4p("show/p.v4p",
              NODE(1, "MakePath (String)", PIN("Input 1", "a.png")) NODE(2, "xyzW (4d XYZ)", "")
                  NODE(3, "RootMeanSquare (Spectral Vector)", PIN("Input", "1,0,7,0") PIN("Vector Size", "2")));
    assert_contains(WEFT("eval", "show/p.v4p", "MakePath_1.Output").out, "/show/a.png\"");
    assert_eval("{'xyzW_2.XYZW': [0, 0, 0, 0], 'RootMeanSquare_3.Output': [5, 0]}", "show/p.v4p", "xyzW_2.XYZW",
                "RootMeanSquare_3.Output");
}

static void vector_nodes_give_nil_for_nil(void **state) {
    (void)state;
#define NIL_INPUT "<PIN pinname='Input' slicecount='0' values=''/>"
    write_v4p("p.v4p",
              NODE(1, "Mean (Spectral Vector)", NIL_INPUT) NODE(2, "Add (Value Spectral Vector)", NIL_INPUT)
                  NODE(3, "Integral (Spreads Vector)", NIL_INPUT) NODE(4, "Integral (Spreads)", NIL_INPUT));
    assert_eval("{'Mean_1.Output': [], 'Add_2.Output': [], 'Integral_3.Output': [], 'Integral_4.Output': [0]}",
                "p.v4p", "Mean_1.Output", "Add_2.Output", "Integral_3.Output", "Integral_4.Output");
}

static void vector_nodes_count_in_vectors(void **state) {
    (void)state;
#define FOUR_VECTORS PIN("Input", "1,2,3,4,5,6,7,8") PIN("Vector Size", "2")
    write_v4p("p.v4p",
              NODE(1, "Select (Value Vector)", FOUR_VECTORS PIN("Bin Size", "1,1,2") PIN("Select", "1,0,2"))
                  NODE(2, "Shift (Spreads Vector)",
                       FOUR_VECTORS PIN("Phase", "0.25") PIN("Toggle Phase/Slicecount", "0")));
    assert_eval("{'Select_1.Output': [1, 2, 5, 6, 7, 8, 5, 6, 7, 8], 'Select_1.Former Slice': [0, 2, 3, 2, 3],"
                "'Shift_2.Output': [7, 8, 1, 2, 3, 4, 5, 6]}",
                "p.v4p", "Select_1.Output", "Select_1.Former Slice", "Shift_2.Output");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_counts_and_values_carry_over),
        cmocka_unit_test(fmt_converts_and_never_writes_a_v4p),
        cmocka_unit_test(what_weft_lacks_stays_and_is_listed),
        cmocka_unit_test(a_pin_that_matters_is_never_ignored),
        cmocka_unit_test(modules_are_found_beside_the_patch_and_on_the_path),
        cmocka_unit_test(old_files_keep_old_defaults),
        cmocka_unit_test(copies_for_other_types_keep_their_type),
        cmocka_unit_test(a_box_may_fix_its_slice_count),
        cmocka_unit_test(an_effect_draws_in_a_renderer),
        cmocka_unit_test(a_renderer_draws_at_the_size_of_its_one_texture),
        cmocka_unit_test(a_global_state_reaches_the_layers_of_its_patch),
        cmocka_unit_test(a_module_knows_its_use_and_vvvvs_folder),
        cmocka_unit_test(a_large_box_is_not_copied_to_all_its_links),
        cmocka_unit_test(defaults_are_those_of_vvvv),
        cmocka_unit_test(vector_nodes_give_nil_for_nil),
        cmocka_unit_test(vector_nodes_count_in_vectors),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
