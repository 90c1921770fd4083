// Works out normals and tangents. Each corner of a triangle becomes a vertex of its own, so edges can be sharp.
#include "geometry/geometry.h"

#include "common/matrix.h"

#include <cglm/vec3.h>
#include <stdlib.h>

enum { MESH, COMPUTE_NORMALS, SMOOTHING_ANGLE, COMPUTE_TANGENTS };
enum { POSITIONS, NORMALS, COORDINATES, COLORS, TANGENTS, BINORMALS };
// Where more faces than this meet, each is compared with their mean, because comparing all pairs would take too
// long.
enum { MAX_COMPARED_FACES = 64 };

typedef struct corner {
    vec3 position, face_normal;
    float weight; // the face's angle at this corner, so that the triangulation does not affect the normal
    uint32_t index;
} corner;

static float *floats_at(const weft_mesh *mesh, size_t which, size_t vertex) {
    return mesh->attributes[which].values + vertex * mesh->attributes[which].width;
}

// Copies a mesh so that no two triangles share a vertex.
static weft_mesh *unweld(weft_node *node, const weft_mesh *from, bool with_tangents) {
    size_t count = from->index_count / 3 * 3, width = with_tangents ? 3 : 0;
    weft_mesh *mesh = gfx->mesh(node, &(weft_mesh){.vertex_count = count,
                                                   .index_count = count,
                                                   .attributes = {{"POSITION0", 3},
                                                                  {"NORMAL0", 3},
                                                                  {"TEXCOORD0", 2},
                                                                  {"COLOR0", 4},
                                                                  {"TANGENT0", width},
                                                                  {"BINORMAL0", width}}});
    for (size_t which = 0; mesh && which <= COLORS; which++) {
        vertex_reader reader = read_attribute(from, mesh->attributes[which].semantic);
        for (size_t i = 0; i < count; i++) {
            for (size_t k = 0; k < mesh->attributes[which].width; k++)
                floats_at(mesh, which, i)[k] = read_float(&reader, from->indices[i] % from->vertex_count, k);
            mesh->indices[i] = i;
        }
    }
    return mesh;
}

// The two edges that leave a corner, in the order of its triangle.
static void find_edges(const weft_mesh *mesh, size_t which, size_t corner, vec3 edges[2]) {
    for (size_t edge = 0; edge < 2; edge++) {
        const float *to = floats_at(mesh, which, corner / 3 * 3 + (corner + 1 + edge) % 3),
                    *from = floats_at(mesh, which, corner);
        for (size_t k = 0; k < 3; k++)
            edges[edge][k] = k < mesh->attributes[which].width ? to[k] - from[k] : 0;
    }
}

static int compare_positions(const void *first, const void *second) {
    const float *a = ((const corner *)first)->position, *b = ((const corner *)second)->position;
    for (size_t axis = 0; axis < 3; axis++)
        if (a[axis] != b[axis])
            return a[axis] < b[axis] ? -1 : 1;
    return 0;
}

// Leaves out the corners of triangles with no area, and gives the number of the rest.
static size_t list_corners(const weft_mesh *mesh, corner *corners) {
    size_t count = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        vec3 edges[2];
        corner *next = &corners[count];
        find_edges(mesh, POSITIONS, i, edges);
        glm_vec3_cross(edges[0], edges[1], next->face_normal);
        float area = glm_vec3_norm(next->face_normal);
        if (!isnormal(area))
            continue;
        glm_vec3_divs(next->face_normal, area, next->face_normal);
        glm_vec3_copy(floats_at(mesh, POSITIONS, i), next->position);
        next->weight = atan2f(area, glm_vec3_dot(edges[0], edges[1]));
        next->index = i;
        count++;
    }
    return count;
}

// The weighted mean of the face normals whose cosine to `face_normal` is at least `min_cosine`.
static void blend_faces(corner *corners, size_t count, vec3 face_normal, float min_cosine, vec3 mean) {
    glm_vec3_zero(mean);
    for (size_t i = 0; i < count; i++)
        if (glm_vec3_dot(corners[i].face_normal, face_normal) >= min_cosine)
            glm_vec3_muladds(corners[i].face_normal, corners[i].weight, mean);
    glm_vec3_normalize(mean);
}

static void smooth_corners(weft_mesh *mesh, corner *corners, size_t count, float min_cosine) {
    vec3 mean;
    blend_faces(corners, count, corners->face_normal, -INFINITY, mean);
    for (corner *own = corners; own < corners + count; own++) {
        float *normal = floats_at(mesh, NORMALS, own->index);
        if (count <= MAX_COMPARED_FACES)
            blend_faces(corners, count, own->face_normal, min_cosine, normal);
        else
            glm_vec3_copy(glm_vec3_dot(own->face_normal, mean) >= min_cosine ? mean : own->face_normal, normal);
    }
}

static bool compute_normals(weft_mesh *mesh, double angle) {
    corner *corners = malloc((mesh->vertex_count + 1) * sizeof *corners);
    if (!corners)
        return false;
    size_t count = list_corners(mesh, corners);
    qsort(corners, count, sizeof *corners, compare_positions);
    // Faces that meet at exactly the smoothing angle stay sharp, unless they are coplanar.
    float min_cosine = angle > 0.5 ? -2 : fminf((float)cosine(fmax(angle, 0)) + 1e-5F, 1 - 1e-5F);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_positions(&corners[first], &corners[end]) == 0)
            end++;
        smooth_corners(mesh, corners + first, end - first, min_cosine);
    }
    free(corners);
    return true;
}

// Sums the directions of u and v over the faces that shared a vertex before unwelding, and makes them
// perpendicular to its normal.
static bool compute_tangents(weft_mesh *mesh, const weft_mesh *welded) {
    vec3(*sums)[2] = calloc(welded->vertex_count, sizeof *sums);
    if (!sums)
        return false;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        vec3 edges[2], steps[2], *sum = sums[welded->indices[i] % welded->vertex_count];
        find_edges(mesh, POSITIONS, i, edges);
        find_edges(mesh, COORDINATES, i, steps);
        float sign = copysignf(1, steps[0][0] * steps[1][1] - steps[1][0] * steps[0][1]);
        for (size_t axis = 0; axis < 2; axis++) {
            glm_vec3_muladds(edges[axis], sign * steps[1 - axis][1 - axis], sum[axis]);
            glm_vec3_muladds(edges[1 - axis], -sign * steps[axis][1 - axis], sum[axis]);
        }
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        for (size_t axis = 0; axis < 2; axis++) {
            float *normal = floats_at(mesh, NORMALS, i), *tangent = floats_at(mesh, TANGENTS + axis, i);
            glm_vec3_copy(sums[welded->indices[i] % welded->vertex_count][axis], tangent);
            glm_vec3_muladds(normal, -glm_vec3_dot(normal, tangent), tangent);
            glm_vec3_normalize(tangent);
        }
    }
    free(sums);
    return true;
}

static const weft_mesh *process_mesh(weft_node *node, size_t slice) {
    const weft_mesh *from = WEFT_AT(weft_mesh *, weft->input(node, MESH), slice);
    bool normals = weft_is_on(WEFT_AT(double, weft->input(node, COMPUTE_NORMALS), slice));
    bool tangents = weft_is_on(WEFT_AT(double, weft->input(node, COMPUTE_TANGENTS), slice));
    if (!from || from->topology != WEFT_TRIANGLES || !from->vertex_count || !(normals || tangents))
        return weft->retain(from);
    weft_mesh *mesh = unweld(node, from, tangents);
    if (mesh &&
        ((normals && !compute_normals(mesh, WEFT_AT(double, weft->input(node, SMOOTHING_ANGLE), slice))) ||
         (tangents && !compute_tangents(mesh, from))))
        weft->fail(node, WEFT_RUNTIME, "out of memory");
    return mesh;
}

static void update(weft_node *node) {
    size_t count = weft->spread_max(node) ? weft->slices(node, MESH) : 0;
    const weft_mesh **meshes = weft->output(node, 0, count);
    for (size_t i = 0; meshes && i < count; i++)
        meshes[i] = process_mesh(node, i);
}

const weft_node_type normals_type = {
    .name = "Normals (Geometry Mesh)",
    .help = "Works out which way each mesh's surface faces, for light.",
    .inputs =
        WEFT_PINS({"Mesh", "Of triangles.", WEFT_MESH},
                  {"Compute Normals", "Off, the mesh keeps its own.", .initial = "1", .flags = WEFT_TOGGLE},
                  {"Smoothing Angle", "In cycles. Faces that meet at less are shaded as one curved surface.",
                   .initial = "0.25", .maximum = 0.5},
                  {"Compute Tangents", "Adds TANGENT and BINORMAL, the ways that the texture's u and v run.",
                   .flags = WEFT_TOGGLE}),
    .outputs = WEFT_PINS({"Mesh", "With three vertices for each triangle.", WEFT_MESH}),
    .update = update,
};
