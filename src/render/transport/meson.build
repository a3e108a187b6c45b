sources += files(
  'baked_light.c',
  'exits.c',
  'floor_glow.c',
  'floor_light.c',
  'in_scattering.c',
  'neighbours.c',
  'paint_light.c',
  'paths.c',
  'proxy.c',
  'scatter.c',
  'trace.c',
)

kernel_sources += files(
  'exits.kernel.c',
  'floor.kernel.c',
  'in_scattering.kernel.c',
  'paint_light.kernel.c',
  'paths.kernel.c',
)
