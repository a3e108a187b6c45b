/* ZIP archives, through libzip. Entries are stored uncompressed: most are images that are
 * compressed already, and a request should not cost seconds of deflating. */
#include "preview/archive.h"

#include "base/error.h"
#include "preview/limits.h"

#include <stdlib.h>
#include <sys/stat.h>

enum { MAX_ARCHIVE_BYTES = 1 << 30 };

marbler_status archive_start(zip_t **archive, const char *path, marbler_error *error) {
    *archive = zip_open(path, ZIP_CREATE | ZIP_EXCL, NULL);
    return *archive ? MARBLER_OK : CANNOT_WRITE(path, error);
}

/* The permissions are set, since libzip would copy an upload's, which let anyone write it. */
static marbler_status add(zip_t *archive, const char *name, zip_source_t *source,
                          marbler_error *error) {
    const zip_int64_t index = source ? zip_file_add(archive, name, source, ZIP_FL_ENC_GUESS) : -1;
    if (index < 0) zip_source_free(source);
    if (index >= 0 &&
        zip_set_file_compression(archive, (zip_uint64_t)index, ZIP_CM_STORE, 0) == 0 &&
        zip_file_set_external_attributes(archive, (zip_uint64_t)index, 0, ZIP_OPSYS_UNIX,
                                         (S_IFREG | 0644U) << 16) == 0)
        return MARBLER_OK;
    return BAD_INPUT(error, "cannot pack '%s': %s", name, zip_strerror(archive));
}

marbler_status archive_add_file(zip_t *archive, const char *name, const char *path,
                                marbler_error *error) {
    return add(archive, name, zip_source_file(archive, path, 0, 0), error);
}

marbler_status archive_add_text(zip_t *archive, const char *name, char *text,
                                marbler_error *error) {
    zip_source_t *source = zip_source_buffer(archive, text, strlen(text), true);
    if (!source) free(text);
    return add(archive, name, source, error);
}

static marbler_status save(zip_t *archive, marbler_error *error) {
    zip_uint64_t bytes = 0;
    zip_stat_t entry;
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive, 0); i++) {
        if (zip_stat_index(archive, (zip_uint64_t)i, 0, &entry) == 0) bytes += entry.size;
    }
    if (bytes > MAX_ARCHIVE_BYTES) return BAD_INPUT(error, "an archive is at most 1 GiB");
    return zip_close(archive) == 0
               ? MARBLER_OK
               : WRITE_FAILED(error, "cannot write the archive: %s", zip_strerror(archive));
}

marbler_status archive_finish(zip_t *archive, marbler_status status, marbler_error *error) {
    if (status == MARBLER_OK) status = save(archive, error);
    if (status != MARBLER_OK && archive) zip_discard(archive);
    return status;
}

marbler_status archive_open(zip_t **archive, const char *path, marbler_error *error) {
    *archive = zip_open(path, ZIP_RDONLY, NULL);
    return *archive ? MARBLER_OK : BAD_INPUT(error, "the archive is cut short, or is no ZIP file");
}

/* One byte more than the stated size is asked for, so that libzip reaches the end and checks the
 * checksum. */
marbler_status archive_read(char **bytes, size_t *size, zip_t *archive, int entry,
                            marbler_error *error) {
    zip_stat_t facts;
    if (zip_stat_index(archive, (zip_uint64_t)entry, 0, &facts) != 0)
        return BAD_INPUT(error, "the archive has no entry %d", entry);
    if (facts.size > MAX_UPLOAD_BYTES)
        return BAD_INPUT(error, "'%.100s' unpacks to more than 64 MiB", facts.name);
    *size = facts.size;
    *bytes = malloc(*size + 1);
    if (!*bytes) return NO_MEMORY(error);
    zip_file_t *file = zip_fopen_index(archive, (zip_uint64_t)entry, 0);
    const bool is_whole = file && zip_fread(file, *bytes, *size + 1) == (zip_int64_t)*size;
    const bool has_failed = file && zip_fclose(file) != 0;
    return is_whole && !has_failed
               ? MARBLER_OK
               : BAD_INPUT(error, "'%.100s' is damaged or encrypted", facts.name);
}
