/* Text as a picture. FriBidi puts each line's letters in their visual order, HarfBuzz shapes them
 * into glyphs, and FreeType fills the glyphs' outlines. Nothing is hinted, so a text has one shape
 * at every size.
 *
 * Only a build with HAS_TEXT has these functions. Any number of threads may call them. */
#pragma once

#include <marbler/marbler.h>
#include <stdint.h>

/* The contents of a TrueType or OpenType file. {0} is the built-in font, DejaVu Sans Bold. */
typedef struct {
    const char *bytes;
    size_t size;
} Font;

typedef struct {
    const char *text; /* UTF-8, with a newline between lines */
    Font font;
    bool is_centred;             /* each line is centred on x = 0; otherwise it starts there */
    bool allows_missing_letters; /* a letter that the font lacks is drawn as a box, and is no error
                                  */
    double swell;                /* moves every outline outwards by this many ems */
} Lettering;

/* A text's *own space* is measured in ems, with y up and the first baseline at y = 0. Each further
 * baseline is this much lower. */
#define LINE_PITCH 1.16

/* The smallest box that holds all of a text's outlines, in its own space. If the text is blank,
 * `left` is greater than `right`. */
typedef struct {
    double left, right, bottom, top;
} InkBox;

marbler_status lettering_measure(InkBox *ink, const Lettering *lettering, marbler_error *error);

/* A picture of how much of each pixel is inked, from 0 to 255, with its top row first. */
typedef struct {
    uint8_t *pixels;
    int width, height;
} InkMask;

/* Adds the part of a text that lies in `window`, which is stretched to fill the picture. */
marbler_status lettering_draw(InkMask *mask, InkBox window, const Lettering *lettering,
                              marbler_error *error);
