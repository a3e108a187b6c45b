/* Follows ICC profiles with Little CMS. A build without it can only pass over those of sRGB. */
#include "image/profile.h"

#include "base/features.h"

#include <stdlib.h>

#if HAS_LCMS
#include <lcms2.h>

struct Profile {
    cmsHTRANSFORM transform;
    bool has_inks; /* which Little CMS counts in per cent */
};

/* A ColorSamples, in Little CMS's terms. */
static cmsUInt32Number layout_of(ColorModel model) {
    if (model == MODEL_GREY) return TYPE_GRAY_FLT | EXTRA_SH(3);
    return model == MODEL_CMYK ? TYPE_CMYK_FLT : TYPE_RGBA_FLT;
}

static bool suits(cmsHPROFILE own, ColorModel model) {
    const cmsColorSpaceSignature space = cmsGetColorSpace(own);
    return (model == MODEL_GREY && space == cmsSigGrayData) ||
           (model == MODEL_RGB && space == cmsSigRgbData) ||
           (model == MODEL_CMYK && space == cmsSigCmykData);
}

static cmsHPROFILE create_linear_srgb(void) {
    const Primaries srgb = PRIMARIES_SRGB;
    cmsToneCurve *straight = cmsBuildGamma(NULL, 1);
    if (!straight) return NULL;
    cmsHPROFILE profile = cmsCreateRGBProfile(&(cmsCIExyY){srgb.white.x, srgb.white.y, 1},
                                              &(cmsCIExyYTRIPLE){{srgb.red.x, srgb.red.y, 1},
                                                                 {srgb.green.x, srgb.green.y, 1},
                                                                 {srgb.blue.x, srgb.blue.y, 1}},
                                              (cmsToneCurve *[]){straight, straight, straight});
    cmsFreeToneCurve(straight);
    return profile;
}

/* No ink is truly black, so a printer's darkest colour is mapped to black, as Photoshop does. */
static marbler_status create(Profile **profile, cmsHPROFILE own, ColorModel model,
                             marbler_error *error) {
    *profile = calloc(1, sizeof **profile);
    cmsHPROFILE srgb = *profile ? create_linear_srgb() : NULL;
    if (!srgb) return NO_MEMORY(error);
    const bool has_inks = model == MODEL_CMYK;
    **profile = (Profile){cmsCreateTransform(own, layout_of(model), srgb, layout_of(MODEL_RGB),
                                             INTENT_RELATIVE_COLORIMETRIC,
                                             has_inks ? cmsFLAGS_BLACKPOINTCOMPENSATION : 0),
                          has_inks};
    cmsCloseProfile(srgb);
    return (*profile)->transform
               ? MARBLER_OK
               : BAD_INPUT(error, "its colour profile cannot be used; save it as sRGB");
}

marbler_status profile_open(Profile **profile, const Raster *raster, marbler_error *error) {
    *profile = NULL;
    if (!raster->space.profile) return MARBLER_OK;
    cmsHPROFILE own =
        cmsOpenProfileFromMem(raster->space.profile, (cmsUInt32Number)raster->space.profile_size);
    if (!own) return BAD_INPUT(error, "its colour profile is damaged; save it without one");
    const marbler_status status =
        suits(own, raster->model) ? create(profile, own, raster->model, error) : MARBLER_OK;
    cmsCloseProfile(own);
    return status;
}

void profile_close(Profile *profile) {
    if (profile && profile->transform) cmsDeleteTransform(profile->transform);
    free(profile);
}

void profile_apply(const Profile *profile, ColorSamples *colors, int count) {
    for (int i = 0; profile->has_inks && i < 4 * count; i++) colors[i / 4].channels[i % 4] *= 100;
    cmsDoTransform(profile->transform, colors, colors, (cmsUInt32Number)count);
}

#else

marbler_status profile_open(Profile **profile, const Raster *raster, marbler_error *error) {
    const ColorSpace *space = &raster->space;
    *profile = NULL;
    return !space->profile || memmem(space->profile, space->profile_size, "sRGB", 4)
               ? MARBLER_OK
               : LACKS_LCMS(error);
}

void profile_close(Profile *profile) { (void)profile; }

void profile_apply(const Profile *profile, ColorSamples *colors, int count) {
    (void)profile, (void)colors, (void)count;
}

#endif
