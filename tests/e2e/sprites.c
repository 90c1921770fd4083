// SpriteBatch, against sprites drawn on the CPU.
#include "support/picture.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

#define IMAGE "'image': {'type': 'FileTexture (Texture)', 'pins': {'Filename': 'image.png'}},"
#define SCREEN "'screen': {'type': 'Renderer (Layer)', 'links': {'Layers': 'sprites.Layer'}}"
#define TEXTURED "'links': {'Texture': 'image.Texture Out'}"

enum { COUNT = 60, ATLAS = 16 };

typedef struct sprite {
    double x, y, source[4], origin[2], scale[2], rotation, depth;
    rgba color;
    int flip;
} sprite;

typedef struct scene {
    picture atlas;
    sprite sprites[COUNT];
    size_t count;
} scene;

// Follows the pixel's middle back into each sprite.
static rgba paint_scene(int x, int y, const void *context) {
    const scene *scene = context;
    rgba result = {0, 0, 0, 255};
    for (const sprite *sprite = scene->sprites; sprite < scene->sprites + scene->count; sprite++) {
        double dx = x + 0.5 - sprite->x, dy = y + 0.5 - sprite->y, angle = 2 * M_PI * sprite->rotation;
        double along[] = {dx * cos(angle) + dy * sin(angle), dy * cos(angle) - dx * sin(angle)}, texel[2],
               margin = INFINITY;
        for (int axis = 0; axis < 2; axis++) {
            double size = sprite->source[2 + axis],
                   at = along[axis] / sprite->scale[axis] + sprite->origin[axis];
            margin = fmin(margin, fmin(at, size - at) * fabs(sprite->scale[axis]));
            texel[axis] =
                sprite->source[axis] + fmax(0.5, fmin(size - 0.5, sprite->flip >> axis & 1 ? size - at : at));
        }
        if (fabs(margin) < 0.02)
            result = UNCHECKED;
        if (margin < 0 || result.a < 0)
            continue;
        rgba color =
                 sample_picture(scene->atlas, texel[0] / scene->atlas.width, texel[1] / scene->atlas.height),
             tint = sprite->color;
        result = blend_over(
            (rgba){color.r * tint.r / 255, color.g * tint.g / 255, color.b * tint.b / 255, tint.a}, result);
    }
    return result;
}

static sprite random_sprite(void) {
    sprite made = {.x = random_between(0, 64),
                   .y = random_between(0, 48),
                   .rotation = random_between(-2, 2),
                   .depth = (double)random_below(4) / 4,
                   .flip = (int)random_below(4)};
    for (int axis = 0; axis < 2; axis++) {
        made.source[axis] = (double)random_below(ATLAS / 2);
        made.source[2 + axis] = 1 + (double)random_below(ATLAS / 2);
        made.origin[axis] = random_between(-1, 5);
        made.scale[axis] = random_between(1, 3) * (random_below(6) ? 1 : -1);
    }
    made.color = (rgba){random_between(0, 255), random_between(0, 255), random_between(0, 255),
                        random_between(100, 255)};
    return made;
}

static void write_scene(scene *scene, const char *effect) {
    static const char *const flips[] = {"None", "Horizontal", "Vertical", "Both"};
    static const char *const names[] = {"Position XY", "Source XYWH", "Origin XY", "Scale XY",
                                        "Rotation",    "Depth",       "Color",     "Flip"};
    scene->atlas = write_noise("image.png", ATLAS, ATLAS);
    scene->count = COUNT;
    builder pins[8] = {{0}}, all = {0};
    for (size_t i = 0; i < COUNT; i++) {
        sprite s = scene->sprites[i] = random_sprite();
        builder_format(&pins[0], ",%.17g,%.17g", s.x, s.y);
        builder_format(&pins[1], ",%g,%g,%g,%g", s.source[0], s.source[1], s.source[2], s.source[3]);
        builder_format(&pins[2], ",%.17g,%.17g", s.origin[0], s.origin[1]);
        builder_format(&pins[3], ",%.17g,%.17g", s.scale[0], s.scale[1]);
        builder_format(&pins[4], ",%.17g", s.rotation);
        builder_format(&pins[5], ",%g", s.depth);
        builder_format(&pins[6], ",[%g,%g,%g,%g]", s.color.r / 255, s.color.g / 255, s.color.b / 255,
                       s.color.a / 255);
        builder_format(&pins[7], ",'%s'", flips[s.flip]);
    }
    for (size_t i = 0; i < 8; i++) {
        builder_format(&all, "%s'%s': [%s]", i ? ", " : "", names[i], pins[i].text + 1);
        free(pins[i].text);
    }
    write_patch(IMAGE "'own': {'type': '%s'}, 'sprites': {'type': 'SpriteBatch (Layer)', 'pins': {%s},"
                      "'links': {'Texture': 'image.Texture Out'%s}}," SCREEN,
                effect ? effect : "Add (Value)", all.text, effect ? ", 'Effect': 'own.Effect'" : "");
    free(all.text);
}

static void sort_by_depth(scene *scene, double sign) {
    for (size_t i = 1; i < scene->count; i++) {
        for (sprite *s = &scene->sprites[i]; s > scene->sprites && sign * s[-1].depth > sign * s->depth; s--) {
            sprite swapped = s[-1];
            s[-1] = *s;
            *s = swapped;
        }
    }
}

static void random_sprites_match_the_cpu_in_every_order(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 3; seed++) {
        seed_random(seed);
        scene scene;
        write_scene(&scene, NULL);
        assert_picture(RENDER("64x48"), paint_scene, &scene, 5);
        struct scene sorted = scene;
        sort_by_depth(&sorted, -1);
        assert_picture(RENDER("64x48", "--set", "sprites.Sort Mode=\"BackToFront\""), paint_scene, &sorted, 5);
        sort_by_depth(&scene, 1);
        assert_picture(RENDER("64x48", "--set", "sprites.Sort Mode=\"FrontToBack\""), paint_scene, &scene, 5);
    }
}

static rgba paint_translucent_noise(int x, int y, const void *context) {
    (void)x, (void)y, (void)context;
    return (rgba){(double)random_below(256), (double)random_below(256), (double)random_below(256),
                  2 + (double)random_below(254)};
}

static rgba paint_copy(int x, int y, const void *image) {
    return x >= 1201 && y >= 3 ? pixel_at(*(const picture *)image, x - 1201, y - 3) : (rgba){0, 0, 0, 255};
}

static void an_unscaled_sprite_copies_its_texels_exactly(void **state) {
    (void)state;
    picture image = write_noise("image.png", 77, 31);
    write_patch(IMAGE "'sprites': {'type': 'SpriteBatch (Layer)', 'pins': {'Position XY': [1201, 3]}, " TEXTURED
                      "}," SCREEN);
    assert_picture(RENDER("1277x33"), paint_copy, &image, 0);
    image = write_picture("image.png", 33, 17, paint_translucent_noise, NULL);
    assert_picture(
        RENDER("33x17", "--set", "sprites.Position XY=0", "--set", "screen.Background Color=[0,0,0,0]"),
        paint_picture, &image, 0);
}

static rgba paint_doubled(int x, int y, const void *image) {
    return pixel_at(*(const picture *)image, x / 2, y / 2);
}

static void the_transform_and_the_world_place_sprites_too(void **state) {
    (void)state;
    picture image = write_noise("image.png", 8, 4);
    write_patch(IMAGE "'sprites': {'type': 'SpriteBatch (Layer)', 'pins': {'Filter': 'Point'}, " TEXTURED
                      "}," SCREEN);
    assert_picture(RENDER("16x8", "--set", "sprites.Position XY=[3, 0]", "--set",
                          "sprites.Transform=[2,0,0,0, 0,2,0,0, 0,0,1,0, -6,0,0,1]"),
                   paint_doubled, &image, 0);
    assert_picture(
        RENDER(
            "16x8", "--set",
            "sprites.Transform=[[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1], [2,0,0,0, 0,2,0,0, 0,0,1,0, 0,0,0,1]]"),
        paint_doubled, &image, 0);
    assert_picture(RENDER("16x8", "--set", "sprites.Space=\"World\"", "--set", "sprites.Position XY=[-4, 2]",
                          "--set", "screen.View=[0.25,0,0,0, 0,0.5,0,0, 0,0,1,0, 0,0,0,1]"),
                   paint_doubled, &image, 0);
}

static rgba paint_plain(int x, int y, const void *color) {
    (void)x, (void)y;
    return *(const rgba *)color;
}

static void a_spread_of_textures_is_drawn_in_order_or_grouped(void **state) {
    (void)state;
    write_picture("red.png", 2, 1, paint_plain, &(rgba){255, 0, 0, 255});
    write_picture("blue.png", 3, 1, paint_plain, &(rgba){0, 0, 255, 255});
    write_patch(
        "'image': {'type': 'FileTexture (Texture)', 'pins': {'Filename': ['red.png', 'blue.png']}},"
        "'sprites': {'type': 'SpriteBatch (Layer)', 'pins': {'Position XY': [0,0, 1,0, 3,0, 6,0]}, " TEXTURED
        "}," SCREEN);
    const char *const expected[] = {"rbbrr.bbb", "rbbbr.bbb"};
    for (int sorted = 0; sorted < 2; sorted++) {
        picture row =
            RENDER("9x1", "--set", sorted ? "sprites.Sort Mode=\"Texture\"" : "sprites.Sort Mode=\"Deferred\"");
        for (int x = 0; x < 9; x++)
            assert_color(pixel_at(row, x, 0), 255 * (expected[sorted][x] == 'r'), 0,
                         255 * (expected[sorted][x] == 'b'), 255, 0);
    }
}

static void the_render_state_sets_the_blending(void **state) {
    (void)state;
    write_patch("'add': {'type': 'Blend (RenderState)', 'pins': {'Draw Mode': 'Add'}},"
                "'sprites': {'type': 'SpriteBatch (Layer)', 'pins': {'Color': ['#402000', '#40200080']}, "
                "'links': {'Render State': 'add.Render State Out'}}," SCREEN);
    assert_color(pixel_at(RENDER("2x2"), 0, 0), 96, 48, 0, 255, 1);
}

static void a_pixel_shader_alone_replaces_the_shading(void **state) {
    (void)state;
    // The red of the tint is left out.
    static const char shader[] = "//@help: Tints.\nsampler2D picture : register(s0);\n"
                                 "float4 main(float4 tint : COLOR0, float2 uv : TEXCOORD0) : COLOR { return "
                                 "tex2D(picture, uv) * float4(1, tint.gba); }\n";
    write_text("bare.fx", shader);
    char *with_technique =
        text_format("%stechnique T { pass { PixelShader = compile ps_2_0 main(); } }\n", shader);
    write_text("technique.fx", with_technique);
    free(with_technique);
    const char *const files[] = {"bare.fx", "technique.fx"};
    for (size_t i = 0; i < 2; i++) {
        scene scene;
        write_scene(&scene, files[i]);
        for (size_t k = 0; k < COUNT; k++)
            scene.sprites[k].color.r = 255;
        assert_picture(RENDER("64x48"), paint_scene, &scene, 5);
    }
}

static rgba paint_shifted_copy(int x, int y, const void *image) {
    return x >= 5 && y >= 2 ? pixel_at(*(const picture *)image, x - 5 + 3, y - 2 + 1) : (rgba){0, 0, 0, 255};
}

static void a_vertex_shader_gets_pixels_and_texels(void **state) {
    (void)state;
    write_text(
        "own.fx",
        "float2 ViewportSize, TextureSize; float4x4 MatrixTransform; sampler Picture;\n"
        "void Place(inout float4 at : POSITION0, inout float4 tint : COLOR0, inout float2 uv : TEXCOORD0) {\n"
        "  at = mul(MatrixTransform, at);\n"
        "  at.xy = (at.xy - 0.5) / ViewportSize * float2(2, -2) + float2(-1, 1);\n"
        "  uv /= TextureSize;\n"
        "}\n"
        "float4 Shade(float4 tint : COLOR0, float2 uv : TEXCOORD0) : COLOR { return tint * tex2D(Picture, uv); "
        "}\n"
        "technique T { pass { VertexShader = compile vs_2_0 Place(); PixelShader = compile ps_2_0 Shade(); } "
        "}\n");
    picture image = write_noise("image.png", 16, 8);
    write_patch(IMAGE "'own': {'type': 'own.fx'}, 'sprites': {'type': 'SpriteBatch (Layer)', 'pins': "
                      "{'Position XY': [1, 2], 'Source XYWH': [3, 1, 0, 0],"
                      "'Transform': [1,0,0,0, 0,1,0,0, 0,0,1,0, 4,0,0,1]}, 'links': {'Texture': 'image.Texture "
                      "Out', 'Effect': 'own.Effect'}}," SCREEN);
    assert_picture(RENDER("16x8"), paint_shifted_copy, &image, 0);
    assert_picture(RENDER("16x8", "--set", "sprites.Space=\"World\"", "--set", "sprites.Position XY=[-7, 2]",
                          "--set", "screen.Projection=[0.125,0,0,0, 0,0.25,0,0, 0,0,1,0, 0,0,0,1]"),
                   paint_shifted_copy, &image, 0);
}

static void the_matrix_alone_keeps_texels_exact_with_any_profile(void **state) {
    (void)state;
    picture image = write_noise("image.png", 16, 8);
    write_patch(IMAGE "'own': {'type': 'own.fx'}, 'sprites': {'type': 'SpriteBatch (Layer)', 'links': "
                      "{'Texture': 'image.Texture Out', 'Effect': 'own.Effect'}}," SCREEN);
    for (int model = 2; model <= 4; model += 2) {
        char *effect = text_format(
            "float4x4 MatrixTransform;\n"
            "void Place(inout float4 at : POSITION0, inout float4 tint : COLOR0, inout float2 uv : TEXCOORD0) "
            "{ at = mul(at, MatrixTransform); }\n"
            "sampler Picture;\nfloat4 Shade(float2 uv : TEXCOORD0) : COLOR { return tex2D(Picture, uv); }\n"
            "technique T { pass { VertexShader = compile vs_%d_0 Place(); PixelShader = compile ps_2_0 "
            "Shade(); } }\n",
            model);
        write_text("own.fx", effect);
        free(effect);
        assert_picture(RENDER("16x8"), paint_picture, &image, 0);
    }
}

static rgba paint_half_turned(int x, int y, const void *image) {
    return x >= 16 && x < 48 && y >= 41 ? pixel_at(*(const picture *)image, 47 - x, 72 - y)
                                        : (rgba){0, 0, 0, 255};
}

static void a_half_turned_sprite_is_cut_cleanly_by_the_edge(void **state) {
    (void)state;
    picture image = write_noise("image.png", 32, 32);
    write_patch(IMAGE "'sprites': {'type': 'SpriteBatch (Layer)', 'pins': {'Position XY': [32, 57], 'Origin "
                      "XY': 16, 'Rotation': 0.5}, 'links': {'Texture': 'image.Texture Out'}}," SCREEN);
    assert_picture(RENDER("64x64"), paint_half_turned, &image, 2);
}

static void a_million_sprites_are_few_calls_and_none_is_lost(void **state) {
    (void)state;
    write_patch("'x': {'type': 'LinearSpread (Spreads)', 'pins': {'Spread Count': 1000, 'Width': 1000, "
                "'Input': 500, 'Alignment': 'LeftJustified'}},"
                "'y': {'type': 'LinearSpread (Spreads)', 'pins': {'Spread Count': 1001, 'Width': 1001, "
                "'Input': 500.5, 'Alignment': 'LeftJustified'}},"
                "'all': {'type': 'LinearSpread (Spreads)', 'pins': {'Spread Count': 1001000, 'Width': 0}},"
                "'xy': {'type': 'Vector (2d Join)', 'links': {'X': 'x.Output', 'Y': 'each.Output'}},"
                "'each': {'type': 'Add (Value)', 'links': {'Input 1': 'y.Output', 'Input 2': 'all.Output'}},"
                "'sprites': {'type': 'SpriteBatch (Layer)', 'pins': {'Color': '#ffffff80'}, 'links': "
                "{'Position XY': 'xy.XY'}}," SCREEN);
    assert_in_range(profile_figure("1", "draw_calls"), 1, 8);
    // 1000 and 1001 share no factor, so each pixel gets exactly one sprite.
    assert_picture(RENDER("1000x1001"), paint_plain, (&(rgba){128, 128, 128, 255}), 1);
}

static int use_tiles(void **state) {
    (void)state;
    return setenv("WEFT_SPRITES", "tiles", 1);
}

static int stop_using_tiles(void **state) {
    (void)state;
    return unsetenv("WEFT_SPRITES");
}

#define ON_BOTH_PATHS(test) \
    cmocka_unit_test(test), { \
#test " in tiles", test, use_tiles, stop_using_tiles \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_PATHS(random_sprites_match_the_cpu_in_every_order),
        ON_BOTH_PATHS(an_unscaled_sprite_copies_its_texels_exactly),
        ON_BOTH_PATHS(the_transform_and_the_world_place_sprites_too),
        ON_BOTH_PATHS(a_spread_of_textures_is_drawn_in_order_or_grouped),
        ON_BOTH_PATHS(the_render_state_sets_the_blending),
        ON_BOTH_PATHS(a_pixel_shader_alone_replaces_the_shading),
        cmocka_unit_test(a_vertex_shader_gets_pixels_and_texels),
        cmocka_unit_test(the_matrix_alone_keeps_texels_exact_with_any_profile),
        cmocka_unit_test(a_half_turned_sprite_is_cut_cleanly_by_the_edge),
        cmocka_unit_test(a_million_sprites_are_few_calls_and_none_is_lost),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
