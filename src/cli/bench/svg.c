/* Plots error and time against the steps of the march, in two panels with one axis of steps. Each
 * series is a line in both, and a mark at the fewest steps with which it reaches the target. */
#include "reports.h"

#include "client/escape.h"

#include <math.h>

enum {
    WIDTH = 720,
    LEFT = 64,
    RIGHT = 690,
    PANEL_HEIGHT = 200,
    ERROR_TOP = 64,
    TIME_TOP = ERROR_TOP + PANEL_HEIGHT + 56,
    BOTTOM = TIME_TOP + PANEL_HEIGHT,
    LEGEND_TOP = BOTTOM + 66,
    LEGEND_ROW = 20
};

/* Okabe and Ito's colours, which stay apart for colour-blind readers. */
static const char *const COLORS[] = {"#d55e00", "#0072b2", "#009e73",
                                     "#cc79a7", "#e69f00", "#56b4e9"};

/* Maps values to pixels. Its ticks are evenly spaced, or each is twice the last. */
typedef struct {
    double low, high, tick; /* a logarithmic scale has no `tick` */
    double from, to;        /* where `low` and `high` are drawn */
} Scale;

typedef struct {
    FILE *file;
    const Results *results;
    Scale steps, psnr, time;
} Plot;

/* About six ticks, at 1, 2 or 5 times a power of ten. */
static Scale linear_scale(double low, double high, double from, double to) {
    const double rough = (high - low) / 6, power = pow(10, floor(log10(rough)));
    const double tick = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
    return (Scale){tick * floor(low / tick), tick * ceil(high / tick), tick, from, to};
}

static Scale doubling_scale(double low, double high, double from, double to) {
    const double first = exp2(floor(log2(low)));
    return (Scale){first, fmax(exp2(ceil(log2(high))), 2 * first), 0, from, to};
}

static double place_on(const Scale *scale, double value) {
    const double share = scale->tick > 0 ? (value - scale->low) / (scale->high - scale->low)
                                         : log(value / scale->low) / log(scale->high / scale->low);
    return scale->from + (scale->to - scale->from) * share;
}

/* The value of the tick of that index, or NaN past the last. */
static double tick_of(const Scale *scale, int index) {
    const double value =
        scale->tick > 0 ? scale->low + index * scale->tick : ldexp(scale->low, index);
    return value <= scale->high + scale->tick / 2 ? value : NAN;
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

static void draw_panel(const Plot *plot, const Scale *scale, const char *title) {
    for (int i = 0; !isnan(tick_of(&plot->steps, i)); i++) {
        const double x = place_on(&plot->steps, tick_of(&plot->steps, i));
        fprintf(plot->file, "<path d='M%.1f %.1fV%.1f' stroke='#e6e6e6'/>\n", x, scale->from,
                scale->to);
        put_number(plot, x, scale->from + 16, "middle", tick_of(&plot->steps, i));
    }
    for (int i = 0; !isnan(tick_of(scale, i)); i++) {
        const double y = place_on(scale, tick_of(scale, i));
        fprintf(plot->file, "<path d='M%d %.1fH%d' stroke='#e6e6e6'/>\n", LEFT, y, RIGHT);
        put_number(plot, LEFT - 8, y + 4, "end", tick_of(scale, i));
    }
    put_text(plot, 16, scale->to - 12, "start", title);
}

static void draw_axes(const Plot *plot) {
    draw_panel(plot, &plot->psnr,
               "Error: PSNR against a converged render, in dB. Higher is better.");
    draw_panel(plot, &plot->time, "Time: milliseconds a frame. Bars span the repeats.");
    put_text(plot, (LEFT + RIGHT) / 2.0, BOTTOM + 38, "middle", "Steps (volume.iterations)");
    const double target = place_on(&plot->psnr, plot->results->target_psnr);
    fprintf(plot->file, "<path d='M%d %.1fH%d' stroke='#777' stroke-dasharray='5 4'/>\n", LEFT,
            target, RIGHT);
    put_text(plot, RIGHT - 4, target + 14, "end", "target");
}

/* A series' cases are in the order in which their steps were listed. This finds the one with the
 * fewest steps above `after`, or NULL. */
static const Result *next_by_steps(const Result *first, const Result *end, int after) {
    const Result *next = NULL;
    for (const Result *each = first; each < end; each++) {
        if (each->iterations > after && (!next || each->iterations < next->iterations)) next = each;
    }
    return next;
}

static double psnr_of(const Result *result) { return result->psnr; }
static double time_of(const Result *result) { return result->frame.median; }

static void draw_line(const Plot *plot, const Result *first, const Result *end, const Scale *scale,
                      double (*value_of)(const Result *)) {
    fputs("<polyline fill='none' stroke-width='2' points='", plot->file);
    for (const Result *each = next_by_steps(first, end, 0); each;
         each = next_by_steps(first, end, each->iterations))
        fprintf(plot->file, "%.1f,%.1f ", place_on(&plot->steps, each->iterations),
                place_on(scale, value_of(each)));
    fputs("'/>\n", plot->file);
    for (const Result *each = first; each < end; each++)
        fprintf(plot->file, "<circle cx='%.1f' cy='%.1f' r='3'/>\n",
                place_on(&plot->steps, each->iterations), place_on(scale, value_of(each)));
}

/* Each series' label has a row of its own, since their marks often lie close together. */
static void mark_fewest(const Plot *plot, int steps, int index) {
    const double x = place_on(&plot->steps, steps);
    const bool is_on_left = x < (LEFT + RIGHT) / 2.0;
    const int row = index % (PANEL_HEIGHT / LEGEND_ROW);
    fprintf(plot->file, "<path d='M%.1f %dv%dM%.1f %dv%d' stroke-dasharray='2 3'/>\n", x, ERROR_TOP,
            PANEL_HEIGHT, x, TIME_TOP, PANEL_HEIGHT);
    fprintf(plot->file, "<text x='%.1f' y='%d' text-anchor='%s' stroke='none'>%d</text>\n",
            is_on_left ? x + 6 : x - 6, ERROR_TOP + PANEL_HEIGHT - 8 - row * LEGEND_ROW,
            is_on_left ? "start" : "end", steps);
}

static void draw_legend(const Plot *plot, const Result *first, int y) {
    char name[MAX_LABEL], line[2 * MAX_LABEL];
    describe_case(name, plot->results, first, AXIS_ITERATIONS);
    const char *shown = *name ? name : first->labels[AXIS_SCENE];
    const double target = plot->results->target_psnr;
    if (first->fewest_steps) {
        snprintf(line, sizeof line, "%s: %g dB from a count of %d", shown, target,
                 first->fewest_steps);
    } else {
        snprintf(line, sizeof line, "%s: no count reaches %g dB", shown, target);
    }
    put_text(plot, LEFT + 12, y, "start", line);
}

static void draw_series(const Plot *plot, const Result *first, const Result *end, int index) {
    const char *color = COLORS[(size_t)index % (sizeof COLORS / sizeof *COLORS)];
    const int legend_y = LEGEND_TOP + index * LEGEND_ROW;
    fprintf(plot->file, "<g stroke='%s' fill='%s'>\n", color, color);
    draw_line(plot, first, end, &plot->psnr, psnr_of);
    draw_line(plot, first, end, &plot->time, time_of);
    for (const Result *each = first; each < end; each++)
        fprintf(plot->file, "<path d='M%.1f %.1fV%.1f'/>\n",
                place_on(&plot->steps, each->iterations), place_on(&plot->time, each->frame.least),
                place_on(&plot->time, each->frame.most));
    if (first->fewest_steps) mark_fewest(plot, first->fewest_steps, index);
    fprintf(plot->file, "<rect x='%d' y='%d' width='8' height='8'/>\n</g>\n", LEFT - 4,
            legend_y - 8);
    draw_legend(plot, first, legend_y);
}

/* Time is on a doubling scale, since `exact` may take a hundred times as long as `normal`. */
static Plot plot_of(FILE *file, const Results *results) {
    double fewest = INFINITY, most = 0, quickest = INFINITY, slowest = 0,
           worst = results->target_psnr, best = worst;
    for (const Result *each = results->cases; each < results->cases + results->count; each++) {
        const int marked = each->fewest_steps ? each->fewest_steps : each->iterations;
        fewest = fmin(fewest, fmin(each->iterations, marked));
        most = fmax(most, fmax(each->iterations, marked));
        quickest = fmin(quickest, each->frame.least), slowest = fmax(slowest, each->frame.most);
        worst = fmin(worst, each->psnr), best = fmax(best, each->psnr);
    }
    return (Plot){file, results, doubling_scale(fewest, most, LEFT, RIGHT),
                  linear_scale(worst - 1, best + 1, ERROR_TOP + PANEL_HEIGHT, ERROR_TOP),
                  doubling_scale(fmax(quickest, 1e-3), slowest, BOTTOM, TIME_TOP)};
}

void write_svg(FILE *file, const Results *results) {
    const Result *end = results->cases + results->count;
    int series = 0;
    for (const Result *result = results->cases; result < end; result = series_end(results, result))
        series++;
    const Plot plot = plot_of(file, results);
    const int height = LEGEND_TOP + series * LEGEND_ROW;
    fprintf(
        file,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
        "font-family='sans-serif' font-size='12' fill='#333'>\n"
        "<rect width='100%%' height='100%%' fill='white'/>\n"
        "<text x='16' y='28' font-size='15' font-weight='bold'>Error and time against steps on ",
        WIDTH, height, WIDTH, height);
    put_html(file, results->cpu);
    fputs("</text>\n", file);
    draw_axes(&plot);
    const Result *first = results->cases;
    for (int i = 0; i < series; i++, first = series_end(results, first))
        draw_series(&plot, first, series_end(results, first), i);
    fputs("</svg>\n", file);
}
