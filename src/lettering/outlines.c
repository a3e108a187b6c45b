/* Measures and fills the outlines of a text's glyphs, with FreeType. */
#include "base/error.h"
#include "base/maths.h"
#include "base/resources.h"
#include "lettering/layout.h"

#include <freetype/ftbbox.h>
#include <freetype/ftoutln.h>
#include <stdlib.h>

/* One glyph's outline, in the font's own units, of which `em` make an em. */
typedef struct {
    FT_Library library;
    FT_Outline *outline;
    Glyph glyph;
    double em;
} PlacedOutline;

typedef FT_Error VisitOutline(const PlacedOutline *placed, void *user);

static marbler_status visit_layout(const Layout *layout, const Lettering *lettering,
                                   VisitOutline *visit, void *user, marbler_error *error) {
    const Font font = lettering->font;
    FT_Library library = NULL;
    FT_Face face = NULL;
    if (FT_Init_FreeType(&library)) return NO_MEMORY(error);
    FT_Error problem =
        FT_New_Memory_Face(library, (const FT_Byte *)font.bytes, (FT_Long)font.size, 0, &face);
    if (!problem && !FT_IS_SCALABLE(face)) problem = FT_Err_Invalid_Outline;
    for (size_t i = 0; !problem && i < layout->count; i++) {
        problem = FT_Load_Glyph(face, layout->glyphs[i].index, FT_LOAD_NO_SCALE);
        if (problem || face->glyph->outline.n_points == 0) continue;
        const FT_Pos swell = lround(lettering->swell * face->units_per_EM);
        FT_Outline_Embolden(&face->glyph->outline, 2 * swell); /* which grows only right and up */
        FT_Outline_Translate(&face->glyph->outline, -swell, -swell);
        problem = visit(
            &(PlacedOutline){library, &face->glyph->outline, layout->glyphs[i], face->units_per_EM},
            user);
    }
    FT_Done_FreeType(library);
    if (problem == FT_Err_Out_Of_Memory) return NO_MEMORY(error);
    return problem ? BAD_INPUT(error, "the font is damaged, or has pictures in place of outlines")
                   : MARBLER_OK;
}

static marbler_status visit_outlines(Lettering lettering, VisitOutline *visit, void *user,
                                     marbler_error *error) {
    const Resource *built_in = resource_find("font", "ttf");
    if (!lettering.font.bytes) lettering.font = (Font){built_in->bytes, built_in->size};
    Layout layout;
    marbler_status status = lay_out_text(&layout, &lettering, error);
    if (status == MARBLER_OK) status = visit_layout(&layout, &lettering, visit, user, error);
    free(layout.glyphs);
    return status;
}

static FT_Error grow_box(const PlacedOutline *placed, void *user) {
    InkBox *ink = user;
    FT_BBox own = {0};
    const FT_Error problem = FT_Outline_Get_BBox(placed->outline, &own);
    *ink = (InkBox){lesser(ink->left, placed->glyph.x + (double)own.xMin / placed->em),
                    greater(ink->right, placed->glyph.x + (double)own.xMax / placed->em),
                    lesser(ink->bottom, placed->glyph.y + (double)own.yMin / placed->em),
                    greater(ink->top, placed->glyph.y + (double)own.yMax / placed->em)};
    return problem;
}

marbler_status lettering_measure(InkBox *ink, const Lettering *lettering, marbler_error *error) {
    *ink = (InkBox){INFINITY, -INFINITY, INFINITY, -INFINITY};
    return visit_outlines(*lettering, grow_box, ink, error);
}

typedef struct {
    InkMask *mask;
    InkBox window;
} Target;

/* Coverages are added, so that letters which join leave no seam. FreeType counts rows upwards. */
static void add_spans(int y, int count, const FT_Span *spans, void *user) {
    const InkMask *mask = user;
    uint8_t *row = mask->pixels + (ptrdiff_t)(mask->height - 1 - y) * mask->width;
    for (const FT_Span *span = spans; span < spans + count; span++) {
        for (int x = span->x; x < span->x + span->len; x++)
            row[x] = (uint8_t)min_int(row[x] + span->coverage, UINT8_MAX);
    }
}

/* A glyph whose origin is more ems than this outside the window is skipped. */
enum { WIDEST_GLYPH = 8 };

/* FreeType's rasteriser takes points in 64ths of a pixel. */
static FT_Pos to_subpixels(double place, double low, double high, int pixels) {
    return lround(64 * pixels * (place - low) / (high - low));
}

static FT_Error fill(const PlacedOutline *placed, void *user) {
    const Target *target = user;
    const InkBox window = target->window;
    InkMask *mask = target->mask;
    FT_Outline *outline = placed->outline;
    if (placed->glyph.x < window.left - WIDEST_GLYPH ||
        placed->glyph.x > window.right + WIDEST_GLYPH)
        return 0;
    for (FT_Vector *point = outline->points; point < outline->points + outline->n_points; point++) {
        point->x = to_subpixels(placed->glyph.x + (double)point->x / placed->em, window.left,
                                window.right, mask->width);
        point->y = to_subpixels(placed->glyph.y + (double)point->y / placed->em, window.bottom,
                                window.top, mask->height);
    }
    FT_Raster_Params params = {.flags =
                                   FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
                               .gray_spans = add_spans,
                               .user = mask,
                               .clip_box = {0, 0, mask->width, mask->height}};
    return FT_Outline_Render(placed->library, outline, &params);
}

marbler_status lettering_draw(InkMask *mask, InkBox window, const Lettering *lettering,
                              marbler_error *error) {
    return visit_outlines(*lettering, fill, &(Target){mask, window}, error);
}
