/* Reads the display window of an OpenEXR file. It uses OpenEXR's C++ library, since each of the C
 * interfaces lacks either DWA compression or 32-bit floats. */
#include "image/exr_channels.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStringAttribute.h>
#include <ImfVersion.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <stdexcept>

extern "C" {
#include "base/error.h"
#include "image/exr.h"
#include "image/readers.h"
}

namespace {

/* Rows are decoded this many at a time: the tallest block that any compression has. */
constexpr int BLOCK_ROWS = 256;

constexpr size_t MOST_PARTS = 1024;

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
    int peek() { return ungetc(getc(file), file); }

  private:
    FILE *file;
};

/* ---- The description ---- */

marbler_status take_size(Image *image, const Imath::Box2i &box, marbler_error *error) {
    return image_set_size(image, long(box.max.x) - box.min.x + 1, long(box.max.y) - box.min.y + 1,
                          error);
}

marbler_status check_header(const Imf::Header &header, marbler_error *error) {
    Image measured{};
    TRY(take_size(&measured, header.dataWindow(), error));
    if (header.compression() >= Imf::NUM_COMPRESSION_METHODS)
        return BAD_INPUT(error, "its compression, perhaps HTJ2K, is newer than this build's "
                                "OpenEXR " OPENEXR_VERSION_STRING "; save it with ZIP or PIZ");
    if (Imf::hasEnvmap(header) && Imf::envmap(header) == Imf::ENVMAP_CUBE)
        return BAD_INPUT(error, "it is a cube map; save it as a latitude-longitude map first, as "
                                "'exrenvmap -l in.exr out.exr' does");
    return MARBLER_OK;
}

/* The headers are checked before the library opens the file, since it allocates whatever they
 * claim. In a file of several parts, a zero byte follows the last header. */
marbler_status read_headers(std::vector<Imf::Header> &parts, Input &stream, marbler_error *error) {
    std::array<int, 2> magic_and_version{};
    stream.read(reinterpret_cast<char *>(magic_and_version.data()), sizeof magic_and_version);
    int &version = magic_and_version[1];
    do {
        if (parts.size() == MOST_PARTS)
            return BAD_INPUT(error, "the EXR is past the limit of %zu parts", MOST_PARTS);
        parts.emplace_back().readFrom(stream, version);
        TRY(check_header(parts.back(), error));
    } while (Imf::isMultiPart(version) && stream.peek() != 0);
    return MARBLER_OK;
}

std::string text_attribute(const Imf::Header &header, const char *name) {
    const auto *attribute = header.findTypedAttribute<Imf::StringAttribute>(name);
    return attribute != nullptr ? attribute->value() : "";
}

std::string metadata_in(const Imf::Header &header) {
    std::string metadata;
    for (int index = 0;; index++) {
        const std::string piece = text_attribute(header, exr_metadata_attribute(index).name);
        if (piece.empty()) return metadata;
        metadata += piece;
    }
}

/* A file states its primaries, or names them with an ID of the Color Interop Forum. */
Primaries primaries_in(const Imf::Header &header) {
    if (Imf::hasChromaticities(header)) {
        const Imf::Chromaticities &own = Imf::chromaticities(header);
        return {{own.red.x, own.red.y},
                {own.green.x, own.green.y},
                {own.blue.x, own.blue.y},
                {own.white.x, own.white.y}};
    }
    const std::string id = text_attribute(header, "colorInteropID");
    if (id == "lin_ap0_scene") return {{0.7347, 0.2653}, {0, 1}, {0.0001, -0.077}, WHITE_ACES};
    if (id == "lin_ap1_scene") return {{0.713, 0.293}, {0.165, 0.830}, {0.128, 0.044}, WHITE_ACES};
    if (id == "lin_p3d65_scene") return PRIMARIES_DISPLAY_P3;
    if (id == "lin_rec2020_scene") return PRIMARIES_REC2020;
    if (id == "lin_adobergb_scene") return PRIMARIES_ADOBE_RGB;
    return PRIMARIES_SRGB;
}

/* ---- The samples ---- */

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

void read_floats(Image *image, Input &stream, int part, const std::vector<std::string> &names) {
#if OPENEXR_VERSION_MAJOR * 100 + OPENEXR_VERSION_MINOR >= 303
    /* From this version on, the library prints each error as well as throwing it. */
    const auto stay_quiet = [](exr_const_context_t, exr_result_t, const char *) {};
    Imf::MultiPartInputFile file(
        "image", Imf::ContextInitializer().setInputStream(&stream).setErrorHandler(stay_quiet), 0);
#else
    Imf::MultiPartInputFile file(stream, 0);
#endif
    Imf::InputPart input(file, part);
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

/* Only the library's RGBA interface turns luminance and subsampled chroma back into RGB. */
void read_luminance_and_chroma(Image *image, Input &stream, const std::string &layer) {
    Imf::RgbaInputFile input(stream, layer, 0);
    const Imath::Box2i data = input.dataWindow();
    std::vector<Imf::Rgba> row(size_t(data.size().x + 1));
    input.setFrameBuffer(row.data() - data.min.x, 1, 0);
    for (int y = data.min.y; y <= data.max.y; y++) {
        input.readPixels(y);
        place_row(image, input.header(), y, &row[0].r, 4);
    }
}

marbler_status read_samples(Raster *raster, Input &stream, const ExrChannels &chosen,
                            marbler_error *error) {
    std::vector<std::string> names = chosen.colors;
    if (raster->alpha != ALPHA_NONE) names.push_back(chosen.alpha);
    const bool has_chroma = chosen.colors.size() == 3 && names[2].ends_with("BY");
    if (has_chroma && chosen.part > 0)
        return BAD_INPUT(error,
                         "its picture is luminance and chroma in a later part; save it as RGB");
    TRY(raster_make_floats(raster, error));
    stream.seekg(0);
    if (has_chroma) {
        const size_t dot = names[0].rfind('.');
        read_luminance_and_chroma(&raster->samples, stream,
                                  dot == std::string::npos ? "" : names[0].substr(0, dot));
    } else {
        read_floats(&raster->samples, stream, chosen.part, names);
    }
    return MARBLER_OK;
}

marbler_status decode(Raster *raster, FILE *file, marbler_error *error) {
    Input stream(file);
    std::vector<Imf::Header> parts;
    TRY(read_headers(parts, stream, error));
    const ExrChannels chosen = choose_exr_channels(parts);
    if (chosen.colors.empty()) return BAD_INPUT(error, "the image has no channels");

    const Imf::Header &header = parts[size_t(chosen.part)];
    TRY(take_size(&raster->samples, header.displayWindow(), error));
    raster->model = chosen.colors.size() == 1 ? MODEL_GREY : MODEL_RGB;
    if (raster->wants_alpha && !chosen.alpha.empty()) raster->alpha = ALPHA_PREMULTIPLIED;
    raster->space.primaries = primaries_in(header);
    raster->metadata = strdup(metadata_in(header).c_str());
    if (raster->metadata == nullptr) return NO_MEMORY(error);
    return read_samples(raster, stream, chosen, error);
}

} // namespace

marbler_status raster_read_exr(Raster *raster, FILE *file, marbler_error *error) {
    if (fseeko(file, 0, SEEK_SET) != 0)
        return BAD_INPUT(error, "an EXR cannot be read from a pipe");
    try {
        return decode(raster, file, error);
    } catch (const std::bad_alloc &) {
        return NO_MEMORY(error);
    } catch (const std::exception &problem) {
        return BAD_INPUT(error, "damaged EXR: %s",
                         feof(file) != 0 ? "it ends early" : problem.what());
    }
}
