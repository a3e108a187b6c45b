/* A pixel depends on the scene and the frame's number, and on nothing else. */
#include "base/isa.h"
#include "support/harness.h"
#include "support/picture.h"

static const char *const SCENES[] = {
    "film.size=333x251",
    "film.size=333x251 film.pass=volume volume.depth=1 volume.displacement=0.02", /* with a core */
    "film.size=97x61 film.quality=exact film.samples=3 film.bit_depth=16 surface.metalness=0.5",
    "film.size=250x190 film.quality=draft background.type=environment surface.roughness=0.3",
    "film.size=130x200 background.type=transparent film.bit_depth=16 camera.position=0,1.2,0",
    ("film.size=400x300 film.quality=draft surface.model=glass surface.dispersion=0.1 "
     "surface.tint=pink inner_light=true film.bloom=1 "
     "film.tonemap=agx camera.position=0,1,3 floor.glow=1 floor.absorption=generated "
     "floor.wall_height=0.2"),
    ("film.size=300x240 film.quality=draft volume.mode=solid surface.scratches=generated "
     "marble.spin=9 "
     "maps.height.noise=cellular "
     "maps.displacement.noise=simplex film.tonemap=neutral floor.catcher=true "
     "background.type=transparent animation.shutter=0.5 animation.loop=true"),
    ("film.size=330x260 surface.model=glass surface.dispersion=0.05 volume.density=0 vanes=true "
     "core.cover=0.3 inlay=true bubbles=true flakes=true handmade=true floor.catcher=true "
     "background.type=transparent camera.position=0,1,3"),
    ("film.size=130x100 surface.model=glass surface.roughness=0.2 volume.density=1 liquid=true "
     "smoke.resolution=32 bubbles.size=0.2 flakes.fall=1 inner_light=true camera.position=0,1,3"),
    ("film.size=120x90 surface.model=glass volume.density=0 camera.position=0,2,6 "
     "floor.image=slate lights.0.from=1,0.6,0 lights.0.size=8 lights.1.from=-1,1,1 "
     "marbles.0.vanes=true marbles.0.marble.spin=30 marbles.0.paint.stain=0.5 "
     "marbles.1.core=true marbles.1.marble.position=-2,0,0.3 "
     "marbles.2.surface.model=classic marbles.2.marble.position=1.6,0,-1.4"),
    /* Tall enough for a coarse look at the smoke and the floor. */
    ("film.size=270x704 surface.model=glass volume.density=0 smoke.shape=ink smoke.resolution=48 "
     "flakes.finish=matt floor=true film.bloom=0.3 camera.position=0,1,6"),
    /* A crowd, whose tree has two levels, and a marble whose instants share their light. */
    ("film.size=300x256 scatter.count=20 scatter.size=0.4 toybox=true surface.model=glass "
     "volume.density=0 floor.reflection=0.3 camera.position=0,2,5 camera.orbit=20"),
    ("film.size=120x90 surface.model=glass volume.density=0 vanes=true floor=true marble.spin=90 "
     "animation.shutter=1 animation.shutter_samples=4 camera.position=0,1,4"),
    /* Close enough for mirror maps. */
    ("film.size=200x150 surface.model=glass volume.density=0 floor.reflection=0.3 camera.fov=11 "
     "camera.position=0,1,6 camera.target=0,-1.4,0 camera.orbit=9 marbles.0.vanes=true "
     "marbles.1.marble.position=0.8,-0.5,1.4 marbles.1.marble.radius=0.5"),
    /* Tall enough for steady blocks, and a cloud whose image in the floor has spokes. */
    ("film.size=560x704 surface.model=glass floor.reflection=0.2 marble.spin=90 camera.orbit=0 "
     "animation.shutter=1 animation.shutter_samples=2 camera.position=0,1,9 camera.fov=40"),
};

static Picture frame_of(int scene, const char *option) {
    marbler_renderer *renderer = renderer_with(format("%s %s", SCENES[scene], option));
    const Picture picture = render_frame(renderer, 17);
    marbler_renderer_destroy(renderer);
    return picture;
}

START_TEST(threads_change_no_pixel) {
    const Picture one = frame_of(_i, "--threads=1");
    ck_assert_double_eq(largest_difference(one, frame_of(_i, "--threads=2")), 0);
    ck_assert_double_eq(largest_difference(one, frame_of(_i, "--threads=7")), 0);
}
END_TEST

START_TEST(instruction_sets_change_no_pixel) {
    const Picture baseline = frame_of(_i, "--isa=baseline");
    ck_assert_double_eq(largest_difference(baseline, frame_of(_i, "--isa=auto")), 0);
    if (isa_is_supported(ISA_AVX2))
        ck_assert_double_eq(largest_difference(baseline, frame_of(_i, "--isa=avx2")), 0);
}
END_TEST

START_TEST(other_frames_change_no_pixel) {
    marbler_renderer *renderer = renderer_with(SCENES[_i]);
    ASSERT_OK(marbler_save_frames(renderer, "#.png", "14-19", NULL, NULL, &last_error));
    marbler_renderer_destroy(renderer);
    ck_assert_double_eq(largest_difference(read_png("17.png"), frame_of(_i, "")), 0);
    ck_assert_double_gt(largest_difference(read_png("17.png"), read_png("18.png")), 0);
}
END_TEST

TESTS({threads_change_no_pixel, COUNT(SCENES)}, {instruction_sets_change_no_pixel, COUNT(SCENES)},
      {other_frames_change_no_pixel, COUNT(SCENES)})
