/* Brings colours to sRGB's primaries, through Little CMS. */
#include "image/readers.h"

#include "base/color.h"
#include "base/features.h"

bool is_cmyk_profile(const void *icc, size_t size) {
    return size >= 20 && memcmp((const char *)icc + 16, "CMYK", 4) == 0;
}

static const Primaries SRGB = {{0.64, 0.33, 0.30, 0.60, 0.15, 0.06, 0.3127, 0.3290}, 0};

static bool are_srgb(const Primaries *primaries) {
    double off = 0;
    for (int i = 0; i < 8; i++) off = greater(off, fabs(primaries->xy[i] - SRGB.xy[i]));
    return off < 0.002;
}

#if HAS_LCMS
#include <lcms2.h>

static cmsHPROFILE profile_of(const Primaries *primaries, bool is_linear) {
    const double *xy = primaries->xy,
                 srgb_curve[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    cmsToneCurve *curve = is_linear || primaries->gamma > 0
                              ? cmsBuildGamma(NULL, is_linear ? 1 : primaries->gamma)
                              : cmsBuildParametricToneCurve(NULL, 4, srgb_curve);
    if (!curve) return NULL;
    cmsHPROFILE profile = cmsCreateRGBProfile(
        &(cmsCIExyY){xy[6], xy[7], 1},
        &(cmsCIExyYTRIPLE){{xy[0], xy[1], 1}, {xy[2], xy[3], 1}, {xy[4], xy[5], 1}},
        (cmsToneCurve *[]){curve, curve, curve});
    cmsFreeToneCurve(curve);
    return profile;
}

/* There are many profiles of sRGB, and their pictures must keep their codes exactly. */
static bool changes_nothing(cmsHTRANSFORM transform) {
    for (int i = 0; i < 5 * 5 * 5; i++) {
        const float own[4] = {(float)(i % 5) / 4, (float)(i / 5 % 5) / 4, floorf((float)i / 25) / 4,
                              1};
        float seen[3];
        cmsDoTransform(transform, own, seen, 1);
        for (int c = 0; c < 3; c++) {
            if (fabs(srgb_to_linear(fabsf(seen[c])) - srgb_to_linear(own[c])) > 0.003) return false;
        }
    }
    return true;
}

/* A grey picture comes out grey, so its green is kept. */
static void transform_pixels(Image *image, cmsHTRANSFORM transform, int inks) {
    enum { RUN = 1024 };
    const size_t count = (size_t)image->width * (size_t)image->height,
                 stride = (size_t)image->channels, kept = inks == 4 ? 3 : stride;
    for (size_t first = 0; first < count; first += RUN) {
        const size_t run = count - first < RUN ? count - first : RUN;
        float own[4 * RUN], seen[3 * RUN];
        for (size_t i = 0; i < run * (size_t)inks; i++) {
            const float sample =
                image_sample(image, (first + i / (size_t)inks) * stride + i % (size_t)inks);
            own[i] = inks == 4 ? 100 * (1 - sample) : sample;
        }
        cmsDoTransform(transform, own, seen, (cmsUInt32Number)run);
        for (size_t i = 0; i < 3 * run; i++) {
            if (kept == 1 && i % 3 != 1) continue;
            const size_t at = (first + i / 3) * kept + (kept == 1 ? 0 : i % 3);
            const float value = isfinite(seen[i]) ? fmaxf(seen[i], 0) : 0;
            if (image->codes)
                image->codes[at] = code_of(value);
            else
                image->floats[at] = value;
        }
    }
    image->channels = (int)kept;
}

/* A profile of another kind than its picture is passed over, as browsers do. */
static marbler_status follow(Image *image, cmsHPROFILE own, marbler_error *error) {
    if (!own) return BAD_INPUT(error, "its colour profile is damaged; save it without one");
    const cmsColorSpaceSignature space = cmsGetColorSpace(own);
    const int inks = space == cmsSigGrayData   ? 1
                     : space == cmsSigRgbData  ? 3
                     : space == cmsSigCmykData ? 4
                                               : 5;
    const bool fits = inks == image->channels || (inks < 4 && image->channels == 4);
    cmsHPROFILE srgb = profile_of(&SRGB, !image->codes);
    cmsHTRANSFORM transform =
        fits && srgb ? cmsCreateTransform(own,
                                          inks == 1   ? TYPE_GRAY_FLT
                                          : inks == 3 ? TYPE_RGB_FLT
                                                      : TYPE_CMYK_FLT,
                                          srgb, TYPE_RGB_FLT, INTENT_RELATIVE_COLORIMETRIC,
                                          inks == 4 ? cmsFLAGS_BLACKPOINTCOMPENSATION : 0)
                     : NULL;
    if (transform && (inks != 3 || !changes_nothing(transform)))
        transform_pixels(image, transform, inks);
    if (transform) cmsDeleteTransform(transform);
    if (srgb) cmsCloseProfile(srgb);
    cmsCloseProfile(own);
    return transform || !fits
               ? MARBLER_OK
               : BAD_INPUT(error, "its colour profile cannot be used; save it as sRGB");
}

marbler_status follow_profile(Image *image, const void *icc, size_t size, marbler_error *error) {
    if (!image->is_light || size == 0) return MARBLER_OK;
    return follow(image, cmsOpenProfileFromMem(icc, (cmsUInt32Number)size), error);
}

marbler_status follow_primaries(Image *image, const Primaries *primaries, marbler_error *error) {
    if (!image->is_light || are_srgb(primaries)) return MARBLER_OK;
    return follow(image, profile_of(primaries, !image->codes), error);
}

#else

marbler_status follow_profile(Image *image, const void *icc, size_t size, marbler_error *error) {
    return !image->is_light || size == 0 || memmem(icc, size, "sRGB", 4) ? MARBLER_OK
                                                                         : LACKS_LCMS(error);
}

marbler_status follow_primaries(Image *image, const Primaries *primaries, marbler_error *error) {
    return !image->is_light || are_srgb(primaries) ? MARBLER_OK : LACKS_LCMS(error);
}

#endif
