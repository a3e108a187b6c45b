#include "progress.h"

#include "clock.h"

#include <stdio.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"
#define REDRAW_SECONDS 0.05

enum { BAR_CELLS = 28 };

void progress_start(Progress *progress) {
    *progress = (Progress){.on_terminal = isatty(STDOUT_FILENO), .started = seconds_now()};
}

static void draw_bar(const marbler_progress *report, double elapsed) {
    const double done = (double)report->saved / report->total;
    const long left = (long)(elapsed * (1 - done) / done + 0.999);
    fputs(CLEAR_LINE "[", stdout);
    for (int cell = 0; cell < BAR_CELLS; cell++) putchar(cell + 0.5 < done * BAR_CELLS ? '#' : '.');
    printf("] %d/%d  %.1f fps  %ld:%02ld left", report->saved, report->total,
           report->saved / elapsed, left / 60, left % 60);
}

void progress_update(Progress *progress, const marbler_progress *report) {
    progress->saved = report->saved;
    snprintf(progress->last_path, sizeof progress->last_path, "%s", report->path);
    const double time = seconds_now();
    if (!progress->on_terminal) {
        printf("Saved: '%s'\n", report->path);
    } else if (time - progress->drawn >= REDRAW_SECONDS) {
        progress->drawn = time;
        draw_bar(report, time - progress->started);
    }
    fflush(stdout);
}

void progress_finish(const Progress *progress, const char *output) {
    if (!progress->on_terminal || progress->saved == 0) return;
    const double elapsed = seconds_now() - progress->started;
    if (progress->saved == 1) {
        printf(CLEAR_LINE "Saved %s in %.2f s\n", progress->last_path, elapsed);
    } else {
        printf(CLEAR_LINE "Saved %d frames as %s in %.1f s (%.1f fps)\n", progress->saved, output,
               elapsed, progress->saved / elapsed);
    }
}
