/* The one call that the JavaScript package needs beyond the core's public ones. The native library
 * has marbler_code_pixels() for it, among the code that saves files. */
#include "base/error.h"
#include "base/memory_file.h"
#include "image/canvas.h"

/* Codes pixels of 8 or 16 bits as the bytes of a PNG file, which the caller frees. */
MARBLER_API marbler_status marbler_code_png(void *pixels, marbler_format format, char **bytes,
                                            size_t *size, marbler_error *error);

marbler_status marbler_code_png(void *pixels, marbler_format format, char **bytes, size_t *size,
                                marbler_error *error) {
    MemoryFile file;
    TRY(memory_file_open(&file, error));
    const bool had_room = canvas_write(file.stream, &(Canvas){format, pixels}, NULL);
    TRY(memory_file_close(&file, bytes, error));
    *size = file.size;
    return had_room ? MARBLER_OK : NO_MEMORY(error);
}
