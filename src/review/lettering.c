/* A 5 by 7 bitmap font for ASCII. */
#include "review/lettering.h"

#include "base/unicode.h"

#include <string.h>

enum { COLUMNS = 5, ROWS = 7, INK = 205, BOX = 127 };

/* The 5 by 7 letters of dot-matrix displays, from the space on. Each byte is a column, from the
 * left, whose lowest bit is its top. */
static const uint64_t GLYPHS[] = {
    0x0000000000, 0x00005f0000, 0x0007000700, 0x147f147f14, 0x242a7f2a12, 0x2313086462,
    0x3649552250, 0x0005030000, 0x001c224100, 0x0041221c00, 0x14083e0814, 0x08083e0808,
    0x0050300000, 0x0808080808, 0x0060600000, 0x2010080402, 0x3e5149453e, 0x00427f4000,
    0x4261514946, 0x2141454b31, 0x1814127f10, 0x2745454539, 0x3c4a494930, 0x0171090503,
    0x3649494936, 0x064949291e, 0x0036360000, 0x0056360000, 0x0814224100, 0x1414141414,
    0x0041221408, 0x0201510906, 0x324979413e, 0x7e1111117e, 0x7f49494936, 0x3e41414122,
    0x7f4141221c, 0x7f49494941, 0x7f09090901, 0x3e4149497a, 0x7f0808087f, 0x00417f4100,
    0x2040413f01, 0x7f08142241, 0x7f40404040, 0x7f020c027f, 0x7f0408107f, 0x3e4141413e,
    0x7f09090906, 0x3e4151215e, 0x7f09192946, 0x4649494931, 0x01017f0101, 0x3f4040403f,
    0x1f2040201f, 0x3f4038403f, 0x6314081463, 0x0708700807, 0x6151494543, 0x007f414100,
    0x0204081020, 0x0041417f00, 0x0402010204, 0x4040404040, 0x0001020400, 0x2054545478,
    0x7f48444438, 0x3844444420, 0x384444487f, 0x3854545418, 0x087e090102, 0x0c5252523e,
    0x7f08040478, 0x00447d4000, 0x2040443d00, 0x7f10284400, 0x00417f4000, 0x7c04180478,
    0x7c08040478, 0x3844444438, 0x7c14141408, 0x081414187c, 0x7c08040408, 0x4854545420,
    0x043f444020, 0x3c4040207c, 0x1c2040201c, 0x3c4030403c, 0x4428102844, 0x0c5050503c,
    0x4464544c44, 0x0008364100, 0x00007f0000, 0x0041360800, 0x0804081008, 0x7f4141417f};

static void draw_letter(Canvas *canvas, int letter, int left, int top, int scale) {
    const uint64_t glyph = GLYPHS[(letter >= ' ' && letter < BOX ? letter : BOX) - ' '];
    for (int y = 0; y < ROWS * scale; y++) {
        for (int x = 0; x < COLUMNS * scale; x++) {
            if (glyph >> (8 * (COLUMNS - 1 - x / scale) + y / scale) & 1)
                memset(canvas_at(canvas, left + x, top + y), INK, 3);
        }
    }
}

void draw_text(Canvas *canvas, const char *text, int left, int top, int letters, int scale) {
    for (; *text; text += *text == '\n', top += LINE_HEIGHT * scale) {
        int length = 0;
        for (const char *at = text; *at && *at != '\n'; length++) next_letter(&at);
        const int lost = length > letters ? length - letters : 0;
        for (int i = 0; i < length; i++) {
            const int letter = next_letter(&text);
            if (i >= lost)
                draw_letter(canvas, lost > 0 && i == lost ? '<' : letter,
                            left + (i - lost) * LETTER_WIDTH * scale, top, scale);
        }
    }
}
