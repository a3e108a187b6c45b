sources += files(
  'flat_radiance.c',
  'lamps.c',
  'far_lights.c',
  'front.c',
  'key_light.c',
  'panorama.c',
  'prefilter.c',
  'radiance_map.c',
  'reflectance.c',
  'room_designs.c',
  'rooms.c',
  'spectrum.c',
  'spread.c',
)

native_sources += files(
  'flat_light.c',
)

kernel_sources += files(
  'radiance_map.kernel.c',
  'rooms.kernel.c',
)
