/* Gathers a cloud's settings, maps and inner light into one asset. */
#include "render/interior/cloud/inner_light.h"
#include "render/interior/interior.h"

static CloudField acquire_field(Lease *lease, const InteriorSpec *spec) {
    const MarbleParams *params = spec->params;
    const Detail detail = spec->detail;
    /* Rough glass varies a ray's bend by about this angle. The ray goes about as far to the
     * cloud as the cloud is from the centre, so the height map is blurred by the same angle. */
    const double blur = (1 - 1.0 / spec->optics.ior) * square(params->surface_roughness);
    return (CloudField){
        .height = acquire_height_map(lease, params, spec->images->height, detail.surface, blur,
                                     detail.most_texels),
        .displacement = acquire_displacement_map(lease, params, spec->images->displacement,
                                                 detail.surface, detail.most_texels / 2),
        .picture =
            acquire_round_picture(lease, spec->images->cloud, detail.surface, "volume.image"),
        /* A scroll that moves nothing would still have the marble's light baked for each frame. */
        .scroll = params->volume_displacement > 0 ? spec->progress.scroll : (Scroll){0}};
}

static InnerSources inner_sources_of(const InteriorSpec *spec) {
    const MarbleParams *params = spec->params;
    return (InnerSources){.key = params->inner_light_outside > 0
                                     ? rotate(spec->to_marble, *spec->to_key_light)
                                     : (Vec3){0},
                          .core = params->inner_light_core,
                          .outside = params->inner_light_outside,
                          .fade = params->inner_light_fade,
                          .shadow = params->inner_light_shadow,
                          .lamps = params->inner_light_points};
}

const CloudVolume *acquire_cloud(Lease *lease, const InteriorSpec *spec, Interior *interior) {
    const bool is_lit = spec->params->inner_light && spec->to_key_light;
    CloudVolume volume = {acquire_field(lease, spec),
                          .cloud = cloud_of(spec->params, spec->optics, is_lit)};
    if (is_lit) {
        volume.sources = inner_sources_of(spec);
        volume.field.light = acquire_inner_light(lease, &volume);
    }
    if (has_hard_edges(&volume.cloud)) note_feature(interior, 0);
    static const AssetKind KIND = VALUE_ASSET(CloudVolume);
    return interior->cloud = lease_acquire(lease, &KIND, &volume, "volume");
}
