/* Turns what Assimp has read into a Mesh. Of a material, only the base colour and its texture
 * count. */
#include "mesh/model_file.h"

#include "base/error.h"
#include "image/color_map.h"
#include "image/image_file.h"
#include "mesh/importer.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <stdlib.h>

enum { MOST_TEXTURE_SIDE = 2048 };

typedef struct {
    Mesh *mesh;
    const ModelFile *model;
    ModelFormat format;
    const struct aiScene *scene;
    struct aiString texture_names[MOST_TEXTURES];
} Reader;

typedef struct {
    Color color;
    int texture;
    unsigned uv_set;
} Material;

/* Assimp calls a texture that is inside the model "*" and its number. */
static marbler_status read_texture(Image *image, const char *name, const Reader *reader,
                                   marbler_error *error) {
    const unsigned long number = *name == '*' ? strtoul(name + 1, NULL, 10) : ULONG_MAX;
    if (number < reader->scene->mNumTextures) {
        const struct aiTexture *inside = reader->scene->mTextures[number];
        return image_read_bytes(image, inside->pcData, inside->mHeight == 0 ? inside->mWidth : 0,
                                "a texture inside it", error);
    }
    Path path;
    TRY(locate_named_file(&path, name, reader->model, reader->format, error));
    return image_read(image, NULL, path.chars, error);
}

/* Materials that share a texture share its map. */
static marbler_status find_texture(int *index, const struct aiString *name, Reader *reader,
                                   marbler_error *error) {
    Mesh *mesh = reader->mesh;
    for (*index = 0; *index < mesh->texture_count; ++*index) {
        if (strcmp(reader->texture_names[*index].data, name->data) == 0) return MARBLER_OK;
    }
    if (*index == MOST_TEXTURES)
        return BAD_INPUT(error, "the model is past the limit of %d textures", MOST_TEXTURES);
    reader->texture_names[mesh->texture_count++] = *name;
    Image image = {.is_light = true};
    marbler_status status = read_texture(&image, name->data, reader, error);
    if (status == MARBLER_OK)
        status = color_map_create(&mesh->textures[*index], &image, MOST_TEXTURE_SIDE, true, error);
    image_free(&image);
    return status;
}

static bool is_gltf(const Reader *reader) {
    return reader->format == FORMAT_GLTF || reader->format == FORMAT_GLB;
}

/* In glTF, the colour multiplies the texture and the vertices' colours. In the other formats it is
 * only a stand-in for those, and STL and PLY have no colour of that kind. */
static marbler_status read_material(Material *material, const struct aiMesh *part, Reader *reader,
                                    marbler_error *error) {
    const struct aiMaterial *source = reader->scene->mMaterials[part->mMaterialIndex];
    struct aiString name = {0}, texture = {0};
    struct aiColor4D color = {1, 1, 1, 1};
    *material = (Material){PLAIN_FIGURE_COLOR, NO_TEXTURE, 0};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color);
    aiGetMaterialTexture(source, aiTextureType_DIFFUSE, 0, &texture, NULL, &material->uv_set, NULL,
                         NULL, NULL, NULL);
    const bool has_texture = texture.length > 0 && !reader->model->is_shape_only &&
                             material->uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS &&
                             part->mTextureCoords[material->uv_set],
               is_named =
                   reader->format == FORMAT_OBJ && strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) != 0;
    if (is_gltf(reader) || is_named) material->color = (Color){{color.r, color.g, color.b}};
    if (!is_gltf(reader) && has_texture) material->color = (Color){{1, 1, 1}};
    return has_texture ? find_texture(&material->texture, &texture, reader, error) : MARBLER_OK;
}

static float finite_or_zero(float number) { return fabsf(number) < 1e6F ? number : 0; }

/* STL's normals are those of its faces, so smooth ones are found in their place. Vertices' colours
 * are linear in glTF, and sRGB elsewhere. */
static Corner corner_of(const struct aiMesh *part, unsigned vertex, const Material *material,
                        const Reader *reader) {
    Corner corner = {0};
    if (part->mNormals && reader->format != FORMAT_STL)
        corner.normal =
            (Float3){part->mNormals[vertex].x, part->mNormals[vertex].y, part->mNormals[vertex].z};
    const struct aiColor4D own =
        part->mColors[0] ? part->mColors[0][vertex] : (struct aiColor4D){-1, -1, -1, 1};
    const float channels[] = {own.r, own.g, own.b};
    for (int c = 0; c < 3; c++) {
        const double value = own.r < 0         ? material->color.rgb[c]
                             : is_gltf(reader) ? channels[c] * material->color.rgb[c]
                                               : srgb_to_linear(channels[c]);
        corner.color.rgb[c] = value > 0 ? (float)lesser(value, 1) : 0;
    }
    if (material->texture == NO_TEXTURE) return corner;
    const struct aiVector3D uv = part->mTextureCoords[material->uv_set][vertex];
    corner.u = finite_or_zero(uv.x), corner.v = 1 - finite_or_zero(uv.y);
    return corner;
}

static marbler_status add_part(const struct aiMesh *part, Reader *reader, marbler_error *error) {
    Material material;
    TRY(read_material(&material, part, reader, error));
    for (const struct aiFace *face = part->mFaces; face < part->mFaces + part->mNumFaces; face++) {
        if (face->mNumIndices != 3) continue;
        Triangle triangle = {.texture = material.texture};
        for (int i = 0; i < 3; i++) {
            const struct aiVector3D point = part->mVertices[face->mIndices[i]];
            triangle.points[i] = (Float3){point.x, point.y, point.z};
            triangle.corners[i] = corner_of(part, face->mIndices[i], &material, reader);
        }
        TRY(mesh_add(reader->mesh, &triangle, error));
    }
    return MARBLER_OK;
}

static marbler_status add_parts(Reader *reader, marbler_error *error) {
    double faces = 0;
    for (unsigned i = 0; i < reader->scene->mNumMeshes; i++)
        faces += reader->scene->mMeshes[i]->mNumFaces;
    TRY(check_triangle_count(faces, error));
    for (unsigned i = 0; i < reader->scene->mNumMeshes; i++)
        TRY(add_part(reader->scene->mMeshes[i], reader, error));
    return MARBLER_OK;
}

marbler_status model_read(Mesh *mesh, const ModelFile *model, marbler_error *error) {
    Reader reader = {mesh, .model = model};
    FileBytes file;
    marbler_status status = file_read(&file, model->path, MOST_MODEL_MIB, error);
    if (status != MARBLER_OK) {
        free(file.bytes);
        return status;
    }
    status = find_model_format(&reader.format, model->name, error);
    if (status == MARBLER_OK) status = check_model_is_whole(file, reader.format, error);
    if (status == MARBLER_OK && reader.format == FORMAT_OBJ)
        status = mend_obj_vertices(&file, error);
    if (status == MARBLER_OK)
        status = import_model(&reader.scene, model, file, reader.format, error);
    free(file.bytes);
    if (status == MARBLER_OK) status = add_parts(&reader, error);
    aiReleaseImport(reader.scene);
    if (status == MARBLER_OK) status = mesh_finish(mesh, error);
    if (status != MARBLER_OK) error_prefix(error, "cannot read '%s': ", model->name);
    return status;
}

typedef struct {
    const ModelFile *model;
    VisitPath *each;
    void *user;
} Visitor;

static void visit_name(const char *name, bool is_library, void *user) {
    const Visitor *visitor = user;
    Path path;
    if (visitor->model->locate(&path, name, visitor->model, NULL) != MARBLER_OK ||
        !file_exists(path.chars))
        return;
    visitor->each(path.chars, visitor->user);
    FileBytes library = {0};
    if (is_library && file_read(&library, path.chars, MOST_MODEL_MIB, NULL) == MARBLER_OK)
        visit_names_in_library(library, visit_name, user);
    free(library.bytes);
}

void model_visit_named_files(const ModelFile *model, VisitPath *each, void *user) {
    ModelFormat format = FORMAT_STL;
    FileBytes file = {0};
    if (find_model_format(&format, model->name, NULL) == MARBLER_OK && format != FORMAT_STL &&
        file_read(&file, model->path, MOST_MODEL_MIB, NULL) == MARBLER_OK)
        visit_names_in_model(file, format, visit_name, &(Visitor){model, each, user});
    free(file.bytes);
}
