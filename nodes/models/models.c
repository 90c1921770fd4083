// Mesh files, through Assimp. That library takes long to load, so it is opened when it is first needed.
#include "common/abilities.h"
#include "common/kit.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <uv.h>

enum { FILENAME, RELOAD };
enum { MESH_OUT, TEXTURE_OUT, COLOR_OUT };

static struct {
    uv_lib_t library;
    bool is_open;
    uv_mutex_t mutex; // it has one error message for all threads
    __typeof__(aiImportFile) *import;
    __typeof__(aiImportFileFromMemory) *import_bytes;
    __typeof__(aiApplyPostProcessing) *process;
    __typeof__(aiReleaseImport) *release;
    __typeof__(aiGetErrorString) *error;
    __typeof__(aiGetMaterialColor) *color;
    __typeof__(aiGetMaterialString) *string;
} assimp;

static void open_assimp(void) {
    uv_lib_t *library = &assimp.library;
    assimp.is_open = uv_mutex_init(&assimp.mutex) == 0 && uv_dlopen(ASSIMP_LIBRARY, library) == 0 &&
                     uv_dlsym(library, "aiImportFile", (void **)&assimp.import) == 0 &&
                     uv_dlsym(library, "aiImportFileFromMemory", (void **)&assimp.import_bytes) == 0 &&
                     uv_dlsym(library, "aiApplyPostProcessing", (void **)&assimp.process) == 0 &&
                     uv_dlsym(library, "aiReleaseImport", (void **)&assimp.release) == 0 &&
                     uv_dlsym(library, "aiGetErrorString", (void **)&assimp.error) == 0 &&
                     uv_dlsym(library, "aiGetMaterialColor", (void **)&assimp.color) == 0 &&
                     uv_dlsym(library, "aiGetMaterialString", (void **)&assimp.string) == 0;
}

// The reading of all files of a node. An object.
typedef struct reading {
    // The scenes are read in the background, then room is made for their meshes, which are filled in the
    // background again.
    enum { READ_SCENES, FILL_MESHES, OUTPUT } stage;
    bool uploads;
    struct part {
        weft_mesh *mesh;
        const char *texture_path;
        weft_color color;
    } * parts; // for the meshes of all files
    size_t part_count;
    size_t count;
    struct file {
        const char *path;
        const char *real_path; // absolute, so that the names of its textures are valid in any patch
        const struct aiScene *scene;
        const char *error;
        weft_problem problem;
    } files[];
} reading;

typedef struct models {
    const reading *awaited; // only compared
    reading *finished;
    bool has_run, was_reloading;
} models;

static void release_parts(reading *reading) {
    for (size_t i = 0; i < reading->part_count; i++) {
        weft->release(reading->parts[i].mesh);
        weft->release(reading->parts[i].texture_path);
    }
    free(reading->parts);
    reading->parts = NULL;
    reading->part_count = 0;
}

static void destroy_reading(void *object) {
    reading *reading = object;
    release_parts(reading);
    for (struct file *file = reading->files; file < reading->files + reading->count; file++) {
        weft->release(file->path);
        weft->release(file->real_path);
        weft->release(file->error);
        if (file->scene)
            assimp.release(file->scene);
    }
}

// Assimp skips the rest of the line that the header of a textual X file is on, but some files have data there.
static const struct aiScene *import(const char *path, size_t size, unsigned steps) {
    enum { HEADER = 16, KIND = 8 };
    char start[HEADER + 1];
    FILE *stream = fopen(path, "rb");
    bool has_data_in_header_line = stream && fread(start, sizeof start, 1, stream) == 1 &&
                                   memcmp(start, "xof ", 4) == 0 && memcmp(start + KIND, "txt ", 4) == 0 &&
                                   start[HEADER] != '\r' && start[HEADER] != '\n';
    char *text = has_data_in_header_line && size > HEADER && size < UINT32_MAX ? malloc(size + 1) : NULL;
    const struct aiScene *scene;
    if (text) {
        memcpy(text, start, HEADER);
        memcpy(text + HEADER, (char[]){'\n', start[HEADER]}, 2);
        size_t rest = fread(text + HEADER + 2, 1, size - sizeof start, stream);
        scene = assimp.import_bytes(text, (unsigned)(HEADER + 2 + rest), steps, "x");
    } else {
        scene = assimp.import(path, steps);
    }
    if (stream)
        fclose(stream);
    free(text);
    return scene;
}

// Assimp reads a truncated STL as far as it goes. A binary one states how many triangles it has, and one of
// text ends in "endsolid" and a name.
static bool is_truncated_stl(const char *path, size_t size) {
    enum { COUNT_AT = 80, BINARY_HEADER = 84, TRIANGLE = 50, TAIL = 512 };
    const char *ending = strrchr(path, '.');
    FILE *stream = ending && strcasecmp(ending, ".stl") == 0 ? fopen(path, "rb") : NULL;
    if (!stream)
        return false;
    uint32_t count = 0;
    char tail[TAIL + 1] = {0};
    bool is_complete = fseek(stream, COUNT_AT, SEEK_SET) == 0 && fread(&count, sizeof count, 1, stream) == 1 &&
                       size >= BINARY_HEADER + (uint64_t)count * TRIANGLE;
    if (!is_complete && fseek(stream, -(long)MIN(size, TAIL), SEEK_END) == 0 &&
        fread(tail, 1, TAIL, stream) > 0)
        for (const char *end = strstr(tail, "endsolid"); end; end = strstr(end + 1, "endsolid"))
            is_complete = !strstr(end, "facet normal");
    fclose(stream);
    return !is_complete;
}

static void read_file(struct file *file) {
    static uv_once_t once = UV_ONCE_INIT;
    uv_fs_t status;
    int failure = uv_fs_stat(NULL, &status, file->path, NULL);
    bool is_plain = !failure && S_ISREG(status.statbuf.st_mode);
    size_t size = is_plain ? status.statbuf.st_size : 0;
    uv_fs_req_cleanup(&status);
    file->real_path =
        weft->string("%s", uv_fs_realpath(NULL, &status, file->path, NULL) ? file->path : (char *)status.ptr);
    uv_fs_req_cleanup(&status);
    file->problem = failure ? WEFT_MISSING_FILE : WEFT_BAD_VALUE;
    if (is_plain && is_truncated_stl(file->path, size)) {
        file->error = weft->string("the file is incomplete");
        return;
    }
    if (is_plain)
        uv_once(&once, open_assimp);
    if (!is_plain || !assimp.is_open) {
        file->error = weft->string("%s", failure    ? uv_strerror(failure)
                                         : is_plain ? uv_dlerror(&assimp.library)
                                                    : "it is not a plain file");
        return;
    }
    uv_mutex_lock(&assimp.mutex);
    file->scene = import(file->path, size,
                         aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType |
                             aiProcess_JoinIdenticalVertices | aiProcess_GenSmoothNormals |
                             aiProcess_PreTransformVertices);
    // In a step of its own, as normals that are made along with it point inwards.
    if (file->scene)
        file->scene = assimp.process(file->scene, aiProcess_ConvertToLeftHanded | aiProcess_CalcTangentSpace);
    file->error = file->scene ? NULL : weft->string("%s", assimp.error());
    uv_mutex_unlock(&assimp.mutex);
}

static void read_files(void *job) {
    reading *reading = job;
    for (size_t i = 0; i < reading->count; i++)
        read_file(&reading->files[i]);
}

static void take_reading(weft_node *node, void *job) {
    models *models = node->state;
    if (job == models->awaited)
        models->finished = weft->retain(job);
}

static void start_reading(weft_node *node, models *models) {
    weft_spread names = weft->input(node, FILENAME);
    reading *job = weft->object(sizeof *job + names.count * sizeof(struct file), destroy_reading);
    if (!job) {
        weft->fail(node, WEFT_RUNTIME, "out of memory");
        return;
    }
    for (size_t i = 0; i < names.count; i++)
        if (*WEFT_AT(char *, names, i))
            job->files[job->count++].path = weft->locate(node, WEFT_AT(char *, names, i));
    models->awaited = job;
    weft->background(node, job, read_files, take_reading);
    weft->release(job);
}

// A mesh's description, whose attributes point into Assimp's arrays.
typedef struct layout {
    weft_mesh description;
    size_t strides[WEFT_MAX_ATTRIBUTES], attribute_count;
    size_t corners;
} layout;

static layout layout_of(const struct aiMesh *from) {
    const struct {
        weft_attribute attribute;
        size_t stride;
    } sources[] = {
        {{"POSITION0", 3, (float *)from->mVertices}, 3},
        {{"NORMAL0", 3, (float *)from->mNormals}, 3},
        {{"TEXCOORD0", 2, (float *)from->mTextureCoords[0]}, 3},
        {{"COLOR0", 4, (float *)from->mColors[0]}, 4},
        {{"TANGENT0", 3, (float *)from->mTangents}, 3},
        {{"BINORMAL0", 3, (float *)from->mBitangents}, 3},
    };
    // All faces of a mesh are of one kind. A cloud of points may have none.
    size_t corners = from->mNumFaces ? from->mFaces[0].mNumIndices : 1;
    layout layout = {{corners == 1   ? WEFT_POINTS
                      : corners == 2 ? WEFT_LINES
                                     : WEFT_TRIANGLES,
                      from->mNumVertices, from->mNumFaces ? from->mNumFaces * corners : from->mNumVertices},
                     .corners = corners};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        if (sources[i].attribute.values) {
            layout.strides[layout.attribute_count] = sources[i].stride;
            layout.description.attributes[layout.attribute_count++] = sources[i].attribute;
        }
    }
    return layout;
}

static void fill_mesh(weft_mesh *mesh, const struct aiMesh *from) {
    layout layout = layout_of(from);
    for (size_t i = 0; i < layout.attribute_count; i++)
        for (size_t vertex = 0, width = mesh->attributes[i].width; vertex < mesh->vertex_count; vertex++)
            memcpy(mesh->attributes[i].values + vertex * width,
                   layout.description.attributes[i].values + vertex * layout.strides[i], width * sizeof(float));
    for (size_t i = 0, corners = layout.corners; i < mesh->index_count; i++) {
        const struct aiFace *face = from->mNumFaces ? &from->mFaces[i / corners] : NULL;
        mesh->indices[i] = !face ? i : i % corners < face->mNumIndices ? face->mIndices[i % corners] : 0;
    }
}

// A new string. The name in the file is from that file's folder; one that starts with a star is of a picture
// inside the file.
static const char *texture_path(const char *model_path, const struct aiMaterial *material) {
    struct aiString name;
    if (assimp.string(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &name) != aiReturn_SUCCESS || !name.length ||
        name.data[0] == '*')
        return weft->string("%s", "");
    const char *slash = strrchr(model_path, '/');
    return weft->string("%.*s%s", slash && name.data[0] != '/' ? (int)(slash + 1 - model_path) : 0, model_path,
                        name.data);
}

static size_t mesh_count(const struct file *file) {
    return file->scene ? file->scene->mNumMeshes : 0;
}

static struct part make_part(weft_node *node, struct file *file, const struct aiMesh *from) {
    const struct aiMaterial *material = file->scene->mMaterials[from->mMaterialIndex];
    struct aiColor4D color = {1, 1, 1, 1};
    assimp.color(material, AI_MATKEY_COLOR_DIFFUSE, &color);
    layout layout = layout_of(from);
    weft_mesh *mesh = gfx->mesh(node, &layout.description);
    if (!mesh && !file->error)
        file->error = weft->string("it has a mesh that is too large");
    return (struct part){mesh, texture_path(file->real_path, material), {color.r, color.g, color.b, color.a}};
}

// Also frees the scenes, which takes long.
static void fill_meshes(void *job) {
    reading *reading = job;
    const struct part *part = reading->parts;
    for (struct file *file = reading->files; file < reading->files + reading->count; file++) {
        for (size_t i = 0; i < mesh_count(file); i++, part++) {
            if (part->mesh)
                fill_mesh(part->mesh, file->scene->mMeshes[i]);
            if (part->mesh && reading->uploads)
                loading->upload_mesh(part->mesh);
        }
        if (file->scene)
            assimp.release(file->scene);
        file->scene = NULL;
    }
}

static void start_filling(weft_node *node, models *models) {
    reading *job = models->finished;
    size_t count = 0;
    for (size_t i = 0; i < job->count; i++)
        count += mesh_count(&job->files[i]);
    if (!(job->parts = calloc(count + 1, sizeof *job->parts))) {
        weft->fail(node, WEFT_RUNTIME, "out of memory");
        return;
    }
    for (struct file *file = job->files; file < job->files + job->count; file++)
        for (size_t i = 0; i < mesh_count(file); i++)
            job->parts[job->part_count++] = make_part(node, file, file->scene->mMeshes[i]);
    job->stage = FILL_MESHES;
    job->uploads = loading->can_skip(node);
    models->finished = NULL;
    weft->background(node, job, fill_meshes, take_reading);
    weft->release(job);
}

static void output_parts(weft_node *node, const reading *reading) {
    const weft_mesh **meshes = weft->output(node, MESH_OUT, reading->part_count);
    const char **textures = weft->output(node, TEXTURE_OUT, reading->part_count);
    weft_color *colors = weft->output(node, COLOR_OUT, reading->part_count);
    for (size_t i = 0; meshes && textures && colors && i < reading->part_count; i++) {
        meshes[i] = weft->retain(reading->parts[i].mesh);
        textures[i] = weft->retain(reading->parts[i].texture_path);
        colors[i] = reading->parts[i].color;
    }
}

static void update(weft_node *node) {
    models *models = node->state;
    bool reloads = weft_is_on(first_value(node, RELOAD));
    if (!models->has_run || weft->changed(node, FILENAME) || (reloads && !models->was_reloading)) {
        weft->release(models->finished);
        models->finished = NULL;
        start_reading(node, models);
    }
    models->has_run = true;
    models->was_reloading = reloads;
    if (models->finished && models->finished->stage == READ_SCENES)
        start_filling(node, models);
    reading *reading = models->finished;
    if (reading && reading->stage == FILL_MESHES) {
        output_parts(node, reading);
        release_parts(reading);
        reading->stage = OUTPUT;
    }
    // Only the errors are kept, as a node is red until it next runs.
    for (size_t i = 0; reading && i < reading->count; i++) {
        const struct file *file = &reading->files[i];
        if (file->error)
            weft->fail(node, file->problem, "Filename: cannot read %s: %s", file->path, file->error);
    }
}

static void destroy(weft_node *node) {
    weft->release(((models *)node->state)->finished);
}

static const weft_node_type file_type = {
    .name = "MeshFile (Geometry)",
    .help = "Loads a 3D model: OBJ, glTF, FBX, COLLADA, STL, PLY, X and more. It stands still, as in its file.",
    .inputs = WEFT_PINS(
        {"Filename", "From the patch's folder. The last model stays until the next is read.", WEFT_STRING,
         .entries = WEFT_ENTRIES(".obj", ".gltf", ".glb", ".fbx", ".dae", ".stl", ".ply", ".x", ".3ds"),
         .flags = WEFT_FILENAME},
        {"Reload", "Reads the file again.", .flags = WEFT_BANG}),
    .outputs =
        WEFT_PINS({"Mesh", "One for each material, with normals, in weft's left-handed space.", WEFT_MESH},
                  {"TextureFileName",
                   "Of each mesh's picture, for FileTexture; empty if it has none, or that is inside the file.",
                   WEFT_STRING},
                  {"Diffuse Color", "Of each mesh's material.", WEFT_COLOR}),
    .update = update,
    .destroy = destroy,
    .state_size = sizeof(models),
};

DRAWING_PLUGIN(&file_type);
