// `weft render` to videos and sequences.
#include "support/building.h"
#include "support/display.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"

#include <fcntl.h>
#include <signal.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BAR = 16, BARS = 6 };

static const rgba bar_colors[BARS] = {{255, 0, 0, 255},    {0, 255, 0, 255}, {0, 0, 255, 255},
                                      {200, 120, 40, 255}, {8, 8, 8, 255},   {255, 0, 0, 128}};

// Bars on a clear background. With a size of 96x32, the lower half stays clear.
#define BARS_PATCH \
    "'bars': {'type': 'SpriteBatch (Layer)', 'pins': {'Scale XY': 16, 'Position XY': [0, 0, 16, 0, 32, 0, " \
    "48, " \
    "0, 64, 0, 80, 0], 'Color': ['#ff0000', '#00ff00', '#0000ff', '#c87828', '#080808', '#ff000080']}}," \
    "'screen': {'type': 'Renderer (Layer)', 'pins': {'Background Color': '#00000000'}, 'links': {'Layers': " \
    "'bars.Layer'}}"

// A dot that moves and eases. `more` is of the Renderer's pins, and `last` follows it.
static void write_moving_patch(const char *more, const char *last) {
    write_patch(
        "'lfo': {'type': 'LFO (Animation)', 'pins': {'Period': 0.2}},"
        "'ease': {'type': 'Damper (Animation)', 'pins': {'FilterTime': 0.1}, 'links': {'Go To Position': "
        "'lfo.Output'}},"
        "'dot': {'type': 'SpriteBatch (Layer)', 'pins': {'Position XY': 16, 'Scale XY': [14, 3], 'Color': "
        "'#ff8000c0'}, 'links': {'Rotation': 'ease.Position Out'}},"
        "'screen': {'type': 'Renderer (Layer)', 'pins': {%s}, 'links': {'Layers': 'dot.Layer'}}%s",
        more, last);
}

static char *probe(const char *path, const char *entries) {
    MUST_RUN("ffprobe", "-v", "error", "-count_frames", "-show_entries", entries, "-of", "csv=p=0", path);
    return read_text("tool.out");
}

// As a player does, which goes by what the file says of its colours.
static picture decode(const char *path, int frame) {
    char *filter = text_format("select=eq(n\\,%d),scale=flags=accurate_rnd+full_chroma_int,format=rgba", frame);
    MUST_RUN("ffmpeg", "-v", "error", "-y", "-i", path, "-vf", filter, "-frames:v", "1", "decoded.png");
    free(filter);
    return read_picture("decoded.png");
}

static void each_kind_of_video_has_its_frames_and_colors(void **state) {
    (void)state;
    static const char *const kinds[][2] = {{"./-a: b%d.mp4", "h264,96,32,bt709,60/1,7\n"},
                                           {"a.webm", "vp9,96,32,bt709,60/1,7\n"},
                                           {"a.mov", "prores,96,32,bt709,60/1,7\n"},
                                           {"a.gif", "gif,96,32,unknown,50/1,7\n"}};
    write_patch(BARS_PATCH);
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        const char *path = kinds[kind][0];
        outcome result = WEFT("render", "patch.json", "-o", path, "--size", "96x32", "--frames", "3:10");
        assert_string_equal(result.err, "");
        assert_made(probe(path, "stream=codec_name,width,height,color_space,r_frame_rate,nb_read_frames"),
                    kinds[kind][1]);
        picture shown = decode(path, 6);
        bool has_alpha = text_ends_with(path, ".mov");
        for (int bar = 0; bar < BARS; bar++) {
            rgba color = has_alpha ? bar_colors[bar] : blend_over(bar_colors[bar], (rgba){0, 0, 0, 255});
            check_color(pixel_at(shown, bar * BAR + BAR / 2, BAR / 2), color, 3, __FILE__, __LINE__);
        }
        assert_color(pixel_at(shown, BAR / 2, 28), 0, 0, 0, has_alpha ? 0 : 255, 3);
    }
}

static void the_frames_of_a_video_are_in_order(void **state) {
    (void)state;
    write_patch("'lfo': {'type': 'LFO (Animation)'}, 'color': {'type': 'RGB (Color Join)', 'links': {'Red': "
                "'lfo.Output'}}, 'screen': {'type': 'Renderer (Layer)', 'links': {'Background Color': "
                "'color.Output'}}");
    WEFT("render", "patch.json", "-o", "odd.mp4", "--size", "33x17", "--frames", "10", "--fps", "10");
    assert_made(probe("odd.mp4", "stream=width,height,duration"), "34,18,1.000000\n");
    for (int frame = 1; frame < 10; frame += 4)
        assert_color(pixel_at(decode("odd.mp4", frame), 33, 17), 25.5 * frame, 255, 255, 255, 4);
}

static void a_video_has_exactly_the_rate_asked_for(void **state) {
    (void)state;
    static const char *const rates[][2] = {
        {"30000/1001", "30000/1001\n"}, {"24000/1001", "24000/1001\n"}, {"12.5", "25/2\n"}};
    write_patch(BARS_PATCH);
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        WEFT("render", "patch.json", "-o", "a.mp4", "--size", "16x16", "--frames", "3", "--fps", rates[i][0]);
        assert_made(probe("a.mp4", "stream=r_frame_rate"), rates[i][1]);
    }
}

static void a_failure_names_its_cause_and_leaves_the_old_file(void **state) {
    (void)state;
    write_patch(BARS_PATCH);
    static const char *const names[] = {"old.mp4", "old.webm", "old.mov", "old.gif", "old.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        write_text(names[i], "old");
        limit_file_size(150);
        outcome result = WEFT("render", "patch.json", "-o", names[i], "--size", "96x32", "--frames", "30");
        limit_file_size(SIZE_MAX);
        assert_int_equal(result.status, 1);
        assert_true(strcasestr(result.err, "file too large") || strstr(result.err, "File size limit"));
        assert_made(read_text(names[i]), "old");
    }
    assert_contains(WEFT("render", "patch.json", "-o", "no/such/a.mp4").err,
                    "no/such/a.mp4: cannot be written: no such file");
    assert_string_equal(
        WEFT("render", "patch.json", "-o", "no/such/%d.png", "--frames", "50", "--size", "8x8").err,
        "no/such/0.png: cannot be written: no such file or directory\n");

    char *search_path = text_copy(getenv("PATH"));
    setenv("PATH", "nowhere", 1);
    outcome result = WEFT("render", "patch.json", "-o", "old.mp4", "--frames", "100000", "--size", "8x8");
    setenv("PATH", search_path, 1);
    free(search_path);
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "needs the program ffmpeg");
    assert_made(read_text("old.mp4"), "old");
    assert_false(file_exists("old.mp4.part"));
}

static void a_change_of_size_ends_a_video(void **state) {
    (void)state;
    write_patch("'frame': {'type': 'FrameCounter (Animation)', 'pins': {'Enable': 1}}, 'late': {'type': 'GT "
                "(Value)', 'pins': {'Input 2': 4}, 'links': {'Input 1': 'frame.Frame Count'}},"
                "'screen': {'type': 'Renderer (Layer)', 'links': {'Width': 'late.Output'}}");
    assert_contains(WEFT("render", "patch.json", "-o", "a.mp4", "--size", "16x16", "--frames", "9").err,
                    "a.mp4: ends before frame 4, as that is 1 by 16 pixels and the video 16 by 16");
    assert_made(probe("a.mp4", "stream=nb_read_frames"), "4\n");
}

// In a terminal, Ctrl+C goes to every process of the job.
static void a_terminal_shows_progress_and_ctrl_c_leaves_a_playable_file(void **state) {
    (void)state;
    write_moving_patch("", "");
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    char *weft = path_installed("bin/weft");
    pid_t job =
        start_program("job", (const char *const[]){"setsid", "sh", "-c", "exec \"$@\" <$0 2>$0",
                                                   ptsname(terminal), weft, "render", "patch.json", "-o",
                                                   "cut.mp4", "--size", "32x32", "--frames", "99999999", NULL});
    char shown[1 << 16] = "";
    size_t length = 0;
    EVENTUALLY {
        ssize_t count = read(terminal, shown + length, sizeof shown - 1 - length);
        length += MAX(count, 0);
        if (strstr(shown, " left"))
            break;
    }
    assert_contains(shown, "frames [--------------------] ");
    assert_int_equal(write(terminal, "\x03", 1), 1);
    assert_int_equal(finish_program(job), 128 + SIGINT);
    assert_true(read(terminal, shown + length, sizeof shown - 1 - length) > 0);
    static const char notice[] = "cut.mp4: interrupted before frame ";
    assert_contains(shown, notice);
    char *frames = probe("cut.mp4", "stream=nb_read_frames");
    assert_int_equal(strtol(frames, NULL, 10), strtol(strstr(shown, notice) + strlen(notice), NULL, 10));
    assert_made(read_text("tool.err"), "");
    free(frames);
    free(weft);
    close(terminal);
}

static void an_hdr_sequence_keeps_what_is_brighter_than_white(void **state) {
    (void)state;
    write_patch(
        "'screen': {'type': 'Renderer (Layer)', 'pins': {'Format': 'RGBA16F', 'Background Color': [6, 0.5, "
        "2, 1]}}");
    assert_int_equal(WEFT("render", "patch.json", "-o", "%02d.hdr", "--size", "8x8", "--frames", "4:6").status,
                     0);
    int width, height;
    float *pixels = stbi_loadf("05.hdr", &width, &height, &(int){0}, 3);
    assert_true(pixels && pixels[0] == 6 && pixels[1] == 0.5F && pixels[2] == 2);
    assert_true(file_exists("04.hdr") && !file_exists("03.hdr") && !file_exists("06.hdr"));
    stbi_image_free(pixels);
}

// Each but the first remembers pictures in some way, so that frames before a part's first have to be drawn.
static void parts_from_parallel_equal_one_long_run(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", ""},
        {"'Clear': 0", ""},
        {"", ", 'trail': {'type': 'Feedback (Texture)', 'links': {'Texture': 'screen.Texture Out'}}"},
        {"",
         ", 'early': {'type': 'LT (Value)', 'pins': {'Input 2': 0.3}, 'links': {'Input 1': 'lfo.Output'}},"
         "'held': {'type': 'S+H (Animation)', 'links': {'Input': 'screen.Texture Out', 'Set': 'early.Output'}},"
         "'last': {'type': 'TileEffect (Texture)', 'links': {'Texture': 'held.Output'}}"},
        {"", ", 'read': {'type': 'Pipet (Texture)', 'pins': {'X': 0.6, 'Y': 0.6}, 'links': {'Texture': "
             "'screen.Texture Out'}}, 'late': {'type': 'FrameDelay (Animation)', 'links': {'Input 1': "
             "'read.Color'}},"
             "'last': {'type': 'Renderer (Layer)', 'links': {'Background Color': 'late.Output 1'}}"},
    };
    char *weft = path_installed("bin/weft");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_moving_patch(cases[i][0], cases[i][1]);
        MUST_RUN("rm", "-rf", "whole", "parts");

        MUST_RUN(weft, "render", "patch.json", "-o", "whole/%03d.png", "--size", "32x32", "--frames", "20");
        MUST_RUN("parallel", "-q", "--will-cite", weft, "render", "patch.json", "-o", "parts/%03d.png",
                 "--size", "32x32", "--frames", "{}", ":::", "0:3", "3:9", "9:15", "15:20");
        MUST_RUN("diff", "-r", "whole", "parts");
        MUST_RUN("sh", "-c", "test $(md5sum whole/* | cut -c1-32 | sort -u | wc -l) -gt 1");
    }
    free(weft);
}

static void each_frame_runs_once(void **state) {
    (void)state;
    build_plugin_from("#include <stdio.h>\n#include <weft/weft.h>\n"
                      "static void tell(weft_node *node) { printf(\"%d \", (int)node->clock->frame); }\n"
                      "static const weft_node_type type = {\"Tell (Test)\", \"Prints the frame.\",\n"
                      "    .update = tell, .flags = WEFT_SINK | WEFT_ANIMATED};\n"
                      "WEFT_PLUGIN(&type);\n",
                      "tell.so");
    write_moving_patch("",
                       ", 'trail': {'type': 'Feedback (Texture)', 'links': {'Texture': 'screen.Texture Out'}},"
                       "'sink': {'type': 'Tell (Test)'}");
    outcome result =
        WEFT("render", "patch.json", "-o", "a.png", "--size", "32x32", "--frames", "6", "--plugins", "tell.so");
    assert_quiet(result);
    assert_string_equal(result.out, "0 1 2 3 4 5 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_video_has_its_frames_and_colors),
        cmocka_unit_test(the_frames_of_a_video_are_in_order),
        cmocka_unit_test(a_video_has_exactly_the_rate_asked_for),
        cmocka_unit_test(a_failure_names_its_cause_and_leaves_the_old_file),
        cmocka_unit_test(a_change_of_size_ends_a_video),
        cmocka_unit_test(a_terminal_shows_progress_and_ctrl_c_leaves_a_playable_file),
        cmocka_unit_test(an_hdr_sequence_keeps_what_is_brighter_than_white),
        cmocka_unit_test(parts_from_parallel_equal_one_long_run),
        cmocka_unit_test(each_frame_runs_once),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
