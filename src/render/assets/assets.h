/* A scene's image files, and the maps that are made from those or from its generators. All are
 * assets, kept in the cache that cache.h describes. */
#pragma once

#include "base/rotation.h"
#include "image/map.h"
#include "image/voxels.h"
#include "lettering/lettering.h"
#include "noise/bake.h"
#include "render/assets/cache.h"
#include "render/assets/model.h"
#include "scene/model/input_files.h"
#include "scene/resolve/resolve.h"

/* ---- The scene and its files ---- */

/* The files of an inlay or a decal. Each is NULL unless it names one. */
typedef struct {
    const Image *image;
    const Font *font;
} PictureFiles;

/* The images of one marble. Each is NULL where the scene generates that map, or has no use for it.
 */
typedef struct {
    const Image *height, *displacement, *scratches;
    const Image *cloud, *core, *bands; /* pictures */
    PictureFiles inlay, decals[MAX_DECALS];
    const Voxels *smoke;
    const FigureModel *figure;
} MarbleImages;

/* The images that all marbles share, which are NULL in the same cases. */
typedef struct {
    const Image *walls, *panorama, *plate, *floor;
} WorldImages;

/* A resolved scene with all its files read, so that no frame goes back to the disk. */
typedef struct {
    Resolved resolved;
    const marbler_scene *scene; /* the resolved one, for the world's keys */
    WorldImages world_images;
    MarbleImages *images; /* of each marble */
    InputDigest inputs;   /* of the very bytes that were read */
    Warnings warnings;
    Lease lease;
} LoadedScene;

/* Free it even after a failure. */
marbler_status loaded_scene_create(LoadedScene *loaded, const marbler_scene *scene, Cache *cache,
                                   marbler_error *error);
void loaded_scene_free(LoadedScene *loaded);

/* ---- Maps round a marble ---- */

/* How fine a marble's assets need to be: the smallest angles that the frame shows, in radians. */
typedef struct {
    double surface;    /* between samples on the marble, as seen from its centre */
    double reflection; /* between the mirror rays of those samples */
    double scenery;    /* between the camera's rays */
    int most_texels;   /* the widest that a generated height map may be */
} Detail;

/* How many texels round the equator it takes to show an angle. */
static inline int texels_round(double angle) { return (int)clamp(2 * PI / angle, 64, 32768); }

/* `footprint` is the smallest angle that the picture shows, seen from the marble's centre, and
 * `blur` the angle that rough glass smears the map over. No generator bakes a map that is wider
 * than `most_width`. */
const Map *acquire_height_map(Lease *lease, const MarbleParams *marble, const Image *image,
                              double footprint, double blur, int most_width);
const Map *acquire_displacement_map(Lease *lease, const MarbleParams *marble, const Image *image,
                                    double footprint, int most_width);
const Map *acquire_scratch_map(Lease *lease, const MarbleParams *marble, const Image *image,
                               double footprint);

/* ---- Pictures, as colour maps ---- */

/* The side of a picture's map that shows so many texels. It is a power of two. */
static inline int picture_side_of(double texels) {
    return (int)exp2(ceil(log2(clamp(texels, 64, 4096))));
}

const Map *acquire_picture(Lease *lease, const Image *image, int most_side, bool is_flat,
                           const char *key);

/* A picture that wraps round a marble, in latitude and longitude. NULL if `image` is NULL. `key`
 * is the scene key to name in an error. */
const Map *acquire_round_picture(Lease *lease, const Image *image, double footprint,
                                 const char *key);

/* marble.mirror makes a marble's axes left-handed. What must not be mirrored, such as lettering,
 * lives in the axes that this takes those to. */
static inline Rotation unmirroring(bool is_mirrored) {
    return (Rotation){{1, 0, 0}, {0, 1, 0}, {0, 0, is_mirrored ? -1 : 1}};
}

/* A *plate* is the picture of background.image, which fills the frame. */
typedef struct {
    Map map;      /* a mipmap, for rays through glass */
    Image pixels; /* linear light at the film's size, for pixels that see it directly */
} Plate;

/* Where the image is transparent, it shows `matte`. */
const Plate *acquire_plate(Lease *lease, const Image *image, Size size, Color matte);
