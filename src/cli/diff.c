/* `marbler diff`: reports how far pairs of images differ, and fails if that is past a limit. */
#include "client/reports.h"
#include "commands.h"
#include "flags.h"
#include "pairs.h"
#include "status.h"

#include <math.h>

static const char HELP[] =
    "usage: marbler diff A B [OPTIONS]\n\n"
    "Compares two images, or the images that two folders have under the same names. It gives\n"
    "the PSNR, and the largest error in 8-bit levels. Colours count by their alpha.\n\n"
    "  -o, --output NAME    Saves a heat map: a PNG, or for folders a folder of them\n"
    "  --threshold DB       Exits with 1 if any pair's PSNR is lower\n"
    "  --max-error LEVELS   Exits with 1 if any sample is further off\n"
    "  --json               Prints JSON\n\n"
    "examples:\n"
    "  marbler render --quality draft -o draft.png\n"
    "  marbler render --quality exact -o exact.png\n"
    "  marbler diff draft.png exact.png --threshold 40 -o heat.png\n";

enum { FLAG_THRESHOLD = 256, FLAG_MAX_ERROR, FLAG_JSON };

static const Flags FLAGS = {":o:h", (const struct option[]){VALUE_FLAG("output", 'o'),
                                                            VALUE_FLAG("threshold", FLAG_THRESHOLD),
                                                            VALUE_FLAG("max-error", FLAG_MAX_ERROR),
                                                            BARE_FLAG("json", FLAG_JSON),
                                                            BARE_FLAG("help", 'h'),
                                                            {0}}};

typedef struct {
    const char *heat;
    double least_psnr, most_levels;
    bool is_json;
} Request;

static marbler_status apply_flag(void *context, int flag, const char *name, marbler_error *error) {
    Request *request = context;
    if (flag == FLAG_THRESHOLD) return flag_real(&request->least_psnr, name, 0, 1000, error);
    if (flag == FLAG_MAX_ERROR) return flag_real(&request->most_levels, name, 0, 1e9, error);
    if (flag == 'o') request->heat = optarg;
    request->is_json |= flag == FLAG_JSON;
    return MARBLER_OK;
}

static double psnr_of(marbler_difference difference) { return -10 * log10(difference.mean_square); }

/* To the thousandth, so that one 8-bit level is 1 and not a hair more. */
static double levels_of(marbler_difference difference) {
    return round(255000 * difference.largest) / 1000;
}

static bool passes(const Pair *pair, const Request *request) {
    return !pair->only_in && psnr_of(pair->difference) >= request->least_psnr &&
           levels_of(pair->difference) <= request->most_levels;
}

static void print_figures(marbler_difference difference) {
    if (difference.largest == 0) {
        fputs("identical", stdout);
    } else {
        printf("PSNR %.2f dB, largest error %g of 255", psnr_of(difference), levels_of(difference));
    }
}

static void print_table(const Pairs *pairs, marbler_difference all) {
    for (const Pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
        if (pairs->are_folders) printf("%s: ", pair->name);
        if (pair->only_in) {
            printf("only in '%s'", pair->only_in);
        } else {
            print_figures(pair->difference);
        }
        if (pair->difference.largest > 0)
            printf(" at %d,%d", pair->difference.x, pair->difference.y);
        putchar('\n');
    }
    if (!pairs->are_folders) return;
    fputs("All pairs: ", stdout);
    print_figures(all);
    putchar('\n');
}

static json_t *with_figures(json_t *json, marbler_difference difference) {
    json_object_set_new(json, "identical", json_boolean(difference.largest == 0));
    json_object_set_new(json, "psnr_db", json_figure(round(1000 * psnr_of(difference)) / 1000));
    json_object_set_new(json, "max_error", json_figure(levels_of(difference)));
    return json;
}

static json_t *pair_json(const Pair *pair, bool has_passed) {
    json_t *name = json_text(pair->name);
    if (pair->only_in)
        return json_pack("{sb so so}", "passed", has_passed, "name", name, "only_in",
                         json_text(pair->only_in));
    return with_figures(json_pack("{sb so si si}", "passed", has_passed, "name", name, "x",
                                  pair->difference.x, "y", pair->difference.y),
                        pair->difference);
}

static void print_json(const Pairs *pairs, marbler_difference all, const Request *request,
                       int failed) {
    json_t *json = with_figures(json_pack("{sb}", "passed", !failed), all), *images = json_array();
    for (const Pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++)
        json_array_append_new(images, pair_json(pair, passes(pair, request)));
    json_object_set_new(json, "images", images);
    put_json(stdout, json, 2);
}

static marbler_status judge(const Pairs *pairs, const Request *request, marbler_error *error) {
    marbler_difference all = {0};
    int failed = 0, compared = 0;
    for (const Pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
        failed += !passes(pair, request);
        compared += !pair->only_in;
        all.mean_square += pair->difference.mean_square;
        all.largest = fmax(all.largest, pair->difference.largest);
    }
    if (compared == 0) return BAD_INPUT(error, "the folders have no images under the same name");
    all.mean_square /= compared;
    if (request->is_json) {
        print_json(pairs, all, request, failed);
    } else {
        print_table(pairs, all);
    }
    TRY(flush_output(stdout, error));
    return failed ? FAIL(MARBLER_CANCELLED, error, "%d of %d differ too much, or have no partner",
                         failed, pairs->count)
                  : MARBLER_OK;
}

static marbler_status run(int argc, char **argv, marbler_error *error) {
    if (optind + 2 != argc) return BAD_INPUT(error, "expected two images or two folders");
    const char *a = argv[optind], *b = argv[optind + 1];
    Request request = {.least_psnr = -INFINITY, .most_levels = INFINITY};
    TRY(flags_apply(&FLAGS, argc, argv, apply_flag, &request, error));
    Pairs pairs;
    marbler_status status = pairs_compare(&pairs, a, b, request.heat, error);
    if (status == MARBLER_OK) status = judge(&pairs, &request, error);
    pairs_free(&pairs);
    return status;
}

int command_diff(int argc, char **argv) { return run_command(&FLAGS, HELP, run, argc, argv); }
