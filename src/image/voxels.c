/* A voxel grid's memory, and loading one from a path. npy_reader.c parses the file. */
#include "image/voxels.h"

#include "base/error.h"
#include "base/host.h"
#include "base/isa.h"
#include "base/memory.h"

#include <stdlib.h>

marbler_status voxels_create(Voxels *voxels, int columns, int rows, int layers, int cell_words,
                             marbler_error *error) {
    const size_t words = (size_t)columns * (size_t)rows * (size_t)layers * (size_t)cell_words;
    *voxels = (Voxels){allocate_zeros(words + GATHER_WORDS, sizeof *voxels->words), columns, rows,
                       layers, 1.0F / UINT16_MAX};
    return voxels->words ? MARBLER_OK : NO_MEMORY(error);
}

void voxels_free(Voxels *voxels) {
    free(voxels->words);
    *voxels = (Voxels){0};
}

void voxels_pair_layer(const Voxels *voxels, int layer) {
    uint32_t *cells = voxels_layer(voxels, layer);
    const int columns = voxels->columns;
    for (int i = 0; i < (voxels->rows - 1) * columns; i++) cells[i] |= cells[i + columns] << 16;
}

marbler_status voxels_load(Voxels *voxels, const char *path, marbler_error *error) {
    FILE *file = NULL;
    TRY(host_open(&file, path, error));
    marbler_status status = voxels_read_npy(voxels, file, error);
    if (ferror(file)) status = BAD_INPUT(error, "%s", strerror(errno));
    fclose(file);
    if (status != MARBLER_OK) error_prefix(error, "cannot read '%s': ", path);
    return status;
}
