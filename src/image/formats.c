/* Formats, as their first bytes tell them. */
#include "image/readers.h"

#include "base/error.h"

static bool has_at(const Head *head, size_t offset, const char *mark) {
    return memcmp(head->bytes + offset, mark, strlen(mark)) == 0;
}

bool is_tiff(const Head *head) {
    const char version = head->bytes[has_at(head, 0, "II") ? 2 : 3];
    return (has_at(head, 0, "II") || has_at(head, 0, "MM")) && (version == '*' || version == '+');
}

bool is_webp(const Head *head) { return has_at(head, 0, "RIFF") && has_at(head, 8, "WEBP"); }

#define BY_MAGICK(name) "ImageMagick's 'convert " name " out.png'"

marbler_status refuse_other_format(const Head *head, marbler_error *error) {
    static const struct {
        int offset; /* or -1 for anywhere */
        const char *mark, *name, *converter;
    } OTHERS[] = {
        {4, "ftypavi", "an AVIF image", "'avifdec in.avif out.png'"},
        {-1, "mif1avif", "an AVIF image", "'avifdec in.avif out.png'"},
        {4, "ftyphe", "a HEIC (HEIF) image", "'heif-convert in.heic out.png'"},
        {4, "ftypmif1", "a HEIC (HEIF) image", "'heif-convert in.heic out.png'"},
        {4, "ftypmsf1", "a HEIC (HEIF) image", "'heif-convert in.heic out.png'"},
        {4, "ftyp", "a video", "'ffmpeg -i in.mp4 -frames:v 1 out.png'"},
        {0, "8BPS", "a Photoshop document (PSD)", BY_MAGICK("in.psd[0]")},
        {0, "GIF8", "a GIF image", BY_MAGICK("in.gif[0]")},
        {0, "BM", "a BMP image", BY_MAGICK("in.bmp")},
        {0, "%PDF", "a PDF document", "'pdftoppm -png -singlefile in.pdf out'"},
        {4, "JXL ", "a JPEG XL image", "'djxl in.jxl out.png'"},
        {-1, "<svg", "an SVG drawing", "'rsvg-convert -w 2048 in.svg -o out.png'"},
        {-1, "<!DOCTYPE svg", "an SVG drawing", "'rsvg-convert -w 2048 in.svg -o out.png'"}};
    for (size_t i = 0; i < LENGTH_OF(OTHERS); i++) {
        const char *mark = OTHERS[i].mark;
        if (OTHERS[i].offset < 0 ? memmem(head->bytes, head->size, mark, strlen(mark)) != NULL
                                 : has_at(head, (size_t)OTHERS[i].offset, mark))
            return BAD_INPUT(error, "it is %s; save it as PNG first, as %s does", OTHERS[i].name,
                             OTHERS[i].converter);
    }
    return BAD_INPUT(error, "not a PNG, JPEG, WebP, TIFF, Radiance HDR or OpenEXR image");
}
