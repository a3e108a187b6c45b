/* OpenEXR does not mark which channels are the picture, so this goes by the names that renderers
 * use. A file has parts, and a part has channels named "LAYER.SUFFIX" or just "SUFFIX". Every layer
 * of every part is ranked by what it holds and then by what it is called, and the first one wins.
 */
#include "image/exr_channels.h"

#include <ImfChannelList.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <set>
#include <tuple>

namespace {

/* What a layer holds, best first. */
enum Content { PICTURE, VECTORS, ANYTHING };

struct Spelling {
    Content content;
    std::array<const char *, 3> suffixes; /* grey has only the first */
};

/* A layer has the first spelling that it fits, so that X, Y and Z are not taken for a grey Y.
 * Between layers that are otherwise equal, the earlier spelling wins. */
constexpr std::array<Spelling, 12> SPELLINGS = {{{PICTURE, {"Y", "RY", "BY"}},
                                                 {PICTURE, {"R", "G", "B"}},
                                                 {PICTURE, {"red", "green", "blue"}},
                                                 {PICTURE, {"Red", "Green", "Blue"}},
                                                 {PICTURE, {"RED", "GREEN", "BLUE"}},
                                                 {PICTURE, {"r", "g", "b"}},
                                                 {VECTORS, {"X", "Y", "Z"}},
                                                 {VECTORS, {"x", "y", "z"}},
                                                 {PICTURE, {"Y"}},
                                                 {PICTURE, {"y"}},
                                                 {ANYTHING, {"R"}},
                                                 {ANYTHING, {"G"}}}};

/* What renderers call the finished picture, best first. Letter case does not matter. */
constexpr std::array<const char *, 9> BEAUTY_NAMES = {
    "", "Combined", "beauty", "rgba", "rgb", "FinalImage", "Image", "C", "color"};

struct Candidate {
    std::tuple<Content, size_t, size_t> rank; /* by content, name and spelling; least is best */
    ExrChannels channels;
};

struct Layer {
    const Imf::ChannelList &list;
    std::string prefix; /* its name and a dot, or nothing */
};

bool has(const Layer &layer, const char *suffix) {
    return layer.list.findChannel(layer.prefix + suffix) != nullptr;
}

/* The last word counts, as in Blender's "ViewLayer.Combined", unless it is a stereo view. */
size_t rank_of_name(std::string name) {
    if (name.ends_with(".left") || name.ends_with(".right")) name.erase(name.rfind('.'));
    const std::string word = name.substr(name.rfind('.') + 1);
    const auto is_word = [&](const char *known) { return strcasecmp(word.c_str(), known) == 0; };
    return size_t(std::find_if(BEAUTY_NAMES.begin(), BEAUTY_NAMES.end(), is_word) -
                  BEAUTY_NAMES.begin());
}

/* A layer with no alpha of its own shares its part's. */
std::string alpha_of(const Layer &layer) {
    for (const Layer &owner : {layer, Layer{layer.list, ""}}) {
        for (const char *suffix : {"A", "a", "alpha", "Alpha", "ALPHA"}) {
            if (has(owner, suffix)) return owner.prefix + suffix;
        }
    }
    return "";
}

/* The third channel may be missing, as from a map of UVs, and then reads as 0. */
std::vector<std::string> colors_of(const Layer &layer, const Spelling &spelling) {
    const auto [first, second, third] = spelling.suffixes;
    if (!has(layer, first)) return {};
    if (second == nullptr) return {layer.prefix + first};
    if (!has(layer, second) && !has(layer, third)) return {};
    return {layer.prefix + first, layer.prefix + second, layer.prefix + third};
}

std::optional<Candidate> candidate_of(const Layer &layer, int part, size_t name_rank) {
    for (size_t i = 0; i < SPELLINGS.size(); i++) {
        const std::vector<std::string> colors = colors_of(layer, SPELLINGS[i]);
        if (!colors.empty())
            return Candidate{{SPELLINGS[i].content, name_rank, i}, {part, colors, alpha_of(layer)}};
    }
    return std::nullopt;
}

/* For a part with no known names, such as a lone depth: its first channel, if possible not alpha.
 */
Candidate last_resort(const Imf::ChannelList &list, int part) {
    auto channel = list.begin();
    if (channel.name() == alpha_of({list, ""}) && ++list.begin() != list.end()) ++channel;
    return {{ANYTHING, SIZE_MAX, SIZE_MAX}, {part, {channel.name()}, ""}};
}

/* Channels in no layer go by their part's name. Even under an unknown name, they come before a
 * layer with an unknown name. */
void add_candidates(std::vector<Candidate> &candidates, const Imf::ChannelList &list, int part,
                    const std::string &part_name) {
    if (list.begin() == list.end()) return;
    if (const auto found = candidate_of({list, ""}, part, 2 * rank_of_name(part_name)))
        candidates.push_back(*found);
    std::set<std::string> layers;
    list.layers(layers);
    for (const std::string &name : layers) {
        if (const auto found = candidate_of({list, name + "."}, part, 2 * rank_of_name(name) + 1))
            candidates.push_back(*found);
    }
    candidates.push_back(last_resort(list, part));
}

} // namespace

ExrChannels choose_exr_channels(const std::vector<Imf::Header> &parts) {
    std::vector<Candidate> candidates;
    for (size_t i = 0; i < parts.size(); i++) {
        const bool goes_by_name = parts.size() > 1 && parts[i].hasName();
        add_candidates(candidates, parts[i].channels(), int(i),
                       goes_by_name ? parts[i].name() : "");
    }
    const auto best =
        std::min_element(candidates.begin(), candidates.end(),
                         [](const Candidate &a, const Candidate &b) { return a.rank < b.rank; });
    return best == candidates.end() ? ExrChannels{} : best->channels;
}
