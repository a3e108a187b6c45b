/* The help text and the checks that every kind of `marbler bake` shares. */
#include "kinds.h"

#include "base/error.h"

#include <getopt.h>
#include <stdio.h>

const char BAKE_HELP[] =
    "usage: marbler bake height|displacement [SCENE] [--set KEY=VALUE]... [--seed TEXT] [--size "
    "WxH] -o FILE\n"
    "       marbler bake noise2d [OPTIONS] -o FILE\n"
    "       marbler bake light --absorption IMAGE --source X,Y[,LEVEL]... [OPTIONS] -o FILE\n"
    "       marbler bake tracks [SCENE] [--set KEY=VALUE]... [--seed TEXT] [--rate N] -o "
    "FILE.csv\n\n"
    "Saves data for other programs. An image ends in .png for 16 bits, or .exr for floats.\n\n"
    "height and displacement are a scene's latitude-longitude maps.\n\n"
    "noise2d is flat Perlin noise plus 1/2:\n"
    "  --size WxH          Default: 1024x1024\n"
    "  --seed TEXT\n"
    "  --frequency N       Cells across the image (default: 8)\n"
    "  --octaves N         Default: 1\n"
    "  --persistence K     Default: 0.5\n"
    "  --tileable          Wraps at all four edges\n\n"
    "light spreads from sources, and loses each pixel's absorption on the way:\n"
    "  --source X,Y[,LEVEL]  From the top left. LEVEL is 1 by default, or R,G,B for a colour\n"
    "  --scale K           The absorption is K times the pixel (default: 1)\n"
    "  --metric NAME       octile (default) draws octagons, and euclidean circles\n"
    "  --ambient LEVEL     No pixel is darker (default: 0)\n\n"
    "tracks is where each marble is and how it has turned, as tracks.csv reads it:\n"
    "  --rate N            Rows a second for each marble (default: animation.fps)\n\n"
    "examples:\n"
    "  marbler bake height --seed alice --size 2048x1024 -o height.png\n"
    "  marbler bake noise2d --octaves 5 --tileable -o clouds.exr\n"
    "  marbler bake light --absorption height.png --scale 0.004 --source 900,500 -o light.png\n"
    "  marbler bake tracks drop --rate 120 -o drop.csv\n";

marbler_status check_baking(const char *output, int argc, char **argv, int arguments,
                            marbler_error *error) {
    if (optind + arguments < argc)
        return BAD_INPUT(error, "did not expect '%s'", argv[optind + arguments]);
    return output ? MARBLER_OK : BAD_INPUT(error, "name the file to save with -o");
}

marbler_status announce_baked(marbler_status status, const char *output) {
    if (status == MARBLER_OK) printf("Saved: '%s'\n", output);
    return status;
}
