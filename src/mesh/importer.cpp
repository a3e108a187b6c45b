/* Gives Assimp a file system of our own. It is told that the model is called "model" and an ending,
 * in the working folder, so each other name that it asks for is just as the model spells it.
 *
 * This uses Assimp's C++ interface, since the C one keeps its last error in a global. */
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>

#include <cstdlib>
#include <memory>
#include <set>
#include <string>

extern "C" {
#include "base/error.h"
#include "mesh/importer.h"
}

namespace {

struct Free {
    void operator()(char *bytes) const { free(bytes); }
};
using OwnedBytes = std::unique_ptr<char, Free>;
using OpenFiles = std::set<Assimp::IOStream *>;

/* A file in memory, which is in `open` for as long as it exists. */
class OpenFile : public Assimp::MemoryIOStream {
  public:
    OpenFile(FileBytes file, OwnedBytes bytes, OpenFiles &list)
        : MemoryIOStream(reinterpret_cast<const uint8_t *>(file.bytes), file.size),
          own_bytes(std::move(bytes)), open(list) {
        open.insert(this);
    }
    ~OpenFile() override { open.erase(this); }

    /* The base class divides by the size. */
    size_t Read(void *to, size_t size, size_t count) override {
        return size > 0 ? MemoryIOStream::Read(to, size, count) : 0;
    }

  private:
    OwnedBytes own_bytes;
    OpenFiles &open;
};

class ModelFiles : public Assimp::IOSystem {
  public:
    ModelFiles(const ModelFile *of, FileBytes content, ModelFormat kind)
        : model_name(std::string("model") + MODEL_ENDINGS[kind]), model(of), bytes(content),
          format(kind) {}

    /* Assimp forgets to close a buffer that it finds too short. */
    ~ModelFiles() override {
        for (Assimp::IOStream *file : OpenFiles(open)) delete file;
    }

    /* The importer must read through these files. */
    marbler_status read_with(Assimp::Importer &importer, const aiScene **scene,
                             marbler_error *error) {
        importer.ReadFile(model_name, aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                          aiProcess_PreTransformVertices |
                                          aiProcess_TransformUVCoords);
        const std::string complaint = importer.GetErrorString();
        *scene = importer.GetOrphanedScene();
        if (status != MARBLER_OK) return FAIL(status, error, "%s", failure.message);
        if (*scene != nullptr) return MARBLER_OK;
        return BAD_INPUT(error, "it%.250s is damaged or cut short: %.300s", suspect.c_str(),
                         complaint.c_str());
    }

    bool Exists(const char * /* name */) const override { return true; }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream *file) override { delete file; }

    Assimp::IOStream *Open(const char *name, const char * /* mode */) override {
        if (status != MARBLER_OK) return nullptr;
        if (name == model_name) return new OpenFile(bytes, nullptr, open);
        Path path;
        FileBytes file = {};
        marbler_status read = locate_named_file(&path, name, model, format, &failure);
        if (read == MARBLER_OK) read = file_read(&file, path.chars, MOST_MODEL_MIB, &failure);
        OwnedBytes own(file.bytes);
        if (read != MARBLER_OK) {
            if (format != FORMAT_OBJ || !model->is_shape_only) status = read;
            return nullptr;
        }
        suspect = ", or '" + std::string(name) + "' which it names,";
        return new OpenFile(file, std::move(own), open);
    }

  private:
    const std::string model_name;
    marbler_status status = MARBLER_OK; /* of the first named file that could not be read */
    marbler_error failure = {};
    std::string suspect; /* words for the last named file that was read, which may be at fault */
    const ModelFile *model;
    FileBytes bytes; /* of the model itself, which Assimp opens several times */
    ModelFormat format;
    OpenFiles open;
};

} // namespace

marbler_status import_model(const struct aiScene **scene, const ModelFile *model, FileBytes bytes,
                            ModelFormat format, marbler_error *error) try {
    Assimp::Importer importer;
    auto *files = new ModelFiles(model, bytes, format);
    importer.SetIOHandler(files); /* which now owns them */
    return files->read_with(importer, scene, error);
} catch (const std::bad_alloc &) {
    return NO_MEMORY(error);
}
