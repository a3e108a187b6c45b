/* Checks of the kernels that filter, pack and paint images. */
#include "inputs.h"

#include "image/blur.h"
#include "image/deflate.h"
#include "light/radiance_map.h"
#include "light/rooms.h"

#include <check.h>
#include <zlib.h>

/* zlib must get the bytes back. They are runs of zeros, of small differences and of noise. */
void check_put_bytes(Isa isa) {
    enum { SIZE = 5003, RUN = 311 };
    uint8_t bytes[SIZE], inflated[SIZE] = {0};
    for (int i = 0; i < SIZE; i++) {
        const int reach = (int[]){0, 3, 9, 128}[i / RUN % 4];
        bytes[i] = (uint8_t)lroundf(random_float(-reach, reach));
    }
    DeflateCode code = {0};
    Bits bits = {0};
    ck_assert(deflate_code_fit(&code, bytes, SIZE, 0) && bits_append(&bits, &code.header) &&
              bits_reserve(&bits, 2 * (size_t)SIZE));
    RUN_KERNEL(isa, put_bytes, &bits, &code, bytes, SIZE);
    ck_assert(deflate_end_block(&bits, &code));
    for (size_t i = 0; i < bits.size; i++) expect_same_everywhere(bits.bytes[i]);

    z_stream stream = {.next_in = bits.bytes,
                       .avail_in = (uInt)bits.size,
                       .next_out = inflated,
                       .avail_out = SIZE};
    ck_assert_int_eq(inflateInit2(&stream, -MAX_WBITS), Z_OK);
    ck_assert_int_ge(inflate(&stream, Z_SYNC_FLUSH), Z_OK);
    for (int i = 0; i < SIZE; i++) EXPECT(inflated[i], bytes[i], 0);
    inflateEnd(&stream);
    bits_free(&bits);
    deflate_code_free(&code);
}

void check_convolve(Isa isa) {
    enum { LENGTH = 3 * CONVOLVE_BLOCK, TAPS = 5, STRIDE = 3, MARGIN = TAPS * STRIDE };
    float samples[LENGTH + 2 * MARGIN], weights[TAPS * BANK_FILTERS];
    random_floats(samples, LENGTH_OF(samples), 0, 1);
    random_floats(weights, LENGTH_OF(weights), -0.2, 0.2);
    for (int filters = 1; filters <= BANK_FILTERS; filters *= BANK_FILTERS) {
        float sums[BANK_FILTERS * LENGTH];
        for (int i = 0; i < filters * LENGTH; i++) sums[i] = 1;
        RUN_KERNEL(isa, convolve, sums, samples + MARGIN, LENGTH,
                   (Taps){weights, TAPS, STRIDE, filters > 1 ? LENGTH : 0});
        for (int i = 0; i < filters * LENGTH; i++) {
            double sum = 1;
            for (int tap = 1 - TAPS; tap < TAPS; tap++)
                sum += (tap == 0 ? 2.0 : 1.0) * weights[abs(tap) * filters + i / LENGTH] *
                       samples[MARGIN + i % LENGTH + tap * STRIDE];
            EXPECT(sums[i], sum, 1e-6);
        }
    }
}

void check_measure_radiance(Isa isa) {
    float samples[SPAN];
    random_floats(samples, SPAN, 0, 10);
    for (int count = 1; count <= SAMPLES; count++) {
        float most = 5, plain_most = 5;
        double sum = 3, plain_sum = 3;
        RUN_KERNEL(isa, measure_radiance, &most, &sum, samples, count);
        for (int i = 0; i < count; i++)
            plain_most = fmaxf(plain_most, samples[i]), plain_sum += samples[i];
        EXPECT(most, plain_most, 0);
        EXPECT(sum, plain_sum, 1e-4);
    }
}

/* Each channel is within a step of 9 bits of the brightest. */
void check_pack_radiance(Isa isa) {
    float rgb[SAMPLES][3];
    uint16_t words[SAMPLES][RADIANCE_WORDS];
    for (int i = 0; i < SAMPLES; i++) random_floats(rgb[i], 3, 0, exp2(i % 25));
    RUN_KERNEL(isa, pack_radiance, *words, *rgb, SAMPLES, 100);
    for (int i = 0; i < SAMPLES; i++) {
        const uint32_t texel = words[i][0] | (uint32_t)words[i][1] << 16;
        const Vec3 mantissas = {texel & 511, texel >> 9 & 511, texel >> 18 & 511},
                   light = vec3_scale((Vec3){rgb[i][0], rgb[i][1], rgb[i][2]}, 100);
        EXPECT3(vec3_scale(mantissas, exp2(texel >> 27)), light, fmax(peak(light) / 511, 0.5));
    }
}

/* One round panel with a soft edge, whose colour changes with height. */
void check_light_row(Isa isa) {
    const Panel panel = {.half_width = 0.5,
                         .half_height = 0.5,
                         .corner_radius = 0.5,
                         .softness = 0.1,
                         .columns = 1,
                         .rows = 1,
                         .top = {{3, 2, 1}},
                         .bottom = {{1, 1, 2}}};
    const Room room = {.panels = &panel, .panel_count = 1};
    const Color wall = {{0.1F, 0.2F, 0.3F}};
    const double latitude = 0.2;
    RoomView view = {.room = &room, .to_panels = {NO_ROTATION}};
    for (int x = 0; x < ROOM_WIDTH; x++)
        view.cosines[x] = (float)cos(x), view.sines[x] = (float)sin(x);
    float rgb[ROOM_WIDTH][3];
    RUN_KERNEL(isa, light_row, *rgb, &view, latitude, wall);
    for (int x = 0; x < ROOM_WIDTH; x++) {
        const double u = cos(x) / sin(x), v = tan(latitude) / sin(x);
        Vec3 light = vec3_of_color(wall);
        if (sin(x) > 0)
            light = vec3_along(light,
                               blend(vec3_of_color(panel.bottom), vec3_of_color(panel.top),
                                     smoothstep(-0.5, 0.5, v)),
                               smoothstep(0.6, 0.4, hypot(u, v)));
        EXPECT3(((Vec3){rgb[x][0], rgb[x][1], rgb[x][2]}), light, 1e-5);
    }
}
