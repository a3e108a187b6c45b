#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStringAttribute.h>
#include <ImfVersion.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

extern "C" {
#include "base/error.h"
#include "image/exr.h"
}

namespace {

/* Rows are decoded this many at a time: the tallest block that any compression has. */
constexpr int BLOCK_ROWS = 256;

/* Metadata is cut into attributes of at most this many bytes: ffmpeg misreads a file with longer
 * ones. */
constexpr size_t METADATA_PIECE = 255;

class Input : public Imf::IStream {
  public:
    explicit Input(FILE *source) : Imf::IStream(""), file(source) {}
    bool read(char *bytes, int size) override {
        if (size > 0 && fread(bytes, size_t(size), 1, file) != 1)
            throw std::runtime_error("it ends early");
        return true;
    }
    uint64_t tellg() override { return uint64_t(ftello(file)); }
    void seekg(uint64_t offset) override { fseeko(file, off_t(offset), SEEK_SET); }

  private:
    FILE *file;
};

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

std::string piece_name(int index) {
    return index == 0 ? "marbler" : "marbler." + std::to_string(index);
}

/* Pieces end between letters, so that each is UTF-8. */
void insert_metadata(Imf::Header &header, std::string_view rest) {
    for (int index = 0; !rest.empty(); index++) {
        size_t size = std::min(rest.size(), METADATA_PIECE);
        while (size > 1 && size < rest.size() && (rest[size] & 0xc0) == 0x80) size--;
        header.insert(piece_name(index), Imf::StringAttribute(std::string(rest.substr(0, size))));
        rest.remove_prefix(size);
    }
}

std::string metadata_in(const Imf::Header &header) {
    std::string metadata;
    for (int index = 0;; index++) {
        const auto *piece = header.findTypedAttribute<Imf::StringAttribute>(piece_name(index));
        if (piece == nullptr) return metadata;
        metadata += piece->value();
    }
}

/* Channels in no layer come first, and then what renderers call their finished picture. */
std::vector<std::string> layers_by_beauty(const Imf::ChannelList &list) {
    std::set<std::string> names;
    list.layers(names);
    std::vector<std::string> layers = {""};
    for (const char *beauty :
         {"Combined", "beauty", "rgba", "rgb", "FinalImage", "Image", "C", "color"}) {
        std::copy_if(names.begin(), names.end(), std::back_inserter(layers),
                     [&](const std::string &name) {
                         return strcasecmp(name.substr(name.rfind('.') + 1).c_str(), beauty) == 0;
                     });
    }
    layers.insert(layers.end(), names.begin(), names.end());
    return layers;
}

/* RGB or XYZ, on their own or in a layer as Blender writes; else the first channel but alpha. */
std::vector<std::string> choose_channels(const Imf::ChannelList &list) {
    const auto has = [&](const std::string &name) { return list.findChannel(name) != nullptr; };
    if (++list.begin() == list.end()) return {list.begin().name()};
    if (has("RY")) return {"Y", "RY", "BY"};
    const std::vector<std::string> layers = layers_by_beauty(list);
    for (const std::string_view trio : {"RGB", "rgb", "XYZ", "xyz"}) {
        for (const std::string &layer : layers) {
            const std::string prefix = layer.empty() ? "" : layer + ".";
            std::vector<std::string> names = {prefix + trio[0], prefix + trio[1], prefix + trio[2]};
            if (std::count_if(names.begin(), names.end(), has) >= 2 && has(names[0])) return names;
        }
    }
    for (const char *name : {"Y", "R", "G"}) {
        if (has(name)) return {name};
    }
    return {(strcasecmp(list.begin().name(), "A") == 0 ? ++list.begin() : list.begin()).name()};
}

/* Copies the part of a row that lies in the display window. */
template <typename Sample>
void place_row(Image *image, const Imf::Header &header, int y, const Sample *row, int stride) {
    const Imath::Box2i &data = header.dataWindow(), &shown = header.displayWindow();
    if (y < shown.min.y || y > shown.max.y) return;
    for (int x = std::max(data.min.x, shown.min.x); x <= std::min(data.max.x, shown.max.x); x++) {
        for (int c = 0; c < image->channels; c++) {
            image->floats[image_index(image, x - shown.min.x, y - shown.min.y, c)] =
                row[(x - data.min.x) * stride + c];
        }
    }
}

void read_floats(Image *image, Imf::InputFile &input, const std::vector<std::string> &names) {
    const Imath::Box2i data = input.header().dataWindow();
    const size_t length = size_t(data.size().x + 1) * names.size();
    std::vector<float> block(length * BLOCK_ROWS);
    for (int top = data.min.y; top <= data.max.y; top += BLOCK_ROWS) {
        const Imath::Box2i rows({data.min.x, top},
                                {data.max.x, std::min(top + BLOCK_ROWS - 1, data.max.y)});
        Imf::FrameBuffer buffer;
        for (size_t c = 0; c < names.size(); c++) {
            buffer.insert(names[c],
                          Imf::Slice::Make(Imf::FLOAT, &block[c], rows,
                                           names.size() * sizeof(float), length * sizeof(float)));
        }
        input.setFrameBuffer(buffer);
        input.readPixels(top, rows.max.y);
        for (int y = top; y <= rows.max.y; y++)
            place_row(image, input.header(), y, &block[size_t(y - top) * length], image->channels);
    }
}

/* Only this interface turns luminance and subsampled chroma back into RGB. */
void read_chroma(Image *image, Input &stream) {
    stream.seekg(0);
    Imf::RgbaInputFile input(stream, 0);
    const Imath::Box2i data = input.dataWindow();
    std::vector<Imf::Rgba> row(size_t(data.size().x + 1));
    input.setFrameBuffer(row.data() - data.min.x, 1, 0);
    for (int y = data.min.y; y <= data.max.y; y++) {
        input.readPixels(y);
        place_row(image, input.header(), y, &row[0].r, 4);
    }
}

/* Through XYZ, with Bradford's transform from the one white to the other. Vectors are rows. */
Imath::M44f to_srgb(const Imf::Chromaticities &own) {
    const Imf::Chromaticities srgb;
    const Imath::M44f cones(0.8951F, -0.7502F, 0.0389F, 0, 0.2664F, 1.7135F, -0.0685F, 0, -0.1614F,
                            0.0367F, 1.0296F, 0, 0, 0, 0, 1);
    const Imath::M44f to_cones = Imf::RGBtoXYZ(own, 1) * cones,
                      srgb_to_cones = Imf::RGBtoXYZ(srgb, 1) * cones;
    const Imath::V3f white(1);
    return to_cones * Imath::M44f().setScale((white * srgb_to_cones) / (white * to_cones)) *
           srgb_to_cones.inverse();
}

void convert_primaries(Image *image, const Imf::Header &header) {
    if (!Imf::hasChromaticities(header) || Imf::chromaticities(header) == Imf::Chromaticities())
        return;
    const Imath::M44f matrix = to_srgb(Imf::chromaticities(header));
    for (float *rgb = image->floats; rgb < image->floats + image_sample_count(image); rgb += 3) {
        Imath::V3f color;
        matrix.multDirMatrix(Imath::V3f(rgb[0], rgb[1], rgb[2]), color);
        std::copy_n(color.getValue(), 3, rgb);
    }
}

marbler_status take_size(Image *image, const Imath::Box2i &box, marbler_error *error) {
    return image_set_size(image, long(box.max.x) - box.min.x + 1, long(box.max.y) - box.min.y + 1,
                          error);
}

marbler_status read_image(Image *image, char **metadata, FILE *file, marbler_error *error) {
    Input stream(file);
    /* The header is read alone first, since opening the file allocates by what it claims. */
    std::array<int, 2> magic_and_version{};
    stream.read(reinterpret_cast<char *>(magic_and_version.data()), sizeof magic_and_version);
    if (magic_and_version[0] != Imf::MAGIC) return BAD_INPUT(error, "not an OpenEXR image");
    Imf::Header header;
    header.readFrom(stream, magic_and_version[1]);
    TRY(take_size(image, header.dataWindow(), error));
    TRY(take_size(image, header.displayWindow(), error));
    if (header.channels().begin() == header.channels().end())
        return BAD_INPUT(error, "the image has no channels");

    if (header.compression() >= Imf::NUM_COMPRESSION_METHODS)
        return BAD_INPUT(error, "its compression, perhaps HTJ2K, is newer than this build's "
                                "OpenEXR " OPENEXR_VERSION_STRING "; save it with ZIP or PIZ");
    if (metadata != nullptr) {
        *metadata = strdup(metadata_in(header).c_str());
        if (*metadata == nullptr) return NO_MEMORY(error);
    }

    stream.seekg(0);
#if OPENEXR_VERSION_MAJOR * 100 + OPENEXR_VERSION_MINOR >= 303
    /* From this version on it prints each error, as well as throwing it. */
    const auto stay_quiet = [](exr_const_context_t, exr_result_t, const char *) {};
    Imf::InputFile input(
        "image", Imf::ContextInitializer().setInputStream(&stream).setErrorHandler(stay_quiet), 0);
#else
    Imf::InputFile input(stream, 0);
#endif
    std::vector<std::string> names = choose_channels(header.channels());
    const std::string alpha = names.back().substr(0, names.back().size() - 1) + "A";
    if (image->keeps_alpha && names.size() == 3 && names.back().ends_with('B') &&
        header.channels().findChannel(alpha) != nullptr)
        names.push_back(alpha);
    image->channels = int(names.size());
    TRY(image_make_floats(image, error));
    if (names.back() == "BY") {
        read_chroma(image, stream);
    } else {
        read_floats(image, input, names);
    }
    if (image->is_light && image->channels == 3) convert_primaries(image, header);
    return MARBLER_OK;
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

marbler_status image_read_exr(Image *image, char **metadata, FILE *file, marbler_error *error) {
    try {
        return read_image(image, metadata, file, error);
    } catch (const std::bad_alloc &) {
        return NO_MEMORY(error);
    } catch (const std::exception &problem) {
        return BAD_INPUT(error, "damaged EXR: %s",
                         feof(file) != 0 ? "it ends early" : problem.what());
    }
}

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
