/* Saves a canvas as a PNG file. */
#include "base/error.h"
#include "base/whole_file.h"
#include "image/canvas.h"

marbler_status canvas_save(const Canvas *canvas, const char *metadata, const char *path,
                           marbler_error *error) {
    WholeFile file;
    TRY(whole_file_open(&file, path, error));
    const bool had_room = canvas_write(file.stream, canvas, metadata);
    return whole_file_close(&file, had_room ? MARBLER_OK : NO_MEMORY(error), error);
}
