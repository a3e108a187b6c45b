/* The panels and wall colours of the built-in environments.
 *
 * Glass reflects a twenty-fifth of the light, so only bright, crisp shapes show in it. The
 * panels stand all round each room, so that an orbiting camera always has some behind it and
 * some on the rim. */
#include "light/rooms.h"

/* clang-format off */
static const Panel STUDIO[] = {
    /* where     half size     corner  edge   panes  top               bottom */
    /* Daylight, from two windows. */
    { -66,  32,  0.33,  0.46,  0.020, 0.006,  2, 3,  {{22, 25, 32}},   {{0.9F, 1.1F, 1.7F}}},
    { 125,  40,  0.34,  0.28,  0.020, 0.006,  3, 2,  {{10, 12, 15}},   {{0.8F, 0.9F, 1.2F}}},
    /* Soft boxes: one overhead, and two tall strips that draw the rim. */
    {  20,  84,  0.42,  0.20,  0.100, 0.015,  1, 1,  {{6, 6, 6.4F}},   {{0.9F, 0.9F, 1.0F}}},
    { 108, -24,  0.075, 0.62,  0.075, 0.012,  1, 1,  {{20, 15, 10}},   {{0.2F, 0.1F, 0.05F}}},
    {-142, -20,  0.045, 0.55,  0.045, 0.012,  1, 1,  {{9, 11, 15}},    {{0.1F, 0.1F, 0.2F}}},
    /* A pool of light on the floor, so that the cloud shows in the lower half too. */
    {   0, -90,  0.80,  0.80,  0.800, 0.700,  1, 1,  {{0.7F, 0.5F, 0.5F}}, {{0.7F, 0.5F, 0.5F}}},
    /* Small lamps, for glints. */
    {  44,  30,  0.024, 0.024, 0.024, 0.010,  1, 1,  {{190, 150, 105}}, {{190, 150, 105}}},
    {  54,  24,  0.014, 0.014, 0.014, 0.010,  1, 1,  {{140, 110, 75}},  {{140, 110, 75}}},
    {-150,  48,  0.024, 0.024, 0.024, 0.010,  1, 1,  {{170, 140, 110}}, {{170, 140, 110}}},
};

/* A bright table by a window, with the sun high behind it. */
static const Panel DAYLIGHT[] = {
    {-128,  42,  0.035, 0.035, 0.035, 0.012,  1, 1,  {{1050, 960, 820}}, {{1050, 960, 820}}},
    { -52,  34,  0.30,  0.36,  0.015, 0.006,  2, 2,  {{9, 10, 12}},    {{1.6F, 1.8F, 2.2F}}},
    {  98,  14,  0.06,  0.55,  0.060, 0.012,  1, 1,  {{9, 8.4F, 7.6F}}, {{1, 0.9F, 0.8F}}},
    {  30,  70,  0.30,  0.10,  0.100, 0.020,  1, 1,  {{3, 3, 3.2F}},   {{1, 1, 1}}},
};

/* A low sun in its haze, and bars of lit cloud. */
static const Panel SUNSET[] = {
    {-115,  19,  0.025, 0.025, 0.025, 0.010,  1, 1,  {{3000, 1750, 750}}, {{3000, 1750, 750}}},
    {-115,  12,  0.70,  0.45,  0.450, 0.450,  1, 1,  {{1.2F, 0.5F, 0.2F}}, {{3.2F, 1.2F, 0.3F}}},
    { -48,  34,  0.50,  0.035, 0.035, 0.035,  1, 1,  {{4, 2.2F, 2.2F}}, {{14, 7, 3.5F}}},
    { -30,  46,  0.36,  0.025, 0.025, 0.025,  1, 1,  {{3, 2, 2.6F}},   {{9, 5, 3.6F}}},
    { 140,  30,  0.55,  0.035, 0.035, 0.035,  1, 1,  {{2, 1.3F, 1.8F}}, {{7, 3.4F, 2.6F}}},
    {  62,  28,  0.028, 0.028, 0.028, 0.008,  1, 1,  {{22, 26, 34}},   {{22, 26, 34}}},
};

/* Tubes of colour in the dark. */
static const Panel NEON[] = {
    { -78,  12,  0.030, 0.80,  0.030, 0.012,  1, 1,  {{34, 2, 18}},    {{8, 0.2F, 9}}},
    { -96,  12,  0.016, 0.70,  0.016, 0.012,  1, 1,  {{20, 1, 16}},    {{3, 0.1F, 6}}},
    {  88,   4,  0.030, 0.85,  0.030, 0.012,  1, 1,  {{1.5F, 20, 32}}, {{0.2F, 3, 12}}},
    { 106,   4,  0.016, 0.70,  0.016, 0.012,  1, 1,  {{1, 10, 22}},    {{0.1F, 1, 6}}},
    { -10,  62,  0.40,  0.018, 0.018, 0.012,  1, 1,  {{15, 14, 20}},   {{15, 14, 20}}},
    { 170,  48,  0.45,  0.018, 0.018, 0.012,  1, 1,  {{26, 11, 3}},    {{26, 11, 3}}},
};

/* A black room with a spotlight, and white bars all round for glass to split into colours. */
#define BAR(azimuth, elevation, half_width, half_height) \
    {azimuth, elevation, half_width, half_height, 0.012, 0.008, 1, 1, {{14, 14, 14}}, {{2, 2, 2}}}
static const Panel STRIPS[] = {
    {-140,  40,  0.020, 0.020, 0.020, 0.008,  1, 1,  {{2600, 2600, 2600}}, {{2600, 2600, 2600}}},
    BAR(-168, -12, 0.020, 0.75), BAR(-138, -22, 0.012, 0.55), BAR(-104,  -4, 0.026, 0.80),
    BAR( -62, -14, 0.016, 0.70), BAR( -18, -20, 0.012, 0.50), BAR(  36, -10, 0.022, 0.75),
    BAR(  78, -22, 0.012, 0.55), BAR( 114,  -6, 0.026, 0.80), BAR( 150, -18, 0.014, 0.60),
    BAR( 175,  30, 0.50, 0.014), BAR( -55,  48, 0.45, 0.014), BAR(  70,  40, 0.45, 0.014),
};

/* The sun, in a window of the study that scripts/draw_room.py draws. */
static const Panel STUDY[] = {
    {-114,  33,  0.035, 0.035, 0.035, 0.012,  1, 1,  {{1030, 970, 860}}, {{1030, 970, 860}}},
};

#define PANELS(list) .panels = (list), .panel_count = LENGTH_OF(list)

const Room ROOMS[] = {
    /* floor                    horizon                    ceiling                      reaches */
    {{{0.10F, 0.06F, 0.05F}},   {{0.26F, 0.21F, 0.21F}},   {{0.10F, 0.11F, 0.14F}},     0.7,  1,   PANELS(STUDIO)},
    {{{0.50F, 0.47F, 0.44F}},   {{0.62F, 0.62F, 0.64F}},   {{0.20F, 0.25F, 0.34F}},     0.4,  0.8, PANELS(DAYLIGHT)},
    {{{0.07F, 0.045F, 0.05F}},  {{0.85F, 0.42F, 0.30F}},   {{0.10F, 0.17F, 0.40F}},     0.25, 0.6, PANELS(SUNSET)},
    {{{0.004F, 0.004F, 0.01F}}, {{0.03F, 0.018F, 0.06F}},  {{0.006F, 0.008F, 0.02F}},   0.5,  0.7, PANELS(NEON)},
    {{{0.004F, 0.004F, 0.005F}}, {{0.02F, 0.02F, 0.025F}}, {{0.008F, 0.008F, 0.01F}},   0.5,  0.7, PANELS(STRIPS)},
    {PANELS(STUDY), .picture = "room"},
};
/* clang-format on */
