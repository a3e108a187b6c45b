/* Cuts each line into *runs*, which have one direction and one script, and shapes them from left to
 * right. The order of the runs is that of Unicode's bidirectional algorithm (UAX #9). */
#include "lettering/layout.h"

#include "base/error.h"
#include "base/unicode.h"

#include <fribidi.h>
#include <hb.h>
#include <stdlib.h>

typedef struct {
    FriBidiChar *letters; /* in the order in which they were typed, as the next two are */
    FriBidiLevel *levels; /* of embedding: an odd one reads from right to left */
    hb_script_t *scripts;
    FriBidiStrIndex *order; /* the index of the letter at each place, from the left */
    int length;
} Line;

typedef struct {
    const Lettering *lettering;
    hb_font_t *font;
    hb_buffer_t *buffer;
    double em;   /* in the font's own units */
    double x, y; /* where the next glyph goes */
} Shaper;

static bool is_shared(hb_script_t script) {
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED;
}

/* Spaces, digits and accents belong to no script, and take that of the letter before them. */
static void find_scripts(Line *line) {
    for (int i = 0; i < line->length; i++) {
        const hb_script_t own = hb_unicode_script(hb_unicode_funcs_get_default(), line->letters[i]);
        line->scripts[i] = i > 0 && is_shared(own) ? line->scripts[i - 1] : own;
    }
}

static marbler_status refuse_letter(FriBidiChar letter, marbler_error *error) {
    char spelt[8] = "";
    if (letter > ' ') fribidi_unicode_to_charset(FRIBIDI_CHAR_SET_UTF8, &letter, 1, spelt);
    return BAD_INPUT(error, "the font has no letter '%s' (U+%04X); name a font that has it", spelt,
                     (unsigned)letter);
}

static marbler_status add_glyphs(Layout *layout, Shaper *shaper, const Line *line,
                                 marbler_error *error) {
    unsigned count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(shaper->buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(shaper->buffer, NULL);
    Glyph *glyphs = realloc(layout->glyphs, (layout->count + count + 1) * sizeof *glyphs);
    if (glyphs) layout->glyphs = glyphs;
    if (!glyphs || !hb_buffer_allocation_successful(shaper->buffer)) return NO_MEMORY(error);
    for (unsigned i = 0; i < count; i++) {
        if (infos[i].codepoint == 0 && !shaper->lettering->allows_missing_letters)
            return refuse_letter(line->letters[infos[i].cluster], error);
        glyphs[layout->count++] =
            (Glyph){infos[i].codepoint, shaper->x + places[i].x_offset / shaper->em,
                    shaper->y + places[i].y_offset / shaper->em};
        shaper->x += places[i].x_advance / shaper->em;
    }
    return MARBLER_OK;
}

/* HarfBuzz sees the whole line, since a letter's form depends on its neighbours. The language is
 * left unset, or it would be the user's locale. */
static void shape_run(Shaper *shaper, const Line *line, int first, int length) {
    hb_buffer_t *buffer = shaper->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf32(buffer, line->letters, line->length, (unsigned)first, length);
    hb_buffer_set_direction(buffer, line->levels[first] % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, line->scripts[first]);
    hb_buffer_set_cluster_level(buffer, HB_BUFFER_CLUSTER_LEVEL_CHARACTERS);
    hb_shape(shaper->font, buffer, NULL, 0);
}

static bool share_a_run(const Line *line, int a, int b) {
    return abs(a - b) == 1 && line->levels[a] == line->levels[b] &&
           line->scripts[a] == line->scripts[b];
}

/* Finds each letter's level, and the letters' order from left to right. FriBidi's shorter call for
 * this would move accents in front of their letters, which HarfBuzz does itself. */
static bool order_letters(Line *line) {
    FriBidiCharType *types = calloc((size_t)line->length, sizeof *types);
    FriBidiBracketType *brackets = calloc((size_t)line->length, sizeof *brackets);
    FriBidiParType direction = FRIBIDI_PAR_ON;
    bool is_done = types && brackets;
    for (int i = 0; i < line->length; i++) line->order[i] = i;
    if (is_done) {
        fribidi_get_bidi_types(line->letters, line->length, types);
        fribidi_get_bracket_types(line->letters, line->length, types, brackets);
        is_done = fribidi_get_par_embedding_levels_ex(types, brackets, line->length, &direction,
                                                      line->levels) &&
                  fribidi_reorder_line(0, types, line->length, 0, direction, line->levels, NULL,
                                       line->order);
    }
    free(types);
    free(brackets);
    return is_done;
}

static marbler_status shape_line(Layout *layout, Shaper *shaper, Line *line, marbler_error *error) {
    if (!order_letters(line)) return NO_MEMORY(error);
    find_scripts(line);
    const size_t first_glyph = layout->count;
    const FriBidiStrIndex *order = line->order;
    for (int left = 0, right = 0; left < line->length; left = ++right) {
        while (right + 1 < line->length && share_a_run(line, order[right], order[right + 1]))
            right++;
        shape_run(shaper, line, order[left] < order[right] ? order[left] : order[right],
                  right - left + 1);
        TRY(add_glyphs(layout, shaper, line, error));
    }
    for (size_t i = first_glyph; i < layout->count && shaper->lettering->is_centred; i++)
        layout->glyphs[i].x -= shaper->x / 2;
    return MARBLER_OK;
}

/* Reads up to the end of a line. A tab is a space, and a carriage return is nothing. */
static void read_line(Line *line, const char **text) {
    enum { REPLACEMENT_CHARACTER = 0xfffd };
    for (line->length = 0; **text && **text != '\n';) {
        const int letter = next_letter(text);
        if (letter == '\r') continue;
        line->letters[line->length++] = letter == BROKEN ? REPLACEMENT_CHARACTER
                                        : letter == '\t' ? ' '
                                                         : (FriBidiChar)letter;
    }
}

static marbler_status shape_lines(Layout *layout, Shaper *shaper, Line *line,
                                  marbler_error *error) {
    for (const char *text = shaper->lettering->text; *text; text += *text == '\n') {
        read_line(line, &text);
        if (line->length > 0) TRY(shape_line(layout, shaper, line, error));
        shaper->x = 0;
        shaper->y -= LINE_PITCH;
    }
    return MARBLER_OK;
}

marbler_status lay_out_text(Layout *layout, const Lettering *lettering, marbler_error *error) {
    *layout = (Layout){0};
    hb_blob_t *blob = hb_blob_create(lettering->font.bytes, (unsigned)lettering->font.size,
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    Shaper shaper = {lettering, hb_font_create(face), hb_buffer_create(),
                     .em = hb_face_get_upem(face)};
    const size_t room = strlen(lettering->text) + 1;
    Line line = {calloc(room, sizeof *line.letters), calloc(room, sizeof *line.levels),
                 calloc(room, sizeof *line.scripts), .order = calloc(room, sizeof *line.order)};
    const marbler_status status =
        !line.letters || !line.levels || !line.scripts || !line.order ? NO_MEMORY(error)
        : hb_face_get_glyph_count(face) == 0
            ? BAD_INPUT(error, "the font is not a whole TrueType or OpenType file (.ttf or .otf)")
            : shape_lines(layout, &shaper, &line, error);
    free(line.letters);
    free(line.levels);
    free(line.scripts);
    free(line.order);
    hb_buffer_destroy(shaper.buffer);
    hb_font_destroy(shaper.font);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return status;
}
