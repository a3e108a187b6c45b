/* Finds the finished picture, which renderers call the beauty, among an OpenEXR file's channels.
 * This header is C++. */
#pragma once

#include <ImfHeader.h>

#include <string>
#include <vector>

struct ExrChannels {
    int part = 0;
    std::vector<std::string> colors; /* one name or three; none if no part has a channel */
    std::string alpha;               /* empty if there is none */
};

/* Takes the header of each part. */
ExrChannels choose_exr_channels(const std::vector<Imf::Header> &parts);
