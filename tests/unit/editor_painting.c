// What the editor shows.
#include "unit/editor_driver.h"

static void a_thumbnail_moves_with_no_box_and_no_event(void **state) {
    (void)state;
    write_patch("'lfo': {'type': 'LFO (Animation)'}, 'color': {'type': 'RGB (Color Join)', 'links': {'Red': "
                "'lfo.Output'}},"
                "'screen': {'type': 'Renderer (Layer)', 'links': {'Background Color': 'color.Output'}}");
    open_file();
    for (int i = 0; i < 5; i++) {
        size_t before = gfx_draw_calls();
        run_frame();
        assert_true(gfx_draw_calls() > before);
    }
}

static picture paint_at_scale(float scale) {
    static uint8_t pixels[2][WIDTH * HEIGHT * 9];
    extent size = {(int)(WIDTH * scale), (int)(HEIGHT * scale)};
    editor_resize(open_editor, size, scale);
    open_editor->needs_paint = true;
    texture_read(editor_frame(open_editor, (weft_clock){.frame = ++frame}), WEFT_RGBA8, pixels[scale > 1]);
    gfx_end_frame();
    return (picture){size.width, size.height, pixels[scale > 1]};
}

static double green_of_block(picture picture, int left, int top, int size) {
    double sum = 0;
    for (int i = 0; i < size * size; i++)
        sum += pixel_at(picture, left + i % size, top + i / size).g;
    return sum / (size * size);
}

// Grows with the number of edges, and with the square of their steepness.
static double sharpness(picture picture) {
    double sum = 0;
    for (int y = 0; y < picture.height; y++)
        for (int x = 1; x < picture.width; x++)
            sum += pow(pixel_at(picture, x, y).g - pixel_at(picture, x - 1, y).g, 2);
    return sum;
}

static void at_150_percent_all_is_larger_and_as_sharp(void **state) {
    (void)state;
    write_patch(CHAIN);
    open_file();
    click(middle_of("b"), LEFT, 1, 0);
    picture large = paint_at_scale(1.5F), small = paint_at_scale(1);
    for (int y = 0; y < HEIGHT / 20; y++)
        for (int x = 0; x < WIDTH / 20; x++)
            assert_true(fabs(green_of_block(small, 20 * x, 20 * y, 20) -
                             green_of_block(large, 30 * x, 30 * y, 30)) < 16);
    // Edges are 1.5 times as long. Merely enlarged, they would also be 1.5 times as soft, for the same sum.
    assert_true(sharpness(large) > 1.4 * sharpness(small));
}

static void the_canvas_takes_few_draw_calls(void **state) {
    (void)state;
    builder nodes = {0};
    for (int i = 0; i < 2000; i++)
        builder_format(&nodes, "'n%d': {'type': 'Add (Value)', 'links': {'Input 1': 'n%d.Output'}},", i + 1,
                       i / 2);
    write_patch("%s 'n0': {'type': 'IOBox (Value)'}", nodes.text);
    free(nodes.text);
    open_file();
    size_t before = gfx_draw_calls();
    feed((event){EVENT_SCROLL, {300, 300}, GLFW_MOD_CONTROL, .scroll = {0, 8}});
    run_frame();
    assert_in_range(gfx_draw_calls() - before, 1, 10);
    before = gfx_draw_calls();
    run_frame();
    assert_int_equal(gfx_draw_calls(), before);
    const card *cards = open_editor->board.cards;
    for (size_t i = 0; i < arrlenu(cards); i++)
        for (size_t k = 0; k < i; k++)
            assert_false(rects_intersect(cards[i].box, cards[k].box));

    // Dragging a node leaves the running patch alone, however large that is.
    uint64_t shape = open_editor->project->shape_version;
    view_reveal(open_editor, "n7");
    drag(middle_of("n7"), (point){500, 500}, LEFT, 0);
    run_frame();
    assert_true(is_unsaved(open_editor->board.document));
    assert_int_equal(open_editor->project->shape_version, shape);
}

static void count_overlaps(const char *path, void *count) {
    problem *problems = NULL;
    if (!text_ends_with(path, ".json"))
        return;
    open_editor->discards = true;
    assert_true(editor_open(open_editor, path, &problems));
    const card *cards = open_editor->board.cards;
    EACH (card, cards) {
        for (const struct card *other = cards; other < card; other++) {
            unsigned flags = card->instance->type->public.flags | other->instance->type->public.flags;
            if (!(flags & WEFT_FRAME) && rects_intersect(card->box, other->box)) {
                print_error("%s: %s lies on %s\n", path, card->instance->name, other->instance->name);

                ++*(size_t *)count;
            }
        }
    }
}

static void no_node_hides_another_in_the_patches_that_ship(void **state) {
    (void)state;
    size_t count = 0;
    file_walk(in_checkout("patches"), 1, count_overlaps, &count);
    file_walk(in_checkout("shaders"), 0, count_overlaps, &count);
    assert_int_equal(count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thumbnail_moves_with_no_box_and_no_event),
        cmocka_unit_test(at_150_percent_all_is_larger_and_as_sharp),
        cmocka_unit_test(the_canvas_takes_few_draw_calls),
        cmocka_unit_test(no_node_hides_another_in_the_patches_that_ship),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
