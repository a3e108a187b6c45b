/* Lays frames out in rows on sheets that are as square as they can be, and writes each sheet's
 * atlas in TexturePacker's "JSON Hash" format, which PixiJS reads. */
#include "sequence/atlas.h"

#include "base/error.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>

enum { MAX_SIDE = 16384, MAX_SHEETS = 1000 };

marbler_status atlas_lay_out(Atlas *atlas, int cells, const marbler_options *options,
                             marbler_error *error) {
    const int side = options->max_sheet ? options->max_sheet : MAX_SIDE;
    const int width = atlas->frame.width + 2 * options->padding,
              height = atlas->frame.height + 2 * options->padding;
    const int square =
        clamp_int((int)ceil(sqrt((double)cells * height / width)), 1, max_int(side / width, 1));
    int columns = min_int(options->columns ? options->columns : square, cells);
    if (!options->columns && divide_up(cells, columns) > side / height)
        columns = clamp_int(side / width, 1, cells);
    const int rows = options->max_sheet ? clamp_int(side / height, 1, divide_up(cells, columns))
                                        : divide_up(cells, columns);
    if (columns > side / width || rows > side / height)
        return BAD_INPUT(
            error,
            "%d frames of %dx%d make a sheet of %ldx%ld, with padding, past the limit of %d pixels "
            "a side; use a smaller size, %s",
            cells, atlas->frame.width, atlas->frame.height, (long)columns * width,
            (long)rows * height, side,
            options->max_sheet ? "or fewer columns" : "fewer frames, or --max-sheet");
    atlas->padding = options->padding;
    atlas->columns = columns;
    atlas->cells = cells;
    atlas->cells_a_sheet = columns * rows;
    atlas->sheets = divide_up(cells, atlas->cells_a_sheet);
    return atlas->sheets <= MAX_SHEETS
               ? MARBLER_OK
               : BAD_INPUT(error, "%d sheets are past the limit of %d", atlas->sheets, MAX_SHEETS);
}

Extent atlas_cells(const Atlas *atlas, int sheet) {
    return (Extent){sheet * atlas->cells_a_sheet,
                    min_int((sheet + 1) * atlas->cells_a_sheet, atlas->cells)};
}

Size atlas_size(const Atlas *atlas, int sheet) {
    const Extent cells = atlas_cells(atlas, sheet);
    const int count = cells.end - cells.begin;
    return (Size){min_int(atlas->columns, count) * (atlas->frame.width + 2 * atlas->padding),
                  divide_up(count, atlas->columns) * (atlas->frame.height + 2 * atlas->padding)};
}

int atlas_x(const Atlas *atlas, int cell) {
    return cell % atlas->columns * (atlas->frame.width + 2 * atlas->padding) + atlas->padding;
}

int atlas_y(const Atlas *atlas, int cell) {
    return cell % atlas->cells_a_sheet / atlas->columns *
               (atlas->frame.height + 2 * atlas->padding) +
           atlas->padding;
}

/* Finds the scale in a file's name, such as the "@2x" of "a@2x.png". Returns NULL if there is none.
 */
static const char *scale_in(const char *name) {
    for (const char *at = name; (at = strchr(at, '@')); at++) {
        const size_t length = strspn(at + 1, "0123456789.");
        if (length > 0 && at[1 + length] == 'x') return at;
    }
    return NULL;
}

Path atlas_path(const Atlas *atlas, int sheet, const char *ending) {
    const char *output = atlas->output, *end = output + strlen(output) - strlen(".json"),
               *scale = scale_in(path_name(output)), *cut = scale ? scale : end;
    char number[16] = "";
    if (sheet > 0) snprintf(number, sizeof number, "-%d", sheet);
    Path path;
    snprintf(path.chars, PATH_MAX, "%.*s%s%.*s%s", (int)(cut - output), output, number,
             (int)(end - cut), cut, ending ? ending : end);
    return path;
}

/* PixiJS 7 takes the scale from a name such as "a@2x.png", and PixiJS 8 from the atlas. */
static json_t *scale_of(const char *image) {
    const char *at = scale_in(image);
    return at ? json_stringn(at + 1, strcspn(at + 1, "x")) : json_string("1");
}

static json_t *cell_json(const Atlas *atlas, int cell) {
    const int width = atlas->frame.width, height = atlas->frame.height;
    return json_pack("{s{si si si si} sb sb s{si si si si} s{si si}}", "frame", "x",
                     atlas_x(atlas, cell), "y", atlas_y(atlas, cell), "w", width, "h", height,
                     "rotated", false, "trimmed", false, "spriteSourceSize", "x", 0, "y", 0, "w",
                     width, "h", height, "sourceSize", "w", width, "h", height);
}

/* Each atlas places its own sheet's frames. As in TexturePacker's multipack, the first also names
 * all the frames of each animation, whichever sheets they are on. */
static bool list_frames(json_t *cells, json_t *animations, const Atlas *atlas, int sheet) {
    int cell = 0, failures = 0;
    for (const Clip *clip = atlas->clips; clip < atlas->clips + atlas->clip_count; clip++) {
        if (sheet == 0) failures -= json_object_set_new(animations, clip->name, json_array());
        for (int i = 0; i < clip->frames.count; i++, cell++) {
            const bool is_own = extent_has(atlas_cells(atlas, sheet), cell);
            if (sheet > 0 && !is_own) continue;
            json_auto_t *name = json_sprintf("%s-%04d.png", clip->name, clip->frames.numbers[i]);
            if (sheet == 0)
                failures -= json_array_append(json_object_get(animations, clip->name), name);
            if (is_own)
                failures -=
                    json_object_set_new(cells, json_string_value(name), cell_json(atlas, cell));
        }
    }
    return failures == 0;
}

static json_t *checksum_json(uint64_t checksum) { return json_sprintf("%016" PRIx64, checksum); }

marbler_status atlas_write(FILE *file, const Atlas *atlas, int sheet, uint64_t checksum,
                           marbler_error *error) {
    const Path path = atlas_path(atlas, sheet, ".png");
    const char *image = path_name(path.chars);
    const Size size = atlas_size(atlas, sheet);
    const double fps = atlas->fps;
    json_auto_t *cells = json_object(), *animations = json_object(), *others = json_array();
    bool is_whole = list_frames(cells, animations, atlas, sheet);
    for (int i = 0; i < atlas->sheets; i++) {
        const Path other = atlas_path(atlas, i, NULL);
        if (i != sheet)
            is_whole &= json_array_append_new(others, json_string(path_name(other.chars))) == 0;
    }
    json_auto_t *root =
        json_pack("{sO sO s{ss ss ss so ss s{si si} so so sO*}}", "frames", cells, "animations",
                  animations, "meta", "app", "Marbler", "version", marbler_version(), "image",
                  image, "checksum", checksum_json(checksum), "format", "RGBA8888", "size", "w",
                  size.width, "h", size.height, "scale", scale_of(image), "frameRate",
                  fps == round(fps) ? json_integer((json_int_t)fps) : json_real(fps),
                  "related_multi_packs", atlas->sheets > 1 ? others : NULL);
    /* A failed write shows when the file is closed. */
    if (!is_whole || (json_dumpf(root, file, JSON_REAL_PRECISION(15)) != 0 && !ferror(file)))
        return NO_MEMORY(error);
    fputc('\n', file);
    return MARBLER_OK;
}

SheetState atlas_check_sheet(const char *path, const char *image) {
    json_auto_t *root = json_load_file(path, 0, NULL);
    const char *app = "", *own = "";
    json_t *stored = NULL;
    json_unpack(root, "{s{ss ss s?o}}", "meta", "app", &app, "image", &own, "checksum", &stored);
    if (strcmp(app, "Marbler") != 0 || strcmp(own, path_name(image)) != 0) return NO_ATLAS;
    uint64_t checksum = 0;
    if (!stored || !file_checksum(&checksum, image)) return SHEET_UNCHECKED;
    json_auto_t *found = checksum_json(checksum);
    return json_equal(stored, found) ? SHEET_UNCHANGED : SHEET_CHANGED;
}
