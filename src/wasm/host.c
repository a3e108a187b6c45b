/* The host of the core in WebAssembly, which has one thread, no files and no other programs. */
#include "base/host.h"

#include "base/error.h"
#include "scene/sound/sound.h"

static marbler_status refuse_file(const char *path, marbler_error *error) {
    return BAD_INPUT(error,
                     "cannot open '%s': this package reads no files; pass a scene as its text, an "
                     "image or a grid as an array, and a table or a sound as keyframes",
                     path);
}

FileStatus host_file_status(const char *path) {
    (void)path;
    return (FileStatus){0};
}

marbler_status host_open(FILE **file, const char *path, marbler_error *error) {
    *file = NULL;
    return refuse_file(path, error);
}

marbler_status sound_decode(const char *path, double seconds, SoundSink *sink, void *user,
                            marbler_error *error) {
    (void)seconds, (void)sink, (void)user;
    return refuse_file(path, error);
}

marbler_status sound_length(double *seconds, const char *path, marbler_error *error) {
    *seconds = 0;
    return refuse_file(path, error);
}

void host_explain_lack(marbler_error *error, const char *feature, const char *library) {
    (void)feature;
    error_set(error, "this package lacks %s; the marbler program has that", library);
}

int default_thread_count(void) { return 1; }

/* WebAssembly's memory is one block, with pages of one size, and it never shrinks. */
void host_advise_huge_pages(void *memory, size_t size, bool are_wanted) {
    (void)memory, (void)size, (void)are_wanted;
}

void release_freed_memory(void) {}
