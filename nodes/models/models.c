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
    size_t count;
    struct file {
        const char *path;
        const char *real_path; // absolute, so that the names of its textures hold in any patch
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

static void destroy_reading(void *object) {
    reading *reading = object;
    for (struct file *file = reading->files; file < reading->files + reading->count; file++) {
        weft->release(file->path);
        weft->release(file->real_path);
        weft->release(file->error);
        if (file->scene)
            assimp.release(file->scene);
    }
}

// Assimp skips the rest of the line that the header of a textual X file is on, where some files go on.
static const struct aiScene *import(const char *path, size_t size, unsigned steps) {
    enum { HEADER = 16, KIND = 8 };
    char start[HEADER + 1];
    FILE *stream = fopen(path, "rb");
    bool goes_on = stream && fread(start, sizeof start, 1, stream) == 1 && memcmp(start, "xof ", 4) == 0 &&
                   memcmp(start + KIND, "txt ", 4) == 0 && start[HEADER] != '\r' && start[HEADER] != '\n';
    char *text = goes_on && size > HEADER && size < UINT32_MAX ? malloc(size + 1) : NULL;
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

// Assimp reads a cut STL as far as it goes. A binary one states how many triangles it has, and one of text ends
// in "endsolid" and a name.
static bool is_cut_stl(const char *path, size_t size) {
    enum { COUNT_AT = 80, BINARY_HEADER = 84, TRIANGLE = 50, TAIL = 512 };
    const char *ending = strrchr(path, '.');
    FILE *stream = ending && strcasecmp(ending, ".stl") == 0 ? fopen(path, "rb") : NULL;
    if (!stream)
        return false;
    uint32_t count = 0;
    char tail[TAIL + 1] = {0};
    bool is_whole = fseek(stream, COUNT_AT, SEEK_SET) == 0 && fread(&count, sizeof count, 1, stream) == 1 &&
                    size >= BINARY_HEADER + (uint64_t)count * TRIANGLE;
    if (!is_whole && fseek(stream, -(long)MIN(size, TAIL), SEEK_END) == 0 && fread(tail, 1, TAIL, stream) > 0)
        for (const char *end = strstr(tail, "endsolid"); end; end = strstr(end + 1, "endsolid"))
            is_whole = !strstr(end, "facet normal");
    fclose(stream);
    return !is_whole;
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
    if (is_plain && is_cut_stl(file->path, size)) {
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

static const weft_mesh *convert(weft_node *node, const struct aiMesh *from) {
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
    size_t corners = from->mNumFaces ? from->mFaces[0].mNumIndices : 1, strides[COUNT_OF(sources)], count = 0;
    weft_mesh description = {corners == 1   ? WEFT_POINTS
                             : corners == 2 ? WEFT_LINES
                                            : WEFT_TRIANGLES,
                             from->mNumVertices,
                             from->mNumFaces ? from->mNumFaces * corners : from->mNumVertices};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        if (sources[i].attribute.values) {
            strides[count] = sources[i].stride;
            description.attributes[count++] = sources[i].attribute;
        }
    }
    weft_mesh *mesh = gfx->mesh(node, &description);
    for (size_t i = 0; mesh && i < count; i++)
        for (size_t vertex = 0, width = mesh->attributes[i].width; vertex < mesh->vertex_count; vertex++)
            memcpy(mesh->attributes[i].values + vertex * width,
                   description.attributes[i].values + vertex * strides[i], width * sizeof(float));
    for (size_t i = 0; mesh && i < mesh->index_count; i++) {
        const struct aiFace *face = from->mNumFaces ? &from->mFaces[i / corners] : NULL;
        mesh->indices[i] = !face ? i : i % corners < face->mNumIndices ? face->mIndices[i % corners] : 0;
    }
    return mesh;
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

static void output_meshes(weft_node *node, const reading *reading) {
    size_t count = 0;
    for (size_t i = 0; i < reading->count; i++)
        count += reading->files[i].scene ? reading->files[i].scene->mNumMeshes : 0;
    const weft_mesh **meshes = weft->output(node, MESH_OUT, count);
    const char **textures = weft->output(node, TEXTURE_OUT, count);
    weft_color *colors = weft->output(node, COLOR_OUT, count);
    for (const struct file *file = reading->files; file < reading->files + reading->count; file++) {
        for (size_t i = 0; meshes && textures && colors && file->scene && i < file->scene->mNumMeshes; i++) {
            const struct aiMaterial *material =
                file->scene->mMaterials[file->scene->mMeshes[i]->mMaterialIndex];
            struct aiColor4D color = {1, 1, 1, 1};
            assimp.color(material, AI_MATKEY_COLOR_DIFFUSE, &color);
            *meshes++ = convert(node, file->scene->mMeshes[i]);
            *textures++ = texture_path(file->real_path, material);
            *colors++ = (weft_color){color.r, color.g, color.b, color.a};
        }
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
    reading *reading = models->finished;
    if (reading && models->awaited) {
        output_meshes(node, reading);
        models->awaited = NULL;
    }
    // Only the errors are kept, as a node is red until it next runs.
    for (size_t i = 0; reading && i < reading->count; i++) {
        struct file *file = &reading->files[i];
        if (file->scene)
            assimp.release(file->scene);
        file->scene = NULL;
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
