// Meshes. One goes to the GPU when it is first drawn, as a row of copies if it is small and drawn many times.
#include "base/memory.h"
#include "base/object.h"
#include "gfx/draw.h"
#include "gfx/internal.h"

#include <stdlib.h>
#include <string.h>

enum { VERTICES_IN_ROW = 4096 };

typedef struct gpu_mesh {
    weft_mesh public;
    GLuint buffer; // the indices, then each attribute
    size_t copies;
    size_t offsets[WEFT_MAX_ATTRIBUTES];
} gpu_mesh;

static const struct {
    GLenum mode;
    size_t corners;
} topologies[] = {
    [WEFT_TRIANGLES] = {GL_TRIANGLES, 3}, [WEFT_LINES] = {GL_LINES, 2}, [WEFT_POINTS] = {GL_POINTS, 1}};

static _Thread_local weft_mesh *bare_quad;
static _Thread_local size_t enabled_attributes;

static size_t attribute_count(const weft_mesh *mesh) {
    size_t count = 0;
    while (count < WEFT_MAX_ATTRIBUTES && mesh->attributes[count].width)
        count++;
    return count;
}

static size_t attribute_size(const weft_mesh *mesh, size_t index) {
    return mesh->vertex_count * mesh->attributes[index].width * sizeof(float);
}

static void destroy_mesh(void *object) {
    gpu_mesh *mesh = object;
    if (mesh->buffer)
        glDeleteBuffers(1, &mesh->buffer);
}

static bool is_valid(const weft_mesh *mesh) {
    if (MAX(mesh->vertex_count, mesh->index_count) > WEFT_MAX_SLICES)
        return gfx_fail("a mesh of %zu vertices and %zu indices is too large; each may number %zu",
                        mesh->vertex_count, mesh->index_count, WEFT_MAX_SLICES);
    for (size_t i = 0; i < attribute_count(mesh); i++)
        if (mesh->attributes[i].width > 4)
            return gfx_fail("a mesh's attribute has at most 4 floats, not %zu", mesh->attributes[i].width);
    return (size_t)mesh->topology < COUNT_OF(topologies) || gfx_fail("a mesh has an unknown topology");
}

weft_mesh *mesh_new(const weft_mesh *description) {
    if (!is_valid(description))
        return NULL;
    size_t size = sizeof(gpu_mesh) + description->index_count * sizeof(uint32_t);
    for (size_t i = 0; i < attribute_count(description); i++)
        size += attribute_size(description, i);
    gpu_mesh *made = object_try_new(size, destroy_mesh);
    if (!made) {
        gfx_fail("out of memory for a mesh of %zu vertices", description->vertex_count);
        return NULL;
    }
    weft_mesh *mesh = &made->public;
    *mesh = *description;
    mesh->indices = (uint32_t *)(made + 1);
    char *next = (char *)(mesh->indices + mesh->index_count);
    for (size_t i = 0; i < attribute_count(mesh); next += attribute_size(mesh, i++))
        mesh->attributes[i].values = (float *)next;
    return mesh;
}

// Leaves out a last primitive that lacks corners, which would shift all copies after it.
static size_t drawn_indices(const weft_mesh *mesh) {
    return mesh->vertex_count ? mesh->index_count - mesh->index_count % topologies[mesh->topology].corners : 0;
}

static bool upload(gpu_mesh *gpu, size_t copies) {
    const weft_mesh *mesh = &gpu->public;
    size_t index_count = drawn_indices(mesh), size = copies * index_count * sizeof(uint32_t);
    for (size_t i = 0; i < attribute_count(mesh); size += copies * attribute_size(mesh, i++))
        gpu->offsets[i] = size;
    uint32_t *row = memory_try(MAX(size, 1));
    if (!row)
        return gfx_fail("out of memory for a mesh of %zu vertices", mesh->vertex_count);
    for (size_t copy = 0; copy < copies; copy++) {
        // An index past the end wraps, as in any spread.
        for (size_t i = 0; i < index_count; i++)
            row[copy * index_count + i] = copy * mesh->vertex_count + mesh->indices[i] % mesh->vertex_count;
        for (size_t i = 0; i < attribute_count(mesh); i++)
            memcpy((char *)row + gpu->offsets[i] + copy * attribute_size(mesh, i), mesh->attributes[i].values,
                   attribute_size(mesh, i));
    }
    destroy_mesh(gpu);
    glCreateBuffers(1, &gpu->buffer);
    glNamedBufferStorage(gpu->buffer, size, row, 0);
    free(row);
    gpu->copies = gfx_check_memory() ? copies : 0;
    return gpu->copies;
}

bool mesh_upload(weft_mesh *mesh) {
    return drawn_indices(mesh) == 0 || upload((gpu_mesh *)mesh, 1);
}

static void bind_attribute(const gpu_mesh *gpu, GLuint location, const char *semantic) {
    const weft_mesh *mesh = &gpu->public;
    for (size_t i = 0; i < attribute_count(mesh); i++) {
        const weft_attribute *attribute = &mesh->attributes[i];
        if (strncmp(attribute->semantic, semantic, sizeof attribute->semantic) != 0)
            continue;
        glBindVertexBuffer(location, gpu->buffer, gpu->offsets[i], attribute->width * sizeof(float));
        glVertexAttribFormat(location, attribute->width, GL_FLOAT, GL_FALSE, 0);
        glEnableVertexAttribArray(location);
        return;
    }
    float missing = strcmp(semantic, "COLOR0") == 0;
    glDisableVertexAttribArray(location);
    glVertexAttrib4f(location, missing, missing, missing, 1);
}

bool mesh_bind(const weft_mesh *mesh, const char *const *semantics, size_t slices, mesh_batch *batch) {
    if (!mesh && !bare_quad && (bare_quad = mesh_new(&(weft_mesh){.vertex_count = 4, .index_count = 6})))
        memcpy(bare_quad->indices, (uint32_t[]){0, 1, 2, 2, 1, 3}, 6 * sizeof(uint32_t));
    gpu_mesh *gpu = (gpu_mesh *)(mesh ? mesh : bare_quad);
    if (!gpu)
        return false;
    mesh = &gpu->public;
    *batch = (mesh_batch){topologies[mesh->topology].mode, mesh->vertex_count, drawn_indices(mesh), 0, 0};
    if (slices == 0 || batch->index_count == 0)
        return true;

    size_t most = slices > 1 ? MAX(VERTICES_IN_ROW / MAX(mesh->vertex_count, batch->index_count / 8), 1) : 1;
    if (gpu->copies < most && !upload(gpu, most))
        return false;
    // Rows of equal length leave the fewest copies over.
    batch->instances = (slices + most - 1) / most;
    batch->copies = (slices + batch->instances - 1) / batch->instances;

    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gpu->buffer);
    size_t count = 0;
    for (; semantics[count]; count++)
        bind_attribute(gpu, count, semantics[count]);
    for (size_t location = count; location < enabled_attributes; location++)
        glDisableVertexAttribArray(location);
    enabled_attributes = count;
    return true;
}

void meshes_close(void) {
    object_release(bare_quad);
    bare_quad = NULL;
}
