/* Fills a lattice, finds its bent cells, and interpolates it. See lattice.h. */
#include "render/frame/lattice.h"

/* Pixels a little left of the picture have negative columns, which must round down too. */
static int cell_of(int pixel, int spacing) {
    return (pixel + OUTLINE_MARGIN) / spacing - OUTLINE_MARGIN / spacing;
}

void lattice_start(Lattice *lattice, int spacing, Box pixels) {
    const int first = cell_of(pixels.columns.begin, spacing);
    lattice->spacing = spacing;
    lattice->left = (first - 1) * spacing;
    lattice->top = pixels.rows.begin;
    lattice->cells = cell_of(pixels.columns.end - 1, spacing) + 1 - first;
    lattice->rows = min_int(divide_up(pixels.rows.end - pixels.rows.begin, spacing) + 2,
                            STRIP_ROWS / spacing + 1);
    memset(lattice->bends, 0, sizeof lattice->bends);
}

Box lattice_box(const Lattice *lattice) {
    return (Box){{lattice->left, lattice->left + lattice->spacing * (lattice->cells + 2) + 1},
                 {lattice->top, lattice->top + lattice->spacing * (lattice->rows - 1) + 1}};
}

void lattice_add_to_batcher(const Lattice *lattice, Batcher *batcher) {
    const Box box = lattice_box(lattice);
    for (int y = box.rows.begin; y < box.rows.end; y += lattice->spacing)
        batcher_add(batcher, y, box.columns, lattice->spacing);
}

static int row_of(const Lattice *lattice, PixelRun run) {
    return (run.y - lattice->top) / lattice->spacing;
}

static int column_of(const Lattice *lattice, PixelRun run) {
    return (run.x - lattice->left) / lattice->spacing;
}

void lattice_store(Lattice *lattice, const Batch *batch, const Codes *values, int planes) {
    for (int i = 0, from = 0; i < batch->run_count; from += batch->runs[i++].count) {
        const PixelRun run = batch->runs[i];
        Codes *row = &lattice->values[row_of(lattice, run)];
        for (int plane = 0; plane < planes; plane++)
            memcpy(row->planes[plane] + column_of(lattice, run), values->planes[plane] + from,
                   (size_t)run.count * sizeof(float));
    }
}

void lattice_store_bends(Lattice *lattice, const Batch *batch, const float *bends) {
    for (int i = 0, from = 0; i < batch->run_count; from += batch->runs[i++].count) {
        const PixelRun run = batch->runs[i];
        memcpy(lattice->bends[row_of(lattice, run)] + column_of(lattice, run), bends + from,
               (size_t)run.count * sizeof(float));
    }
}

void lattice_add_bends(Lattice *lattice, int planes, Isa isa) {
    for (int row = 0; row < lattice->rows; row++) {
        const Codes *values = &lattice->values[row];
        const bool is_between = row > 0 && row + 1 < lattice->rows;
        RUN_KERNEL(isa, find_bends, lattice->bends[row], values - is_between, values,
                   values + is_between, planes, lattice->cells + 1);
    }
}

CellSet bent_cells(const Lattice *lattice, int row, float tolerance, Isa isa) {
    CellSet cells;
    RUN_KERNEL(isa, find_bent_cells, cells.words, lattice->bends[row] + 1,
               lattice->bends[row + 1] + 1, tolerance, lattice->cells);
    return cells;
}

int list_stretches(Extent stretches[SPAN / 2], const Lattice *lattice, CellSet cells,
                   Extent within) {
    int ends = 0;
    uint64_t before = 0;
    for (int word = 0; word < SPAN / 64; before = cells.words[word++] >> 63) {
        for (uint64_t changes = cells.words[word] ^ (cells.words[word] << 1 | before); changes;
             changes &= changes - 1, ends++) {
            const int x =
                lattice->left + lattice->spacing * (1 + 64 * word + __builtin_ctzll(changes));
            *(ends % 2 ? &stretches[ends / 2].end : &stretches[ends / 2].begin) =
                clamp_int(x, within.begin, within.end);
        }
    }
    return ends / 2;
}

void lattice_refine(Lattice *fine, const Lattice *coarse, int planes) {
    const ptrdiff_t offset = (fine->left - coarse->left) / fine->spacing;
    for (int row = 0; row < fine->rows; row++) {
        for (int plane = 0; plane < planes; plane++) {
            const float *above = coarse->values[row / 2].planes[plane],
                        *below = coarse->values[(row + 1) / 2].planes[plane];
            float line[SPAN + MAX_LANES];
            for (ptrdiff_t i = 0; i < coarse->cells + 2; i++) {
                const float left = above[i] + below[i];
                line[2 * i] = left * 0.5F;
                line[2 * i + 1] = (left + (above[i + 1] + below[i + 1])) * 0.25F;
            }
            memcpy(fine->values[row].planes[plane], line + offset,
                   (size_t)(fine->cells + 3) * sizeof(float));
        }
    }
}

void lattice_add_interpolated(Span3 *sums, const Lattice *lattice, const Batch *batch, float gain) {
    const float weight = gain / 4;
    for (int r = 0, i = 0; r < batch->run_count; r++) {
        const PixelRun run = batch->runs[r];
        const Codes *above = &lattice->values[(run.y - lattice->top) / 2],
                    *below = &lattice->values[(run.y - lattice->top + 1) / 2];
        for (int k = 0, x = run.x - lattice->left; k < run.count; k++, i++, x += run.stride) {
            const int left = x >> 1, right = (x + 1) >> 1;
            float corners[3];
            for (int c = 0; c < 3; c++)
                corners[c] = (above->planes[c][left] + below->planes[c][left]) +
                             (above->planes[c][right] + below->planes[c][right]);
            sums->x[i] += weight * corners[0];
            sums->y[i] += weight * corners[1];
            sums->z[i] += weight * corners[2];
        }
    }
}
