// Built against the copy of the ABI 1 headers in frozen/. Neither this file nor those may change.
// Each struct that it hands over ends where readable memory does, so a host that reads further crashes.
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <weft/shader.h>

enum { TEXTURE, MESH, PASS, WINDOW, SCENE, INNER_SCENE, SAMPLER, FIELDS, DRAW, PLACES };

static const weft_gfx *gfx;
static const weft_shaders *shaders;
static char *pages; // for each place, a readable one and one that is not
static size_t page_size;

// The padding after the first `used` bytes gets garbage, as it may have on the stack.
static void *at_edge(int place, const void *bytes, size_t size, size_t used) {
    char *copy = pages + (2 * place + 1) * page_size - size;
    return memcpy(memset(copy, 0xFF, size), bytes, used);
}
#define AT_EDGE(place, value, last) \
    at_edge(place, &(value), sizeof(value), (char *)(&(value).last + 1) - (char *)&(value))

static void make_texture(weft_node *node) {
    static const uint8_t white_and_grey[] = {255, 255, 255, 255, 102, 102, 102, 255};
    weft_texture description = {.width = 2, .height = 1};
    *(const weft_texture **)weft->output(node, 0, 1) =
        gfx->texture(node, AT_EDGE(TEXTURE, description, mipmaps), white_and_grey);
}

// The left half of clip space.
static void make_mesh(weft_node *node) {
    static const float corners[] = {-1, 1, 0, 1, -1, -1, 0, -1}, coordinates[] = {0, 0, 1, 0, 0, 1, 1, 1};
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 3};
    weft_mesh description = {WEFT_TRIANGLES, 4, 6, .attributes = {{"POSITION0", 2}, {"TEXCOORD0", 2}}};
    weft_mesh *mesh = gfx->mesh(node, AT_EDGE(MESH, description, attributes));
    memcpy(mesh->indices, indices, sizeof indices);
    memcpy(mesh->attributes[0].values, corners, sizeof corners);
    memcpy(mesh->attributes[1].values, coordinates, sizeof coordinates);
    *(const weft_mesh **)weft->output(node, 0, 1) = mesh;
}

static uint16_t parameter(const weft_shader *shader, const char *name) {
    uint16_t index = 0;
    while (strcmp(shader->parameters[index]->name, name) != 0)
        index++;
    return index;
}

// A red slice on the left and a green one on the right.
static void draw_halves(weft_node *node, const weft_scene *scene) {
    (void)scene;
    static const float shifts_and_tints[] = {0, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 1};
    char *path = realpath("halves.fx", NULL);
    const weft_shader *shader = shaders->load(path);
    weft_register registers[8] = {0};
    const weft_texture *texture = WEFT_AT(weft_texture *, weft->input(node, 1), 0);
    weft_effect effect = {shader, 0, registers, &texture};
    weft_records *records = shaders->records(node, sizeof shifts_and_tints);
    memcpy(records->bytes, shifts_and_tints, sizeof shifts_and_tints);
    weft_field fields[] = {{parameter(shader, "Shift"), 0}, {parameter(shader, "Tint"), 4}};
    weft_sampler sampler = {WEFT_POINT, WEFT_POINT};
    weft_draw draw = {.vertex = {{&effect}},
                      .pixel = {{&effect}},
                      .mesh = WEFT_AT(weft_mesh *, weft->input(node, 0), 0),
                      .count = 2,
                      .records = records,
                      .record_size = sizeof shifts_and_tints / 2,
                      .fields = at_edge(FIELDS, fields, sizeof fields, sizeof fields),
                      .field_count = 2,
                      .sampler = AT_EDGE(SAMPLER, sampler, border)};
    shaders->compile(node, AT_EDGE(DRAW, draw, is_flat));
    shaders->draw(node, AT_EDGE(DRAW, draw, is_flat));
    weft->release(records);
    weft->release(shader);
    free(path);
}

static void draw_group(weft_node *node, const weft_scene *scene) {
    weft_scene copy = *scene;
    gfx->draw_layers(weft->input(node, 0), AT_EDGE(INNER_SCENE, copy, crop));
}

static void render(weft_node *node) {
    const weft_transform identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
    weft_window window = {.width = 8, .height = 2, .monitor = 3};
    weft_pass pass = {.background = {0, 0, 1, 1}};
    gfx->screen(node, AT_EDGE(WINDOW, window, monitor), &pass.width, &pass.height);
    weft_scene scene = {identity, identity, pass.width, pass.height, 0, 1, identity, identity};
    const weft_texture **picture = weft->output(node, 0, 1);
    *picture = NULL;
    if (!gfx->begin(node, node->state, AT_EDGE(PASS, pass, starts_with_shader)))
        return;
    gfx->draw_layers(weft->input(node, 0), AT_EDGE(SCENE, scene, crop));
    *picture = gfx->end();
}

static void release_canvas(weft_node *node) {
    weft->release(*(weft_canvas **)node->state);
}

static const char *load(void) {
    gfx = weft->ability(WEFT_GFX);
    shaders = weft->ability(WEFT_SHADERS);
    page_size = sysconf(_SC_PAGESIZE);
    pages = mmap(NULL, 2 * PLACES * page_size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (int place = 0; place < PLACES; place++)
        if (mprotect(pages + 2 * place * page_size, page_size, PROT_READ | PROT_WRITE) != 0)
            return "it gets no memory";
    return NULL;
}

static const weft_node_type texture_type = {
    .name = "Texture (Old)",
    .outputs = WEFT_PINS({.name = "Texture", .type = WEFT_TEXTURE}),
    .update = make_texture,
};

static const weft_node_type mesh_type = {
    .name = "Mesh (Old)",
    .outputs = WEFT_PINS({.name = "Mesh", .type = WEFT_MESH}),
    .update = make_mesh,
};

static const weft_node_type halves_type = {
    .name = "Halves (Old)",
    .inputs = WEFT_PINS({.name = "Mesh", .type = WEFT_MESH}, {.name = "Texture", .type = WEFT_TEXTURE}),
    .outputs = WEFT_PINS({.name = "Layer", .type = WEFT_LAYER}),
    .draw = draw_halves,
};

static const weft_node_type group_type = {
    .name = "Group (Old)",
    .inputs = WEFT_PINS({.name = "Layers", .type = WEFT_LAYER}),
    .outputs = WEFT_PINS({.name = "Layer", .type = WEFT_LAYER}),
    .draw = draw_group,
};

static const weft_node_type renderer_type = {
    .name = "Renderer (Old)",
    .inputs = WEFT_PINS({.name = "Layers", .type = WEFT_LAYER}),
    .outputs = WEFT_PINS({.name = "Texture Out", .type = WEFT_TEXTURE, .flags = WEFT_SCREEN}),
    .update = render,
    .destroy = release_canvas,
    .state_size = sizeof(weft_canvas *),
};

static const weft_node_type *const types[] = {&texture_type, &mesh_type,     &halves_type,
                                              &group_type,   &renderer_type, NULL};
static const weft_plugin plugin = {.node_types = types, .load = load};
WEFT_ENTRY(plugin);
