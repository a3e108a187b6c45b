/* Dispersion, without tracing each waveband through the glass.
 *
 * A ray that meets a ball at the angle i is refracted to the angle t, and each chord then takes it
 * round the centre by pi - 2 t. It leaves at the angle i again. So another index of refraction
 * gives the same exit ray, only turned about the centre by twice the change in t for each chord. */
#include "render/transport/exits.h"

#include "render/core/optics_simd.h"
#include "render/core/span_simd.h"

/* An angle, by its cosine and sine. */
typedef struct {
    vfloat cosine, sine;
} Turn;

SIMD Turn doubled(Turn turn) {
    return (Turn){vsquare(turn.cosine) - vsquare(turn.sine), 2 * turn.cosine * turn.sine};
}

SIMD Turn refracted_angle(Turn incidence, float ior) {
    return (Turn){cos_refracted(incidence.cosine, vsplat(1 / ior)), incidence.sine * (1 / ior)};
}

/* Turns a vector of exits from the middle index to the waveband's, in the lanes of the mask. */
SIMD void disperse(Rays *rays, int i, float ior, const Waveband *band, vmask is_dispersed,
                   vmask has_bounced) {
    const vvec3 normal = v3_load(&rays->origin, i), direction = v3_load(&rays->direction, i);
    const vfloat cosine = vsaturate(v3_dot(normal, direction));
    const vvec3 sideways = v3_along(direction, normal, -cosine);
    const vfloat sine = v3_length(sideways) + 1e-15F;
    const vvec3 tangent = v3_scale(sideways, 1 / sine);
    const Turn incidence = {cosine, sine}, middle = refracted_angle(incidence, ior),
               own = refracted_angle(incidence, band->ior);
    const Turn once = doubled((Turn){middle.cosine * own.cosine + middle.sine * own.sine,
                                     middle.sine * own.cosine - middle.cosine * own.sine}),
               twice = doubled(once);
    const Turn turn = {vselect(has_bounced, twice.cosine, once.cosine),
                       vselect(has_bounced, twice.sine, once.sine)};
    const vvec3 new_normal = v3_along(v3_scale(normal, turn.cosine), tangent, turn.sine),
                new_tangent = v3_along(v3_scale(tangent, turn.cosine), normal, -turn.sine);
    v3_store(&rays->origin, i, v3_select(is_dispersed, new_normal, normal));
    v3_store(&rays->direction, i,
             v3_select(is_dispersed, v3_along(v3_scale(new_normal, cosine), new_tangent, sine),
                       direction));

    /* A waveband is itself a range of indices, which fans the ray out by 2 tan(t) / ior a chord. */
    const vfloat chords = vselect(has_bounced, vsplat(2), vsplat(1)),
                 fan = 2 * chords * own.sine / (own.cosine + 1e-6F) * (band->ior_range / band->ior);
    vstore(rays->footprint + i, vload(rays->footprint + i) + vwhere(is_dispersed, fan));
}

void KERNEL(disperse_exits)(Rays *restrict rays, const Exits *exits, float ior,
                            const Waveband *band, bool is_first_band) {
    vmask has_any = vpositive(vsplat(0));
    for (int i = 0; i < exits->rays.count; i += LANES) {
        const vfloat bounces = vload(exits->bounces + i);
        const vmask is_dispersed = vless(bounces, vsplat(UNDISPERSED_BOUNCES));
        const vvec3 throughput = v3_multiply(
            v3_load(&exits->rays.throughput, i),
            v3_select(is_dispersed, v3_color(band->share), v3_grey(vsplat(is_first_band))));
        v3_store(&rays->origin, i, v3_load(&exits->rays.origin, i));
        v3_store(&rays->direction, i, v3_load(&exits->rays.direction, i));
        v3_store(&rays->throughput, i, throughput);
        vstore(rays->footprint + i, vload(exits->rays.footprint + i));
        disperse(rays, i, ior, band, is_dispersed, vpositive(bounces));
        has_any = veither(has_any, vpositive(v3_peak(throughput)));
    }
    rays->count = vany(has_any) ? exits->rays.count : 0;
}
