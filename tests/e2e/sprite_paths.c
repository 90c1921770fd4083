// The ways in which SpriteBatch saves time, each against the plain way: tiles against the rasteriser, mixed
// textures against a call for each, kept records against new ones.
#include "support/picture.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define SIZE "75x50"

static rgba paint_blob(int x, int y, const void *seed) {
    double phase = *(const double *)seed;
    return (rgba){128 + 100 * sin(x * 0.4 + phase), 128 + 100 * sin(y * 0.3 + 2 * phase),
                  128 + 100 * sin((x + y) * 0.2 + 3 * phase), 180 + 70 * sin((x - y) * 0.3)};
}

static void write_blob(const char *path, int width, int height, double seed) {
    write_picture(path, width, height, paint_blob, &seed);
}

// Random sprites all over a picture of SIZE. `links` are further ones of the SpriteBatch, each after a comma.
static void write_swarm(size_t count, double scale, const char *nodes, const char *links) {
    write_blob("image.png", 16, 12, 0);
    write_patch(
        "%s 'image': {'type': 'FileTexture (Texture)', 'pins': {'Filename': 'image.png'}},"
        "'xy': {'type': 'RandomSpread (Spreads)', 'pins': {'Input': 35, 'Width': 90, 'Spread Count': %zu}},"
        "'unit': {'type': 'RandomSpread (Spreads)', 'pins': {'Input': 0.5, 'Random Seed': 1, 'Spread Count': "
        "%zu}},"
        "'color': {'type': 'HSL (Color Join)', 'pins': {'Alpha': 0.7}, 'links': {'Hue': 'unit.Output'}},"
        "'sprites': {'type': 'SpriteBatch (Layer)', 'pins': {'Origin XY': 6, 'Scale XY': [%g, %g, %g]}, "
        "'links': {"
        "'Texture': 'image.Texture Out', 'Position XY': 'xy.Output', 'Rotation': 'unit.Output',"
        "'Depth': 'unit.Output', 'Color': 'color.Output'%s}},"
        "'screen': {'type': 'Renderer (Layer)', 'pins': {'Background Color': '#406080'}, 'links': {'Layers': "
        "'sprites.Layer'}}",
        nodes, 2 * count, count, scale, -scale, 1.3 * scale, links);
}

// An edge may fall either way in a few pixels, as corners are worked out in floats.
static void assert_alike(picture a, picture b, int tolerance, size_t most_strays) {
    size_t strays = 0, count = (size_t)a.width * a.height, unlike_first = 0;
    for (size_t i = 0; i < 4 * count; i += 4) {
        int difference = 0;
        for (size_t k = i; k < i + 4; k++)
            difference = MAX(difference, abs(a.pixels[k] - b.pixels[k]));
        strays += difference > tolerance;
        unlike_first += memcmp(a.pixels + i, a.pixels, 4) != 0;
    }
    assert_in_range(strays, 0, most_strays);
    assert_true(unlike_first > count / 20);
}

static void compare_paths(const char *const *options, int tolerance, size_t most_strays) {
    setenv("WEFT_SPRITES", "raster", 1);
    picture rasterised = render_patch(options);
    setenv("WEFT_SPRITES", "tiles", 1);
    assert_alike(render_patch(options), rasterised, tolerance, most_strays);
}

#define assert_paths_agree(...) compare_paths(OPTIONS(SIZE, __VA_ARGS__), 4, 8)

// With one setting changed.
static bool is_tiled(const char *setting) {
    setenv("WEFT_SPRITES", "tiles", 1);
    outcome result = WEFT("profile", "patch.json", "--json", "--size", SIZE, "--set", setting);
    assert_int_equal(result.status, 0);
    return !strstr(result.out, "\"tiled_calls\": 0,");
}

#define AS_IT_IS "sprites.Flip=\"None\""

static void tiles_filter_as_the_rasteriser_does(void **state) {
    (void)state;
    write_swarm(300, 0.8, "", "");
    assert_true(is_tiled(AS_IT_IS));
    assert_paths_agree("--set", "sprites.Source XYWH=[0,0,8,8, 8,4,8,8]", "--set",
                       "sprites.Flip=[\"Both\", \"None\", \"Vertical\"]");
    assert_paths_agree("--set", "sprites.Scale XY=1.5", "--set", "sprites.Sort Mode=\"BackToFront\"");
    compare_paths(OPTIONS(SIZE, "--set", "sprites.Filter=\"Point\""), 4, 60);
    // Drivers may estimate the mipmap level of a turned sprite in their own ways.
    compare_paths(OPTIONS(SIZE, "--set", "sprites.Scale XY=0.25"), 8, 8);
}

static void tiles_blend_as_the_rasteriser_does(void **state) {
    (void)state;
    write_swarm(40, 1.2, "'blend': {'type': 'Blend (RenderState Advanced)'},",
                ", 'Render State': 'blend.Render State Out'");
    static const char *const ways[][3] = {{"SrcAlpha", "One", "Add"},
                                          {"DestColor", "InvSrcAlpha", "Add"},
                                          {"InvDestColor", "SrcColor", "Subtract"},
                                          {"InvSrcColor", "DestAlpha", "RevSubtract"},
                                          {"SrcAlphaSat", "InvDestAlpha", "Min"},
                                          {"Zero", "Zero", "Max"}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        char *source = text_format("blend.Source Blend Mode=\"%s\"", ways[i][0]),
             *target = text_format("blend.Destination Blend Mode=\"%s\"", ways[i][1]),
             *operation = text_format("blend.Blend Operation=\"%s\"", ways[i][2]);
        // Some of these enlarge what was rounded before.
        compare_paths(OPTIONS(SIZE, "--set", source, "--set", target, "--set", operation), 8, 8);
        free(source);
        free(target);
        free(operation);
    }
    assert_paths_agree("--set", "blend.Alpha Blending=0");
    assert_paths_agree("--set", "blend.Alpha Blending=0", "--set", "screen.Background Color=[0,0,0,0]");
    write_swarm(40, 1.2, "'mask': {'type': 'ColorChannel (RenderState)', 'pins': {'Enable Red': 0}},",
                ", 'Render State': 'mask.Render State Out'");
    assert_paths_agree("--set", AS_IT_IS);
}

static void tiles_draw_into_any_format_and_viewport(void **state) {
    (void)state;
    write_swarm(100, 1.2, "", "");
    static const char *const settings[] = {"screen.Format=\"RGBA16\"", "screen.Format=\"RGBA16F\"",
                                           "screen.Format=\"RGBA32F\"", "screen.Background Color=[1,0,0,0.2]",
                                           ("screen.Viewport=[[0.6,0,0,0, 0,0.7,0,0, 0,0,1,0, -0.6,0.5,0,1], "
                                            "[0.5,0,0,0, 0,0.5,0,0, 0,0,1,0, 0.7,-0.3,0,1]]")};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        assert_true(is_tiled(settings[i]));
        assert_paths_agree("--set", settings[i]);
    }
}

static void write_plain_sprites(const char *nodes, const char *sprites) {
    write_patch("%s 'sprites': {'type': 'SpriteBatch (Layer)', %s},"
                "'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': 'sprites.Layer'}}",
                nodes, sprites);
}

static void a_pixel_on_an_edge_goes_to_the_same_sprite(void **state) {
    (void)state;
    // Upright, mirrored and slanted edges, all through the middles of pixels.
    write_plain_sprites(
        "",
        "'pins': {'Position XY': [2.5,2.5, 6.5,2.5, 2.5,9.5, 14.5,13.5], 'Scale XY': [4,4, 4,4, 4,-3, -5,-6],"
        "'Color': ['#ff000080', '#00ff0080', '#00ffff80']}");
    compare_paths(OPTIONS("32x16"), 1, 0);
    compare_paths(OPTIONS("32x16", "--set", "sprites.Transform=[1,0,0,0, 1,1,0,0, 0,0,1,0, 0.5,0,0,1]", "--set",
                          "sprites.Position XY=[2,2.5, 6,2.5, 2,9.5, 14,13.5]"),
                  1, 0);
}

static void no_sprite_is_too_large_and_nonsense_draws_nothing(void **state) {
    (void)state;
    write_plain_sprites("", "'pins': {'Position XY': [-1e4,-1e4, 20,-1e5, 5,5, 1e300,5, 9,9], 'Scale XY': "
                            "[2e4,2e4, 2e5,2e5, 0,9, 9,9, 1e300,3],"
                            "'Color': ['#ff000080', '#00ff0080']}");
    setenv("WEFT_SPRITES", "tiles", 1);
    picture drawn = RENDER(SIZE);
    for (int y = 0; y < drawn.height; y++)
        for (int x = 0; x < drawn.width; x++)
            assert_color(pixel_at(drawn, x, y), x < 20 ? 128 : 64, x < 20 ? 0 : 128, 0, 255, 1);
}

static void a_tile_takes_any_number_of_sprites(void **state) {
    (void)state;
    // In floats, 40,000 times 2^-16 is exact: 155.6 of 255.
    write_plain_sprites(
        "'add': {'type': 'Blend (RenderState)', 'pins': {'Draw Mode': 'Add'}},"
        "'all': {'type': 'LinearSpread (Spreads)', 'pins': {'Spread Count': 40000, 'Width': 0}},",
        "'pins': {'Color': [0.0000152587890625, 0, 0, 1]}, 'links': {'Rotation': 'all.Output', 'Render State': "
        "'add.Render State Out'}");
    setenv("WEFT_SPRITES", "tiles", 1);
    assert_color(pixel_at(RENDER("2x2", "--set", "screen.Format=\"RGBA32F\""), 0, 0), 156, 0, 0, 255, 0);
    write_swarm(40000, 0.2, "", "");
    compare_paths(OPTIONS(SIZE, "--set", "sprites.Source XYWH=[0,0,8,8]"), 6, 60);
}

static void the_picture_stays_while_the_paths_are_timed(void **state) {
    (void)state;
    // A change too slow to see has the sprites drawn in every frame.
    write_swarm(9000, 0.2, "'lfo': {'type': 'LFO (Animation)', 'pins': {'Period': 1e9}},",
                ", 'Origin XY': 'lfo.Output'");
    unsetenv("WEFT_SPRITES");
    picture rasterised = RENDER(SIZE, "--set", "sprites.Source XYWH=[0,0,8,8]");
    setenv("WEFT_SPRITES", "race", 1);
    assert_int_equal(WEFT("render", "patch.json", "-o", "%d.png", "--size", SIZE, "--frames", "12", "--set",
                          "sprites.Source XYWH=[0,0,8,8]")
                         .status,
                     0);
    for (int frame = 0; frame < 12; frame++) {
        char *name = text_format("%d.png", frame);
        assert_alike(read_picture(name), rasterised, 6, 30);
        free(name);
    }
    assert_true(profile_figure("3:8", "tiled_calls") == 2);
}

static void the_rasteriser_draws_what_tiles_would_get_wrong(void **state) {
    (void)state;
    write_swarm(20, 1, "", "");
    assert_false(is_tiled("screen.Depth Buffer=1"));
    assert_false(is_tiled("screen.Antialiasing=4"));
    assert_false(is_tiled("sprites.Transform=[1,0,0,0.01, 0,1,0,0, 0,0,1,0, 0,0,0,1]"));
    assert_false(is_tiled("sprites.Transform=[1,0,0,0, 0,1,0.1,0, 0,0,1,0, 0,0,0,1]"));
    write_swarm(60, 1, "'own': {'type': 'own.fx'},", ", 'Effect': 'own.Effect'");
    static const char *const bodies[] = {"return tex2D(picture, uv * uv).bgra;", "return ddx(uv.x);",
                                         "clip(uv.x - 0.5); return 1;"};
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        char *code = text_format(
            "sampler2D picture : register(s0);\nfloat4 main(float2 uv : TEXCOORD0) : COLOR { %s }\n",
            bodies[i]);
        write_text("own.fx", code);
        free(code);
        assert_false(is_tiled(AS_IT_IS)); // the first, for its mipmaps
        assert_int_equal(is_tiled("sprites.Source XYWH=[1,1,9,9]"), i == 0);
        if (i == 0)
            assert_paths_agree("--set", "sprites.Source XYWH=[1,1,9,9]");
    }
}

static void sprites_that_alternate_between_textures_share_calls(void **state) {
    (void)state;
    // An effect has a call for each texture.
    write_text("tint.fx", "//@help: Tints.\nsampler2D picture : register(s0);\n"
                          "float4 main(float4 tint : COLOR0, float2 uv : TEXCOORD0) : COLOR { return "
                          "tex2D(picture, uv) * tint; }\n");
    static const int counts[] = {2, 3, 7, 20};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        builder names = {0};
        for (int k = 0; k < counts[i]; k++) {
            char *name = text_format("%d.png", k);
            write_blob(name, 5 + k, 14 - k / 2, k);
            builder_format(&names, "%s\"%s\"%s", k ? "," : "image.Filename=[", name,
                           k + 1 < counts[i] ? "" : "]");
            free(name);
        }
        const char *const *options = OPTIONS(SIZE, "--set", names.text, "--set", "sprites.Scale XY=1.5",
                                             "--set", i % 2 ? "sprites.Sort Mode=\"FrontToBack\"" : AS_IT_IS);
        setenv("WEFT_SPRITES", "raster", 1);
        write_swarm(80, 1, "'own': {'type': 'tint.fx'},", ", 'Effect': 'own.Effect'");
        picture one_by_one = render_patch(options);
        write_swarm(80, 1, "", "");
        assert_alike(render_patch(options), one_by_one, 1, 0);
        outcome profile = WEFT("profile", "patch.json", "--json", "--size", SIZE, "--set", names.text);
        assert_non_null(strstr(profile.out, counts[i] <= 16 ? "\"draw_calls\": 1," : "\"draw_calls\": 8,"));
        compare_paths(options, 4, 8);
        free(names.text);
    }
}

static void records_follow_whichever_inputs_change(void **state) {
    (void)state;
    unsetenv("WEFT_SPRITES");
    // At 4 frames a second: the first sprite moves a pixel a frame, and the two swap depths after frame 1.
    write_plain_sprites(
        "'time': {'type': 'LFO (Animation)'},"
        "'xy': {'type': 'Multiply (Value)', 'pins': {'Input 2': [4,0, 0,0]}, 'links': {'Input 1': "
        "'time.Output'}},"
        "'depth': {'type': 'Map (Value)', 'pins': {'Destination Minimum': [0, 0.4], 'Destination Maximum': [1, "
        "0.4]}, 'links': {'Input': 'time.Output'}},",
        "'pins': {'Color': ['#ff0000', '#0000ff'], 'Scale XY': [2,1, 3,1], 'Sort Mode': 'BackToFront'},"
        "'links': {'Position XY': 'xy.Output', 'Depth': 'depth.Output'}");
    static const char *const frames[][2] = {{"1", "rrb.."}, {"2", "brr.."}, {"3", "bbbr."}, {"4", "bbbrr"}};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        picture row = RENDER("5x1", "--fps", "4", "--frames", frames[i][0]);
        for (int x = 0; x < 5; x++)
            assert_color(pixel_at(row, x, 0), 255 * (frames[i][1][x] == 'r'), 0, 255 * (frames[i][1][x] == 'b'),
                         255, 0);
    }
}

static void a_sort_on_all_cores_keeps_equal_sprites_in_order(void **state) {
    (void)state;
    unsetenv("WEFT_SPRITES");
    enum { PIXELS = 101, COUNT = 70000, DEPTHS = 997, COLORS = 251 };
    seed_random(1);
    double depths[DEPTHS];
    builder listed = {0};
    for (size_t i = 0; i < DEPTHS; i++) {
        depths[i] = (float)(((double)random_below(40) - 9) / 7.77);
        builder_format(&listed, "%s%.17g", i ? "," : "'pins': {'Sort Mode': 'BackToFront', 'Depth': [",
                       depths[i]);
    }
    for (size_t i = 0; i < COLORS; i++)
        builder_format(&listed, "%s'#%02zx0000'", i ? "," : "], 'Color': [", i);
    for (size_t i = 0; i < PIXELS; i++)
        builder_format(&listed, "%s%zu,0", i ? "," : "], 'Position XY': [", i);
    builder_add(&listed, "]}, 'links': {'Rotation': 'all.Output'}");
    write_plain_sprites(
        "'all': {'type': 'LinearSpread (Spreads)', 'pins': {'Spread Count': 70000, 'Width': 0}},", listed.text);
    free(listed.text);
    picture row = RENDER("101x1");
    for (size_t x = 0; x < PIXELS; x++) {
        size_t front = x;
        for (size_t i = x; i < COUNT; i += PIXELS)
            front = depths[i % DEPTHS] <= depths[front % DEPTHS] ? i : front;
        assert_color(pixel_at(row, (int)x, 0), (double)(front % COLORS), 0, 0, 255, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_filter_as_the_rasteriser_does),
        cmocka_unit_test(tiles_blend_as_the_rasteriser_does),
        cmocka_unit_test(tiles_draw_into_any_format_and_viewport),
        cmocka_unit_test(a_pixel_on_an_edge_goes_to_the_same_sprite),
        cmocka_unit_test(no_sprite_is_too_large_and_nonsense_draws_nothing),
        cmocka_unit_test(a_tile_takes_any_number_of_sprites),
        cmocka_unit_test(the_picture_stays_while_the_paths_are_timed),
        cmocka_unit_test(the_rasteriser_draws_what_tiles_would_get_wrong),
        cmocka_unit_test(sprites_that_alternate_between_textures_share_calls),
        cmocka_unit_test(records_follow_whichever_inputs_change),
        cmocka_unit_test(a_sort_on_all_cores_keeps_equal_sprites_in_order),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
