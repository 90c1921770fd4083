// Nodes for paths, folders, files and bytes.
#include "support/program.h"

#include <unistd.h>

static void paths_are_joined_and_split(void **state) {
    (void)state;
    assert_node("MakePath (String)",
                "'Input 1': ['a\\\\b', '/a', '..', 'a', 'a/'], 'Input 2': ['../c/./d.png', '../../b/', '../b', "
                "'/b', '']",
                "Output", "['a/c/d.png', '/b/', '../../b', '/b', 'a/']");
    assert_node("FileName (File Split)", "'Filename': ['a.b/c.tar.gz', 'x\\\\größe']", "Path",
                "['a.b/', 'x\\\\']");
    assert_pin("n.Shortname", 1, "['c.tar', 'größe']");
    assert_pin("n.Extension", 1, "['.gz', '']");
}

static void the_patch_knows_its_folder(void **state) {
    (void)state;
    write_text("show/part.json", "{\"weft\": 1, \"nodes\": {\"a\": {\"type\": \"SystemFolder (File)\", "
                                 "\"pins\": {\"Folder\": \"CurrentPatch\"}},"
                                 "\"b\": {\"type\": \"MakePath (String)\", \"pins\": {\"Prepend Patch Path\": "
                                 "1, \"Input 1\": \"x.png\"}}}}");
    const char *out = WEFT("eval", "show/part.json", "a.Output", "b.Output").out;
    assert_contains(out, "[\"/");
    assert_contains(out, "/show/\"");
    assert_contains(out, "/show/x.png\"");
}

static void folders_are_listed(void **state) {
    (void)state;
    const char *const files[] = {"art/b.PNG", "art/a.png", "art/notes", "art/.c.png", "art/old/d.png"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        write_text(files[i], files[i]);
    assert_int_equal(symlink("..", "art/old/up"), 0);
    assert_node("Dir (File)", "'Directory': 'art'", "Short Filenames", "['a.png', 'b.PNG', 'notes']");
    write_patch("'dir': {'type': 'Dir (File)', 'pins': {'Directory': 'art', 'Mask': ['*.png', '?c*'], "
                "'Include Subdirectories': 1, 'Include Hidden': [0, 1]}},"
                "'n': {'type': 'Reader (String)', 'links': {'Filename': 'dir.Filenames'}}");
    assert_pin("dir.File Count", 1, "[3, 1]");
    assert_pin("n.Content", 1, "['art/a.png', 'art/b.PNG', 'art/old/d.png', 'art/.c.png']");
    write_patch("'n': {'type': 'Dir (File)', 'pins': {'Directory': 'nowhere'}}");
    assert_pin("n.File Count", 1, "[0]");
}

static void files_are_read(void **state) {
    (void)state;
    write_text("words.txt", "\xEF\xBB\xBFgrün\n\xFF");
    assert_node("Reader (String)", "'Filename': ['words.txt', '']", "Content", "['grün\\n�', '']");
    assert_pin("n.Success", 1, "[1, 0]");
    write_patch("'file': {'type': 'Reader (Raw)', 'pins': {'Filename': ['words.txt', '']}},"
                "'n': {'type': 'Length (Raw)', 'links': {'Input': 'file.Content'}}");
    assert_pin("n.Count", 1, "[10, 0]");
    write_patch("'n': {'type': 'Reader (String)', 'pins': {'Filename': '.'}}");
    assert_problem("runtime", "file type");
}

// Bytes from a node of this type, as the node "n" of another type reads them.
static void write_conversion(const char *from, const char *from_pins, const char *to, const char *to_pins) {
    write_patch("'bytes': {'type': '%s', 'pins': {%s}}, 'n': {'type': '%s', 'pins': {%s}, 'links': {'Input': "
                "'bytes.Output'}}",
                from, from_pins, to, to_pins);
}

static void values_and_strings_become_bytes_and_back(void **state) {
    (void)state;
    write_conversion("AsRaw (Value)",
                     "'Input': [-2, 1, 258], 'Format': ['Int16', 'Single'], 'Byte Order': 'BigEndian'",
                     "AsValue (Raw)", "'Format': 'Byte'");
    assert_pin("n.Output", 1, "[255, 254, 63, 128, 0, 0, 1, 2]");
    write_conversion("AsRaw (Value)", "'Input': [254, 255, 7], 'Format': 'Byte'", "AsValue (Raw)",
                     "'Format': ['Int16', 'UInt16', 'SByte', 'Int32'], 'Format Bin Size': 1");
    assert_pin("n.Output", 1, "[-2, 65534, -2, -1, 7]");
    assert_pin("n.Output Bin Size", 1, "[1, 1, 3, 0]");
    write_conversion("AsRaw (Value)", "'Input': [0.1, -1e300]", "AsValue (Raw)", "");
    assert_pin("n.Output", 1, "[0.1, -1e300]");
    write_conversion("AsRaw (String)", "'Input': 'é雪', 'Encoding': ['utf-8', 'iso-8859-1']", "AsValue (Raw)",
                     "'Format': 'Byte'");
    assert_pin("n.Output", 1, "[195, 169, 233, 155, 170, 233, 63]");
    write_conversion("AsRaw (Value)", "'Input': [195, 169, 0, 65], 'Format': 'Byte'", "AsString (Raw)",
                     "'Encoding': ['utf-8', 'iso-8859-1', 'us-ascii']");
    assert_pin("n.Output", 1, "['éA', 'Ã©A', '?\?A']");
}

static void bytes_are_cut_and_joined(void **state) {
    (void)state;
    write_patch(
        "'bytes': {'type': 'AsRaw (String)', 'pins': {'Input': 'abcde'}},"
        "'dash': {'type': 'AsRaw (String)', 'pins': {'Input': '-'}},"
        "'take': {'type': 'Take (Raw)', 'pins': {'Count': [2, -2, 9]}, 'links': {'Input': 'bytes.Output'}},"
        "'skip': {'type': 'Skip (Raw)', 'pins': {'Count': [2, -2, 9]}, 'links': {'Input': 'bytes.Output'}},"
        "'add': {'type': 'Add (Raw)', 'links': {'Input 1': 'skip.Output', 'Input 3': 'take.Output'}},"
        "'all': {'type': 'Add (Raw Spectral)', 'links': {'Input': 'add.Output', 'Intersperse Sequence': "
        "'dash.Output'}},"
        "'n': {'type': 'AsString (Raw)', 'links': {'Input': 'all.Output'}}");
    assert_pin("n.Output", 1, "['cdeab-abcde-abcde']");
}

static void whole_formats_drop_the_decimals(void **state) {
    (void)state;
    write_conversion("AsRaw (Value)", "'Input': [1.7, -1.7, 2.5, 3.5, -0.9], 'Format': 'Int16'",
                     "AsValue (Raw)", "'Format': 'Int16'");
    assert_pin("n.Output", 1, "[1, -1, 2, 3, 0]");
    write_conversion("AsRaw (Value)", "'Input': [1e19, -1e18], 'Format': ['UInt64', 'Int64']", "AsValue (Raw)",
                     "'Format': ['UInt64', 'Int64']");
    assert_pin("n.Output", 1, "[1e19, -1e18]");
}

static void a_drive_starts_a_path_anew(void **state) {
    (void)state;
    assert_node("MakePath (String)", "'Input 1': 'a', 'Input 2': ['D:\\\\b', '%VVVV%/lib', 'b:c']", "Output",
                "['D:/b', '%VVVV%/lib', 'a/b:c']");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_joined_and_split),
        cmocka_unit_test(the_patch_knows_its_folder),
        cmocka_unit_test(folders_are_listed),
        cmocka_unit_test(files_are_read),
        cmocka_unit_test(values_and_strings_become_bytes_and_back),
        cmocka_unit_test(bytes_are_cut_and_joined),
        cmocka_unit_test(whole_formats_drop_the_decimals),
        cmocka_unit_test(a_drive_starts_a_path_anew),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
