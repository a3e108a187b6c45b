/* Finds lamps by mean shift (Comaniciu and Meer, 2002). A small cone starts at the brightest texel
 * of the brightest region. It moves to the centroid of the light in it, and widens for as long as
 * that light fills it. So it stays tight round a sun, and grows to hold a window. */
#include "light/lamps.h"

#include "base/error.h"
#include "base/tasks.h"
#include "image/resample.h"
#include "light/panorama.h"

#include <stdlib.h>

enum { WIDTH = 256, HEIGHT = WIDTH / 2, REST_WIDTH = 64 };

/* A texel belongs to a lamp if it is this many times as bright as the panorama's mean. */
#define CONTRAST 2.0

/* A lamp with less than this share of all the light is not worth a shadow of its own. */
#define LEAST_SHARE 0.02

/* A lamp has one hue, and leaves light of another to become a lamp of its own. These are the least
 * and the most by which a channel of that other light differs, in a colour whose grey is 1. */
#define SAME_HUE 0.35
#define OTHER_HUE 0.7

/* In radians: the region in which light is first added up, and the cone's least and largest size.
 */
#define REGION_RADIUS 0.35
#define LEAST_CONE 0.05
#define WIDEST_CONE 0.6

/* The cone is kept this many times as wide as the lamp that it holds so far. */
#define CONE_MARGIN 1.6
enum { SHIFTS = 10, MOST_REGIONS = 256 };

/* A texel that stands out from its surroundings. */
typedef struct {
    Vec3 direction;
    float *rgb;   /* in the panorama */
    Color excess; /* the part of its light that stands out, and that no lamp has taken */
    double solid_angle;
    double power; /* of that part, in grey */
} Bright;

typedef struct {
    Bright *texels;
    int count;
    double total_power; /* of the whole panorama, or of its upper half */
} Brights;

static double grey_of(const float *rgb) { return ((double)rgb[0] + rgb[1] + rgb[2]) / 3; }

static double texel_solid_angle(int y, int width) {
    return cos(row_latitude(y, width / 2)) * square(2 * PI / width);
}

static Vec3 texel_direction(int x, int y, int width) {
    const double latitude = row_latitude(y, width / 2), longitude = column_longitude(x, width);
    return (Vec3){cos(latitude) * cos(longitude), sin(latitude), cos(latitude) * sin(longitude)};
}

/* The mean radiance of the first `rows`, where no texel counts for more than `most`. */
static double mean_radiance(const Image *panorama, int rows, double most) {
    double sum = 0;
    for (int y = 0; y < rows; y++) {
        double row = 0;
        for (int x = 0; x < WIDTH; x++)
            row += lesser(grey_of(panorama_row(panorama, y) + (ptrdiff_t)3 * x), most);
        sum += row * texel_solid_angle(y, WIDTH);
    }
    return sum / (4 * PI * rows / HEIGHT);
}

/* A lamp takes a bright texel's light down to the level of the background, not to black. */
static void list_brights(Brights *brights, const Image *panorama, int rows) {
    const double mean = mean_radiance(panorama, rows, INFINITY),
                 background = mean_radiance(panorama, rows, CONTRAST * mean),
                 threshold = CONTRAST * background;
    brights->total_power = mean * 4 * PI * rows / HEIGHT;
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < WIDTH; x++) {
            float *rgb = panorama_row(panorama, y) + (ptrdiff_t)3 * x;
            const double grey = grey_of(rgb);
            if (grey <= threshold) continue;
            const double share = smoothstep(threshold, 1.5 * threshold + 1e-30, grey) *
                                 (1 - background / grey),
                         solid_angle = texel_solid_angle(y, WIDTH);
            brights->texels[brights->count++] =
                (Bright){texel_direction(x, y, WIDTH), rgb,
                         color_scale((Color){{rgb[0], rgb[1], rgb[2]}}, share), solid_angle,
                         grey * share * solid_angle};
        }
    }
}

/* The sum of the directions within a cone, each as long as its power, and the sum of the powers. */
typedef struct {
    Vec3 pull;
    double power;
} Moments;

/* How much of a texel can belong to a lamp of that hue, which has a grey of 1. */
static double likeness(const Bright *texel, const Color *hue) {
    const double scale = 1 / (grey_of(texel->excess.rgb) + 1e-30);
    double most = 0;
    for (int c = 0; c < 3; c++)
        most = greater(most, fabs(texel->excess.rgb[c] * scale - hue->rgb[c]));
    return 1 - smoothstep(SAME_HUE, OTHER_HUE, most);
}

/* With no `hue`, every texel in the cone counts. */
static Moments moments_within(const Brights *brights, Vec3 axis, double radius, const Color *hue) {
    const double cosine = cos(radius);
    Moments sum = {0};
    for (const Bright *texel = brights->texels; texel < brights->texels + brights->count; texel++) {
        if (vec3_dot(texel->direction, axis) < cosine) continue;
        const double power = texel->power * (hue ? likeness(texel, hue) : 1);
        sum.pull = vec3_along(sum.pull, texel->direction, power);
        sum.power += power;
    }
    return sum;
}

static double texel_radiance(const Bright *texel) { return texel->power / texel->solid_angle; }

/* A place at which the search for a lamp could start. */
typedef struct {
    Vec3 direction;
    double score; /* negative if no light is left there */
} LampCandidate;

/* The brightest texel from `first` up to `end`, scored by the power of the region round it. Among
 * starts in one region, the brightest texel wins by the score's second term. */
static LampCandidate candidate_among(const Brights *brights, int first, int end) {
    const Bright *peak = &brights->texels[first];
    for (const Bright *each = peak; each < brights->texels + end; each++)
        peak = texel_radiance(each) > texel_radiance(peak) ? each : peak;
    if (peak->power == 0) return (LampCandidate){.score = -1};
    return (LampCandidate){peak->direction,
                           moments_within(brights, peak->direction, REGION_RADIUS, NULL).power +
                               texel_radiance(peak) * square(LEAST_CONE)};
}

/* One start is tried in each of many short runs of the list, which must not be empty. */
static Vec3 brightest_start(const Brights *brights) {
    const int run = divide_up(brights->count, MOST_REGIONS), runs = divide_up(brights->count, run);
    LampCandidate starts[MOST_REGIONS], best = {{0, 1, 0}, -1};
    PARALLEL
    for (int i = 0; i < runs; i++)
        starts[i] = candidate_among(brights, i * run, min_int((i + 1) * run, brights->count));
    for (int i = 0; i < runs; i++) best = starts[i].score > best.score ? starts[i] : best;
    return best.direction;
}

/* The colour of the light round a direction, scaled to a grey of 1. */
static Color hue_round(const Brights *brights, Vec3 axis) {
    const double least_cosine = cos(LEAST_CONE);
    Color sum = {{1e-30F, 1e-30F, 1e-30F}};
    for (const Bright *texel = brights->texels; texel < brights->texels + brights->count; texel++) {
        if (vec3_dot(texel->direction, axis) >= least_cosine) sum = color_add(sum, texel->excess);
    }
    return color_scale(sum, 1 / grey_of(sum.rgb));
}

/* Takes the light of one hue in a cone out of the panorama. Returns what it gave a white surface
 * that faces the cone. */
static Color take_cone(Brights *brights, Vec3 axis, double cone, const Color *hue) {
    const double least_cosine = cos(cone);
    Color sum = {0};
    for (Bright *texel = brights->texels; texel < brights->texels + brights->count; texel++) {
        const double cosine = vec3_dot(texel->direction, axis);
        if (cosine < least_cosine) continue;
        const double share = likeness(texel, hue);
        const Color taken = color_scale(texel->excess, share);
        sum = color_add(sum, color_scale(taken, texel->solid_angle * cosine / PI));
        for (int c = 0; c < 3; c++) texel->rgb[c] = (float)greater(texel->rgb[c] - taken.rgb[c], 0);
        texel->excess = color_scale(texel->excess, 1 - share);
        texel->power *= 1 - share;
    }
    return sum;
}

/* Takes one lamp's light out of the panorama, unless that is too little. */
static bool take_lamp(Lamp *lamp, Brights *brights) {
    Vec3 axis = brightest_start(brights);
    const Color hue = hue_round(brights, axis);
    double cone = LEAST_CONE, radius = 0;
    for (int shift = 1;; shift++) {
        const Moments moments = moments_within(brights, axis, cone, &hue);
        if (moments.power <= 0) return false;
        if (shift == SHIFTS && moments.power < LEAST_SHARE * brights->total_power) return false;
        /* Over a disc, the mean direction falls short of 1 by a quarter of the radius squared. */
        radius = 2 * sqrt(greater(1 - vec3_length(moments.pull) / moments.power, 0));
        axis = vec3_normalize(moments.pull);
        if (shift == SHIFTS) break;
        cone = clamp(CONE_MARGIN * radius, LEAST_CONE, WIDEST_CONE);
    }
    *lamp = (Lamp){axis, greater(radius, PI / WIDTH / 2), take_cone(brights, axis, cone, &hue)};
    return true;
}

/* Keeps the lamps in order of brightness. qsort() would leave the order of equally bright ones to
 * the C library. */
static void insert_lamp(SplitPanorama *split, Lamp lamp) {
    int at = split->count++;
    for (; at > 0 && grey_of(split->lamps[at - 1].color.rgb) < grey_of(lamp.color.rgb); at--)
        split->lamps[at] = split->lamps[at - 1];
    split->lamps[at] = lamp;
}

marbler_status panorama_split(SplitPanorama *split, const Image *panorama, bool only_above,
                              marbler_error *error) {
    *split = (SplitPanorama){0};
    TRY(image_resampled(&split->rest, panorama, WIDTH, HEIGHT, 0, error));
    Brights brights = {.texels = calloc((size_t)WIDTH * HEIGHT, sizeof(Bright))};
    if (!brights.texels) return NO_MEMORY(error);
    list_brights(&brights, &split->rest, only_above ? HEIGHT / 2 : HEIGHT);
    Lamp lamp = {0};
    while (brights.count > 0 && split->count < MAX_FOUND_LAMPS && take_lamp(&lamp, &brights))
        insert_lamp(split, lamp);
    free(brights.texels);
    return image_resize(&split->rest, REST_WIDTH, REST_WIDTH / 2, 0, error);
}

/* The first turn adds up how much of the lamp the texels hold, and the second draws it. */
void panorama_add_lamp(Image *panorama, Lamp lamp) {
    const int width = panorama->width;
    const double texel = 2 * PI / width, radius = greater(lamp.radius, texel),
                 latitude = asin(clamp(lamp.direction.y, -1, 1)),
                 least_cosine = cos(radius + texel);
    double irradiance = 0;
    for (int turn = 0; turn < 2; turn++) {
        for (int y = 0; y < panorama->height; y++) {
            if (fabs(row_latitude(y, panorama->height) - latitude) > radius + texel) continue;
            for (int x = 0; x < width; x++) {
                const double cosine = vec3_dot(texel_direction(x, y, width), lamp.direction);
                if (cosine < least_cosine) continue;
                const double cover = clamp((radius - acos(lesser(cosine, 1))) / texel + 0.5, 0, 1);
                if (turn == 0) irradiance += cover * cosine * texel_solid_angle(y, width) / PI;
                for (int c = 0; turn == 1 && c < 3; c++)
                    panorama_row(panorama, y)[3 * x + c] +=
                        (float)(lamp.color.rgb[c] * cover / irradiance);
            }
        }
    }
}

Color panorama_floor_light(const Image *panorama) {
    double sums[3] = {0}, weights = 0;
    for (int y = 0; y < panorama->height / 2; y++) {
        const double weight =
            sin(row_latitude(y, panorama->height)) * texel_solid_angle(y, panorama->width);
        weights += weight * panorama->width;
        for (int i = 0; i < 3 * panorama->width; i++)
            sums[i % 3] += weight * panorama_row(panorama, y)[i];
    }
    return (Color){
        {(float)(sums[0] / weights), (float)(sums[1] / weights), (float)(sums[2] / weights)}};
}

/* The horizon cuts a circular segment off the lamp. What is left keeps its area and its centroid.
 */
Lamp lamp_above_horizon(Lamp lamp) {
    const double elevation = asin(clamp(lamp.direction.y, -1, 1));
    if (elevation >= lamp.radius) return lamp;
    const double cut = clamp(elevation / lamp.radius, -1, 1), half_chord = sqrt(1 - square(cut)),
                 share = 0.5 + (cut * half_chord + asin(cut)) / PI;
    if (share < 1e-6) return (Lamp){lamp.direction, lamp.radius, {{0, 0, 0}}};
    const double raised =
        elevation + lamp.radius * 2 * half_chord * square(half_chord) / (3 * PI * share);
    const Vec3 level = vec3_normalize((Vec3){lamp.direction.x, 0, lamp.direction.z});
    return (Lamp){vec3_along((Vec3){0, sin(raised), 0}, level, cos(raised)),
                  lamp.radius * sqrt(share), color_scale(lamp.color, share)};
}
