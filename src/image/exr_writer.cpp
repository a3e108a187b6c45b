/* Writes OpenEXR files with ZIP compression, through OpenEXR's C++ library. */
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfOutputFile.h>
#include <ImfStringAttribute.h>
#include <half.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

extern "C" {
#include "base/error.h"
#include "image/exr.h"
}

namespace {

/* Metadata is cut into attributes of at most this many bytes: ffmpeg misreads a file with longer
 * ones. */
constexpr size_t METADATA_PIECE = 255;

/* A failure shows in ferror(). */
class Output : public Imf::OStream {
  public:
    explicit Output(FILE *sink) : Imf::OStream(""), file(sink) {}
    void write(const char *bytes, int size) override { fwrite(bytes, 1, size_t(size), file); }
    uint64_t tellp() override { return uint64_t(ftello(file)); }
    void seekp(uint64_t offset) override { fseeko(file, off_t(offset), SEEK_SET); }

  private:
    FILE *file;
};

/* Pieces end between characters, so that each is UTF-8. */
void insert_metadata(Imf::Header &header, std::string_view rest) {
    for (int index = 0; !rest.empty(); index++) {
        size_t size = std::min(rest.size(), METADATA_PIECE);
        while (size > 1 && size < rest.size() && (rest[size] & 0xc0) == 0x80) size--;
        header.insert(exr_metadata_attribute(index).name,
                      Imf::StringAttribute(std::string(rest.substr(0, size))));
        rest.remove_prefix(size);
    }
}

/* One row of a layer, in the type that the file has. */
struct Row {
    std::vector<half> halves;
    std::vector<float> floats;
};

void add_layer(Imf::Header &header, Imf::FrameBuffer &buffer, Row &row, const ExrLayer &layer,
               int width) {
    const size_t channels = strlen(layer.letters),
                 size = layer.as_half ? sizeof(half) : sizeof(float);
    row.halves.resize(layer.as_half ? size_t(width) * channels : 0);
    row.floats.resize(layer.as_half ? 0 : size_t(width) * channels);
    char *bytes = layer.as_half ? reinterpret_cast<char *>(row.halves.data())
                                : reinterpret_cast<char *>(row.floats.data());
    const Imf::PixelType type = layer.as_half ? Imf::HALF : Imf::FLOAT;
    for (size_t c = 0; c < channels; c++) {
        const std::string name =
            std::string(layer.name) + (*layer.name != 0 ? "." : "") + layer.letters[c];
        header.channels().insert(name, Imf::Channel(type));
        buffer.insert(name, Imf::Slice(type, bytes + c * size, channels * size, 0));
    }
}

void write_layers(FILE *file, const ExrPicture &picture) {
    Imf::Header header(picture.width, picture.height);
    header.compression() = Imf::ZIP_COMPRESSION;
    if (picture.metadata != nullptr) insert_metadata(header, picture.metadata);
    std::vector<Row> rows(size_t(picture.count));
    Imf::FrameBuffer buffer;
    for (size_t i = 0; i < rows.size(); i++)
        add_layer(header, buffer, rows[i], picture.layers[i], picture.width);
    Output stream(file);
    Imf::OutputFile output(stream, header, 0);
    output.setFrameBuffer(buffer);
    for (size_t y = 0; y < size_t(picture.height); y++) {
        for (size_t i = 0; i < rows.size(); i++) {
            const float *sample =
                picture.layers[i].samples + y * (rows[i].halves.size() + rows[i].floats.size());
            for (half &stored : rows[i].halves) stored = std::min(*sample++, float(HALF_MAX));
            for (float &stored : rows[i].floats) stored = *sample++;
        }
        output.writePixels(1);
    }
}

} // namespace

marbler_status write_exr(FILE *file, const ExrPicture *picture, marbler_error *error) {
    try {
        write_layers(file, *picture);
        return MARBLER_OK;
    } catch (const std::bad_alloc &) {
        return NO_MEMORY(error);
    } catch (const std::exception &problem) {
        return WRITE_FAILED(error, "OpenEXR: %s", problem.what());
    }
}
