/* Shows a run's progress as a bar, as lines or as JSON. */
#include "progress.h"

#include "client/clock.h"
#include "client/reports.h"
#include "status.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"
#define REDRAW_SECONDS 0.05

enum { BAR_CELLS = 28 };

marbler_status show_parse(Show *show, const char *name, marbler_error *error) {
    static const char *const NAMES[] = {"auto", "bar", "lines", "json", "none"};
    for (*show = SHOW_AUTO; *show <= SHOW_NONE; ++*show) {
        if (strcasecmp(name, NAMES[*show]) == 0) return MARBLER_OK;
    }
    return BAD_INPUT(error, "--progress: expected auto, bar, lines, json or none, got '%s'", name);
}

void progress_start(Progress *progress, Show show, const char *output) {
    FILE *stream = strcmp(output, "-") == 0 ? stderr : stdout;
    /* mpirun gives each rank a terminal, and then joins what they print into one log. */
    const bool has_terminal = isatty(fileno(stream)) && !getenv("OMPI_COMM_WORLD_RANK");
    if (show == SHOW_AUTO) show = has_terminal ? SHOW_BAR : SHOW_LINES;
    if (!(fcntl(fileno(stream), F_GETFL) & (O_WRONLY | O_RDWR)))
        show = SHOW_NONE; /* it was closed */
    *progress = (Progress){show, stream, output, .started = seconds_now()};
    catch_stop_signals();
}

/* Frames that were kept took no time, so they do not count towards the rate. */
static void draw_bar(Progress *progress, int total) {
    const double now = seconds_now(),
                 rate = (progress->done - progress->kept) / (now - progress->started);
    if (now - progress->drawn < REDRAW_SECONDS) return;
    progress->drawn = now;
    const long left = rate > 0 ? (long)((total - progress->done) / rate + 0.999) : 0;
    fputs(CLEAR_LINE "[", progress->stream);
    for (int cell = 0; cell < BAR_CELLS; cell++)
        fputc((cell + 0.5) * total < progress->done * BAR_CELLS ? '#' : '.', progress->stream);
    fprintf(progress->stream, "] %d/%d  %.1f fps  %ld:%02ld left", progress->done, total, rate,
            left / 60, left % 60);
}

static void put_line(FILE *stream, const marbler_progress *report) {
    if (report->event == MARBLER_PASSED) {
        fprintf(stream, "Frame %d: %d of %d\n", report->frame, report->done, report->total);
    } else {
        fprintf(stream, "%s: '%s'\n", report->event == MARBLER_KEPT ? "Kept" : "Saved",
                report->path);
    }
}

static void put_object(const Progress *progress, const marbler_progress *report) {
    static const char *const EVENTS[] = {"saved", "kept", "passed"};
    put_json(progress->stream,
             json_pack("{ss so so* si si sf}", "event", EVENTS[report->event], "path",
                       json_text(report->path), "frame",
                       report->frame >= 0 ? json_integer(report->frame) : NULL, "done",
                       report->done, "total", report->total, "seconds",
                       round(1000 * (seconds_now() - progress->started)) / 1000),
             0);
}

bool progress_update(const marbler_progress *report, void *user) {
    Progress *progress = user;
    if (report->event != MARBLER_WAITING && progress->status == MARBLER_OK) {
        progress->done = report->done;
        progress->kept += report->event == MARBLER_KEPT;
        snprintf(progress->last_path, PATH_MAX, "%s", report->path);
        if (progress->show == SHOW_BAR) draw_bar(progress, report->total);
        if (progress->show == SHOW_LINES) put_line(progress->stream, report);
        if (progress->show == SHOW_JSON) put_object(progress, report);
        progress->status = flush_output(progress->stream, &progress->error);
    }
    return progress->status == MARBLER_OK && !stop_was_asked();
}

static void sum_up(const Progress *progress) {
    const double elapsed = seconds_now() - progress->started;
    const int made = progress->done - progress->kept;
    if (made == 1)
        fprintf(progress->stream, "Saved %s in %.2f s\n",
                progress->kept ? progress->output : progress->last_path, elapsed);
    if (made > 1)
        fprintf(progress->stream, "Saved %d frames as %s in %.1f s (%.1f fps)\n", made,
                progress->output, elapsed, made / elapsed);
    if (progress->kept > 0)
        fprintf(progress->stream, "Kept %d that were up to date\n", progress->kept);
}

marbler_status progress_finish(const Progress *progress, marbler_status status,
                               marbler_error *error) {
    if (progress->show == SHOW_BAR && progress->done > 0) {
        fputs(CLEAR_LINE, progress->stream);
        if (status == MARBLER_OK) sum_up(progress);
        fflush(progress->stream);
    }
    if (progress->status == MARBLER_OK) return status;
    *error = progress->error;
    return progress->status;
}
