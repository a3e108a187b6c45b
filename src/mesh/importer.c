/* Assimp's file callbacks. It is told that the model is called "model" and an ending, in the
 * working folder, so each other name that it asks for is just as the model spells it. */
#include "mesh/importer.h"

#include "base/error.h"
#include "base/text.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    struct aiFileIO callbacks;
    const ModelFile *model;
    ModelFormat format;
    char name[MAX_NAME];
    FileBytes bytes;       /* of the model itself, which Assimp opens several times */
    marbler_status status; /* the first failure to read a named file, which Assimp may ignore */
    marbler_error failure;
    char
        suspect[256]; /* words for the last named file that was read, which may be the faulty one */
} Importer;

typedef struct {
    struct aiFile callbacks;
    FileBytes file;
    char *own_bytes; /* NULL if they are the importer's */
    size_t place;
} OpenFile;

static size_t read_items(struct aiFile *handle, char *to, size_t size, size_t count) {
    OpenFile *open = (OpenFile *)handle;
    const size_t left = size > 0 ? (open->file.size - open->place) / size : 0,
                 taken = count < left ? count : left;
    if (taken > 0) memcpy(to, open->file.bytes + open->place, taken * size);
    open->place += taken * size;
    return taken;
}

static size_t place_in(struct aiFile *handle) { return ((OpenFile *)handle)->place; }
static size_t size_of(struct aiFile *handle) { return ((OpenFile *)handle)->file.size; }

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    OpenFile *open = (OpenFile *)handle;
    const size_t place = offset + (origin == aiOrigin_SET   ? 0
                                   : origin == aiOrigin_CUR ? open->place
                                                            : open->file.size);
    if (place > open->file.size) return aiReturn_FAILURE;
    open->place = place;
    return aiReturn_SUCCESS;
}

static void close_file(struct aiFileIO *callbacks, struct aiFile *handle) {
    (void)callbacks;
    free(((OpenFile *)handle)->own_bytes);
    free(handle);
}

marbler_status locate_named_file(Path *path, const char *name, const ModelFile *model,
                                 ModelFormat format, marbler_error *error) {
    Path spelt = path_in("", strncmp(name, "./", 2) == 0 ? name + 2 : name);
    if (format == FORMAT_GLTF || format == FORMAT_GLB) decode_percents(spelt.chars);
    return model->locate(path, spelt.chars, model, error);
}

static marbler_status read_named(OpenFile *open, const char *name, const Importer *importer,
                                 marbler_error *error) {
    Path path;
    TRY(locate_named_file(&path, name, importer->model, importer->format, error));
    const marbler_status status = file_read(&open->file, path.chars, MOST_MODEL_MIB, error);
    open->own_bytes = open->file.bytes;
    return status;
}

static struct aiFile *open_file(struct aiFileIO *callbacks, const char *name, const char *mode) {
    (void)mode;
    Importer *importer = (Importer *)callbacks;
    OpenFile *open = importer->status == MARBLER_OK ? malloc(sizeof *open) : NULL;
    if (!open) return NULL;
    *open = (OpenFile){
        {.ReadProc = read_items, .TellProc = place_in, .FileSizeProc = size_of, .SeekProc = seek},
        .file = importer->bytes};
    if (strcmp(name, importer->name) == 0) return &open->callbacks;
    const marbler_status status = read_named(open, name, importer, &importer->failure);
    if (status == MARBLER_OK) {
        snprintf(importer->suspect, sizeof importer->suspect, ", or '%.200s' which it names,",
                 name);
        return &open->callbacks;
    }
    if (importer->format != FORMAT_OBJ || !importer->model->is_shape_only)
        importer->status = status;
    close_file(callbacks, &open->callbacks);
    return NULL;
}

/* Assimp's C interface keeps its last error in a global, so it reads one model at a time. */
static marbler_status run_assimp(const struct aiScene **scene, Importer *importer,
                                 marbler_error *error) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                           aiProcess_PreTransformVertices | aiProcess_TransformUVCoords;
    pthread_mutex_lock(&lock);
    *scene = aiImportFileEx(importer->name, steps, &importer->callbacks);
    marbler_status status = *scene ? MARBLER_OK
                                   : BAD_INPUT(error, "it%s is damaged or cut short: %.300s",
                                               importer->suspect, aiGetErrorString());
    pthread_mutex_unlock(&lock);
    if (importer->status != MARBLER_OK)
        status = FAIL(importer->status, error, "%s", importer->failure.message);
    return status;
}

marbler_status import_model(const struct aiScene **scene, const ModelFile *model, FileBytes bytes,
                            ModelFormat format, marbler_error *error) {
    Importer importer = {{open_file, close_file, NULL}, model, format, .bytes = bytes};
    snprintf(importer.name, sizeof importer.name, "model%s", MODEL_ENDINGS[format]);
    return run_assimp(scene, &importer, error);
}
