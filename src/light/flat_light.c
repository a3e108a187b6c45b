/* The public calls that spread light over a 2D grid: they check their arguments, and run
 * spread_light() for each channel. */
#include "base/error.h"
#include "base/guard.h"
#include "base/path.h"
#include "image/data_file.h"
#include "image/image_file.h"
#include "light/spread.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_ABSORPTION 0.1F

enum { MAX_SIDE = 16384 };

static marbler_status check_sources(const LightGrid *grid, const marbler_source *sources,
                                    size_t count, int channels, marbler_error *error) {
    for (const marbler_source *source = sources; count-- > 0; source++) {
        if (source->x < 0 || source->x >= grid->width || source->y < 0 ||
            source->y >= grid->height) {
            return BAD_INPUT(error, "the source at %d,%d is outside the %dx%d grid", source->x,
                             source->y, grid->width, grid->height);
        }
        for (int c = 0; c < channels; c++) {
            if (!isfinite(source->levels[c]) || source->levels[c] < 0)
                return BAD_INPUT(error, "the source at %d,%d needs a level of 0 or more", source->x,
                                 source->y);
        }
    }
    return MARBLER_OK;
}

static marbler_status check_grid(const LightGrid *grid, marbler_error *error) {
    if (grid->width < 1 || grid->height < 1 || grid->width > MAX_SIDE || grid->height > MAX_SIDE)
        return BAD_INPUT(error, "a grid has 1 to %d cells a side, not %dx%d", MAX_SIDE, grid->width,
                         grid->height);
    for (int i = 0; grid->absorption && i < grid->width * grid->height; i++) {
        if (!(grid->absorption[i] >= 0))
            return BAD_INPUT(error, "the absorption at %d,%d is not 0 or more", i % grid->width,
                             i / grid->width);
    }
    return MARBLER_OK;
}

marbler_status marbler_spread_light(int width, int height, const float *absorption,
                                    const marbler_source *sources, size_t source_count,
                                    marbler_metric metric, int channels, float *light,
                                    marbler_error *error) {
    NOT_NULL(error, light);
    LightGrid grid = {width, height, absorption, NULL};
    if (channels != 1 && channels != 3)
        return BAD_INPUT(error, "light has 1 or 3 channels, not %d", channels);
    TRY(check_grid(&grid, error));
    TRY(check_sources(&grid, sources, source_count, channels, error));
    const size_t cells = (size_t)width * (size_t)height;
    float *uniform = absorption ? NULL : malloc(cells * sizeof *uniform);
    for (size_t i = 0; uniform && i < cells; i++) uniform[i] = DEFAULT_ABSORPTION;
    if (uniform) grid.absorption = uniform;
    grid.levels = malloc(cells * sizeof *grid.levels);

    marbler_status status = grid.absorption && grid.levels ? MARBLER_OK : NO_MEMORY(error);
    for (int c = 0; status == MARBLER_OK && c < channels; c++) {
        memset(grid.levels, 0, cells * sizeof *grid.levels);
        for (size_t i = 0; i < source_count; i++) {
            double *level = &grid.levels[sources[i].y * width + sources[i].x];
            *level = fmax(*level, sources[i].levels[c]);
        }
        status = spread_light(&grid, metric, error);
        for (size_t i = 0; i < cells; i++)
            light[i * (size_t)channels + (size_t)c] = (float)grid.levels[i];
    }
    free(grid.levels);
    free(uniform);
    return status;
}

static marbler_status load_absorption(Image *absorption, const char *path, double scale,
                                      marbler_error *error) {
    Image file;
    TRY(image_load(&file, path, error));
    *absorption = (Image){file.width, file.height, .channels = 1};
    const marbler_status status = image_make_floats(absorption, error);
    for (size_t i = 0; status == MARBLER_OK && i < image_sample_count(absorption); i++)
        absorption->floats[i] = (float)(scale * image_sample(&file, i * (size_t)file.channels));
    image_free(&file);
    return status;
}

static int channels_for(const marbler_source *sources, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (sources[i].levels[0] != sources[i].levels[1] ||
            sources[i].levels[0] != sources[i].levels[2])
            return 3;
    }
    return 1;
}

marbler_status marbler_save_light(const char *absorption_path, double scale,
                                  const marbler_source *sources, size_t source_count,
                                  marbler_metric metric, double ambient, const char *path,
                                  marbler_error *error) {
    NOT_NULL(error, absorption_path, path);
    if (!isfinite(scale + ambient) || scale < 0 || ambient < 0)
        return BAD_INPUT(error, "the scale and the ambient level must be 0 or more");
    TRY(guard_check_against(&absorption_path, 1, "the absorption map itself", path, error));
    TRY(data_prepare(path, error));
    Image absorption;
    TRY(load_absorption(&absorption, absorption_path, scale, error));
    Image light = {absorption.width, absorption.height,
                   .channels = channels_for(sources, source_count)};
    marbler_status status = image_make_floats(&light, error);
    if (status == MARBLER_OK) {
        status = marbler_spread_light(light.width, light.height, absorption.floats, sources,
                                      source_count, metric, light.channels, light.floats, error);
    }
    for (size_t i = 0; status == MARBLER_OK && i < image_sample_count(&light); i++)
        light.floats[i] = fmaxf(light.floats[i], (float)ambient);
    if (status == MARBLER_OK) status = data_save(&light, path, error);
    image_free(&absorption);
    image_free(&light);
    return status;
}
