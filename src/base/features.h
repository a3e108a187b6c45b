/* The optional libraries. Meson defines each HAS_ macro as 0 or 1. */
#pragma once

#include "base/error.h"
#include "base/host.h"

#define LACKS(error, feature, library)                                                             \
    (host_explain_lack(error, feature, library), (marbler_status)MARBLER_BAD_INPUT)

#define LACKS_EXR(error) LACKS(error, "exr", "OpenEXR")
#define LACKS_JPEG(error) LACKS(error, "jpeg", "libjpeg")
#define LACKS_TIFF(error) LACKS(error, "tiff", "libtiff")
#define LACKS_WEBP(error) LACKS(error, "webp", "libwebp")
#define LACKS_LCMS(error) LACKS(error, "lcms", "Little CMS, for colour profiles")
#define LACKS_TEXT(error) LACKS(error, "text", "FreeType, HarfBuzz and FriBidi, for text")
#define LACKS_MODELS(error) LACKS(error, "models", "Assimp, for 3D models")
