/* A sweep's reports: sweep.csv, and the page that shows each tile with its command. */
#include "sweep.h"

#include "client/escape.h"

#include <stdlib.h>
#include <string.h>

static const char PAGE_HEAD[] =
    "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
    "<meta name=viewport content='width=device-width, initial-scale=1'>\n" PAGE_TITLE "\n<style>\n"
    "body { margin: 24px; background: #131316; color: #e8e8ec; font: 14px/1.45 system-ui, "
    "sans-serif }\n"
    "h1 { font-size: 18px } a { color: #8fb8ff } dt, summary { color: #9d9daa }\n"
    "main { display: grid; gap: 20px 14px; grid-template-columns: var(--columns) }\n"
    "figure { margin: 0; min-width: 0 } img { width: 100%; border-radius: 6px }\n"
    "dl { display: grid; grid-template-columns: auto 1fr; gap: 0 8px; margin: 4px 0 }\n"
    "dd { margin: 0; unicode-bidi: isolate } dd, code { white-space: pre-wrap; overflow-wrap: "
    "anywhere }\n"
    "summary { cursor: pointer } code { user-select: all; font-size: 12px }\n"
    "</style>\n";

/* A seed is text even if it looks like a number. */
static bool is_number(const char *key, const char *value) {
    const marbler_param *param = param_named(key);
    return param && (param->type == MARBLER_WHOLE || param->type == MARBLER_REAL) &&
           !value[strspn(value, "0123456789+-.eE")];
}

void write_table_of_tiles(FILE *file, const void *data) {
    const Sweep *sweep = data;
    const Axes *axes = &sweep->axes;
    fputs("file", file);
    for (int axis = 0; axis < axes->count; axis++) fprintf(file, ",%s", axes->items[axis].key);
    fputs(sweep->reference ? ",setup_ms,render_ms,psnr_db\n" : ",setup_ms,render_ms\n", file);
    for (int i = 0; i < tile_count(axes); i++) {
        fputs(sweep->tiles[i].name, file);
        for (int axis = 0; axis < axes->count; axis++) {
            const char *value = tile_value(axes, i, axis);
            fputc(',', file);
            if (is_number(axes->items[axis].key, value)) {
                fputs(value, file);
            } else {
                put_csv(file, value);
            }
        }
        fprintf(file, ",%.2f,%.2f", sweep->tiles[i].setup_ms, sweep->tiles[i].render_ms);
        fprintf(file, sweep->reference ? ",%.2f\n" : "\n", sweep->tiles[i].psnr);
    }
}

static void put_command(FILE *file, const Sweep *sweep, int tile) {
    char *command = NULL;
    size_t size = 0;
    FILE *words = open_memstream(&command, &size);
    if (!words) return;
    put_tile_command(words, sweep, tile);
    if (fclose(words) == 0) put_html(file, command);
    free(command);
}

/* A tile's name has no letter that means something to HTML or to a URL. */
static void put_figure(FILE *file, const Sweep *sweep, int tile) {
    const char *name = sweep->tiles[tile].name;
    fprintf(file,
            "<figure><a href=\"%s\"><img src=\"%s\" alt=\"%s\" loading=lazy></a><figcaption><dl>",
            name, name, name);
    for (int axis = 0; axis < sweep->axes.count; axis++) {
        fprintf(file, "<dt>%s</dt><dd>", sweep->axes.items[axis].key);
        put_html(file, tile_value(&sweep->axes, tile, axis));
        fputs("</dd>", file);
    }
    fputs("</dl><details><summary>Command</summary><code>", file);
    put_command(file, sweep, tile);
    fputs("</code></details></figcaption></figure>\n", file);
}

void write_page_of_tiles(FILE *file, const void *data) {
    const Sweep *sweep = data;
    fputs(PAGE_HEAD, file);
    fprintf(file,
            "<h1>%d marbles</h1>\n<p><a href=" CONTACT_SHEET
            ">Contact sheet</a> &middot; <a href=sweep.csv>Parameters and times</a></p>\n",
            tile_count(&sweep->axes));
    if (sweep->columns) {
        fprintf(file, "<main style='--columns: repeat(%d, minmax(160px, 420px))'>\n",
                sweep->columns);
    } else {
        fputs("<main style='--columns: repeat(auto-fill, minmax(200px, 1fr))'>\n", file);
    }
    for (int i = 0; i < tile_count(&sweep->axes); i++) put_figure(file, sweep, i);
    fputs("</main>\n</html>\n", file);
}
