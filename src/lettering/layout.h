/* Lays a text out: which glyphs it is made of, and where each one goes. */
#pragma once

#include "lettering/lettering.h"

typedef struct {
    unsigned index; /* in the font */
    double x, y;    /* of its origin, in the text's own space */
} Glyph;

typedef struct {
    Glyph *glyphs;
    size_t count;
} Layout;

/* The font must have its bytes. Free the glyphs even after a failure. */
marbler_status lay_out_text(Layout *layout, const Lettering *lettering, marbler_error *error);
