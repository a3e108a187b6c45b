/* Knows the files that are mistaken for images by their signatures: fixed bytes near the start. */
#include "image/file_kinds.h"

#include "base/error.h"
#include "base/maths.h"

#include <stdbool.h>
#include <stdint.h>

enum { ANYWHERE = -1, IN_TEXT = -2 }; /* the second is anywhere in a file of text */

typedef struct {
    int offset;
    const char *signature, *name;
    const char *converter; /* NULL if the file holds no picture */
} FileKind;

#define BY_MAGICK(input) "ImageMagick's 'convert " input " out.png'"
#define AVIF "an AVIF image", "'avifdec in.avif out.png'"
#define HEIC "a HEIC (HEIF) image", "'heif-convert in.heic out.png'"
#define JPEG_XL "a JPEG XL image", "'djxl in.jxl out.png'"
#define SVG "an SVG drawing", "'rsvg-convert -w 2048 in.svg -o out.png'"
#define VIDEO "a video", "'ffmpeg -i in.mp4 -frames:v 1 out.png'"
#define NETPBM "a Netpbm image", BY_MAGICK("in.ppm")

/* The first that matches names the file. */
static const FileKind KINDS[] = {
    {4, "ftypavi", AVIF},
    {ANYWHERE, "mif1avif", AVIF},
    {4, "ftyphe", HEIC},
    {4, "ftypmif1", HEIC},
    {4, "ftypmsf1", HEIC},
    {4, "ftypM4A", "a sound", NULL},
    {4, "ftyp", VIDEO},
    {0, "\x1a\x45\xdf\xa3", VIDEO},
    {8, "AVI ", VIDEO},
    {4, "JXL ", JPEG_XL},
    {0, "\xff\x0a", JPEG_XL},
    {4, "jP  ", "a JPEG 2000 image", BY_MAGICK("in.jp2")},
    {0, "8BPS", "a Photoshop document (PSD)", BY_MAGICK("in.psd[0]")},
    {0, "gimp xcf", "a GIMP document (XCF)", BY_MAGICK("in.xcf -flatten")},
    {0, "GIF8", "a GIF image", BY_MAGICK("in.gif[0]")},
    {0, "DDS ", "a DDS texture", BY_MAGICK("in.dds[0]")},
    {0, "qoif", "a QOI image", "'ffmpeg -i in.qoi out.png'"},
    {0, "P5\n", NETPBM},
    {0, "P6\n", NETPBM},
    {0, "%PDF", "a PDF document", "'pdftoppm -png -singlefile in.pdf out'"},
    {IN_TEXT, "<html", "a web page (HTML)", NULL},
    {IN_TEXT, "<svg", SVG},
    {IN_TEXT, "<!DOCTYPE svg", SVG},
    {0, "version https://git-lfs", "a Git LFS pointer, which 'git lfs pull' replaces", NULL},
    {0, "\x93NUMPY", "a NumPy array (.npy)", NULL},
    {0, "PK\3\4", "a ZIP archive", NULL},
    {0, "\x1f\x8b", "a gzip archive", NULL},
    {8, "WAVE", "a sound (WAV)", NULL},
    {0, "ID3", "a sound (MP3)", NULL},
    {0, "fLaC", "a sound (FLAC)", NULL},
    {0, "glTF", "a 3D model (glTF)", NULL},
    {0, "ply", "a 3D model (PLY)", NULL},
    {IN_TEXT, "facet normal", "a 3D model (STL)", NULL},
    {IN_TEXT, "mtllib ", "a 3D model (OBJ)", NULL},
    {IN_TEXT, "\nv ", "a 3D model (OBJ)", NULL},
    {0, "BM", "a BMP image", BY_MAGICK("in.bmp")},
};

static bool is_text(const uint8_t *head, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (head[i] < '\t' || (head[i] > '\r' && head[i] < ' ')) return false;
    }
    return true;
}

static bool matches(const FileKind *kind, const uint8_t *head, size_t size) {
    const size_t length = strlen(kind->signature);
    if (kind->offset >= 0)
        return (size_t)kind->offset + length <= size &&
               memcmp(head + kind->offset, kind->signature, length) == 0;
    return (kind->offset == ANYWHERE || is_text(head, size)) &&
           memmem(head, size, kind->signature, length) != NULL;
}

marbler_status refuse_as_image(const void *head, size_t size, marbler_error *error) {
    for (const FileKind *kind = KINDS; kind < KINDS + LENGTH_OF(KINDS); kind++) {
        if (!matches(kind, head, size)) continue;
        return kind->converter ? BAD_INPUT(error, "it is %s; save it as PNG first, as %s does",
                                           kind->name, kind->converter)
                               : BAD_INPUT(error, "it is not an image, but %s", kind->name);
    }
    return BAD_INPUT(error, "%snot a PNG, JPEG, WebP, TIFF, Radiance HDR or OpenEXR image",
                     is_text(head, size) ? "it is text, and " : "");
}
