/* Time against error: a line for each run of cases that differ only in their steps. */
#include "reports.h"

#include "client/escape.h"

#include <math.h>

enum {
    WIDTH = 720,
    LEFT = 64,
    RIGHT = 690,
    TOP = 64,
    BOTTOM = 380,
    LEGEND_TOP = 446,
    LEGEND_ROW = 20
};

/* Okabe and Ito's colours, which stay apart for colour-blind readers. */
static const char *const COLORS[] = {"#d55e00", "#0072b2", "#009e73",
                                     "#cc79a7", "#e69f00", "#56b4e9"};

typedef struct {
    double low, high, tick;
} Scale;

typedef struct {
    FILE *file;
    const Results *results;
    Scale time, psnr;
} Plot;

/* About six ticks, at 1, 2 or 5 times a power of ten. */
static Scale scale_over(double low, double high) {
    const double rough = (high - low) / 6, power = pow(10, floor(log10(rough)));
    const double tick = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
    return (Scale){tick * floor(low / tick), tick * ceil(high / tick), tick};
}

static double x_of(const Plot *plot, double ms) {
    return LEFT + (RIGHT - LEFT) * (ms - plot->time.low) / (plot->time.high - plot->time.low);
}

static double y_of(const Plot *plot, double psnr) {
    return BOTTOM - (BOTTOM - TOP) * (psnr - plot->psnr.low) / (plot->psnr.high - plot->psnr.low);
}

static void put_text(const Plot *plot, double x, double y, const char *anchor, const char *text) {
    fprintf(plot->file, "<text x='%.1f' y='%.1f' text-anchor='%s'>", x, y, anchor);
    put_html(plot->file, text);
    fputs("</text>\n", plot->file);
}

static void put_number(const Plot *plot, double x, double y, const char *anchor, double number) {
    char text[32];
    snprintf(text, sizeof text, "%g", number);
    put_text(plot, x, y, anchor, text);
}

static void draw_axes(const Plot *plot) {
    for (int i = 0; i <= lround((plot->time.high - plot->time.low) / plot->time.tick); i++) {
        const double ms = plot->time.low + i * plot->time.tick;
        fprintf(plot->file, "<path d='M%.1f %dV%d' stroke='#e6e6e6'/>\n", x_of(plot, ms), TOP,
                BOTTOM);
        put_number(plot, x_of(plot, ms), BOTTOM + 18, "middle", ms);
    }
    for (int i = 0; i <= lround((plot->psnr.high - plot->psnr.low) / plot->psnr.tick); i++) {
        const double psnr = plot->psnr.low + i * plot->psnr.tick;
        fprintf(plot->file, "<path d='M%d %.1fH%d' stroke='#e6e6e6'/>\n", LEFT, y_of(plot, psnr),
                RIGHT);
        put_number(plot, LEFT - 8, y_of(plot, psnr) + 4, "end", psnr);
    }
    const double target = y_of(plot, plot->results->target_psnr);
    fprintf(plot->file, "<path d='M%d %.1fH%d' stroke='#777' stroke-dasharray='5 4'/>\n", LEFT,
            target, RIGHT);
    put_text(plot, LEFT + 6, target - 6, "start", "target");
    put_text(plot, (LEFT + RIGHT) / 2.0, BOTTOM + 40, "middle", "Milliseconds a frame");
    put_text(
        plot, 16, TOP - 14, "start",
        "PSNR against a converged render, in dB. Numbers are steps, and bars span the repeats.");
}

static void draw_point(const Plot *plot, const Result *result, const char *color) {
    const double x = x_of(plot, result->frame.median), y = y_of(plot, result->psnr);
    fprintf(plot->file, "<path d='M%.1f %.1fH%.1f' stroke='%s'/>\n",
            x_of(plot, result->frame.least), y, x_of(plot, result->frame.most), color);
    fprintf(plot->file, "<circle cx='%.1f' cy='%.1f' r='4' fill='%s'/>\n", x, y, color);
    put_number(plot, x - 6, y - 7, "end", result->iterations);
}

static void draw_series(const Plot *plot, const Result *first, const Result *end, int index) {
    const char *color = COLORS[(size_t)index % (sizeof COLORS / sizeof *COLORS)];
    fprintf(plot->file, "<polyline fill='none' stroke='%s' stroke-width='2' points='", color);
    for (const Result *result = first; result < end; result++)
        fprintf(plot->file, "%.1f,%.1f ", x_of(plot, result->frame.median),
                y_of(plot, result->psnr));
    fputs("'/>\n", plot->file);
    for (const Result *result = first; result < end; result++) draw_point(plot, result, color);

    char name[MAX_LABEL];
    describe_case(name, plot->results, first, AXIS_ITERATIONS);
    const int y = LEGEND_TOP + index * LEGEND_ROW;
    fprintf(plot->file, "<circle cx='%d' cy='%d' r='4' fill='%s'/>\n", LEFT, y - 4, color);
    put_text(plot, LEFT + 12, y, "start", *name ? name : first->labels[AXIS_SCENE]);
}

void write_svg(FILE *file, const Results *results) {
    const Result *end = results->cases + results->count;
    double slowest = 0, worst = results->target_psnr, best = results->target_psnr;
    int series = 0;
    for (const Result *result = results->cases; result < end; result = series_end(results, result))
        series++;
    for (const Result *result = results->cases; result < end; result++) {
        slowest = fmax(slowest, result->frame.most);
        worst = fmin(worst, result->psnr);
        best = fmax(best, result->psnr);
    }
    const Plot plot = {file, results, scale_over(0, slowest), scale_over(worst - 1, best + 1)};
    const int height = LEGEND_TOP + series * LEGEND_ROW;
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
            "font-family='sans-serif' font-size='12' fill='#333'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n"
            "<text x='16' y='28' font-size='15' font-weight='bold'>Time against error on ",
            WIDTH, height, WIDTH, height);
    put_html(file, results->cpu);
    fputs("</text>\n", file);
    draw_axes(&plot);
    const Result *first = results->cases;
    for (int i = 0; i < series; i++, first = series_end(results, first))
        draw_series(&plot, first, series_end(results, first), i);
    fputs("</svg>\n", file);
}
