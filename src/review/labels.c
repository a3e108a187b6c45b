/* Fits each line of a label into its box, and inks it onto the sheet. */
#include "review/labels.h"

#include "base/features.h"
#include "base/maths.h"
#include "base/unicode.h"
#include "lettering/lettering.h"

#include <stdlib.h>

/* The most bytes at a line's end that could be shown. */
enum { INK = 215, MOST_SHOWN = 255 };

/* From a label's top to its first baseline, in ems. */
#define ASCENT 1.15

#define ELLIPSIS "\xe2\x80\xa6"

int label_height(int lines, double em) { return (int)ceil((lines * LINE_PITCH + 0.5) * em); }

/* Spells as much of a line's end as fits in `room` ems, after an ellipsis if that is not all. */
static marbler_status fit_line(char *shown, const char *line, const char *end, double room,
                               marbler_error *error) {
    for (const char *start = line;; next_letter(&start)) {
        if (end - start > MOST_SHOWN) continue;
        sprintf(shown, "%s%.*s", start > line ? ELLIPSIS : "", (int)(end - start), start);
        InkBox ink = {0};
        const Lettering lettering = {shown, .allows_missing_letters = true};
        TRY(HAS_TEXT ? lettering_measure(&ink, &lettering, error) : LACKS_TEXT(error));
        if (ink.right <= room || start >= end) return MARBLER_OK;
    }
}

static marbler_status draw_lines(InkMask *mask, const char *text, double em, marbler_error *error) {
    InkBox window = {0, mask->width / em, ASCENT - mask->height / em, ASCENT};
    for (const char *end = text; *text; text = end + (*end == '\n')) {
        char shown[sizeof ELLIPSIS + MOST_SHOWN];
        end = text + strcspn(text, "\n");
        TRY(fit_line(shown, text, end, window.right, error));
        const Lettering lettering = {shown, .allows_missing_letters = true};
        TRY(HAS_TEXT ? lettering_draw(mask, window, &lettering, error) : LACKS_TEXT(error));
        window.bottom += LINE_PITCH, window.top += LINE_PITCH;
    }
    return MARBLER_OK;
}

marbler_status draw_label(Canvas *canvas, const char *text, LabelBox box, marbler_error *error) {
    InkMask mask = {calloc((size_t)box.width, (size_t)box.height), box.width, box.height};
    if (!mask.pixels) return NO_MEMORY(error);
    const marbler_status status = draw_lines(&mask, text, box.em, error);
    for (int i = 0; i < box.width * box.height; i++) {
        uint8_t *pixel = canvas_at(canvas, box.left + i % box.width, box.top + i / box.width);
        memset(pixel, *pixel + (INK - *pixel) * mask.pixels[i] / UINT8_MAX, 3);
    }
    free(mask.pixels);
    return status;
}
